/* What the word lists for sources say of a token, and a few more questions of the kind in
 * analyze/words.h. */
#ifndef SY_SOURCE_WORDS_H
#define SY_SOURCE_WORDS_H

#include "analyze/words.h"

typedef enum {
    SY_NOUN_NONE,
    SY_NOUN_PERSON,
    SY_NOUN_EPITHET, /* "the billionaire" */
    SY_NOUN_INSIDER, /* "official" */
    SY_NOUN_VOICE,   /* "spokesman" */
    SY_NOUN_KIN,
    SY_NOUN_ORGANIZATION,
    SY_NOUN_OUTLET,
    SY_NOUN_DOCUMENT
} sy_noun_class;

/* The values in the word lists. */
enum { SY_HE = 1, SY_SHE = 2 };
enum { SY_BUSINESS = 1, SY_PUBLIC_BODY, SY_ANY_BODY, SY_LEGAL_SUFFIX };
enum { SY_ONE = 1, SY_FEW, SY_MANY, SY_ANOTHER };
enum { SY_CARRIES_WORDS = 1 };

typedef struct {
    uint64_t singular; /* the hash of its singular */
    sy_noun_class class;
    int value; /* from its word list */
    bool plural;
} sy_noun;

sy_noun sy_read_noun(const sy_document *document, uint32_t at);

/* The same number for nouns that may stand for each other: "Sen." and "senator". */
uint64_t sy_noun_sense(sy_noun noun);

static inline bool sy_noun_human(sy_noun noun) {
    return noun.class >= SY_NOUN_PERSON && noun.class <= SY_NOUN_KIN;
}

/* A spokesman, brother or aide, who is known by whose they are. */
static inline bool sy_noun_relation(sy_noun noun) {
    return noun.class == SY_NOUN_VOICE || noun.class == SY_NOUN_KIN ||
           noun.class == SY_NOUN_INSIDER;
}

static inline bool sy_one_human(sy_noun noun) { return sy_noun_human(noun) && !noun.plural; }

static inline bool sy_noun_body(sy_noun noun) {
    return noun.class == SY_NOUN_ORGANIZATION || noun.class == SY_NOUN_OUTLET;
}

static inline bool sy_in(const sy_document *document, sy_lexicon_name list, uint32_t at) {
    return sy_value_at(document, list, at) >= 0;
}

/* The longest entry of a word list that starts here and ends before `end`. */
static inline sy_match sy_phrase_in(const sy_document *document, sy_lexicon_name list, uint32_t at,
                                    uint32_t end) {
    return sy_lookup_phrase(list, &document->text, (sy_range){at, end});
}

/* Whether the token is in a few words of grammar, written " like this ". */
bool sy_among(const sy_document *document, uint32_t at, const char *words);

#define SY_IS(document, at, word) sy_is(&(document)->text, (at), (word))

static inline bool sy_capital_at(const sy_document *document, uint32_t at) {
    return sy_flag_at(document, at, SY_CAPITALIZED);
}

static inline bool sy_possessive_at(const sy_document *document, uint32_t at) {
    return SY_IS(document, at, "'s") || sy_kind_at(document, at, SY_TOKEN_APOSTROPHE);
}

/* A hyphen inside a word, not a dash. */
static inline bool sy_hyphen_at(const sy_document *document, uint32_t at) {
    return SY_IS(document, at, "-") && !sy_flag_at(document, at, SY_SPACE_BEFORE) &&
           !sy_flag_at(document, at + 1, SY_SPACE_BEFORE);
}

/* The letter of a party tag: "R-Ga.", "(D)". */
static inline bool sy_party_letter_at(const sy_document *document, uint32_t at) {
    return sy_among(document, at, " r d i ");
}

static inline bool sy_quoted_at(const sy_document *document, uint32_t at) {
    return document->text.tokens.items[at].quote_depth > 0;
}

static inline sy_range sy_paragraph_at(const sy_document *document, uint32_t at) {
    return document->text.paragraphs.items[document->text.tokens.items[at].paragraph];
}

/* The part of the token's sentence that lies within `reach` tokens of it. Every search is bounded
 * in this way, so that time stays linear however long a sentence is. */
static inline sy_range sy_around(const sy_document *document, uint32_t at, uint32_t reach) {
    sy_range sentence = sy_sentence_at(document, at);
    return (sy_range){SY_MAX(sentence.token_start, at - SY_MIN(at, reach)),
                      SY_MIN(sentence.token_end, at + reach)};
}

static inline uint32_t sy_length(sy_range range) { return range.token_end - range.token_start; }

static inline bool sy_holds(sy_range range, uint32_t at) {
    return at >= range.token_start && at < range.token_end;
}

/* Whether its capital may be due to its place alone: it opens a sentence or a quotation. */
bool sy_opens_at(const sy_document *document, uint32_t at);

/* Whether a noun that no list has may still be a person's: "dockworker", "oceanographer". */
bool sy_ends_like_a_trade(const sy_document *document, uint32_t at);

/* Whether a word is a plural by its ending and the verb after it: "Cynics say". */
bool sy_has_plural_verb(const sy_document *document, uint32_t at);

/* Whether a range holds a verb of saying or writing. */
bool sy_has_telling_verb(const sy_document *document, sy_range range);

#endif
