/* Every kernel that this processor has gives the scalar kernel's bytes, and those are right. */
#include <math.h>
#include <string.h>

#include "nn/decode.h"
#include "support.h"

enum { INPUTS = 48, OUTPUTS = 64, ROWS = 47, WIDTH = OUTPUTS / 4 };

static uint64_t seed = 7;

static int random_below(int limit) {
    return (int)((seed = sy_hash_join(seed, 1)) % (uint64_t)limit);
}

static float random_number(void) { return (float)(random_below(2001) - 1000) / 100; }

static void for_each_kernel(void (*test)(const sy_kernel *kernel)) {
    static const char *const names[] = {"scalar", "avx2", "vnni", "neon", "dotprod"};
    for (size_t i = 0; i < SY_COUNT(names); i++)
        if (sy_kernel_find(names[i]))
            test(sy_kernel_find(names[i]));
}

/* Outputs 0 and 1 sit on the lane limit, and row 0 has the largest activations. */
static void check_products(const sy_kernel *kernel) {
    _Alignas(64) int8_t packed[INPUTS * OUTPUTS];
    int8_t weights[OUTPUTS][INPUTS];
    uint8_t values[ROWS][INPUTS];
    int32_t offsets[OUTPUTS] = {0};
    float scales[OUTPUTS], biases[OUTPUTS], row_scales[ROWS], out[ROWS][OUTPUTS];
    for (uint32_t o = 0; o < OUTPUTS; o++) {
        scales[o] = random_number();
        biases[o] = random_number();
        for (uint32_t i = 0; i < INPUTS; i++) {
            int extreme = i % 16 < 4 ? 127 : i % 16 < 8 ? 2 : 0;
            weights[o][i] = (int8_t)(o == 0 ? extreme : o == 1 ? -extreme : random_below(65) - 32);
            packed[sy_packed_index(INPUTS, o, i)] = weights[o][i];
            offsets[o] += SY_ZERO * weights[o][i];
        }
    }
    for (size_t r = 0; r < ROWS; r++) {
        row_scales[r] = random_number();
        for (size_t i = 0; i < INPUTS; i++)
            values[r][i] = (uint8_t)(r ? 1 + random_below(127) : 127);
    }
    sy_matrix matrix = {INPUTS, OUTPUTS, packed, offsets, scales, biases};
    for (int add = 0; add < 2; add++)
        sy_multiply(kernel, &matrix, (sy_rows){(uint8_t *)values, INPUTS, row_scales, ROWS, add},
                    (float *)out, add);
    for (size_t r = 0; r < ROWS; r++) {
        for (size_t o = 0; o < OUTPUTS; o++) {
            int sum = 0;
            for (size_t i = 0; i < INPUTS; i++)
                sum += (values[r][i] - SY_ZERO) * weights[o][i];
            assert_true(out[r][o] == 2 * fmaf((float)sum, scales[o] * row_scales[r], biases[o]));
        }
    }
}

static float logistic(float x) { return 1 / (1 + expf(-x)); }

static void check_lstm_steps(const sy_kernel *kernel) {
    float cell[WIDTH] = {0}, twin_cell[WIDTH] = {0}, before[WIDTH], gates[4 * WIDTH],
          used[4 * WIDTH];
    uint8_t out[WIDTH], twin_out[WIDTH];
    for (int step = 0; step < 200; step++) {
        for (size_t i = 0; i < SY_COUNT(gates); i++)
            gates[i] = random_number();
        memcpy(before, cell, sizeof cell);
        kernel->lstm_step(memcpy(used, gates, sizeof used), WIDTH, cell, out);
        sy_kernel_find("scalar")->lstm_step(memcpy(used, gates, sizeof used), WIDTH, twin_cell,
                                            twin_out);
        assert_memory_equal(cell, twin_cell, sizeof cell);
        assert_memory_equal(out, twin_out, sizeof out);
        for (size_t i = 0; i < WIDTH; i++) {
            float exact = logistic(gates[WIDTH + i]) * before[i] +
                          logistic(gates[i]) * tanhf(gates[2 * WIDTH + i]);
            assert_float_equal(cell[i], exact, 0.01);
            exact = logistic(gates[3 * WIDTH + i]) * tanhf(exact);
            assert_float_equal((float)(out[i] - SY_ZERO) / SY_LEVELS, exact, 0.015);
        }
    }
}

static void check_normalizing(const sy_kernel *kernel) {
    float rows[2][OUTPUTS] = {{0}}, *row = rows[1], squares = 0, scales[2], twin_scales[2];
    uint8_t levels[2][OUTPUTS], twin[2][OUTPUTS];
    for (size_t i = 0; i < OUTPUTS; i++) {
        row[i] = random_number();
        squares += row[i] * row[i];
    }
    kernel->normalize((float *)rows, OUTPUTS, 2, (uint8_t *)levels, scales);
    sy_kernel_find("scalar")->normalize((float *)rows, OUTPUTS, 2, (uint8_t *)twin, twin_scales);
    assert_true(isfinite(scales[0]) && levels[0][0] == SY_ZERO);
    assert_memory_equal(scales, twin_scales, sizeof scales);
    assert_memory_equal(levels, twin, sizeof twin);
    for (size_t i = 0; i < OUTPUTS; i++)
        assert_float_equal((float)(levels[1][i] - SY_ZERO) * scales[1],
                           row[i] / sqrtf(squares / OUTPUTS), 0.02);
}

