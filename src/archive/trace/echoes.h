/* The wording that a claim's surest hits share. The press words a claim otherwise than memory does,
 * so that finds further hits, and is evidence for them. */
#ifndef SY_ARCHIVE_ECHOES_H
#define SY_ARCHIVE_ECHOES_H

#include "archive/trace/evidence.h"

typedef struct {
    uint64_t stem;
    float weight;
    uint32_t uses; /* by the claim and the hits */
} sy_echo;

typedef struct {
    int64_t article, day;
} sy_echo_date;

/* It lives in `scratch`. */
typedef struct {
    SY_LIST(sy_echo) words;
    sy_map word_index; /* from a stem */
    sy_map hits;       /* the hashes of their sentences, so that copies count once */
    uint32_t hit_count;
    sy_alignment surest;
    sy_vector vector;            /* the sum of the claim's and theirs */
    SY_LIST(sy_echo_date) dates; /* of every dated article with a sure hit */
    const char *text;            /* the words that are used twice, to search for */
} sy_echoes;

/* `matches` are the likeliest first. With none, the claim is its own echo. */
sy_echoes sy_gather_echoes(const sy_claim *claim, const sy_claim_match *matches, uint32_t count);

/* Sets the clues that compare a match with the echoes, less its own part in them. */
void sy_hear_echoes(const sy_echoes *echoes, sy_claim_match *match);

#endif
