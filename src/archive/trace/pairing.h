/* Pairs a claim's keywords with the words of a sentence that has been parsed. */
#ifndef SY_ARCHIVE_PAIRING_H
#define SY_ARCHIVE_PAIRING_H

#include "archive/trace/alignment.h"

typedef struct {
    const sy_claim *claim;
    const sy_document *sentence;
    sy_alignment alignment;
} sy_pairing;

static inline uint32_t sy_paired(const sy_pairing *pairing, uint32_t claim_token) {
    return sy_counterpart_of(pairing->claim, &pairing->alignment, claim_token);
}

/* Adds the counterparts that only lemmas show: "paid" for "pays", and listed synonyms. Of several,
 * it takes the one that stands among the same words as in the claim. */
void sy_pair_by_parse(sy_pairing *pairing);

/* From 1 down, for each arc between a keyword's counterpart and those of the keywords that are
 * above and below it in the claim. */
float sy_nearness_to_neighbours(const sy_pairing *pairing, uint32_t keyword);

/* Finds a figure that counts the same thing as one of the claim's and differs from it, and makes
 * it that keyword's counterpart. Empty if there is none. */
sy_range sy_pair_other_figure(sy_pairing *pairing);

/* The keyword that says what happened, less who told of it: "sank" in "Ruiz says it sank". */
uint32_t sy_main_keyword(const sy_claim *claim);

/* Its counterpart, or SY_NO_TOKEN. */
static inline uint32_t sy_act_of(const sy_pairing *pairing) {
    return sy_paired(pairing, pairing->claim->keywords[sy_main_keyword(pairing->claim)].token);
}

#endif
