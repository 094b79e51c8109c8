/* The kernel for x86-64 processors with AVX-512 VNNI, on 256-bit vectors. */
#include "nn/elementwise.h"

#ifdef __x86_64__
#include <immintrin.h>

static inline __m256i add_products(__m256i sums, const __m256i inputs[4], const __m256i *weights,
                                   size_t stride) {
    /* A chain of its own keeps the instruction's latency off the running sums. */
    __m256i part = _mm256_setzero_si256();
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        part = _mm256_dpbusd_epi32(part, inputs[i], weights[i * stride]);
    return _mm256_add_epi32(sums, part);
}

#include "nn/kernel_x86.h"

const sy_kernel sy_kernel_vnni = SY_KERNEL("vnni");
#endif
