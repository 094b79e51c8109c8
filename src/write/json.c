/* A result as one line of JSON. */
#include <stdlib.h>
#include <zlib.h>

#include "write/escape.h"
#include "write/write.h"

#define ADD(out, literal) sy_buffer_add((out), (literal), sizeof(literal) - 1)

enum { CONFIDENCE_PLACES = 3 };

static void add_key(sy_buffer *out, const char *key) {
    ADD(out, ",\"");
    sy_buffer_add_string(out, key);
    ADD(out, "\":");
}

static void add_string(sy_buffer *out, const char *key, const char *value) {
    add_key(out, key);
    sy_json_string(out, value);
}

static void add_number(sy_buffer *out, const char *key, int64_t value) {
    add_key(out, key);
    if (value == SAYSO_NONE)
        ADD(out, "null");
    else
        sy_buffer_add_number(out, (uint64_t)value);
}

static void add_truth(sy_buffer *out, const char *key, bool value) {
    add_key(out, key);
    sy_buffer_add_string(out, value ? "true" : "false");
}

static void open_list(sy_buffer *out, const char *key) {
    add_key(out, key);
    ADD(out, "[");
}

static void separate(sy_buffer *out, uint32_t index) {
    if (index)
        ADD(out, ",");
}

static void add_strings(sy_buffer *out, const char *key, const char *const *items, uint32_t count) {
    open_list(out, key);
    for (uint32_t i = 0; i < count; i++) {
        separate(out, i);
        sy_json_string(out, items[i]);
    }
    ADD(out, "]");
}

static void add_span(sy_buffer *out, const sayso_result *result, sayso_span span) {
    ADD(out, "[");
    sy_buffer_add_number(out, sayso_result_code_point(result, span.byte_start));
    ADD(out, ",");
    sy_buffer_add_number(out, sayso_result_code_point(result, span.byte_end));
    ADD(out, "]");
}

static void add_span_list(sy_buffer *out, const sayso_result *result, sayso_spans spans) {
    ADD(out, "[");
    for (uint32_t i = 0; i < spans.count; i++) {
        separate(out, i);
        add_span(out, result, spans.items[i]);
    }
    ADD(out, "]");
}

static void add_spans(sy_buffer *out, const char *key, const sayso_result *result,
                      sayso_spans spans) {
    add_key(out, key);
    add_span_list(out, result, spans);
}

static void add_article(sy_buffer *out, const sayso_result *result, bool with_text) {
    const sayso_article *article = &result->article;
    add_string(out, "id", article->id);
    if (with_text)
        add_string(out, "title", article->title);
    add_string(out, "date", article->date);
    add_string(out, "outlet", article->outlet);
    add_string(out, "url", article->url);
    add_strings(out, "authors", article->authors, article->author_count);
    add_string(out, "section", article->section);
    add_truth(out, "english", result->english);
    add_truth(out, "teaser", article->teaser);
    if (with_text) {
        add_key(out, "text");
        sy_json_text(out, article->text, article->text_size);
    } else {
        add_number(out, "text_length", sayso_result_code_point(result, UINT32_MAX));
        add_number(out, "text_crc32",
                   (int64_t)crc32_z(0, (const Bytef *)article->text, article->text_size));
    }
}

static void add_sources(sy_buffer *out, const sayso_result *result, bool with_text) {
    open_list(out, "sources");
    for (uint32_t i = 0; i < result->source_count; i++) {
        const sayso_source *source = &result->sources[i];
        separate(out, i);
        ADD(out, "{");
        if (with_text) {
            ADD(out, "\"name\":");
            sy_json_string(out, source->name);
            ADD(out, ",");
        }
        ADD(out, "\"kind\":");
        sy_json_string(out, sayso_kind_name(source->kind));
        if (with_text) {
            add_strings(out, "aliases", source->aliases, source->alias_count);
            add_string(out, "role", source->role);
            add_string(out, "organization", source->organization);
            add_string(out, "anonymity_reason", source->anonymity_reason);
        }
        add_spans(out, "mentions", result, source->mentions);
        ADD(out, "}");
    }
    ADD(out, "]");
}

static void add_statements(sy_buffer *out, const sayso_result *result) {
    open_list(out, "statements");
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        separate(out, i);
        ADD(out, "{\"source\":");
        add_span_list(out, result, statement->source);
        add_spans(out, "cue", result, statement->cue);
        add_spans(out, "content", result, statement->content);
        add_number(out, "speaker", statement->speaker);
        add_number(out, "via", statement->via);
        add_string(out, "form", sayso_form_name(statement->form));
        add_string(out, "mode", sayso_mode_name(statement->mode));
        add_string(out, "stance", sayso_stance_name(statement->stance));
        add_key(out, "confidence");
        sy_add_decimal(out, statement->confidence, CONFIDENCE_PLACES);
        ADD(out, "}");
    }
    ADD(out, "]");
}

static void add_dates(sy_buffer *out, const sayso_result *result) {
    open_list(out, "dates");
    for (uint32_t i = 0; i < result->date_count; i++) {
        separate(out, i);
        ADD(out, "{\"span\":");
        add_span(out, result, result->dates[i].span);
        add_string(out, "value", result->dates[i].value);
        ADD(out, "}");
    }
    ADD(out, "]");
}

static void add_words(sy_buffer *out, const sayso_result *result) {
    sayso_shares shares;
    out->failed |= sayso_result_shares(result, false, &shares, NULL, NULL) != SAYSO_OK;
    ADD(out, ",\"words\":{\"total\":");
    sy_buffer_add_number(out, shares.words);
    add_number(out, "named", shares.named);
    add_number(out, "anonymous", shares.anonymous);
    add_number(out, "vague", shares.vague);
    add_number(out, "unsourced", shares.unsourced);
    ADD(out, "}");
}

static void add_timeline(sy_buffer *out, const sayso_result *result) {
    sayso_event *events;
    uint32_t count;
    out->failed |= sayso_result_timeline(result, &events, &count, NULL) != SAYSO_OK;
    open_list(out, "timeline");
    for (uint32_t i = 0; i < count; i++) {
        separate(out, i);
        ADD(out, "{\"value\":");
        sy_json_string(out, result->dates[events[i].date].value);
        add_number(out, "date", events[i].date);
        add_key(out, "sentence");
        add_span(out, result, events[i].sentence);
        add_number(out, "statement", events[i].statement);
        ADD(out, "}");
    }
    ADD(out, "]");
    free(events);
}

void sy_write_json(sy_buffer *out, const sayso_result *result, const sayso_write_options *options) {
    sy_buffer_reserve(out, 2 * result->article.text_size);
    ADD(out, "{\"schema\":");
    sy_buffer_add_number(out, SAYSO_SCHEMA);
    add_string(out, "model", result->model);
    add_article(out, result, !options->without_text);
    add_sources(out, result, !options->without_text);
    add_statements(out, result);
    add_dates(out, result);
    add_words(out, result);
    add_spans(out, "paragraphs", result, result->paragraphs);
    add_spans(out, "sentences", result, result->sentences);
    if (options->timeline)
        add_timeline(out, result);
    ADD(out, "}\n");
}
