#ifndef SY_PREDICATES_H
#define SY_PREDICATES_H

#include "analyze/document.h"

enum { SY_MOST_PREDICATES = 6 };

typedef struct {
    uint32_t items[SY_MOST_PREDICATES], count;
} sy_predicates;

/* The word that a mention hangs from, then the other verbs whose subject it is. None for a token
 * that heads no phrase for a person or an organization. */
sy_predicates sy_predicates_of(const sy_document *document, uint32_t mention);

/* The words around a predicate that are not its subject's deed: the "ordered his men to" before
 * what was ordered, or a clause for what someone else did meanwhile. Empty where there are none. */
sy_range sy_frame_of(const sy_document *document, uint32_t predicate);

#endif
