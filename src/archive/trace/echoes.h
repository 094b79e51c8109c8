/* What a claim's hits in other articles say of a match. The press words a claim otherwise than
 * memory does, and tells it in a burst, so their words and days find further hits and bear them
 * out. */
#ifndef SY_ARCHIVE_ECHOES_H
#define SY_ARCHIVE_ECHOES_H

#include "archive/trace/evidence.h"

enum { SY_SUREST_HITS = 8 };

typedef struct {
    uint64_t stem;
    float weight;
} sy_echo_word;

/* It lives in `scratch`, and points into the matches. */
typedef struct {
    SY_LIST(const sy_claim_match *) hits; /* the likeliest first; one an article, and no copies */
    SY_LIST(sy_echo_word) words;          /* of the surest hits, less the claim's own */
    sy_map stories_with; /* from a stem to the number of matches' stories that have it */
    uint32_t story_count;
    sy_vector vector;       /* the sum of the claim's and theirs */
    const char *text;       /* the claim, and the words that they share */
    const char *first_date; /* of the earliest of those that are likely, or NULL */
} sy_echoes;

/* `matches` are the likeliest first. */
sy_echoes sy_gather_echoes(const sy_claim *claim, const sy_claim_match *matches, uint32_t count);

/* Sets the clues that compare a match with the hits of other articles. */
void sy_hear_echoes(const sy_echoes *echoes, sy_claim_match *match);

#endif
