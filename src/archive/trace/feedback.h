/* Relevance feedback: what a claim's hits in other articles say of a match. The press words a claim
 * otherwise than memory does, and tells it in a burst, so their words and days find further hits
 * and bear them out. */
#ifndef SY_ARCHIVE_FEEDBACK_H
#define SY_ARCHIVE_FEEDBACK_H

#include "archive/trace/evidence.h"

enum { SY_SUREST_HITS = 8 };

typedef struct {
    uint64_t stem;
    float weight;
} sy_feedback_word;

/* It lives in `scratch`, and points into the matches. */
typedef struct {
    SY_LIST(const sy_claim_match *) hits; /* the likeliest first; one an article, and no copies */
    SY_LIST(sy_feedback_word) words;      /* of the surest hits, less the claim's own */
    sy_map stories_with; /* from a stem to the number of matches' stories that have it */
    uint32_t story_count;
    sy_vector vector;       /* the sum of the claim's and theirs */
    const char *text;       /* the claim, and the words that they share */
    const char *first_date; /* of the earliest of those that are likely, or NULL */
} sy_feedback;

/* `matches` are the likeliest first. */
sy_feedback sy_gather_feedback(const sy_claim *claim, const sy_claim_match *matches,
                               uint32_t count);

/* Sets the clues that compare a match with the hits of other articles. */
void sy_add_feedback_clues(const sy_feedback *feedback, sy_claim_match *match);

#endif
