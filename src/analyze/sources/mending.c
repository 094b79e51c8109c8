/* Drops what the network took for a statement and is none, and mends the parts of the rest. */
#include "analyze/sources/uncued.h"

enum { REACH = 40 };

bool sy_withholds_name(const sy_document *document, sy_range range) {
    for (uint32_t at = range.token_start; at < SY_MIN(range.token_end, range.token_start + REACH);
         at++)
        if (sy_phrase_at(document, SY_LEX_ANONYMITY_PHRASES, at).length)
            return true;
    return false;
}

/* "who asked not to be named" gives the terms on which someone spoke, and not what they said. */
static bool states_terms(const sy_document *document, const sy_statement *statement) {
    sy_range cue = statement->cue;
    for (uint32_t at = cue.token_start; at < cue.token_end; at++)
        if (sy_in(document, SY_LEX_REPORTING_VERBS, at) && !SY_IS(document, at, "asked"))
            return false;
    uint32_t end = SY_MIN(cue.token_end + 3, sy_sentence_at(document, cue.token_start).token_end);
    return !sy_quoted_at(document, end - 1) &&
           sy_withholds_name(document, (sy_range){cue.token_start, end});
}

/* "The storm claimed three lives", "paid according to seniority" */
static bool is_other_sense(const sy_document *document, const sy_statement *statement) {
    uint32_t cue = statement->cue.token_start, next = statement->cue.token_end;
    if (SY_IS(document, cue, "according"))
        return sy_wordlike_at(document, cue - 1) && !sy_capital_at(document, cue) &&
               sy_pos_at(document, next) == SY_POS_NOUN && !sy_capital_at(document, next) &&
               !sy_wordlike_at(document, next + 1) && !sy_read_noun(document, next).class;
    if (!sy_among(document, next - 1, " claimed claims claiming added adds adding ") ||
        !statement->content.count || statement->content.items[0].token_start != next)
        return false;
    sy_range content = statement->content.items[0];
    for (uint32_t at = next; at < SY_MIN(content.token_end, next + REACH); at++) {
        if (sy_quoted_at(document, at) || sy_finite_verb_at(document, at) ||
            SY_IS(document, at, "that"))
            return false;
        if (SY_IS(document, at, "and"))
            break;
    }
    return sy_pos_at(document, next) == SY_POS_NUMBER || SY_IS(document, next - 1, "added") ||
           sy_among(document, next + 1, " life lives ");
}

/* The name or pronoun straight before a cue is its source, when the network took one from another
 * sentence or took the listener: "Ruiz said to Okafor". */
static void mend_source(sy_coverage *coverage, sy_statement *statement) {
    const sy_document *document = coverage->document;
    uint32_t cue = statement->cue.token_start;
    sy_range source = statement->source;
    if (sy_flag_at(document, cue, SY_STARTS_SENTENCE) || coverage->roles[cue - 1] == SY_ROLE_CUE ||
        sy_range_empty(source) || !sy_finite_verb_at(document, cue) || sy_quoted_at(document, cue))
        return;
    bool elsewhere = !sy_holds(sy_sentence_at(document, cue), source.token_end - 1);
    bool listener = source.token_start == statement->cue.token_end &&
                    SY_IS(document, source.token_start - 1, "to");
    if (!elsewhere && !listener)
        return;
    if (sy_among(document, cue - 1, " he she "))
        statement->source = (sy_range){cue - 1, cue};
    else if (sy_entity_type_at(document, cue - 1) == SY_ENTITY_PERSON)
        statement->source = (sy_range){
            document->entities.items[document->entity_at[cue - 1]].range.token_start, cue};
    else
        return;
    sy_mark_source(coverage, statement);
}

/* "WESTHAVEN (Courier) - Ana Ruiz said" */
static void cut_off_dateline(sy_coverage *coverage, sy_statement *statement) {
    const sy_document *document = coverage->document;
    sy_range source = statement->source;
    if (sy_range_empty(source))
        return;
    uint32_t start =
        sy_sentence_body(document, sy_sentence_at(document, source.token_start)).token_start;
    if (!sy_holds(source, start))
        return;
    sy_release(coverage, statement, (sy_range){source.token_start, start});
    statement->source.token_start = start;
}

/* In "confirmed to the Courier that…", who was told belongs to the cue. */
static void take_in_listener(sy_coverage *coverage, sy_statement *statement) {
    const sy_document *document = coverage->document;
    uint32_t at = statement->cue.token_end;
    at += sy_among(document, at, " to for ");
    if (!sy_among(document, at - 1, " to for ") || !sy_in(document, SY_LEX_REPORTING_VERBS, at - 2))
        return;
    at += SY_IS(document, at, "the");
    if (sy_entity_type_at(document, at) != SY_ENTITY_ORGANIZATION)
        return;
    uint32_t end = document->entities.items[document->entity_at[at]].range.token_end;
    for (at = statement->cue.token_end; at < end; at++)
        if (coverage->roles[at] != SY_ROLE_NONE)
            return;
    statement->cue.token_end = end;
}

/* “…,” Ruiz said. The fleet has 80 buses. What follows a quotation's tag is the writer's own. */
static void stop_after_quotation(sy_coverage *coverage, const sy_statement *statement) {
    const sy_document *document = coverage->document;
    if (statement->content.count < 2 ||
        !sy_quoted_at(document, statement->content.items[0].token_start))
        return;
    sy_range last = statement->content.items[statement->content.count - 1];
    if (!sy_flag_at(document, last.token_start, SY_STARTS_SENTENCE))
        return;
    for (uint32_t at = last.token_start;
         at < SY_MIN(last.token_end + 2, document->text.tokens.count); at++)
        if (sy_quoted_at(document, at) || sy_kind_at(document, at, SY_TOKEN_CLOSE_QUOTE))
            return;
    sy_release(coverage, statement, last);
}

void sy_mend_statements(sy_coverage *coverage) {
    const sy_document *document = coverage->document;
    for (uint32_t i = 0; i < document->statements.count; i++) {
        sy_statement *statement = &document->statements.items[i];
        if (sy_is_refusal(statement) || sy_range_empty(statement->cue))
            continue;
        if (states_terms(document, statement) || is_other_sense(document, statement))
            sy_drop_statements(coverage, statement->cue);
        else {
            mend_source(coverage, statement);
            cut_off_dateline(coverage, statement);
            take_in_listener(coverage, statement);
            stop_after_quotation(coverage, statement);
        }
    }
}
