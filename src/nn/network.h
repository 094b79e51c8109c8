/* The encoder: embeddings, a convolution, and BiLSTM layers that add to one running state. */
#ifndef SY_NETWORK_H
#define SY_NETWORK_H

#include "nn/lstm.h"
#include "nn/model.h"

enum {
    SY_WINDOW = 1024, /* the most tokens that the network reads as one sequence */
    SY_BATCH_ROWS = 3 * SY_WINDOW,
    SY_ROWS_AHEAD = 3 /* how early a token's embeddings are prefetched */
};

/* One thread's scratch memory, with a row for each token of a batch. */
typedef struct {
    const sayso_model *model;
    float *state;
    uint8_t *levels; /* the state, normalised and quantised */
    float *scales;   /* of those rows */
    float *sums;     /* the convolution's, for one tile */
    sy_lstm lstm;
} sy_network;

bool sy_network_init(sy_arena *arena, const sayso_model *model, sy_network *network);

/* Cuts a text into sequences: gives the one that starts at a token. */
typedef sy_range sy_cutter(const sy_text *text, uint32_t start);

/* The next window from `start`: about an even share of what is left, cut at a paragraph if it
 * can be and else at a sentence. */
sy_range sy_next_window(const sy_text *text, uint32_t start);

/* As many sequences as fit, with the token `start` in row 0. */
sy_batch sy_next_batch(const sy_text *text, uint32_t start, sy_cutter *cut);

/* Each token's row among the model's words, or NULL when memory ran out. */
uint32_t *sy_word_rows(sy_arena *arena, const sayso_model *model, const sy_text *text);

/* Whether news nearly always writes the word in small letters. */
bool sy_is_common_word(const sayso_model *builtin, uint64_t word);

/* Fills `levels` and `scales` from the word and feature rows of a batch's tokens. */
void sy_network_run(sy_network *network, const uint32_t *words, const uint16_t *features,
                    const sy_batch *batch);

/* The steps that the parser's layers share with the encoder's. */
uint32_t sy_word_row(const sayso_model *model, uint64_t word);
void sy_prefetch_row(const sayso_model *model, const sy_embedding *table, size_t row);
void sy_add_row(const sayso_model *model, const sy_embedding *table, size_t row, float *state);
void sy_network_normalize(sy_network *network, uint32_t first, uint32_t count);
/* Called for each of `count` rows of the state in turn, it normalises them a tile at a time. */
void sy_network_finish_row(sy_network *network, uint32_t row, uint32_t count);
void sy_network_recur(sy_network *network, const sy_layer *layer, const sy_batch *batch);

static inline sy_rows sy_rows_in(sy_rows rows, sy_range range) {
    return (sy_rows){rows.values + range.token_start * rows.stride, rows.stride,
                     rows.scales + range.token_start, range.token_end - range.token_start, false};
}

/* Rows of the normalised state, as the input of a matrix. */
static inline sy_rows sy_network_rows(const sy_network *network, uint32_t first, uint32_t count) {
    size_t width = network->model->width;
    return (sy_rows){network->levels + first * width, width, network->scales + first, count, false};
}

#endif
