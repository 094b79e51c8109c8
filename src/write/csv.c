/* A result as rows of CSV: one for each statement, or for each event of the timeline. */
#include <stdlib.h>
#include <string.h>

#include "write/escape.h"
#include "write/write.h"

#define ARTICLE "id,date,outlet,section,url,"
#define STATEMENT                                                                                  \
    "statement,paragraph,speaker_index,kind,via_index,form,mode,stance,confidence,source_spans,"   \
    "cue_spans,content_spans,within,co_speaker_indices,sector,anonymity"
#define EVENT "value,statement,speaker_index,kind,stance,sentence_span,via_index,sector,anonymity"

const char *sy_csv_header(const sayso_write_options *options) {
    if (options->without_text)
        return options->timeline ? ARTICLE EVENT "\n" : ARTICLE STATEMENT "\n";
    if (options->timeline)
        return ARTICLE "title,speaker,sentence," EVENT ",via\n";
    return ARTICLE
        "title,speaker,role,organization,anonymity_reason,via,source,cue,content," STATEMENT
        ",co_speakers\n";
}

void sy_write_csv_header(sy_buffer *out, const sayso_write_options *options,
                         const char *const *keep, uint32_t keep_count) {
    const char *columns = sy_csv_header(options);
    sy_buffer_add(out, columns, strlen(columns) - 1);
    for (uint32_t i = 0; i < keep_count; i++) {
        uint32_t first = 0;
        while (strcmp(keep[first], keep[i]))
            first++;
        if (first < i)
            continue;
        sy_buffer name = {0};
        sy_buffer_format(&name, "extra.%s", keep[i]);
        sy_buffer_add_byte(out, ',');
        sy_csv_string(out, sy_buffer_string(&name));
        out->failed |= name.failed;
        sy_buffer_free(&name);
    }
    sy_buffer_add_byte(out, '\n');
}

/* Every cell ends in a comma, and end_row turns the last into a line feed. */
static void add_cell(sy_buffer *out, const char *string) {
    sy_csv_string(out, string);
    sy_buffer_add_byte(out, ',');
}

static void end_row(sy_buffer *out, const sayso_article *article) {
    for (uint32_t i = 0; i < article->extra_count; i++)
        add_cell(out, article->extra[i].value);
    if (!out->failed)
        out->data[out->size - 1] = '\n';
}

static void add_index(sy_buffer *out, int64_t index) {
    if (index != SAYSO_NONE)
        sy_buffer_add_number(out, (uint64_t)index);
    sy_buffer_add_byte(out, ',');
}

static void add_words(sy_buffer *out, const sayso_result *result, sayso_spans spans) {
    sy_buffer joined = {0};
    for (uint32_t i = 0; i < spans.count; i++) {
        sayso_span span = spans.items[i];
        sy_buffer_add_string(&joined, i ? " " : "");
        sy_terminal_text(&joined, result->article.text + span.byte_start,
                         span.byte_end - span.byte_start);
    }
    out->failed |= joined.failed;
    add_cell(out, sy_buffer_string(&joined));
    sy_buffer_free(&joined);
}

/* "3..12", since a spreadsheet would take "3-12" or "3:12" for a date or a time. */
static void add_offsets(sy_buffer *out, const sayso_result *result, sayso_spans spans) {
    for (uint32_t i = 0; i < spans.count; i++) {
        sy_buffer_add_string(out, i ? " " : "");
        sy_buffer_add_number(out, sayso_result_code_point(result, spans.items[i].byte_start));
        sy_buffer_add_string(out, "..");
        sy_buffer_add_number(out, sayso_result_code_point(result, spans.items[i].byte_end));
    }
    sy_buffer_add_byte(out, ',');
}

static void add_article(sy_buffer *out, const sayso_article *article, bool with_text) {
    add_cell(out, article->id);
    add_cell(out, article->date);
    add_cell(out, article->outlet);
    add_cell(out, article->section);
    add_cell(out, article->url);
    if (with_text)
        add_cell(out, article->title);
}

static const sayso_source *source_at(const sayso_result *result, int32_t index) {
    static const sayso_source nobody = {0};
    return index == SAYSO_NONE ? &nobody : &result->sources[index];
}

