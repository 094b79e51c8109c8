/* Publication dates, as exports, feeds and spreadsheets spell them. */
#ifndef SY_READ_DATE_H
#define SY_READ_DATE_H

#include "base/calendar.h"
#include "base/slice.h"
#include "sayso.h"

typedef enum {
    SY_DATE_NONE, /* empty, or a stand-in such as "None" or "0000-00-00" */
    SY_DATE_READ,
    SY_DATE_AMBIGUOUS, /* day and month could be swapped, and `*order` does not say */
    SY_DATE_UNREADABLE
} sy_date_status;

/* Reads the day as it is written, whatever time and zone follow. An unknown `*order` is set by a
 * date that shows it, such as 25/03/2024. `order` may be NULL. */
sy_date_status sy_date_read(sy_slice text, sayso_date_order *order, sy_day *day);

#endif
