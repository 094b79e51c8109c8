/* The dot product of two vectors of floats. */
#ifndef SY_DOT_PRODUCT_H
#define SY_DOT_PRODUCT_H

#include <stddef.h>

/* `width` is a multiple of 16. The order of the additions is fixed, so vector instructions change
 * no bit of the result. */
static inline float sy_dot_product(const float *a, const float *b, size_t width) {
    enum { LANES = 16 };
    float sums[LANES] = {0}, total = 0;
    for (size_t first = 0; first < width; first += LANES)
        for (size_t i = 0; i < LANES; i++)
            sums[i] += a[first + i] * b[first + i];
    for (size_t i = 0; i < LANES; i++)
        total += sums[i];
    return total;
}

#endif
