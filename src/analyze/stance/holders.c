#include "analyze/stance/holders.h"

#include "analyze/stance/responses.h"
#include "analyze/tokens.h"
#include "lang/stance.h"
#include "syntax/noun_phrases.h"

enum {
    LONGEST_SOURCE = 16,
    DEEPEST_OWN_PRONOUN = 6 /* further into reported speech, "he" is as likely to be someone else */
};

/* "Acme said Acme would not comment", "she said she would not" */
static bool repeats_source(const sy_tree *tree, sy_range source, uint32_t at) {
    const sy_token *tokens = tree->text->tokens.items;
    for (uint32_t i = source.token_start; i < source.token_end; i++)
        if (tokens[i].word == tokens[at].word &&
            (tree->nodes[i].entity || i + 1 == source.token_end))
            return true;
    return false;
}

/* How many words the token is into its part of the content, or its sentence if that is fewer. */
static uint32_t depth_in_content(const sy_document *document, const sy_statement *statement,
                                 uint32_t at) {
    uint32_t start = sy_around(document, at, SY_PATTERN_REACH).token_start;
    if (at <= statement->content.items[0].token_start)
        return 0;
    for (uint32_t i = 0; i < SY_MIN(statement->content.count, SY_PATTERN_REACH); i++)
        if (statement->content.items[i].token_start <= at)
            start = SY_MAX(start, statement->content.items[i].token_start);
    return at - start - (at > start && !sy_wordlike_at(document, start));
}

/* Whether "he", "she" or "they" in reported speech can be the source. */
static bool agrees(const sy_document *document, sy_range source, uint32_t pronoun) {
    const sy_tree *tree = &document->tree;
    uint32_t head = sy_range_head(tree, source);
    if (sy_range_empty(source) || sy_pos(tree, head) == SY_POS_PRONOUN)
        return false;
    bool person = tree->nodes[head].entity == SY_ENTITY_PERSON;
    if (!sy_fits(document, SY_PARTS_ONE_PERSON, pronoun))
        return !person && sy_fits(document, SY_PARTS_SEVERAL, pronoun);
    return person || !(tree->nodes[head].entity || sy_noun_phrase_of(tree, head).plural ||
                       sy_fits(document, SY_PARTS_BODY, head));
}

/* “The department does not comment,” the DHS said. */
static bool describes_organization(const sy_document *document, sy_range source, uint32_t noun) {
    const sy_tree *tree = &document->tree;
    return !sy_range_empty(source) && !tree->nodes[noun].entity &&
           sy_fits(document, SY_PARTS_BODY, noun) &&
           tree->nodes[sy_range_head(tree, source)].entity == SY_ENTITY_ORGANIZATION;
}

bool sy_said_of_self(const sy_document *document, const sy_statement *statement, uint32_t verb) {
    const sy_tree *tree = &document->tree;
    uint32_t subject = sy_auxiliaries_start(tree, verb) - 1;
    subject -= sy_kind_at(document, subject, SY_TOKEN_OPEN_QUOTE) &&
               sy_pos(tree, subject - 1) == SY_POS_PRONOUN; /* it “wholly rejects” */
    uint32_t depth = depth_in_content(document, statement, subject + 1);
    sy_range source = statement->source;
    source.token_end = SY_MIN(source.token_end, source.token_start + LONGEST_SOURCE);
    if (!depth || sy_fits(document, SY_PARTS_FIRST_PERSON, subject))
        return true;
    if (statement->turn || sy_quoted_at(document, subject))
        /* “The company does not comment,” a spokesman said. */
        return sy_fits(document, SY_PARTS_CLIENT, subject) ||
               (sy_is_noun(tree, subject) && tree->nodes[subject].entity != SY_ENTITY_PERSON &&
                (repeats_source(tree, source, subject) ||
                 describes_organization(document, source, subject) ||
                 sy_match_in(tree, SY_PARTS_VOICE, source, NULL)));
    if (depth > DEEPEST_OWN_PRONOUN || (sy_fits(document, SY_PARTS_THIRD_PARTY, subject) &&
                                        sy_match_in(tree, SY_PARTS_GO_BETWEEN, source, NULL)))
        return false;
    return sy_fits(document, SY_PARTS_CLIENT, subject) ||
           sy_fits(document, SY_PARTS_ONE_BODY, subject) || repeats_source(tree, source, subject) ||
           agrees(document, source, subject);
}

void sy_set_owner(int32_t *owners, sy_range range, int32_t owner) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        owners[at] = owner;
}

bool sy_find_owners(sy_arena *arena, const sy_document *document, sy_owners *owners) {
    sy_range all = {0, document->text.tokens.count};
    *owners =
        (sy_owners){SY_NEW(arena, int32_t, all.token_end), SY_NEW(arena, int32_t, all.token_end)};
    if (arena->failed)
        return false;
    sy_set_owner(owners->content, all, SAYSO_NONE);
    sy_set_owner(owners->cue, all, SAYSO_NONE);
    /* A statement comes after the one that holds it. */
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        sy_set_owner(owners->cue, statement->cue, (int32_t)i);
        for (uint32_t j = 0; j < statement->content.count; j++)
            sy_set_owner(owners->content, statement->content.items[j], (int32_t)i);
    }
    return true;
}
