#include "base/calendar.h"

#include <string.h>

/* Years here start in March, which puts the leap day last. */
static int days_before_year(int year) { return year * 365 + year / 4 - year / 100 + year / 400; }
static int days_before_month(int months_after_march) { return (153 * months_after_march + 2) / 5; }

int sy_day_number(sy_day day) {
    return days_before_year(day.year - (day.month < 3)) + days_before_month((day.month + 9) % 12) +
           day.day - 1;
}

sy_day sy_day_from_number(int number) {
    int year = number / 366;
    while (days_before_year(year + 1) <= number)
        year++;
    int rest = number - days_before_year(year), months = (5 * rest + 2) / 153;
    int month = (months + 2) % 12 + 1;
    return (sy_day){year + (month < 3), month, rest - days_before_month(months) + 1};
}

int sy_day_weekday(sy_day day) { return (sy_day_number(day) + 2) % 7; }

bool sy_day_valid(sy_day day) {
    return day.year >= 1 && day.year <= 9999 && day.month >= 1 && day.month <= 12 && day.day >= 1 &&
           day.day <= 31 && sy_day_from_number(sy_day_number(day)).day == day.day;
}

bool sy_day_parse(const char *string, sy_day *day) {
    static const char pattern[] = "0000-00-00";
    if (!string || strlen(string) != sizeof pattern - 1)
        return false;
    int parts[3] = {0}, part = 0;
    for (size_t i = 0; pattern[i]; i++) {
        if (pattern[i] == '-' && string[i] == '-')
            part++;
        else if (pattern[i] == '0' && string[i] >= '0' && string[i] <= '9')
            parts[part] = parts[part] * 10 + string[i] - '0';
        else
            return false;
    }
    *day = (sy_day){parts[0], parts[1], parts[2]};
    return sy_day_valid(*day);
}
