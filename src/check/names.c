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
    bool attached; /* somewhere it stands beside another capitalized word that is no title */
    bool doubted;  /* somewhere it is not a person's name, or needs no other */
    bool reported;
} name_word;

typedef struct {
    sy_draft *draft;
    SY_LIST(name_word) words;
    sy_map by_hash;
} roll;

static bool is_name_word(const sy_draft *draft, uint32_t at) {
    return draft->tokens[at].kind == SY_TOKEN_WORD && draft->tokens[at].flags & SY_CAPITALIZED &&
           sy_noun_in(draft, SY_LEX_HONORIFICS, at) < 0 &&
           sy_class_of((unsigned char)draft->text->bytes[draft->tokens[at].byte_end - 1]) !=
               SY_CHAR_DIGIT;
}

static bool is_title(const sy_draft *draft, uint32_t at) {
    bool abbreviated = sy_kind_at(draft->document, at, SY_TOKEN_WORD) &&
                       draft->text->bytes[draft->tokens[at].byte_end - 1] == '.';
    return sy_noun_human(sy_read_noun(draft->document, at)) ||
           (abbreviated && sy_in(draft->document, SY_LEX_NOUN_SYNONYMS, at));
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
    while (!sy_range_empty(name) && (!is_name_word(draft, name.token_start) ||
                                     (sy_length(name) > 1 && is_title(draft, name.token_start))))
        name.token_start++;
    while (!sy_range_empty(name) &&
           (!is_name_word(draft, name.token_end - 1) ||
            sy_noun_in(draft, SY_LEX_NAME_PARTICLES, name.token_end - 1) == 1))
        name.token_end--;
    for (uint32_t at = name.token_start; at < name.token_end; at++) {
        bool personal = sy_entity_type_at(draft->document, at) != SY_ENTITY_PLACE &&
                        sy_entity_type_at(draft->document, at) != SY_ENTITY_ADJECTIVE &&
                        !sy_among(draft->document, at, " majority minority ");
        name_word *word = personal && is_name_word(draft, at) ? enrol(r, at) : NULL;
        if (!word)
            continue;
        word->uses++;
        if (at > name.token_start && !sy_is(draft->text, at - 1, "-"))
            note_neighbour(&word->before, draft->tokens[name.token_start].word);
        word->attached |= at + 1 < name.token_end && sy_is(draft->text, at + 1, "-");
        if (at + 1 < name.token_end && !sy_is(draft->text, at + 1, "-"))
            note_neighbour(&word->after, draft->tokens[name.token_end - 1].word);
    }
}

static name_word *word_at(const roll *r, uint32_t at) {
    int32_t index = sy_map_get(&r->by_hash, r->draft->tokens[at].word, SAYSO_NONE);
    return index == SAYSO_NONE ? NULL : &r->words.items[index];
}

static bool may_be_a_name(const sy_draft *draft, uint32_t at) {
    return sy_pos_at(draft->document, at) == SY_POS_PROPER_NOUN && is_name_word(draft, at) &&
           !is_title(draft, at) && sy_noun_in(draft, SY_LEX_CALENDAR_WORDS, at) < 0;
}

/* Someone who has one name, is known by a title or a relative, or whose surname is withheld. */
static bool needs_no_more(const sy_draft *draft, uint32_t at) {
    sy_range near = sy_window(draft, at, SY_REACH / 2, SY_REACH / 2);
    if (sy_among(draft->document, near.token_end, " he she "))
        near.token_end = sy_window(draft, near.token_end, 0, SY_REACH / 2).token_end;
    uint32_t before = at - 1 - sy_is(draft->text, at - 1, ",");
    return sy_house_phrase_at(draft, SY_WORDS_KNOWN_NAMES, at).length ||
           sy_in(draft->document, SY_LEX_SUFFICIENT_TITLES, at - 1) ||
           sy_in(draft->document, SY_LEX_KIN_NOUNS, before) ||
           !sy_range_empty(sy_first_phrase(draft, SY_LEX_ANONYMITY_PHRASES, near)) ||
           !sy_range_empty(sy_first_phrase(draft, SY_LEX_ONE_NAME_PHRASES, near));
}

