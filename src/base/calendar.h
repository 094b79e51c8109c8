/* Days of the Gregorian calendar. */
#ifndef SY_CALENDAR_H
#define SY_CALENDAR_H

#include <stdbool.h>

typedef struct {
    int year, month, day;
} sy_day;

/* Whether it is a real day in the years 1 to 9999. */
bool sy_day_valid(sy_day day);
/* Reads a string that is exactly a real YYYY-MM-DD. NULL gives false. */
bool sy_day_parse(const char *string, sy_day *day);
/* Days since 0000-03-01, and back. */
int sy_day_number(sy_day day);
sy_day sy_day_from_number(int number);
/* Monday is 0. */
int sy_day_weekday(sy_day day);

#endif
