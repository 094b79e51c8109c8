/* The check, for a caller that has findings of its own. */
#ifndef SY_CHECK_H
#define SY_CHECK_H

#include "base/arena.h"
#include "check/rules.h"
#include "sayso.h"

/* sayso_check, with `more` placed, sorted, waived and counted among its findings. Their strings
 * live in `*kept`, which is taken over and zeroed, also on failure. Where `more` is NULL the rules
 * that need material count as not run, so a waiver of one is not idle. */
sayso_status sy_check_with(const sayso_result *result, const sayso_style *style,
                           const sayso_finding *more, uint32_t more_count, sy_arena *kept,
                           sayso_findings **findings, sayso_error *error);

#endif
