/* A draft that is open in the editor, and what was last found in it. */
#ifndef SY_LSP_DRAFTS_H
#define SY_LSP_DRAFTS_H

#include <jansson.h>

#include "base/positions.h"
#include "check/check.h"
#include "lsp/server.h"

typedef struct sy_lsp_draft {
    struct sy_lsp_draft *next;
    char *uri;
    int64_t version;
    bool markdown;
    sy_unit unit; /* of the columns that the editor counts in */
    sy_buffer text;
    bool analysed, published; /* since it last changed */
    sy_readings readings;     /* an edit leaves most sentences as they were */

    sy_arena arena;
    sy_lines lines, story_lines; /* of `text`, and of the result's */
    sayso_result *result;        /* NULL where there is no story, or a problem */
    sayso_findings *findings;
    sayso_error problem; /* with the text or the house style */
} sy_lsp_draft;

/* From a TextDocumentItem. NULL when memory ran out. */
sy_lsp_draft *sy_lsp_draft_open(const json_t *item, sy_unit unit);
void sy_lsp_draft_close(sy_lsp_draft *draft);
/* Applies a TextDocumentContentChangeEvent. False for one that is malformed. */
bool sy_lsp_draft_change(sy_lsp_draft *draft, const json_t *change);
/* Does nothing unless the draft has changed. */
void sy_lsp_draft_analyze(sy_lsp_draft *draft, sayso_analyzer *analyzer,
                          const sy_lsp_options *options);

/* False unless it is a Position. */
bool sy_read_position(const json_t *json, sy_position *position);

/* ---- What the editor is told of an analysed draft. Each adds one value under `key`. ---- */

void sy_add_diagnostics(sy_buffer *out, const char *key, const sy_lsp_draft *draft);
void sy_add_hover(sy_buffer *out, const char *key, const sy_lsp_draft *draft, sy_position at);
void sy_add_outline(sy_buffer *out, const char *key, const sy_lsp_draft *draft);
/* For the findings that touch the range. */
void sy_add_waiver_actions(sy_buffer *out, const char *key, const sy_lsp_draft *draft,
                           sy_position start, sy_position end);

#endif
