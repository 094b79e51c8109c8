/* Drops what has a capital and is no name: a common word that opens a sentence, the words of a
 * page's buttons, a party tag such as "D-Mich.", and the noun in "the Prime Minister's Office". */
#include "analyze/entities/entities.h"
#include "nn/network.h"

bool sy_is_common_at(const sy_document *document, uint32_t at) {
    return sy_is_common_word(document->encoder, document->text.tokens.items[at].word) &&
           !sy_in(document, SY_LEX_GIVEN_NAMES, at) && !sy_in(document, SY_LEX_KNOWN_BODIES, at) &&
           !sy_in(document, SY_LEX_KNOWN_OUTLETS, at);
}

/* The words that the text capitalizes as part of a name where nothing else calls for a capital. */
static sy_map proven_words(sy_document *document) {
    sy_map proven = {0};
    for (uint32_t i = 0; i < document->entities.count; i++) {
        const sy_entity *name = &document->entities.items[i];
        for (uint32_t at = name->range.token_start; at < name->range.token_end; at++)
            if (!name->in_heading && !sy_opens_at(document, at))
                sy_map_put(&document->arena, &proven, document->text.tokens.items[at].word, true);
    }
    return proven;
}

/* In a headline the tagger takes every word for a name, so a verb shows only by its spelling. */
static bool looks_like_a_verb(const sy_document *document, uint32_t at) {
    const sy_token *token = &document->text.tokens.items[at];
    return !sy_in(document, SY_LEX_GIVEN_NAMES, at) &&
           (sy_is_verb(&document->tree, at) || sy_is_common_at(document, at) ||
            document->text.bytes[token->byte_end - 1] == 's');
}

/* "Team Ruiz", or a headline's "Vale Raps Ruiz": the common word is no part of the name. */
static void cut_common_words(const sy_document *document, const sy_map *proven, sy_entity *name) {
    sy_range *range = &name->range;
    const sy_token *tokens = document->text.tokens.items;
    if (name->type != SY_ENTITY_PERSON || sy_length(*range) < 2)
        return;
    uint32_t at = range->token_start;
    if (sy_opens_at(document, at) && sy_is_common_at(document, at) &&
        sy_role_at(document, at) != SY_ROLE_SOURCE && !sy_map_get(proven, tokens[at].word, false) &&
        !sy_mark_at(document, range->token_end, ","))
        range->token_start++;
    for (at = range->token_start + 1; at < range->token_end; at++)
        if (name->in_heading && at + 1 < range->token_end && looks_like_a_verb(document, at))
            range->token_end = at;
}

static bool is_false(const sy_document *document, const sy_map *proven, const sy_entity *name) {
    uint32_t start = name->range.token_start, common = 0;
    if (name->pseudonym || name->labels_turn)
        return false;
    if (sy_fits(document, SY_ENTITIES_PARTY_TAG, start) ||
        (sy_length(name->range) == 1 && sy_fits(document, SY_ENTITIES_NO_NAME, start)))
        return true;
    for (uint32_t at = start; at < name->range.token_end; at++)
        common += sy_capital_at(document, at) && sy_is_common_at(document, at);
    if (sy_flag_at(document, start, SY_ALL_CAPITALS))
        return false;
    if (common > 1) /* "Newsletter Sign Up" */
        return (name->type == SY_ENTITY_PERSON || name->type == SY_ENTITY_NONE) &&
               !sy_reads_as_organization(document, name->range) &&
               !sy_in(document, SY_LEX_GIVEN_NAMES, start) && !sy_is_title(document, start - 1) &&
               (sy_opens_at(document, start) || name->type == SY_ENTITY_PERSON) &&
               (sy_length(name->range) > 2 || sy_role_at(document, start) != SY_ROLE_SOURCE ||
                name->in_heading);
    if (sy_length(name->range) == 1 && sy_fits(document, SY_ENTITIES_NO_SURNAME, start) &&
        (sy_in(document, SY_LEX_QUANTITY_WORDS, start) ||
         !sy_map_get(proven, document->text.tokens.items[start].word, false)))
        return true;
    return common == sy_length(name->range) && sy_opens_at(document, start) &&
           !sy_mark_at(document, start + 1, ":") &&
           !sy_map_get(proven, document->text.tokens.items[start].word, false) &&
           !(name->type != SY_ENTITY_NONE && sy_pos_at(document, start) == SY_POS_PROPER_NOUN);
}

void sy_drop_false_names(sy_document *document) {
    sy_map proven = proven_words(document);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < document->entities.count; i++) {
        sy_entity name = document->entities.items[i];
        if (is_false(document, &proven, &name))
            continue;
        if (!name.pseudonym && !name.labels_turn)
            cut_common_words(document, &proven, &name);
        document->entities.items[kept++] = name;
    }
    document->entities.count = kept;
}
