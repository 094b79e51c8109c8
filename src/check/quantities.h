/* The tolls, counts, sums and ages that a draft gives. */
#ifndef SY_QUANTITIES_H
#define SY_QUANTITIES_H

#include "check/draft.h"

enum { SY_MOST_DESCRIBING_WORDS = 8 };

typedef struct {
    sy_range words;
    double value;
    int kind; /* its pattern in quantities.patterns */
    uint64_t unit;
    uint64_t noun; /* what it counts, where all people are one unit */
    uint32_t head; /* of its phrase */
    struct {
        uint32_t items[SY_MOST_DESCRIBING_WORDS], count;
    } about;               /* the tokens that say which ones it counts, or what it is for */
    uint64_t actor, place; /* who raised, cut or stole it, and where; or 0 */
    bool rough;            /* "about 40" */
    bool known;            /* "the 40", which the reader has met */
    bool part;             /* "11 of its bells" */
    bool dated;            /* its sentence may be of another time or scope */
    bool of_its_time;      /* its own phrase says so: "last year's $4 million" */
    bool explained;        /* it is given as an addition, a rate or a revision */
} sy_quantity;

/* Reads the first quantity from `*at` on, and moves `*at` past it. False when there is none. */
bool sy_next_quantity(sy_draft *draft, uint32_t *at, sy_quantity *quantity);

#endif
