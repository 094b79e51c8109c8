/* A source's sector and kind of anonymity, each by its head. */
#ifndef SY_SECTORS_H
#define SY_SECTORS_H

#include "analyze/document.h"
#include "nn/classifier.h"

/* It holds no word of a person's name, and of an anonymous source only its description.
 * False for a person who is named and no more. */
bool sy_describe_source(const sy_document *document, uint32_t index, sy_example *example);

/* What the anonymity head reads besides: "announced in a statement" is no leak. */
void sy_describe_speaking(const sy_document *document, uint32_t index, sy_example *example);

#endif
