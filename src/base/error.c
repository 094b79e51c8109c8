#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

void sy_error_set(sayso_error *error, sayso_status status, const char *format, ...) {
    if (!error)
        return;
    char message[sizeof error->message]; /* an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    /* File names need not be UTF-8, and the cut may have split a character. */
    size_t size = strlen(message);
    for (size_t at = 0; (at += sy_utf8_valid_size(message + at, size - at)) < size;)
        message[at] = '?';
    memcpy(error->message, message, size + 1);
    error->status = status;
}
