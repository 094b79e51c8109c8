/* The kernel for 64-bit Arm processors. */
#include "nn/elementwise.h"

#ifdef __aarch64__
#include <arm_neon.h>

enum { VECTORS = SY_OUTPUT_STEP / 4 };

static inline void sum_block(const int8_t *weights, const uint8_t *values, size_t inputs,
                             int32_t sums[SY_OUTPUT_STEP]) {
    /* Each holds two halves of the sums of two outputs. */
    int32x4_t low[VECTORS] = {{0}}, high[VECTORS] = {{0}};
    for (size_t at = 0; at < inputs; at += SY_INPUT_STEP) {
        /* Activations stay below 128, so they read the same as signed bytes. */
        int32x4_t all = vreinterpretq_s32_u8(vld1q_u8(values + at));
        int8x16_t x[4] = {vreinterpretq_s8_s32(vdupq_laneq_s32(all, 0)),
                          vreinterpretq_s8_s32(vdupq_laneq_s32(all, 1)),
                          vreinterpretq_s8_s32(vdupq_laneq_s32(all, 2)),
                          vreinterpretq_s8_s32(vdupq_laneq_s32(all, 3))};
#pragma GCC unroll 8
        for (size_t v = 0; v < VECTORS; v++) {
            int16x8_t first = vdupq_n_s16(0), second = vdupq_n_s16(0);
#pragma GCC unroll 4
            for (size_t i = 0; i < 4; i++) {
                int8x16_t w = vld1q_s8(weights + (at + 4 * i) * SY_OUTPUT_STEP + 16 * v);
                first = vmlal_s8(first, vget_low_s8(w), vget_low_s8(x[i]));
                second = vmlal_high_s8(second, w, x[i]);
            }
            low[v] = vpadalq_s16(low[v], first);
            high[v] = vpadalq_s16(high[v], second);
        }
    }
#pragma GCC unroll 8
    for (size_t v = 0; v < VECTORS; v++)
        vst1q_s32(sums + 4 * v, vpaddq_s32(low[v], high[v]));
}

static void multiply(const sy_matrix *matrix, const sy_rows *in, float *out, bool add) {
    for (size_t first = 0; first < matrix->outputs; first += SY_OUTPUT_STEP) {
        for (size_t row = 0; row < in->count; row++) {
            int32_t sums[SY_OUTPUT_STEP];
            sum_block(matrix->weights + first * matrix->inputs, in->values + row * in->stride,
                      matrix->inputs, sums);
            finish_sums(matrix, first, SY_OUTPUT_STEP, sums, in->scales[row],
                        out + row * matrix->outputs, add);
        }
    }
}

const sy_kernel sy_kernel_neon = SY_KERNEL("neon");
#endif
