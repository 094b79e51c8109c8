/* The fastest kernel's multiply-adds a second, and the most that its instruction can do here. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "nn/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum { INPUTS = 128, OUTPUTS = 384, ROWS = 32, CHAINS = 12, STEPS = 1000000 };
enum { ROUNDS = 2000 }; /* seconds in all, so that the best is not of one slow spell */

static double kernel_work(void) {
    enum { CALLS = 200 };
    static _Alignas(64) int8_t weights[INPUTS * OUTPUTS];
    static _Alignas(64) uint8_t values[ROWS * INPUTS];
    static _Alignas(64) int32_t offsets[OUTPUTS];
    static _Alignas(64) float numbers[OUTPUTS], out[ROWS * OUTPUTS];
    /* Unwritten pages are all one page, which the cache mishandles. */
    memset(weights, 1, sizeof weights);
    memset(values, 1, sizeof values);
    sy_matrix matrix = {INPUTS, OUTPUTS, weights, offsets, numbers, numbers};
    for (int call = 0; call < CALLS; call++)
        sy_multiply(sy_kernel_find(NULL), &matrix, (sy_rows){values, INPUTS, numbers, ROWS, false},
                    out, false);
    return (double)CALLS * INPUTS * OUTPUTS * ROWS;
}

#ifdef __x86_64__
/* Independent chains keep every multiplier busy, and the empty assembly keeps each one alive. */
__attribute__((target("avx2"))) static double avx2_work(void) {
    __m256i chains[CHAINS] = {{0}};
    for (int step = 0; step < STEPS; step++)
#pragma GCC unroll 12
        for (int i = 0; i < CHAINS; i++) {
            chains[i] = _mm256_maddubs_epi16(chains[i], chains[i]);
            __asm__ volatile("" : "+x"(chains[i]));
        }
    return 32.0 * CHAINS * STEPS;
}

__attribute__((target("avx512vnni"))) static double vnni_work(void) {
    __m512i chains[CHAINS] = {{0}};
    for (int step = 0; step < STEPS; step++)
#pragma GCC unroll 12
        for (int i = 0; i < CHAINS; i++) {
            chains[i] = _mm512_dpbusd_epi32(chains[i], chains[i], chains[i]);
            __asm__ volatile("" : "+v"(chains[i]));
        }
    return 64.0 * CHAINS * STEPS;
}
#endif

static double billions_a_second(double (*work)(void)) {
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        clock_t began = clock();
        double done = work(), rate = done * CLOCKS_PER_SEC / (double)(clock() - began) / 1e9;
        best = rate > best ? rate : best;
    }
    return best;
}

int main(void) {
    double rate = billions_a_second(kernel_work);
    printf("The %s kernel does %.0f billion multiply-adds a second", sy_kernel_find(NULL)->name,
           rate);
#ifdef __x86_64__
    if (sy_kernel_find("avx2")) {
        double peak = billions_a_second(sy_kernel_find("vnni") ? vnni_work : avx2_work);
        printf(", %.0f%% of the measured peak of %.0f", 100 * rate / peak, peak);
    }
#endif
    puts(".");
    return EXIT_SUCCESS;
}
