/* Rules on people's names: name-spelling and first-reference. */
#include <string.h>

#include "check/draft.h"
#include "text/characters.h"
#include "text/person_names.h"

enum { LONGEST_WORD = 24, SHORTEST_WORD = 4, STEM = 5, SEVERAL = 1 };

/* One word of a name, with all that the text puts beside it. */
typedef struct {
    uint32_t token; /* its first use */
    uint32_t uses;
    uint64_t before, after; /* the name's word on that side: 0 for none, or SEVERAL */
    uint32_t letters[LONGEST_WORD];
    uint32_t length;
    bool attached; /* somewhere it stands beside another capitalized word that is no title */
    bool doubted;  /* somewhere it is not a person's name, or needs no other */
    bool reported;
} name_word;

typedef struct {
    sy_draft *draft;
    SY_LIST(name_word) words;
    sy_map by_hash;
} roll;

static name_word *word_at(const roll *r, uint32_t at) {
    int32_t index = sy_map_get(&r->by_hash, r->draft->tokens[at].word, SAYSO_NONE);
    return index == SAYSO_NONE ? NULL : &r->words.items[index];
}

static name_word *enrol(roll *r, uint32_t at) {
    const sy_token *token = &r->draft->tokens[at];
    if (sy_map_get(&r->by_hash, token->word, SAYSO_NONE) != SAYSO_NONE)
        return word_at(r, at);

    name_word word = {.token = at};
    for (size_t byte = token->byte_start; byte < token->byte_end && word.length < LONGEST_WORD;) {
        uint32_t letter = sy_next_character(r->draft->text->bytes, token->byte_end, &byte);
        if (sy_is_letter(sy_class_of(letter)))
            word.letters[word.length++] = sy_fold(letter);
    }
    if (!SY_PUSH(&r->draft->scratch, r->words, word) ||
        !sy_map_put(&r->draft->scratch, &r->by_hash, token->word, (int32_t)r->words.count - 1))
        return NULL;
    return &r->words.items[r->words.count - 1];
}

static void note_neighbour(uint64_t *known, uint64_t word) {
    *known = !*known || *known == word ? word : SEVERAL;
}

/* A lone name of any other type is enrolled too, as a misspelt surname is easily taken for one. */
static void enrol_name(roll *r, const sy_entity *name) {
    const sy_draft *draft = r->draft;
    uint32_t first = name->range.token_start,
             last = sy_person_name_in(draft->text, name->range).last;
    if (name->type != SY_ENTITY_PERSON &&
        (sy_length(name->range) > 1 || !(sy_fits(draft->document, SY_NAMES_SPEAKS, first) ||
                                         sy_fits(draft->document, SY_NAMES_ACTS, first))))
        return;
    while (first < last && !sy_fits(draft->document, SY_NAMES_NAME_WORD, first))
        first++;
    for (uint32_t at = first; at <= last && at < name->range.token_end; at++) {
        name_word *word = sy_fits(draft->document, SY_NAMES_NAME_WORD, at) ? enrol(r, at) : NULL;
        if (!word)
            continue;
        word->uses++;
        if (at > first)
            note_neighbour(&word->before,
                           draft->tokens[sy_is(draft->text, at - 1, "-") ? at - 2 : first].word);
        if (at < last && !sy_is(draft->text, at + 1, "-"))
            note_neighbour(&word->after, draft->tokens[last].word);
    }
}

static bool is_known(const sy_draft *draft, uint32_t at) {
    return sy_house_entry(draft, SY_LEX_KNOWN_NAMES, SY_WORDS_KNOWN_NAMES, at).length;
}

