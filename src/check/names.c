/* Rules on people's names: first-reference and name-spelling. */
#include <string.h>

#include "check/draft.h"
#include "text/characters.h"

enum { LONGEST_WORD = 24, SHORTEST_WORD = 4, SEVERAL = 1 };

/* One word of a name, with all that the text puts beside it. */
typedef struct {
    uint32_t token; /* its first use */
    uint32_t uses;
    uint64_t before, after; /* the name's word on that side: 0 for none, or SEVERAL */
    uint32_t letters[LONGEST_WORD];
    uint32_t length;
    bool reported;
} name_word;

typedef struct {
    sy_draft *draft;
    SY_LIST(name_word) words;
    sy_map by_hash;
} roll;

static bool is_name_word(const sy_draft *draft, uint32_t at) {
    return draft->tokens[at].kind == SY_TOKEN_WORD && draft->tokens[at].flags & SY_CAPITALIZED &&
           sy_noun_in(draft, SY_LEX_HONORIFICS, at) < 0;
}

static void note_neighbour(uint64_t *known, uint64_t word) {
    *known = !*known || *known == word ? word : SEVERAL;
}

static name_word *enrol(roll *r, uint32_t at) {
    const sy_token *token = &r->draft->tokens[at];
    int32_t index = sy_map_get(&r->by_hash, token->word, SAYSO_NONE);
    if (index != SAYSO_NONE)
        return &r->words.items[index];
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

static void enrol_name(roll *r, sy_range name) {
    const sy_draft *draft = r->draft;
    while (!sy_range_empty(name) && !is_name_word(draft, name.token_start))
        name.token_start++;
    while (!sy_range_empty(name) &&
           (!is_name_word(draft, name.token_end - 1) ||
            sy_noun_in(draft, SY_LEX_NAME_PARTICLES, name.token_end - 1) == 1))
        name.token_end--;
    for (uint32_t at = name.token_start; at < name.token_end; at++) {
        name_word *word = is_name_word(draft, at) ? enrol(r, at) : NULL;
        if (!word)
            continue;
        word->uses++;
        if (at > name.token_start && !sy_is(draft->text, at - 1, "-"))
            note_neighbour(&word->before, draft->tokens[name.token_start].word);
        if (at + 1 < name.token_end && !sy_is(draft->text, at + 1, "-"))
            note_neighbour(&word->after, draft->tokens[name.token_end - 1].word);
    }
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
    return longer->length == shorter->length + 1 && same_stem && last == 'a';
}

static bool are_one_name(const sy_draft *draft, const name_word *a, const name_word *b) {
    bool same_neighbour = (a->before > SEVERAL && a->before == b->before) ||
                          (a->after > SEVERAL && a->after == b->after);
    bool a_alone = !a->before && !a->after, b_alone = !b->before && !b->after;
    uint32_t shorter = SY_MIN(a->length, b->length), edits = edit_distance(a, b);
    if (!(same_neighbour || a_alone || b_alone) || differs_by_ending(a, b) ||
        sy_is(draft->text, a->token - 1, "the") || sy_is(draft->text, b->token - 1, "the") ||
        (sy_house_phrase_at(draft, SY_WORDS_KNOWN_NAMES, a->token).length &&
         sy_house_phrase_at(draft, SY_WORDS_KNOWN_NAMES, b->token).length))
        return false;
    bool alike = sound_of(a) == sound_of(b);
    if (same_neighbour && a->after) /* Tim and Tom may be brothers */
        return edits <= 1 ? alike || shorter > SHORTEST_WORD : alike && edits == 2 && shorter > 5;
    if (same_neighbour)
        return edits <= 1 || (edits == 2 && (alike || shorter > 6));
    if (a->letters[0] != b->letters[0] && !alike)
        return false;
    return edits <= 1 ? shorter > SHORTEST_WORD || (alike && shorter == SHORTEST_WORD)
                      : edits == 2 && alike && shorter > 6;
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
              sy_draft_words(r->draft, words),
              sy_draft_words(r->draft, (sy_range){usual->token, usual->token + 1}));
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
        compare_by_key(r, &seen, sound_of(word), i);
        if (word->before > SEVERAL)
            compare_by_key(r, &seen, word->before, i);
    }
}

