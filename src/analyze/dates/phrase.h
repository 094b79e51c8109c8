/* Phrases that name a time, as they stand on the page and before any context is applied. */
#ifndef SY_PHRASE_H
#define SY_PHRASE_H

#include "analyze/dates/period.h"
#include "analyze/words.h"
#include "lang/dates.h"
#include "match/patterns.h"

typedef enum {
    SY_ORIGIN_OPEN, /* "in March": the context decides */
    SY_ORIGIN_NOW,  /* "last March": from the day of writing or speaking */
    SY_ORIGIN_STORY /* "that March": from a time that the text gave */
} sy_origin;

typedef enum {
    SY_LEAN_NONE,
    SY_LEAN_LAST, /* wholly before the origin */
    SY_LEAN_THIS,
    SY_LEAN_NEXT /* wholly after it */
} sy_lean;

/* "March 5 last year" has the grain of a day, a month and a day, and a shift of -1 in years. */
typedef struct {
    sy_range range;
    sy_grain grain; /* none: a time that can never be worked out, such as "years later" */
    sy_day day;     /* the parts that are given, the rest 0; a season has one of its months */
    int weekday;    /* Monday is 1; 0 when none is given */
    sy_origin origin;
    sy_lean lean;
    sy_grain unit; /* of the shift; none when there is no shift */
    int shift;
    bool ancient; /* a year BC, which has no value here */
} sy_date_phrase;

typedef SY_LIST(sy_date_phrase) sy_date_phrases;

/* All of a document's phrases, in order and apart. */
sy_date_phrases sy_find_date_phrases(const sy_document *document, sy_arena *arena);

/* ---- tense.c ---- */

typedef enum {
    SY_WHEN_UNKNOWN,
    SY_WHEN_PAST,
    SY_WHEN_FUTURE,
    SY_WHEN_PLUPERFECT,
    SY_WHEN_LIKELY_PAST, /* the verb may not be about this date: "she won Tuesday's backing" */
    SY_WHEN_LIKELY_FUTURE
} sy_date_tense;

sy_date_tense sy_tense_of(const sy_document *document, sy_range phrase);

/* Whether the date is mentioned in passing, so that the story does not move to it:
 * "the 2016 election", "since 2007", "Ruiz, who joined in 1998,". */
bool sy_in_passing(const sy_document *document, sy_range phrase);

/* Whether the date says when something was said: "she said on Monday", "in a 2016 speech". */
bool sy_dates_speech(const sy_document *document, sy_range phrase);

#endif