/* The first two sums lie just short of a tie, which rounding twice would reach. */
static void check_scaled_rows(const sy_kernel *kernel) {
    const float scale = 10845877 * 0x1p-54F;
    int8_t row[OUTPUTS] = {99, -99};
    float sums[OUTPUTS] = {1 + 0x1p-23F, 1 + 0x1p-23F}, before[OUTPUTS];
    for (size_t i = 2; i < OUTPUTS; i++) {
        row[i] = (int8_t)(random_below(255) - 127);
        sums[i] = random_number() * 0x1p-24F;
    }
    memcpy(before, sums, sizeof sums);
    kernel->add_scaled(row, scale, OUTPUTS, sums);
    assert_true(sums[0] == before[0] && sums[1] == before[1]);
    for (size_t i = 0; i < OUTPUTS; i++)
        assert_true(sums[i] == fmaf(row[i], scale, before[i]));
}

static void check_float_products(const sy_kernel *kernel) {
    enum { DEPTH = 5, COLUMNS = 2 * SY_COLUMN_STEP };
    float left[ROWS][DEPTH + 1], right[DEPTH][COLUMNS + 3], out[ROWS][COLUMNS + 1];
    for (size_t k = 0; k < DEPTH; k++) {
        for (size_t r = 0; r < ROWS; r++)
            left[r][k] = random_number();
        for (size_t c = 0; c < COLUMNS; c++)
            right[k][c] = random_number();
    }
    kernel->multiply_floats((sy_float_rows){(float *)left, DEPTH + 1, ROWS},
                            (sy_float_rows){(float *)right, COLUMNS + 3, DEPTH}, COLUMNS,
                            (float *)out, COLUMNS + 1);
    for (size_t r = 0; r < ROWS; r++) {
        for (size_t c = 0; c < COLUMNS; c++) {
            float sum = 0;
            for (size_t k = 0; k < DEPTH; k++)
                sum = fmaf(left[r][k], right[k][c], sum);
            assert_true(out[r][c] == sum);
        }
    }
}

/* Odd rows are all below zero, and what lies past the last column would win. */
static void check_best_columns(const sy_kernel *kernel) {
    float scores[ROWS][OUTPUTS];
    uint8_t best[ROWS];
    for (uint32_t columns = 1; columns <= OUTPUTS; columns++) {
        for (size_t r = 0; r < ROWS; r++)
            for (size_t c = 0; c < OUTPUTS; c++)
                scores[r][c] = c < columns ? random_number() - (float)(r % 2 * 11) : INFINITY;
        scores[0][0] = -INFINITY;
        kernel->best_columns((sy_float_rows){(float *)scores, OUTPUTS, ROWS}, columns, best);
        for (size_t r = 0; r < ROWS; r++)
            assert_int_equal(best[r], sy_best_index(scores[r], columns));
    }
}

static void kernels_agree(void **state) {
    (void)state;
    for_each_kernel(check_products);
    for_each_kernel(check_lstm_steps);
    for_each_kernel(check_normalizing);
    for_each_kernel(check_scaled_rows);
    for_each_kernel(check_float_products);
    for_each_kernel(check_best_columns);
    assert_null(sy_kernel_find("abacus"));
}

static void exp_and_log_are_close(void **state) {
    (void)state;
    for (int i = -300; i <= 300; i++) {
        float x = (float)i / 10;
        assert_float_equal(sy_exp(x) / expf(x), 1, 1e-4);
        assert_float_equal(sy_log(expf(x)), x, 1e-4);
    }
}

static void spans_start_properly_and_stay_in_their_paragraph(void **state) {
    (void)state;
    /* Every token would rather be inside a span than start one or be outside. */
    float scores[4][3] = {{0, 1, 5}, {0, 1, 5}, {0, 1, 5}, {9, 1, 5}};
    sy_token tokens[4] = {[2].flags = SY_STARTS_PARAGRAPH};
    uint8_t tags[4];
    sy_best_tags((float *)scores, 3, 3, tokens, 4, tags);
    assert_memory_equal(tags, ((uint8_t[]){1, 2, 1, 0}), sizeof tags);
    sy_tagged spans[4];
    assert_int_equal(sy_tagged_spans(tags, 4, spans), 2);
    assert_int_equal(spans[0].range.token_end, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_agree),
        cmocka_unit_test(exp_and_log_are_close),
        cmocka_unit_test(spans_start_properly_and_stay_in_their_paragraph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
