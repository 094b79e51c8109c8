/* Gathers the names of organizations, places and works into parties, short forms and acronyms
 * included. */
#include "analyze/entities/entities.h"

enum { MOST_WORDS = 8 };

/* The tokens of a name that a shorter form would keep. */
typedef struct {
    uint32_t tokens[MOST_WORDS];
    uint32_t count;
} name_words;

static name_words words_of(const sy_document *document, sy_range range) {
    name_words name = {0};
    for (uint32_t at = range.token_start; at < range.token_end && name.count < MOST_WORDS; at++) {
        if (name.count && (!sy_wordlike_at(document, at) || sy_possessive_at(document, at) ||
                           (!sy_capital_at(document, at) && SY_SMALL(document, at, JOINER)) ||
                           SY_HAS(document, at, ORGANIZATION_NOUNS, LEGAL)))
            continue;
        name.tokens[name.count++] = at;
    }
    return name;
}

/* The order of the words is left out, for "Justice Department" is "Department of Justice". */
static uint64_t key_of(const sy_document *document, const name_words *name, uint32_t first,
                       uint32_t end) {
    uint64_t sum = 0;
    for (uint32_t i = first; i < end; i++)
        sum += sy_hash_join(0, document->text.tokens.items[name->tokens[i]].word);
    return sy_hash_join(SY_BY_ORGANIZATION, sum);
}

/* Files the party under its initials, as a one-word name of those letters would look for it. */
static void file_initials(sy_document *document, sy_party *party, uint32_t first, bool with_of) {
    uint64_t word = SY_HASH_START;
    uint32_t letters = 0;
    for (uint32_t at = first; at < party->words.token_end; at++) {
        if (!sy_capital_at(document, at) && !(with_of && SY_SMALL(document, at, OF)))
            continue;
        unsigned char letter =
            (unsigned char)document->text.bytes[document->text.tokens.items[at].byte_start];
        word = sy_hash_step(word, letter | 0x20U);
        letters++;
    }
    if (letters > 1)
        sy_file(document, sy_hash_join(SY_BY_ORGANIZATION, sy_hash_join(0, word)), party, 1);
}

/* "Tolliver" may be "Tolliver Freight", but "Senate" is not "Senate Finance Committee". */
static bool opening_stands_alone(const sy_document *document, const sy_party *party,
                                 const name_words *name, uint32_t count) {
    if (party->sort == SY_SORT_PUBLIC || (party->outlet && count > 1) ||
        !sy_reads_as_organization(document, party->words))
        return false;
    uint32_t last = name->tokens[count - 1];
    return count > 1 ||
           (!sy_read_noun(document, last).class && !sy_possessive_at(document, last + 1) &&
            sy_pos_at(document, last) != SY_POS_ADJECTIVE);
}

static void file_forms(sy_document *document, sy_party *party) {
    name_words name = words_of(document, party->words);
    sy_file(document, key_of(document, &name, 0, name.count), party, 2);
    if (party->type != SY_ENTITY_ORGANIZATION || name.count < 2 ||
        sy_match_in(&document->tree, SY_ENTITIES_VERSUS, party->words, NULL))
        return;
    for (uint32_t cut = 1; cut < name.count; cut++) {
        if (opening_stands_alone(document, party, &name, cut))
            sy_file(document, key_of(document, &name, 0, cut), party, 0);
        uint32_t first = name.tokens[cut];
        sy_range rest = {first, party->words.token_end};
        bool follows_of = SY_SMALL(document, first - 1, JOINER);
        if (!follows_of && !sy_fits(document, SY_ENTITIES_WHOLE, first - 1) &&
            (sy_reads_as_organization(document, rest) ||
             (party->outlet && sy_in(document, SY_LEX_OUTLET_NOUNS, rest.token_end - 1))))
            sy_file(document, key_of(document, &name, cut, name.count), party, 1);
    }
    file_initials(document, party, name.tokens[0], false);
    file_initials(document, party, name.tokens[0], true);
    if (name.count > 2) /* "U.S. Food and Drug Administration" */
        file_initials(document, party, name.tokens[1], false);
}

static void sort_organization(const sy_document *document, sy_party *party) {
    sy_range name = party->words;
    party->outlet = sy_lookup_phrase(SY_LEX_KNOWN_OUTLETS, &document->text,
                                     (sy_range){name.token_start, name.token_end})
                        .length == sy_length(name);
    if (SY_HAS(document, name.token_end - 1, KNOWN_BODIES, PUBLIC))
        party->sort = SY_SORT_PUBLIC;
    bool institution = false, outlet_word = false;
    for (uint32_t at = name.token_start; at < name.token_end; at++) {
        int features = sy_value_at(document, SY_LEX_ORGANIZATION_NOUNS, at);
        outlet_word |= sy_in(document, SY_LEX_OUTLET_NOUNS, at);
        if (features < 0 || (at + 1 < name.token_end && !SY_SMALL(document, at + 1, LINK)))
            continue;
        institution |= !(features & SY_ORGANIZATION_NOUNS_PRESS);
        if (!party->sort)
            party->sort = features & SY_ORGANIZATION_NOUNS_BUSINESS ? SY_SORT_BUSINESS
                          : features & SY_ORGANIZATION_NOUNS_PUBLIC ? SY_SORT_PUBLIC
                                                                    : SY_SORT_UNKNOWN;
    }
    bool credited =
        sy_mark_at(document, name.token_start - 1, "(") &&
        name.token_end < sy_after_dateline(document, sy_sentence_at(document, name.token_start));
    party->outlet |= credited || (outlet_word && !institution) ||
                     sy_fits(document, SY_ENTITIES_OUTLET_BEFORE_NAME, name.token_start - 1);
}

