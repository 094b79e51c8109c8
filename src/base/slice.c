#include "base/slice.h"

bool sy_slice_starts(sy_slice slice, const char *prefix) {
    for (size_t i = 0; prefix[i]; i++)
        if (i == slice.size || sy_ascii_lower(slice.data[i]) != sy_ascii_lower(prefix[i]))
            return false;
    return true;
}

bool sy_slice_is(sy_slice slice, const char *string) {
    return sy_slice_starts(slice, string) && slice.size == strlen(string);
}

bool sy_slice_ends(sy_slice slice, const char *suffix) {
    size_t size = strlen(suffix);
    return slice.size >= size && sy_slice_starts(sy_slice_from(slice, slice.size - size), suffix);
}

const char *sy_slice_find(sy_slice slice, const char *needle) {
    char first = sy_ascii_lower(needle[0]);
    for (size_t i = 0; i < slice.size; i++)
        if (sy_ascii_lower(slice.data[i]) == first &&
            sy_slice_starts(sy_slice_from(slice, i), needle))
            return slice.data + i;
    return NULL;
}

bool sy_slice_take(sy_slice *rest, const char *prefix) {
    if (!sy_slice_starts(*rest, prefix))
        return false;
    *rest = sy_slice_from(*rest, strlen(prefix));
    return true;
}

bool sy_slice_among(sy_slice slice, const char *choices) {
    for (const char *at = choices;; at++) {
        size_t same = 0;
        for (; same < slice.size && *at && *at != '|' &&
               sy_ascii_lower(slice.data[same]) == sy_ascii_lower(*at);
             at++)
            same++;
        if (same == slice.size && (!*at || *at == '|'))
            return true;
        while (*at && *at != '|')
            at++;
        if (!*at)
            return false;
    }
}

size_t sy_slice_space(sy_slice slice) {
    const unsigned char *bytes = (const unsigned char *)slice.data;
    if (!slice.size || bytes[0] < 0x80)
        return slice.size && sy_ascii_space(slice.data[0]);
    if (slice.size >= 2 && bytes[0] == 0xC2 && bytes[1] == 0xA0)
        return 2;
    if (slice.size >= 3 && bytes[0] == 0xE2 && bytes[1] == 0x80)
        return (bytes[2] >= 0x80 && bytes[2] <= 0x8B) || bytes[2] == 0xAF ? 3 : 0;
    return sy_slice_starts(slice, "\xEF\xBB\xBF") || sy_slice_starts(slice, "\xE3\x80\x80") ? 3 : 0;
}

sy_slice sy_slice_trim(sy_slice slice) {
    for (size_t size; (size = sy_slice_space(slice));)
        slice = sy_slice_from(slice, size);
    for (size_t size = 1; size <= 3 && size <= slice.size; size++) {
        if (sy_slice_space(sy_slice_from(slice, slice.size - size)) == size) {
            slice.size -= size;
            size = 0;
        }
    }
    return slice;
}

size_t sy_slice_line_size(sy_slice slice) {
    size_t size = 0;
    while (size < slice.size && slice.data[size] != '\n' && slice.data[size] != '\r')
        size++;
    return size;
}

bool sy_slice_line(sy_slice *rest, sy_slice *line) {
    if (!rest->size)
        return false;
    *line = (sy_slice){rest->data, sy_slice_line_size(*rest)};
    *rest = sy_slice_from(*rest, line->size);
    sy_slice_take(rest, "\r");
    sy_slice_take(rest, "\n");
    return true;
}

uint64_t sy_slice_count_lines(sy_slice slice) {
    const char *end = slice.data + slice.size;
    uint64_t count = 0;
    for (const char *at = slice.data; at < end && (at = memchr(at, '\n', end - at)); at++)
        count++;
    for (const char *at = slice.data; at < end && (at = memchr(at, '\r', end - at)); at++)
        count += at + 1 == end || at[1] != '\n';
    return count;
}

bool sy_slice_number(sy_slice *rest, uint64_t *number) {
    size_t size = 0;
    *number = 0;
    for (; size < rest->size && sy_ascii_digit(rest->data[size]); size++)
        if (*number < UINT64_C(100000000000000000))
            *number = *number * 10 + (uint64_t)(rest->data[size] - '0');
    *rest = sy_slice_from(*rest, size);
    return size > 0;
}
