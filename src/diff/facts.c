#include "diff/facts.h"

#include <string.h>

#include "lang/diff.h"
#include "lang/transcripts.h"
#include "text/numbers.h"

enum {
    MOST_FACTS = 24,
    NEGATED_REACH = 2, /* words after a negation that it may be about */
    FEW_NEW_WORDS = 3, /* "did not pay" for "paid" */
    LONGEST_PREFIX = 4,
    SHORTEST_STEM = 4
};

typedef struct {
    sy_range range;
    uint64_t key;        /* of its value, or else of its words */
    const char *date;    /* its ISO value */
    sy_person_name name; /* which serves for any name */
    bool acronym;
    char initial;
} fact;

typedef struct {
    fact items[MOST_FACTS];
    uint32_t count;
} facts;

static uint64_t hash_words(const sy_text *text, sy_range range) {
    uint64_t hash = 0;
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        hash = sy_hash_join(hash, text->tokens.items[at].word);
    return hash;
}

/* Each of these gives the fact that starts the range, or an empty one. */

static fact number_at(const sy_version *version, sy_range range) {
    const sy_token *token = &version->text.tokens.items[range.token_start];
    sy_number number = sy_number_at(&version->text, range);
    uint32_t length = SY_MAX(number.length, token->kind == SY_TOKEN_NUMBER);
    return (fact){{range.token_start, range.token_start + length},
                  number.length ? sy_hash_bytes(0, &number.value, sizeof number.value)
                                : token->word};
}

