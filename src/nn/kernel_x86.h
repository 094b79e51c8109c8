/* The matrix product that the AVX2 and VNNI kernels share. Each first defines VECTOR_BYTES, the
 * BLOCK_ROWS that it holds in registers, the type `lanes`, and `add_products`,
 * which adds 16 inputs' products to one vector of sums. */
#ifndef SY_KERNEL_X86_H
#define SY_KERNEL_X86_H

enum { LANES = VECTOR_BYTES / 4, VECTORS = SY_OUTPUT_STEP / LANES, ROWS_IN_CACHE = 32 };

typedef float floats __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
typedef int32_t loose_lanes __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));

static inline void finish_vector(const sy_matrix *matrix, size_t first, lanes sums, float scale,
                                 float *row, bool add) {
    sums -= *(const loose_lanes *)(matrix->offsets + first);
    floats values = __builtin_convertvector(sums, floats) *
                        (*(const floats *)(matrix->scales + first) * scale) +
                    *(const floats *)(matrix->biases + first);
    if (add)
        values += *(floats *)(row + first);
    *(floats *)(row + first) = values;
}

/* One step of outputs for `rows` rows, a constant once inlined, with the sums held in registers. */
static inline __attribute__((always_inline)) void multiply_block(const sy_matrix *matrix,
                                                                 size_t first, sy_rows in,
                                                                 size_t row, size_t rows,
                                                                 float *out, bool add) {
    lanes sums[BLOCK_ROWS][VECTORS];
    for (size_t r = 0; r < rows; r++)
        for (size_t v = 0; v < VECTORS; v++)
            sums[r][v] = (lanes){0};
    const lanes *weights =
        (const lanes *)(matrix->weights + sy_packed_index(matrix->inputs, (uint32_t)first, 0));
    const uint8_t *values = in.values + row * in.stride;
    for (size_t at = 0; at < matrix->inputs; at += SY_INPUT_STEP, weights += 4 * (size_t)VECTORS) {
#pragma GCC unroll 8
        for (size_t r = 0; r < rows; r++) {
            lanes inputs[4];
#pragma GCC unroll 4
            for (size_t i = 0; i < 4; i++) {
                int32_t four;
                memcpy(&four, values + r * in.stride + at + 4 * i, sizeof four);
                inputs[i] = (lanes){0} + four;
            }
#pragma GCC unroll 4
            for (size_t v = 0; v < VECTORS; v++)
                sums[r][v] = add_products(sums[r][v], inputs, weights + v, VECTORS, rows == 1);
        }
    }
#pragma GCC unroll 8
    for (size_t r = 0; r < rows; r++)
#pragma GCC unroll 4
        for (size_t v = 0; v < VECTORS; v++)
            finish_vector(matrix, first + LANES * v, sums[r][v], in.scales[row + r],
                          out + (row + r) * matrix->outputs, add);
}

static void multiply(const sy_matrix *shared, sy_rows in, float *out, bool add) {
    const sy_matrix matrix = *shared; /* a copy, which the stores cannot alias */
    for (size_t start = 0; start < in.count; start += ROWS_IN_CACHE) {
        size_t end = start + ROWS_IN_CACHE < in.count ? start + ROWS_IN_CACHE : in.count;
        for (size_t done = 0; done < matrix.outputs; done += SY_OUTPUT_STEP) {
            size_t first = in.descending ? matrix.outputs - SY_OUTPUT_STEP - done : done;
            size_t row = start;
            for (; row + BLOCK_ROWS <= end; row += BLOCK_ROWS)
                multiply_block(&matrix, first, in, row, BLOCK_ROWS, out, add);
            for (; row < end; row++)
                multiply_block(&matrix, first, in, row, 1, out, add);
        }
    }
}

#endif
