/* What a sentence does with the claim in it: vouches for it, asks, supposes, or turns it round. */
#ifndef SY_ARCHIVE_FRAMES_H
#define SY_ARCHIVE_FRAMES_H

#include "analyze/tokens.h"
#include "archive/trace/pairing.h"

/* The tokens of whoever makes the claim. `said` is the whole sentence for its writer. */
typedef struct {
    sy_range said, cue;
    bool verbatim; /* then the words make their own denials, whatever the cue */
} sy_voice_span;

typedef struct {
    sayso_attitude attitude;
    uint32_t negations, claim_negations; /* over it, denials included: here and in the claim */
    /* One of the two is negated, but at another word, which may be a negation in itself. "Cannot be
     * fair" is no denial of "is biased". */
    bool unclear;
} sy_frame;

sy_frame sy_claim_frame(const sy_pairing *pairing, sy_voice_span voice);

#endif
