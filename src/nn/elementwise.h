/* The kernels' simple loops. Each kernel includes them, and the compiler turns them into that
 * kernel's vector instructions. */
#ifndef SY_ELEMENTWISE_H
#define SY_ELEMENTWISE_H

#include <math.h>
#include <string.h>

#include "nn/kernel.h"

#define SY_KERNEL(name)                                                                            \
    { name, multiply, normalize, lstm_step, add_scaled, add_positive, dot_columns, gelu }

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

/* What takes a row's largest magnitude to SY_LEVELS. */
static inline float quantizing_scale(const float *row, size_t width) {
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
    return SY_LEVELS / largest;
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

static inline float normalize(const float *restrict row, uint32_t width, uint8_t *restrict out) {
    int32_t squares = quantize(row, quantizing_scale(row, width), width, out);
    return sqrtf((float)width / (float)(squares + 1));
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

static inline void dot_columns(const float *restrict vector, size_t width,
                               const float *restrict rows, size_t columns, float *restrict out) {
    for (size_t first = 0; first < columns; first += SY_COLUMN_STEP) {
        /* Even and odd rows are summed apart, so that one addition need not wait for the last. */
        float even[SY_COLUMN_STEP] = {0}, odd[SY_COLUMN_STEP] = {0};
        for (size_t k = 0; k < width; k += 2) {
#pragma GCC unroll 2
            for (size_t i = 0; i < SY_COLUMN_STEP; i++) {
                even[i] += vector[k] * rows[k * columns + first + i];
                odd[i] += vector[k + 1] * rows[(k + 1) * columns + first + i];
            }
        }
        for (size_t i = 0; i < SY_COLUMN_STEP; i++)
            out[first + i] = even[i] + odd[i];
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
