#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

bool sy_buffer_reserve(sy_buffer *buffer, size_t extra) {
    if (buffer->failed)
        return false;
    if (extra < buffer->capacity - buffer->size)
        return true;
    char *data = NULL;
    size_t capacity = 0;
    if (extra < SIZE_MAX / 4 - buffer->size) {
        capacity = buffer->size + buffer->size / 2 + extra + 64;
        data = realloc(buffer->data, capacity);
    }
    if (!data) {
        buffer->failed = true;
        return false;
    }
    data[buffer->size] = '\0';
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void sy_buffer_add(sy_buffer *buffer, const void *bytes, size_t size) {
    if (!sy_buffer_reserve(buffer, size))
        return;
    if (size)
        memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

void sy_buffer_add_string(sy_buffer *buffer, const char *string) {
    sy_buffer_add(buffer, string, strlen(string));
}

void sy_buffer_add_byte(sy_buffer *buffer, char byte) { sy_buffer_add(buffer, &byte, 1); }

void sy_buffer_add_code_point(sy_buffer *buffer, uint32_t code_point) {
    char bytes[4];
    sy_buffer_add(buffer, bytes, sy_utf8_encode(code_point, bytes));
}

void sy_buffer_add_number(sy_buffer *buffer, uint64_t number) {
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    sy_buffer_add(buffer, digits + start, sizeof digits - start);
}

void sy_buffer_format(sy_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0)
        buffer->failed = true;
    if (!sy_buffer_reserve(buffer, (size_t)size))
        return;
    va_start(arguments, format);
    vsnprintf(buffer->data + buffer->size, (size_t)size + 1, format, arguments);
    va_end(arguments);
    buffer->size += (size_t)size;
}

void sy_buffer_truncate(sy_buffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

const char *sy_buffer_string(const sy_buffer *buffer) { return buffer->data ? buffer->data : ""; }

void sy_buffer_free(sy_buffer *buffer) {
    free(buffer->data);
    *buffer = (sy_buffer){0};
}
