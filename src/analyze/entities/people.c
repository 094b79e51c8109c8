/* Gathers the names of people into parties: "Dr. Amara J. Lindqvale", "Lindqvale", "Ms Lindqvale".
 */
#include "analyze/entities/entities.h"

enum { AS_MIDDLE = 1, AS_FIRST, AS_LAST };

static sy_person_name words_of(const sy_document *document, sy_range range) {
    return sy_person_name_in(&document->text, range);
}

static uint64_t full_key(uint64_t kind, const sy_person_name *name) {
    uint64_t key = sy_hash_join(kind, name->generation);
    for (uint32_t i = 0; i < name->count; i++)
        key = sy_hash_join(key, name->words[i]);
    return key;
}

static bool is_part_of(const sy_document *document, const sy_person_name *part, sy_range whole) {
    for (uint32_t i = 0; i < part->count; i++) {
        uint32_t at = whole.token_start;
        while (at < whole.token_end && part->words[i] != document->text.tokens.items[at].word &&
               part->words[i] != (uint64_t)sy_value_at(document, SY_LEX_SHORT_NAMES, at))
            at++;
        if (at == whole.token_end)
            return false;
    }
    return true;
}

static bool is_compound(const sy_document *document, sy_range name) {
    return sy_length(name) == 3 && sy_hyphen_at(document, name.token_start + 1);
}

static void file_words(sy_document *document, sy_party *party, const sy_person_name *name) {
    /* "Romney-Ryan" may be no one at all, so it gives way to anyone with a given name. */
    bool compound = is_compound(document, party->words);
    for (uint32_t i = 0; i < name->count; i++)
        sy_file(document, sy_hash_join(SY_BY_WORD, name->words[i]), party,
                compound               ? 0
                : i + 1 == name->count ? AS_LAST
                : i                    ? AS_MIDDLE
                                       : AS_FIRST);
}

static void join(sy_entity *name, sy_party *party) {
    name->party = party;
    name->type = SY_ENTITY_PERSON;
    party->leaning =
        SY_MAX(-2 * SY_CERTAIN, SY_MIN(2 * SY_CERTAIN, party->leaning + name->leaning));
}

static sy_party *new_person(sy_document *document, const sy_entity *name,
                            const sy_person_name *words) {
    sy_party *party = sy_new_party(document, SAYSO_KIND_PERSON, name->range);
    if (!party)
        return NULL;
    party->type = SY_ENTITY_PERSON;
    party->leaning =
        sy_leaning(sy_value_at(document, SY_LEX_GIVEN_NAMES, name->range.token_start),
                   name->start == name->range.token_start || words->count > 1 ? SY_LIKELY : 0);
    file_words(document, party, words);
    return party;
}

/* The person whose longer name holds all the words of this one. */
static sy_party *fuller_name(const sy_document *document, const sy_person_name *words) {
    sy_filing found[SY_FILINGS_SEARCHED];
    uint32_t count =
        sy_filed(document, sy_hash_join(SY_BY_WORD, words->words[words->count - 1]), found);
    for (uint32_t i = 0; i < count; i++) {
        sy_person_name whole = words_of(document, found[i].party->words);
        if (is_part_of(document, words, found[i].party->words) &&
            (whole.generation == words->generation ||
             (!words->generation && words->count < whole.count)))
            return found[i].party;
    }
    return NULL;
}

static uint64_t opening_key(const sy_document *document, uint32_t start) {
    return sy_hash_join(document->text.tokens.items[start].word,
                        document->text.tokens.items[start + 1].word);
}

/* Whether a longer form of a name took in other words: "Sleepy Tom Vale", "Tom Vale Read". */
static bool ran_on(const sy_document *document, sy_range whole, const sy_entity *name,
                   const sy_person_name *words) {
    sy_person_name longer = words_of(document, whole);
    const sy_map *uses = &document->index->name_uses;
    uint32_t last = whole.token_end - 1;
    int32_t own = sy_map_get(uses, full_key(SY_BY_FULL_NAME, words), 0),
            other = sy_map_get(uses, full_key(SY_BY_FULL_NAME, &longer), 0);
    if (longer.count <= words->count || (other > 1 && other >= own))
        return false;
    if (longer.words[0] != words->words[0])
        return sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start) &&
               !sy_in(document, SY_LEX_GIVEN_NAMES, whole.token_start);
    sy_person_name surname = words_of(document, (sy_range){last, last + 1});
    return longer.words[longer.count - 1] != words->words[words->count - 1] &&
           !sy_map_get(uses, full_key(SY_BY_FULL_NAME, &surname), 0) &&
           (own > 2 || name->labels_turn || sy_read_noun(document, last).class ||
            sy_in(document, SY_LEX_GIVEN_NAMES, last));
}

