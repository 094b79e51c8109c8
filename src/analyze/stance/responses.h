/* Refusals, failed attempts to reach someone, denials and confirmations, as they stand on the page.
 */
#ifndef SY_RESPONSES_H
#define SY_RESPONSES_H

#include "analyze/document.h"

typedef struct {
    sayso_stance stance;
    sy_range cue;
    sy_range party;  /* whose stance it is; may be empty */
    sy_range topic;  /* content before the cue: the "Calls" of "Calls to Ruiz were not returned" */
    sy_range rest;   /* content after it: "to comment on the fire" */
    bool by_subject; /* the party is the subject of the cue */
    bool shares_subject; /* with an earlier verb: "Ruiz came but declined to speak" */
    bool names_person;   /* the party ends in a personal name */
    bool complete;       /* it can be a statement even if the network saw none */
} sy_response;

/* Reads the response whose pattern starts at the token, if there is one. */
bool sy_read_response(const sy_tree *tree, uint32_t at, sy_response *response);

/* Where the auxiliaries, negations and adverbs before a verb start. */
uint32_t sy_auxiliaries_start(const sy_tree *tree, uint32_t verb);

#endif
