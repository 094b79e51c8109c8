/* The pool: order, bounds, and articles that fail. */
#include <stdlib.h>
#include <string.h>

#include "sayso.h"
#include "support.h"

enum { ARTICLES = 150, BROKEN = 77 };

static const char story[] = "The ferry is safe, Ana Ruiz said. It sails at noon, she added.";

static int load_model(void **state) { return sayso_model_builtin((sayso_model **)state, NULL); }

static int free_model(void **state) {
    sayso_model_free(*state);
    return 0;
}

static void take_in_order(sayso_pool *pool, int *taken) {
    sayso_result *result;
    void *tag;
    sayso_error error;
    sayso_status status = sayso_pool_next(pool, &result, &tag, &error);
    assert_int_equal(*(int *)tag, *taken);
    if (*taken == BROKEN) {
        assert_int_equal(status, SAYSO_ERROR_INPUT);
        assert_null(result);
    } else {
        assert_int_equal(status, SAYSO_OK);
        assert_int_equal(result->article.line, *taken);
    }
    sayso_result_free(result);
    ++*taken;
}

static void results_come_in_order_and_a_bad_article_costs_no_other(void **state) {
    for (uint32_t jobs = 0; jobs < 4; jobs++) {
        sayso_pool *pool;
        assert_int_equal(sayso_pool_new(*state, jobs, &pool, NULL), SAYSO_OK);
        int numbers[ARTICLES], taken = 0;
        for (int i = 0; i < ARTICLES; i++) {
            numbers[i] = i;
            sayso_article article = {.text = i == BROKEN ? "\xFF" : story,
                                     .text_size = i == BROKEN ? 1 : i * 13 % strlen(story),
                                     .line = (uint64_t)i};
            while (sayso_pool_full(pool))
                take_in_order(pool, &taken);
            assert_int_equal(sayso_pool_submit(pool, &article, &numbers[i], NULL), SAYSO_OK);
        }
        while (sayso_pool_pending(pool))
            if (sayso_pool_wait(pool, 5))
                take_in_order(pool, &taken);
        assert_int_equal(taken, ARTICLES);
        sayso_result *none;
        assert_int_equal(sayso_pool_next(pool, &none, NULL, NULL), SAYSO_ERROR_ARGUMENT);
        sayso_pool_free(pool);
    }
}

static uint32_t room_for(const sayso_model *model, size_t text_size) {
    char *text = malloc(text_size);
    assert_non_null(text);
    memset(text, ' ', text_size);
    sayso_article article = {.text = text, .text_size = text_size};
    sayso_pool *pool;
    assert_int_equal(sayso_pool_new(model, 2, &pool, NULL), SAYSO_OK);
    while (!sayso_pool_full(pool))
        assert_int_equal(sayso_pool_submit(pool, &article, NULL, NULL), SAYSO_OK);
    assert_int_equal(sayso_pool_submit(pool, &article, NULL, NULL), SAYSO_ERROR_ARGUMENT);
    uint32_t room = sayso_pool_pending(pool);
    sayso_pool_free(pool);
    free(text);
    return room;
}

static void it_is_bounded_in_articles_and_bytes_but_keeps_each_thread_busy(void **state) {
    assert_int_equal(room_for(*state, 10), 64);
    assert_int_equal(room_for(*state, 64 * 1024), 8);
    assert_int_equal(room_for(*state, 600 * 1024), 2);
}

static void any_failed_allocation_is_reported(void **state) {
    sayso_article article = {.text = story, .text_size = strlen(story)};
    bool failed = true;
    for (long allowed = 0; failed; allowed++) {
        sayso_pool *pool;
        sayso_result *result = NULL;
        fail_allocation_after(allowed);
        sayso_status status = sayso_pool_new(*state, 1, &pool, NULL);
        if (!status)
            status = sayso_pool_submit(pool, &article, NULL, NULL);
        if (!status)
            status = sayso_pool_next(pool, &result, NULL, NULL);
        failed = allocation_failed();
        assert_int_equal(status, failed ? SAYSO_ERROR_MEMORY : SAYSO_OK);
        sayso_result_free(result);
        sayso_pool_free(pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_come_in_order_and_a_bad_article_costs_no_other),
        cmocka_unit_test(it_is_bounded_in_articles_and_bytes_but_keeps_each_thread_busy),
        cmocka_unit_test(any_failed_allocation_is_reported)};
    return cmocka_run_group_tests(tests, load_model, free_model);
}
