/* Gathers the names of people into parties: "Dr. Amara J. Lindqvale", "Lindqvale", "Ms Lindqvale".
 */
#include "analyze/sources/cast.h"

enum { MOST_WORDS = 8, SHORTEST_MISSPELT = 6, LONGEST_MISSPELT = 24 };
enum { AS_MIDDLE = 1, AS_FIRST, AS_LAST };

/* The words of a name that tell people apart: no initials, particles or marks. */
typedef struct {
    uint64_t words[MOST_WORDS];
    uint32_t count;
    uint32_t last;   /* the token of the last word */
    uint64_t suffix; /* "Jr.", or 0 */
} name_words;

static name_words words_of(const sy_document *document, sy_range range) {
    name_words name = {.last = range.token_end - 1};
    for (uint32_t at = range.token_start; at < range.token_end && name.count < MOST_WORDS; at++) {
        const sy_token *token = &document->text.tokens.items[at];
        int particle = sy_length(range) > 1 ? sy_value_at(document, SY_LEX_NAME_PARTICLES, at) : -1;
        bool initial = document->text.bytes[token->byte_end - 1] == '.' && at + 1 < range.token_end;
        if (particle == 1)
            name.suffix = (uint64_t)(document->text.bytes[token->byte_start] | 0x20);
        if (token->kind != SY_TOKEN_WORD || initial || particle == 1 ||
            (particle == 0 && at + 1 < range.token_end &&
             (!(token->flags & SY_CAPITALIZED) || sy_hyphen_at(document, at + 1))))
            continue;
        int form = at + 1 < range.token_end || !name.count
                       ? sy_value_at(document, SY_LEX_SHORT_NAMES, at)
                       : -1;
        name.words[name.count++] = form > 0 ? (uint64_t)form : token->word;
        name.last = at;
    }
    return name;
}

static uint64_t full_key(uint64_t kind, const name_words *name) {
    uint64_t key = sy_hash_join(kind, name->suffix);
    for (uint32_t i = 0; i < name->count; i++)
        key = sy_hash_join(key, name->words[i]);
    return key;
}

