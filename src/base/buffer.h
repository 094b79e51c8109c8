/* A growing run of bytes. */
#ifndef SY_BUFFER_H
#define SY_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts from zero. After a failed allocation `failed` stays set and appends do nothing, so a
 * run of them needs one check. `data` ends in a NUL once anything was appended. */
typedef struct {
    char *data;
    size_t size, capacity;
    bool failed;
} sy_buffer;

/* Makes room for `extra` more bytes and a NUL. */
bool sy_buffer_reserve(sy_buffer *buffer, size_t extra);
void sy_buffer_add(sy_buffer *buffer, const void *bytes, size_t size);
void sy_buffer_add_string(sy_buffer *buffer, const char *string);
void sy_buffer_add_byte(sy_buffer *buffer, char byte);
void sy_buffer_add_code_point(sy_buffer *buffer, uint32_t code_point);
void sy_buffer_add_number(sy_buffer *buffer, uint64_t number);
/* Not for %f or %g, which follow the host program's locale. */
void sy_buffer_format(sy_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void sy_buffer_truncate(sy_buffer *buffer, size_t size);
/* Never NULL. */
const char *sy_buffer_string(const sy_buffer *buffer);
void sy_buffer_free(sy_buffer *buffer);

#endif