/* The value of the result's date that holds the token, or "". */
static const char *value_at(const sayso_result *result, const sy_token *token) {
    uint32_t low = 0, high = result->date_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (result->dates[middle].span.byte_end <= token->byte_start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < result->date_count && result->dates[low].span.byte_start < token->byte_end
               ? result->dates[low].value
               : "";
}

/* Its key is a sum, so that "3 June" is "June 3rd". */
static fact date_at(const sy_version *version, sy_range range) {
    const sy_token *tokens = version->text.tokens.items;
    fact date = {{range.token_start, range.token_start},
                 .date = value_at(version->result, &tokens[range.token_start])};
    for (; date.range.token_end < range.token_end && version->dated[date.range.token_end];
         date.range.token_end++) {
        uint32_t at = date.range.token_end;
        uint32_t day = sy_calendar_number(&version->text, at);
        date.key += day ? sy_hash_join(0, day) : number_at(version, (sy_range){at, at + 1}).key;
    }
    return date;
}

static bool is_name_word(const sy_version *version, uint32_t at, uint32_t end) {
    const sy_token *token = &version->text.tokens.items[at];
    return at < end && token->flags & SY_CAPITALIZED && !version->dated[at] &&
           token->byte_end - token->byte_start > 1 &&
           !sy_has_feature(SY_LEX_SMALL_WORDS, token->word, SY_SMALL_WORDS_ARTICLE);
}

static fact name_at(const sy_version *version, sy_range range) {
    const sy_token *first = &version->text.tokens.items[range.token_start];
    uint32_t end = range.token_start;
    while (is_name_word(version, end, range.token_end))
        end++;
    range.token_end = end;
    bool single = end == range.token_start + 1;
    if (end == range.token_start || (single && !sy_map_get(&version->capitalized, first->word, 0)))
        return (fact){0};
    return (fact){range, hash_words(&version->text, range),
                  .name = sy_person_name_in(&version->text, range),
                  .acronym = single && first->flags & SY_ALL_CAPITALS,
                  .initial = version->text.bytes[first->byte_start]};
}

/* Where the writer names another source, the sources' own changes say so. */
static void find_facts(const sy_version *version, const sy_passage *passage, sy_fact_kind kind,
                       facts *found) {
    static fact (*const readers[SY_FACT_KINDS])(const sy_version *, sy_range) = {number_at, name_at,
                                                                                 date_at};
    found->count = 0;
    for (sy_range rest = passage->range;
         rest.token_start < rest.token_end && found->count < MOST_FACTS;) {
        uint32_t at = rest.token_start++;
        if (version->text.tokens.items[at].quote_depth ||
            version->dated[at] != (kind == SY_FACT_DATE))
            continue;
        fact next = readers[kind](version, (sy_range){at, rest.token_end});
        if (next.range.token_end > at &&
            !(kind == SY_FACT_NAME && passage->voice == SY_VOICE_WRITER && version->mentioned[at]))
            found->items[found->count++] = next;
        rest.token_start = SY_MAX(rest.token_start, next.range.token_end);
    }
}

static bool is_same(const fact *a, const fact *b) {
    if (a->key == b->key)
        return true;
    if (a->date) /* "yesterday" and "Monday", or "2019" and "May 2019" */
        return *a->date && *b->date && !strchr(a->date, 'X') &&
               !strncmp(a->date, b->date, SY_MIN(strlen(a->date), strlen(b->date)));
    if (a->acronym != b->acronym && a->initial == b->initial && a->name.count + b->name.count > 2)
        return true;
    /* "Mayor Ruiz" and "Ms Ruiz" differ only in a title. */
    return sy_may_be_one_person(&a->name, &b->name) ||
           (a->name.count && sy_surname(&a->name) == sy_surname(&b->name) &&
            (sy_lookup(SY_LEX_HONORIFICS, a->name.words[0]) >= 0 ||
             sy_lookup(SY_LEX_HONORIFICS, b->name.words[0]) >= 0));
}

static bool find_odd(const facts *own, const facts *other, sy_range *odd) {
    for (uint32_t i = 0; i < own->count; i++) {
        uint32_t k = 0;
        while (k < other->count && !is_same(&own->items[i], &other->items[k]))
            k++;
        *odd = own->items[i].range;
        if (k == other->count)
            return true;
    }
    return false;
}

/* The hash of the word after a fact, or 0 for "and", "of" and the like. */
static uint64_t word_after(const sy_text *text, sy_range range) {
    const sy_token *token = &text->tokens.items[range.token_end];
    return range.token_end < text->tokens.count && token->kind == SY_TOKEN_WORD &&
                   !sy_has_feature(SY_LEX_SPOKEN_WORDS, token->word, SY_SPOKEN_WORDS_FUNCTION)
               ? token->word
               : 0;
}

/* "12 dead and 2 hurt" for "2 dead and 12 hurt": the same facts, each before another word. */
static bool find_swap(const sy_version *before, const sy_version *after, const facts *olds,
                      const facts *news, sy_range *was, sy_range *is) {
    for (uint32_t i = 0; olds->count == news->count && i < olds->count; i++) {
        *was = olds->items[i].range;
        *is = news->items[i].range;
        uint64_t word = word_after(&before->text, *was);
        if (word && word == word_after(&after->text, *is) &&
            !is_same(&olds->items[i], &news->items[i]))
            return true;
    }
    return false;
}

bool sy_fact_changed(const sy_version *before, const sy_version *after, const sy_passage *a,
                     const sy_passage *b, sy_fact_kind kind, sy_range *was, sy_range *is) {
    facts olds, news;
    find_facts(before, a, kind, &olds);
    find_facts(after, b, kind, &news);
    bool lost = find_odd(&olds, &news, was), gained = find_odd(&news, &olds, is);
    return lost || gained ? lost && gained : find_swap(before, after, &olds, &news, was, is);
}

/* "unsafe", where the other passage has "safe" */
static bool is_opposite(const sy_text *text, const sy_token *token, const sy_passage *other) {
    const char *word = text->bytes + token->byte_start;
    size_t size = token->byte_end - token->byte_start;
    for (size_t prefix = 2; prefix <= LONGEST_PREFIX && prefix + SHORTEST_STEM <= size; prefix++)
        if (sy_lookup(SY_LEX_NEGATING_PREFIXES, sy_word(word, prefix)) >= 0 &&
            sy_passage_has(other, sy_word(word + prefix, size - prefix)))
            return !sy_passage_has(other, token->word);
    return false;
}

/* A negation in a clause that is new altogether reverses nothing. */
static int count_negations(const sy_version *version, const sy_passage *own,
                           const sy_passage *other) {
    const sy_token *tokens = version->text.tokens.items;
    int all = 0, shared = 0, new_words = 0;
    for (uint32_t at = own->range.token_start; at < own->range.token_end; at++) {
        if (tokens[at].kind != SY_TOKEN_WORD || tokens[at].quote_depth)
            continue;
        new_words += !sy_passage_has(other, tokens[at].word);
        bool reaches = is_opposite(&version->text, &tokens[at], other);
        if (!reaches && sy_lookup(SY_LEX_NEGATIVE_WORDS, tokens[at].word) < 0 &&
            !sy_has_feature(SY_LEX_SMALL_WORDS, tokens[at].word, SY_SMALL_WORDS_NEGATING))
            continue;
        for (uint32_t k = at + 1; k <= at + NEGATED_REACH && k < own->range.token_end; k++)
            reaches |= sy_passage_has(other, tokens[k].word);
        all++;
        shared += reaches;
    }
    return new_words <= FEW_NEW_WORDS ? all : shared;
}

int sy_negations_gained(const sy_version *before, const sy_version *after, const sy_passage *a,
                        const sy_passage *b) {
    return count_negations(after, b, a) - count_negations(before, a, b);
}