/* Reads every use of a word, as the tagger may have cut a name short or taken a firm for a man. */
static void note_use(const roll *r, uint32_t at) {
    const sy_draft *draft = r->draft;
    name_word *word = word_at(r, at);
    if (!word || word->before || word->after)
        return;
    word->attached |= sy_fits(draft->document, SY_NAMES_ATTACHED, at);
    sy_range near = sy_near(draft, at);
    if (sy_fits(draft->document, SY_HIDDEN_SAME_PEOPLE, near.token_end))
        near.token_end = sy_near(draft, near.token_end).token_end;
    word->doubted = word->doubted || !(draft->tokens[at].flags & SY_CAPITALIZED) ||
                    is_known(draft, at) || sy_fits(draft->document, SY_NAMES_NEEDS_NO_MORE, at) ||
                    sy_contains(draft, SY_NAMES_ONE_NAME, near);
}

/* ---- name-spelling ---- */

/* Edits, counting a swap of neighbours as one. */
static uint32_t edit_distance(const name_word *a, const name_word *b) {
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (uint32_t i = 0; i <= a->length; i++) {
        for (uint32_t k = 0; k <= b->length; k++) {
            if (!i || !k) {
                cost[i][k] = (uint8_t)(i + k);
                continue;
            }
            int best = cost[i - 1][k - 1] + (a->letters[i - 1] != b->letters[k - 1]);
            best = SY_MIN(best, SY_MIN(cost[i - 1][k], cost[i][k - 1]) + 1);
            if (i > 1 && k > 1 && a->letters[i - 1] == b->letters[k - 2] &&
                a->letters[i - 2] == b->letters[k - 1])
                best = SY_MIN(best, cost[i - 2][k - 2] + 1);
            cost[i][k] = (uint8_t)best;
        }
    }
    return cost[a->length][b->length];
}

/* The same for spellings that sound alike: Stephens and Stevens, Mohammed and Muhamad. */
static uint64_t sound_of(const name_word *word) {
    uint64_t hash = SY_HASH_START;
    uint32_t previous = 0;
    for (uint32_t i = 0; i < word->length; i++) {
        uint32_t letter = word->letters[i], next = i + 1 < word->length ? word->letters[i + 1] : 0;
        bool vowel = letter < 128 && strchr("aeiouy", (int)letter);
        letter = (letter == 'p' && next == 'h') || letter == 'v' ? 'f'
                 : letter == 'c' || letter == 'q'                ? 'k'
                 : letter == 'z'                                 ? 's'
                                                                 : letter;
        if (letter != previous && (!i || (!vowel && letter != 'h')))
            hash = sy_hash_step(hash, letter);
        previous = letter;
    }
    return hash;
}

/* Daniel and Daniela, Mario and Maria. */
static bool differs_by_ending(const name_word *a, const name_word *b) {
    const name_word *longer = a->length > b->length ? a : b, *shorter = longer == a ? b : a;
    uint32_t last = longer->letters[longer->length - 1];
    bool same_stem = !memcmp(a->letters, b->letters, (longer->length - 1) * sizeof last);
    if (a->length == b->length)
        return same_stem && a->after && (last == 'a' || a->letters[a->length - 1] == 'a');
    return longer->length == shorter->length + 1 && same_stem && last == 'a' && a->after;
}

static bool is_plural_of(const name_word *a, const name_word *b) {
    return a->length == b->length + 1 && a->letters[b->length] == 's' && a->uses <= b->uses &&
           !memcmp(a->letters, b->letters, b->length * sizeof *b->letters);
}

static int listed_as(const sy_draft *draft, sy_lexicon_name list, const name_word *word) {
    return sy_lookup(list, draft->tokens[word->token].word);
}

/* Steve and Steven. */
static bool is_short_for(const sy_draft *draft, const name_word *a, const name_word *b) {
    int group = listed_as(draft, SY_LEX_SHORT_NAMES, a);
    return group >= 0 && group == listed_as(draft, SY_LEX_SHORT_NAMES, b) &&
           !memcmp(a->letters, b->letters, SY_MIN(a->length, b->length) * sizeof *b->letters);
}

