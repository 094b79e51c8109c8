/* A whole file in memory, for the few jobs that go over one twice. */
#ifndef SY_LOAD_H
#define SY_LOAD_H

#include "base/buffer.h"
#include "sayso.h"

/* Appends the file, or standard input for "-". `error` names it. */
sayso_status sy_file_load(const char *path, sy_buffer *bytes, sayso_error *error);

#endif
