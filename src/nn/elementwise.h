/* The kernels' simple loops. Each kernel includes them, and the compiler turns them into that
 * kernel's vector instructions. */
#ifndef SY_ELEMENTWISE_H
#define SY_ELEMENTWISE_H

#include <math.h>
#include <string.h>

#include "nn/kernel.h"

#define SY_KERNEL(name)                                                                            \
    {                                                                                              \
        name, multiply, normalize, lstm_step, add_scaled, add_positive, multiply_floats,           \
            best_columns, gelu                                                                     \
    }

enum { FLOAT_ROWS = 4 }; /* enough sums that no addition waits for the last */

/* a * b + c, rounded once. */
static inline float fused(float a, float b, float c) {
#if defined(__FMA__) || defined(__aarch64__)
    return fmaf(a, b, c);
#else
    /* Without the instruction, fmaf would take most of the time. The product is exact in a double,
     * and a sum that is rounded to an odd last bit can safely be rounded again. */
    double product = (double)a * b;
    union {
        double value;
        uint64_t bits;
    } sum = {product + c};
    double part = sum.value - product, lost = (product - (sum.value - part)) + (c - part);
    sum.bits = (sum.bits - (lost * sum.value < 0)) | (lost != 0);
    return (float)sum.value;
#endif
}

/* Changes no width, but tells the compiler that a vector loop leaves nothing over. */
static inline size_t whole_steps(size_t width) { return width / SY_INPUT_STEP * SY_INPUT_STEP; }

static inline float largest_magnitude(const float *row, size_t width) {
    int32_t largest_bits = 0x30000000; /* magnitudes order as their bits do; this one is tiny */
#pragma GCC unroll 4
    for (size_t i = 0; i < whole_steps(width); i++) {
        int32_t bits;
        memcpy(&bits, &row[i], sizeof bits);
        bits &= INT32_MAX;
        largest_bits = bits > largest_bits ? bits : largest_bits;
    }
    float largest;
    memcpy(&largest, &largest_bits, sizeof largest);
    return largest;
}

#ifndef SY_OWN_CONVERSIONS
/* Returns the sum of the levels' squares. */
static inline int32_t quantize(const float *restrict row, float scale, size_t width,
                               uint8_t *restrict out) {
    int32_t squares = 0;
    for (size_t i = 0; i < width; i++) {
        out[i] = (uint8_t)(int32_t)fused(row[i], scale, SY_ZERO + 0.5F);
        squares += (int16_t)(out[i] - SY_ZERO) * (int16_t)(out[i] - SY_ZERO);
    }
    return squares;
}

static inline void add_scaled(const int8_t *restrict row, float scale, uint32_t width,
                              float *restrict sum) {
    for (size_t i = 0; i < width; i++)
        sum[i] = fused((float)row[i], scale, sum[i]);
}
#endif

/* In passes, so that no row waits on its own divisions. */
static inline void normalize(const float *restrict rows, uint32_t width, size_t count,
                             uint8_t *restrict out, float *restrict scales) {
    for (size_t i = 0; i < count; i++)
        scales[i] = largest_magnitude(rows + i * width, width);
    for (size_t i = 0; i < count; i++)
        scales[i] = SY_LEVELS / scales[i];
    for (size_t i = 0; i < count; i++)
        scales[i] = (float)(quantize(rows + i * width, scales[i], width, out + i * width) + 1);
    for (size_t i = 0; i < count; i++)
        scales[i] = sqrtf((float)width / scales[i]);
}

/* Read as signed integers, positive floats are in order and above the negative ones; read as
 * unsigned, the reverse. Given comparisons of floats, the compiler would work out each outcome
 * apart and then blend them. */
static inline float clamped(float x, float limit) {
    union {
        float value;
        int32_t with_sign;
        uint32_t without;
    } it = {x}, most = {limit}, least = {-limit};
    it.with_sign = it.with_sign < most.with_sign ? it.with_sign : most.with_sign;
    it.without = it.without < least.without ? it.without : least.without;
    return it.value;
}

/* Division is slow, so two gates that are multiplied share one. */
typedef struct {
    float above, below;
} fraction;

static inline float product_of(fraction a, fraction b) {
    return a.above * b.above / (a.below * b.below);
}

/* A Padé approximant, within 0.0014 of tanh and never past 1. */
static inline fraction squash(float x) {
    x = clamped(x, 3.64F);
    float square = x * x;
    return (fraction){x * fused(square, square + 105.0F, 945.0F),
                      fused(square, fused(square, 15.0F, 420.0F), 945.0F)};
}

