/* Drops what has a capital and is no name: a common word that opens a sentence, a party tag such as
 * "D-Mich.", and the noun in "the Prime Minister's Office". */
#include "analyze/sources/cast.h"

enum { DOUBTED = 1, SEEN_SMALL = 2, SEEN_AS_NAME = 4 };

static bool opens_alone(const sy_document *document, const sy_name *name) {
    uint32_t at = name->range.token_start;
    return sy_length(name->range) == 1 && sy_opens_at(document, at) &&
           !sy_flag_at(document, at, SY_ALL_CAPITALS) && !SY_IS(document, at + 1, ":") &&
           !sy_in(document, SY_LEX_GIVEN_NAMES, at) && !sy_in(document, SY_LEX_PEOPLES, at) &&
           !sy_in(document, SY_LEX_KNOWN_BODIES, at) && !sy_in(document, SY_LEX_KNOWN_OUTLETS, at);
}

/* How the rest of the text writes each word whose capital proves nothing. */
static sy_map spellings_of(sy_cast *cast) {
    const sy_document *document = cast->document;
    const sy_token *tokens = document->text.tokens.items;
    sy_map spellings = {0};
    bool any = false;
    for (uint32_t i = 0; i < cast->names.count; i++)
        if (opens_alone(document, &cast->names.items[i]))
            any |= sy_map_put(&cast->arena, &spellings,
                              tokens[cast->names.items[i].range.token_start].word, DOUBTED);
    for (uint32_t at = 0; any && at < document->text.tokens.count; at++) {
        int32_t seen = sy_map_get(&spellings, tokens[at].word, 0);
        if (!seen)
            continue;
        if (!sy_capital_at(document, at))
            seen |= SEEN_SMALL;
        else if (!sy_opens_at(document, at) || sy_capital_at(document, at + 1))
            seen |= SEEN_AS_NAME;
        sy_map_put(&cast->arena, &spellings, tokens[at].word, seen);
    }
    return spellings;
}

static bool is_common_word(const sy_document *document, const sy_map *spellings, uint32_t at) {
    int32_t seen = sy_map_get(spellings, document->text.tokens.items[at].word, 0);
    if (sy_in(document, SY_LEX_QUANTITY_WORDS, at) || sy_in(document, SY_LEX_OPENING_WORDS, at))
        return true;
    if (seen & SEEN_AS_NAME)
        return false;
    sy_noun noun = sy_read_noun(document, at);
    return (noun.plural && noun.class) || sy_has_plural_verb(document, at) ||
           (seen & SEEN_SMALL && !sy_in(document, SY_LEX_REPORTING_VERBS, at + 1));
}

static bool is_false(const sy_document *document, const sy_map *spellings, const sy_name *name) {
    uint32_t at = name->range.token_start;
    if (sy_party_letter_at(document, at) &&
        (sy_length(name->range) == 1 ||
         (sy_hyphen_at(document, at + 1) && sy_among(document, at - 1, " , ( "))))
        return true;
    if (sy_length(name->range) == 1 && sy_possessive_at(document, at - 1) &&
        sy_among(document, at, " office department ministry commission committee council "))
        return true;
    return opens_alone(document, name) && is_common_word(document, spellings, at);
}

void sy_drop_false_names(sy_cast *cast) {
    sy_map spellings = spellings_of(cast);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cast->names.count; i++)
        if (!is_false(cast->document, &spellings, &cast->names.items[i]))
            cast->names.items[kept++] = cast->names.items[i];
    cast->names.count = kept;
}
