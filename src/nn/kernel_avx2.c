/* The kernel for x86-64 processors with AVX2. */
#include "nn/elementwise.h"

#ifdef __x86_64__
#include <immintrin.h>

static inline __m256i add_products(__m256i sums, const __m256i inputs[4], const __m256i *weights,
                                   size_t stride) {
    __m256i first = _mm256_add_epi16(_mm256_maddubs_epi16(inputs[0], weights[0]),
                                     _mm256_maddubs_epi16(inputs[1], weights[stride]));
    __m256i second = _mm256_add_epi16(_mm256_maddubs_epi16(inputs[2], weights[2 * stride]),
                                      _mm256_maddubs_epi16(inputs[3], weights[3 * stride]));
    return _mm256_add_epi32(
        sums, _mm256_madd_epi16(_mm256_add_epi16(first, second), _mm256_set1_epi16(1)));
}

#include "nn/kernel_x86.h"

const sy_kernel sy_kernel_avx2 = SY_KERNEL("avx2");
#endif
