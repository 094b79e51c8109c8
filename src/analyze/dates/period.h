/* Stretches of the calendar, from a day to a century. */
#ifndef SY_PERIOD_H
#define SY_PERIOD_H

#include <stddef.h>

#include "base/calendar.h"

/* From fine to coarse. */
typedef enum {
    SY_GRAIN_NONE,
    SY_GRAIN_DAY,
    SY_GRAIN_WEEKEND,
    SY_GRAIN_WEEK,
    SY_GRAIN_MONTH,
    SY_GRAIN_QUARTER,
    SY_GRAIN_SEASON, /* northern, in whole months; a winter has the year of its January */
    SY_GRAIN_HALF,
    SY_GRAIN_YEAR,
    SY_GRAIN_DECADE,
    SY_GRAIN_CENTURY
} sy_grain;

/* All zero for a time that is not known. */
typedef struct {
    sy_day first;
    sy_grain grain;
} sy_period;

/* The period that holds `day`; for a weekend, that of its week. Unknown unless the day is real. */
sy_period sy_period_around(sy_day day, sy_grain grain);

/* The `unit` that lies `count` of them after `base`. Unknown when `base` is coarser than that. */
sy_period sy_period_shift(sy_period base, sy_grain unit, int count);

/* The days from one known period to another: 0 when they overlap, negative when `to` is earlier. */
int sy_period_gap(sy_period from, sy_period to);

/* Writes a known period as a TIMEX3 value. */
void sy_period_format(sy_period period, char *value, size_t size);

#endif
