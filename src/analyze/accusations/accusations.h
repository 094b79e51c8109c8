/* Who is said to have done wrong, and which words answer such a charge. Both are learned:
 * train/transformer holds the definitions and the labels. Only the check asks, so neither is a
 * stage of the analysis. */
#ifndef SY_ACCUSATIONS_H
#define SY_ACCUSATIONS_H

#include "analyze/accusations/predicates.h"
#include "analyze/accusations/readings.h"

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

/* Adds what its predicates hold against a mention, down to a low confidence. It has at least one.
 * Leaves a failure in the arena. */
void sy_weigh_mention(sy_arena *arena, sy_close_reader *reader, uint32_t mention,
                      sy_predicates predicates, sy_blames *blames);

/* The chances that some words give the side of an accused party. */
typedef struct {
    float other, answered, declined, sought;
} sy_reply_chances;

sy_reply_chances sy_weigh_response(sy_close_reader *reader, uint32_t accused, sy_range response);

#endif
