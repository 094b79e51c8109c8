/* Settles whether each name is a person's or an organization's. The words in and around a name
 * overrule the network, which has never seen most names. */
#include "analyze/entities/entities.h"

/* "Brightwater, the company that maintains the ship," */
static bool described_as_organization(const sy_document *document, const sy_entity *name) {
    sy_mention role = sy_mention_after(document, name);
    return !role.name && !role.noun.plural && role.determiner != SY_POSSESSED &&
           role.determiner != SY_BARE &&
           !sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start) &&
           sy_attached_as(&document->tree, role.top, SY_REL(APPOS)) &&
           (role.noun.class == SY_NOUN_OUTLET ||
            sy_noun_sort(role.noun,
                         SY_ORGANIZATION_NOUNS_BUSINESS | SY_ORGANIZATION_NOUNS_GENERAL) ||
            (!sy_noun_human(role.noun) && sy_fits(document, SY_ENTITIES_THING, role.head)));
}

/* ", 46," or ", a retired nurse," or ", who" */
static bool described_as_person(const sy_document *document, const sy_entity *name) {
    uint32_t end = name->range.token_end, next = sy_skip_asides(document, end);
    if (sy_mark_at(document, end, ",") && next > end)
        return true;
    if (sy_mark_at(document, next, ",") && SY_SMALL(document, next + 1, WHO))
        return !sy_read_noun(document, end - 1).plural;
    sy_mention role = sy_mention_after(document, name);
    bool human = role.noun.class ? sy_one_human(role.noun)
                                 : !role.noun.plural && sy_may_be_trade(document, role.head);
    return !role.name && human && !sy_finite_verb_at(document, role.head + 1) &&
           (!sy_in(document, SY_LEX_DOUBTFUL_TITLES, role.head) ||
            !sy_wordlike_at(document, role.head + 1));
}

/* "SoCalGas" and "NASA", but not "McAllister", "DeSantis" or "WALLACE". */
static bool has_brand_capitals(const sy_document *document, uint32_t at) {
    const sy_token *token = &document->text.tokens.items[at];
    const char *word = document->text.bytes + token->byte_start;
    uint32_t size = token->byte_end - token->byte_start;
    for (uint32_t i = 1; i < size; i++)
        if (word[i] >= 'A' && word[i] <= 'Z' && word[i - 1] != '\'' &&
            (i == 1 ? size < 5 || word[size - 1] >= 'a' : i > 4 && word[i - 1] >= 'a'))
            return true;
    return false;
}

static bool may_be_person(const sy_document *document, const sy_entity *name) {
    uint32_t start = name->range.token_start, end = name->range.token_end;
    bool label = sy_mark_at(document, end, ":") && sy_flag_at(document, start, SY_STARTS_PARAGRAPH);
    bool single = sy_length(name->range) == 1;
    return (!SY_SMALL(document, start - 1, THE) ||
            sy_flag_at(document, start, SY_STARTS_SENTENCE)) &&
           (label || !single || !has_brand_capitals(document, start)) &&
           !sy_in(document, SY_LEX_KNOWN_BODIES, start) &&
           sy_lookup_phrase(SY_LEX_KNOWN_OUTLETS, &document->text, (sy_range){start, end}).length !=
               sy_length(name->range);
}

/* "Prof. Morisawa", "the astronomer Tenzin Wangchukpa", but not "its rival Norrowfield". */
static bool follows_title(const sy_document *document, const sy_entity *name) {
    uint32_t before = name->range.token_start - 1;
    if (sy_flag_at(document, before + 1, SY_STARTS_SENTENCE) ||
        !sy_one_human(sy_read_noun(document, before)) ||
        sy_in(document, SY_LEX_DOUBTFUL_TITLES, before))
        return false;
    return name->type == SY_ENTITY_NONE || sy_capital_at(document, before) ||
           sy_length(name->range) > 1;
}

