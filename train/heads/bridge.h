/* What a head's own example.c gives to the trainer. */
#ifndef BRIDGE_HEADS_H
#define BRIDGE_HEADS_H

#include "analyze/document.h"
#include "nn/classifier.h"

/* Fills a started example for whatever stands at the labelled tokens. False when the analysis has
 * nothing of its kind there. train/heads/NAME/example.c exports one as bridge_example_NAME. */
typedef bool bridge_describer(const sy_document *document, sy_range labelled, sy_example *example);

sy_range bridge_tokens_of(const sy_text *text, uint32_t byte_start, uint32_t byte_end);

static inline bool bridge_overlap(sy_range a, sy_range b) {
    return SY_MAX(a.token_start, b.token_start) < SY_MIN(a.token_end, b.token_end);
}

#endif
