/* What the word lists say of a noun. */
#ifndef SY_NOUNS_H
#define SY_NOUNS_H

#include "analyze/tokens.h"
#include "lang/sources.h"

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

/* A list that has these two features declares them first. */
enum { SY_HE = SY_HONORIFICS_HE, SY_SHE = SY_HONORIFICS_SHE };

typedef struct {
    uint64_t singular; /* the hash of its singular */
    sy_noun_class class;
    int features; /* in its word list */
    int pronoun;  /* SY_HE, SY_SHE or 0 */
    bool plural;
} sy_noun;

sy_noun sy_read_noun(const sy_document *document, uint32_t at);

/* The same number for nouns that may stand for each other: "Sen." and "senator". */
uint64_t sy_noun_sense(sy_noun noun);

static inline bool sy_noun_human(sy_noun noun) {
    return noun.class >= SY_NOUN_PERSON && noun.class <= SY_NOUN_KIN;
}

static inline bool sy_one_human(sy_noun noun) { return sy_noun_human(noun) && !noun.plural; }

/* A spokesman, brother or aide, who is known by whose they are. */
static inline bool sy_noun_relation(sy_noun noun) {
    return noun.class >= SY_NOUN_INSIDER && noun.class <= SY_NOUN_KIN;
}

static inline bool sy_noun_organization(sy_noun noun) {
    return noun.class == SY_NOUN_ORGANIZATION || noun.class == SY_NOUN_OUTLET;
}

/* Whether it is a noun for an organization with any of these features. */
static inline bool sy_noun_sort(sy_noun noun, int features) {
    return noun.class == SY_NOUN_ORGANIZATION && (noun.features & features);
}

/* "the statement", "a tweet" */
static inline bool sy_noun_message(sy_noun noun) {
    return noun.class == SY_NOUN_DOCUMENT && (noun.features & SY_DOCUMENT_NOUNS_MESSAGE);
}

/* "source", "leaker". A story may say or guess that someone was one, but that is never taken for
 * a role, since it would lead "the source" to a name. */
static inline bool sy_noun_secret(sy_noun noun) {
    return noun.class == SY_NOUN_INSIDER && (noun.features & SY_INSIDER_NOUNS_SECRET);
}

/* Whether a noun of no class may still be a person's: "dockworker", "acrobat". */
bool sy_may_be_trade(const sy_document *document, uint32_t at);

#endif
