/* The arithmetic of the network. Sums are taken in integers and the rest is IEEE arithmetic in a
 * fixed order, so every kernel gives the same bytes. */
#ifndef SY_KERNEL_H
#define SY_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SY_LEVELS = 63, /* an activation is a whole number from -63 to 63 ... */
    SY_ZERO = 64,   /* ... stored with this added */
    SY_INPUT_STEP = 16,
    SY_OUTPUT_STEP = 32,
    SY_COLUMN_STEP = 16,
    /* The AVX2 and NEON kernels add eight products in 16 bits: those of inputs 0, 1, 4, 5, 8, 9,
     * 12 and 13 in a step, and those of the others. That cannot overflow while the positive
     * weights among the eight, and the negative ones, each add up to no more than this. */
    SY_LANE_LIMIT = 258
};

typedef struct {
    uint32_t inputs, outputs; /* multiples of their steps */
    const int8_t *weights;    /* in the order of sy_packed_index */
    const int32_t *offsets;   /* each output's sum when all inputs are SY_ZERO */
    const float *scales, *biases;
} sy_matrix;

/* Four neighbouring inputs of one output lie together, for 32 outputs at a time. */
static inline size_t sy_packed_index(uint32_t inputs, uint32_t output, uint32_t input) {
    return ((size_t)output / SY_OUTPUT_STEP * inputs + (size_t)input / 4 * 4) * SY_OUTPUT_STEP +
           (size_t)output % SY_OUTPUT_STEP * 4 + input % 4;
}

typedef struct {
    const uint8_t *values; /* row r starts at r * stride */
    size_t stride;
    const float *scales; /* one for each row */
    uint32_t count;
    /* A hint to take the outputs from last to first. When a matrix is a little larger than the
     * cache, turning round at each use finds most of it still there. */
    bool descending;
} sy_rows;

/* Rows of floats. */
typedef struct {
    const float *values; /* row r starts at r * stride */
    size_t stride, count;
} sy_float_rows;

/* Every `width` is a multiple of SY_INPUT_STEP. */
typedef struct {
    const char *name;
    /* One row of `out` for each row of `in`, biases included; `add` keeps what was there. */
    void (*multiply)(const sy_matrix *matrix, const sy_rows *in, float *out, bool add);
    /* Quantises `count` rows, each with the scale that gives it a root mean square of 1. */
    void (*normalize)(const float *rows, uint32_t width, size_t count, uint8_t *out, float *scales);
    /* One LSTM step from the input, forget, cell and output gates, which it overwrites. The
     * scale of `out` is 1 / SY_LEVELS. */
    void (*lstm_step)(float *gates, uint32_t width, float *cell, uint8_t *out);
    void (*add_scaled)(const int8_t *row, float scale, uint32_t width, float *sum);
    void (*add_positive)(const float *values, size_t count, float *sum);
    /* The product of `left` with the first `columns` of `right`, a multiple of SY_COLUMN_STEP. A
     * row of `left` has a number for each row of `right`, which has at least one. */
    void (*multiply_floats)(sy_float_rows left, sy_float_rows right, size_t columns, float *out,
                            size_t out_stride);
    /* Where each row has the highest of its first `columns` numbers, at most 256. It is read up to
     * a whole step. Of numbers that agree to 15 bits, the first wins. */
    void (*best_columns)(sy_float_rows scores, size_t columns, uint8_t *best);
    /* In place, by the sigmoid approximation. `count` is a multiple of SY_INPUT_STEP. */
    void (*gelu)(float *values, size_t count);
} sy_kernel;

static inline void sy_multiply(const sy_kernel *kernel, const sy_matrix *matrix, sy_rows in,
                               float *out, bool add) {
    kernel->multiply(matrix, &in, out, add);
}

static inline size_t sy_whole_columns(size_t count) {
    return (count + SY_COLUMN_STEP - 1) / SY_COLUMN_STEP * SY_COLUMN_STEP;
}

/* The kernel of that name, or the fastest for NULL. NULL if this processor cannot run it. */
const sy_kernel *sy_kernel_find(const char *name);

#endif
