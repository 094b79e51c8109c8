/* How a sentence compares with a claim in words and meaning, which needs no parse. */
#ifndef SY_ARCHIVE_ALIGNMENT_H
#define SY_ARCHIVE_ALIGNMENT_H

#include "archive/trace/claim.h"

typedef struct {
    uint32_t token; /* the likest in the sentence, or SY_NO_TOKEN */
    float likeness; /* 0 to 1, which is the same word in any form, or the same figure */
} sy_counterpart;

typedef struct {
    sy_counterpart of[SY_MOST_KEYWORDS]; /* for each of the claim's keywords */
    float coverage;                      /* the mean likeness, by weight */
    float sentence_cosine;
    float passage_cosine; /* of the best stretch of about the claim's length */
    sy_vector passage;    /* that stretch, of length 1 */
    float pairs;          /* the share of the claim's pairs of adjacent words that it has */
    bool quotes;          /* it has the claim word for word, or a long run of it */
} sy_alignment;

sy_alignment sy_align(sy_claim *claim, const sy_text *sentence);

#define SY_SYNONYM_LIKENESS 0.9F
/* From this likeness on, a token is taken to stand for the keyword. */
#define SY_STANDS_FOR 0.35F

/* The token that stands for a token of the claim, or SY_NO_TOKEN. */
uint32_t sy_counterpart_of(const sy_claim *claim, const sy_alignment *alignment, uint32_t at);
/* Whether a token of the sentence stands for any keyword. */
bool sy_is_counterpart(const sy_claim *claim, const sy_alignment *alignment, uint32_t at);

#endif
