/* Findings, statements and sources in the protocol's terms. */
#include "base/json.h"
#include "lsp/drafts.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING, SEVERITY_INFORMATION, SEVERITY_HINT };
enum { SYMBOL_FILE = 1, SYMBOL_NAMESPACE = 3, SYMBOL_ARRAY = 18, SYMBOL_OBJECT, SYMBOL_NULL = 21 };

/* ---- Ranges, as spans of the editor's text ---- */

/* The reader counts columns from after a byte order mark, and an editor from before it. */
static uint32_t offset_of(const sy_lsp_draft *draft, uint32_t line, uint32_t column) {
    bool marked = line == 1 && sy_slice_starts(sy_slice_of_buffer(&draft->text), BYTE_ORDER_MARK);
    return sy_offset_at(&draft->lines, (sy_position){line - 1, column - 1 + marked},
                        SY_UNIT_CODE_POINT);
}

static sayso_span span_of_place(const sy_lsp_draft *draft, sayso_place place) {
    if (place.paragraph)
        return (sayso_span){offset_of(draft, place.line, place.column),
                            offset_of(draft, place.end_line, place.end_column)};
    const char *text = sy_buffer_string(&draft->text), *title = draft->result->article.title;
    const char *found = title ? strstr(text, title) : NULL;
    uint32_t start = found ? (uint32_t)(found - text) : 0;
    return (sayso_span){start, start + (uint32_t)(found ? strlen(title) : strcspn(text, "\r\n"))};
}

static sayso_span span_in_editor(const sy_lsp_draft *draft, sayso_span span) {
    return span_of_place(draft, sy_place_of_span(&draft->story_lines, draft->result, span));
}

static void add_position(sy_buffer *out, const char *key, const sy_lsp_draft *draft,
                         uint32_t offset) {
    sy_position position =
        offset ? sy_position_at(&draft->lines, offset, draft->unit) : (sy_position){0};
    sy_json_open_object(out, key);
    sy_json_add_integer(out, "line", position.line);
    sy_json_add_integer(out, "character", position.column);
    sy_json_close_object(out);
}

static void add_range(sy_buffer *out, const sy_lsp_draft *draft, sayso_span span) {
    sy_json_open_object(out, "range");
    add_position(out, "start", draft, span.byte_start);
    add_position(out, "end", draft, span.byte_end);
    sy_json_close_object(out);
}

/* Empties `text`. */
static void add_built(sy_buffer *out, const char *key, sy_buffer *text) {
    sy_json_add_text(out, key, sy_buffer_string(text), text->size);
    out->failed |= text->failed;
    sy_buffer_free(text);
}

/* ---- Findings ---- */

static void add_diagnostic(sy_buffer *out, const sy_lsp_draft *draft, sayso_span span, int severity,
                           const char *code, const char *message) {
    sy_json_open_object(out, NULL);
    add_range(out, draft, span);
    sy_json_add_integer(out, "severity", severity);
    if (code)
        sy_json_add_string(out, "code", code);
    sy_json_add_string(out, "source", "sayso");
    sy_json_add_string(out, "message", message);
    sy_json_close_object(out);
}

static void add_finding(sy_buffer *out, const sy_lsp_draft *draft, const sayso_finding *finding) {
    static const int severities[] = {SEVERITY_HINT, SEVERITY_INFORMATION, SEVERITY_WARNING,
                                     SEVERITY_ERROR};
    add_diagnostic(out, draft, span_of_place(draft, finding->place), severities[finding->severity],
                   finding->rule ? finding->rule->name : NULL, finding->message);
}

void sy_add_diagnostics(sy_buffer *out, const char *key, const sy_lsp_draft *draft) {
    const sayso_findings *findings = draft->findings;
    sy_json_open_array(out, key);
    if (draft->problem.status)
        add_diagnostic(out, draft, (sayso_span){0}, SEVERITY_ERROR, NULL, draft->problem.message);
    else if (draft->result && !draft->result->english)
        add_diagnostic(out, draft, (sayso_span){0}, SEVERITY_HINT, NULL,
                       "This is not in English, so it was not checked.");
    for (uint32_t i = 0; findings && i < findings->count; i++)
        add_finding(out, draft, &findings->items[i]);
    for (uint32_t i = 0; findings && i < findings->idle_waiver_count; i++)
        add_finding(out, draft, &findings->idle_waivers[i]);
    sy_json_close_array(out);
}

/* Right after the words, since a waiver takes the nearest finding of its rule. */
static void add_waiver_action(sy_buffer *out, const sy_lsp_draft *draft,
                              const sayso_finding *finding) {
    uint32_t end = finding->place.paragraph ? span_of_place(draft, finding->place).byte_end
                                            : (uint32_t)draft->text.size;
    sy_buffer text = {0};
    sy_json_open_object(out, NULL);
    sy_buffer_format(&text, "Waive this finding: %s (%s)", finding->rule->heading,
                     finding->rule->name);
    add_built(out, "title", &text);
    sy_json_add_string(out, "kind", "quickfix");
    sy_json_open_array(out, "diagnostics");
    add_finding(out, draft, finding);
    sy_json_close_array(out);
    sy_json_open_object(out, "edit");
    sy_json_open_object(out, "changes");
    sy_json_open_array(out, draft->uri);
    sy_json_open_object(out, NULL);
    add_range(out, draft, (sayso_span){end, end});
    sy_buffer_format(&text, "<!-- sayso-ignore %s -->", finding->rule->name);
    add_built(out, "newText", &text);
    sy_json_close_object(out);
    sy_json_close_array(out);
    sy_json_close_object(out);
    sy_json_close_object(out);
    sy_json_close_object(out);
}

