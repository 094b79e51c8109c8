/* Settles whether each name is a person's or an organization's. The words in and around a name
 * overrule the network, which has never seen most names. */
#include "analyze/sources/cast.h"

uint32_t sy_skip_asides(const sy_document *document, uint32_t at) {
    enum { LONGEST_ASIDE = 10 };
    if (SY_IS(document, at, "(")) {
        for (uint32_t end = at + 1; end < at + LONGEST_ASIDE; end++)
            if (SY_IS(document, end, ")")) {
                at = end + 1;
                break;
            }
    }
    if (!SY_IS(document, at, ","))
        return at;
    if (sy_kind_at(document, at + 1, SY_TOKEN_NUMBER) && sy_among(document, at + 2, " , . "))
        return at + 2;
    if (sy_among(document, at + 1, " r d i ") && sy_hyphen_at(document, at + 2)) /* ", D-N.Y." */
        return at + 4 + sy_capital_at(document, at + 4);
    return at;
}

/* ", 46," or ", a retired nurse," or ", who" */
static bool described_as_person(const sy_cast *cast, const sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t end = name->range.token_end, next = sy_skip_asides(document, end);
    if (SY_IS(document, end, ",") && next > end)
        return true;
    if (!SY_IS(document, next, ","))
        return false;
    if (SY_IS(document, next + 1, "who"))
        return !sy_read_noun(document, end - 1).plural;
    sy_phrase role =
        sy_read_phrase(cast, (sy_range){next + 1, sy_around(document, next, 16).token_end});
    return !role.name && sy_one_human(role.noun) && !sy_finite_verb_at(document, role.head + 1) &&
           !sy_among(document, role.head, " developer contractor employer leader rival owner ");
}

static bool may_be_person(const sy_document *document, const sy_name *name) {
    uint32_t start = name->range.token_start;
    return !SY_IS(document, start - 1, "the") && !sy_flag_at(document, start, SY_ALL_CAPITALS) &&
           !sy_in(document, SY_LEX_KNOWN_BODIES, start) &&
           sy_phrase_in(document, SY_LEX_KNOWN_OUTLETS, start, name->range.token_end).length !=
               sy_length(name->range);
}

static sy_entity_type type_of(const sy_cast *cast, const sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t start = name->range.token_start, last = name->range.token_end - 1;
    bool opens = sy_flag_at(document, start, SY_STARTS_SENTENCE);
    if (!opens && sy_capital_at(document, start - 1) &&
        sy_in(document, SY_LEX_HONORIFICS, start - 1))
        return SY_ENTITY_PERSON;
    bool given = sy_in(document, SY_LEX_GIVEN_NAMES, start);
    bool speaks = cast->roles[start] == SY_ROLE_SOURCE;
    if (sy_reads_as_body(document, name->range)) {
        int sort = sy_value_at(document, SY_LEX_ORGANIZATION_NOUNS, last);
        bool surname = name->type == SY_ENTITY_PERSON && sort != SY_LEGAL_SUFFIX &&
                       (given || sy_length(name->range) == 1); /* "Charlotte Church" */
        return surname || (name->type == SY_ENTITY_PLACE && !speaks) ? name->type
                                                                     : SY_ENTITY_ORGANIZATION;
    }
    if (name->type == SY_ENTITY_PERSON) {
        bool outlet = sy_length(name->range) > 1 && SY_IS(document, start - 1, "the") &&
                      sy_in(document, SY_LEX_OUTLET_NOUNS, last);
        return outlet ? SY_ENTITY_ORGANIZATION : SY_ENTITY_PERSON;
    }
    bool unknown = name->type == SY_ENTITY_NONE;
    if (unknown && sy_read_noun(document, last).class == SY_NOUN_DOCUMENT &&
        !sy_in(document, SY_LEX_OUTLET_NOUNS, last))
        return SY_ENTITY_OTHER;
    if (!may_be_person(document, name))
        return unknown ? SY_ENTITY_ORGANIZATION : name->type;
    bool modifies = sy_noun_at(document, last + 1) && !sy_capital_at(document, last + 1);
    if (!opens && !modifies && sy_one_human(sy_read_noun(document, start - 1)) &&
        !sy_among(document, start - 1, " general national major senior local independent ") &&
        (unknown || (speaks && sy_capital_at(document, start - 1))))
        return SY_ENTITY_PERSON;
    if ((unknown || speaks) && sy_part_at(document, start - 1) != SY_PART_PREPOSITION &&
        described_as_person(cast, name))
        return SY_ENTITY_PERSON;
    if (sy_in(document, SY_LEX_OUTLET_NOUNS, last))
        return unknown ? SY_ENTITY_ORGANIZATION : name->type;
    if (given && (unknown || (speaks && sy_length(name->range) > 1 && !modifies)))
        return SY_ENTITY_PERSON;
    if (unknown && speaks && !modifies && !sy_read_noun(document, last).plural)
        return SY_ENTITY_PERSON;
    return name->type;
}

void sy_type_names(sy_cast *cast) {
    for (uint32_t i = 0; i < cast->names.count; i++)
        cast->names.items[i].type = type_of(cast, &cast->names.items[i]);
}
