/* Phrases that name a time, as they stand on the page and before any context is applied. */
#ifndef SY_PHRASE_H
#define SY_PHRASE_H

#include "analyze/dates/period.h"
#include "analyze/words.h"

/* The hundreds of a value in lang/en/dates/date-words.txt. */
typedef enum {
    SY_DATE_WORD_NONE,
    SY_DATE_WORD_MONTH,
    SY_DATE_WORD_WEEKDAY,
    SY_DATE_WORD_SEASON,
    SY_DATE_WORD_UNIT,
    SY_DATE_WORD_UNITS,
    SY_DATE_WORD_NEAR_DAY,
    SY_DATE_WORD_DAY_PART,
    SY_DATE_WORD_FORTNIGHT,
    SY_DATE_WORD_HOLIDAY,
    SY_DATE_WORD_QUARTER
} sy_date_word_class;

typedef struct {
    sy_date_word_class class;
    int number;
} sy_date_word;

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

static inline sy_date_word sy_date_word_at(const sy_document *document, uint32_t at) {
    int value = sy_value_at(document, SY_LEX_DATE_WORDS, at);
    if (value < 0 && sy_flag_at(document, at, SY_CAPITALIZED)) { /* "Sept." */
        const sy_token *token = &document->text.tokens.items[at];
        const char *bytes = document->text.bytes + token->byte_start;
        size_t size = token->byte_end - token->byte_start - 1;
        if (bytes[size] == '.')
            value = sy_lexicon_word(document->lexicons, SY_LEX_DATE_WORDS, sy_word(bytes, size));
    }
    return value < 0 ? (sy_date_word){0} : (sy_date_word){value / 100, value % 100};
}

/* ---- numbers.c: each gives 0 or false when the token is no such thing ---- */

/* Four digits that could be a year. */
int sy_year_at(const sy_document *document, uint32_t at);
/* "3rd" or "third". */
int sy_ordinal_at(const sy_document *document, uint32_t at);
/* "3", "03" or "3rd", up to 31. */
int sy_day_of_month_at(const sy_document *document, uint32_t at);
/* A count in digits or words that ends just before `end`; `*start` is where it starts. */
int sy_count_before(const sy_document *document, uint32_t end, uint32_t *start);
/* A hyphen, dash or slash, as between the two ends of a range. */
bool sy_range_mark_at(const sy_document *document, uint32_t at);
/* Whether the number is an amount or a time of day, by the word after it. */
bool sy_measure_at(const sy_document *document, uint32_t at);
/* "1974", "the 1970s", "2024-03-14", "14/3/2024", and the "18" of "1914-18". */
bool sy_read_digits(const sy_document *document, uint32_t at, sy_date_phrase *phrase);

/* ---- shifts.c ---- */

/* The phrase whose unit is the token: "last week", "two days later", "the following year". */
bool sy_read_shift(const sy_document *document, uint32_t at, sy_date_phrase *phrase);
/* Takes in a "last", "that" or the like that stands before the phrase. */
void sy_read_pointer(const sy_document *document, sy_date_phrase *phrase);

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
