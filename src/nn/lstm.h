/* A BiLSTM over several sequences at once. They take each step together, so that one reading of
 * the recurrent matrix serves them all, and none waits on its own last step. */
#ifndef SY_LSTM_H
#define SY_LSTM_H

#include "nn/weights.h"
#include "text/text.h"

enum {
    SY_TILE = 32, /* rows whose products are made together, and stay in the cache */
    SY_BATCH_SEQUENCES = 16
};

/* Runs of rows that are read apart from each other. The first starts at row 0, and each of the
 * others where the last one ended. */
typedef struct {
    sy_range sequences[SY_BATCH_SEQUENCES];
    uint32_t count, rows;
} sy_batch;

/* One thread's scratch memory. */
typedef struct {
    uint8_t *inputs; /* these two have a row for each token of a tile */
    float *gates;
    uint8_t *latest; /* and these for each sequence */
    float *cells;
    uint8_t *outputs; /* both directions', for each row of the batch */
    float output_scales[SY_TILE];
} sy_lstm;

/* For up to `rows` rows of `width` inputs, and up to `hidden` units in each direction. */
void sy_lstm_init(sy_arena *arena, size_t rows, size_t width, size_t hidden, sy_lstm *lstm);

/* Fills `outputs`. */
void sy_lstm_run(sy_lstm *lstm, const sy_kernel *kernel, const sy_layer *layer, sy_rows in,
                 const sy_batch *batch);

#endif
