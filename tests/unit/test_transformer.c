/* The transformer, what it is shown, and the readings that one check hands to the next. */
#include <string.h>

#include "analyze/accusations/accusations.h"
#include "base/buffer.h"
#include "check/check.h"
#include "support.h"

typedef struct {
    sayso_model *model;
    sayso_analyzer *analyzer;
    sayso_result *result;
    sy_arena arena;
    sy_close_reader reader;
} reading;

static void open_reading(reading *self, const char *text) {
    *self = (reading){0};
    assert_int_equal(sayso_model_builtin(&self->model, NULL), SAYSO_OK);
    assert_int_equal(sayso_analyzer_new(self->model, &self->analyzer, NULL), SAYSO_OK);
    sayso_article article = {.text = text, .text_size = strlen(text)};
    assert_int_equal(sayso_analyze(self->analyzer, &article, &self->result, NULL), SAYSO_OK);
    self->reader.document = sy_document_of(self->result);
    assert_true(sy_close_reader_init(&self->arena, &self->reader));
}

static void close_reading(reading *self) {
    sy_arena_free(&self->reader.made.arena);
    sy_arena_free(&self->arena);
    sayso_result_free(self->result);
    sayso_analyzer_free(self->analyzer);
    sayso_model_free(self->model);
}

static sy_passage passage_at(const reading *self, uint32_t at) {
    sy_passage passage = {0};
    sy_describe_sentence(self->reader.document, self->reader.transformer.vocabulary,
                         sy_passage_words(self->reader.document, at), &passage);
    return passage;
}

static sy_passage first_passage(const char *text) {
    reading self;
    open_reading(&self, text);
    sy_passage passage = passage_at(&self, 0);
    close_reading(&self);
    return passage;
}

static void every_kernel_gives_the_same_bytes(void **state) {
    (void)state;
    reading self;
    open_reading(&self, "Ruiz forged the checks, police said.");
    sy_passage passage = passage_at(&self, 0);
    sy_transformer *transformer = &self.reader.transformer;
    sy_piece_scores plain[SY_MOST_PIECES];
    size_t size = passage.pieces.count * sizeof *plain;
    transformer->kernel = sy_kernel_find("scalar");
    memcpy(plain, sy_transform(transformer, &passage.pieces, false), size);
    const char *kernels[] = {"avx2", "vnni", "neon", "dotprod"};
    for (size_t i = 0; i < SY_COUNT(kernels); i++) {
        transformer->kernel = sy_kernel_find(kernels[i]);
        if (transformer->kernel)
            assert_memory_equal(plain, sy_transform(transformer, &passage.pieces, false), size);
    }
    close_reading(&self);
}

static void names_are_never_shown(void **state) {
    (void)state;
    sy_passage one = first_passage("Police said Mohammed Ali Hassan took the money in Karachi.");
    sy_passage other = first_passage("Police said Jane Smith took the money in Boston.");
    assert_memory_equal(&one.pieces, &other.pieces, sizeof one.pieces);
}

static void a_rare_word_is_cut_into_pieces_and_an_unspellable_one_is_unknown(void **state) {
    (void)state;
    assert_int_equal(first_passage("She paid the bill").pieces.count, 6);
    assert_in_range(first_passage("She overinvoiced the bill").pieces.count, 7, 10);
    assert_int_equal(first_passage("She paid the ☃").pieces.items[4].row, SY_PIECE_UNKNOWN);
}

static void every_token_of_a_long_sentence_has_its_own_piece(void **state) {
    (void)state;
    sy_buffer text = {0};
    for (int i = 0; i < 50; i++)
        sy_buffer_add_string(&text, "the zqxjkvwzqxjkvwzqxjkvwzqxjkvw and ");
    reading self;
    open_reading(&self, text.data);
    for (uint32_t at = 0; at < self.reader.document->tree.count; at++) {
        sy_passage passage = passage_at(&self, at);
        assert_in_range(at, passage.words.token_start, passage.words.token_end - 1);
        for (uint32_t i = 1; i < SY_LONGEST_PASSAGE; i++)
            assert_in_range(passage.places[i], passage.places[i - 1] + 1, passage.pieces.count - 2);
        sy_describe_response(self.reader.document, self.reader.transformer.vocabulary, at,
                             (sy_range){0, self.reader.document->tree.count}, &passage);
        assert_int_equal(passage.pieces.count, SY_MOST_PIECES);
    }
    close_reading(&self);
    sy_buffer_free(&text);
}

static uint32_t errors_in(const char *text, sy_readings *readings) {
    reading self;
    sayso_findings *findings;
    open_reading(&self, text);
    assert_int_equal(
        sy_check_with(self.result, NULL, (sy_check_extras){.readings = readings}, &findings, NULL),
        SAYSO_OK);
    uint32_t errors = findings->errors;
    sayso_findings_free(findings);
    close_reading(&self);
    return errors;
}

static void earlier_readings_change_no_finding_and_do_not_pile_up(void **state) {
    (void)state;
    const char *versions[] = {"Ana Ruiz opened the fair. Police said Tom Finch stole the takings.",
                              "Police said Tom Finch stole the takings. Ana Ruiz closed the fair.",
                              "Police said Tom Finch counted the takings. Ana Ruiz left the fair."};
    sy_readings readings = {0};
    for (size_t i = 0; i < SY_COUNT(versions); i++) {
        assert_int_equal(errors_in(versions[i], &readings), i < 2);
        sy_readings alone = {0};
        assert_int_equal(errors_in(versions[i], &alone), i < 2);
        assert_int_equal(readings.scores.count, alone.scores.count);
        sy_arena_free(&alone.arena);
    }
    sy_arena_free(&readings.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_same_bytes),
        cmocka_unit_test(names_are_never_shown),
        cmocka_unit_test(a_rare_word_is_cut_into_pieces_and_an_unspellable_one_is_unknown),
        cmocka_unit_test(every_token_of_a_long_sentence_has_its_own_piece),
        cmocka_unit_test(earlier_readings_change_no_finding_and_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
