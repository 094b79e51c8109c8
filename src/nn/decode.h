/* From scores to tags, spans and probabilities. */
#ifndef SY_DECODE_H
#define SY_DECODE_H

#include "nn/network.h"

/* The best tags for up to SY_WINDOW tokens, such that a span starts with its first tag and
 * stays in one paragraph. Token i has `tag_count` scores at `scores + i * stride`. */
void sy_best_tags(const float *scores, size_t stride, uint32_t tag_count, const sy_token *tokens,
                  uint32_t count, uint8_t *tags);

typedef struct {
    sy_range range; /* counted from the start of the window */
    uint8_t label;  /* a sy_role or sy_entity_type */
} sy_tagged;

/* Returns the number of spans, which is at most `count`. */
uint32_t sy_tagged_spans(const uint8_t *tags, uint32_t count, sy_tagged *spans);

uint32_t sy_best_index(const float *scores, uint32_t count);

/* Turns scores into probabilities in place. */
void sy_softmax(float *scores, uint32_t count);

/* The project's own, as the C library's differ in the last bit between systems. */
float sy_exp(float x);
float sy_log(float x);

#endif
