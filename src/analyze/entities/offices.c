/* Parts a source such as "Minister of Fisheries Tuva Tremaine" into the office and its holder. The
 * capitals run on, but an office with no article before it is always followed by a name. */
#include "analyze/entities/entities.h"

enum { LONGEST_SOURCE = 24 };

static bool in_source(const sy_document *document, uint32_t at) {
    return sy_role_at(document, at) == SY_ROLE_SOURCE && !sy_mark_at(document, at, ",(");
}

/* The words of the source around a token, as far as its commas. */
static sy_range source_around(const sy_document *document, uint32_t at) {
    sy_range limit = sy_around(document, at, LONGEST_SOURCE), source = {at, at};
    while (source.token_start > limit.token_start && in_source(document, source.token_start - 1))
        source.token_start--;
    while (source.token_end < limit.token_end && in_source(document, source.token_end))
        source.token_end++;
    return source;
}

/* The "of" in "Deputy Minister of", or 0. */
static uint32_t link_in(const sy_document *document, sy_range source) {
    for (uint32_t at = source.token_start; at < source.token_end; at++) {
        if (sy_pos_at(document, at) == SY_POS_DETERMINER || sy_possessive_at(document, at) ||
            sy_pos_at(document, at) == SY_POS_POSSESSIVE_PRONOUN ||
            sy_in(document, SY_LEX_QUANTITY_WORDS, at))
            return 0;
        if (at > source.token_start && SY_SMALL(document, at, PORTFOLIO)) {
            sy_noun noun = sy_read_noun(document, at - 1);
            return sy_one_human(noun) && !sy_noun_relation(noun) ? at : 0;
        }
    }
    return 0;
}

static bool may_be_name_word(const sy_document *document, uint32_t at) {
    return sy_capital_at(document, at) && !sy_read_noun(document, at).class &&
           !sy_in(document, SY_LEX_CALENDAR_WORDS, at);
}

/* Where the name that ends the source starts, or 0. */
static uint32_t holder_start(const sy_document *document, uint32_t link, uint32_t end) {
    uint32_t portfolio = link + 1 + SY_SMALL(document, link + 1, THE);
    if (document->tagged_at[end - 1] != SAYSO_NONE) {
        const sy_tagged_name *entity = &document->tagged.items[document->tagged_at[end - 1]];
        uint32_t start = entity->range.token_start;
        if (entity->type == SY_ENTITY_PERSON && start > portfolio && end - start > 1)
            return start;
        if (entity->type == SY_ENTITY_PLACE && start <= portfolio &&
            !sy_in(document, SY_LEX_GIVEN_NAMES, end - 2))
            return 0; /* "Premier of New South Wales" */
    }
    uint32_t start = end - (sy_hyphen_at(document, end - 2) ? 4 : 2);
    if (start <= portfolio || start >= end || !may_be_name_word(document, end - 1) ||
        !may_be_name_word(document, start))
        return 0;
    return start - (start - 1 > portfolio && sy_in(document, SY_LEX_GIVEN_NAMES, start - 1) &&
                    sy_capital_at(document, start - 2));
}

/* "Chief of Staff Ana Ruiz and Senator Chidi Okafor" */
static bool names_two(const sy_document *document, sy_range source) {
    for (uint32_t at = source.token_start; at + 1 < source.token_end; at++)
        if (SY_SMALL(document, at + 1, AND) && sy_entity_type_at(document, at) == SY_ENTITY_PERSON)
            return true;
    return false;
}

sy_range sy_office_holder(const sy_document *document, uint32_t at) {
    if (!in_source(document, at))
        return (sy_range){0};
    sy_range source = source_around(document, at);
    uint32_t link = link_in(document, source);
    uint32_t start = link ? holder_start(document, link, source.token_end) : 0;
    if (!start || !sy_capital_at(document, start - 1) || names_two(document, source))
        return (sy_range){0};
    return (sy_range){start, source.token_end};
}
