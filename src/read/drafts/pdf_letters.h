/* The letters inside a PDF's word, whose places pdftotext does not give. */
#ifndef SY_PDF_LETTERS_H
#define SY_PDF_LETTERS_H

#include "read/drafts/pdf_layout.h"

/* Also a digit. */
bool sy_pdf_is_letter(uint32_t code_point);
/* Puts into `kept` what stands on either side of the `hidden` part of the word in `box`: a comma or
 * a quotation mark, or the word that a tracked change put in its place. */
void sy_pdf_cut_word(sy_slice word, sy_box box, sy_box hidden, sy_buffer *kept);

#endif
