/* The cuts and tests that many readers make in a slice. */
#ifndef SY_CUT_H
#define SY_CUT_H

#include "base/hash.h"
#include "base/slice.h"

static inline bool sy_is_small(char byte) { return byte >= 'a' && byte <= 'z'; }
static inline bool sy_is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }
static inline bool sy_is_alphanumeric(char byte) {
    return sy_ascii_letter(byte) || sy_ascii_digit(byte);
}

static inline uint64_t sy_slice_hash(sy_slice text) {
    return sy_hash_bytes(SY_HASH_START, text.data, text.size);
}

/* Adds the text to `hash`, whatever its case. */
static inline uint64_t sy_slice_hash_folded(uint64_t hash, sy_slice text) {
    for (size_t i = 0; i < text.size; i++)
        hash = sy_hash_step(hash, (unsigned char)sy_ascii_lower(text.data[i]));
    return hash;
}

static inline sy_slice sy_slice_between(const char *start, const char *end) {
    return (sy_slice){start, (size_t)(end - start)};
}

/* What stands before the first `mark`, or all of it. */
static inline sy_slice sy_slice_before(sy_slice text, const char *mark) {
    const char *found = sy_slice_find(text, mark);
    return found ? sy_slice_between(text.data, found) : text;
}

/* What follows the last `separator`, or all of it. */
static inline sy_slice sy_slice_last(sy_slice text, char separator) {
    size_t start = text.size;
    while (start && text.data[start - 1] != separator)
        start--;
    return sy_slice_from(text, start);
}

/* How many of the bytes at the start are among `bytes`. */
static inline size_t sy_slice_span(sy_slice text, const char *bytes) {
    size_t size = 0;
    while (size < text.size && text.data[size] && strchr(bytes, text.data[size]))
        size++;
    return size;
}

/* Takes at most `most` hexadecimal digits off `*rest`, and gives their value. */
static inline uint32_t sy_slice_take_hex(sy_slice *rest, size_t most) {
    uint32_t value = 0;
    for (; most && rest->size && sy_ascii_hex(rest->data[0]) >= 0; most--) {
        value = value << 4 | (uint32_t)sy_ascii_hex(rest->data[0]);
        *rest = sy_slice_from(*rest, 1);
    }
    return value;
}

#endif
