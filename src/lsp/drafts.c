#include "lsp/drafts.h"

#include <stdlib.h>

#include "base/error.h"

static sy_slice text_of(const json_t *string) {
    return (sy_slice){json_is_string(string) ? json_string_value(string) : "",
                      json_string_length(string)};
}

sy_lsp_draft *sy_lsp_draft_open(const json_t *item, sy_unit unit) {
    sy_slice uri = text_of(json_object_get(item, "uri")),
             text = text_of(json_object_get(item, "text"));
    sy_lsp_draft *draft = calloc(1, sizeof *draft);
    if (!draft)
        return NULL;
    draft->uri = strdup(uri.data);
    draft->version = json_integer_value(json_object_get(item, "version"));
    draft->markdown =
        sy_slice_among(text_of(json_object_get(item, "languageId")), "markdown|gfm") ||
        sy_slice_ends(uri, ".md") || sy_slice_ends(uri, ".markdown");
    draft->unit = unit;
    sy_buffer_add(&draft->text, text.data, text.size);
    if (draft->uri)
        return draft;
    sy_lsp_draft_close(draft);
    return NULL;
}

static void forget_analysis(sy_lsp_draft *draft) {
    sayso_findings_free(draft->findings);
    sayso_result_free(draft->result);
    sy_arena_free(&draft->arena);
    draft->arena = (sy_arena){0};
    draft->findings = NULL;
    draft->result = NULL;
    draft->problem.status = SAYSO_OK;
}

void sy_lsp_draft_close(sy_lsp_draft *draft) {
    forget_analysis(draft);
    sy_arena_free(&draft->readings.arena);
    sy_buffer_free(&draft->text);
    free(draft->uri);
    free(draft);
}

bool sy_read_position(const json_t *json, sy_position *position) {
    json_int_t line, column;
    if (json_unpack((json_t *)json, "{s:I,s:I}", "line", &line, "character", &column) || line < 0 ||
        column < 0)
        return false;
    *position =
        (sy_position){(uint32_t)SY_MIN(line, INT32_MAX), (uint32_t)SY_MIN(column, INT32_MAX)};
    return true;
}

bool sy_lsp_draft_change(sy_lsp_draft *draft, const json_t *change) {
    const json_t *range = json_object_get(change, "range"),
                 *words = json_object_get(change, "text");
    sy_position start = {0}, end = {UINT32_MAX};
    if (!json_is_string(words) || (range && !json_is_null(range) &&
                                   !(sy_read_position(json_object_get(range, "start"), &start) &&
                                     sy_read_position(json_object_get(range, "end"), &end))))
        return false;
    sy_arena scratch = {0};
    sy_slice old = sy_slice_of_buffer(&draft->text), inserted = text_of(words);
    sy_lines lines = sy_lines_of(&scratch, old.data, old.size);
    sy_buffer text = {.failed = scratch.failed || (draft->text.failed && range)};
    if (!text.failed) {
        uint32_t from = sy_offset_at(&lines, start, draft->unit),
                 to = sy_offset_at(&lines, end, draft->unit);
        sy_buffer_add(&text, old.data, SY_MIN(from, to));
        sy_buffer_add(&text, inserted.data, inserted.size);
        sy_buffer_add(&text, old.data + SY_MAX(from, to), old.size - SY_MAX(from, to));
    }
    sy_arena_free(&scratch);
    sy_buffer_free(&draft->text);
    draft->text = text;
    draft->analysed = draft->published = false;
    return true;
}

/* The path of a file: URI, or NULL for a draft that is not saved here. */
static const char *path_of(sy_arena *arena, const char *uri) {
    sy_slice rest = sy_slice_of(uri);
    if (!sy_slice_take(&rest, "file:"))
        return NULL;
    if (!sy_slice_take(&rest, "//localhost"))
        sy_slice_take(&rest, "//");
    char *path = SY_NEW(arena, char, rest.size + 1), *to = path;
    for (const char *at = rest.data; path && *at; at++) {
        bool escaped = *at == '%' && sy_ascii_hex(at[1]) >= 0 && sy_ascii_hex(at[2]) >= 0;
        *to++ = (char)(escaped ? sy_ascii_hex(at[1]) * 16 + sy_ascii_hex(at[2]) : *at);
        at += escaped ? 2 : 0;
    }
    return path;
}

/* The house style is looked up each time, so that a change to it shows at the next keystroke. */
static void check(sy_lsp_draft *draft, const char *path, const sy_lsp_options *options) {
    sayso_style *style = NULL;
    if (options->style_fixed || !sayso_style_find(path ? path : ".", &style, &draft->problem))
        sy_check_with(draft->result, style ? style : options->style,
                      (sy_check_extras){.readings = &draft->readings, .without_table = true},
                      &draft->findings, &draft->problem);
    sayso_style_free(style);
}

void sy_lsp_draft_analyze(sy_lsp_draft *draft, sayso_analyzer *analyzer,
                          const sy_lsp_options *options) {
    if (draft->analysed)
        return;
    draft->analysed = true;
    forget_analysis(draft);
    sy_slice text = sy_slice_of_buffer(&draft->text);
    const char *path = path_of(&draft->arena, draft->uri);
    sayso_read_options reading = {.format = draft->markdown ? "markdown" : "text"};
    sayso_reader *reader = NULL;
    const sayso_article *article = NULL;
    if (!sayso_reader_open_memory(text.data, text.size, path, &reading, &reader, &draft->problem) &&
        !sayso_reader_next(reader, &article, &draft->problem) && article &&
        !sayso_analyze(analyzer, article, &draft->result, &draft->problem)) {
        draft->story_lines = sy_lines_of(&draft->arena, draft->result->article.text,
                                         draft->result->article.text_size);
        check(draft, path, options);
    }
    sayso_reader_free(reader);
    draft->lines = sy_lines_of(&draft->arena, text.data, text.size);
    if (draft->arena.failed || draft->text.failed) {
        forget_analysis(draft);
        (void)sy_out_of_memory(&draft->problem);
    }
}
