/* Takes arrays from a file of weights, trusting nothing in it. train/export.py writes them. */
#ifndef SY_WEIGHTS_H
#define SY_WEIGHTS_H

#include "base/arena.h"
#include "nn/kernel.h"

/* Once `fault` is set, nothing more is read. */
typedef struct {
    const char *at, *end, *fault;
    sy_arena *arena;
} sy_weights;

typedef struct {
    const int8_t *rows;
    const float *scales;
} sy_embedding;

/* A BiLSTM whose output is added to the running state. */
typedef struct {
    sy_matrix input[2], recurrent[2]; /* forward, then backward */
    sy_matrix output;
} sy_layer;

const void *sy_take_bytes(sy_weights *in, size_t size);
const float *sy_take_floats(sy_weights *in, size_t count);
sy_embedding sy_take_embedding(sy_weights *in, size_t rows, size_t width);
sy_matrix sy_take_matrix(sy_weights *in, uint32_t inputs, uint32_t outputs);
/* One of a built-in file that is already in the kernels' order, and is used where it lies. */
sy_matrix sy_take_packed_matrix(sy_weights *in, uint32_t inputs, uint32_t outputs);
sy_layer sy_take_layer(sy_weights *in, uint32_t width, uint32_t hidden);
/* Sets `fault` if anything is left. */
void sy_take_end(sy_weights *in);

#endif
