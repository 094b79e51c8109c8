/* Filling a caller's sayso_error. */
#ifndef SY_ERROR_H
#define SY_ERROR_H

#include "sayso.h"

/* `error` may be NULL. A message that is too long is cut between code points. */
void sy_error_set(sayso_error *error, sayso_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Macros, so that the compiler and the static analyser see which status comes back. */
#define sy_fail(error, status, ...) (sy_error_set((error), (status), __VA_ARGS__), (status))
#define sy_out_of_memory(error) sy_fail((error), SAYSO_ERROR_MEMORY, "out of memory")

#endif
