/* Links spans: each content span to its cue, and each cue to its source. As the cue does the
 * pointing, several statements can share a source. train/pointer.py is the same in PyTorch. */
#ifndef SY_POINTER_H
#define SY_POINTER_H

#include "nn/decode.h"

typedef struct {
    int32_t target; /* the index of a span, or SAYSO_NONE */
    float probability;
} sy_link;

/* Fills a link for each of the role spans of a window, from the model's `states` for it.
 * `vectors` is scratch for 2 * link_width numbers a span. */
void sy_link_spans(const sayso_model *model, sy_rows states, const sy_token *tokens,
                   const sy_tagged *spans, uint32_t count, float *vectors, sy_link *links);

#endif
