/* Eisner's algorithm: the best projective tree with one root. */
#ifndef SY_SPANNING_TREE_H
#define SY_SPANNING_TREE_H

#include <stdint.h>

#include "nn/kernel.h"
#include "nn/labels.h"

enum {
    SY_CHART_LANES = 8,
    SY_CHART_CELLS = SY_LONGEST_PARSE * (SY_LONGEST_PARSE + SY_CHART_LANES)
};

typedef struct {
    float scores[SY_LONGEST_PARSE][SY_LONGEST_PARSE]; /* [dependent][head]; the root heads itself */
    float spans[4][SY_CHART_CELLS];
} sy_chart;

/* Fills a head for each of `count` tokens from `scores`. */
void sy_best_tree(const sy_kernel *kernel, sy_chart *chart, uint32_t count, uint8_t *heads);

#endif
