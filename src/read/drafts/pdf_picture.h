/* A PDF's pages as they look. pdftotext gives white, covered and struck-out words like any others,
 * and only a picture of the page tells them apart, however they were drawn. */
#ifndef SY_PDF_PICTURE_H
#define SY_PDF_PICTURE_H

#include "read/drafts/pdf_layout.h"

/* Starts from zero, with `stream` opened as SY_POPPLER_PICTURES. */
typedef struct {
    sy_stream stream; /* its window starts with the pixels of `page` */
    uint32_t page;
    int32_t width, height;
    size_t examined; /* pixels of this page, counted for each word */
} sy_pdf_picture;

/* Only moves forward. On failure the stream has the cause. */
bool sy_pdf_picture_turn_to(sy_pdf_picture *picture, uint32_t page);

/* Whether some letters of the word in `*box` are struck out or cannot be seen. If so, `*box` is
 * narrowed to them. Past the limit of work, the stream fails. */
bool sy_pdf_picture_hides(sy_pdf_picture *picture, sy_slice word, sy_box *box);

#endif
