/* The sentence encoder. */
#include <string.h>

#include "nn/meaning.h"
#include "support.h"

enum { MOST_TOKENS = 32 };

static sy_vector encode(const char *kernel, const char *sentence) {
    sayso_model *model;
    assert_int_equal(sayso_model_builtin(&model, NULL), SAYSO_OK);
    model->kernel = sy_kernel_find(kernel) ? sy_kernel_find(kernel) : model->kernel;
    sy_arena arena = {0};
    sy_meaning_encoder encoder;
    sy_text text;
    sy_vector vectors[MOST_TOKENS], sum = {{0}};
    assert_true(sy_meaning_encoder_init(&arena, model, &encoder));
    assert_true(sy_text_parse(&arena, sentence, (uint32_t)strlen(sentence), &text));
    sy_encode_meaning(&encoder, text.tokens.items, text.tokens.count, vectors);
    for (uint32_t at = 0; at < text.tokens.count; at++)
        sy_add_vector(&sum, &vectors[at], 1);
    sy_arena_free(&arena);
    sayso_model_free(model);
    return sy_unit_vector(&sum);
}

static void every_kernel_gives_the_same_bytes(void **state) {
    (void)state;
    const char *sentence = "The Tessaly ferry failed two inspections, Ruiz said.";
    const char *kernels[] = {"avx2", "vnni", "neon"};
    sy_vector plain = encode("scalar", sentence);
    for (size_t i = 0; i < SY_COUNT(kernels); i++) {
        sy_vector fast = encode(kernels[i], sentence);
        assert_memory_equal(&plain, &fast, sizeof plain);
    }
}

static void meaning_counts_for_more_than_shared_words(void **state) {
    (void)state;
    sy_vector claim = encode(NULL, "The doctor bought a new car.");
    sy_vector retold = encode(NULL, "The physician purchased a vehicle.");
    sy_vector other = encode(NULL, "The senator proposed a new tax.");
    assert_true(sy_dot(&claim, &retold) > 0.6F);
    assert_true(sy_dot(&claim, &other) < 0.4F);
}

static void no_words_give_no_vector(void **state) {
    (void)state;
    sy_vector nothing = encode(NULL, "");
    assert_true(sy_dot(&nothing, &nothing) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_same_bytes),
        cmocka_unit_test(meaning_counts_for_more_than_shared_words),
        cmocka_unit_test(no_words_give_no_vector),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