/* A source of two or three plain words is a person where only a person's name would stand. */
static bool stands_as_person(const sy_document *document, const sy_entity *name) {
    uint32_t last = name->range.token_end - 1;
    if (sy_length(name->range) < 2 || sy_length(name->range) > 4)
        return false;
    if (sy_fits(document, SY_ENTITIES_PERSONS_PLACE, last))
        return true;
    uint32_t role = sy_attached_as(&document->tree, last, SY_REL(APPOS))
                        ? sy_head(&document->tree, last)
                        : name->start - 1;
    if (sy_mark_at(document, last + 1, ",") && role + 2 == name->start &&
        sy_mark_at(document, role + 1, ",") && sy_one_human(sy_read_noun(document, role)) &&
        sy_attached_as(&document->tree, role, SY_REL(NSUBJ) | SY_REL(NSUBJPASS)))
        return true;
    return sy_role_at(document, last) == SY_ROLE_SOURCE &&
           (sy_mark_at(document, last + 1, ":") ||
            (sy_role_at(document, role) == SY_ROLE_SOURCE && !sy_noun_at(document, last + 1) &&
             !sy_in(document, SY_LEX_DOUBTFUL_TITLES, role) &&
             (sy_one_human(sy_read_noun(document, role)) ||
              (!sy_read_noun(document, role).class && !sy_capital_at(document, role) &&
               sy_may_be_trade(document, role)))));
}

/* "Americans" and "House Democrats", but not "Ana Masters". */
static bool names_a_crowd(const sy_document *document, const sy_entity *name) {
    uint32_t last = name->range.token_end - 1;
    sy_noun noun = sy_read_noun(document, last);
    return !sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start) &&
           ((noun.plural && noun.class == SY_NOUN_EPITHET) ||
            sy_in(document, SY_LEX_PEOPLES, last));
}

/* "African-American" describes people, whatever the network takes it for. */
static bool is_adjective(const sy_document *document, const sy_entity *name) {
    uint32_t last = name->range.token_end - 1;
    const sy_token *token = &document->text.tokens.items[last];
    return !sy_reads_as_organization(document, name->range) && name->type != SY_ENTITY_PERSON &&
           (sy_lookup(SY_LEX_PEOPLES, sy_hash_step(token->word, 's')) >= 0 ||
            sy_in(document, SY_LEX_PEOPLE_ADJECTIVES, last)) &&
           (sy_length(name->range) == 1 || sy_hyphen_at(document, last - 1) ||
            sy_pos_at(document, last - 1) == SY_POS_ADJECTIVE ||
            sy_pos_at(document, last) == SY_POS_ADJECTIVE);
}

/* "Senate Minority", "Party USA": a piece of an organization's name. */
static bool is_fragment(const sy_document *document, const sy_entity *name) {
    uint32_t start = name->range.token_start;
    return sy_length(name->range) > 1 &&
           sy_read_noun(document, start).class == SY_NOUN_ORGANIZATION &&
           !SY_HAS(document, start, ORGANIZATION_NOUNS, LEGAL) &&
           !sy_in(document, SY_LEX_GIVEN_NAMES, start) &&
           !sy_in(document, SY_LEX_GIVEN_NAMES, start + 1) && !follows_title(document, name);
}

