/* The kernel for 64-bit Arm processors with the dot-product instructions. */
#include "nn/elementwise.h"

#ifdef __aarch64__
#include <arm_neon.h>

enum { VECTORS = SY_OUTPUT_STEP / 4, BLOCK_ROWS = 2 };

/* One step of outputs for `rows` rows, a constant once inlined. */
static inline __attribute__((always_inline)) void multiply_block(const sy_matrix *matrix,
                                                                 size_t first, sy_rows in,
                                                                 size_t row, size_t rows,
                                                                 float *out, bool add) {
    int32x4_t sums[BLOCK_ROWS][VECTORS] = {{{0}}};
    const int8_t *weights = matrix->weights + first * matrix->inputs;
    for (size_t at = 0; at < matrix->inputs;
         at += SY_INPUT_STEP, weights += (size_t)SY_INPUT_STEP * SY_OUTPUT_STEP) {
        int8x16_t x[BLOCK_ROWS];
        /* Activations stay below 128, so they read the same as signed bytes. */
        for (size_t r = 0; r < rows; r++)
            x[r] = vreinterpretq_s8_u8(vld1q_u8(in.values + (row + r) * in.stride + at));
#pragma GCC unroll 8
        for (size_t v = 0; v < VECTORS; v++) {
            int8x16_t w[4];
            for (size_t i = 0; i < 4; i++)
                w[i] = vld1q_s8(weights + 4 * i * SY_OUTPUT_STEP + 16 * v);
            for (size_t r = 0; r < rows; r++) {
                sums[r][v] = vdotq_laneq_s32(sums[r][v], w[0], x[r], 0);
                sums[r][v] = vdotq_laneq_s32(sums[r][v], w[1], x[r], 1);
                sums[r][v] = vdotq_laneq_s32(sums[r][v], w[2], x[r], 2);
                sums[r][v] = vdotq_laneq_s32(sums[r][v], w[3], x[r], 3);
            }
        }
    }
    for (size_t r = 0; r < rows; r++) {
        int32_t totals[SY_OUTPUT_STEP];
        memcpy(totals, sums[r], sizeof totals);
        finish_sums(matrix, first, SY_OUTPUT_STEP, totals, in.scales[row + r],
                    out + (row + r) * matrix->outputs, add);
    }
}

static void multiply(const sy_matrix *matrix, const sy_rows *in, float *out, bool add) {
    for (size_t first = 0; first < matrix->outputs; first += SY_OUTPUT_STEP) {
        size_t row = 0;
        for (; row + BLOCK_ROWS <= in->count; row += BLOCK_ROWS)
            multiply_block(matrix, first, *in, row, BLOCK_ROWS, out, add);
        if (row < in->count)
            multiply_block(matrix, first, *in, row, 1, out, add);
    }
}

const sy_kernel sy_kernel_dotprod = SY_KERNEL("dotprod");
#endif
