/* The parser's trees, and what src/syntax reads from them. */
#include <stdlib.h>
#include <string.h>

#include "analyze/document.h"
#include "nn/spanning_tree.h"
#include "support.h"
#include "syntax/clauses.h"
#include "syntax/noun_phrases.h"

static sayso_model *model;
static sayso_analyzer *analyzer;
static sayso_result *result;
static const sy_tree *tree;

static int start(void **state) {
    (void)state;
    return sayso_model_builtin(&model, NULL) || sayso_analyzer_new(model, &analyzer, NULL);
}

static int finish(void **state) {
    (void)state;
    sayso_result_free(result);
    sayso_analyzer_free(analyzer);
    sayso_model_free(model);
    return 0;
}

static void parse(const char *text) {
    sayso_result_free(result);
    sayso_article article = {.text = text, .text_size = strlen(text)};
    assert_int_equal(sayso_analyze(analyzer, &article, &result, NULL), SAYSO_OK);
    tree = &sy_document_of(result)->tree;
}

static uint32_t token(const char *word) {
    for (uint32_t at = 0; at < tree->count; at++)
        if (tree->text->tokens.items[at].word == sy_word(word, strlen(word)))
            return at;
    fail_msg("no token is %s", word);
    return SY_NO_TOKEN;
}

static void assert_words(sy_range range, const char *expected) {
    sy_arena arena = {0};
    assert_string_equal(sy_range_string(&arena, tree->text, range), expected);
    sy_arena_free(&arena);
}

static bool descends(const uint8_t *heads, uint32_t count, uint32_t at, uint32_t from) {
    for (uint32_t steps = 0; steps < count && at != from; steps++)
        at = heads[at];
    return at == from;
}

static bool is_projective_tree(const uint8_t *heads, uint32_t count) {
    uint32_t root = 0;
    while (root < count && heads[root] != root)
        root++;
    for (uint32_t at = 0; at < count; at++) {
        if (!descends(heads, count, at, root))
            return false;
        for (uint32_t between = SY_MIN(at, heads[at]); between < SY_MAX(at, heads[at]); between++)
            if (!descends(heads, count, between, heads[at]))
                return false;
    }
    return true;
}

static float score_of(const sy_chart *chart, const uint8_t *heads, uint32_t count) {
    float total = 0;
    for (uint32_t at = 0; at < count; at++)
        total += chart->scores[at][heads[at]];
    return total;
}

static float best_of_all_trees(const sy_chart *chart, uint32_t count) {
    uint8_t heads[SY_LONGEST_PARSE] = {0};
    float best = -1;
    for (uint32_t at = 0; at < count;) {
        if (is_projective_tree(heads, count))
            best = SY_MAX(best, score_of(chart, heads, count));
        for (at = 0; at < count && ++heads[at] == count; at++)
            heads[at] = 0;
    }
    return best;
}

static void the_decoder_finds_the_best_projective_tree(void **state) {
    (void)state;
    sy_chart *chart = calloc(1, sizeof *chart);
    uint8_t heads[SY_LONGEST_PARSE];
    for (uint64_t round = 0; round < 40; round++) {
        uint32_t count = round < 36 ? 1 + round % 6 : SY_LONGEST_PARSE - (uint32_t)round % 4;
        for (uint64_t at = 0; at < (uint64_t)count * count; at++)
            chart->scores[at / count][at % count] = (float)(sy_hash_join(round, at) % 100);
        sy_best_tree(sy_kernel_find(NULL), chart, count, heads);
        assert_true(is_projective_tree(heads, count));
        if (count <= 6)
            assert_true(score_of(chart, heads, count) == best_of_all_trees(chart, count));
    }
    free(chart);
}

static void the_best_heads_are_kept_only_where_they_make_a_tree(void **state) {
    (void)state;
    enum { COUNT = 5 };
    sy_chart *chart = calloc(1, sizeof *chart);
    uint8_t favoured[COUNT] = {0}, heads[COUNT];
    for (uint32_t at = 0; at < COUNT;) {
        for (size_t dependent = 0; dependent < COUNT; dependent++)
            for (size_t head = 0; head < COUNT; head++)
                chart->scores[dependent][head] = head == favoured[dependent] ? 1 : 0;
        sy_best_tree(sy_kernel_find(NULL), chart, COUNT, heads);
        assert_true(is_projective_tree(heads, COUNT));
        assert_int_equal(!memcmp(heads, favoured, COUNT), is_projective_tree(favoured, COUNT));
        for (at = 0; at < COUNT && ++favoured[at] == COUNT; at++)
            favoured[at] = 0;
    }
    free(chart);
}

