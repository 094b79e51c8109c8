/* The list of targets, and those that start from a text, a result, a house style or a query. */
#include "targets.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/utf8.h"

void fuzz_broken(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, condition);
    abort();
}

static void check_span(const sayso_article *article, sayso_span span) {
    REQUIRE(span.byte_start <= span.byte_end && span.byte_end <= article->text_size);
    REQUIRE(!sy_utf8_continues(article->text[span.byte_start]));
    REQUIRE(!sy_utf8_continues(article->text[span.byte_end]));
}

static void check_spans(const sayso_article *article, sayso_spans spans) {
    for (uint32_t i = 0; i < spans.count; i++)
        check_span(article, spans.items[i]);
}

static void check_result(const sayso_result *result) {
    const sayso_article *article = &result->article;
    check_spans(article, result->paragraphs);
    check_spans(article, result->sentences);
    for (uint32_t i = 0; i < result->source_count; i++)
        check_spans(article, result->sources[i].mentions);
    for (uint32_t i = 0; i < result->date_count; i++)
        check_span(article, result->dates[i].span);
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *said = &result->statements[i];
        check_spans(article, said->source);
        check_spans(article, said->cue);
        check_spans(article, said->content);
        REQUIRE(said->speaker >= SAYSO_NONE && said->speaker < (int32_t)result->source_count);
        REQUIRE(said->via >= SAYSO_NONE && said->via < (int32_t)result->source_count);
        REQUIRE(said->confidence >= 0 && said->confidence <= 1);
    }
}

void fuzz_check_output(char *bytes, size_t size) {
    REQUIRE(sy_utf8_valid_size(bytes, size) == size);
    free(bytes);
}

void fuzz_use_result(const sayso_result *result) {
    char *bytes = NULL;
    size_t size = 0;
    check_result(result);
    for (int kind = 0; kind < 2 * (SAYSO_WRITE_TEXT + 1); kind++) {
        sayso_write_options options = {
            .format = (sayso_write_format)(kind / 2), .timeline = kind % 2, .thoughts = true};
        REQUIRE(sayso_write(result, &options, &bytes, &size, NULL) == SAYSO_OK);
        sayso_result *again = NULL;
        REQUIRE(kind || sayso_result_from_json(bytes, size, &again, NULL) == SAYSO_OK);
        sayso_result_free(again);
        fuzz_check_output(bytes, size);
    }
    REQUIRE(sayso_report_html(result, NULL, NULL, &bytes, &size, NULL) == SAYSO_OK);
    fuzz_check_output(bytes, size);
}

const sayso_model *fuzz_builtin_model(void) {
    static sayso_model *model;
    REQUIRE(model || !sayso_model_builtin(&model, NULL));
    return model;
}

sayso_result *fuzz_analyze(const char *text, size_t size) {
    static sayso_analyzer *analyzer;
    REQUIRE(analyzer || !sayso_analyzer_new(fuzz_builtin_model(), &analyzer, NULL));
    sayso_article article = {.text = text, .text_size = size, .id = "story", .date = "2024-03-14"};
    sayso_result *result = NULL;
    sayso_status status = sayso_analyze(analyzer, &article, &result, NULL);
    REQUIRE(status == (sy_utf8_valid_size(text, size) == size ? SAYSO_OK : SAYSO_ERROR_INPUT));
    return result;
}

static void run_checks(const sayso_result *result, const sayso_style *style) {
    sayso_findings *findings = NULL;
    char *bytes = NULL;
    size_t size = 0;
    REQUIRE(sayso_check(result, style, &findings, NULL) == SAYSO_OK);
    for (uint32_t i = 0; i < findings->count; i++)
        check_span(&result->article, findings->items[i].span);
    REQUIRE(sayso_findings_json(result, findings, &bytes, &size, NULL) == SAYSO_OK);
    fuzz_check_output(bytes, size);
    REQUIRE(sayso_report_html(result, findings, NULL, &bytes, &size, NULL) == SAYSO_OK);
    fuzz_check_output(bytes, size);
    sayso_findings_free(findings);
}

static void run_diff(const sayso_result *before, const sayso_result *after) {
    sayso_changes *changes = NULL;
    char *bytes = NULL;
    size_t size = 0;
    REQUIRE(sayso_diff(before, after, &changes, NULL) == SAYSO_OK);
    REQUIRE(sayso_changes_json(before, after, changes, &bytes, &size, NULL) == SAYSO_OK);
    fuzz_check_output(bytes, size);
    sayso_changes_free(changes);
}