static sy_party *new_organization(sy_document *document, const sy_entity *name) {
    sy_noun last = sy_read_noun(document, name->range.token_end - 1);
    sy_party *party = sy_new_party(document, SAYSO_KIND_ORGANIZATION, name->range);
    if (!party)
        return NULL;
    party->type = name->type == SY_ENTITY_NONE ? SY_ENTITY_OTHER : name->type;
    sort_organization(document, party);
    if (party->outlet && name->type != SY_ENTITY_PLACE)
        party->type = SY_ENTITY_ORGANIZATION;
    const sy_token *end = &document->text.tokens.items[name->range.token_end - 1];
    bool people = sy_noun_human(last) || name->type == SY_ENTITY_ADJECTIVE;
    last.plural |=
        name->type == SY_ENTITY_ADJECTIVE && document->text.bytes[end->byte_end - 1] == 's';
    if (people && last.plural &&
        (name->type != SY_ENTITY_ORGANIZATION ||
         (sy_length(name->range) < 3 && last.class == SY_NOUN_EPITHET))) {
        party->kind = SAYSO_KIND_GROUP; /* "Senate Democrats", "Iranians" */
        party->type = SY_ENTITY_ADJECTIVE;
        party->plural = true;
    } else if (last.class == SY_NOUN_DOCUMENT &&
               ((!party->outlet && name->type != SY_ENTITY_ORGANIZATION) ||
                sy_fits(document, SY_ENTITIES_TITLED_DOCUMENT, name->range.token_end - 1))) {
        party->kind = SAYSO_KIND_DOCUMENT;
    }
    file_forms(document, party);
    return party;
}

static sy_party *known_as(const sy_document *document, const sy_entity *name,
                          const name_words *words) {
    sy_filing found[SY_FILINGS_SEARCHED];
    uint32_t count = sy_filed(document, key_of(document, words, 0, words->count), found);
    bool placename = name->type == SY_ENTITY_PLACE || name->type == SY_ENTITY_ADJECTIVE;
    const sy_token *first = &document->text.tokens.items[words->tokens[0]];
    bool two_letters = words->count == 1 && first->byte_end - first->byte_start == 2 &&
                       sy_role_at(document, name->start) != SY_ROLE_SOURCE &&
                       !sy_in(document, SY_LEX_KNOWN_OUTLETS, name->start);
    const sy_filing *best = NULL;
    for (uint32_t i = 0; i < count; i++) {
        /* "Texas" is not "Texas Tribune", nor "US" the "Universal Studios". */
        if (found[i].rank < 2 && placename &&
            (found[i].party->sort != SY_SORT_BUSINESS ||
             sy_role_at(document, name->start) != SY_ROLE_SOURCE))
            continue;
        if (found[i].rank < 2 && two_letters)
            continue;
        if (!best || found[i].rank > best->rank)
            best = &found[i];
    }
    return best ? best->party : NULL;
}

static void place(sy_document *document, sy_entity *name, const name_words *words) {
    sy_party *party = known_as(document, name, words);
    name->party = party ? party : new_organization(document, name);
    if (name->party)
        name->party->short_uses += words->count == 1;
    if (!party)
        return;
    if (name->type == SY_ENTITY_ORGANIZATION && party->type == SY_ENTITY_OTHER) {
        party->type = SY_ENTITY_ORGANIZATION;
        file_forms(document, party);
    }
    bool dateline = sy_length(name->range) == sy_length(party->words) &&
                    sy_flag_at(document, party->words.token_start, SY_ALL_CAPITALS) &&
                    document->text.tokens.items[party->words.token_start].word ==
                        document->text.tokens.items[name->range.token_start].word;
    if (dateline || (!name->in_heading && sy_length(name->range) > sy_length(party->words)))
        party->words = name->range;
}

/* A stated alias takes the place of whatever else its letters might have meant. */
static void place_alias(sy_document *document, sy_entity *alias) {
    sy_party *party = document->entities.items[alias->alias_of].party;
    if (!party)
        return;
    alias->party = party;
    name_words words = words_of(document, alias->range);
    sy_file(document, key_of(document, &words, 0, words.count), party, 3);
    if (sy_abbreviates(document, party->words, alias->range)) {
        party->words = alias->range;
        sort_organization(document, party);
    }
}

void sy_gather_organizations(sy_document *document) {
    uint8_t *sizes = SY_NEW(&document->arena, uint8_t, document->entities.count);
    if (!sizes)
        return;
    for (uint32_t i = 0; i < document->entities.count; i++) {
        const sy_entity *name = &document->entities.items[i];
        if (!name->party && name->alias_of == SAYSO_NONE)
            sizes[i] = (uint8_t)words_of(document, name->range).count;
    }
    /* Longer names go first, so that each party is founded on its fullest. */
    for (uint32_t size = MOST_WORDS; size > 1; size--)
        for (uint32_t i = 0; i < document->entities.count; i++)
            if (sizes[i] == size) {
                name_words words = words_of(document, document->entities.items[i].range);
                place(document, &document->entities.items[i], &words);
            }
    for (uint32_t i = 0; i < document->entities.count; i++)
        if (!document->entities.items[i].party &&
            document->entities.items[i].alias_of != SAYSO_NONE)
            place_alias(document, &document->entities.items[i]);
    /* Then in order, so that "the Foreign Ministry" means the one last named in full. */
    for (uint32_t i = 0; i < document->entities.count; i++) {
        sy_entity *name = &document->entities.items[i];
        if (!sizes[i]) {
            if (!name->party && name->alias_of != SAYSO_NONE)
                place_alias(document, name);
            continue;
        }
        name_words words = words_of(document, name->range);
        if (name->party && sy_length(name->range) == sy_length(name->party->words))
            file_forms(document, name->party);
        else
            place(document, name, &words);
    }
}
