/* Finds sentences that go on reporting a source with no new cue, and adds them to the statement
 * that they go on from. */
#include "analyze/statements/coverage.h"
#include "syntax/verb_groups.h"

enum { MOST_SENTENCES = 3, MOST_ITEMS = 12 };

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

/* A whole sentence that belongs to no statement. */
static bool is_free(const sy_coverage *coverage, sy_range sentence) {
    for (uint32_t at = sentence.token_start; at < sentence.token_end; at++)
        if (coverage->roles[at] != SY_ROLE_NONE)
            return false;
    return !sy_wordlike_at(coverage->document, sentence.token_end - 1);
}

/* "Ruiz said the port would shut. The ferries would go to Westmere." */
static bool keeps_reported_tense(const sy_document *document, sy_range sentence) {
    for (uint32_t at = sentence.token_start; at < sentence.token_end; at++)
        if (sy_finite_verb_at(document, at))
            return sy_verb_group_of(&document->tree, at).modality == SY_MODALITY_CONDITIONAL &&
                   !sy_quoted_at(document, at);
    return false;
}

/* Whether the same source is cited again straight after a sentence, in the same paragraph. */
static bool is_enclosed(const sy_coverage *coverage, const sy_statement *report,
                        sy_range sentence) {
    const sy_document *document = coverage->document;
    const sy_text *text = &document->text;
    if (sentence.token_end == sy_paragraph_at(document, sentence.token_start).token_end)
        return false;
    const sy_statement *next = report_in(coverage, sy_sentence_at(document, sentence.token_end));
    if (!next || sy_length(next->source) > 1)
        return false;
    /* A sentence about someone may be what brings that person in as the next speaker. */
    if (sy_match_in(&document->tree, SY_REPORTS_PERSON_IN_FOCUS, sentence, NULL))
        return false;
    return SY_HAS(document, next->source.token_start, PRONOUNS, SUBJECT) ||
           text->tokens.items[next->source.token_start].word ==
               text->tokens.items[report->source.token_end - 1].word;
}

static bool is_list_item(const sy_document *document, uint32_t at) {
    return sy_kind_at(document, at, SY_TOKEN_SYMBOL) ||
           sy_kind_at(document, at, SY_TOKEN_PUNCTUATION);
}

/* "The report found:" takes in the paragraph, or the list, that follows. */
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
        sy_statement *report = report_in(coverage, opening);
        if (!report)
            continue;
        if (sy_mark_at(document, opening.token_end - 1, ":")) {
            add_block(coverage, report, opening.token_end);
            continue;
        }
        if (sy_quoted_at(document, opening.token_start) ||
            sy_quoted_at(document, opening.token_end - 1))
            continue;
        for (uint32_t next = i + 1; next < SY_MIN(sentences->count, i + 1 + MOST_SENTENCES);
             next++) {
            sy_range sentence = sentences->items[next];
            if (sy_flag_at(document, sentence.token_start, SY_STARTS_PARAGRAPH) ||
                !is_free(coverage, sentence) ||
                !(keeps_reported_tense(document, sentence) ||
                  is_enclosed(coverage, report, sentence)))
                break;
            sy_give_content(coverage, report, sentence);
        }
    }
}
