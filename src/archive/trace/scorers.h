/* The networks that weigh a sentence's clues. */
#ifndef SY_ARCHIVE_SCORERS_H
#define SY_ARCHIVE_SCORERS_H

#include <stdbool.h>

#include "archive/trace/clues.h"

/* The first gives the clues of context no weight, as they come from what it finds. */
typedef enum { SY_SENTENCE_SCORER, SY_CONTEXT_SCORER, SY_SCORERS } sy_scorer;

/* Whether the built-in weights are for as many clues as there are. If not, none may be run. */
bool sy_scorers_fit_clues(void);

/* The logarithm of the odds that the claim is carried. */
float sy_log_odds(sy_scorer scorer, const sy_clues *clues);

#endif
