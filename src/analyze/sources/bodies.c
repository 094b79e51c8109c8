/* Gathers the names of organizations, places and works into parties, short forms and acronyms
 * included. */
#include "analyze/sources/cast.h"

enum { MOST_WORDS = 8 };

/* The tokens of a name that a shorter form would keep. */
typedef struct {
    uint32_t tokens[MOST_WORDS];
    uint32_t count;
} name_words;

static name_words words_of(const sy_document *document, sy_range range) {
    name_words name = {0};
    for (uint32_t at = range.token_start; at < range.token_end && name.count < MOST_WORDS; at++) {
        if (name.count &&
            (!sy_wordlike_at(document, at) || SY_IS(document, at, "'s") ||
             (!sy_capital_at(document, at) && sy_among(document, at, " the of for and on ")) ||
             sy_value_at(document, SY_LEX_ORGANIZATION_NOUNS, at) == SY_LEGAL_SUFFIX))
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
    return sy_hash_join(SY_BY_BODY, sum);
}

/* Files the party under its initials, as a one-word name of those letters would look for it. */
static void file_initials(sy_cast *cast, sy_party *party, uint32_t first, bool with_of) {
    const sy_document *document = cast->document;
    uint64_t word = SY_HASH_START;
    uint32_t letters = 0;
    for (uint32_t at = first; at < party->name.token_end; at++) {
        if (!sy_capital_at(document, at) && !(with_of && SY_IS(document, at, "of")))
            continue;
        unsigned char letter =
            (unsigned char)document->text.bytes[document->text.tokens.items[at].byte_start];
        word = sy_hash_step(word, letter | 0x20U);
        letters++;
    }
    if (letters > 1)
        sy_file(cast, sy_hash_join(SY_BY_BODY, sy_hash_join(0, word)), party, 1);
}

/* "Tolliver" may be "Tolliver Freight", but "Senate" is not "Senate Finance Committee". */
static bool opening_stands_alone(const sy_cast *cast, const sy_party *party, const name_words *name,
                                 uint32_t count) {
    const sy_document *document = cast->document;
    if (party->sort == SY_PUBLIC_BODY)
        return false;
    uint32_t last = name->tokens[count - 1];
    return count > 1 ||
           (!sy_read_noun(document, last).class && !sy_possessive_at(document, last + 1) &&
            sy_pos_at(document, last) != SY_POS_ADJECTIVE);
}

static void file_forms(sy_cast *cast, sy_party *party) {
    const sy_document *document = cast->document;
    name_words name = words_of(document, party->name);
    sy_file(cast, key_of(document, &name, 0, name.count), party, 2);
    if (party->type != SY_ENTITY_ORGANIZATION || name.count < 2)
        return;
    for (uint32_t cut = 1; cut < name.count; cut++) {
        if (opening_stands_alone(cast, party, &name, cut))
            sy_file(cast, key_of(document, &name, 0, cut), party, 0);
        uint32_t first = name.tokens[cut];
        sy_range rest = {first, party->name.token_end};
        bool follows_of = sy_among(document, first - 1, " of for the and ");
        if (!follows_of && !SY_IS(document, first - 1, "white") && /* not "the House" */
            (sy_reads_as_body(document, rest) ||
             (party->outlet && sy_in(document, SY_LEX_OUTLET_NOUNS, rest.token_end - 1))))
            sy_file(cast, key_of(document, &name, cut, name.count), party, 1);
    }
    file_initials(cast, party, name.tokens[0], false);
    file_initials(cast, party, name.tokens[0], true);
    if (name.count > 2) /* "U.S. Food and Drug Administration" */
        file_initials(cast, party, name.tokens[1], false);
}

static void sort_body(const sy_document *document, sy_party *party) {
    sy_range name = party->name;
    party->outlet =
        sy_phrase_in(document, SY_LEX_KNOWN_OUTLETS, name.token_start, name.token_end).length ==
        sy_length(name);
    if (sy_value_at(document, SY_LEX_KNOWN_BODIES, name.token_end - 1) == 1)
        party->sort = SY_PUBLIC_BODY;
    bool institution = false, outlet_word = false;
    for (uint32_t at = name.token_start; at < name.token_end; at++) {
        int sort = sy_value_at(document, SY_LEX_ORGANIZATION_NOUNS, at);
        bool head = at + 1 == name.token_end || sy_among(document, at + 1, " of for on ");
        outlet_word |= sy_in(document, SY_LEX_OUTLET_NOUNS, at);
        if (sort < 0 || !head)
            continue;
        institution |= !sy_among(document, at, " agency network service corporation group ");
        if (!party->sort && sort != SY_ANY_BODY)
            party->sort = sort == SY_LEGAL_SUFFIX ? SY_BUSINESS : sort;
    }
    party->outlet |= outlet_word && !institution;
}

static sy_party *new_body(sy_cast *cast, const sy_name *name) {
    const sy_document *document = cast->document;
    sy_noun last = sy_read_noun(document, name->range.token_end - 1);
    sy_party *party = sy_new_party(cast, SAYSO_KIND_ORGANIZATION, name->range);
    if (!party)
        return NULL;
    party->type = name->type == SY_ENTITY_NONE ? SY_ENTITY_OTHER : name->type;
    sort_body(document, party);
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
                sy_among(document, name->range.token_end - 1, " poll survey study act index "))) {
        party->kind = SAYSO_KIND_DOCUMENT;
    }
    file_forms(cast, party);
    return party;
}

