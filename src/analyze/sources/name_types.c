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
    if (sy_party_letter_at(document, at + 1) && sy_hyphen_at(document, at + 2)) /* ", D-N.Y." */
        return at + 4 + sy_capital_at(document, at + 4);
    return at;
}

/* "Brightwater, the company that maintains the ship," */
static bool described_as_body(const sy_cast *cast, const sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t end = name->range.token_end;
    if (!SY_IS(document, end, ",") || !sy_among(document, end + 1, " a an the ") ||
        sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start))
        return false;
    sy_phrase role =
        sy_read_phrase(cast, (sy_range){end + 1, sy_around(document, end, 16).token_end});
    return !role.name && sy_noun_body(role.noun) && !role.noun.plural &&
           role.determiner != SY_POSSESSED &&
           sy_among(document, role.head + 1, " , . that which based ") &&
           (role.noun.value == SY_BUSINESS || role.noun.value == SY_ANY_BODY ||
            role.noun.class == SY_NOUN_OUTLET);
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
    bool human = role.noun.class ? sy_one_human(role.noun)
                                 : !role.noun.plural && !sy_range_empty(role.core) &&
                                       sy_ends_like_a_trade(document, role.head);
    return !role.name && human && !sy_finite_verb_at(document, role.head + 1) &&
           (!sy_in(document, SY_LEX_DOUBTFUL_TITLES, role.head) ||
            !sy_wordlike_at(document, role.head + 1));
}

/* "SoCalGas", but not "McAllister" or "DeSantis". */
static bool has_brand_capitals(const sy_document *document, uint32_t at) {
    const sy_token *token = &document->text.tokens.items[at];
    const char *word = document->text.bytes + token->byte_start;
    uint32_t size = token->byte_end - token->byte_start;
    for (uint32_t i = 1; i < size; i++)
        if (word[i] >= 'A' && word[i] <= 'Z' && word[i - 1] != '\'' && (i == 1 || i > 4) &&
            (unsigned char)word[i - 1] < 0x80)
            return true;
    return false;
}

static bool may_be_person(const sy_document *document, const sy_name *name) {
    uint32_t start = name->range.token_start, end = name->range.token_end;
    bool label = SY_IS(document, end, ":") && sy_flag_at(document, start, SY_STARTS_PARAGRAPH);
    bool single = sy_length(name->range) == 1;
    return (!SY_IS(document, start - 1, "the") ||
            sy_flag_at(document, start, SY_STARTS_SENTENCE)) &&
           (label || !single || !has_brand_capitals(document, start)) &&
           !sy_in(document, SY_LEX_KNOWN_BODIES, start) &&
           sy_phrase_in(document, SY_LEX_KNOWN_OUTLETS, start, end).length !=
               sy_length(name->range);
}

/* "Prof. Morisawa", "the astronomer Tenzin Wangchukpa", but not "its rival Norrowfield". */
static bool follows_title(const sy_cast *cast, const sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t before = name->range.token_start - 1;
    if (sy_flag_at(document, before + 1, SY_STARTS_SENTENCE) ||
        !sy_one_human(sy_read_noun(document, before)) ||
        sy_in(document, SY_LEX_DOUBTFUL_TITLES, before))
        return false;
    return name->type == SY_ENTITY_NONE || sy_capital_at(document, before) ||
           sy_length(name->range) > 1;
}

/* A source of two or three plain words is a person where only a person's name would stand:
 * "Ana Ruiz: “…”", "said the chairman, Ana Ruiz." and "said deckhand Ana Ruiz". */
static bool stands_as_person(const sy_cast *cast, const sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t start = name->range.token_start, end = name->range.token_end;
    if (sy_length(name->range) < 2 || sy_length(name->range) > 4)
        return false;
    if (sy_among(document, start - 1, " interviews interviewed ") && !sy_noun_at(document, end))
        return true;
    if (SY_IS(document, end, ":"))
        return sy_role_at(cast, start) == SY_ROLE_SOURCE;
    uint32_t after = end; /* "… said she would go" */
    while (after < SY_MIN(document->text.tokens.count, end + 24) &&
           sy_role_at(cast, after) != SY_ROLE_CUE &&
           !sy_flag_at(document, after, SY_STARTS_SENTENCE))
        after++;
    if (sy_role_at(cast, start) == SY_ROLE_SOURCE && sy_opens_at(document, start) &&
        !sy_noun_at(document, end) && !sy_possessive_at(document, end) &&
        SY_IS(document, after, "said") && sy_among(document, after + 1, " he she "))
        return true;
    if (sy_flag_at(document, start, SY_STARTS_SENTENCE))
        return false;
    if (sy_wordlike_at(document, end) && sy_role_at(cast, end) != SY_ROLE_CUE)
        return false;
    uint32_t before = start - 1;
    if (sy_kind_at(document, before, SY_TOKEN_CLOSE_QUOTE))
        return sy_role_at(cast, before) == SY_ROLE_SOURCE &&
               sy_role_at(cast, start) == SY_ROLE_SOURCE && SY_IS(document, end, ",");
    bool comma = SY_IS(document, before, ",");
    before -= comma;
    const sy_name *principal =
        comma ? sy_name_at(cast, before) : NULL; /* "an aide to Ruiz, Tuva Ashgrove," */
    if (principal && principal->type == SY_ENTITY_PERSON)
        return sy_role_at(cast, before) == SY_ROLE_SOURCE && SY_IS(document, end, ",") &&
               sy_role_at(cast, end + 1) == SY_ROLE_CUE;
    return before < start && sy_role_at(cast, before) == SY_ROLE_SOURCE &&
           (!comma || !sy_wordlike_at(document, end)) &&
           (sy_one_human(sy_read_noun(document, before))
                ? comma
                : !sy_read_noun(document, before).class && !sy_capital_at(document, before) &&
                      sy_ends_like_a_trade(document, before));
}

