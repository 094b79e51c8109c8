/* How far a file may inflate. */
#ifndef SY_BUDGET_H
#define SY_BUDGET_H

#include "sayso.h"

/* What one file has grown to, through all its layers. */
typedef struct {
    uint64_t stored, inflated;           /* bytes read from the file, and made of them */
    uint64_t stored_mark, inflated_mark; /* the same at the last article or refusal */
    uint32_t refusals;
} sy_budget;

/* Counts inflated bytes. Past a limit it sets `failure` and returns false. */
bool sy_budget_spend(sy_budget *budget, size_t size, sayso_error *failure);
/* Says that the bytes so far were worth inflating. */
void sy_budget_renew(sy_budget *budget);
/* Whether so much was refused that the rest of the file should be too. */
bool sy_budget_exhausted(const sy_budget *budget);

#endif
