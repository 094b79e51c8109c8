/* The kernels' simple loops. Each kernel includes them, and the compiler turns them into that
 * kernel's vector instructions. */
#ifndef SY_ELEMENTWISE_H
#define SY_ELEMENTWISE_H

#include <math.h>
#include <string.h>

#include "nn/kernel.h"

#define SY_KERNEL(name)                                                                            \
    { name, multiply, normalize, lstm_step, add_scaled, add_positive, dot_columns }

static inline uint8_t level_of(float scaled) {
    return (uint8_t)(int32_t)(scaled + (SY_ZERO + 0.5F));
}

static inline float normalize(const float *restrict row, uint32_t width, uint8_t *restrict out) {
    int32_t largest_bits = 0x30000000; /* magnitudes order as their bits do; this one is tiny */
    for (size_t i = 0; i < width; i++) {
        int32_t bits;
        memcpy(&bits, &row[i], sizeof bits);
        bits &= INT32_MAX;
        largest_bits = bits > largest_bits ? bits : largest_bits;
    }
    float largest;
    memcpy(&largest, &largest_bits, sizeof largest);
    float scale = SY_LEVELS / largest;
    int32_t squares = 1;
    for (size_t i = 0; i < width; i++)
        out[i] = level_of(row[i] * scale);
    for (size_t i = 0; i < width; i++)
        squares += (int16_t)(out[i] - SY_ZERO) * (int16_t)(out[i] - SY_ZERO);
    return sqrtf((float)width / (float)squares);
}

/* Magnitudes order as their bits do. Given comparisons of floats, the compiler would work out each
 * outcome apart and then blend them. */
static inline float clamped(float x, float limit) {
    int32_t bits, most;
    memcpy(&bits, &x, sizeof bits);
    memcpy(&most, &limit, sizeof most);
    int32_t size = bits & INT32_MAX;
    bits = (bits ^ size) | (size < most ? size : most);
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* A Padé approximant, within 0.0014 of tanh and never past 1. */
static inline float squash(float x) {
    x = clamped(x, 3.64F);
    float square = x * x;
    return x * (945.0F + square * (105.0F + square)) /
           (945.0F + square * (420.0F + square * 15.0F));
}

static inline float gate(float x) { return 0.5F + 0.5F * squash(0.5F * x); }

static inline void lstm_step(const float *restrict gates, uint32_t width, float *restrict cell,
                             uint8_t *restrict out) {
    size_t n = width;
    for (size_t i = 0; i < n; i++)
        cell[i] = gate(gates[n + i]) * cell[i] + gate(gates[i]) * squash(gates[2 * n + i]);
    for (size_t i = 0; i < n; i++)
        out[i] = level_of(gate(gates[3 * n + i]) * squash(cell[i]) * SY_LEVELS);
}

static inline void add_scaled(const int8_t *restrict row, float scale, uint32_t width,
                              float *restrict sum) {
    for (size_t i = 0; i < width; i++)
        sum[i] += (float)row[i] * scale;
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
        float value = (float)(sums[i - first] - matrix->offsets[i]) * (matrix->scales[i] * scale) +
                      matrix->biases[i];
        row[i] = add ? row[i] + value : value;
    }
}

#endif
