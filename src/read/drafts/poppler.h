/* Running Poppler's programs, without a shell and without a temporary file. */
#ifndef SY_POPPLER_H
#define SY_POPPLER_H

#include "read/io/stream.h"

typedef enum {
    SY_POPPLER_WORDS,   /* XHTML, with the place of every word */
    SY_POPPLER_PICTURES /* each page as a PPM picture, with two pixels to a point */
} sy_poppler_output;

/* Makes `stream` that output for `pdf`, which must outlive it. Closing the stream ends the program.
 * `error` names no file. */
sayso_status sy_poppler_open(sy_stream *stream, sy_poppler_output output, sy_slice pdf,
                             sayso_error *error);

#endif
