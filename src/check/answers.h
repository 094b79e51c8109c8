/* The record of who is accused of what, against which hearing.c weighs each response. */
#ifndef SY_ANSWERS_H
#define SY_ANSWERS_H

#include "check/hearing.h"

typedef struct {
    sy_draft *draft;
    sy_standing *parties;
    int32_t speaker;    /* of the statement that is being heard, or SAYSO_NONE */
    sy_map accusers;    /* a party's index with each source that says what it did */
    sy_map topics;      /* a party's index with each lemma of what it is accused of */
    sy_map accused_in;  /* a party's index with each sentence that says outright what it did */
    sy_map awaited;     /* a party's index with each paragraph where a reader expects its answer */
    sy_map governments; /* the key of each accused country, to its party's index */
} sy_hearing;

/* What was said or done, and in which sentence. */
typedef struct {
    sayso_reply reply;
    sy_range words;
    bool remark; /* it may be about something else */
} sy_response;

void sy_note_accusation(sy_hearing *h, const sy_accusation *accusation);

/* Credits the party with a response, unless it is on something else or a better one is known. */
void sy_hear(sy_hearing *h, uint32_t party, sy_response given);

/* How many accusations come before a token. */
uint32_t sy_accusations_before(const sy_draft *draft, uint32_t at);

/* The last accusation before a token, if it is in the same sentence or the one before. */
const sy_accusation *sy_just_made(const sy_draft *draft, uint32_t at);

/* Countries answer under many names: "Russia", "Moscow", "the Russian embassy". */
uint64_t sy_government_key(const sy_draft *draft, uint32_t at);

#endif