static void an_endless_sentence_is_parsed_in_bounded_pieces(void **state) {
    (void)state;
    static const char clause[] = "the mayor said that the ferry and ";
    enum { CLAUSES = 300 };
    char text[CLAUSES * sizeof clause] = "";
    for (size_t i = 0; i < CLAUSES; i++)
        memcpy(text + i * (sizeof clause - 1), clause, sizeof clause);
    parse(text);
    assert_int_equal(tree->count, CLAUSES * 7);
    for (uint32_t at = 0; at < tree->count; at++) {
        sy_range piece = sy_subtree(tree, sy_root(tree, at));
        assert_in_range(at, piece.token_start, piece.token_end - 1);
        assert_in_range(piece.token_end - piece.token_start, 1, SY_LONGEST_PARSE);
    }
}

static void lemmas_cover_irregular_and_unseen_words(void **state) {
    (void)state;
    parse("The women weren’t told, and she won’t be zorbling the glimmerflies.");
    assert_true(SY_LEMMA_IS(tree, token("women"), "woman"));
    assert_true(SY_LEMMA_IS(tree, token("were"), "be"));
    assert_true(SY_LEMMA_IS(tree, token("n't"), "not"));
    assert_true(SY_LEMMA_IS(tree, token("told"), "tell"));
    assert_true(SY_LEMMA_IS(tree, token("wo"), "will"));
    assert_true(SY_LEMMA_IS(tree, token("glimmerflies"), "glimmerfly"));
    parse("They hoped he would be fined for the taxes, but he hopped away and retweeted it.");
    assert_true(SY_LEMMA_IS(tree, token("hoped"), "hope"));
    assert_true(SY_LEMMA_IS(tree, token("hopped"), "hop"));
    assert_true(SY_LEMMA_IS(tree, token("fined"), "fine"));
    assert_true(SY_LEMMA_IS(tree, token("taxes"), "tax"));
    assert_true(SY_LEMMA_IS(tree, token("retweeted"), "retweet"));
}

static void a_noun_phrase_leaves_out_what_is_set_beside_it(void **state) {
    (void)state;
    parse("The mayor's two aides at the port, who left early, blamed Ana Ruiz, the director.");
    sy_noun_phrase aides = sy_noun_phrase_of(tree, token("aides"));
    assert_words(aides.core, "The mayor's two aides");
    assert_words(aides.range, "The mayor's two aides at the port");
    assert_int_equal(aides.possessor, token("mayor"));
    assert_true(aides.plural && aides.determiner == SY_POSSESSED);
    assert_int_equal(sy_next_appositive(tree, token("Ruiz")), token("director"));
    parse("One of the doctors agreed.");
    assert_int_equal(sy_quantified_noun(tree, token("One")), token("doctors"));
    parse("The doctors, nurses and porters agreed.");
    assert_int_equal(sy_next_conjunct(tree, token("nurses")), token("porters"));
    assert_int_equal(sy_first_conjunct(tree, token("porters")), token("doctors"));
}

static void a_verb_group_has_voice_negation_and_modality(void **state) {
    (void)state;
    parse("The driver was not arrested or charged.");
    sy_verb_group charged = sy_verb_group_of(tree, token("charged"));
    assert_true(charged.passive && charged.tense == SY_TENSE_PAST);
    assert_int_equal(charged.negation, token("not"));
    parse("She should have resigned, and he will appeal.");
    assert_int_equal(sy_verb_group_of(tree, token("resigned")).modality, SY_MODALITY_NECESSARY);
    assert_true(sy_verb_group_of(tree, token("resigned")).perfect);
    assert_int_equal(sy_verb_group_of(tree, token("will")).tense, SY_TENSE_FUTURE);
    parse("She not only resigned but apologised.");
    assert_int_equal(sy_verb_group_of(tree, token("resigned")).negation, SY_NO_TOKEN);
}

static void a_clause_knows_who_acts(void **state) {
    (void)state;
    parse("The pilot was blamed by the board.");
    assert_int_equal(sy_clause_of(tree, token("blamed")).agent, token("board"));
    assert_int_equal(sy_clause_of(tree, token("blamed")).patient, token("pilot"));
    parse("The aide who resigned asked the board to reply.");
    assert_int_equal(sy_subject(tree, token("resigned")), token("aide"));
    assert_int_equal(sy_subject(tree, token("reply")), token("board"));
    parse("If the mayor agrees, nobody will object.");
    assert_true(sy_clause_of(tree, token("agrees")).conditional);
    assert_true(sy_clause_of(tree, token("object")).negated);
    parse("Did the mayor agree?");
    assert_true(sy_clause_of(tree, token("agree")).question);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_decoder_finds_the_best_projective_tree),
        cmocka_unit_test(the_best_heads_are_kept_only_where_they_make_a_tree),
        cmocka_unit_test(an_endless_sentence_is_parsed_in_bounded_pieces),
        cmocka_unit_test(lemmas_cover_irregular_and_unseen_words),
        cmocka_unit_test(a_noun_phrase_leaves_out_what_is_set_beside_it),
        cmocka_unit_test(a_verb_group_has_voice_negation_and_modality),
        cmocka_unit_test(a_clause_knows_who_acts),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
