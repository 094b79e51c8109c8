#include "check/quantities.h"

#include <math.h>

#include "text/numbers.h"

enum { LONGEST_CURRENCY = 3, LONGEST_SUM = 5 };

/* ---- The number ---- */

static bool is_digit_group(const sy_text *text, uint32_t at) {
    const sy_token *token = &text->tokens.items[at];
    return token->kind == SY_TOKEN_NUMBER && token->byte_end - token->byte_start == 3 &&
           token[-1].kind == SY_TOKEN_NUMBER;
}

/* Takes in the end of "35 000" and of "a $48-million deal". */
static sy_number number_in(const sy_text *text, sy_range range) {
    sy_number number = sy_number_at(text, range);
    uint32_t end = range.token_start + number.length;
    for (; number.length && end < range.token_end && is_digit_group(text, end); end++) {
        number.value = number.value * 1000 + sy_number_at(text, (sy_range){end, end + 1}).value;
        number.length++;
    }
    int power = number.length && end + 1 < range.token_end && sy_is(text, end, "-")
                    ? sy_lookup(SY_LEX_MAGNITUDES, text->tokens.items[end + 1].word)
                    : -1;
    return power > 0 ? (sy_number){number.length + 2, number.value * pow(10, power)} : number;
}

/* In "Sh86 million" the currency and the digits are one token, so what follows the currency is
 * split into tokens again. */
static bool read_joined_sum(sy_draft *draft, uint32_t at, sy_quantity *quantity) {
    sy_range words = {at, SY_MIN(at + LONGEST_SUM, sy_near(draft, at).token_end)};
    sayso_span span = sy_range_span(draft->text, words);
    const char *bytes = draft->text->bytes + span.byte_start;
    uint32_t size = draft->tokens[at].byte_end - span.byte_start, letters = 0;
    while (letters < size && (bytes[letters] < '0' || bytes[letters] > '9'))
        letters++;
    sy_text rest = {0};
    if (letters == size || letters > LONGEST_CURRENCY ||
        !sy_text_parse(&draft->scratch, bytes + letters, span.byte_end - span.byte_start - letters,
                       &rest))
        return false;
    sy_number number = number_in(&rest, (sy_range){0, rest.tokens.count});
    if (number.value < 1000) /* "the N7 road" */
        return false;
    uint32_t end = span.byte_start + letters + rest.tokens.items[number.length - 1].byte_end;
    while (draft->tokens[words.token_end - 1].byte_start >= end)
        words.token_end--;
    int listed = sy_lookup(SY_LEX_CURRENCIES, sy_word(bytes, letters));
    uint64_t unit =
        sy_hash_join(SY_QUANTITIES_MONEY, listed < 0 ? sy_word(bytes, letters) : (uint64_t)listed);
    *quantity = (sy_quantity){words, number.value, SY_QUANTITIES_MONEY, unit, unit};
    return true;
}

/* ---- What it is of ---- */

/* The same for every mention of one party, and otherwise for one wording: "the north wing". */
static uint64_t identity_of(const sy_draft *draft, uint32_t at) {
    const sy_party *party = sy_party_meant(draft->document, at);
    uint32_t modifier = sy_child(draft->tree, at, SY_REL(AMOD) | SY_REL(COMPOUND));
    return party ? party->index + 1U : sy_lemma(draft->tree, at) + sy_lemma(draft->tree, modifier);
}

static void describe(const sy_draft *draft, sy_range range, uint32_t noun, sy_quantity *quantity) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (at != noun && !sy_holds(quantity->words, at) &&
            quantity->about.count < SY_MOST_DESCRIBING_WORDS &&
            sy_fits(draft->document, SY_FIGURES_TELLING_WORD, at))
            quantity->about.items[quantity->about.count++] = at;
}

