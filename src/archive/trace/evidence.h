/* A sentence that may carry a claim, and the clues in it and in the story around it. */
#ifndef SY_ARCHIVE_TRACE_EVIDENCE_H
#define SY_ARCHIVE_TRACE_EVIDENCE_H

#include "archive/search/sentences.h"
#include "archive/trace/clues.h"
#include "archive/trace/roles.h"

typedef enum {
    SY_NO_MATCH,
    SY_DOUBTFUL, /* shown only if it may be earlier than the first */
    SY_LIKELY,   /* an appearance */
    SY_SURE
} sy_certainty;

typedef struct {
    sy_pairing pairing;
    int64_t id;
    sy_sentence sentence;
    uint64_t wording;          /* a hash that its copies share */
    sy_map stems, story_stems; /* as sets */
    sy_range other_figure;
    sy_subject_agreement subject;
    bool ruled_out, struck;
    sy_clues clues;
    float own_chance; /* by the sentence alone */
    float chance;
    sy_certainty certainty;
    bool explicit; /* its own words say the claim nearly as well as any match's do */
    bool unaided;  /* that, or they would be a sure match without the context */
} sy_claim_match;

static inline bool sy_may_be_a_hit(const sy_claim_match *match) {
    return !match->struck && sy_range_empty(match->other_figure);
}

/* Analyses the sentence, whose words are `text`, and fills in its own clues. False after a
 * failure. */
bool sy_gather_clues(sy_claim *claim, const char *text, sy_claim_match *match);

/* Adds the clues in another match of the same article. */
void sy_add_fellow_match(sy_claim_match *match, const sy_claim_match *fellow);

/* Whether someone or something else has a part that the claim gives to another. Such a match is
 * never sure, however much else agrees. */
bool sy_differs_in_a_part(const sy_claim_match *match);

typedef struct {
    float words; /* of the claim's keywords, by weight */
    float pairs; /* of its pairs of adjacent words */
} sy_wording_shares;

/* Whether it quotes the claim, or has at least so much of it unchanged. */
bool sy_keeps_wording(const sy_claim_match *match, sy_wording_shares least);

#endif
