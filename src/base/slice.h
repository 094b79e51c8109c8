/* Borrowed runs of bytes, and the comparisons that readers make on them. Case is ASCII case. */
#ifndef SY_SLICE_H
#define SY_SLICE_H

#include <string.h>

#include "base/buffer.h"

typedef struct {
    const char *data;
    size_t size;
} sy_slice;

/* NULL gives the empty slice. */
static inline sy_slice sy_slice_of(const char *string) {
    return string ? (sy_slice){string, strlen(string)} : (sy_slice){"", 0};
}

static inline sy_slice sy_slice_of_buffer(const sy_buffer *buffer) {
    return (sy_slice){sy_buffer_string(buffer), buffer->size};
}

/* What follows the first `count` bytes, which it must have. */
static inline sy_slice sy_slice_from(sy_slice slice, size_t count) {
    return (sy_slice){slice.data + count, slice.size - count};
}

static inline bool sy_ascii_space(char byte) { return byte == ' ' || (byte >= 9 && byte <= 13); }
static inline bool sy_ascii_digit(char byte) { return byte >= '0' && byte <= '9'; }
static inline char sy_ascii_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? (char)(byte + 32) : byte;
}
static inline bool sy_ascii_letter(char byte) {
    return sy_ascii_lower(byte) >= 'a' && sy_ascii_lower(byte) <= 'z';
}

/* The value of a hexadecimal digit, or -1. */
static inline int sy_ascii_hex(char byte) {
    char small = sy_ascii_lower(byte);
    return sy_ascii_digit(byte) ? byte - '0' : small >= 'a' && small <= 'f' ? small - 'a' + 10 : -1;
}

/* These six ignore case. */
bool sy_slice_is(sy_slice slice, const char *string);
bool sy_slice_starts(sy_slice slice, const char *prefix);
bool sy_slice_ends(sy_slice slice, const char *suffix);
/* Where `needle` first stands, or NULL. */
const char *sy_slice_find(sy_slice slice, const char *needle);
/* Takes `prefix` off `*rest`, if it starts so. */
bool sy_slice_take(sy_slice *rest, const char *prefix);
/* Whether it is one of "these|choices". */
bool sy_slice_among(sy_slice slice, const char *choices);

/* The size of the white space at the start: one ASCII, no-break or typographic space, or 0. */
size_t sy_slice_space(sy_slice slice);
/* Without such space at either end. */
sy_slice sy_slice_trim(sy_slice slice);
/* Takes the first line off `*rest`; any line ending ends it. False when nothing is left. */
bool sy_slice_line(sy_slice *rest, sy_slice *line);
/* The bytes before the first line ending. */
size_t sy_slice_line_size(sy_slice slice);
/* The number of line endings. */
uint64_t sy_slice_count_lines(sy_slice slice);
/* Takes leading digits off `*rest`. False when there are none. Stops growing near 10^18. */
bool sy_slice_number(sy_slice *rest, uint64_t *number);

#endif