static void place_full_name(sy_document *document, sy_entity *name, const sy_person_name *words) {
    uint64_t key = full_key(SY_BY_FULL_NAME, words);
    sy_party *party = sy_last_filed(document, key);
    if (!party)
        party = fuller_name(document, words);
    /* "Planned Futures", after "Planned Futures Foundation" */
    if (!party && name->start == name->range.token_start && sy_range_empty(name->role) &&
        sy_map_get(&document->index->company_words, opening_key(document, name->start), false))
        name->type = SY_ENTITY_ORGANIZATION;
    /* "the Ruiz-Okafor summit" */
    if (!party && is_compound(document, name->range) &&
        sy_noun_at(document, name->range.token_end) &&
        !sy_in(document, SY_LEX_CALENDAR_WORDS, name->range.token_end) &&
        sy_role_at(document, name->range.token_end) != SY_ROLE_CUE)
        name->type = SY_ENTITY_OTHER;
    if (!party && name->type == SY_ENTITY_PERSON && (!name->in_heading || name->labels_turn))
        party = new_person(document, name, words);
    if (!party)
        return;
    sy_file(document, key, party, 0);
    join(name, party);
    party->introduced = SY_MIN(party->introduced, name->range.token_start);
    bool shouted = sy_flag_at(document, party->words.token_end - 1, SY_ALL_CAPITALS);
    if (!name->in_heading && words_of(document, party->words).count == words->count &&
        (shouted || sy_length(name->range) > sy_length(party->words)) &&
        sy_capital_at(document, name->range.token_start) &&
        !sy_in(document, SY_LEX_NAME_PARTICLES, name->range.token_start))
        party->words = name->range;
    party->full_uses++;
    if (ran_on(document, party->words, name, words))
        party->words = name->range;
}

static uint64_t label_key(const sy_document *document, uint32_t at) {
    return sy_hash_join(SY_BY_LABEL, document->text.tokens.items[at].word);
}

/* "CLINTON:" is whoever last had that label, or else someone who is named by the time that they
 * first speak. A namesake who comes up later in the talk is not. */
static sy_party *label_bearer(const sy_document *document, const sy_entity *name,
                              const sy_person_name *words) {
    enum { GREETING = 120 }; /* tokens in which a speaker may give their own name */
    sy_party *party = sy_last_filed(document, label_key(document, words->last)), *clashed;
    if (party && !sy_opposed(name->leaning, party->leaning))
        return party;
    party = sy_bearer_of(document, name, words, &clashed);
    return party && party->introduced < name->start + GREETING ? party : NULL;
}

/* Whether a single name that was not typed as a person's may be one all the same. */
static bool may_be_surname(const sy_document *document, const sy_entity *name, bool company) {
    uint32_t start = name->range.token_start;
    if (SY_SMALL(document, start - 1, THE) || SY_SMALL(document, start - 1, IN))
        return false;
    if (sy_role_at(document, start) == SY_ROLE_SOURCE)
        return true;
    return !company &&
           (name->type != SY_ENTITY_PLACE || sy_pos_at(document, start - 1) != SY_POS_PREPOSITION);
}

static void place_single_name(sy_document *document, sy_entity *name, const sy_person_name *words,
                              uint32_t *spellings_filed) {
    uint32_t start = name->range.token_start;
    bool person = name->type == SY_ENTITY_PERSON, titled = name->start < start;
    sy_party *clashed = NULL;
    bool company =
        sy_map_get(&document->index->company_words, document->text.tokens.items[start].word, false);
    if (!person && !may_be_surname(document, name, company))
        return;
    sy_party *party = name->labels_turn ? label_bearer(document, name, words)
                                        : sy_bearer_of(document, name, words, &clashed);
    if (!party && !name->labels_turn &&
        (company || sy_fits(document, SY_ENTITIES_SPEAKS_OF_ITSELF, start + 1)) && !titled &&
        sy_range_empty(name->role)) {
        name->type = SY_ENTITY_ORGANIZATION; /* "Tolliver", after "Tolliver Freight Ltd" */
        return;
    }
    if (!party && !clashed && sy_role_at(document, start) == SY_ROLE_SOURCE &&
        name->type != SY_ENTITY_PLACE && !sy_read_noun(document, start).plural)
        party = sy_misspelt_from(document, words->last, spellings_filed);
    if (!party && person) {
        party = new_person(document, name, words);
        /* Only her title tells "Mrs Okafor" from "Chidi Okafor". */
        if (party && clashed && name->leaning && sy_in(document, SY_LEX_HONORIFICS, start - 1)) {
            party->words.token_start--;
            if (sy_length(clashed->words) == 1 &&
                sy_in(document, SY_LEX_HONORIFICS, clashed->words.token_start - 1))
                clashed->words.token_start--;
        }
    }
    if (!party)
        return;
    party->short_uses++;
    join(name, party);
}

