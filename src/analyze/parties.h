/* Everyone and everything that an article mentions and that could speak, and which words mean
 * which of them. It is worked out once and kept with the result; one that was read back has none.
 */
#ifndef SY_PARTIES_H
#define SY_PARTIES_H

#include "analyze/document.h"

typedef enum { SY_SORT_UNKNOWN, SY_SORT_BUSINESS, SY_SORT_PUBLIC } sy_organization_sort;

/* "Tolliver Freight Ltd", "TFL", "the company" and "it" are one party. */
struct sy_party {
    const char *name; /* `words` as a string */
    sayso_kind kind;
    sy_entity_type type; /* SY_ENTITY_NONE for a party that is only described */
    sy_organization_sort sort;
    sy_range words; /* its fullest name or description */
    sy_range role, anonymity_reason;
    sy_range affiliation;        /* the words for whom it belongs to, where those name no party */
    sy_party *principal;         /* whom it belongs to or speaks for */
    SY_LIST(sy_party *) members; /* of "A and B", which is no source itself */
    uint32_t index;              /* below sy_party_count */
    int32_t source;              /* its place among the document's sources, or SAYSO_NONE */
    /* A source that speaks on its behalf (a spokesman, lawyer, executive, office or statement),
     * or SAYSO_NONE. An official who talks without being its voice is not one. */
    int32_t voice;
    bool plural, outlet;
    bool own;        /* it is the article's own outlet */
    bool writer;     /* it is a host or reporter of the programme */
    bool represents; /* it is the voice of its principal */
    bool implied;    /* its own description does not give that principal */
    bool withheld;   /* the text says that its name is withheld or changed */
    bool insider;    /* "an official", "a person familiar with it" */

    /* Evidence that is used while mentions are resolved. */
    uint32_t introduced;            /* the token of its first full mention */
    uint32_t uses;                  /* mentions so far */
    uint32_t full_uses, short_uses; /* of its name: in full, and as a single word */
    int leaning;                    /* for "she" less that for "he"; never output */
    int weight;                     /* how prominent it was at `beat` */
    uint32_t beat;
    uint32_t seen;                /* one more than the token of the writer's latest mention of it */
    const sy_statement *topic_of; /* the latest statement whose content names it */
    bool qualified;               /* its role holds a name: "the Russian president" */
    bool modified;                /* words narrow its noun down: "two health officials" */
    bool spoke;
};

static inline bool sy_named(const sy_party *party) { return party->type != SY_ENTITY_NONE; }

static inline uint32_t sy_party_count(const sy_document *document) {
    return document->parties.count;
}

/* The name that holds the token, or NULL. */
static inline sy_entity *sy_entity_at(const sy_document *document, uint32_t at) {
    return at < document->tree.count && document->entity_at[at] != SAYSO_NONE
               ? &document->entities.items[document->entity_at[at]]
               : NULL;
}

/* What a name, a pronoun or the head of a description means, named or not. */
sy_party *sy_party_meant(const sy_document *document, uint32_t at);

/* The same, but NULL for any party without a real name. */
static inline const sy_party *sy_party_at(const sy_document *document, uint32_t at) {
    const sy_party *party = sy_party_meant(document, at);
    return party && sy_named(party) && party->kind != SAYSO_KIND_ANONYMOUS ? party : NULL;
}

/* Whether the text says that a source's name is withheld: "who asked not to be named". */
static inline bool sy_source_is_withheld(const sy_document *document, int32_t source) {
    return source != SAYSO_NONE && document->sources.items[source].party->withheld;
}

#endif
