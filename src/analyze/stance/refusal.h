/* Refusals to speak and failed attempts to reach someone, as they stand on the page. */
#ifndef SY_REFUSAL_H
#define SY_REFUSAL_H

#include "analyze/words.h"

/* How far a rule looks along a sentence, which keeps the work linear. */
enum { SY_CLAUSE_REACH = 64 };

#define SY_NOWHERE UINT32_MAX

typedef struct {
    sayso_stance stance; /* declines or unreachable */
    sy_range cue;
    sy_range party;     /* who would not speak or was not reached; may be empty */
    sy_range attempt;   /* the "Calls" of "Calls to Ruiz were not returned" */
    sy_range rest;      /* what completes the cue: "to comment on the fire" */
    bool party_acts;    /* the party is the subject of the cue */
    bool party_carried; /* …by way of an earlier verb: "Ruiz came but declined to speak" */
} sy_refusal;

/* Reads the refusal whose head word is the token, if there is one. */
bool sy_read_refusal(const sy_document *document, uint32_t at, sy_refusal *refusal);

/* ---- clauses.c ---- */

typedef struct {
    sy_range range;
    bool carried; /* it is written before an earlier verb */
} sy_found_subject;

/* The subject of the verbs that start at `verb`, with any description set off by commas. */
sy_found_subject sy_subject_left_of(const sy_document *document, uint32_t verb);

/* The noun phrase that starts at `start`, such as "a lawyer for Ruiz". May be empty. */
sy_range sy_noun_phrase_from(const sy_document *document, uint32_t start);

/* From `start` to the end of its clause. */
sy_range sy_rest_of_clause(const sy_document *document, uint32_t start);

/* Where the first entry of a list starts in a range, or SY_NOWHERE. `match` may be NULL. */
uint32_t sy_find_phrase(const sy_document *document, sy_lexicon_name name, sy_range range,
                        sy_match *match);

static inline bool sy_holds(const sy_document *document, sy_lexicon_name name, sy_range range) {
    return sy_find_phrase(document, name, range, NULL) != SY_NOWHERE;
}

/* The first `count` tokens of a range. */
static inline sy_range sy_opening(sy_range range, uint32_t count) {
    return (sy_range){range.token_start, SY_MIN(range.token_end, range.token_start + count)};
}

/* Up to `count` tokens of its sentence that come before the token. */
static inline sy_range sy_lead_up(const sy_document *document, uint32_t at, uint32_t count) {
    return (sy_range){at - SY_MIN(count, at - sy_sentence_at(document, at).token_start), at};
}

#endif