static void add_speaker_labels(sy_buffer *out, const sayso_result *result, int32_t speaker) {
    add_index(out, speaker);
    add_cell(out, speaker == SAYSO_NONE ? NULL : sayso_kind_name(result->sources[speaker].kind));
}

static void add_capacity(sy_buffer *out, const sayso_source *source) {
    add_cell(out, sayso_sector_name(source->sector));
    add_cell(out, sayso_anonymity_name(source->anonymity));
}

static void add_co_speaker_indices(sy_buffer *out, const sayso_statement *statement) {
    for (uint32_t i = 0; i < statement->co_speaker_count; i++)
        sy_buffer_format(out, "%s%d", i ? " " : "", statement->co_speakers[i]);
    sy_buffer_add_byte(out, ',');
}

static void add_co_speakers(sy_buffer *out, const sayso_result *result,
                            const sayso_statement *statement) {
    sy_buffer names = {0};
    for (uint32_t i = 0; i < statement->co_speaker_count; i++)
        sy_buffer_format(&names, "%s%s", i ? "; " : "",
                         result->sources[statement->co_speakers[i]].name);
    out->failed |= names.failed;
    add_cell(out, sy_buffer_string(&names));
    sy_buffer_free(&names);
}

static void add_statement(sy_buffer *out, const sayso_result *result, uint32_t index,
                          bool with_text) {
    const sayso_statement *statement = &result->statements[index];
    add_article(out, &result->article, with_text);
    if (with_text) {
        const sayso_source *speaker = source_at(result, statement->speaker);
        add_cell(out, speaker->name);
        add_cell(out, speaker->role);
        add_cell(out, speaker->organization);
        add_cell(out, speaker->anonymity_reason);
        add_cell(out, source_at(result, statement->via)->name);
        add_words(out, result, statement->source);
        add_words(out, result, statement->cue);
        add_words(out, result, statement->content);
    }
    add_index(out, index);
    add_index(out, sy_statement_paragraph(result, statement));
    add_speaker_labels(out, result, statement->speaker);
    add_index(out, statement->via);
    add_cell(out, sayso_form_name(statement->form));
    add_cell(out, sayso_mode_name(statement->mode));
    add_cell(out, sayso_stance_name(statement->stance));
    sy_add_decimal(out, statement->confidence, SY_CONFIDENCE_PLACES);
    sy_buffer_add_byte(out, ',');
    add_offsets(out, result, statement->source);
    add_offsets(out, result, statement->cue);
    add_offsets(out, result, statement->content);
    add_index(out, statement->within);
    add_co_speaker_indices(out, statement);
    add_capacity(out, source_at(result, statement->speaker));
    if (with_text)
        add_co_speakers(out, result, statement);
    end_row(out, &result->article);
}

static void add_event(sy_buffer *out, const sayso_result *result, const sayso_event *event,
                      bool with_text) {
    const sayso_statement *statement =
        event->statement == SAYSO_NONE ? NULL : &result->statements[event->statement];
    int32_t speaker = statement ? statement->speaker : SAYSO_NONE;
    int32_t via = statement ? statement->via : SAYSO_NONE;
    sayso_spans sentence = {&event->sentence, 1};
    add_article(out, &result->article, with_text);
    if (with_text) {
        add_cell(out, source_at(result, speaker)->name);
        add_words(out, result, sentence);
    }
    add_cell(out, result->dates[event->date].value);
    add_index(out, event->statement);
    add_speaker_labels(out, result, speaker);
    add_cell(out, statement ? sayso_stance_name(statement->stance) : NULL);
    add_offsets(out, result, sentence);
    add_index(out, via);
    add_capacity(out, source_at(result, speaker));
    if (with_text)
        add_cell(out, source_at(result, via)->name);
    end_row(out, &result->article);
}

void sy_write_csv(sy_buffer *out, const sayso_result *result, const sayso_write_options *options) {
    if (!options->timeline) {
        for (uint32_t i = 0; i < result->statement_count; i++)
            add_statement(out, result, i, !options->without_text);
        return;
    }
    sayso_event *events;
    uint32_t count;
    out->failed |= sayso_result_timeline(result, &events, &count, NULL) != SAYSO_OK;
    for (uint32_t i = 0; i < count; i++)
        add_event(out, result, &events[i], !options->without_text);
    free(events);
}