/* A form feed in the text parts two versions of a story, which are then compared. */
static bool fuzz_analysis(const char *bytes, size_t size) {
    const char *feed = size ? memchr(bytes, '\f', size) : NULL;
    size_t first_size = feed ? (size_t)(feed - bytes) : size;
    sayso_result *first = fuzz_analyze(bytes, first_size);
    if (!first)
        return false;
    fuzz_use_result(first);
    run_checks(first, NULL);
    sayso_result *second = feed ? fuzz_analyze(feed + 1, size - first_size - 1) : NULL;
    if (second)
        run_diff(first, second);
    sayso_result_free(first);
    sayso_result_free(second);
    return true;
}

static bool fuzz_result(const char *bytes, size_t size) {
    sayso_result *result = NULL;
    if (sayso_result_from_json(bytes, size, &result, NULL))
        return false;
    fuzz_use_result(result);
    run_diff(result, result);
    sayso_result_free(result);
    return true;
}

static bool fuzz_style(const char *bytes, size_t size) {
    static const char story[] =
        "An official claimed that Tom Vale stole the money. Experts say so.";
    static sayso_result *result;
    sayso_style *style = NULL;
    if (sayso_style_parse(bytes, size, "input", &style, NULL))
        return false;
    result = result ? result : fuzz_analyze(story, sizeof story - 1);
    run_checks(result, style);
    sayso_style_free(style);
    return true;
}

static char archive_path[] = "/tmp/sayso-fuzz-XXXXXX";
static sayso_archive *one_story;

static void remove_archive(void) {
    sayso_archive_close(one_story);
    unlink(archive_path);
}

static void make_archive(void) {
    static const char story[] =
        "“The ferry is safe,” Ana Ruiz said. Tom Vale denied that it leaks.";
    int file = mkstemp(archive_path);
    REQUIRE(file >= 0 && !close(file) && !atexit(remove_archive));
    sayso_result *result = fuzz_analyze(story, sizeof story - 1);
    const sayso_result *results[] = {result};
    sayso_stored stored;
    REQUIRE(!sayso_archive_open(archive_path, SAYSO_ARCHIVE_CREATE, &one_story, NULL));
    REQUIRE(!sayso_archive_add(one_story, results, 1, &stored, NULL));
    sayso_result_free(result);
}

/* The lines are the words to look for, a speaker, an outlet and a period. A query may be refused,
 * but must never become a fault in SQL or in the full-text index's syntax. */
static bool fuzz_query(const char *bytes, size_t size) {
    char *copy = calloc(size + 1, 1), *rest = copy;
    REQUIRE(copy);
    memcpy(copy, bytes, size);
    sayso_query query = {.text = strsep(&rest, "\n")};
    query.speaker = strsep(&rest, "\n");
    query.outlet = strsep(&rest, "\n");
    query.since = strsep(&rest, "\n");
    if (!one_story)
        make_archive();
    sayso_rows *rows = NULL;
    sayso_trace *trace = NULL;
    sayso_status searched = sayso_archive_search(one_story, &query, &rows, NULL);
    sayso_status traced = sayso_archive_trace(one_story, &query, &trace, NULL);
    REQUIRE(searched != SAYSO_ERROR_ARCHIVE && traced != SAYSO_ERROR_ARCHIVE);
    sayso_answer_free(rows);
    sayso_answer_free(trace);
    free(copy);
    return searched == SAYSO_OK;
}

/* Sniffing, character sets, compression and bundles. */
static bool fuzz_any(const char *bytes, size_t size) { return fuzz_format(NULL, bytes, size); }

static const struct {
    const char *name;
    bool (*run)(const char *bytes, size_t size);
} parsers[] = {{"any", fuzz_any},
               {"analysis", fuzz_analysis},
               {"result", fuzz_result},
               {"style", fuzz_style},
               {"query", fuzz_query},
               {"model", fuzz_model},
               {"transcript", fuzz_transcript},
               {"word-copy", fuzz_word_copy},
               {"lsp", fuzz_lsp}};

enum { PARSERS = sizeof parsers / sizeof *parsers };

const char *fuzz_target_name(uint32_t index) {
    return index < PARSERS ? parsers[index].name : sayso_input_format_name(index - PARSERS);
}

bool fuzz_run(const char *target, const char *bytes, size_t size) {
    for (size_t i = 0; i < PARSERS; i++)
        if (!strcmp(target, parsers[i].name))
            return parsers[i].run(bytes, size);
    return fuzz_format(target, bytes, size);
}