/* ---- first-reference ---- */

/* The words that follow a capitalized word which is no title, whatever the names' tagger saw. */
static sy_map find_second_words(sy_draft *draft) {
    sy_map second = {0};
    for (uint32_t at = 1; at < draft->text->tokens.count; at++) {
        uint32_t first = at - 1;
        if (at > 1 && (draft->tokens[first].kind == SY_TOKEN_CLOSE_QUOTE ||
                       sy_noun_in(draft, SY_LEX_NAME_PARTICLES, first) == 0))
            first--;
        if (is_name_word(draft, at) && is_name_word(draft, first) &&
            !(draft->tokens[at].flags & SY_STARTS_SENTENCE) &&
            sy_part_at(draft->document, first) == SY_PART_PROPER_NOUN &&
            sy_noun_in(draft, SY_LEX_PERSON_NOUNS, first) < 0 &&
            sy_noun_in(draft, SY_LEX_NOUN_SYNONYMS, first) < 0 &&
            sy_noun_in(draft, SY_LEX_CALENDAR_WORDS, first) < 0)
            sy_map_put(&draft->scratch, &second, draft->tokens[at].word, 1);
    }
    return second;
}

/* Someone who has one name, is known by a title, or whose surname is withheld. */
static bool needs_no_more(const sy_draft *draft, uint32_t at) {
    sy_range near = sy_window(draft, at, SY_REACH / 2, SY_REACH / 2);
    return sy_house_phrase_at(draft, SY_WORDS_KNOWN_NAMES, at).length ||
           sy_phrase_at(draft->document, SY_LEX_SUFFICIENT_TITLES, at - 1).length ||
           !sy_range_empty(sy_first_phrase(draft, SY_LEX_ANONYMITY_PHRASES, near)) ||
           !sy_range_empty(sy_first_phrase(draft, SY_LEX_ONE_NAME_PHRASES, near));
}

static void check_first_references(roll *r) {
    sy_draft *draft = r->draft;
    const sy_document *document = draft->document;
    sy_map second = find_second_words(draft), excused = {0};
    for (uint32_t at = 0; at < draft->text->tokens.count; at++)
        if (sy_map_get(&r->by_hash, draft->tokens[at].word, SAYSO_NONE) != SAYSO_NONE &&
            is_name_word(draft, at) && needs_no_more(draft, at))
            sy_map_put(&draft->scratch, &excused, draft->tokens[at].word, 1);
    for (uint32_t i = 0; i < document->sources.count; i++) {
        const sy_source *source = &document->sources.items[i];
        if (source->kind != SAYSO_KIND_PERSON || draft->speakers[i].informing == SAYSO_NONE ||
            !source->name || strchr(source->name, ' '))
            continue;
        const char *last =
            strrchr(source->name, '-') ? strrchr(source->name, '-') + 1 : source->name;
        uint64_t hash = sy_word(last, strlen(last));
        int32_t index = sy_map_get(&r->by_hash, hash, SAYSO_NONE);
        const name_word *word = index == SAYSO_NONE ? NULL : &r->words.items[index];
        if (!word || word->before || word->after || word->reported ||
            draft->tokens[word->token].flags & SY_ALL_CAPITALS || sy_map_get(&second, hash, 0) ||
            sy_map_get(&excused, hash, 0))
            continue;
        uint32_t at = word->token;
        const sy_entity *entity = sy_entity_of(draft, at);
        sy_report(draft, SY_RULE_FIRST_REFERENCE, entity ? entity->range : (sy_range){at, at + 1},
                  "%s speaks but is never given a full name; add it at the first mention.",
                  sy_draft_name(draft, source->name));
    }
}

void sy_check_names(sy_draft *draft) {
    roll r = {.draft = draft};
    for (uint32_t i = 0; i < draft->document->entities.count; i++) {
        sy_range name = draft->document->entities.items[i].range;
        if (sy_name_type(draft, name.token_start) == SY_ENTITY_PERSON)
            enrol_name(&r, name);
    }
    if (draft->scratch.failed)
        return;
    check_spellings(&r);
    check_first_references(&r);
}