/* "Americans" and "House Democrats", but not "Ana Masters". */
static bool names_a_crowd(const sy_document *document, const sy_name *name) {
    uint32_t last = name->range.token_end - 1;
    sy_noun noun = sy_read_noun(document, last);
    return !sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start) &&
           ((noun.plural && noun.class == SY_NOUN_EPITHET) ||
            sy_in(document, SY_LEX_PEOPLES, last));
}

/* "Brightmoor Dairies recalled its cheese" */
static bool acts_as_body(const sy_document *document, const sy_name *name) {
    uint32_t verb = name->range.token_end;
    verb += sy_among(document, verb, " has had is will ");
    return sy_flag_at(document, name->range.token_start, SY_STARTS_SENTENCE) &&
           sy_length(name->range) > 1 && SY_IS(document, verb + 1, "its") &&
           !sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start) &&
           !sy_among(document, verb, " said says told added wrote called ") &&
           name->type != SY_ENTITY_PLACE;
}

static sy_entity_type type_of(const sy_cast *cast, const sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t start = name->range.token_start, last = name->range.token_end - 1;
    bool opens = sy_flag_at(document, start, SY_STARTS_SENTENCE);
    if (!opens && sy_capital_at(document, start - 1) &&
        sy_in(document, SY_LEX_HONORIFICS, start - 1))
        return SY_ENTITY_PERSON;
    if (name->type != SY_ENTITY_ORGANIZATION && names_a_crowd(document, name))
        return SY_ENTITY_ADJECTIVE;
    if (acts_as_body(document, name))
        return SY_ENTITY_ORGANIZATION;
    bool given = sy_in(document, SY_LEX_GIVEN_NAMES, start);
    bool speaks = sy_role_at(cast, start) == SY_ROLE_SOURCE;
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
        bool brand = sy_length(name->range) == 1 && !given && !may_be_person(document, name) &&
                     !SY_IS(document, start - 1, "the") && !follows_title(cast, name);
        return outlet || brand || described_as_body(cast, name) ? SY_ENTITY_ORGANIZATION
                                                                : SY_ENTITY_PERSON;
    }
    bool unknown = name->type == SY_ENTITY_NONE;
    if (unknown && sy_read_noun(document, last).class == SY_NOUN_DOCUMENT &&
        !sy_in(document, SY_LEX_OUTLET_NOUNS, last))
        return SY_ENTITY_OTHER;
    if (!may_be_person(document, name))
        return unknown ? SY_ENTITY_ORGANIZATION : name->type;
    bool modifies = sy_noun_at(document, last + 1) && !sy_capital_at(document, last + 1);
    if (!modifies && name->type != SY_ENTITY_ADJECTIVE && follows_title(cast, name))
        return SY_ENTITY_PERSON;
    if ((unknown || speaks || sy_length(name->range) > 1) &&
        sy_pos_at(document, start - 1) != SY_POS_PREPOSITION && described_as_person(cast, name))
        return SY_ENTITY_PERSON;
    if (sy_in(document, SY_LEX_OUTLET_NOUNS, last))
        return unknown ? SY_ENTITY_ORGANIZATION : name->type;
    if (stands_as_person(cast, name))
        return SY_ENTITY_PERSON;
    if (given && (unknown || (sy_length(name->range) > 1 && sy_length(name->range) <= 4 &&
                              !modifies && !SY_IS(document, start - 1, "in"))))
        return SY_ENTITY_PERSON;
    bool label = SY_IS(document, last + 1, ":") && sy_flag_at(document, start, SY_ALL_CAPITALS);
    unknown |= name->type == SY_ENTITY_ADJECTIVE && !sy_read_noun(document, last).class &&
               (opens || sy_role_at(cast, start - 1) != SY_ROLE_SOURCE);
    if ((unknown || label) && speaks && !modifies && !sy_read_noun(document, last).plural)
        return SY_ENTITY_PERSON;
    return name->type;
}

void sy_type_names(sy_cast *cast) {
    const sy_document *document = cast->document;
    const sy_token *tokens = document->text.tokens.items;
    sy_map surnames = {0};
    for (uint32_t i = 0; i < cast->names.count; i++) {
        sy_name *name = &cast->names.items[i];
        uint32_t start = name->range.token_start;
        name->type = type_of(cast, name);
        bool speaks = sy_role_at(cast, start) == SY_ROLE_SOURCE &&
                      !sy_noun_at(document, start + 1) && may_be_person(document, name) &&
                      !sy_read_noun(document, start).class;
        if (sy_length(name->range) == 1 &&
            (name->type == SY_ENTITY_PERSON || (speaks && name->type != SY_ENTITY_ADJECTIVE)))
            sy_map_put(&cast->arena, &surnames, tokens[start].word, true);
    }
    /* People are called by the last word of their name, and organizations by the first. */
    for (uint32_t i = 0; i < cast->names.count; i++) {
        sy_name *name = &cast->names.items[i];
        uint32_t start = name->range.token_start, last = name->range.token_end - 1;
        if (last > start && last - start < 5 && name->type != SY_ENTITY_ADJECTIVE &&
            sy_map_get(&surnames, tokens[last].word, false) && may_be_person(document, name) &&
            !sy_reads_as_body(document, name->range) && !SY_IS(document, start - 1, "in") &&
            !sy_among(document, last - 1, " of for and & 's ") &&
            !sy_in(document, SY_LEX_OUTLET_NOUNS, last) && !names_a_crowd(document, name))
            name->type = SY_ENTITY_PERSON;
    }
}
