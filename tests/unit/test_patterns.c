/* Runs the sentences that stand beside each pattern in lang/en/. */
#include <string.h>

#include "analyze/document.h"
#include "match/machine.h"
#include "support.h"

typedef struct {
    int pattern, rule, line;
    bool matches;
    const char *text;
    sayso_span captures[SY_MOST_CAPTURES];
} example;

static const example EXAMPLES[] = {
#include "lang/examples.h"
    {0}};

static bool has_captures(const sy_text *text, const sy_hit *hit, const example *e) {
    for (int i = 0; i < SY_MOST_CAPTURES; i++) {
        if (!e->captures[i].byte_end)
            continue;
        if (sy_range_empty(hit->captures[i]))
            return false;
        sayso_span found = sy_range_span(text, hit->captures[i]);
        if (memcmp(&found, &e->captures[i], sizeof found) != 0)
            return false;
    }
    return true;
}

/* "yes" is about the one pattern, and "no" about all that share its name. */
static bool holds(const sy_tree *tree, const example *e) {
    if (!e->matches)
        return !sy_match_in(tree, e->pattern, (sy_range){0, tree->count}, NULL);
    const sy_pattern_file *file = &sy_pattern_files[e->pattern >> SY_NAME_BITS];
    sy_hit hit;
    for (uint32_t at = 0; at < tree->count; at++)
        if (sy_match_rules(tree, file, (uint64_t)1 << e->rule, at, &hit) &&
            has_captures(tree->text, &hit, e))
            return true;
    return false;
}

static void patterns_agree_with_their_sentences(void **state) {
    (void)state;
    sayso_model *model;
    sayso_analyzer *analyzer;
    assert_int_equal(sayso_model_builtin(&model, NULL), SAYSO_OK);
    assert_int_equal(sayso_analyzer_new(model, &analyzer, NULL), SAYSO_OK);
    int wrong = 0;
    for (const example *e = EXAMPLES; e->text; e++) {
        sayso_article article = {.text = e->text, .text_size = strlen(e->text)};
        sayso_result *result;
        assert_int_equal(sayso_analyze(analyzer, &article, &result, NULL), SAYSO_OK);
        if (!result->english || !holds(&sy_document_of(result)->tree, e)) {
            print_error("lang/en/%s:%d: %s: %s\n",
                        sy_pattern_files[e->pattern >> SY_NAME_BITS].path, e->line,
                        e->matches ? "no such match" : "must not match", e->text);
            wrong++;
        }
        sayso_result_free(result);
    }
    sayso_analyzer_free(analyzer);
    sayso_model_free(model);
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(patterns_agree_with_their_sentences)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
