/* Cuts from a name what is no part of it: titles, stray words and marks. */
#include "analyze/entities/entities.h"

bool sy_is_title(const sy_document *document, uint32_t at) {
    return sy_in(document, SY_LEX_HONORIFICS, at) ||
           (sy_one_human(sy_read_noun(document, at)) && !sy_in(document, SY_LEX_GIVEN_NAMES, at));
}

static bool is_office(const sy_document *document, uint32_t at) {
    return document->text.bytes[document->text.tokens.items[at].byte_end - 1] == '.' ||
           sy_in(document, SY_LEX_OFFICE_NOUNS, at);
}

/* "the Courier" and "the Observer" only look like titles. */
bool sy_is_newspaper(const sy_document *document, uint32_t at) {
    return sy_fits(document, SY_ENTITIES_NEWSPAPER, at);
}

/* "Chief Inspector", "First Lady" */
bool sy_is_all_title(const sy_document *document, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (!sy_is_title(document, at) && !sy_in(document, SY_LEX_TITLE_MODIFIERS, at) &&
            !sy_hyphen_at(document, at))
            return false;
    uint32_t last = range.token_end - 1;
    if (sy_length(range) > 1 || sy_in(document, SY_LEX_TITLE_MODIFIERS, last))
        return sy_is_title(document, last) || sy_is_title(document, last + 1);
    /* "King" and "Cook" may be surnames. */
    return (sy_capital_at(document, last + 1) && !sy_capital_at(document, last - 1) &&
            !sy_in(document, SY_LEX_CALENDAR_WORDS, last + 1)) ||
           (SY_SMALL(document, last - 1, ARTICLE) && !sy_is_newspaper(document, last));
}

static bool is_loose_start(const sy_document *document, const sy_entity *name) {
    uint32_t at = name->range.token_start;
    if (!sy_wordlike_at(document, at) || SY_SMALL(document, at, THE) || SY_SMALL(document, at, OF))
        return true;
    if (sy_hyphen_at(document, at + 1))
        return false;
    uint32_t last = name->range.token_end - 1; /* "In a Nature paper Ruiz found" */
    if (sy_capital_at(document, last) && !sy_capital_at(document, last - 1) &&
        sy_read_noun(document, last - 1).class >= SY_NOUN_ORGANIZATION &&
        name->type == SY_ENTITY_OTHER)
        return true;
    if (!sy_capital_at(document, at))
        return name->type != SY_ENTITY_PERSON && sy_pos_at(document, at) >= SY_POS_ADJECTIVE;
    if (sy_fits(document, SY_ENTITIES_BEFORE_NAME, at) ||
        (name->type == SY_ENTITY_PERSON && sy_fits(document, SY_ENTITIES_TITLES, at)) ||
        (sy_in(document, SY_LEX_QUANTITY_WORDS, at) && sy_opens_at(document, at)))
        return true;
    /* "Secretary of State Ana Ruiz" */
    return name->type == SY_ENTITY_PERSON && sy_length(name->range) > 2 &&
           sy_in(document, SY_LEX_GIVEN_NAMES, at + 1) &&
           !sy_in(document, SY_LEX_GIVEN_NAMES, at) &&
           (SY_SMALL(document, at - 1, OF) ? sy_is_title(document, at - 2)
                                           : sy_read_noun(document, at).class);
}

static bool is_loose_end(const sy_document *document, const sy_entity *name) {
    uint32_t at = name->range.token_end - 1;
    if (!sy_wordlike_at(document, at))
        return !sy_kind_at(document, at, SY_TOKEN_SYMBOL);
    if (sy_possessive_at(document, at) ||
        (sy_in(document, SY_LEX_CALENDAR_WORDS, at) && !sy_in(document, SY_LEX_OUTLET_NOUNS, at)))
        return true;
    if (name->type == SY_ENTITY_PERSON && sy_length(name->range) > 2 &&
        sy_fits(document, SY_ENTITIES_LETTERS, at))
        return true;
    if (sy_capital_at(document, at)) /* "Finance Committee Chairman", before a person's name */
        return name->type != SY_ENTITY_PERSON && sy_capital_at(document, at + 1) &&
               sy_one_human(sy_read_noun(document, at)) &&
               !sy_in(document, SY_LEX_OUTLET_NOUNS, at);
    sy_noun noun = sy_read_noun(document, at);
    return !sy_hyphen_at(document, at - 1) &&
           ((noun.class && !sy_noun_organization(noun)) || SY_SMALL(document, at, JOINER) ||
            sy_telling_verb_at(document, at));
}

static void cut_titles(const sy_document *document, sy_entity *name) {
    sy_range *range = &name->range;
    for (uint32_t at = range->token_end - 1; at-- > range->token_start;) {
        if (!sy_capital_at(document, at + 1) || !sy_is_title(document, at) ||
            SY_HAS(document, at + 1, NAME_PARTICLES, GENERATION))
            continue;
        sy_range rest = {at + 1, range->token_end};
        bool person =
            name->type == SY_ENTITY_PERSON
                ? !sy_in(document, SY_LEX_GIVEN_NAMES, at - 1) || at == range->token_start ||
                      is_office(document, at)
                : !sy_reads_as_organization(document, rest) && sy_length(rest) <= 4 &&
                      (sy_in(document, SY_LEX_GIVEN_NAMES, at + 1) ||
                       sy_in(document, SY_LEX_HONORIFICS, at) ||
                       ((is_office(document, at) ||
                         (sy_length(rest) == 2 && !sy_in(document, SY_LEX_DOUBTFUL_TITLES, at) &&
                          !sy_read_noun(document, at + 2).class)) &&
                        !SY_SMALL(document, range->token_start - 1, THE)));
        if (person) {
            *range = rest;
            name->type = SY_ENTITY_PERSON;
            return;
        }
    }
}

/* In "Senate Minority Leader" the organization is the Senate, and "(R-Alaska" is nobody's name. */
static void cut_tail(const sy_document *document, sy_entity *name) {
    sy_range *range = &name->range;
    uint32_t bracket = 0;
    for (uint32_t at = range->token_start + 1; at < range->token_end; at++)
        bracket = sy_mark_at(document, at, "(") ? at : sy_mark_at(document, at, ")") ? 0 : bracket;
    if (bracket)
        range->token_end = bracket;
    for (uint32_t at = range->token_start + 1; at + 1 < range->token_end; at++)
        if (sy_mark_at(document, at, ",") &&
            sy_fits(document, SY_ENTITIES_PARTY_TAG, at + 1)) /* ", R-Ga." */
            range->token_end = at;
    if (name->type == SY_ENTITY_PERSON || !sy_capital_at(document, range->token_end) ||
        !sy_is_title(document, range->token_end) || sy_reads_as_organization(document, *range))
        return;
    for (uint32_t at = range->token_end; at-- > range->token_start;)
        if (sy_fits(document, SY_ENTITIES_CHAMBER, at)) {
            range->token_end = at + 1;
            return;
        }
}

void sy_trim_name(const sy_document *document, sy_entity *name) {
    while (sy_length(name->range) > 1 && is_loose_end(document, name))
        name->range.token_end--;
    while (sy_length(name->range) > 1 && is_loose_start(document, name))
        name->range.token_start++;
    cut_titles(document, name);
    cut_tail(document, name);
    uint32_t end = name->range.token_end;
    if (sy_role_at(document, end + 1) == SY_ROLE_CUE &&
        sy_fits(document, SY_ENTITIES_SHOP_NAME, end)) {
        name->range.token_end++;
        name->type = SY_ENTITY_ORGANIZATION;
    }
}
