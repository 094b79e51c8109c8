/* Who is said to have done wrong, and which words answer such a charge. Both are learned:
 * train/heads/accusation and train/heads/reply hold the definitions and the labels. Only the check
 * asks, so neither is a stage of the analysis. */
#ifndef SY_ACCUSATIONS_H
#define SY_ACCUSATIONS_H

#include "analyze/document.h"
#include "nn/classifier.h"

typedef enum {
    SY_BLAME_NONE,
    SY_BLAME_CRITICISED,
    SY_BLAME_STATED, /* outright, in whoever's voice */
    SY_BLAME_ALLEGED,
    SY_BLAME_CHARGED,
    SY_BLAME_FOUND
} sy_blame_kind;

/* What one predicate holds against one mention of a person or an organization. */
typedef struct {
    uint32_t mention, predicate; /* heads */
    sy_blame_kind kind;          /* the likeliest of the wrongs, from SY_BLAME_STATED on */
    float confidence;            /* that it is any of them */
    float criticism;             /* the chance that it is only a slight or a quarrel */
} sy_blame;

typedef SY_LIST(sy_blame) sy_blames;

static inline float sy_hostility(const sy_blame *blame) {
    return blame->confidence + blame->criticism;
}

/* In order of mention, named or not, down to a low confidence. Leaves a failure in the arena. */
sy_blames sy_find_blames(sy_arena *arena, const sy_document *document);

/* The chance that a sentence is what someone accused would say in answer. */
float sy_answer_chance(const sy_document *document, sy_range sentence);

/* ---- The examples, for those two and for training ---- */

enum { SY_MOST_PREDICATES = 6 };

typedef struct {
    uint32_t items[SY_MOST_PREDICATES], count;
} sy_predicates;

/* The word that a mention hangs from, then the other verbs whose subject it is. None for a token
 * that heads no phrase for a person or an organization. */
sy_predicates sy_predicates_of(const sy_document *document, uint32_t mention);

void sy_describe_blame(const sy_document *document, uint32_t mention, sy_predicates predicates,
                       sy_example *example);
void sy_describe_answer(const sy_document *document, sy_range sentence, sy_example *example);

#endif
