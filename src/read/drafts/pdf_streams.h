/* The compressed streams that hold a PDF's objects and their index. qpdf inflates those in this
 * process, with no limit of its own. */
#ifndef SY_PDF_STREAMS_H
#define SY_PDF_STREAMS_H

#include "read/common/format.h"

/* Fails for a file in which they inflate past the limit. */
sy_step sy_pdf_measure_streams(sy_input *input, sy_slice file);

#endif