static sy_party *known_as(const sy_cast *cast, const sy_name *name, const name_words *words) {
    const sy_document *document = cast->document;
    sy_filing found[SY_FILINGS_SEARCHED];
    uint32_t count = sy_filed(cast, key_of(document, words, 0, words->count), found);
    bool placename = name->type == SY_ENTITY_PLACE || name->type == SY_ENTITY_ADJECTIVE;
    const sy_token *first = &document->text.tokens.items[words->tokens[0]];
    bool two_letters = words->count == 1 && first->byte_end - first->byte_start == 2 &&
                       sy_role_at(cast, name->start) != SY_ROLE_SOURCE &&
                       !sy_in(document, SY_LEX_KNOWN_OUTLETS, name->start);
    const sy_filing *best = NULL;
    for (uint32_t i = 0; i < count; i++) {
        /* "Texas" is not "Texas Tribune", nor "US" the "Universal Studios". */
        if (found[i].rank < 2 && placename &&
            (found[i].party->sort != SY_BUSINESS ||
             sy_role_at(cast, name->start) != SY_ROLE_SOURCE))
            continue;
        if (found[i].rank < 2 && two_letters)
            continue;
        if (!best || found[i].rank > best->rank)
            best = &found[i];
    }
    return best ? best->party : NULL;
}

static void place(sy_cast *cast, sy_name *name, const name_words *words) {
    sy_party *party = known_as(cast, name, words);
    name->party = party ? party : new_body(cast, name);
    if (!party)
        return;
    if (name->type == SY_ENTITY_ORGANIZATION && party->type == SY_ENTITY_OTHER) {
        party->type = SY_ENTITY_ORGANIZATION;
        file_forms(cast, party);
    }
    bool dateline = sy_length(name->range) == sy_length(party->name) &&
                    sy_flag_at(cast->document, party->name.token_start, SY_ALL_CAPITALS) &&
                    cast->document->text.tokens.items[party->name.token_start].word ==
                        cast->document->text.tokens.items[name->range.token_start].word;
    if (dateline || (!name->in_heading && sy_length(name->range) > sy_length(party->name)))
        party->name = name->range;
}

/* A stated alias takes the place of whatever else its letters might have meant. */
static void place_alias(sy_cast *cast, sy_name *alias) {
    const sy_document *document = cast->document;
    sy_party *party = cast->names.items[alias->alias_of].party;
    if (!party)
        return;
    alias->party = party;
    name_words words = words_of(document, alias->range);
    sy_file(cast, key_of(document, &words, 0, words.count), party, 3);
    if (sy_abbreviates(document, party->name, alias->range)) {
        party->name = alias->range;
        sort_body(document, party);
    }
}

void sy_gather_bodies(sy_cast *cast) {
    const sy_document *document = cast->document;
    uint8_t *sizes = SY_NEW(&cast->arena, uint8_t, cast->names.count);
    if (!sizes)
        return;
    for (uint32_t i = 0; i < cast->names.count; i++) {
        const sy_name *name = &cast->names.items[i];
        if (!name->party && name->alias_of == SAYSO_NONE)
            sizes[i] = (uint8_t)words_of(document, name->range).count;
    }
    /* Longer names go first, so that each party is founded on its fullest. */
    for (uint32_t size = MOST_WORDS; size > 1; size--)
        for (uint32_t i = 0; i < cast->names.count; i++)
            if (sizes[i] == size) {
                name_words words = words_of(document, cast->names.items[i].range);
                place(cast, &cast->names.items[i], &words);
            }
    for (uint32_t i = 0; i < cast->names.count; i++)
        if (!cast->names.items[i].party && cast->names.items[i].alias_of != SAYSO_NONE)
            place_alias(cast, &cast->names.items[i]);
    /* Then in order, so that "the Foreign Ministry" means the one last named in full. */
    for (uint32_t i = 0; i < cast->names.count; i++) {
        sy_name *name = &cast->names.items[i];
        if (!sizes[i]) {
            if (!name->party && name->alias_of != SAYSO_NONE)
                place_alias(cast, name);
            continue;
        }
        name_words words = words_of(document, name->range);
        if (name->party && sy_length(name->range) == sy_length(name->party->name))
            file_forms(cast, name->party);
        else
            place(cast, name, &words);
    }
}
