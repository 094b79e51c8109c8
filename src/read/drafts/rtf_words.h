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
    SY_RTF_KEEP,
    SY_RTF_TWO_WAYS, /* a group for old readers follows, and then the same in Unicode */
    SY_RTF_UNICODE_WAY,
    SY_RTF_NOTE,
    SY_RTF_FIELD,
    SY_RTF_FIELD_RESULT,
    SY_RTF_STYLES,
    SY_RTF_STYLE, /* of the sy_rtf_style_kind in `value` */
    SY_RTF_BASED_ON,
    SY_RTF_SCRIPT, /* the sy_script in `value` */
    SY_RTF_RAISE,
    SY_RTF_ROW_FORMAT,
    SY_RTF_MERGED, /* the cell that is being defined is covered by its neighbour */
    SY_RTF_CELL_FORMAT,
    SY_RTF_CELL,
    SY_RTF_ROW,
    SY_RTF_COMMENT,
    SY_RTF_COMMENT_START,
    SY_RTF_FONTS,
    SY_RTF_SHAPE, /* with the fill in `value` */
    SY_RTF_BOX,
    SY_RTF_BOLD,
    SY_RTF_HIDDEN,
    SY_RTF_STRUCK,
    SY_RTF_DELETED,
    SY_RTF_COLORS,
    SY_RTF_CHANNEL, /* of the colour that is being defined, shifted by `value` bits */
    SY_RTF_TEXT_COLOR,
    SY_RTF_HIGHLIGHT,
    SY_RTF_SHADING,
    SY_RTF_PARAGRAPH_SHADING,
    SY_RTF_PATTERN, /* behind the paragraph */
    SY_RTF_IN_TABLE,
    SY_RTF_CELL_SHADING, /* or a pattern, if `value` is 1 */
    SY_RTF_PAPER,        /* a shape that fills the page */
    SY_RTF_PICTURE,
    SY_RTF_WRAP, /* of the story around a shape */
    SY_RTF_FROM_MAC,
    SY_RTF_MAC_COLORS,   /* the colours again, with more about each */
    SY_RTF_SYSTEM_COLOR, /* one of those follows the system's dark mode */
    SY_RTF_FONT_SIZE,
    SY_RTF_OUTLINE,
    SY_RTF_RESET_PARAGRAPH,
    SY_RTF_RESET_CHARACTERS,
    SY_RTF_FALLBACK,
    SY_RTF_CODE_PAGE, /* the one in `value`, or else in the word's number */
    SY_RTF_FONT,
    SY_RTF_DEFAULT_FONT,
    SY_RTF_FONT_PAGE,
    SY_RTF_FONT_CHARSET
} sy_rtf_action;

/* From the innermost to the outermost. */
typedef enum {
    SY_RTF_CHARACTER_STYLE,
    SY_RTF_PARAGRAPH_STYLE,
    SY_RTF_TABLE_STYLE,
    SY_RTF_SECTION_STYLE,
    SY_RTF_STYLE_KINDS
} sy_rtf_style_kind;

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
