/* Running Poppler's pdftotext, without a shell and without a temporary file. */
#ifndef SY_PDFTOTEXT_H
#define SY_PDFTOTEXT_H

#include "read/io/stream.h"

/* Makes `stream` the program's XHTML for `pdf`, with the place of every word. `pdf` must outlive
 * it. Closing the stream ends the program. `error` names no file. */
sayso_status sy_pdftotext_open(sy_stream *stream, sy_slice pdf, sayso_error *error);

#endif
