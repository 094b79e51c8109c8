/* Numbers, quotations against material, Word copies, the language server and nested statements in a
 * diff, as a library: odd input and failed allocations. */
#include <stdlib.h>
#include <string.h>

#include "analyze/document.h"
#include "base/json.h"
#include "lsp/server.h"
#include "support.h"
#include "text/numbers.h"
#include "write/quotations.h"

static sayso_model *model;
static sayso_analyzer *analyzer;

static int set_up(void **state) {
    (void)state;
    return sayso_model_builtin(&model, NULL) || sayso_analyzer_new(model, &analyzer, NULL);
}

static int tear_down(void **state) {
    (void)state;
    sayso_analyzer_free(analyzer);
    sayso_model_free(model);
    return 0;
}

static sayso_result *analyze(const char *text) {
    sayso_result *result;
    assert_int_equal(sayso_analyze(analyzer, &(sayso_article){text, strlen(text)}, &result, NULL),
                     SAYSO_OK);
    return result;
}

static void numbers_are_read_in_digits_and_words(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t length;
        double value;
    } cases[] = {{"48,000 jobs", 1, 48000},
                 {"1.1 million", 2, 1100000},
                 {"1.1m", 1, 1100000},
                 {"two hundred and five", 4, 205},
                 {"twenty-first", 3, 21},
                 {"3rd", 1, 3},
                 {"a dozen", 2, 12},
                 {"half a million", 3, 500000},
                 {"three point five", 3, 3.5},
                 {"a million and a half", 5, 1500000},
                 {"two million three hundred thousand", 5, 2300000},
                 {"one hundred and two hundred", 2, 100},
                 {"nineteen eighty", 1, 19},
                 {"a ferry", 0, 0},
                 {"11:14", 0, 0},
                 {"1970s", 0, 0},
                 {"", 0, 0}};
    for (size_t i = 0; i < SY_COUNT(cases); i++) {
        sy_arena arena = {0};
        sy_text text;
        assert_true(sy_text_parse(&arena, cases[i].text, (uint32_t)strlen(cases[i].text), &text));
        sy_number number = sy_number_at(&text, (sy_range){0, text.tokens.count});
        if (number.length != cases[i].length || number.value != cases[i].value)
            fail_msg("%s: %u tokens, %f", cases[i].text, number.length, number.value);
        sy_arena_free(&arena);
    }
}

/* ---- Quotations ---- */

static sayso_status check_against(const sayso_result *result, const char *talk,
                                  sayso_findings **findings) {
    sayso_material *material;
    sayso_status status = sayso_material_new(&material, NULL);
    if (!status)
        status = sayso_material_add_memory(material, talk, strlen(talk), NULL, NULL, NULL);
    if (!status)
        status = sayso_check_against(result, NULL, material, findings, NULL);
    sayso_material_free(material);
    return status;
}

static void add_jumble(sy_buffer *out, uint32_t *seed, int count, bool plain) {
    static const char *const pieces[] = {"we",
                                         "the",
                                         "hull",
                                         "sank",
                                         "not",
                                         "quay",
                                         "paid",
                                         "it",
                                         "um",
                                         "you know",
                                         "twenty",
                                         "five",
                                         "$3",
                                         "gonna",
                                         "it's",
                                         "didn't",
                                         "Peña",
                                         "no,",
                                         "so.",
                                         "we-",
                                         "…",
                                         "[he]",
                                         "[",
                                         ")",
                                         "[inaudible]",
                                         "—",
                                         "%",
                                         "\n\nTom Vale: ",
                                         "\n\nSpeaker 2  1:07\n",
                                         "\n00:01:02 --> ",
                                         "😀"};
    for (int i = 0; i < count; i++) {
        *seed = *seed * 1664525 + 1013904223;
        const char *piece = pieces[(*seed >> 16) % (plain ? 8 : SY_COUNT(pieces))];
        sy_buffer_format(out, " %s", piece);
    }
}

static size_t count_visible(const char *text, size_t size) {
    size_t count = 0;
    while (size--)
        count += !sy_ascii_space(text[size]);
    return count;
}