static sy_entity_type type_of(const sy_document *document, const sy_entity *name) {
    uint32_t start = name->range.token_start, last = name->range.token_end - 1;
    bool opens = sy_flag_at(document, start, SY_STARTS_SENTENCE);
    if (name->pseudonym || name->labels_turn)
        return SY_ENTITY_PERSON;
    if (opens && last < sy_after_dateline(document, sy_sentence_at(document, start)))
        return SY_ENTITY_PLACE;
    if (sy_fits(document, SY_ENTITIES_OUTLET_BEFORE_NAME, start - 1))
        return SY_ENTITY_ORGANIZATION;
    if (!opens && sy_capital_at(document, start - 1) &&
        sy_in(document, SY_LEX_HONORIFICS, start - 1))
        return SY_ENTITY_PERSON;
    if ((name->type != SY_ENTITY_ORGANIZATION && names_a_crowd(document, name)) ||
        is_adjective(document, name))
        return SY_ENTITY_ADJECTIVE;
    bool given = sy_in(document, SY_LEX_GIVEN_NAMES, start);
    if (!given && last > start && name->type != SY_ENTITY_PLACE &&
        sy_fits(document, SY_ENTITIES_ACTS_AS_ORGANIZATION, last + 1))
        return SY_ENTITY_ORGANIZATION;
    bool speaks = sy_role_at(document, start) == SY_ROLE_SOURCE;
    if (sy_reads_as_organization(document, name->range)) {
        bool surname = name->type == SY_ENTITY_PERSON &&
                       !SY_HAS(document, last, ORGANIZATION_NOUNS, LEGAL) &&
                       (given || sy_length(name->range) == 1); /* "Charlotte Church" */
        return surname || (name->type == SY_ENTITY_PLACE && !speaks) ? name->type
                                                                     : SY_ENTITY_ORGANIZATION;
    }
    if (name->type == SY_ENTITY_PERSON) {
        bool outlet = sy_length(name->range) > 1 && SY_SMALL(document, start - 1, THE) &&
                      sy_in(document, SY_LEX_OUTLET_NOUNS, last);
        bool brand = sy_length(name->range) == 1 && !given && !may_be_person(document, name) &&
                     !SY_SMALL(document, start - 1, THE) && !follows_title(document, name);
        return outlet || brand || described_as_organization(document, name) ? SY_ENTITY_ORGANIZATION
                                                                            : SY_ENTITY_PERSON;
    }
    bool unknown = name->type == SY_ENTITY_NONE;
    if (unknown && sy_read_noun(document, last).class == SY_NOUN_DOCUMENT &&
        !sy_in(document, SY_LEX_OUTLET_NOUNS, last))
        return SY_ENTITY_OTHER;
    if (!may_be_person(document, name))
        return unknown ? SY_ENTITY_ORGANIZATION : name->type;
    bool modifies =
        sy_capital_at(document, last + 1)
            ? sy_in(document, SY_LEX_HONORIFICS, last + 1)
            : sy_noun_at(document, last + 1) || sy_phrase_head(&document->tree, last) > last;
    if (!modifies && name->type != SY_ENTITY_ADJECTIVE && follows_title(document, name))
        return SY_ENTITY_PERSON;
    if ((unknown || speaks || sy_length(name->range) > 1) &&
        sy_pos_at(document, start - 1) != SY_POS_PREPOSITION && described_as_person(document, name))
        return SY_ENTITY_PERSON;
    if (sy_in(document, SY_LEX_OUTLET_NOUNS, last))
        return unknown ? SY_ENTITY_ORGANIZATION : name->type;
    if (stands_as_person(document, name))
        return SY_ENTITY_PERSON;
    if (given && (unknown || (sy_length(name->range) > 1 && sy_length(name->range) <= 4 &&
                              !modifies && !SY_SMALL(document, start - 1, IN))))
        return SY_ENTITY_PERSON;
    bool label =
        sy_mark_at(document, last + 1, ":") && sy_flag_at(document, start, SY_ALL_CAPITALS);
    unknown |= name->type == SY_ENTITY_ADJECTIVE && !sy_read_noun(document, last).class &&
               (opens || sy_role_at(document, start - 1) != SY_ROLE_SOURCE);
    if ((unknown || label) && speaks && !modifies && !sy_read_noun(document, last).plural)
        return SY_ENTITY_PERSON;
    return name->type;
}

void sy_type_names(sy_document *document) {
    const sy_token *tokens = document->text.tokens.items;
    sy_map surnames = {0};
    for (uint32_t i = 0; i < document->entities.count; i++) {
        sy_entity *name = &document->entities.items[i];
        uint32_t start = name->range.token_start;
        name->type = type_of(document, name);
        if (name->type == SY_ENTITY_PERSON && !name->labels_turn && is_fragment(document, name))
            name->type = SY_ENTITY_OTHER;
        bool speaks = sy_role_at(document, start) == SY_ROLE_SOURCE &&
                      !sy_noun_at(document, start + 1) && may_be_person(document, name) &&
                      !sy_read_noun(document, start).class;
        if (sy_length(name->range) == 1 &&
            (name->type == SY_ENTITY_PERSON || (speaks && name->type != SY_ENTITY_ADJECTIVE)))
            sy_map_put(&document->arena, &surnames, tokens[start].word, true);
    }
    /* People are called by the last word of their name, and organizations by the first. */
    for (uint32_t i = 0; i < document->entities.count; i++) {
        sy_entity *name = &document->entities.items[i];
        uint32_t start = name->range.token_start, last = name->range.token_end - 1;
        if (last > start && last - start < 5 && name->type != SY_ENTITY_ADJECTIVE &&
            sy_map_get(&surnames, tokens[last].word, false) && may_be_person(document, name) &&
            !sy_reads_as_organization(document, name->range) &&
            !SY_SMALL(document, start - 1, IN) && !SY_SMALL(document, last - 1, JOINER) &&
            !sy_mark_at(document, last - 1, "&") && !sy_possessive_at(document, last - 1) &&
            !sy_in(document, SY_LEX_OUTLET_NOUNS, last) && !names_a_crowd(document, name))
            name->type = SY_ENTITY_PERSON;
    }
}