/* 0.5 + 0.5 * squash(0.5 * x), with the halves taken into the constants. */
static inline fraction gate(float x) {
    x = clamped(x, 7.28F);
    float square = x * x, half = fused(square, fused(square, 30.0F, 3360.0F), 30240.0F);
    return (fraction){fused(x, fused(square, square + 420.0F, 15120.0F), half), half + half};
}

static inline void lstm_step(float *restrict gates, uint32_t width, float *restrict cell,
                             uint8_t *restrict out) {
    size_t n = whole_steps(width);
    for (size_t i = 0; i < n; i++) {
        fraction kept = gate(gates[n + i]);
        cell[i] = fused(kept.above / kept.below, cell[i],
                        product_of(gate(gates[i]), squash(gates[2 * n + i])));
    }
    for (size_t i = 0; i < n; i++)
        gates[i] = product_of(gate(gates[3 * n + i]), squash(cell[i]));
    quantize(gates, SY_LEVELS, n, out);
}

static inline void gelu(float *values, size_t count) {
    for (size_t i = 0; i < whole_steps(count); i++) {
        fraction share = gate(1.702F * values[i]);
        values[i] *= share.above / share.below;
    }
}

static inline void add_positive(const float *restrict values, size_t count, float *restrict sum) {
    for (size_t i = 0; i < count; i++)
        sum[i] += values[i] > 0 ? values[i] : 0;
}

/* `rows` is a constant once inlined, so the sums are held in registers. */
static inline __attribute__((always_inline)) void
multiply_float_block(const float *left, size_t left_stride, size_t rows, sy_float_rows right,
                     float *out, size_t out_stride) {
    float sums[FLOAT_ROWS][SY_COLUMN_STEP];
    for (size_t r = 0; r < rows; r++)
        for (size_t i = 0; i < SY_COLUMN_STEP; i++)
            sums[r][i] = left[r * left_stride] * right.values[i];
    for (size_t k = 1; k < right.count; k++) {
#pragma GCC unroll 4
        for (size_t r = 0; r < rows; r++) {
#pragma GCC unroll 2
            for (size_t i = 0; i < SY_COLUMN_STEP; i++)
                sums[r][i] = fused(left[r * left_stride + k], right.values[k * right.stride + i],
                                   sums[r][i]);
        }
    }
    for (size_t r = 0; r < rows; r++)
        memcpy(out + r * out_stride, sums[r], sizeof sums[r]);
}

static inline void multiply_floats(sy_float_rows left, sy_float_rows right, size_t columns,
                                   float *out, size_t out_stride) {
    for (float *end = out + columns; out < end;
         out += SY_COLUMN_STEP, right.values += SY_COLUMN_STEP) {
        size_t row = 0;
        for (; row + FLOAT_ROWS <= left.count; row += FLOAT_ROWS)
            multiply_float_block(left.values + row * left.stride, left.stride, FLOAT_ROWS, right,
                                 out + row * out_stride, out_stride);
        for (; row < left.count; row++)
            multiply_float_block(left.values + row * left.stride, left.stride, 1, right,
                                 out + row * out_stride, out_stride);
    }
}

/* A score's last byte gives way to its column, so that one maximum finds both. */
static inline void best_columns(sy_float_rows scores, size_t columns, uint8_t *restrict best) {
    for (size_t row = 0; row < scores.count; row++) {
        uint32_t top = 0;
        for (uint32_t i = 0; i < (uint32_t)sy_whole_columns(columns); i++) {
            int32_t bits;
            memcpy(&bits, scores.values + row * scores.stride + i, sizeof bits);
            uint32_t ordered = (uint32_t)(bits ^ (bits >> 31 | INT32_MIN));
            uint32_t key = ((ordered | UINT8_MAX) - i) & -(uint32_t)((int32_t)i < (int32_t)columns);
            top = key > top ? key : top;
        }
        best[row] = (uint8_t)~top;
    }
}

/* Turns the integer sums of `count` outputs, from `first` on, into that part of a row. */
static inline void finish_sums(const sy_matrix *matrix, size_t first, size_t count,
                               const int32_t *restrict sums, float scale, float *restrict row,
                               bool add) {
    for (size_t i = first; i < first + count; i++) {
        float value = fused((float)(sums[i - first] - matrix->offsets[i]),
                            matrix->scales[i] * scale, matrix->biases[i]);
        row[i] = add ? row[i] + value : value;
    }
}

#endif
