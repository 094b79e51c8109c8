/* sayso_analyze from end to end: spans, windows, bad input and failed allocations. */
#include <stdlib.h>
#include <string.h>

#include "analyze/document.h"
#include "base/buffer.h"
#include "base/limit.h"
#include "nn/network.h"
#include "support.h"

static sayso_model *model;
static sayso_analyzer *analyzer;

static const char STORY[] =
    "🎉 Ana Ruiz, the port's director, spoke on Monday.\n\n"
    "“The ferry is safe,” she said, “and it sails at noon.”\n\n"
    "Harbour Lines Ltd (HL) declined to comment. Two officials, who asked not to be "
    "named, told the Courier that the hull had cracked in March 2021.\n\n";

static sayso_status analyze(const char *text, size_t size, sayso_result **result) {
    sayso_article article = {.text = text, .text_size = size, .id = "ferry", .date = "2024-03-14"};
    return sayso_analyze(analyzer, &article, result, NULL);
}

static void assert_words(const sayso_result *result, sayso_span span, const char *words) {
    assert_int_equal(span.byte_end - span.byte_start, strlen(words));
    assert_memory_equal(result->article.text + span.byte_start, words, strlen(words));
}

static void a_broken_quotation_is_one_statement(void **state) {
    (void)state;
    sayso_result *result;
    assert_int_equal(analyze(STORY, strlen(STORY), &result), SAYSO_OK);
    const sayso_statement *first = &result->statements[0];
    assert_words(result, first->source.items[0], "she");
    assert_words(result, first->cue.items[0], "said");
    assert_int_equal(first->content.count, 2);
    assert_words(result, first->content.items[1], "“and it sails at noon.”");
    assert_true(first->confidence > 0.5F && first->confidence <= 1);
    assert_int_equal(sayso_result_code_point(result, first->source.items[0].byte_start), 72);
    sayso_result_free(result);
}

static void a_reported_clause_is_not_broken_at_an_aside(void **state) {
    (void)state;
    static const char text[] = "The Marigold, the only ferry to Skerrow Island, carried passengers "
                               "for four months, according to two port officials.";
    sayso_result *result;
    assert_int_equal(analyze(text, strlen(text), &result), SAYSO_OK);
    assert_int_equal(result->statements[0].content.count, 1);
    sayso_result_free(result);
}

static void words_get_parts_of_speech_that_they_can_have(void **state) {
    (void)state;
    static const char text[] = "Rents will rise in Oslo, economists say.";
    sayso_result *result;
    assert_int_equal(analyze(text, strlen(text), &result), SAYSO_OK);
    const sy_document *document = sy_document_of(result);
    assert_int_equal(sy_pos(&document->tree, 1), SY_POS_MODAL);
    assert_int_equal(sy_pos(&document->tree, 6), SY_POS_PLURAL_NOUN);
    assert_int_equal(document->entities.items[document->entity_at[4]].type, SY_ENTITY_PLACE);
    sayso_result_free(result);
}

static void a_long_text_loses_nothing_between_windows(void **state) {
    (void)state;
    const char *separators[] = {"\n\n", " "};
    for (size_t s = 0; s < SY_COUNT(separators); s++) {
        sy_buffer text = {0};
        for (int i = 0; i < SY_WINDOW / 5; i++)
            sy_buffer_format(&text, "Ana Ruiz said that the ferry was late.%s", separators[s]);
        sayso_result *result;
        assert_int_equal(analyze(text.data, text.size, &result), SAYSO_OK);
        assert_int_equal(result->statement_count, SY_WINDOW / 5);
        sayso_result_free(result);
        sy_buffer_free(&text);
    }
}

static void odd_texts_give_the_obvious_result(void **state) {
    (void)state;
    sayso_result *result;
    assert_int_equal(analyze(NULL, 0, &result), SAYSO_OK);
    assert_int_equal(result->statement_count + result->sentences.count, 0);
    sayso_result_free(result);
    static const char with_nul[] = "\0“It is safe,”\0Ana Ruiz said.";
    assert_int_equal(analyze(with_nul, sizeof with_nul - 1, &result), SAYSO_OK);
    assert_words(result, result->statements[0].source.items[0], "Ana Ruiz");
    sayso_result_free(result);
}

static void bad_articles_are_refused(void **state) {
    (void)state;
    sayso_result *result;
    assert_int_equal(analyze("caf\xE9", 4, &result), SAYSO_ERROR_INPUT);
    assert_null(result);
    sayso_article undated = {.text = "", .date = "2023-02-29"};
    assert_int_equal(sayso_analyze(analyzer, &undated, &result, NULL), SAYSO_ERROR_ARGUMENT);
    char *blanks = memset(malloc(SY_MAX_ARTICLE_BYTES + 1), ' ', SY_MAX_ARTICLE_BYTES + 1);
    assert_int_equal(analyze(blanks, SY_MAX_ARTICLE_BYTES + 1, &result), SAYSO_ERROR_LIMIT);
    assert_int_equal(analyze(blanks, SY_MAX_ARTICLE_BYTES, &result), SAYSO_OK);
    sayso_result_free(result);
    free(blanks);
}

/* Under the sanitizers each piece of an arena is an allocation, so this visits them all. */
static void analysis_survives_each_failed_allocation(void **state) {
    (void)state;
    for (long allowed = 0;; allowed++) {
        sayso_result *result;
        fail_allocation_after(allowed);
        sayso_status status = analyze(STORY, strlen(STORY), &result);
        bool failed = allocation_failed();
        assert_int_equal(status, failed ? SAYSO_ERROR_MEMORY : SAYSO_OK);
        assert_true(failed == !result);
        sayso_result_free(result);
        if (!failed)
            break;
    }
    sayso_analyzer *second;
    fail_allocation_after(1);
    assert_int_equal(sayso_analyzer_new(model, &second, NULL), SAYSO_ERROR_MEMORY);
    assert_true(allocation_failed());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_quotation_is_one_statement),
        cmocka_unit_test(a_reported_clause_is_not_broken_at_an_aside),
        cmocka_unit_test(words_get_parts_of_speech_that_they_can_have),
        cmocka_unit_test(a_long_text_loses_nothing_between_windows),
        cmocka_unit_test(odd_texts_give_the_obvious_result),
        cmocka_unit_test(bad_articles_are_refused),
        cmocka_unit_test(analysis_survives_each_failed_allocation),
    };
    if (sayso_model_builtin(&model, NULL) || sayso_analyzer_new(model, &analyzer, NULL))
        return EXIT_FAILURE;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sayso_analyzer_free(analyzer);
    sayso_model_free(model);
    return failures;
}
