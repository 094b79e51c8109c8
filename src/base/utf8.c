#include "base/utf8.h"

#include <string.h>

static bool is_scalar_value(uint32_t code_point) {
    return code_point <= 0x10FFFF && (code_point < 0xD800 || code_point > 0xDFFF);
}

uint32_t sy_utf8_next(const char *text, size_t size, size_t *at) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)text[(*at)++];
    if (lead < 0x80)
        return lead;
    size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC2 || lead > 0xF4 || size - *at < more)
        return SY_REPLACEMENT_CHARACTER;
    uint32_t code_point = lead & (0x3FU >> more);
    for (size_t i = 0; i < more; i++) {
        if (!sy_utf8_continues(text[*at + i]))
            return SY_REPLACEMENT_CHARACTER;
        code_point = code_point << 6 | ((unsigned char)text[*at + i] & 0x3FU);
    }
    if (code_point < smallest[more] || !is_scalar_value(code_point))
        return SY_REPLACEMENT_CHARACTER;
    *at += more;
    return code_point;
}

size_t sy_utf8_encode(uint32_t code_point, char bytes[4]) {
    static const unsigned char leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    if (!is_scalar_value(code_point))
        code_point = SY_REPLACEMENT_CHARACTER;
    size_t size = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
    bytes[0] = (char)(leads[size] | code_point);
    return size;
}

size_t sy_utf8_valid_size(const char *text, size_t size) {
    size_t at = 0;
    while (at < size) {
        uint64_t eight;
        if (size - at >= sizeof eight) {
            memcpy(&eight, text + at, sizeof eight);
            if (!(eight & 0x8080808080808080U)) {
                at += sizeof eight;
                continue;
            }
        }
        size_t start = at;
        if (sy_utf8_next(text, size, &at) == SY_REPLACEMENT_CHARACTER && at == start + 1)
            return start;
    }
    return size;
}

size_t sy_utf8_count(const char *text, size_t size) {
    const uint64_t ones = 0x0101010101010101U;
    size_t count = size, at = 0;
    for (uint64_t eight; size - at >= sizeof eight; at += sizeof eight) {
        memcpy(&eight, text + at, sizeof eight);
        count -= (eight >> 7 & ~eight >> 6 & ones) * ones >> 56; /* the bytes 10xxxxxx */
    }
    for (; at < size; at++)
        count -= sy_utf8_continues(text[at]);
    return count;
}
