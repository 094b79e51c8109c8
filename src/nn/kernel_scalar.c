/* The portable kernel, which the others must equal. */
#include "nn/elementwise.h"

static void multiply(const sy_matrix *matrix, const sy_rows *in, float *out, bool add) {
    for (size_t row = 0; row < in->count; row++) {
        const uint8_t *values = in->values + row * in->stride;
        const int8_t *weights = matrix->weights;
        for (size_t first = 0; first < matrix->outputs; first += SY_OUTPUT_STEP) {
            int32_t sums[SY_OUTPUT_STEP] = {0};
            for (const uint8_t *x = values; x < values + matrix->inputs; x += 4)
                for (size_t i = 0; i < SY_OUTPUT_STEP; i++, weights += 4)
                    sums[i] += weights[0] * x[0] + weights[1] * x[1] + weights[2] * x[2] +
                               weights[3] * x[3];
            finish_sums(matrix, first, SY_OUTPUT_STEP, sums, in->scales[row],
                        out + row * matrix->outputs, add);
        }
    }
}

const sy_kernel sy_kernel_scalar = SY_KERNEL("scalar");
