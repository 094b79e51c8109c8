/* Gives each statement its form, mode and stance. */
#include "analyze/stages.h"
#include "analyze/stance/content.h"

/* The values of lang/en/stance/mode-cues.txt. */
enum { SPEECH, THOUGHT, INNER_VOICE };

enum { LONGEST_TITLE = 12 };

/* Whether the quotation that opens at `at` is the name of a work, as in: liked "The Salt Road". */
static bool is_title(const sy_document *document, uint32_t at, uint32_t end, uint32_t *close) {
    uint32_t capitals = 0;
    for (*close = at + 1; *close < SY_MIN(end, at + LONGEST_TITLE); ++*close) {
        const sy_token *token = &document->text.tokens.items[*close];
        if (token->kind == SY_TOKEN_CLOSE_QUOTE)
            return capitals > 1;
        if (token->flags & SY_ALL_CAPITALS)
            return false;
        capitals += token->flags & SY_CAPITALIZED;
        if (token->kind == SY_TOKEN_WORD && !(token->flags & SY_CAPITALIZED) &&
            token->byte_end - token->byte_start > 3)
            return false;
    }
    return false;
}

static sayso_form form_of(const sy_document *document, const sy_statement *statement) {
    const sy_token *tokens = document->text.tokens.items;
    uint8_t outside =
        sy_range_empty(statement->cue) ? 0 : tokens[statement->cue.token_start].quote_depth;
    bool quoted = false, reported = false, titled = false;
    for (uint32_t i = 0; i < statement->content.count; i++) {
        sy_range part = statement->content.items[i];
        for (uint32_t at = part.token_start, close; at < part.token_end; at++) {
            if (tokens[at].kind == SY_TOKEN_OPEN_QUOTE && tokens[at].quote_depth == outside + 1 &&
                is_title(document, at, part.token_end, &close)) {
                titled = true;
                at = close;
            } else if (!sy_wordlike_at(document, at)) {
                continue;
            } else if (tokens[at].quote_depth > outside) {
                quoted = true;
            } else { /* The joints of: said that "…" and "…" */
                reported |=
                    !sy_is(&document->text, at, "that") && !sy_is(&document->text, at, "and");
            }
        }
    }
    if (reported)
        return quoted ? SAYSO_FORM_MIXED : SAYSO_FORM_INDIRECT;
    return quoted || titled ? SAYSO_FORM_DIRECT : SAYSO_FORM_INDIRECT;
}

/* A word of speech anywhere in the cue outweighs one of thought: "voiced the hope". */
static sayso_mode mode_of(const sy_document *document, const sy_statement *statement) {
    int kind = SPEECH;
    for (sy_range cue = statement->cue; cue.token_start < cue.token_end; cue.token_start++) {
        sy_match word =
            sy_lexicon_match(document->lexicons, SY_LEX_MODE_CUES, &document->text, cue);
        if (word.length && word.value == SPEECH)
            return SAYSO_MODE_SAID;
        kind = SY_MAX(kind, word.value);
        cue.token_start += word.length ? word.length - 1 : 0;
    }
    /* Words in quotation marks were spoken, even after "he fears". */
    return kind == INNER_VOICE || (kind == THOUGHT && statement->form != SAYSO_FORM_DIRECT)
               ? SAYSO_MODE_THOUGHT
               : SAYSO_MODE_SAID;
}

static sayso_stance stance_of_cue(const sy_document *document, const sy_statement *statement) {
    for (uint32_t at = statement->cue.token_start; at < statement->cue.token_end; at++) {
        sy_match verb = sy_phrase_at(document, SY_LEX_STANCE_VERBS, at);
        if (!verb.length)
            continue;
        sayso_stance stance =
            sy_stance_of_verb(document, at, sy_rest_of_clause(document, at + verb.length));
        /* A court that rejects a claim rules on it. */
        if (stance == SAYSO_STANCE_DENIES && verb.value == REJECT &&
            sy_holds(document, SY_LEX_STANCE_COURTS, sy_opening(statement->source, 6)))
            continue;
        if (stance)
            return stance;
    }
    return SAYSO_STANCE_ASSERTS;
}

/* Whether a statement comes straight after a charge or a denial, in a sentence of the reporter's.
 */
static bool answers_charge(const sy_document *document, const sy_statement *statement,
                           const sy_statement *previous) {
    const sy_token *tokens = document->text.tokens.items;
    uint32_t start = sy_statement_extent(statement).token_start;
    if (previous && previous->stance == SAYSO_STANCE_DENIES &&
        previous->speaker == statement->speaker &&
        tokens[start].sentence <= tokens[sy_statement_extent(previous).token_end - 1].sentence + 1)
        return true;
    return sy_near_charge(document, statement);
}

static sayso_stance stance_of(const sy_document *document, const sy_statement *statement,
                              const sy_statement *previous) {
    sayso_stance by_cue = stance_of_cue(document, statement);
    if (by_cue || statement->mode == SAYSO_MODE_THOUGHT)
        return by_cue;
    /* "did not call the report false" */
    if (sy_holds(document, SY_LEX_STANCE_NEGATIONS, statement->cue))
        return SAYSO_STANCE_ASSERTS;
    sayso_stance stance = sy_stance_of_content(document, statement);
    if (!stance && sy_opens_with_no(document, statement) &&
        answers_charge(document, statement, previous))
        return SAYSO_STANCE_DENIES;
    return stance;
}

/* A cue that ends in a preposition takes in who was told: "confirmed to the Courier". */
static void take_in_addressee(const sy_document *document, sy_statement *statement) {
    uint32_t end = statement->cue.token_end;
    if (sy_range_empty(statement->cue) || !statement->content.count ||
        statement->source.token_end > end ||
        !(sy_is(&document->text, end - 1, "to") || sy_is(&document->text, end - 1, "for")))
        return;
    uint32_t start = statement->content.items[0].token_start;
    if (start > end && sy_noun_phrase_from(document, end).token_end >= start)
        statement->cue.token_end = start;
}

void sy_judge_statements(sy_document *document) {
    for (uint32_t i = 0; i < document->statements.count; i++) {
        sy_statement *statement = &document->statements.items[i];
        statement->form = form_of(document, statement);
        if (statement->stance) /* sy_add_refusals has settled it */
            continue;
        statement->mode = mode_of(document, statement);
        statement->stance = stance_of(document, statement, i ? statement - 1 : NULL);
        if (statement->stance)
            statement->mode = SAYSO_MODE_SAID;
        if (statement->stance == SAYSO_STANCE_CONFIRMS)
            take_in_addressee(document, statement);
    }
}
