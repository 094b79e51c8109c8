/* The check, for a caller that has findings of its own or checks one draft again and again. */
#ifndef SY_CHECK_H
#define SY_CHECK_H

#include "analyze/accusations/readings.h"
#include "check/rules.h"
#include "sayso.h"

typedef struct {
    /* Placed, sorted, waived and counted among the findings. Where it is NULL the rules that need
     * material count as not run, so a waiver of one is not idle. */
    const sayso_finding *more;
    uint32_t more_count;
    sy_arena kept; /* holds their strings, and is taken over, also on failure */
    /* May be NULL. Those of the last check spare work, and are replaced by this one's. */
    sy_readings *readings;
    bool without_table; /* of accusations. The findings are the same, and a long story is quicker */
} sy_check_extras;

sayso_status sy_check_with(const sayso_result *result, const sayso_style *style,
                           sy_check_extras extras, sayso_findings **findings, sayso_error *error);

#endif