static void a_jumble_is_shown_whole_and_an_exact_quotation_is_faithful(void **state) {
    (void)state;
    for (uint32_t round = 0, seed = 14; round < 60; round++) {
        sy_buffer talk = {0}, draft = {0};
        sy_buffer_add_string(&talk, "Ana Ruiz: Yes.");
        add_jumble(&talk, &seed, 20, true);
        sy_buffer_format(&draft, "“%s,” Ana Ruiz said.", talk.data + strlen("Ana Ruiz: "));
        sy_buffer_add_string(&talk, ".");
        for (int quote = 0; quote < 6; quote++) {
            uint32_t again = seed + (uint32_t)(quote % 3 == 2);
            add_jumble(&talk, &seed, 30, false);
            sy_buffer_add_string(&draft, "\n\n“we");
            add_jumble(&draft, &again, 1 + (int)((round + (uint32_t)quote) % 30), false);
            sy_buffer_add_string(&draft,
                                 round % 2 && quote == 3 ? ",” a source said." : ",” Ruiz said.");
        }
        sayso_result *result = analyze(draft.data);
        sayso_findings *findings = NULL;
        assert_int_equal(check_against(result, talk.data, &findings), SAYSO_OK);
        assert_true(!result->english || findings->quotations[0].verdict == SAYSO_VERDICT_FAITHFUL);
        for (uint32_t i = 0; i < findings->quotation_count; i++) {
            const sayso_quotation *quotation = &findings->quotations[i];
            size_t size = 0;
            for (uint32_t k = 0; k < quotation->quoted_count; k++)
                size += count_visible(quotation->quoted[k].text, strlen(quotation->quoted[k].text));
            sayso_span span = quotation->span;
            assert_int_equal(
                size, count_visible(draft.data + span.byte_start, span.byte_end - span.byte_start));
        }
        sayso_findings_free(findings);
        sayso_result_free(result);
        sy_buffer_free(&talk);
        sy_buffer_free(&draft);
    }
}

/* ---- Failed allocations. Each job gives bytes that must be whole, or else an error. ---- */

static const char draft[] = "“The hull was not cracked when we left the quay,” Ana Ruiz said.\n\n"
                            "“They never paid us for the whole of last winter,” a source said.";

static sayso_status quotations_job(const sayso_result *result, sy_buffer *out) {
    sayso_findings *findings = NULL;
    sayso_status status = check_against(
        result,
        "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ana Ruiz>The hull was cracked when we left the "
        "quay.\n\n"
        "00:03.000 --> 00:04.000\n<v Tom Vale>They never paid us for the whole of the winter.\n",
        &findings);
    if (!status)
        sy_json_add_quotations(out, result, findings);
    sayso_findings_free(findings);
    return status;
}

static sayso_status word_job(const sayso_result *result, sy_buffer *out) {
    sayso_findings *findings = NULL;
    char *bytes = NULL;
    size_t size = 0;
    sayso_status status = sayso_check(result, NULL, &findings, NULL);
    if (!status)
        status = sayso_findings_docx(NULL, 0, &(sayso_checked){result, findings}, 1, &bytes, &size,
                                     NULL);
    if (!status)
        sy_buffer_add(out, bytes, size);
    free(bytes);
    sayso_findings_free(findings);
    return status;
}

static void keep_message(void *out, sy_slice message) {
    sy_buffer_add(out, message.data, message.size);
}

static sayso_status server_job(const sayso_result *result, sy_buffer *out) {
    (void)result;
    static const char *const messages[] = {
        "{\"id\":1,\"method\":\"initialize\"}",
        "{\"method\":\"textDocument/"
        "didOpen\",\"params\":{\"textDocument\":{\"uri\":\"a\",\"text\":\"Experts say it "
        "sank.\"}}}",
        "{\"id\":2,\"method\":\"textDocument/"
        "documentSymbol\",\"params\":{\"textDocument\":{\"uri\":\"a\"}}}"};
    sy_lsp *server;
    if (sy_lsp_new(&(sy_lsp_options){model, NULL, true, keep_message, out}, &server, NULL))
        return SAYSO_ERROR_MEMORY;
    for (size_t i = 0; i < SY_COUNT(messages); i++)
        sy_lsp_receive(server, sy_slice_of(messages[i]));
    sy_lsp_respond(server);
    sy_lsp_respond(server); /* what could not be published is tried again */
    sy_lsp_free(server);
    return strstr(sy_buffer_string(out), "out of memory") ? SAYSO_ERROR_MEMORY : SAYSO_OK;
}

static void a_failed_allocation_is_an_error_and_never_a_wrong_answer(void **state) {
    (void)state;
    sayso_status (*const jobs[])(const sayso_result *, sy_buffer *) = {quotations_job, word_job,
                                                                       server_job};
    sayso_result *result = analyze(draft);
    for (size_t i = 0; i < SY_COUNT(jobs); i++) {
        sy_buffer whole = {0};
        assert_int_equal(jobs[i](result, &whole), SAYSO_OK);
        assert_true(whole.size > 300);
        bool failed = true;
        for (long allowed = 0; failed; allowed++) {
            sy_buffer out = {0};
            assert_true(sy_buffer_reserve(&out, 2 * whole.size));
            fail_allocation_after(allowed);
            sayso_status status = jobs[i](result, &out);
            failed = allocation_failed();
            assert_int_equal(status, status ? SAYSO_ERROR_MEMORY : SAYSO_OK);
            if (!status) {
                assert_int_equal(out.size, whole.size);
                assert_memory_equal(out.data, whole.data, whole.size);
            }
            sy_buffer_free(&out);
        }
        sy_buffer_free(&whole);
    }
    sayso_result_free(result);
}

