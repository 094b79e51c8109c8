/* The kernel for x86-64 processors with AVX2 and FMA. */
#include "nn/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

/* The compiler takes twice the instructions to convert between bytes and floats. */
#define SY_OWN_CONVERSIONS

static inline __m256i eight_levels(const float *row, float scale) {
    return _mm256_cvttps_epi32(_mm256_fmadd_ps(_mm256_loadu_ps(row), _mm256_set1_ps(scale),
                                               _mm256_set1_ps(SY_ZERO + 0.5F)));
}

static inline int32_t quantize(const float *row, float scale, size_t width, uint8_t *out) {
    __m256i squares = _mm256_setzero_si256();
#pragma GCC unroll 2
    for (size_t i = 0; i < width; i += SY_INPUT_STEP) {
        __m256i levels =
            _mm256_packs_epi32(eight_levels(row + i, scale), eight_levels(row + i + 8, scale));
        __m128i bytes =
            _mm_packus_epi16(_mm256_castsi256_si128(levels), _mm256_extracti128_si256(levels, 1));
        _mm_storeu_si128((__m128i *)(out + i), _mm_shuffle_epi32(bytes, _MM_SHUFFLE(3, 1, 2, 0)));
        levels = _mm256_sub_epi16(levels, _mm256_set1_epi16(SY_ZERO));
        squares = _mm256_add_epi32(squares, _mm256_madd_epi16(levels, levels));
    }
    __m128i sum =
        _mm_add_epi32(_mm256_castsi256_si128(squares), _mm256_extracti128_si256(squares, 1));
    sum = _mm_add_epi32(sum, _mm_srli_si128(sum, 8));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_srli_si128(sum, 4)));
}

static inline void add_scaled(const int8_t *row, float scale, uint32_t width, float *sum) {
#pragma GCC unroll 4
    for (size_t i = 0; i < width; i += 8) {
        __m256i wide = _mm256_cvtepi8_epi32(_mm_loadl_epi64((const __m128i *)(row + i)));
        _mm256_storeu_ps(sum + i, _mm256_fmadd_ps(_mm256_cvtepi32_ps(wide), _mm256_set1_ps(scale),
                                                  _mm256_loadu_ps(sum + i)));
    }
}

#include "nn/elementwise.h"

/* The multipliers are the limit here, so holding more rows gains nothing. */
enum { VECTOR_BYTES = 32, BLOCK_ROWS = 1 };

typedef int32_t lanes __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef float floats __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));

static inline floats fused_lanes(floats a, floats b, floats c) { return _mm256_fmadd_ps(a, b, c); }

static inline __m256i pairs(lanes inputs, lanes weights) {
    return _mm256_maddubs_epi16((__m256i)inputs, (__m256i)weights);
}

static inline lanes add_products(lanes sums, const lanes inputs[4], const lanes *weights,
                                 size_t stride, bool few) {
    (void)few;
    __m256i first =
        _mm256_add_epi16(pairs(inputs[0], weights[0]), pairs(inputs[1], weights[stride]));
    __m256i second = _mm256_add_epi16(pairs(inputs[2], weights[2 * stride]),
                                      pairs(inputs[3], weights[3 * stride]));
    return sums + (lanes)_mm256_madd_epi16(_mm256_add_epi16(first, second), _mm256_set1_epi16(1));
}

#include "nn/kernel_x86.h"

const sy_kernel sy_kernel_avx2 = SY_KERNEL("avx2");
#endif
