/* A claim as the user typed it: its parse, and the words that carry its meaning. */
#ifndef SY_ARCHIVE_CLAIM_H
#define SY_ARCHIVE_CLAIM_H

#include "analyze/document.h"
#include "archive/words.h"
#include "nn/meaning.h"
#include "text/numbers.h"

enum { SY_MOST_KEYWORDS = 64 };

typedef struct {
    uint32_t token;
    uint64_t stem;
    uint64_t acronym; /* of the name that it is part of, or 0 */
    float weight;     /* the rarer, the more; the words of a name share one weight */
    sy_number figure;
    bool name;
    bool literal;     /* no other word can stand for it: a person's name, or an unknown word */
    sy_vector vector; /* of length 1 */
} sy_keyword;

/* It also owns the networks that read the sentences that it is compared with. */
typedef struct {
    sayso_archive *archive;
    sayso_model *model;
    sayso_analyzer *analyzer;
    sy_meaning_encoder encoder;
    sy_vector *vectors; /* of the tokens that were last encoded */
    SY_LIST(sayso_result *) analyses;

    const sy_document *document;
    sy_keyword keywords[SY_MOST_KEYWORDS];
    uint32_t keyword_count;
    sy_map keyword_index; /* from a stem */
    float weight;
    sy_vector vector; /* of length 1 */
} sy_claim;

/* In `scratch`. NULL after a failure, which sy_free_claim accepts. */
sy_claim *sy_read_claim(sayso_archive *archive, const char *text);
void sy_free_claim(sy_claim *claim);

/* An analysis that lasts as long as the claim, or NULL after a failure. */
const sy_document *sy_analyze_beside(sy_claim *claim, const char *text);

/* Each token's stem as the index has it, or 0 for one that carries no meaning of its own. */
uint64_t *sy_token_stems(sayso_archive *archive, sy_arena *arena, const sy_text *text);

/* From near 0 for the commonest word to 8 for a rare one. */
float sy_weight_of_term(sayso_archive *archive, const sy_term *term);

static inline bool sy_is_filler(uint64_t word) {
    return sy_lookup(SY_LEX_CLAIM_FILLERS, word) >= 0 ||
           sy_lookup(SY_LEX_NEGATIVE_WORDS, word) >= 0;
}

#endif
