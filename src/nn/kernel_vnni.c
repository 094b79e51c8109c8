/* The kernel for x86-64 processors with AVX-512 VNNI. */
#include "nn/elementwise.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { VECTOR_BYTES = 64, BLOCK_ROWS = 8 };

typedef int32_t lanes __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef float floats __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));

static inline floats fused_lanes(floats a, floats b, floats c) { return _mm512_fmadd_ps(a, b, c); }

/* A `few` rows have too few sums to hide the instruction's latency, so each step gets a chain of
 * its own. */
static inline lanes add_products(lanes sums, const lanes inputs[4], const lanes *weights,
                                 size_t stride, bool few) {
    __m512i chain = few ? _mm512_setzero_si512() : (__m512i)sums;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        chain = _mm512_dpbusd_epi32(chain, (__m512i)inputs[i], (__m512i)weights[i * stride]);
    return (lanes)(few ? _mm512_add_epi32((__m512i)sums, chain) : chain);
}

#include "nn/kernel_x86.h"

const sy_kernel sy_kernel_vnni = SY_KERNEL("vnni");
#endif
