/* The control words of RTF that bear on a story's text. */
#ifndef SY_RTF_WORDS_H
#define SY_RTF_WORDS_H

#include "base/slice.h"

enum { SY_RTF_WESTERN = 1252, SY_RTF_MAC_ROMAN = 10000 };

typedef enum {
    SY_RTF_IGNORE,
    SY_RTF_CHARACTER, /* the code point in `value` */
    SY_RTF_UNIT,      /* of UTF-16 */
    SY_RTF_PARAGRAPH,
    SY_RTF_BINARY,
    SY_RTF_STAR, /* the group is to be skipped, unless its word is known */
    SY_RTF_SKIP,
    SY_RTF_COMMENT,
    SY_RTF_COMMENT_START,
    SY_RTF_FONTS,
    SY_RTF_SHAPE,
    SY_RTF_BOX,
    SY_RTF_BOLD,
    SY_RTF_HIDDEN,
    SY_RTF_STRUCK,
    SY_RTF_DELETED,
    SY_RTF_FONT_SIZE,
    SY_RTF_OUTLINE,
    SY_RTF_RESET_PARAGRAPH,
    SY_RTF_RESET_CHARACTERS,
    SY_RTF_FALLBACK,
    SY_RTF_CODE_PAGE, /* the one in `value`, or else in the word's number */
    SY_RTF_FONT,
    SY_RTF_FONT_CHARSET
} sy_rtf_action;

typedef struct {
    sy_rtf_action action;
    uint32_t value;
} sy_rtf_word;

/* Takes a control word or symbol off `*rest`, which starts after its backslash. `*number` is 1
 * where the word has none. */
sy_rtf_word sy_rtf_take_word(sy_slice *rest, int32_t *number);
/* The code page of a \fcharset, or 0 where it is the document's. */
uint32_t sy_rtf_code_page(int32_t charset);

#endif
