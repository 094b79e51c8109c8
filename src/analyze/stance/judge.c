/* Gives each statement its form and stance. */
#include "analyze/stages.h"
#include "analyze/stance/holders.h"
#include "analyze/stance/responses.h"
#include "analyze/words.h"
#include "lang/stance.h"
#include "match/patterns.h"

enum {
    LONGEST_TITLE = 12,
    OPENING_SENTENCES = 3, /* later ones have moved on from the question that was put */
    DENYING_SENTENCES = 6
};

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
            } else {
                reported |= !sy_match_at(&document->tree, SY_PARTS_JOINT, at, NULL);
            }
        }
    }
    if (reported)
        return quoted ? SAYSO_FORM_MIXED : SAYSO_FORM_INDIRECT;
    return quoted || titled ? SAYSO_FORM_DIRECT : SAYSO_FORM_INDIRECT;
}

/* Whether the words just before or after a statement's first content speak of a charge. */
static bool near_charge(const sy_document *document, const sy_statement *statement) {
    const sy_text *text = &document->text;
    sy_range first = statement->content.items[0];
    uint32_t sentence = text->tokens.items[sy_statement_extent(statement).token_start].sentence;
    uint32_t from = text->sentences.items[sentence ? sentence - 1 : 0].token_start;
    uint32_t to = sy_sentence_at(document, first.token_end - 1).token_end;
    sy_range before = {first.token_start - SY_MIN(first.token_start - from, SY_PATTERN_REACH),
                       first.token_start};
    sy_range after = {first.token_end, SY_MIN(to, first.token_end + SY_PATTERN_REACH)};
    return sy_match_in(&document->tree, SY_PARTS_CHARGE, before, NULL) ||
           sy_match_in(&document->tree, SY_PARTS_CHARGE, after, NULL);
}

/* “These claims are false”, “We deny it”, "said it would not comment" */
static sayso_stance stance_at(const sy_document *document, const sy_statement *statement,
                              uint32_t at) {
    const sy_tree *tree = &document->tree;
    sy_hit hit;
    sy_response response;
    if (sy_match_at(tree, SY_WORDING, at, &hit)) {
        bool own = hit.pattern == SY_WORDING_OWN_DENIAL || hit.pattern == SY_WORDING_OWN_REFUSAL;
        if ((own && !sy_said_of_self(document, statement, at)) ||
            (hit.pattern == SY_WORDING_REPLY && !near_charge(document, statement)))
            return SAYSO_STANCE_ASSERTS;
        return hit.pattern == SY_WORDING_CONFIRMS      ? SAYSO_STANCE_CONFIRMS
               : hit.pattern == SY_WORDING_OWN_REFUSAL ? SAYSO_STANCE_DECLINES
                                                       : SAYSO_STANCE_DENIES;
    }
    if (!sy_read_response(tree, at, &response) || !response.by_subject ||
        (response.stance != SAYSO_STANCE_DENIES && response.stance != SAYSO_STANCE_DECLINES) ||
        (response.stance == SAYSO_STANCE_DENIES &&
         sy_match_at(tree, SY_PARTS_NOT_MAIN_VERB, at, NULL)) ||
        !sy_said_of_self(document, statement, response.cue.token_start))
        return SAYSO_STANCE_ASSERTS;
    return response.stance;
}

/* The words of a statement inside this one speak for that one alone. */
static sayso_stance stance_of_content(const sy_document *document, const sy_owners *owners,
                                      int32_t index) {
    const sy_statement *statement = &document->statements.items[index];
    sayso_stance stance = SAYSO_STANCE_ASSERTS;
    uint32_t sentences = 0;
    for (uint32_t i = 0; i < statement->content.count; i++) {
        sy_range part = statement->content.items[i];
        for (uint32_t at = part.token_start; at < part.token_end && sentences <= DENYING_SENTENCES;
             at++) {
            sentences += sy_flag_at(document, at, SY_STARTS_SENTENCE);
            if (owners->content[at] != index || owners->cue[at] != SAYSO_NONE)
                continue;
            sayso_stance found = stance_at(document, statement, at);
            /* “We can't discuss the case, but the claim is false” is a denial above all. */
            if (found == SAYSO_STANCE_DENIES)
                return found;
            if (!stance && sentences <= OPENING_SENTENCES)
                stance = found;
        }
    }
    return stance;
}

/* “I never met him”, straight after a charge or the speaker's own denial. */
static bool answers_with_no(const sy_document *document, int32_t index) {
    const sy_statement *statement = &document->statements.items[index];
    const sy_token *tokens = document->text.tokens.items;
    if (!statement->content.count || !sy_match_at(&document->tree, SY_PARTS_FLAT_NO,
                                                  statement->content.items[0].token_start, NULL))
        return false;
    const sy_statement *previous = index ? statement - 1 : statement;
    return (previous->stance == SAYSO_STANCE_DENIES && previous->speaker == statement->speaker &&
            tokens[sy_statement_extent(statement).token_start].sentence <=
                tokens[sy_statement_extent(previous).token_end - 1].sentence + 1) ||
           near_charge(document, statement);
}

static sayso_stance stance_of(const sy_document *document, const sy_owners *owners, int32_t index) {
    const sy_statement *statement = &document->statements.items[index];
    if (statement->mode != SAYSO_MODE_SAID)
        return SAYSO_STANCE_ASSERTS;
    /* The cue may have settled it, or undo what follows: "did not call the report false". */
    if (statement->stance || sy_match_in(&document->tree, SY_PARTS_NEGATIVE, statement->cue, NULL))
        return statement->stance;
    sayso_stance stance = stance_of_content(document, owners, index);
    if (statement->turn) /* In talk, "that's correct" and "I never" are everyday words. */
        return stance == SAYSO_STANCE_CONFIRMS ? SAYSO_STANCE_ASSERTS : stance;
    return !stance && answers_with_no(document, index) ? SAYSO_STANCE_DENIES : stance;
}

/* A cue takes in who was told: "confirmed to the Courier". */
static void take_in_addressee(const sy_document *document, sy_statement *statement) {
    uint32_t end = statement->cue.token_end;
    uint32_t start = statement->content.count ? statement->content.items[0].token_start : 0;
    sy_hit hit;
    if (start > end && statement->source.token_end <= end &&
        sy_match_at(&document->tree, SY_PARTS_ADDRESSEE, end - 1, &hit) &&
        hit.range.token_end >= start)
        statement->cue.token_end = start;
}

void sy_judge_statements(sy_document *document) {
    sy_arena scratch = {0};
    sy_owners owners;
    document->arena.failed |= !sy_find_owners(&scratch, document, &owners);
    for (int32_t i = 0; !scratch.failed && i < (int32_t)document->statements.count; i++) {
        sy_statement *statement = &document->statements.items[i];
        statement->form = statement->turn ? SAYSO_FORM_DIRECT : form_of(document, statement);
        statement->stance = stance_of(document, &owners, i);
        if (statement->stance == SAYSO_STANCE_CONFIRMS)
            take_in_addressee(document, statement);
    }
    sy_arena_free(&scratch);
}
