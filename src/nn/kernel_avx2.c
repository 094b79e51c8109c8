/* The kernel for x86-64 processors with AVX2. */
#include "nn/elementwise.h"

#ifdef __x86_64__
#include <immintrin.h>

/* The multipliers are the limit here, so holding more rows gains nothing. */
enum { VECTOR_BYTES = 32, BLOCK_ROWS = 1 };

typedef int32_t lanes __attribute__((vector_size(VECTOR_BYTES), may_alias));

static inline __m256i pairs(lanes inputs, lanes weights) {
    return _mm256_maddubs_epi16((__m256i)inputs, (__m256i)weights);
}

static inline lanes add_products(lanes sums, const lanes inputs[4], const lanes *weights,
                                 size_t stride, bool alone) {
    (void)alone;
    __m256i first =
        _mm256_add_epi16(pairs(inputs[0], weights[0]), pairs(inputs[1], weights[stride]));
    __m256i second = _mm256_add_epi16(pairs(inputs[2], weights[2 * stride]),
                                      pairs(inputs[3], weights[3 * stride]));
    return sums + (lanes)_mm256_madd_epi16(_mm256_add_epi16(first, second), _mm256_set1_epi16(1));
}

#include "nn/kernel_x86.h"

const sy_kernel sy_kernel_avx2 = SY_KERNEL("avx2");
#endif