/* What the reader knows is picked out by its own phrase, and what is new by its whole clause. */
static void read_context(const sy_draft *draft, uint32_t noun, sy_quantity *quantity) {
    const sy_tree *tree = draft->tree;
    uint32_t last = quantity->words.token_end - 1, at = quantity->words.token_start;
    uint32_t head = noun != SY_NO_TOKEN && noun > last ? noun : sy_phrase_head(tree, last);
    uint32_t verb = sy_clause_verb(tree, head), subject = sy_subject(tree, verb);
    sy_range near = sy_near(draft, head);
    at += sy_in(draft->document, SY_LEX_CURRENCIES, at);
    quantity->rough = sy_fits(draft->document, SY_FIGURES_ROUGH, at);
    quantity->dated = sy_contains(draft, SY_FIGURES_DATED, near);
    quantity->of_its_time =
        sy_contains(draft, SY_FIGURES_DATED, sy_noun_phrase_of(tree, head).range) ||
        sy_contains(draft, SY_FIGURES_YEAR, sy_subtree(tree, head));
    quantity->head = head;
    quantity->part = sy_fits(draft->document, SY_FIGURES_PART, at);
    quantity->known = sy_fits(draft->document, SY_FIGURES_KNOWN, at);
    quantity->explained = sy_fits(draft->document, SY_FIGURES_PARTIAL, at) ||
                          sy_contains(draft, SY_FIGURES_EXPLAINED, near);
    describe(draft, sy_subtree(tree, quantity->known || verb == SY_NO_TOKEN ? head : verb), noun,
             quantity);
    if (quantity->kind == SY_QUANTITIES_OTHER) /* the tree has lost its noun */
        describe(draft, (sy_range){last, SY_MIN(last + 3, near.token_end)}, noun, quantity);
    if (subject != head && quantity->kind != SY_QUANTITIES_DEAD)
        quantity->actor = identity_of(draft, subject);
    bool anywhere = quantity->known && quantity->kind == SY_QUANTITIES_MONEY;
    for (at = near.token_start; !anywhere && at < near.token_end; at++)
        if (!quantity->place && sy_entity_type_at(draft->document, at) == SY_ENTITY_PLACE)
            quantity->place = identity_of(draft, at);
}

static bool read_age(const sy_draft *draft, uint32_t mention, sy_quantity *age) {
    const sy_party *party = sy_party_at(draft->document, mention);
    age->noun = age->unit = sy_hash_join(age->unit, party ? party->index : 0);
    age->explained = sy_contains(draft, SY_FIGURES_OTHER_AGE, sy_near(draft, mention));
    return party && party->type == SY_ENTITY_PERSON &&
           (sy_entity_at(draft->document, mention) || sy_is_simple(draft));
}

/* False where the number counts nothing that could be given twice. */
static bool read_quantity(const sy_draft *draft, uint32_t at, sy_number number,
                          sy_quantity *quantity) {
    sy_hit hit;
    if (number.ordinal || !number.value || !sy_match_at(draft->tree, SY_QUANTITIES, at, &hit))
        return false;
    uint32_t noun = sy_captured(&hit, SY_QUANTITIES_UNIT);
    bool money = hit.pattern == SY_QUANTITIES_MONEY;
    int synonyms = sy_features_at(draft->document, money ? SY_LEX_CURRENCIES : SY_LEX_UNITS, noun);
    uint64_t unit = sy_hash_join((uint64_t)hit.pattern,
                                 synonyms >= 0 ? (uint64_t)synonyms : sy_lemma(draft->tree, noun));
    sy_range words = {money ? SY_MIN(noun, at) : at, at + number.length};
    *quantity = (sy_quantity){words, number.value, hit.pattern, unit, unit};
    if (hit.pattern == SY_QUANTITIES_AGE)
        return read_age(draft, sy_captured(&hit, SY_QUANTITIES_PARTY), quantity);
    if (hit.pattern == SY_QUANTITIES_COUNT && sy_fits(draft->document, SY_FIGURES_PEOPLE, noun))
        quantity->unit = sy_literal("people");
    read_context(draft, noun, quantity);
    return true;
}

bool sy_next_quantity(sy_draft *draft, uint32_t *at, sy_quantity *quantity) {
    while (*at < draft->tree->count) {
        uint32_t start = *at;
        sy_number number =
            number_in(draft->text, (sy_range){start, sy_near(draft, start).token_end});
        *at += SY_MAX(number.length, 1);
        if (number.length && read_quantity(draft, start, number, quantity))
            return true;
        if (!number.length && sy_capital_at(draft->document, start) &&
            read_joined_sum(draft, start, quantity)) {
            read_context(draft, SY_NO_TOKEN, quantity);
            *at = quantity->words.token_end;
            return true;
        }
    }
    return false;
}
