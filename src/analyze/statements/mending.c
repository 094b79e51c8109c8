/* Drops what the network took for a statement and is none, and mends the parts of the rest. */
#include "analyze/statements/coverage.h"
#include "syntax/clauses.h"

enum { LONGEST_GAP = 400, TERMS_REACH = 5 };

/* "who asked not to be named" gives the terms on which someone spoke, and not what they said. */
static bool states_terms(const sy_document *document, const sy_statement *statement) {
    sy_range cue = statement->cue;
    for (uint32_t at = cue.token_start; at < cue.token_end; at++)
        if (SY_HAS(document, at, TELLING_VERBS, CLAUSE))
            return false;
    sy_range around = sy_around(document, cue.token_start, sy_length(cue) + TERMS_REACH);
    const sy_withholding *terms = sy_withholding_in(document, around);
    return terms && !sy_quoted_at(document, terms->words.token_start) &&
           !(statement->content.count &&
             sy_quoted_at(document, statement->content.items[0].token_start)) &&
           (terms->words.token_end > cue.token_start || sy_holds(terms->reason, cue.token_start));
}

/* The verb of a cue that says what was done: the first that is no auxiliary. */
static uint32_t main_verb(const sy_document *document, sy_range cue) {
    uint32_t verb = SY_NO_TOKEN;
    for (uint32_t at = cue.token_end; at-- > cue.token_start;)
        if (sy_is_verb(&document->tree, at) &&
            !sy_attached_as(&document->tree, at, SY_REL(AUX) | SY_REL(AUXPASS) | SY_REL(AMOD)))
            verb = at;
    return verb;
}

/* "Furness was told that…" and "Furness is alleged to have…" are not Furness's words. */
static void mend_passive(sy_coverage *coverage, sy_statement *statement, uint32_t verb) {
    const sy_document *document = coverage->document;
    sy_clause clause = sy_clause_of(&document->tree, verb);
    if (sy_fits(document, SY_RELAYS_QUOTER, verb + 1) && clause.group.passive &&
        sy_holds(statement->source, clause.agent)) /* "Ruiz was quoted by the Courier" */
        sy_set_source(coverage, statement, sy_source_phrase(document, clause.patient, verb));
    if (!clause.group.passive || !sy_fits(document, SY_REPORTS_SPOKEN_OF, verb) ||
        statement->source.token_start > verb || sy_holds(statement->source, clause.agent))
        return;
    bool free = clause.agent != SY_NO_TOKEN && !coverage->roles[clause.agent];
    sy_set_source(coverage, statement,
                  free ? sy_mention_of(document, clause.agent).range : (sy_range){0});
}

/* A verb's subject is its source, where the network took one from another sentence, from a
 * clause inside the subject, or from whoever was told. */
static void mend_source(sy_coverage *coverage, sy_statement *statement, uint32_t verb) {
    const sy_document *document = coverage->document;
    const sy_tree *tree = &document->tree;
    sy_range source = statement->source;
    uint32_t subject = sy_child(tree, verb, SY_REL(NSUBJ));
    if (subject == SY_NO_TOKEN || sy_holds(source, subject) || sy_holds(statement->cue, subject) ||
        !sy_telling_verb_at(document, verb) || sy_quoted_at(document, subject) ||
        sy_relative_antecedent(tree, subject) != SY_NO_TOKEN)
        return;
    uint32_t head = sy_range_head(tree, source);
    bool astray = sy_range_empty(source) || !sy_holds(sy_sentence_at(document, verb), head) ||
                  (head > verb && subject < verb && sy_dominates(tree, verb, head) &&
                   coverage->roles[subject] != SY_ROLE_CONTENT) ||
                  (sy_attached_as(tree, head, SY_REL(NSUBJ)) && !coverage->roles[subject] &&
                   sy_attached_as(tree, sy_head(tree, head), SY_REL(ADVCL))) ||
                  (sy_dominates(tree, subject, head) && sy_clause_verb(tree, head) != verb);
    sy_range phrase = sy_source_phrase(document, subject, verb);
    if (astray && (coverage->roles[subject] != SY_ROLE_CONTENT || subject + 1 == verb))
        sy_set_source(coverage, statement, phrase);
}

/* The network may stop short in a phrase: "the" of "the judge", or a role before its name. */
static void complete_source(sy_coverage *coverage, sy_statement *statement) {
    const sy_document *document = coverage->document;
    sy_range source = statement->source;
    if (sy_range_empty(source))
        return;
    uint32_t end = sy_phrase_head(&document->tree, source.token_end - 1) + 1;
    const sy_entity *name = sy_entity_at(document, SY_MAX(end, source.token_end) - 1);
    end = name ? name->range.token_end : end;
    for (uint32_t at = source.token_end; at < end; at++)
        if (coverage->roles[at] || sy_possessive_at(document, at))
            return;
    name = sy_role_holder(document, sy_mention_in(document, source).head);
    if (name && name->start <= source.token_end + 1)
        end = SY_MAX(end, name->range.token_end);
    if (end > source.token_end &&
        !sy_holds((sy_range){source.token_end, end}, statement->cue.token_start))
        sy_set_source(coverage, statement, (sy_range){source.token_start, end});
}

/* Whether the token needs a later one to finish its phrase. */
static bool is_left_hanging(const sy_tree *tree, uint32_t at) {
    uint32_t object = sy_child(tree, at, SY_REL(POBJ) | SY_REL(PCOMP));
    return sy_phrase_head(tree, at) > at || (object != SY_NO_TOKEN && object > at);
}

