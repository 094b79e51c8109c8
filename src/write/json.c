/* A result as one line of JSON. */
#include "base/json.h"

#include <stdlib.h>
#include <zlib.h>

#include "write/write.h"

static void add_spans(sy_buffer *out, const char *key, const sayso_result *result,
                      sayso_spans spans) {
    sy_json_open_array(out, key);
    for (uint32_t i = 0; i < spans.count; i++)
        sy_json_add_span(out, NULL, result, spans.items[i]);
    sy_json_close_array(out);
}

static void add_article(sy_buffer *out, const sayso_result *result, bool with_text) {
    const sayso_article *article = &result->article;
    sy_json_add_string(out, "id", article->id);
    if (with_text)
        sy_json_add_string(out, "title", article->title);
    sy_json_add_string(out, "date", article->date);
    sy_json_add_string(out, "outlet", article->outlet);
    sy_json_add_string(out, "url", article->url);
    sy_json_add_strings(out, "authors", article->authors, article->author_count);
    sy_json_add_string(out, "section", article->section);
    sy_json_open_object(out, "extra");
    for (uint32_t i = 0; i < article->extra_count; i++)
        sy_json_add_string(out, article->extra[i].name, article->extra[i].value);
    sy_json_close_object(out);
    sy_json_add_bool(out, "english", result->english);
    sy_json_add_bool(out, "teaser", article->teaser);
    if (with_text) {
        sy_json_add_text(out, "text", article->text, article->text_size);
    } else {
        sy_json_add_integer(out, "text_length", sayso_result_code_point(result, UINT32_MAX));
        sy_json_add_integer(out, "text_crc32",
                            (int64_t)crc32_z(0, (const Bytef *)article->text, article->text_size));
    }
}

static void add_sources(sy_buffer *out, const sayso_result *result, bool with_text) {
    sy_json_open_array(out, "sources");
    for (uint32_t i = 0; i < result->source_count; i++) {
        const sayso_source *source = &result->sources[i];
        sy_json_open_object(out, NULL);
        if (with_text)
            sy_json_add_string(out, "name", source->name);
        sy_json_add_string(out, "kind", sayso_kind_name(source->kind));
        if (with_text) {
            sy_json_add_strings(out, "aliases", source->aliases, source->alias_count);
            sy_json_add_string(out, "role", source->role);
            sy_json_add_string(out, "organization", source->organization);
            sy_json_add_string(out, "anonymity_reason", source->anonymity_reason);
        }
        add_spans(out, "mentions", result, source->mentions);
        sy_json_add_string(out, "sector", sayso_sector_name(source->sector));
        sy_json_add_string(out, "anonymity", sayso_anonymity_name(source->anonymity));
        sy_json_close_object(out);
    }
    sy_json_close_array(out);
}

static void add_statement(sy_buffer *out, const sayso_result *result,
                          const sayso_statement *statement) {
    sy_json_open_object(out, NULL);
    add_spans(out, "source", result, statement->source);
    add_spans(out, "cue", result, statement->cue);
    add_spans(out, "content", result, statement->content);
    sy_json_add_index(out, "speaker", statement->speaker);
    sy_json_add_index(out, "via", statement->via);
    sy_json_add_string(out, "form", sayso_form_name(statement->form));
    sy_json_add_string(out, "mode", sayso_mode_name(statement->mode));
    sy_json_add_string(out, "stance", sayso_stance_name(statement->stance));
    sy_json_add_decimal(out, "confidence", statement->confidence, SY_CONFIDENCE_PLACES);
    sy_json_add_index(out, "within", statement->within);
    sy_json_open_array(out, "co_speakers");
    for (uint32_t i = 0; i < statement->co_speaker_count; i++)
        sy_json_add_index(out, NULL, statement->co_speakers[i]);
    sy_json_close_array(out);
    sy_json_close_object(out);
}

static void add_dates(sy_buffer *out, const sayso_result *result) {
    sy_json_open_array(out, "dates");
    for (uint32_t i = 0; i < result->date_count; i++) {
        sy_json_open_object(out, NULL);
        sy_json_add_span(out, "span", result, result->dates[i].span);
        sy_json_add_string(out, "value", result->dates[i].value);
        sy_json_close_object(out);
    }
    sy_json_close_array(out);
}

static void add_words(sy_buffer *out, const sayso_result *result) {
    sayso_shares shares;
    out->failed |= sayso_result_shares(result, false, &shares, NULL, NULL) != SAYSO_OK;
    sy_json_open_object(out, "words");
    sy_json_add_integer(out, "total", shares.words);
    sy_json_add_integer(out, "named", shares.named);
    sy_json_add_integer(out, "anonymous", shares.anonymous);
    sy_json_add_integer(out, "vague", shares.vague);
    sy_json_add_integer(out, "unsourced", shares.unsourced);
    sy_json_close_object(out);
}

static void add_timeline(sy_buffer *out, const sayso_result *result) {
    sayso_event *events;
    uint32_t count;
    out->failed |= sayso_result_timeline(result, &events, &count, NULL) != SAYSO_OK;
    sy_json_open_array(out, "timeline");
    for (uint32_t i = 0; i < count; i++) {
        sy_json_open_object(out, NULL);
        sy_json_add_string(out, "value", result->dates[events[i].date].value);
        sy_json_add_index(out, "date", events[i].date);
        sy_json_add_span(out, "sentence", result, events[i].sentence);
        sy_json_add_index(out, "statement", events[i].statement);
        sy_json_close_object(out);
    }
    sy_json_close_array(out);
    free(events);
}

void sy_write_json(sy_buffer *out, const sayso_result *result, const sayso_write_options *options) {
    sy_buffer_reserve(out, 2 * result->article.text_size);
    sy_json_open_object(out, NULL);
    sy_json_add_integer(out, "schema", SAYSO_SCHEMA);
    sy_json_add_string(out, "model", result->model);
    sy_json_add_string(out, "release", result->release);
    add_article(out, result, !options->without_text);
    add_sources(out, result, !options->without_text);
    sy_json_open_array(out, "statements");
    for (uint32_t i = 0; i < result->statement_count; i++)
        add_statement(out, result, &result->statements[i]);
    sy_json_close_array(out);
    add_dates(out, result);
    add_words(out, result);
    add_spans(out, "paragraphs", result, result->paragraphs);
    add_spans(out, "sentences", result, result->sentences);
    if (options->timeline)
        add_timeline(out, result);
    sy_json_close_object(out);
    sy_buffer_add_byte(out, '\n');
}
