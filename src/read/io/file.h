/* Stored bytes: a file, a pipe or memory. */
#ifndef SY_FILE_H
#define SY_FILE_H

#include "read/io/stream.h"

typedef struct {
    int descriptor; /* -1 for memory */
    sy_slice memory;
    bool seekable; /* so `size` is known, and sy_file_read_at works */
    uint64_t size, position;
    uint64_t *bytes_read; /* a running total to add to; may be NULL */
} sy_file;

/* "-" is standard input, which is never closed. `error` names no file. */
sayso_status sy_file_open(sy_file *file, const char *path, sayso_error *error);
sy_file sy_file_of_memory(sy_slice bytes);
void sy_file_close(sy_file *file);

/* The file from start to end. It must outlive the stream. */
void sy_file_stream(sy_file *file, sy_stream *stream);
/* Returns the size read; 0 at the end, or with `error` set. */
size_t sy_file_read_at(const sy_file *file, uint64_t offset, char *into, size_t room,
                       sayso_error *error);

/* Words an errno value. */
sayso_status sy_system_error(sayso_error *error, int number);

#endif
