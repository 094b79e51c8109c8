/* A reviewer's marks on a PDF, through qpdf. Poppler takes typed notes for part of the page. */
#ifndef SY_PDF_MARKS_H
#define SY_PDF_MARKS_H

#include "read/drafts/pdf_layout.h"

typedef struct {
    uint32_t page; /* from 1 */
    sy_box box;    /* on the page as it is shown: cropped and turned */
} sy_pdf_strike;

typedef SY_LIST(sy_pdf_strike) sy_pdf_strikes;

/* Rewrites `file` without its annotations, and lists by page where they strike out or cover text.
 * Gives SY_STEP_ARTICLE or SY_STEP_FAILED. */
sy_step sy_pdf_remove_marks(sy_input *input, sy_buffer *file, sy_arena *arena,
                            sy_pdf_strikes *strikes);

#endif
