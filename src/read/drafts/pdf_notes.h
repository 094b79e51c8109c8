/* The footnotes, endnotes and comment balloons that are printed on a PDF's pages. */
#ifndef SY_PDF_NOTES_H
#define SY_PDF_NOTES_H

#include "read/drafts/pdf_layout.h"

/* Takes them out of the lines, with the marks that refer to them and the furniture. */
void sy_pdf_drop_notes(sy_input *input, sy_pdf_layout *layout);

#endif
