/* A mention that describes a party and does not name it. */
#ifndef SY_DESCRIPTIONS_H
#define SY_DESCRIPTIONS_H

#include "analyze/sources/cast.h"

enum { SY_LONGEST_DESCRIPTION = 16 };

typedef struct {
    const sy_phrase *phrase;
    sy_noun noun;   /* singular for "one of the officials" */
    sy_range words; /* its description */
    sayso_kind kind;
    sy_anonymity anonymity;
    bool speaking;
} sy_description;

/* Sets its kind. False when it is nothing that can speak. */
bool sy_classify(const sy_cast *cast, sy_description *it);
/* "people familiar with the talks" */
bool sy_has_inside_knowledge(const sy_cast *cast, const sy_phrase *phrase);

#endif
