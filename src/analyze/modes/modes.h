/* Was it said? Grammar settles the plain cases, and the mode head the rest. */
#ifndef SY_MODES_H
#define SY_MODES_H

#include "analyze/document.h"
#include "nn/classifier.h"

/* The word that a cue turns on: its last verb ("say" in "went on to say"), or else its head. */
uint32_t sy_cue_predicate(const sy_tree *tree, sy_range cue);

/* Whether grammar alone shows that what the verb tells of did not happen, or has not yet. */
bool sy_is_unrealized(const sy_tree *tree, uint32_t verb);

/* What the mode head reads of a statement that has a cue. Returns whether its cue is unrealized. */
bool sy_describe_statement(const sy_document *document, const sy_statement *statement,
                           sy_example *example);

#endif
