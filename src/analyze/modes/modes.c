#include "analyze/modes/modes.h"

#include "analyze/stages.h"
#include "base/asset.h"
#include "lang/modes.h"
#include "match/patterns.h"
#include "syntax/clauses.h"
#include "syntax/noun_phrases.h"

SY_ASSET(sy_mode_head);

enum { SAID, THOUGHT, ACT, UNSAID }; /* train/heads/mode/classes.txt */

/* Above a half, since a wrong credit does more harm than a missed one. */
static const float LEAST_CHANCE_SAID = 0.6F;
static const float CHANCE_OF_PLAIN = 0.999F;

uint32_t sy_cue_predicate(const sy_tree *tree, sy_range cue) {
    sy_relations no_predicate = SY_REL(AUX) | SY_REL(AUXPASS) | SY_REL(AMOD) | SY_REL(ACL);
    for (uint32_t at = cue.token_end; at-- > cue.token_start;)
        if (sy_is_verb(tree, at) && !sy_attached_as(tree, at, no_predicate))
            return at;
    return sy_range_head(tree, cue);
}

bool sy_is_unrealized(const sy_tree *tree, uint32_t verb) {
    if (!sy_is_verb(tree, verb) || sy_attached_as(tree, verb, SY_REL(PREP)))
        return false;
    if (sy_match_at(tree, SY_UNSAID, verb, NULL))
        return true;
    sy_clause clause = sy_clause_of(tree, verb);
    sy_modality modality = clause.group.modality;
    /* The parser may take the quotation for the subject in: "Nobody," said Ruiz. */
    const sy_token *tokens = tree->text->tokens.items;
    bool by_nobody = sy_noun_phrase_of(tree, clause.subject).negated &&
                     tokens[clause.subject].quote_depth == tokens[verb].quote_depth;
    /* Left to the head: "found no evidence", "would later say" and "can be heard saying". */
    return clause.group.negation != SY_NO_TOKEN || by_nobody || clause.question ||
           clause.conditional || modality == SY_MODALITY_FUTURE ||
           modality == SY_MODALITY_NECESSARY ||
           (modality == SY_MODALITY_POSSIBLE && !clause.group.passive);
}

/* A main clause's "said" or "told" needs no head, which finds it said 999 times in 1,000. */
static bool is_plain(const sy_tree *tree, sy_range cue) {
    return cue.token_end == cue.token_start + 1 &&
           sy_match_at(tree, SY_SAID, cue.token_start, NULL) &&
           !sy_is_unrealized(tree, cue.token_start);
}

static void judge(const sy_document *document, sy_statement *statement) {
    if (is_plain(&document->tree, statement->cue)) {
        statement->said = CHANCE_OF_PLAIN;
        return;
    }
    sy_example example;
    float chances[SY_MOST_CLASSES];
    sy_example_start(&example, document->encoder, document->states);
    bool unrealized = sy_describe_statement(document, statement, &example);
    sy_predict(sy_mode_head, sy_mode_head_size, &example, chances);
    if (unrealized)
        statement->said = 0;
    else if (statement->stance) /* the pattern of a denial or confirmation is one of speech */
        statement->said = 1 - chances[UNSAID];
    else
        statement->said = chances[SAID];
    if (statement->said < LEAST_CHANCE_SAID)
        statement->mode = chances[THOUGHT] > chances[ACT] + chances[UNSAID] ? SAYSO_MODE_THOUGHT
                                                                            : SAYSO_MODE_UNSAID;
}

void sy_judge_modes(sy_document *document) {
    for (uint32_t i = 0; i < document->statements.count; i++) {
        sy_statement *statement = &document->statements.items[i];
        statement->mode = SAYSO_MODE_SAID;
        statement->said = 1;
        bool refusal = statement->stance == SAYSO_STANCE_DECLINES ||
                       statement->stance == SAYSO_STANCE_UNREACHABLE;
        if (!refusal && !sy_range_empty(statement->cue))
            judge(document, statement);
    }
}
