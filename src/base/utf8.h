/* Reading and writing UTF-8. */
#ifndef SY_UTF8_H
#define SY_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SY_REPLACEMENT_CHARACTER = 0xFFFD };

static inline bool sy_utf8_continues(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

/* Reads the code point at `*at`, which is below `size`, and steps past it. A byte that starts
 * no valid sequence reads as U+FFFD and is one byte long. */
uint32_t sy_utf8_next(const char *text, size_t size, size_t *at);
/* Returns the bytes written. Surrogates and values past U+10FFFF become U+FFFD. */
size_t sy_utf8_encode(uint32_t code_point, char bytes[4]);
/* The length of the longest valid prefix. */
size_t sy_utf8_valid_size(const char *text, size_t size);
/* The code points in valid text. */
size_t sy_utf8_count(const char *text, size_t size);

#endif
