/* The shape of an interview, in which answers follow questions with no quotation marks. */
#ifndef SY_INTERVIEWS_H
#define SY_INTERVIEWS_H

#include "analyze/document.h"

/* The token at which the first question starts, or 0 if the text is no interview. */
uint32_t sy_interview_start(const sy_document *document);
/* Whether the token's paragraph is an interviewer's question. */
bool sy_in_question(const sy_document *document, uint32_t at);

#endif