/* A surname that stands alone, beside another that has a first name. "The Farrants" is neither. */
static bool is_stray_surname(const sy_draft *draft, const name_word *stray,
                             const name_word *other) {
    bool plural = stray->letters[stray->length - 1] == 's' &&
                  other->letters[other->length - 1] != 's' && stray->length > other->length;
    return !stray->before && !stray->after && !stray->attached && other->before && !other->after &&
           !plural &&
           (listed_as(draft, SY_LEX_GIVEN_NAMES, stray) < 0 || sound_of(stray) == sound_of(other));
}

/* Rathod and Rathore, Bhattacharya and Bhattacharjee. */
static bool start_alike(const name_word *a, const name_word *b) {
    uint32_t same = 0;
    while (same < SY_MIN(a->length, b->length) && a->letters[same] == b->letters[same])
        same++;
    return same >= STEM && same < SY_MIN(a->length, b->length) &&
           same * 3 >= SY_MAX(a->length, b->length) * 2;
}

static bool are_one_name(const sy_draft *draft, const name_word *a, const name_word *b) {
    uint32_t shorter = SY_MIN(a->length, b->length), edits = edit_distance(a, b);
    if (start_alike(a, b) && is_stray_surname(draft, b, a) &&
        sy_role_at(draft->document, b->token) == SY_ROLE_SOURCE &&
        sy_entity_type_at(draft->document, b->token) == SY_ENTITY_PERSON)
        return true;
    if (!edits || edits > 2 || differs_by_ending(a, b) || is_plural_of(a, b) ||
        is_plural_of(b, a) || is_short_for(draft, a, b) ||
        (is_known(draft, a->token) && is_known(draft, b->token)))
        return false;
    bool alike = sound_of(a) == sound_of(b);
    if (a->after > SEVERAL && a->after == b->after &&
        a->before == b->before) /* Tim and Tom may be brothers */
        return edits == 1 ? shorter > SHORTEST_WORD || (alike && a->length != b->length)
                          : alike && shorter > 5;
    if (shorter < SHORTEST_WORD && sy_hyphen_at(draft->document, a->token - 1))
        return false; /* Min-Jun and Min-Joon are as likely two people */
    if (a->before > SEVERAL && a->before == b->before && !a->after && !b->after)
        return (edits == 1 || alike || shorter > 6) && /* "Jane Poe and Jane Roe" are two */
               draft->tokens[a->token].sentence != draft->tokens[b->token].sentence;
    if ((!is_stray_surname(draft, a, b) && !is_stray_surname(draft, b, a)) ||
        (a->letters[0] != b->letters[0] && !alike))
        return false;
    return edits == 1 ? shorter > SHORTEST_WORD || (alike && shorter == SHORTEST_WORD)
                      : alike && shorter > 5;
}

static void compare_words(roll *r, uint32_t earlier, uint32_t later) {
    name_word *a = &r->words.items[earlier], *b = &r->words.items[later];
    if (a == b || b->reported || !a->length || !b->length || !are_one_name(r->draft, a, b))
        return;
    a->reported = b->reported = true;
    const name_word *odd = a->uses < b->uses ? a : b, *usual = odd == a ? b : a;
    sy_range words = {odd->token, odd->token + 1};
    sy_report(r->draft, SY_RULE_NAME_SPELLING, words,
              "This name is “%s” here and “%s” elsewhere; check which is right.",
              sy_draft_words(r->draft, words, SY_FEW_WORDS),
              sy_draft_words(r->draft, (sy_range){usual->token, usual->token + 1}, SY_FEW_WORDS));
}

static void compare_by_key(roll *r, sy_map *seen, uint64_t key, uint32_t index) {
    int32_t earlier = sy_map_get(seen, key, SAYSO_NONE);
    if (earlier != SAYSO_NONE)
        compare_words(r, (uint32_t)earlier, index);
    sy_map_put(&r->draft->scratch, seen, key, (int32_t)index);
}

