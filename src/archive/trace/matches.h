/* Finds the sentences that carry a claim: by their words, then their meaning, then their parse. */
#ifndef SY_ARCHIVE_MATCHES_H
#define SY_ARCHIVE_MATCHES_H

#include "archive/trace/evidence.h"

typedef struct {
    /* Every sentence that was parsed, the likeliest in context first. */
    SY_LIST(sy_claim_match) all;
    bool more; /* there were too many to parse all that may carry it */
} sy_claim_matches;

/* In `scratch`. `struck` is from sy_load_strikes. */
sy_claim_matches sy_find_matches(sy_claim *claim, const sy_query *query, const sy_map *struck);

#endif
