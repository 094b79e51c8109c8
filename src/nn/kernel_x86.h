/* The matrix product on 256-bit vectors, which the AVX2 and VNNI kernels share. Each defines
 * `add_products` first: it adds 16 inputs' products to the sums of eight outputs. */
#ifndef SY_KERNEL_X86_H
#define SY_KERNEL_X86_H

enum { VECTORS = SY_OUTPUT_STEP / 8, ROWS_IN_CACHE = 32 };

static inline __m256i four_inputs(const uint8_t *values) {
    int32_t four;
    memcpy(&four, values, sizeof four);
    return _mm256_set1_epi32(four);
}

static inline void finish_vector(const sy_matrix *matrix, size_t first, __m256i sums, float scale,
                                 float *row, bool add) {
    sums = _mm256_sub_epi32(sums, _mm256_loadu_si256((const __m256i *)(matrix->offsets + first)));
    __m256 scales = _mm256_mul_ps(_mm256_loadu_ps(matrix->scales + first), _mm256_set1_ps(scale));
    __m256 values = _mm256_add_ps(_mm256_mul_ps(_mm256_cvtepi32_ps(sums), scales),
                                  _mm256_loadu_ps(matrix->biases + first));
    _mm256_storeu_ps(row + first,
                     add ? _mm256_add_ps(_mm256_loadu_ps(row + first), values) : values);
}

/* One step of outputs for one row, with the sums held in registers throughout. */
static inline void multiply_block(const sy_matrix *matrix, size_t first, const uint8_t *values,
                                  float scale, float *row, bool add) {
    __m256i sums[VECTORS] = {{0}};
    const __m256i *weights = (const __m256i *)(matrix->weights + first * matrix->inputs);
    for (const uint8_t *x = values; x < values + matrix->inputs; x += SY_INPUT_STEP) {
        __m256i inputs[4] = {four_inputs(x), four_inputs(x + 4), four_inputs(x + 8),
                             four_inputs(x + 12)};
#pragma GCC unroll 4
        for (size_t v = 0; v < VECTORS; v++)
            sums[v] = add_products(sums[v], inputs, weights + v, VECTORS);
        weights += 4 * VECTORS;
    }
#pragma GCC unroll 4
    for (size_t v = 0; v < VECTORS; v++)
        finish_vector(matrix, first + 8 * v, sums[v], scale, row, add);
}

static void multiply(const sy_matrix *shared, sy_rows in, float *out, bool add) {
    const sy_matrix matrix = *shared; /* a copy, which the stores cannot alias */
    for (size_t start = 0; start < in.count; start += ROWS_IN_CACHE) {
        size_t end = start + ROWS_IN_CACHE < in.count ? start + ROWS_IN_CACHE : in.count;
        for (size_t done = 0; done < matrix.outputs; done += SY_OUTPUT_STEP) {
            size_t first = in.descending ? matrix.outputs - SY_OUTPUT_STEP - done : done;
            for (size_t row = start; row < end; row++)
                multiply_block(&matrix, first, in.values + row * in.stride, in.scales[row],
                               out + row * matrix.outputs, add);
        }
    }
}

#endif
