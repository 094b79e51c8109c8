/* A claim, and the statements that repeat or answer it. Everything here lives in `scratch`. */
#ifndef SY_ARCHIVE_CLAIM_H
#define SY_ARCHIVE_CLAIM_H

#include "archive/search/rows.h"
#include "archive/words.h"

enum { SY_MOST_KEYWORDS = 64 };

typedef struct {
    sy_term term;
    int64_t statements; /* that have it */
    double weight;      /* the rarer, the more */
    char acronym[4];    /* of the name of three words that it opens, or "" */
    uint8_t idea;       /* the words of one name share this number */
    bool negated;
} sy_keyword;

typedef struct {
    const char *text;
    sy_terms terms;
    sy_keyword keywords[SY_MOST_KEYWORDS]; /* its words that carry meaning, each once */
    uint32_t keyword_count, idea_count;
    sy_map keyword_index, acronym_index; /* from a stem, and from a folded word */
    double weight;
    bool negated, is_denial;
} sy_claim;

void sy_read_claim(sayso_archive *archive, const char *text, sy_claim *claim);
bool sy_is_filler(const sy_term *term);
bool sy_is_negation(const sy_term *term);

/* How a text compares with a claim. */
typedef struct {
    uint64_t keywords;    /* bits: those that stand close together in it */
    double coverage;      /* their share of the claim's weight */
    double spread;        /* the words that they stand among, for each word of the claim */
    bool quotes;          /* it has the claim word for word, or a long run of it */
    bool negated;         /* it negates one of those words */
    bool drops_negation;  /* it has the words that the claim negates, and does not negate them */
    uint32_t other_words; /* that carry meaning and are not the claim's */
    bool calls_it_false;  /* it has a word such as "false", or negates what leads up to them */
    bool points_back;     /* "the allegations", "that" */
    sayso_span passage;   /* the sentences that hold the words */
} sy_likeness;

sy_likeness sy_compare_with_claim(sayso_archive *archive, const sy_claim *claim, const char *text);
double sy_coverage(const sy_claim *claim, uint64_t keywords);
uint32_t sy_count_ideas(const sy_claim *claim, uint64_t keywords);

typedef struct {
    sayso_appearance is; /* its strings are the answer's */
    int64_t id, story;
    int32_t speaker; /* the citation's position, or SAYSO_NONE */
    uint32_t people;
    sayso_span passage; /* in `is.row.text` */
    bool relays;        /* the speaker is the outlet that it cites */
} sy_hit;

typedef SY_LIST(sy_hit) sy_hits;

/* In no order. `more` is set where candidates were left unread. */
sy_hits sy_find_hits(sayso_archive *archive, sy_arena *arena, const sy_query *query,
                     const sy_claim *claim, bool *more);

static inline bool sy_hit_repeats(const sy_hit *hit) {
    return hit->is.relation <= SAYSO_RELATION_PARAPHRASE;
}

static inline bool sy_hit_affirms(const sy_hit *hit) {
    return sy_hit_repeats(hit) || (hit->is.relation == SAYSO_RELATION_RESPONSE &&
                                   hit->is.row.stance == SAYSO_STANCE_CONFIRMS);
}

/* These take the hits in the order of the appearances. */
void sy_trace_citing(sayso_archive *archive, sy_arena *arena, sy_hits hits, sayso_trace *trace);
void sy_trace_origins(sayso_archive *archive, sy_hits hits, sayso_trace *trace);

#endif