/* Words one edit apart share a form with one letter left out, so no two need be compared blind. */
static void check_spellings(roll *r) {
    sy_map seen = {0};
    for (uint32_t i = 0; i < r->words.count; i++) {
        const name_word *word = &r->words.items[i];
        for (uint32_t left_out = 0; left_out <= word->length; left_out++) {
            uint64_t key = 0;
            for (uint32_t k = 0; k < word->length; k++)
                key = k == left_out ? key : sy_hash_join(key, word->letters[k]);
            compare_by_key(r, &seen, key, i);
        }
        uint64_t stem = SY_HASH_START;
        for (uint32_t k = 0; k < STEM; k++)
            stem = sy_hash_join(stem, word->letters[k]);
        compare_by_key(r, &seen, stem, i);
        compare_by_key(r, &seen, sound_of(word), i);
        if (word->before > SEVERAL)
            compare_by_key(r, &seen, word->before, i);
    }
}

/* ---- first-reference ---- */

/* Among the many names of a long story, a lone one is as often a firm's or a product's. */
static bool is_surely_a_person(const sy_draft *draft, uint32_t source) {
    const sy_speaker *speaker = &draft->speakers[source];
    const sy_party *party = draft->document->sources.items[source].party;
    uint32_t head = sy_range_head(draft->tree, speaker->first->source);
    if (sy_contains(draft, SY_REPLIES_CROSS_REFERENCE, sy_near(draft, speaker->head)))
        return false;
    return sy_is_simple(draft) || (draft->tokens[head].word == draft->tokens[speaker->head].word &&
                                   (party->leaning || speaker->first->form == SAYSO_FORM_DIRECT ||
                                    sy_fits(draft->document, SY_NAMES_TITLED, head)));
}

/* One word, or a surname of several: "Smith-Jones", "Van der Merwe". */
static bool is_surname_alone(const sy_draft *draft, sy_range name) {
    for (uint32_t at = name.token_start; at + 1 < name.token_end; at++)
        if (!sy_hyphen_at(draft->document, at) && !sy_hyphen_at(draft->document, at + 1) &&
            (sy_value_at(draft->document, SY_LEX_NAME_PARTICLES, at) ||
             (at == name.token_start && sy_length(name) < 3)))
            return false;
    return true;
}

static void check_first_reference(roll *r, uint32_t source) {
    sy_draft *draft = r->draft;
    const sy_speaker *speaker = &draft->speakers[source];
    const sy_entity *name = speaker->first ? sy_entity_at(draft->document, speaker->head) : NULL;
    if (!name || !name->party || !is_surname_alone(draft, name->party->words) ||
        draft->document->sources.items[source].kind != SAYSO_KIND_PERSON ||
        draft->tokens[speaker->head].quote_depth || is_known(draft, name->range.token_start) ||
        !sy_fits(draft->document, SY_NAMES_SPEAKS,
                 sy_range_head(draft->tree, speaker->first->source)) ||
        !is_surely_a_person(draft, source))
        return;
    name_word *word = word_at(r, speaker->head);
    if (!word || word->reported ||
        (sy_length(name->range) > 1
             ? !sy_is_simple(draft)
             : word->before || word->after || word->attached || word->doubted))
        return;
    word->reported = true;
    sy_report(draft, SY_RULE_FIRST_REFERENCE, name->range,
              "%s speaks but is never given a full name; add it at the first mention.",
              sy_draft_words(draft, name->range, SY_FEW_WORDS));
}

void sy_check_names(sy_draft *draft) {
    roll r = {.draft = draft};
    for (uint32_t i = 0; i < draft->document->entities.count; i++)
        enrol_name(&r, &draft->document->entities.items[i]);
    for (uint32_t i = 0; i < draft->text->sentences.count; i++)
        if (sy_fits(draft->document, SY_NAMES_UNTAGGED,
                    draft->text->sentences.items[i].token_start))
            enrol(&r, draft->text->sentences.items[i].token_start);
    if (draft->scratch.failed)
        return;
    for (uint32_t at = 0; at < draft->tree->count; at++)
        note_use(&r, at);
    check_spellings(&r);
    for (uint32_t i = 0; i < draft->document->sources.count; i++)
        check_first_reference(&r, i);
}