/* Reads every use of a word, as the tagger may have cut a name short or taken a firm for a man. */
static void note_use(const roll *r, uint32_t at) {
    const sy_draft *draft = r->draft;
    const sy_document *document = draft->document;
    name_word *word = word_at(r, at);
    if (word && !sy_capital_at(document, at))
        word->doubted = true; /* an ordinary word as well */
    if (!word || !is_name_word(draft, at))
        return;
    uint32_t before = at - 1 - sy_is(draft->text, at - 1, "]");
    before -= sy_kind_at(document, before, SY_TOKEN_CLOSE_QUOTE) &&
              !sy_among(document, before - 1, " , . ? ! ");
    before -=
        sy_hyphen_at(document, before) ? 0 : sy_noun_in(draft, SY_LEX_NAME_PARTICLES, before) == 0;
    word->attached |=
        (!sy_flag_at(document, at, SY_STARTS_SENTENCE) && may_be_a_name(draft, before)) ||
        (!sy_flag_at(document, at + 1, SY_STARTS_SENTENCE) && sy_capital_at(document, at + 1) &&
         (sy_is(draft->text, at + 1, "may") || !sy_in(document, SY_LEX_CALENDAR_WORDS, at + 1)));
    /* "Kelly Hunter Foster" has no title in it. */
    word->attached |= sy_capital_at(document, at - 1) && sy_wordlike_at(document, at - 1) &&
                      sy_in(document, SY_LEX_GIVEN_NAMES, at - 2) &&
                      !sy_flag_at(document, at - 1, SY_STARTS_SENTENCE);
    /* "Keith and Ann Blake" */
    word->attached |= (sy_is(draft->text, at + 1, "and") && may_be_a_name(draft, at + 2) &&
                       may_be_a_name(draft, at + 3) && sy_in(document, SY_LEX_GIVEN_NAMES, at));
    sy_entity_type type = sy_entity_type_at(document, at);
    word->doubted |=
        !word->before && !word->after &&
        (type == SY_ENTITY_ORGANIZATION || type == SY_ENTITY_PLACE ||
         sy_flag_at(document, at, SY_ALL_CAPITALS) || sy_is(draft->text, at - 1, "the") ||
         sy_noun_body(sy_read_noun(document, at - 1)) ||
         (sy_hyphen_at(document, at - 1) &&
          (!sy_capital_at(document, at - 2) || sy_among(document, at - 2, " r d "))) ||
         sy_in(document, SY_LEX_KNOWN_OUTLETS, at) || sy_in(document, SY_LEX_KNOWN_BODIES, at) ||
         is_title(draft, at) || needs_no_more(draft, at));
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

/* Steve and Steven. */
static bool is_short_for(const sy_draft *draft, const name_word *a, const name_word *b) {
    int group = sy_value_at(draft->document, SY_LEX_SHORT_NAMES, a->token);
    return group >= 0 && group == sy_value_at(draft->document, SY_LEX_SHORT_NAMES, b->token) &&
           !memcmp(a->letters, b->letters, SY_MIN(a->length, b->length) * sizeof *b->letters);
}

/* A surname that stands alone, beside another that has a first name. "The Farrants" is neither. */
static bool is_stray_surname(const sy_draft *draft, const name_word *stray,
                             const name_word *other) {
    bool plural =
        stray->letters[stray->length - 1] == 's' && other->letters[other->length - 1] != 's';
    return !stray->before && !stray->after && !stray->attached && other->before && !other->after &&
           !plural && sy_entity_type_at(draft->document, stray->token) != SY_ENTITY_ADJECTIVE &&
           !sy_in(draft->document, SY_LEX_GIVEN_NAMES, stray->token);
}

static bool are_one_name(const sy_draft *draft, const name_word *a, const name_word *b) {
    uint32_t shorter = SY_MIN(a->length, b->length), edits = edit_distance(a, b);
    if (!edits || edits > 2 || differs_by_ending(a, b) || is_plural_of(a, b) ||
        is_plural_of(b, a) || is_short_for(draft, a, b) ||
        (sy_house_phrase_at(draft, SY_WORDS_KNOWN_NAMES, a->token).length &&
         sy_house_phrase_at(draft, SY_WORDS_KNOWN_NAMES, b->token).length))
        return false;
    bool alike = sound_of(a) == sound_of(b);
    if (a->after > SEVERAL && a->after == b->after &&
        a->before == b->before) /* Tim and Tom may be brothers */
        return edits == 1 ? shorter > SHORTEST_WORD || (alike && a->length != b->length)
                          : alike && shorter > 5;
    if (a->before > SEVERAL && a->before == b->before && !a->after && !b->after)
        return (edits == 1 || alike || shorter > 6) && /* "Jane Poe and Jane Roe" are two */
               draft->tokens[a->token].sentence != draft->tokens[b->token].sentence;
    if ((!is_stray_surname(draft, a, b) && !is_stray_surname(draft, b, a)) ||
        (a->letters[0] != b->letters[0] && !alike))
        return false;
    return edits == 1 ? shorter > SHORTEST_WORD || (alike && shorter == SHORTEST_WORD)
                      : alike && shorter > 7;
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

/* "Norvale said it would" is a company. A person has a title, is quoted, or is not "it". */
static bool speaks_as_a_person(const sy_draft *draft, const sy_statement *statement) {
    uint32_t first = statement->content.items[0].token_start;
    first += sy_is(draft->text, first, "that");
    uint32_t name = sy_head_noun(draft, statement->source);
    if (sy_is(draft->text, name + 1, ",") && sy_among(draft->document, name + 2, " a an the "))
        return !sy_noun_body(
            sy_read_noun(draft->document, sy_head_noun(draft, sy_window(draft, name + 2, 0, 6))));
    if (is_title(draft, name - 1) || sy_in(draft->document, SY_LEX_HONORIFICS, name - 1) ||
        statement->form == SAYSO_FORM_DIRECT)
        return true;
    return sy_any_among(draft, statement->cue, " said says told added ") &&
           !sy_among(draft->document, name + 1, " in of ") &&
           !sy_among(draft->document, first, " it its ");
}

static bool has_one_word(const sy_draft *draft, const char *name) {
    const char *blank = strchr(name, ' ');
    return !blank ||
           (!strchr(blank + 1, ' ') && sy_lexicon_word(draft->document->lexicons, SY_LEX_HONORIFICS,
                                                       sy_word(name, (size_t)(blank - name))) >= 0);
}

/* Links and headlines that were run into a sentence are not its attributions. */
static bool is_cleanly_attributed(const sy_draft *draft, const sy_statement *statement,
                                  uint32_t name) {
    const sy_document *document = draft->document;
    uint32_t before = name - 1;
    sy_range cue = statement->cue;
    bool beside_cue = (cue.token_start > name && cue.token_start <= name + 2) ||
                      (cue.token_end <= name && cue.token_end + 3 >= name) ||
                      (sy_is(draft->text, name + 1, ",") && !sy_capital_at(document, name + 2));
    bool run_in = !sy_flag_at(document, name, SY_STARTS_SENTENCE) &&
                  !sy_capital_at(document, before) &&
                  ((sy_noun_at(document, before) && !is_title(draft, before)) ||
                   (sy_kind_at(document, before, SY_TOKEN_CLOSE_QUOTE) &&
                    sy_wordlike_at(document, before - 1)));
    return beside_cue && !run_in &&
           !sy_any_among(draft, sy_window(draft, name, SY_REACH, SY_REACH), " | ");
}

static void check_first_reference(roll *r, const sy_statement *statement) {
    sy_draft *draft = r->draft;
    const sy_source *source = sy_speaker_of(draft, statement);
    if (!source || source->kind != SAYSO_KIND_PERSON || !source->name ||
        sy_range_empty(statement->source) || !sy_is_spoken(draft, statement) ||
        !has_one_word(draft, source->name) || !speaks_as_a_person(draft, statement))
        return;
    uint32_t at = sy_head_noun(draft, statement->source);
    if (sy_pos_at(draft->document, at) == SY_POS_PRONOUN && source->mentions.count)
        at = source->mentions.items[0].token_end - 1;
    /* The name must be a subject, and not "Congregationalist" in "a Congregationalist churchgoer".
     */
    uint32_t next = at + 1 + (sy_pos_at(draft->document, at + 1) == SY_POS_ADVERB);
    bool by_pronoun = !sy_holds(statement->source, at);
    if (sy_pos_at(draft->document, at) != SY_POS_PROPER_NOUN || sy_noun_at(draft->document, next) ||
        (by_pronoun && !sy_finite_verb_at(draft->document, next)) ||
        sy_among(draft->document, at, " someone somebody nobody everyone "))
        return;
    if (!by_pronoun && !is_cleanly_attributed(draft, statement, at))
        return;
    name_word *word = word_at(r, at);
    if (!word || word->before || word->after || word->attached || word->doubted || word->reported)
        return;
    word->reported = true;
    const sy_entity *entity = sy_entity_of(draft, at);
    sy_range words = entity ? entity->range : (sy_range){at, at + 1};
    if (sy_house_phrase_at(draft, SY_WORDS_KNOWN_NAMES, words.token_start).length)
        return;
    sy_report(draft, SY_RULE_FIRST_REFERENCE, words,
              "%s speaks but is never given a full name; add it at the first mention.",
              sy_draft_words(draft, words));
}

void sy_check_names(sy_draft *draft) {
    roll r = {.draft = draft};
    for (uint32_t i = 0; i < draft->names.count; i++) {
        sy_range name = draft->names.items[i].range;
        if (sy_name_type(draft, name.token_start) == SY_ENTITY_PERSON)
            enrol_name(&r, name);
    }
    if (draft->scratch.failed)
        return;
    for (uint32_t at = 0; at < draft->text->tokens.count; at++)
        note_use(&r, at);
    check_spellings(&r);
    for (uint32_t i = 0; i < draft->document->statements.count; i++)
        check_first_reference(&r, &draft->document->statements.items[i]);
}
