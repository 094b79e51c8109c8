/* What the writers of a result share. */
#ifndef SY_WRITE_H
#define SY_WRITE_H

#include "base/buffer.h"
#include "base/positions.h"
#include "sayso.h"
#include "write/page.h"

enum { SY_CONFIDENCE_PLACES = 3 };

/* Each sets `failed` on its output when memory runs out. */
void sy_write_json(sy_buffer *out, const sayso_result *result, const sayso_write_options *options);
void sy_write_csv(sy_buffer *out, const sayso_result *result, const sayso_write_options *options);
void sy_write_sheet(sy_page *page, const sayso_result *result, const sayso_write_options *options);
/* A result that was read back, or is not in English, has no parse and gives only its heading. */
void sy_write_conllu(sy_buffer *out, const sayso_result *result);
const char *sy_csv_header(const sayso_write_options *options);
/* The same, with a column for each name that the articles keep as their `extra`. */
void sy_write_csv_header(sy_buffer *out, const sayso_write_options *options,
                         const char *const *keep, uint32_t keep_count);

/* Whether reports and counts take it in. What is unsaid they never do. */
static inline bool sy_statement_counts(const sayso_statement *statement, bool thoughts) {
    return statement->mode == SAYSO_MODE_SAID ||
           (thoughts && statement->mode == SAYSO_MODE_THOUGHT);
}

/* From the first to the last byte of its source, cue and content. */
sayso_span sy_statement_span(const sayso_statement *statement);
/* The paragraph that a statement's words begin in, from 1. */
uint32_t sy_statement_paragraph(const sayso_result *result, const sayso_statement *statement);

#endif
