/* Dates and periods as a reader would write them. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/calendar.h"
#include "report/html.h"

static const char *const months[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

static void add_day(sy_buffer *out, const char *before, sy_day day) {
    sy_html(out, "%s%u %s %u", before, (unsigned)day.day, months[day.month - 1],
            (unsigned)day.year);
}

static bool add_week(sy_buffer *out, int year, const char *week) {
    sy_day fourth = {year, 1, 4}; /* always in week 1 */
    char *end;
    long number = strtol(week, &end, 10);
    bool weekend = !strcmp(end, "-WE");
    if (!sy_day_valid(fourth) || number < 1 || number > 53 || (*end && !weekend))
        return false;
    int monday = sy_day_number(fourth) - sy_day_weekday(fourth) + 7 * ((int)number - 1);
    add_day(out, weekend ? "Weekend of " : "Week of ",
            sy_day_from_number(monday + (weekend ? 5 : 0)));
    return true;
}

/* `part` follows the year and its dash. */
static bool add_part_of_year(sy_buffer *out, int year, const char *part) {
    static const char *const named[][2] = {{"Q1", "First quarter"}, {"Q2", "Second quarter"},
                                           {"Q3", "Third quarter"}, {"Q4", "Fourth quarter"},
                                           {"H1", "First half"},    {"H2", "Second half"},
                                           {"SP", "Spring"},        {"SU", "Summer"},
                                           {"FA", "Autumn"},        {"WI", "Winter"}};
    if (part[0] == 'W' && part[1] != 'I')
        return add_week(out, year, part + 1);
    char *end;
    long month = strtol(part, &end, 10);
    const char *name = !*end && month >= 1 && month <= 12 ? months[month - 1] : NULL;
    for (size_t i = 0; i < SY_COUNT(named); i++)
        if (!strcmp(part, named[i][0]))
            name = named[i][1];
    if (name)
        sy_html(out, "%s %u", name, (unsigned)year);
    return name;
}

void sy_html_period(sy_buffer *out, const char *value) {
    size_t digits = strspn(value, "0123456789");
    sy_day day;
    if (sy_day_parse(value, &day))
        add_day(out, "", day);
    else if ((digits == 2 || digits == 3) && !value[digits])
        sy_html(out, "%s%s", value, digits == 2 ? "00s" : "0s");
    else if (digits != 4 || value[4] != '-' ||
             !add_part_of_year(out, (int)strtol(value, NULL, 10), value + 5))
        sy_html(out, "%s", value);
}
