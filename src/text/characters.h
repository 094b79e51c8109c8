/* Character classes and case folding. They feed the model, so they are fixed here and do not
 * follow a Unicode library's version. */
#ifndef SY_CHARACTERS_H
#define SY_CHARACTERS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/utf8.h"

typedef enum {
    SY_CHAR_SPACE, /* control characters too */
    SY_CHAR_NEWLINE,
    SY_CHAR_SILENT, /* accents, soft hyphens, joiners: part of a word but not of its hash */
    SY_CHAR_SMALL,  /* and letters that have no case */
    SY_CHAR_CAPITAL,
    SY_CHAR_DIGIT,
    SY_CHAR_SINGLE_MARK,
    SY_CHAR_DOUBLE_MARK,
    SY_CHAR_PUNCTUATION,
    SY_CHAR_SYMBOL
} sy_char_class;

sy_char_class sy_class_of(uint32_t code_point);

/* Small, unaccented, and with one form for each kind of quotation mark, hyphen and dash. */
uint32_t sy_fold(uint32_t code_point);

static inline bool sy_is_letter(sy_char_class class) {
    return class == SY_CHAR_SMALL || class == SY_CHAR_CAPITAL;
}

static inline bool sy_is_alphanumeric(sy_char_class class) {
    return sy_is_letter(class) || class == SY_CHAR_DIGIT;
}

/* sy_utf8_next without a call for ASCII. */
static inline uint32_t sy_next_character(const char *text, size_t size, size_t *at) {
    unsigned char byte = (unsigned char)text[*at];
    return byte < 0x80 ? (++*at, byte) : sy_utf8_next(text, size, at);
}

#endif
