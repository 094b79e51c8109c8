/* The numbers, names, dates and negations of a passage, outside quotation marks. A result that was
 * read back has no tree, so they are found in its tokens and its own list of dates. */
#ifndef SY_DIFF_FACTS_H
#define SY_DIFF_FACTS_H

#include "diff/version.h"

typedef enum { SY_FACT_NUMBER, SY_FACT_NAME, SY_FACT_DATE, SY_FACT_KINDS } sy_fact_kind;

/* Whether each passage has one of this kind that the other lacks; then gives the first of each. */
bool sy_fact_changed(const sy_version *before, const sy_version *after, const sy_passage *a,
                     const sy_passage *b, sy_fact_kind kind, sy_range *was, sy_range *is);

/* How many more of the words that they share are negated in `b` than in `a`. */
int sy_negations_gained(const sy_version *before, const sy_version *after, const sy_passage *a,
                        const sy_passage *b);

#endif