static bool is_part_of(const sy_document *document, const name_words *part, sy_range whole) {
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

/* Two spellings that differ by one letter agree once a letter is left out of either or both.
 * The first letter always stays. Returns the number of keys. */
static uint32_t spelling_keys(const sy_document *document, uint32_t at,
                              uint64_t keys[LONGEST_MISSPELT]) {
    const sy_token *token = &document->text.tokens.items[at];
    const char *word = document->text.bytes + token->byte_start;
    uint32_t size = token->byte_end - token->byte_start;
    if (size < SHORTEST_MISSPELT || size > LONGEST_MISSPELT)
        return 0;
    for (uint32_t gap = 1; gap <= size; gap++) {
        uint64_t key = SY_HASH_START;
        for (uint32_t i = 0; i < size; i++)
            if (i != gap)
                key = sy_hash_step(key, (unsigned char)word[i] | 0x20U);
        keys[gap - 1] = sy_hash_join(SY_BY_SPELLING, key);
    }
    return size;
}

static bool is_compound(const sy_document *document, sy_range name) {
    return sy_length(name) == 3 && sy_hyphen_at(document, name.token_start + 1);
}

static void file_words(sy_cast *cast, sy_party *party, const name_words *name) {
    /* "Romney-Ryan" may be no one at all, so it gives way to anyone with a given name. */
    bool compound = is_compound(cast->document, party->name);
    for (uint32_t i = 0; i < name->count; i++)
        sy_file(cast, sy_hash_join(SY_BY_WORD, name->words[i]), party,
                compound               ? 0
                : i + 1 == name->count ? AS_LAST
                : i                    ? AS_MIDDLE
                                       : AS_FIRST);
}

static bool opposed(int leaning, int other) {
    return (leaning >= SY_LIKELY && other <= -SY_LIKELY) ||
           (leaning <= -SY_LIKELY && other >= SY_LIKELY);
}

static void join(sy_name *name, sy_party *party) {
    name->party = party;
    name->type = SY_ENTITY_PERSON;
    party->leaning =
        SY_MAX(-2 * SY_CERTAIN, SY_MIN(2 * SY_CERTAIN, party->leaning + name->leaning));
}

static sy_party *new_person(sy_cast *cast, const sy_name *name, const name_words *words) {
    sy_party *party = sy_new_party(cast, SAYSO_KIND_PERSON, name->range);
    if (!party)
        return NULL;
    party->type = SY_ENTITY_PERSON;
    party->leaning =
        sy_leaning(sy_value_at(cast->document, SY_LEX_GIVEN_NAMES, name->range.token_start),
                   name->start == name->range.token_start || words->count > 1 ? SY_LIKELY : 0);
    file_words(cast, party, words);
    return party;
}

/* The person whose longer name holds all the words of this one. */
static sy_party *fuller_name(const sy_cast *cast, const name_words *words) {
    sy_filing found[SY_FILINGS_SEARCHED];
    uint32_t count =
        sy_filed(cast, sy_hash_join(SY_BY_WORD, words->words[words->count - 1]), found);
    for (uint32_t i = 0; i < count; i++) {
        name_words whole = words_of(cast->document, found[i].party->name);
        if (is_part_of(cast->document, words, found[i].party->name) &&
            (whole.suffix == words->suffix || (!words->suffix && words->count < whole.count)))
            return found[i].party;
    }
    return NULL;
}

static uint64_t opening_key(const sy_document *document, uint32_t start) {
    return sy_hash_join(document->text.tokens.items[start].word,
                        document->text.tokens.items[start + 1].word);
}

static void place_full_name(sy_cast *cast, sy_name *name, const name_words *words) {
    uint64_t key = full_key(SY_BY_FULL_NAME, words);
    sy_party *party = sy_last_filed(cast, key);
    if (!party)
        party = fuller_name(cast, words);
    /* "Planned Futures", after "Planned Futures Foundation" */
    if (!party && name->start == name->range.token_start && sy_range_empty(name->role) &&
        sy_map_get(&cast->company_words, opening_key(cast->document, name->start), false))
        name->type = SY_ENTITY_ORGANIZATION;
    /* "the Ruiz-Okafor summit" */
    if (!party && is_compound(cast->document, name->range) &&
        sy_noun_at(cast->document, name->range.token_end) &&
        !sy_in(cast->document, SY_LEX_CALENDAR_WORDS, name->range.token_end) &&
        sy_role_at(cast, name->range.token_end) != SY_ROLE_CUE)
        name->type = SY_ENTITY_OTHER;
    if (!party && name->type == SY_ENTITY_PERSON && !name->in_heading)
        party = new_person(cast, name, words);
    if (!party)
        return;
    sy_file(cast, key, party, 0);
    join(name, party);
    party->introduced = SY_MIN(party->introduced, name->range.token_start);
    bool shouted = sy_flag_at(cast->document, party->name.token_end - 1, SY_ALL_CAPITALS);
    if (!name->in_heading && words_of(cast->document, party->name).count == words->count &&
        (shouted || sy_length(name->range) > sy_length(party->name)) &&
        sy_capital_at(cast->document, name->range.token_start) &&
        !sy_in(cast->document, SY_LEX_NAME_PARTICLES, name->range.token_start))
        party->name = name->range;
    /* A longer form that was met once, with another given name at its end, ran into other words. */
    uint32_t last = party->name.token_end - 1;
    if (party->full_uses++ == 1 && sy_length(party->name) > sy_length(name->range) &&
        words->words[0] == words_of(cast->document, party->name).words[0] &&
        cast->document->text.tokens.items[last].word !=
            cast->document->text.tokens.items[name->range.token_end - 1].word &&
        (sy_read_noun(cast->document, last).class ||
         sy_in(cast->document, SY_LEX_GIVEN_NAMES, last)))
        party->name = name->range;
}

/* "President Okafor" is not the "Ada Okafor" who comes later with a role of her own. */
static bool is_someone_else(const sy_cast *cast, const sy_name *name, const sy_party *party) {
    const sy_document *document = cast->document;
    const sy_name *full = sy_name_at(cast, party->introduced);
    if (party->introduced < name->start || !full || sy_quoted_at(document, party->introduced))
        return false;
    if (sy_range_empty(name->title))
        return false;
    if (sy_range_empty(full->title))
        return !sy_range_empty(full->role) ||
               sy_role_at(cast, party->introduced) == SY_ROLE_SOURCE ||
               party->leaning * name->leaning < 0;
    return sy_noun_sense(sy_read_noun(document, full->title.token_end - 1)) !=
           sy_noun_sense(sy_read_noun(document, name->title.token_end - 1));
}

/* Of those who share a surname, it usually means whoever had it to themselves before. */
static int fit(const sy_cast *cast, const sy_name *name, const sy_filing *filing, bool latest) {
    const sy_token *tokens = cast->document->text.tokens.items;
    const sy_party *party = filing->party;
    int score = 10 * filing->rank + 4 * (int)SY_MIN(party->short_uses, 3) + 3 * latest +
                2 * (int)SY_MIN(party->full_uses, 4);
    const sy_name *full = sy_name_at(cast, party->introduced);
    if (full && !sy_range_empty(full->title) &&
        sy_in(cast->document, SY_LEX_OFFICE_NOUNS, full->title.token_end - 1))
        score += 6;
    if (party->introduced > name->start)
        return score - 25;
    bool relative =
        full && sy_read_noun(cast->document, full->title.token_end - 1).class == SY_NOUN_KIN;
    bool just_spoke = sy_role_at(cast, party->introduced) == SY_ROLE_SOURCE &&
                      tokens[party->introduced].paragraph + 1 >= tokens[name->start].paragraph;
    return score - 5 * relative +
           6 * (just_spoke && sy_role_at(cast, name->start) == SY_ROLE_SOURCE);
}

/* `*clashed` gets anyone of that name who was ruled out. */
static sy_party *bearer_of(const sy_cast *cast, const sy_name *name, const name_words *words,
                           sy_party **clashed) {
    sy_filing found[SY_FILINGS_SEARCHED];
    /* "Patrick" is more likely a surname than a form of "Pat". */
    uint64_t word = cast->document->text.tokens.items[words->last].word;
    uint32_t count = sy_filed(cast, sy_hash_join(SY_BY_WORD, word), found);
    if (!count)
        count = sy_filed(cast, sy_hash_join(SY_BY_WORD, words->words[0]), found);
    sy_party *best = NULL;
    int best_score = 0,
        leaning = name->leaning ? name->leaning : sy_map_get(&cast->pronoun_votes, word, 0);
    for (uint32_t i = 0; i < count; i++) {
        sy_party *party = found[i].party;
        bool vouched = name->leaning || party->introduced > name->start || count > 1 ||
                       !sy_range_empty(name->title);
        if ((vouched && opposed(leaning, party->leaning)) || is_someone_else(cast, name, party)) {
            *clashed = party;
            continue;
        }
        int score = fit(cast, name, &found[i], !i) + 20 * (leaning * party->leaning > 0);
        if (count > 1 && words_of(cast->document, party->name).suffix != words->suffix)
            score -= 20;
        if (!best || score > best_score) {
            best = party;
            best_score = score;
        }
    }
    return best;
}

static sy_party *misspelt_from(sy_cast *cast, uint32_t at, uint32_t *filed) {
    uint64_t keys[LONGEST_MISSPELT];
    for (; *filed < cast->parties.count; ++*filed) {
        sy_party *party = cast->parties.items[*filed];
        name_words words = words_of(cast->document, party->name);
        uint32_t count = words.count > 1 ? spelling_keys(cast->document, words.last, keys) : 0;
        while (count--)
            sy_file(cast, keys[count], party, 0);
    }
    for (uint32_t count = spelling_keys(cast->document, at, keys); count--;) {
        sy_party *party = sy_last_filed(cast, keys[count]);
        if (party && party->introduced < at)
            return party;
    }
    return NULL;
}

/* Whether a single name that was not typed as a person's may be one all the same. */
static bool may_be_surname(const sy_cast *cast, const sy_name *name, bool company) {
    const sy_document *document = cast->document;
    uint32_t start = name->range.token_start;
    if (sy_among(document, start - 1, " the in "))
        return false;
    if (sy_role_at(cast, start) == SY_ROLE_SOURCE)
        return true;
    return !company &&
           (name->type != SY_ENTITY_PLACE || sy_pos_at(document, start - 1) != SY_POS_PREPOSITION);
}

/* "Zentara said it would appeal", but not "Ruiz said it would be hard". */
static bool speaks_of_itself(const sy_document *document, uint32_t verb) {
    uint32_t it = verb + 1 + SY_IS(document, verb + 1, "that");
    return SY_IS(document, it, "it") && sy_in(document, SY_LEX_REPORTING_VERBS, verb) &&
           sy_among(document, it + 1, " would will had has plans planned expects expected ") &&
           !sy_among(document, it + 2, " be been take taken not ");
}

static void place_single_name(sy_cast *cast, sy_name *name, const name_words *words,
                              uint32_t *spellings_filed) {
    const sy_document *document = cast->document;
    uint32_t start = name->range.token_start;
    bool person = name->type == SY_ENTITY_PERSON, titled = name->start < start;
    sy_party *clashed = NULL;
    bool company = sy_map_get(&cast->company_words, document->text.tokens.items[start].word, false);
    if (!person && !may_be_surname(cast, name, company))
        return;
    sy_party *party = bearer_of(cast, name, words, &clashed);
    if (!party && (company || speaks_of_itself(document, start + 1)) && !titled &&
        sy_range_empty(name->role)) {
        name->type = SY_ENTITY_ORGANIZATION; /* "Tolliver", after "Tolliver Freight Ltd" */
        return;
    }
    if (!party && !clashed && sy_role_at(cast, start) == SY_ROLE_SOURCE &&
        name->type != SY_ENTITY_PLACE && !sy_read_noun(document, start).plural)
        party = misspelt_from(cast, words->last, spellings_filed);
    if (!party && person) {
        party = new_person(cast, name, words);
        /* Only her title tells "Mrs Okafor" from "Chidi Okafor". */
        if (party && clashed && name->leaning && sy_in(document, SY_LEX_HONORIFICS, start - 1)) {
            party->name.token_start--;
            if (sy_length(clashed->name) == 1 &&
                sy_in(document, SY_LEX_HONORIFICS, clashed->name.token_start - 1))
                clashed->name.token_start--;
        }
    }
    if (!party)
        return;
    party->short_uses++;
    join(name, party);
}

/* Longer names go first, so that each party is founded on its fullest. */
static void place_full_names(sy_cast *cast, const uint8_t *sizes) {
    for (uint32_t size = MOST_WORDS; size > 1; size--)
        for (uint32_t i = 0; i < cast->names.count; i++) {
            sy_name *name = &cast->names.items[i];
            if (sizes[i] == size && name->type == SY_ENTITY_PERSON &&
                name->alias_of == SAYSO_NONE) {
                name_words words = words_of(cast->document, name->range);
                place_full_name(cast, name, &words);
            }
        }
}

static void place(sy_cast *cast, sy_name *name, uint32_t *spellings_filed) {
    name_words words = words_of(cast->document, name->range);
    sy_party *known = name->alias_of != SAYSO_NONE
                          ? cast->names.items[name->alias_of].party
                          : sy_last_filed(cast, full_key(SY_BY_ALIAS, &words));
    if (known) {
        sy_file(cast, full_key(SY_BY_ALIAS, &words), known, 0);
        file_words(cast, known, &words);
        join(name, known);
    } else if (name->alias_of != SAYSO_NONE) {
        return;
    } else if (words.count == 1) {
        place_single_name(cast, name, &words, spellings_filed);
    } else if (!name->party && !sy_reads_as_body(cast->document, name->range)) {
        place_full_name(cast, name, &words);
    } else if (name->party) {
        file_words(cast, name->party, &words);
    }
}

/* "Okafor said he would go" counts against "Okafor" being the "Ada Okafor" named further down. */
static void vote_by_pronoun(sy_cast *cast, const sy_name *name) {
    const sy_document *document = cast->document;
    uint32_t last = name->range.token_end - 1, end = sy_around(document, last, 8).token_end;
    if (name->leaning || sy_quoted_at(document, last) || sy_noun_at(document, last + 1) ||
        sy_possessive_at(document, last + 1) ||
        sy_pos_at(document, name->start - 1) >= SY_POS_PREPOSITION)
        return;
    for (uint32_t at = last + 1; at < end && !sy_name_at(cast, at) && !sy_quoted_at(document, at);
         at++) {
        int pronoun = SY_IS(document, at, "him") ? 0 : sy_pronoun_at(document, at);
        if (!pronoun)
            continue;
        uint64_t word = document->text.tokens.items[last].word;
        int votes = sy_map_get(&cast->pronoun_votes, word, 0) + sy_leaning(pronoun, SY_HINT);
        sy_map_put(&cast->arena, &cast->pronoun_votes, word,
                   SY_MAX(-SY_CERTAIN, SY_MIN(SY_CERTAIN, votes)));
        return;
    }
}

void sy_gather_people(sy_cast *cast) {
    const sy_document *document = cast->document;
    uint8_t *sizes = SY_NEW(&cast->arena, uint8_t, cast->names.count);
    if (!sizes)
        return;
    for (uint32_t i = 0; i < cast->names.count; i++) {
        const sy_name *name = &cast->names.items[i];
        name_words words = words_of(document, name->range);
        sizes[i] = (uint8_t)words.count;
        if (words.count == 1 && name->type == SY_ENTITY_PERSON)
            vote_by_pronoun(cast, name);
        if (words.count > 2 && name->type == SY_ENTITY_ORGANIZATION &&
            !sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start))
            sy_map_put(&cast->arena, &cast->company_words,
                       opening_key(document, name->range.token_start), true);
        int sort = sy_value_at(document, SY_LEX_ORGANIZATION_NOUNS, words.last);
        if (words.count > 1 && name->type == SY_ENTITY_ORGANIZATION &&
            (sort == SY_BUSINESS || sort == SY_LEGAL_SUFFIX || sort < 0) &&
            !sy_in(document, SY_LEX_GIVEN_NAMES, name->range.token_start))
            sy_map_put(&cast->arena, &cast->company_words,
                       document->text.tokens.items[name->range.token_start].word, true);
    }
    place_full_names(cast, sizes);
    uint32_t spellings_filed = 0;
    for (uint32_t i = 0; i < cast->names.count; i++)
        if (sizes[i])
            place(cast, &cast->names.items[i], &spellings_filed);
}
