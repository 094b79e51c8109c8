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
    uint32_t negations,
        claim_negations; /* the negations and denials over it, here and in the claim */
} sy_frame;

sy_frame sy_claim_frame(const sy_pairing *pairing, sy_voice_span voice);

#endif
