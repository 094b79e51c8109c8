/* The encoder: embeddings, a convolution, and BiLSTM layers that add to one running state. */
#ifndef SY_NETWORK_H
#define SY_NETWORK_H

#include "nn/model.h"

enum { SY_WINDOW = 1024 }; /* the most tokens that the network reads at once */

/* One thread's scratch memory, with a row for each token of a window. */
typedef struct {
    const sayso_model *model;
    float *state;
    uint8_t *levels; /* the state, normalised and quantised */
    float *scales;   /* of those rows */
    uint8_t *hidden; /* both directions' outputs */
    float *hidden_scales, *gates, *cell;
    float *scores; /* SY_SCORES a token */
} sy_network;

bool sy_network_init(sy_arena *arena, const sayso_model *model, sy_network *network);

/* Fills `levels`, `scales` and `scores` for up to SY_WINDOW tokens and their feature rows. */
void sy_network_run(sy_network *network, const sy_token *tokens, const uint16_t *features,
                    uint32_t count);

/* The steps that the parser's layers share with the encoder's. */
uint32_t sy_word_row(const sayso_model *model, uint64_t word);
void sy_word_rows(const sayso_model *model, const sy_token *tokens, uint32_t count, uint32_t *rows);
void sy_prefetch_row(const sayso_model *model, const sy_embedding *table, size_t row);
void sy_add_row(const sayso_model *model, const sy_embedding *table, size_t row, float *state);
void sy_network_normalize(sy_network *network, uint32_t count);
void sy_network_recur(sy_network *network, const sy_layer *layer, uint32_t count);

static inline sy_rows sy_rows_in(sy_rows rows, sy_range range) {
    return (sy_rows){rows.values + range.token_start * rows.stride, rows.stride,
                     rows.scales + range.token_start, range.token_end - range.token_start, false};
}

/* Rows of the normalised state, as the input of a matrix. */
static inline sy_rows sy_network_rows(const sy_network *network, uint32_t first, uint32_t count) {
    size_t width = network->model->width;
    return (sy_rows){network->levels + first * width, width, network->scales + first, count, false};
}

/* The next window from `start`: about an even share of what is left, cut at a paragraph if it
 * can be and else at a sentence. */
sy_range sy_next_window(const sy_text *text, uint32_t start);

#endif