void sy_add_waiver_actions(sy_buffer *out, const char *key, const sy_lsp_draft *draft,
                           sy_position start, sy_position end) {
    sy_json_open_array(out, key);
    for (uint32_t i = 0; draft->findings && i < draft->findings->count; i++) {
        sayso_span span = span_of_place(draft, draft->findings->items[i].place);
        if (span.byte_start <= sy_offset_at(&draft->lines, end, draft->unit) &&
            span.byte_end >= sy_offset_at(&draft->lines, start, draft->unit))
            add_waiver_action(out, draft, &draft->findings->items[i]);
    }
    sy_json_close_array(out);
}

/* ---- Statements and sources ---- */

static void describe_source(sy_buffer *text, const sayso_source *source) {
    sy_buffer_add_string(text, sayso_kind_name(source->kind));
    const char *details[] = {source->role, source->organization};
    for (size_t i = 0; i < SY_COUNT(details); i++)
        if (details[i])
            sy_buffer_format(text, ", %s", details[i]);
}

static void describe_statement(sy_buffer *text, const sayso_result *result,
                               const sayso_statement *statement) {
    if (statement->speaker == SAYSO_NONE) {
        sy_buffer_add_string(text, "Speaker: not stated");
    } else {
        sy_buffer_format(text, "Speaker: %s", result->sources[statement->speaker].name);
        for (uint32_t i = 0; i < statement->co_speaker_count; i++)
            sy_buffer_format(text, " and %s", result->sources[statement->co_speakers[i]].name);
        if (statement->via != SAYSO_NONE)
            sy_buffer_format(text, ", according to %s", result->sources[statement->via].name);
        sy_buffer_add_string(text, "\nKind: ");
        describe_source(text, &result->sources[statement->speaker]);
    }
    sy_buffer_format(text, "\nStance: %s", sayso_stance_name(statement->stance));
}

/* The span of the statement that holds the offset, or an empty one. */
static sayso_span span_holding(const sy_lsp_draft *draft, const sayso_statement *statement,
                               uint32_t offset) {
    const sayso_spans parts[] = {statement->source, statement->cue, statement->content};
    for (size_t i = 0; i < SY_COUNT(parts); i++) {
        for (uint32_t k = 0; k < parts[i].count; k++) {
            sayso_span span = span_in_editor(draft, parts[i].items[k]);
            if (span.byte_start <= offset && offset < span.byte_end)
                return span;
        }
    }
    return (sayso_span){0};
}

/* From the last statement back, so that one inside another is met first. */
void sy_add_hover(sy_buffer *out, const char *key, const sy_lsp_draft *draft, sy_position at) {
    for (uint32_t i = draft->result ? draft->result->statement_count : 0; i--;) {
        const sayso_statement *statement = &draft->result->statements[i];
        sayso_span span =
            span_holding(draft, statement, sy_offset_at(&draft->lines, at, draft->unit));
        if (!span.byte_end || statement->mode != SAYSO_MODE_SAID)
            continue;
        sy_buffer text = {0};
        describe_statement(&text, draft->result, statement);
        sy_json_open_object(out, key);
        sy_json_open_object(out, "contents");
        sy_json_add_string(out, "kind", "plaintext");
        add_built(out, "value", &text);
        sy_json_close_object(out);
        add_range(out, draft, span);
        sy_json_close_object(out);
        return;
    }
    sy_json_add_null(out, key);
}

static void add_symbol(sy_buffer *out, const sy_lsp_draft *draft, const sayso_source *source,
                       sayso_span span) {
    static const int kinds[] = {[SAYSO_KIND_PERSON] = SYMBOL_OBJECT,
                                [SAYSO_KIND_ORGANIZATION] = SYMBOL_NAMESPACE,
                                [SAYSO_KIND_DOCUMENT] = SYMBOL_FILE,
                                [SAYSO_KIND_ANONYMOUS] = SYMBOL_NULL,
                                [SAYSO_KIND_GROUP] = SYMBOL_ARRAY};
    sy_buffer text = {0};
    describe_source(&text, source);
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "name", source->name);
    sy_json_add_integer(out, "kind", kinds[source->kind]);
    add_built(out, "containerName", &text);
    sy_json_open_object(out, "location");
    sy_json_add_string(out, "uri", draft->uri);
    add_range(out, draft, span_in_editor(draft, span));
    sy_json_close_object(out);
    sy_json_close_object(out);
}

/* Each source stands where it first says something. */
void sy_add_outline(sy_buffer *out, const char *key, const sy_lsp_draft *draft) {
    const sayso_result *result = draft->result;
    sy_arena scratch = {0};
    bool *listed = result ? SY_NEW(&scratch, bool, result->source_count) : NULL;
    sy_json_open_array(out, key);
    for (uint32_t i = 0; listed && i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        sayso_spans at = statement->source.count ? statement->source : statement->content;
        for (uint32_t k = 0; at.count && k <= statement->co_speaker_count; k++) {
            int32_t source = k ? statement->co_speakers[k - 1] : statement->speaker;
            if (source == SAYSO_NONE || listed[source] || statement->mode != SAYSO_MODE_SAID)
                continue;
            listed[source] = true;
            add_symbol(out, draft, &result->sources[source], at.items[0]);
        }
    }
    sy_json_close_array(out);
    out->failed |= scratch.failed;
    sy_arena_free(&scratch);
}