/* ---- A diff of results that have no tree ---- */

typedef struct {
    const char *speaker, *also, *cue, *content;
    sayso_stance stance;
} saying;

static sayso_spans spans_of(sy_document *document, const char *words) {
    const char *text = document->result.article.text;
    uint32_t start = (uint32_t)(strstr(text, words) - text);
    sayso_span span = {start, start + (uint32_t)strlen(words)};
    return (sayso_spans){sy_arena_copy(&document->arena, &span, 1, sizeof span), 1};
}

/* A second saying is within the first. A name in small letters is anonymous. */
static sayso_result *result_of(const char *text, saying outer, saying inner) {
    sy_document *document = sy_document_new(&(sayso_article){text, strlen(text)});
    sayso_result *result = &document->result;
    sayso_source *sources = SY_NEW(&document->arena, sayso_source, 3);
    sayso_statement *statements = SY_NEW(&document->arena, sayso_statement, 2);
    static const int32_t second = 1;
    const char *names[] = {outer.speaker, outer.also ? outer.also : inner.speaker};
    for (size_t i = 0; i < SY_COUNT(names) && names[i]; i++)
        sources[result->source_count++] =
            (sayso_source){names[i], *names[i] > 'Z' ? SAYSO_KIND_ANONYMOUS : SAYSO_KIND_PERSON};
    for (int32_t i = 0; i < (inner.speaker ? 2 : 1); i++) {
        saying own = i ? inner : outer;
        statements[result->statement_count++] = (sayso_statement){spans_of(document, own.speaker),
                                                                  spans_of(document, own.cue),
                                                                  spans_of(document, own.content),
                                                                  i,
                                                                  i - 1,
                                                                  .stance = own.stance,
                                                                  .within = i - 1,
                                                                  &second,
                                                                  own.also != NULL};
    }
    result->sources = sources;
    result->statements = statements;
    result->paragraphs = spans_of(document, text);
    return result;
}

static void assert_changes(sayso_result *before, sayso_result *after, const char *expected) {
    sayso_changes *changes;
    sy_buffer told = {0};
    assert_int_equal(sayso_diff(before, after, &changes, NULL), SAYSO_OK);
    for (uint32_t i = 0; i < changes->count; i++) {
        const sayso_change *change = &changes->items[i];
        const char *who = change->after.text ? change->after.speaker : change->before.speaker;
        sy_buffer_format(&told, "%s %s; ", sayso_change_name(change->kind), who ? who : "withheld");
    }
    assert_string_equal(sy_buffer_string(&told), expected);
    sy_buffer_free(&told);
    sayso_changes_free(changes);
    sayso_result_free(before);
    sayso_result_free(after);
}

#define DUES "taking the harbour dues"
#define RELAYED(who, cue, stance)                                                                  \
    result_of(who " said Furness " cue " " DUES ".",                                               \
              (saying){who, NULL, "said", "Furness " cue " " DUES},                                \
              (saying){"Furness", NULL, cue, DUES, stance})
#define JOINT(who, also)                                                                           \
    result_of(who " and " also " admitted " DUES ".", (saying){who, also, "admitted", DUES},       \
              (saying){0})
#define ALONE(who, cue, stance)                                                                    \
    result_of(who " " cue " " DUES ".", (saying){who, NULL, cue, DUES, stance}, (saying){0})

static void nested_and_joint_statements_count_for_each_party(void **state) {
    (void)state;
    const sayso_stance denies = SAYSO_STANCE_DENIES, confirms = SAYSO_STANCE_CONFIRMS;
    assert_changes(RELAYED("Ruiz", "denied", denies), RELAYED("Ruiz", "admitted", confirms),
                   "denial-removed Furness; ");
    assert_changes(RELAYED("Ruiz", "denied", denies), ALONE("Furness", "denied", denies),
                   "source-dropped Ruiz; attribution-removed Furness; ");
    assert_changes(RELAYED("an official", "denied", denies), RELAYED("Holm", "denied", denies),
                   "source-added Holm; source-dropped withheld; denial-added Furness; "
                   "denial-removed withheld; ");
    assert_changes(JOINT("Ruiz", "Vale"), JOINT("Vale", "Ruiz"), "");
    assert_changes(ALONE("Ruiz", "admitted", 0), JOINT("Ruiz", "Vale"),
                   "source-added Vale; speaker-changed Ruiz; ");
    assert_changes(JOINT("Ruiz", "an aide"), JOINT("Ruiz", "Holm"),
                   "source-added Holm; source-dropped withheld; statement-added Ruiz; "
                   "statement-removed withheld; ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_in_digits_and_words),
        cmocka_unit_test(a_jumble_is_shown_whole_and_an_exact_quotation_is_faithful),
        cmocka_unit_test(a_failed_allocation_is_an_error_and_never_a_wrong_answer),
        cmocka_unit_test(nested_and_joint_statements_count_for_each_party),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
