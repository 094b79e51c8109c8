/* An audit's rates as one list, for the outputs that show them all alike. */
#ifndef SY_ARCHIVE_RATES_H
#define SY_ARCHIVE_RATES_H

#include <math.h>

#include "sayso.h"

typedef struct {
    const char *measure; /* as a query for evidence names it */
    int64_t count, whole;
    sayso_interval interval;
} sy_rate;

/* Shares of statements, but for the last, which are shares of stories. */
typedef enum {
    SY_OF_KINDS,
    SY_OF_SECTORS,
    SY_OF_ANONYMITIES,
    SY_OF_STANCES,
    SY_OF_STORIES
} sy_breakdown;

typedef struct {
    sy_rate items[SAYSO_SECTORS];
    int count;
} sy_rates;

/* Kinds end in "unattributed", and sectors in "no_sector". */
sy_rates sy_rates_of(const sayso_audit_group *group, sy_breakdown breakdown);

/* An interval in whole percent is rounded outwards, so that it never looks tighter than it is. */
static inline int sy_percent_below(double share) { return (int)floor(100 * share + 1e-9); }
static inline int sy_percent_above(double share) { return (int)ceil(100 * share - 1e-9); }

#endif
