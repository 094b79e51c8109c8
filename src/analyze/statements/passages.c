/* Gives the paragraph or list that follows "The report found:" to that statement. */
#include "analyze/statements/coverage.h"

enum { MOST_ITEMS = 12 };

/* The statement with a source and a verb of telling that a sentence holds, or NULL. */
static sy_statement *report_in(const sy_coverage *coverage, sy_range sentence) {
    for (uint32_t at = sentence.token_end; at-- > sentence.token_start;)
        if (coverage->roles[at] == SY_ROLE_CUE &&
            sy_in(coverage->document, SY_LEX_TELLING_VERBS, at)) {
            sy_statement *statement = sy_owner_at(coverage, at);
            return sy_range_empty(statement->source) || sy_is_refusal(statement) ? NULL : statement;
        }
    return NULL;
}

static bool is_list_item(const sy_document *document, uint32_t at) {
    return sy_kind_at(document, at, SY_TOKEN_SYMBOL) ||
           sy_kind_at(document, at, SY_TOKEN_PUNCTUATION);
}

static void add_block(sy_coverage *coverage, sy_statement *report, uint32_t start) {
    const sy_document *document = coverage->document;
    bool list = is_list_item(document, start);
    for (uint32_t item = 0; item < (list ? MOST_ITEMS : 1) && start < document->text.tokens.count;
         item++) {
        sy_range block = sy_paragraph_at(document, start);
        if (sy_quoted_at(document, start) || is_list_item(document, start) != list ||
            report_in(coverage, block) || sy_mark_at(document, block.token_end - 1, ":"))
            return;
        sy_give_content(coverage, report, (sy_range){start + list, block.token_end});
        start = block.token_end;
    }
}

void sy_add_passages(sy_coverage *coverage) {
    const sy_document *document = coverage->document;
    const sy_ranges *sentences = &document->text.sentences;
    for (uint32_t i = 0; i + 1 < sentences->count; i++) {
        sy_range opening = sentences->items[i];
        sy_statement *report =
            sy_mark_at(document, opening.token_end - 1, ":") ? report_in(coverage, opening) : NULL;
        if (report)
            add_block(coverage, report, opening.token_end);
    }
}
