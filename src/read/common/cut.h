/* The cuts that many readers make in a slice. */
#ifndef SY_CUT_H
#define SY_CUT_H

#include "base/slice.h"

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
