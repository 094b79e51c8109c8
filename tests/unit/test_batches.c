/* Sequences that are read together come out as they do alone. */
#include <string.h>

#include "nn/network.h"
#include "support.h"
#include "text/features.h"

enum { TOKENS = 400 };

static void neighbours_in_a_batch_change_nothing(void **state) {
    (void)state;
    /* Ties, single tokens, and lengths on each side of a tile, in no order. */
    static const uint32_t lengths[SY_BATCH_SEQUENCES] = {3, 33, 1,  32, 7, 7, 70, 2,
                                                         1, 31, 12, 5,  9, 4, 65, 18};
    uint32_t words[TOKENS];
    uint16_t features[TOKENS * SY_FEATURES];
    sy_arena arena = {0};
    sayso_model *model;
    sy_network together, alone;
    assert_int_equal(sayso_model_builtin(&model, NULL), SAYSO_OK);
    assert_true(sy_network_init(&arena, model, &together));
    assert_true(sy_network_init(&arena, model, &alone));
    for (size_t i = 0; i < SY_COUNT(words); i++)
        words[i] = (uint32_t)(sy_hash_join(i, 1) % model->vocabulary_size);
    for (size_t i = 0; i < SY_COUNT(features); i++)
        features[i] = (uint16_t)(sy_hash_join(i, 2) % SY_FEATURE_ROWS);
    sy_batch batch = {0};
    for (; batch.count < SY_BATCH_SEQUENCES; batch.rows += lengths[batch.count++])
        batch.sequences[batch.count] = (sy_range){batch.rows, batch.rows + lengths[batch.count]};
    sy_network_run(&together, words, features, &batch);

    for (size_t i = 0; i < batch.count; i++) {
        size_t first = batch.sequences[i].token_start, width = model->width;
        sy_batch one = {{{0, lengths[i]}}, 1, lengths[i]};
        sy_network_run(&alone, words + first, features + first * SY_FEATURES, &one);
        assert_memory_equal(alone.state, together.state + first * width,
                            lengths[i] * width * sizeof(float));
    }
    sayso_model_free(model);
    sy_arena_free(&arena);
}

static sy_range one_token(const sy_text *text, uint32_t start) {
    (void)text;
    return (sy_range){start, start + 1};
}

static sy_range full_window(const sy_text *text, uint32_t start) {
    return (sy_range){start, SY_MIN(start + SY_WINDOW, text->tokens.count)};
}

static void a_batch_ends_at_either_limit_or_with_the_text(void **state) {
    (void)state;
    sy_text text = {.tokens.count = SY_BATCH_ROWS + 1};
    assert_int_equal(sy_next_batch(&text, 0, one_token).count, SY_BATCH_SEQUENCES);
    assert_int_equal(sy_next_batch(&text, 0, full_window).rows, SY_BATCH_ROWS);
    sy_batch last = sy_next_batch(&text, SY_BATCH_ROWS - 1, one_token);
    assert_int_equal(last.count, 2);
    assert_memory_equal(last.sequences, ((sy_range[]){{0, 1}, {1, 2}}), 2 * sizeof(sy_range));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_in_a_batch_change_nothing),
        cmocka_unit_test(a_batch_ends_at_either_limit_or_with_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
