/* Arithmetic on periods, and their TIMEX3 values. */
#include "analyze/dates/period.h"

#include <stdio.h>

enum { SATURDAY = 5, THURSDAY = 3, FIRST_YEAR = 100, LAST_YEAR = 9000 };

static const int MONTHS_IN[] = {
    [SY_GRAIN_MONTH] = 1, [SY_GRAIN_QUARTER] = 3,  [SY_GRAIN_SEASON] = 3,    [SY_GRAIN_HALF] = 6,
    [SY_GRAIN_YEAR] = 12, [SY_GRAIN_DECADE] = 120, [SY_GRAIN_CENTURY] = 1200};

static sy_day add_days(sy_day day, int count) {
    int number = sy_day_number(day) + count;
    return number > 0 ? sy_day_from_number(number) : (sy_day){0};
}

/* The first day of the month that lies `count` months on. */
static sy_day add_months(sy_day day, int count) {
    int months = day.year * 12 + day.month - 1 + count;
    return (sy_day){months / 12, months % 12 + 1, 1};
}

sy_period sy_period_around(sy_day day, sy_grain grain) {
    if (!grain || day.year < FIRST_YEAR || day.year > LAST_YEAR || !sy_day_valid(day))
        return (sy_period){0};
    if (grain == SY_GRAIN_WEEK || grain == SY_GRAIN_WEEKEND) {
        day = add_days(day, (grain == SY_GRAIN_WEEK ? 0 : SATURDAY) - sy_day_weekday(day));
    } else if (grain != SY_GRAIN_DAY) {
        int months = day.year * 12 + day.month - 1 + (grain == SY_GRAIN_SEASON);
        day = add_months(day, -(months % MONTHS_IN[grain]));
    }
    return (sy_period){day, grain};
}

sy_period sy_period_shift(sy_period base, sy_grain unit, int count) {
    if (!base.grain || base.grain > (unit == SY_GRAIN_WEEKEND ? SY_GRAIN_WEEK : unit))
        return (sy_period){0};
    if (unit >= SY_GRAIN_MONTH)
        return sy_period_around(add_months(base.first, count * MONTHS_IN[unit]), unit);
    return sy_period_around(add_days(base.first, unit == SY_GRAIN_DAY ? count : count * 7), unit);
}

static int last_day_number(sy_period period) {
    if (period.grain >= SY_GRAIN_MONTH)
        return sy_day_number(add_months(period.first, MONTHS_IN[period.grain])) - 1;
    int more = period.grain == SY_GRAIN_WEEK ? 6 : period.grain == SY_GRAIN_WEEKEND;
    return sy_day_number(period.first) + more;
}

int sy_period_gap(sy_period from, sy_period to) {
    int ahead = sy_day_number(to.first) - last_day_number(from);
    int behind = last_day_number(to) - sy_day_number(from.first);
    return ahead > 0 ? ahead : behind < 0 ? behind : 0;
}

/* An ISO week belongs to the year of its Thursday. */
static void format_week(sy_period period, char *value, size_t size) {
    sy_day thursday = add_days(period.first, THURSDAY - sy_day_weekday(period.first));
    int week = (sy_day_number(thursday) - sy_day_number((sy_day){thursday.year, 1, 1})) / 7 + 1;
    snprintf(value, size, "%04d-W%02d%s", thursday.year, week,
             period.grain == SY_GRAIN_WEEKEND ? "-WE" : "");
}

void sy_period_format(sy_period period, char *value, size_t size) {
    static const char seasons[][3] = {"WI", "SP", "SU", "FA"};
    int year = period.first.year, month = period.first.month;
    switch (period.grain) {
    case SY_GRAIN_DAY:
        snprintf(value, size, "%04d-%02d-%02d", year, month, period.first.day);
        break;
    case SY_GRAIN_WEEKEND:
    case SY_GRAIN_WEEK:
        format_week(period, value, size);
        break;
    case SY_GRAIN_MONTH:
        snprintf(value, size, "%04d-%02d", year, month);
        break;
    case SY_GRAIN_QUARTER:
        snprintf(value, size, "%04d-Q%d", year, month / 3 + 1);
        break;
    case SY_GRAIN_SEASON:
        snprintf(value, size, "%04d-%s", year + (month == 12), seasons[month / 3 % 4]);
        break;
    case SY_GRAIN_HALF:
        snprintf(value, size, "%04d-H%d", year, month / 6 + 1);
        break;
    case SY_GRAIN_DECADE:
        snprintf(value, size, "%03d", year / 10);
        break;
    case SY_GRAIN_CENTURY:
        snprintf(value, size, "%02d", year / 100);
        break;
    default:
        snprintf(value, size, "%04d", year);
    }
}
