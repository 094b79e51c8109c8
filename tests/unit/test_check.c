/* The checker and the diff as a library: the rules' examples, odd texts and failed allocations. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "check/style.h"
#include "support.h"

typedef struct {
    sayso_model *model;
    sayso_analyzer *analyzer;
} tools;

static int set_up(void **state) {
    static tools shared;
    *state = &shared;
    return sayso_model_builtin(&shared.model, NULL) ||
           sayso_analyzer_new(shared.model, &shared.analyzer, NULL);
}

static int tear_down(void **state) {
    tools *shared = *state;
    sayso_analyzer_free(shared->analyzer);
    sayso_model_free(shared->model);
    return 0;
}

static sayso_result *analyze(void **state, const char *text) {
    static const sayso_waiver waiver = {UINT32_MAX, "no-such-rule"};
    sayso_article article = {
        .text = text, .text_size = strlen(text), .waivers = &waiver, .waiver_count = 1};
    sayso_result *result;
    assert_int_equal(sayso_analyze(((tools *)*state)->analyzer, &article, &result, NULL), SAYSO_OK);
    return result;
}

static bool fires(void **state, const sayso_rule *rule, const char *text) {
    sayso_result *result = analyze(state, text);
    sayso_findings *findings;
    assert_int_equal(sayso_check(result, NULL, &findings, NULL), SAYSO_OK);
    bool found = false;
    for (uint32_t i = 0; i < findings->count; i++)
        found |= findings->items[i].rule == rule;
    sayso_findings_free(findings);
    sayso_result_free(result);
    return found;
}

static void each_example_fires_until_it_is_mended(void **state) {
    for (uint32_t i = 0; i < SY_RULES; i++) {
        const sayso_rule *rule = sayso_rule_at(i);
        assert_ptr_equal(sayso_rule_named(rule->name), rule);
        assert_non_null(rule->heading);
        bool needs_material = i >= SY_RULE_QUOTE_ALTERED;
        if (!needs_material &&
            (!fires(state, rule, rule->example) || fires(state, rule, rule->mended)))
            fail_msg("the examples of %s", rule->name);
    }
    assert_null(sayso_rule_at(SY_RULES));
}

static sayso_result *analyze_examples(void **state, bool mended) {
    sy_buffer text = {0};
    for (uint32_t i = 0; i < SY_RULES; i++)
        sy_buffer_format(&text, "%s\n\n",
                         mended ? sayso_rule_at(i)->mended : sayso_rule_at(i)->example);
    sayso_result *result = analyze(state, sy_buffer_string(&text));
    sy_buffer_free(&text);
    return result;
}

static sayso_status check_to_json(const sayso_result *result, char **json) {
    static const char house[] = "{\"words\": {\"opinions\": [\"past it\"]}}";
    sayso_style *style = NULL;
    sayso_findings *findings = NULL;
    size_t size;
    sayso_status status = sayso_style_parse(house, sizeof house - 1, "house", &style, NULL);
    status = status ? status : sayso_check(result, style, &findings, NULL);
    status = status ? status : sayso_findings_json(result, findings, json, &size, NULL);
    sayso_findings_free(findings);
    sayso_style_free(style);
    return status;
}

static sayso_status diff_to_json(const sayso_result *before, const sayso_result *after,
                                 char **json) {
    sayso_changes *changes = NULL;
    size_t size;
    sayso_status status = sayso_diff(before, after, &changes, NULL);
    status = status ? status : sayso_changes_json(before, after, changes, json, &size, NULL);
    sayso_changes_free(changes);
    return status;
}

static void a_failed_allocation_is_an_error_and_never_a_wrong_answer(void **state) {
    sayso_result *before = analyze_examples(state, false), *after = analyze_examples(state, true);
    for (int diffs = 0; diffs < 2; diffs++) {
        char *whole = NULL;
        assert_int_equal(
            diffs ? diff_to_json(before, after, &whole) : check_to_json(before, &whole), SAYSO_OK);
        assert_true(whole && strlen(whole) > 100);
        bool failed = true;
        for (long allowed = 0; failed; allowed += 1 + allowed / 8) {
            char *json = NULL;
            fail_allocation_after(allowed);
            sayso_status status =
                diffs ? diff_to_json(before, after, &json) : check_to_json(before, &json);
            failed = allocation_failed();
            if (status)
                assert_int_equal(status, SAYSO_ERROR_MEMORY);
            else
                assert_string_equal(json, whole);
            free(json);
        }
        free(whole);
    }
    sayso_result_free(before);
    sayso_result_free(after);
}

static void a_result_read_back_can_be_compared_but_not_checked(void **state) {
    sayso_result *before = analyze_examples(state, false), *after = analyze_examples(state, true);
    sayso_result *stored;
    char *record, *fresh = NULL, *again = NULL;
    size_t size;
    assert_int_equal(sayso_write(before, NULL, &record, &size, NULL), SAYSO_OK);
    assert_int_equal(sayso_result_from_json(record, size, &stored, NULL), SAYSO_OK);
    assert_int_equal(check_to_json(stored, &fresh), SAYSO_ERROR_ARGUMENT);
    assert_int_equal(diff_to_json(before, after, &fresh), SAYSO_OK);
    assert_int_equal(diff_to_json(stored, after, &again), SAYSO_OK);
    assert_string_equal(fresh, again);
    free(record);
    free(fresh);
    free(again);
    sayso_result_free(stored);
    sayso_result_free(before);
    sayso_result_free(after);
}

static sayso_result *analyze_jumble(void **state, uint32_t *seed) {
    static const char *const pieces[] = {"Ana Ruiz ",
                                         "Ruis ",
                                         "Kestrel Ltd ",
                                         "accused ",
                                         "of fraud ",
                                         "said ",
                                         "“",
                                         "” ",
                                         ", ",
                                         ". ",
                                         "\n\n",
                                         "an official ",
                                         "who asked not to be named ",
                                         "he ",
                                         "is a liar ",
                                         "allegedly ",
                                         "the company ",
                                         "denied ",
                                         "experts say ",
                                         "told the Courier ",
                                         "( ",
                                         ") ",
                                         "and ",
                                         "'s ",
                                         "was convicted ",
                                         "contacted ",
                                         "for comment ",
                                         "claimed that "};
    sy_buffer text = {0};
    for (uint32_t count = *seed >> 27; count; count--) {
        *seed = *seed * 1664525 + 1013904223;
        sy_buffer_add_string(&text, pieces[(*seed >> 16) % SY_COUNT(pieces)]);
    }
    *seed = *seed * 1664525 + 1013904223;
    sayso_result *result = analyze(state, sy_buffer_string(&text));
    sy_buffer_free(&text);
    return result;
}

static void findings_on_jumbled_text_are_in_order_and_inside_it(void **state) {
    uint32_t seed = 1, total = 0;
    for (int round = 0; round < 300; round++) {
        sayso_result *result = analyze_jumble(state, &seed);
        sayso_findings *findings;
        assert_int_equal(sayso_check(result, NULL, &findings, NULL), SAYSO_OK);
        for (uint32_t i = 0, start = 0; i < findings->count; i++) {
            sayso_span span = findings->items[i].span;
            assert_true(start <= span.byte_start && span.byte_start < span.byte_end &&
                        span.byte_end <= result->article.text_size);
            start = span.byte_start;
        }
        total += findings->count;
        assert_int_equal(findings->idle_waiver_count, 1);
        sayso_findings_free(findings);
        sayso_result_free(result);
    }
    assert_true(total > 50);
}

static void a_text_does_not_differ_from_itself(void **state) {
    uint32_t seed = 2;
    for (int round = 0; round < 12; round++) {
        sayso_result *result = round ? analyze_jumble(state, &seed) : analyze_examples(state, true);
        sayso_changes *changes;
        assert_int_equal(sayso_diff(result, result, &changes, NULL), SAYSO_OK);
        assert_int_equal(changes->count, 0);
        sayso_changes_free(changes);
        sayso_result_free(result);
    }
}

static void a_style_has_limits(void **state) {
    (void)state;
    char *blanks = malloc(SY_MAX_STYLE_BYTES + 1);
    assert_non_null(blanks);
    memset(blanks, ' ', SY_MAX_STYLE_BYTES + 1);
    sayso_style *style;
    assert_int_equal(sayso_style_parse(blanks, SY_MAX_STYLE_BYTES + 1, NULL, &style, NULL),
                     SAYSO_ERROR_LIMIT);
    assert_int_equal(sayso_style_parse(blanks, SY_MAX_STYLE_BYTES, NULL, &style, NULL), SAYSO_OK);
    sayso_style_free(style);
    free(blanks);
    const char *longest = "{\"words\": {\"formulas\": [\"a b c d e f g h i j k l\"]}}";
    const char *longer = "{\"words\": {\"formulas\": [\"a b c d e f g h i j k l m\"]}}";
    assert_int_equal(sayso_style_parse(longer, strlen(longer), NULL, &style, NULL),
                     SAYSO_ERROR_INPUT);
    assert_int_equal(sayso_style_parse(longest, strlen(longest), NULL, &style, NULL), SAYSO_OK);
    sayso_style_free(style);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_example_fires_until_it_is_mended),
        cmocka_unit_test(a_failed_allocation_is_an_error_and_never_a_wrong_answer),
        cmocka_unit_test(a_result_read_back_can_be_compared_but_not_checked),
        cmocka_unit_test(findings_on_jumbled_text_are_in_order_and_inside_it),
        cmocka_unit_test(a_text_does_not_differ_from_itself),
        cmocka_unit_test(a_style_has_limits),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
