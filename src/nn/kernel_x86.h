/* The matrix product that the AVX2 and VNNI kernels share. Each first defines VECTOR_BYTES, the
 * BLOCK_ROWS that it holds in registers, the types `lanes` and `floats`, `fused_lanes`, and
 * `add_products`, which adds 16 inputs' products to one vector of sums. */
#ifndef SY_KERNEL_X86_H
#define SY_KERNEL_X86_H

enum { LANES = VECTOR_BYTES / 4, VECTORS = SY_OUTPUT_STEP / LANES, ROWS_AHEAD = 4 };

typedef int32_t loose_lanes __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));

/* The part of a matrix for one step of outputs. */
typedef struct {
    lanes starts[VECTORS]; /* what the sums start from */
    const lanes *weights;
    const floats *scales, *biases;
    size_t inputs, outputs;
} panel;

static inline panel panel_at(const sy_matrix *matrix, size_t first) {
    panel part = {.weights = (const lanes *)(matrix->weights + first * matrix->inputs),
                  .scales = (const floats *)(matrix->scales + first),
                  .biases = (const floats *)(matrix->biases + first),
                  .inputs = matrix->inputs,
                  .outputs = matrix->outputs};
    for (size_t v = 0; v < VECTORS; v++)
        part.starts[v] = -((const loose_lanes *)(matrix->offsets + first))[v];
    return part;
}

/* `rows` is a constant once inlined, so the sums are held in registers. */
static inline __attribute__((always_inline)) void
multiply_block(panel part, sy_rows in, size_t row, size_t rows, float *out, bool add) {
    lanes sums[BLOCK_ROWS][VECTORS];
    for (size_t r = 0; r < rows; r++)
        for (size_t v = 0; v < VECTORS; v++)
            sums[r][v] = part.starts[v];
    const lanes *weights = part.weights;
    const uint8_t *values = in.values + row * in.stride, *end = values + part.inputs;
    do {
#pragma GCC unroll 8
        for (size_t r = 0; r < rows; r++) {
            lanes inputs[4];
#pragma GCC unroll 4
            for (size_t i = 0; i < 4; i++) {
                int32_t four;
                memcpy(&four, values + r * in.stride + 4 * i, sizeof four);
                inputs[i] = (lanes){0} + four;
            }
#pragma GCC unroll 4
            for (size_t v = 0; v < VECTORS; v++)
                sums[r][v] = add_products(sums[r][v], inputs, weights + v, VECTORS, rows <= 2);
        }
        weights += 4 * (size_t)VECTORS;
    } while ((values += SY_INPUT_STEP) < end);
#pragma GCC unroll 8
    for (size_t r = 0; r < rows; r++) {
        float scale = in.scales[row + r];
        floats *own = (floats *)(out + (row + r) * part.outputs);
#pragma GCC unroll 4
        for (size_t v = 0; v < VECTORS; v++) {
            floats value = fused_lanes(__builtin_convertvector(sums[r][v], floats),
                                       part.scales[v] * scale, part.biases[v]);
            if (add)
                value += own[v];
            own[v] = value;
        }
    }
}

static inline __attribute__((always_inline)) void multiply_panel(panel part, sy_rows in, float *out,
                                                                 bool add) {
    size_t row = 0;
    for (; row + BLOCK_ROWS <= in.count; row += BLOCK_ROWS) {
        /* The processor does not foresee these, as they lie a whole row apart. */
        if (add && row + ROWS_AHEAD < in.count)
            for (size_t at = 0; at < SY_OUTPUT_STEP; at += SY_OUTPUT_STEP / 2)
                __builtin_prefetch(out + (row + ROWS_AHEAD) * part.outputs + at);
        multiply_block(part, in, row, BLOCK_ROWS, out, add);
    }
#pragma GCC unroll 3
    for (size_t rows = BLOCK_ROWS / 2; rows; rows /= 2) {
        if (row + rows <= in.count) {
            multiply_block(part, in, row, rows, out, add);
            row += rows;
        }
    }
}

static void multiply(const sy_matrix *shared, const sy_rows *rows, float *out, bool add) {
    const sy_matrix matrix = *shared; /* copies, which the stores cannot alias */
    const sy_rows in = *rows;
    for (size_t done = 0; done < matrix.outputs; done += SY_OUTPUT_STEP) {
        size_t first = in.descending ? matrix.outputs - SY_OUTPUT_STEP - done : done;
        if (add) /* a constant in each copy of the loops */
            multiply_panel(panel_at(&matrix, first), in, out + first, true);
        else
            multiply_panel(panel_at(&matrix, first), in, out + first, false);
    }
}

#endif