/* Longer names go first, so that each party is founded on its fullest. */
static void place_full_names(sy_document *document, const uint8_t *sizes) {
    for (uint32_t size = SY_NAME_WORDS; size > 1; size--)
        for (uint32_t i = 0; i < document->entities.count; i++) {
            sy_entity *name = &document->entities.items[i];
            if (sizes[i] == size && name->type == SY_ENTITY_PERSON &&
                name->alias_of == SAYSO_NONE) {
                sy_person_name words = words_of(document, name->range);
                place_full_name(document, name, &words);
            }
        }
}

/* A false or partial name has a party of its own, which a real name never joins. Its words mean
 * that party from then on, even where someone else has them in their name too. */
static void place_pseudonym(sy_document *document, sy_entity *name) {
    uint64_t key = SY_BY_PSEUDONYM;
    for (uint32_t at = name->range.token_start; at < name->range.token_end; at++)
        key = sy_hash_join(key, document->text.tokens.items[at].word);
    sy_party *party = sy_last_filed(document, key);
    if (!party && name->pseudonym &&
        (party = sy_new_party(document, SAYSO_KIND_ANONYMOUS, name->range))) {
        party->type = SY_ENTITY_PERSON;
        party->withheld = true;
        party->leaning = sy_leaning(
            sy_value_at(document, SY_LEX_GIVEN_NAMES, name->range.token_start), SY_LIKELY);
        sy_file(document, key, party, 0);
        const uint32_t ends[] = {name->range.token_start, name->range.token_end - 1};
        for (size_t i = 0; i < SY_COUNT(ends); i++)
            sy_file(document,
                    sy_hash_join(SY_BY_PSEUDONYM, document->text.tokens.items[ends[i]].word), party,
                    0);
    }
    if (party &&
        (name->type != SY_ENTITY_PLACE || sy_role_at(document, name->start) == SY_ROLE_SOURCE)) {
        name->pseudonym = true;
        join(name, party);
    }
}

static void place(sy_document *document, sy_entity *name, uint32_t *spellings_filed) {
    sy_person_name words = words_of(document, name->range);
    sy_party *known = name->alias_of != SAYSO_NONE
                          ? document->entities.items[name->alias_of].party
                          : sy_last_filed(document, full_key(SY_BY_ALIAS, &words));
    if (known) {
        sy_file(document, full_key(SY_BY_ALIAS, &words), known, 0);
        file_words(document, known, &words);
        join(name, known);
    } else if (name->alias_of != SAYSO_NONE) {
        return;
    } else if (words.count == 1) {
        place_single_name(document, name, &words, spellings_filed);
    } else if (!name->party && !sy_reads_as_organization(document, name->range)) {
        place_full_name(document, name, &words);
    } else if (name->party) {
        file_words(document, name->party, &words);
    }
    /* Once a surname alone has labelled someone, a namesake's full label does not take it over. */
    sy_filing found[SY_FILINGS_SEARCHED];
    if (name->labels_turn && name->party && words.count &&
        (!sy_filed(document, label_key(document, words.last), found) || !found[0].rank))
        sy_file(document, label_key(document, words.last), name->party, words.count == 1);
}

void sy_gather_people(sy_document *document) {
    uint8_t *sizes = SY_NEW(&document->arena, uint8_t, document->entities.count);
    if (!sizes)
        return;
    bool any_pseudonym = false;
    for (uint32_t i = 0; i < document->entities.count; i++)
        if (document->entities.items[i].pseudonym) {
            place_pseudonym(document, &document->entities.items[i]);
            any_pseudonym = true;
        }
    for (uint32_t i = 0; i < document->entities.count; i++) {
        sy_entity *name = &document->entities.items[i];
        if (any_pseudonym && !name->party)
            place_pseudonym(document, name);
        if (name->party)
            continue;
        sy_person_name words = words_of(document, name->range);
        sizes[i] = (uint8_t)words.count;
        sy_map *uses = &document->index->name_uses;
        uint64_t key = full_key(SY_BY_FULL_NAME, &words);
        sy_map_put(&document->arena, uses, key, sy_map_get(uses, key, 0) + 1);
        if (words.count == 1 && name->type == SY_ENTITY_PERSON)
            sy_vote_by_pronoun(document, name);
        if (words.count > 2 && name->type == SY_ENTITY_ORGANIZATION &&
            !sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start))
            sy_map_put(&document->arena, &document->index->company_words,
                       opening_key(document, name->range.token_start), true);
        sy_noun last = sy_read_noun(document, words.last);
        if (words.count > 1 && name->type == SY_ENTITY_ORGANIZATION &&
            (last.class != SY_NOUN_ORGANIZATION ||
             sy_noun_sort(last, SY_ORGANIZATION_NOUNS_BUSINESS)) &&
            !sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start))
            sy_map_put(&document->arena, &document->index->company_words,
                       document->text.tokens.items[name->range.token_start].word, true);
    }
    place_full_names(document, sizes);
    uint32_t spellings_filed = 0;
    for (uint32_t i = 0; i < document->entities.count; i++)
        if (sizes[i])
            place(document, &document->entities.items[i], &spellings_filed);
}