/* Likewise in "said the depot was moved to", where the rest of the clause was said too. */
static void complete_content(sy_coverage *coverage, sy_statement *statement, sy_range part) {
    const sy_document *document = coverage->document;
    const sy_tree *tree = &document->tree;
    uint32_t last = part.token_end - 1, end = part.token_end;
    if (!sy_wordlike_at(document, last) || sy_owner_at(coverage, last) != statement ||
        !is_left_hanging(tree, last))
        return;
    uint32_t top = last;
    while (sy_head(tree, top) >= part.token_start && sy_head(tree, top) != SY_NO_TOKEN &&
           !sy_holds(statement->cue, sy_head(tree, top)))
        top = sy_head(tree, top);
    for (uint32_t limit = sy_constituent(tree, top).token_end;
         end < limit && !coverage->roles[end];)
        end++;
    while (end > part.token_end && sy_mark_at(document, end - 1, ",;:") &&
           sy_owner_at(coverage, end) != statement)
        end--;
    sy_give_content(coverage, statement, (sy_range){part.token_end, end});
}

/* "The recipients, said Ruiz, must pay" */
static void mend_inversion(sy_coverage *coverage, sy_statement *statement, uint32_t verb) {
    const sy_document *document = coverage->document;
    sy_range source = statement->source;
    sy_hit hit;
    if (source.token_end + 1 != verb ||
        !sy_match_at(&document->tree, SY_REPORTS_INVERTED, verb, &hit))
        return;
    for (uint32_t at = source.token_start; at < source.token_end; at++)
        if (sy_mark_at(document, at, ",") || sy_entity_type_at(document, at) == SY_ENTITY_PERSON)
            return;
    sy_set_source(coverage, statement, (sy_range){verb + 1, hit.range.token_end - 1});
    sy_give_content(coverage, statement, source);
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

/* Whether a sentence in the range is about someone, who may be the next to speak. */
static bool brings_someone_in(const sy_coverage *coverage, sy_range range) {
    const sy_document *document = coverage->document;
    for (uint32_t at = range.token_start;
         at < SY_MIN(range.token_end, range.token_start + LONGEST_GAP); at++)
        if (!coverage->roles[at] && sy_fits(document, SY_REPORTS_PERSON_IN_FOCUS, at))
            return true;
    return false;
}

/* A quotation with no cue goes on from a speaker. It never belongs to a later one, nor to an
 * earlier one once the story has turned to someone else. */
static void release_strays(sy_coverage *coverage, const sy_statement *statement) {
    const sy_document *document = coverage->document;
    const sy_ranges *content = &statement->content;
    uint32_t cue = statement->cue.token_start;
    sy_range sentence = sy_sentence_at(document, cue);
    uint32_t reached = sentence.token_end;
    bool cut = false, leads_in = false; /* its own words all follow the cue */
    for (uint32_t i = content->count;
         i-- > 0 && content->items[i].token_end > sentence.token_start;)
        leads_in =
            content->items[i].token_start > cue &&
            (content->items[i].token_start < reached || sy_mark_at(document, reached - 1, ":"));
    for (uint32_t i = 0; i < content->count; i++) {
        sy_range part = content->items[i];
        uint32_t last = part.token_end - 1;
        if (part.token_start >= reached && sy_quoted_at(document, part.token_start))
            cut |= brings_someone_in(coverage, (sy_range){reached, part.token_start});
        cut |= i && part.token_start > cue && sy_dash_at(document, cue); /* after a signature */
        reached = SY_MAX(reached, sy_sentence_at(document, last).token_end);
        bool apart =
            part.token_start < sy_paragraph_at(document, cue).token_start &&
            (sy_kind_at(document, last, SY_TOKEN_CLOSE_QUOTE) || !sy_quoted_at(document, last));
        if (cut ||
            ((apart || (leads_in && last < sentence.token_start && sy_quoted_at(document, last))) &&
             !sy_mark_at(document, last - 1, ",") &&
             !sy_fits(document, SY_REPORTS_POINTS_BACK, part.token_end)))
            sy_release(coverage, statement, part);
    }
}

/* The newsroom writes the dateline, whoever is cited for the sentence that it opens. */
static void release_dateline(sy_coverage *coverage, const sy_statement *statement) {
    sy_range sentence = sy_sentence_at(coverage->document, statement->cue.token_start);
    sy_range dateline = {sentence.token_start, sy_after_dateline(coverage->document, sentence)};
    if (!sy_range_empty(dateline) && dateline.token_end < statement->cue.token_start)
        sy_release(coverage, statement, dateline);
}

void sy_mend_statements(sy_coverage *coverage) {
    const sy_document *document = coverage->document;
    for (uint32_t i = 0; i < document->statements.count; i++) {
        sy_statement *statement = &document->statements.items[i];
        if (sy_is_refusal(statement) || sy_range_empty(statement->cue))
            continue;
        if (states_terms(document, statement) ||
            sy_match_in(&document->tree, SY_REPORTS_OTHER_SENSE, statement->cue, NULL)) {
            sy_drop_statements(coverage, statement->cue);
            continue;
        }
        uint32_t verb = main_verb(document, statement->cue);
        if (verb != SY_NO_TOKEN &&
            (sy_owner_at(coverage, verb) != statement || !sy_reread_quoted(coverage, verb))) {
            mend_source(coverage, statement, verb);
            mend_passive(coverage, statement, verb);
            mend_inversion(coverage, statement, verb);
        }
        complete_source(coverage, statement);
        for (uint32_t part = 0; part < statement->content.count; part++)
            complete_content(coverage, statement, statement->content.items[part]);
        release_dateline(coverage, statement);
        stop_after_quotation(coverage, statement);
        release_strays(coverage, statement);
    }
}
