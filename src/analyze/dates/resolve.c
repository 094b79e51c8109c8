/* Gives each date phrase its value, from the article's date or from the story's own time. */
#include <limits.h>
#include <stdlib.h>

#include "analyze/dates/phrase.h"
#include "analyze/stages.h"

enum {
    DATELINE_TOKENS = 60, /* a dateline starts within so many of the top */
    DATELINE_WORDS = 12,
    RECENT_DAYS = 300,     /* a date older than this starts a story of its own */
    UPDATE_DAYS = 5,       /* a story may be updated, and keep its first date */
    NEW_YEAR_COST = 90,    /* in days */
    LOOKAHEAD = 8,         /* in phrases */
    CHRONICLE_WEIGHT = 10, /* of the old dates that make a history */
    NEWS_WEIGHT = 18,      /* of the old dates that one "on Monday" outweighs */
    DIGRESSION_YEARS = 10,
    NEVER = INT_MAX
};

enum { WEDNESDAY = 2, SATURDAY = 5, SUNDAY = 6 };

/* A time that the text has given, and where. */
typedef struct {
    sy_period period;
    uint32_t token;
} landmark;

typedef struct {
    const sy_document *document;
    sy_date_phrases phrases;
    sy_period today;
    bool chronicle;     /* it tells of a past time throughout, rather than of the news */
    landmark mentioned; /* the last date of all */
    landmark story;     /* the last one that was not in passing */
    landmark spoken;    /* the last one outside quotations that their words may count from */
} resolver;

static const sy_token *token_at(const resolver *r, uint32_t at) {
    return &r->document->text.tokens.items[at];
}

static sy_period in_year(const sy_date_phrase *phrase, int year) {
    sy_day day = {year, SY_MAX(phrase->day.month, 1), SY_MAX(phrase->day.day, 1)};
    return sy_period_around(day, phrase->grain);
}

/* How unlikely it is that a date lies `gap` days from the day on which it is written. */
static int cost_in_news(int gap, sy_date_tense tense, bool weekday) {
    int size = abs(gap);
    switch (tense) {
    case SY_WHEN_PAST:
    case SY_WHEN_PLUPERFECT:
        return gap <= (weekday ? 0 : UPDATE_DAYS) ? size : NEVER - 1;
    case SY_WHEN_FUTURE:
        return gap >= -!weekday ? size : NEVER - 1;
    case SY_WHEN_LIKELY_PAST:
        return gap < 0 ? size : size * 4;
    case SY_WHEN_LIKELY_FUTURE:
        return gap > 0 ? size : size * (weekday ? 3 : 5);
    default:
        return gap < 0 ? size * 2 : size * 3;
    }
}

typedef struct {
    sy_period base;
    bool from_story;
    sy_date_tense tense;
} search;

static int cost_of(const sy_date_phrase *phrase, search from, sy_period candidate) {
    int gap = sy_period_gap(from.base, candidate), size = abs(gap);
    bool weekday = !phrase->day.month && !phrase->day.day;
    if (weekday && phrase->weekday != sy_day_weekday(candidate.first) + 1)
        return NEVER;
    /* Nobody calls yesterday "last Monday". */
    int least = weekday && !from.from_story ? 2 : 1;
    if (phrase->lean == SY_LEAN_LAST || phrase->lean == SY_LEAN_NEXT)
        return (phrase->lean == SY_LEAN_LAST ? -gap : gap) >= least ? size : NEVER;
    if (phrase->lean == SY_LEAN_THIS && !weekday) /* "this summer" is this year's */
        return candidate.first.year == from.base.first.year || !gap ||
                       (phrase->grain == SY_GRAIN_SEASON && phrase->day.month == 1)
                   ? size
                   : size + RECENT_DAYS;
    if (!from.from_story)
        return cost_in_news(gap, from.tense, weekday);
    /* A story moves forwards, and seldom into another year without saying so. */
    bool backwards = from.tense == SY_WHEN_PLUPERFECT;
    int cost = (gap < 0) == backwards ? size : size * 3 / 2;
    return candidate.first.year == from.base.first.year ? cost : cost + NEW_YEAR_COST;
}

/* The likeliest time near `from.base` that fits a phrase with a part left out. */
static sy_period find_nearest(const sy_date_phrase *phrase, search from) {
    sy_period best = {0};
    if (!from.base.grain || from.base.grain > SY_GRAIN_YEAR)
        return best;
    int reach = phrase->day.month || phrase->day.day ? 1 : 8, lowest = NEVER;
    for (int step = -reach; step <= reach; step++) {
        sy_period candidate;
        if (phrase->day.month) {
            candidate = in_year(phrase, from.base.first.year + step);
        } else if (phrase->day.day) {
            sy_day month = sy_period_shift(from.base, SY_GRAIN_MONTH, step).first;
            candidate =
                sy_period_around((sy_day){month.year, month.month, phrase->day.day}, SY_GRAIN_DAY);
        } else {
            candidate = sy_period_shift(from.base, SY_GRAIN_DAY, step);
        }
        int cost = candidate.grain ? cost_of(phrase, from, candidate) : NEVER;
        if (cost < lowest) {
            lowest = cost;
            best = candidate;
        }
    }
    return best;
}

/* "two days later", "March last year", "Monday of that week" */
static sy_period apply_shift(const sy_date_phrase *phrase, sy_period base) {
    sy_period frame = sy_period_shift(base, phrase->unit, phrase->shift);
    if (!frame.grain || frame.grain == phrase->grain)
        return frame;
    if (phrase->day.month)
        return in_year(phrase, frame.first.year);
    if (phrase->day.day)
        return sy_period_around((sy_day){frame.first.year, frame.first.month, phrase->day.day},
                                SY_GRAIN_DAY);
    return sy_period_shift((sy_period){frame.first, SY_GRAIN_DAY}, SY_GRAIN_DAY,
                           phrase->weekday - 1);
}

static bool is_old(const resolver *r, sy_period period) {
    return period.grain && (!r->today.grain || sy_period_gap(period, r->today) > RECENT_DAYS ||
                            (period.grain >= SY_GRAIN_YEAR && sy_period_gap(period, r->today) > 0));
}

/* Whether "in March" goes on with a story of some earlier year, rather than with the news. */
static bool follows_story(const resolver *r, const sy_date_phrase *phrase, sy_date_tense tense) {
    const sy_document *document = r->document;
    const sy_token *here = token_at(r, phrase->range.token_start),
                   *there = token_at(r, r->story.token);
    if (r->chronicle)
        return r->story.token || r->story.period.grain;
    if (!is_old(r, r->story.period) || here->paragraph != there->paragraph ||
        (!phrase->day.month && !phrase->day.day && !phrase->unit) ||
        (tense != SY_WHEN_PAST && tense != SY_WHEN_PLUPERFECT && tense != SY_WHEN_LIKELY_PAST))
        return false;
    if (r->story.period.grain < SY_GRAIN_YEAR)
        return here->sentence - there->sentence <= 2;
    /* A bare year sets the scene only from the front: "In 2015 she left in May". */
    return here->sentence == there->sentence &&
           sy_match_at(&document->tree, SY_DATE_CONTEXT_SETS_SCENE, r->story.token, NULL);
}

static sy_period resolve_from(const resolver *r, const sy_date_phrase *phrase, sy_period now) {
    if (!phrase->grain)
        return (sy_period){0};
    if (phrase->day.year)
        return in_year(phrase, phrase->day.year);
    search from = {now, phrase->origin == SY_ORIGIN_STORY, sy_tense_of(r->document, phrase->range)};
    if (phrase->origin == SY_ORIGIN_OPEN)
        from.from_story = follows_story(r, phrase, from.tense);
    /* In a history, "this year saw a famine" is the year under discussion. */
    if (r->chronicle && phrase->unit >= SY_GRAIN_MONTH && !phrase->shift &&
        from.tense == SY_WHEN_PAST)
        from.from_story = true;
    if (from.from_story) {
        /* "that year" points at the last date, however lightly it was touched on. */
        bool points = phrase->origin == SY_ORIGIN_STORY &&
                      (!r->chronicle || !r->story.period.grain ||
                       token_at(r, r->mentioned.token)->sentence ==
                           token_at(r, phrase->range.token_start)->sentence) &&
                      (r->mentioned.period.grain <= (phrase->unit ? phrase->unit : SY_GRAIN_YEAR));
        from.base = points ? r->mentioned.period : r->story.period;
    }
    if (!phrase->unit)
        return find_nearest(phrase, from);
    sy_date_phrase shifted = *phrase;
    /* "over the weekend" on a Monday is the one just gone. */
    if (phrase->unit == SY_GRAIN_WEEKEND && !phrase->shift && !from.from_story && now.grain &&
        sy_day_weekday(now.first) < SATURDAY && from.tense != SY_WHEN_FUTURE &&
        from.tense != SY_WHEN_LIKELY_FUTURE &&
        (from.tense != SY_WHEN_UNKNOWN || sy_day_weekday(now.first) < WEDNESDAY))
        shifted.shift = -1;
    /* On a Sunday, what will happen "this week" is in the ISO week to come. */
    if (phrase->grain == SY_GRAIN_WEEK && !phrase->shift && !from.from_story &&
        now.grain == SY_GRAIN_DAY && sy_day_weekday(now.first) == SUNDAY &&
        from.tense == SY_WHEN_FUTURE)
        shifted.shift = 1;
    return apply_shift(&shifted, from.base);
}

/* Whether a date outside quotations may be the day on which the words near it were spoken. */
static bool dates_speech(const resolver *r, const sy_date_phrase *phrase, sy_period period) {
    return !token_at(r, phrase->range.token_start)->quote_depth && period.grain &&
           (!r->today.grain || sy_period_gap(r->today, period) <= 0) &&
           sy_dates_speech(r->document, phrase->range);
}

/* The "today" of a quotation is the day on which it was spoken. */
static sy_period now_of(const resolver *r, uint32_t index) {
    const sy_token *here = token_at(r, r->phrases.items[index].range.token_start);
    if (!here->quote_depth)
        return r->today;
    for (uint32_t i = index + 1; i < SY_MIN(r->phrases.count, index + LOOKAHEAD); i++) {
        const sy_date_phrase *next = &r->phrases.items[i];
        if (token_at(r, next->range.token_start)->paragraph != here->paragraph)
            break;
        sy_period period = resolve_from(r, next, r->today);
        if (dates_speech(r, next, period))
            return period;
    }
    if (r->spoken.period.grain && here->paragraph - token_at(r, r->spoken.token)->paragraph <= 1)
        return r->spoken.period;
    return r->chronicle ? r->story.period : r->today;
}

/* A full date on a short line of its own at the top, as in "Published March 14, 2024". */
static sy_period find_dateline(const resolver *r) {
    const sy_document *document = r->document;
    const sy_date_phrase *first = &r->phrases.items[0];
    uint32_t start = first->range.token_start, end = first->range.token_end;
    if (first->grain != SY_GRAIN_DAY || !first->day.year || start > DATELINE_TOKENS ||
        !sy_match_at(&document->tree, SY_DATE_CONTEXT_DATELINE, start, NULL))
        return (sy_period){0};
    for (; end < document->text.tokens.count && !sy_flag_at(document, end, SY_STARTS_LINE); end++)
        if (end - start > DATELINE_WORDS ||
            !sy_match_at(&document->tree, SY_DATE_CONTEXT_TIME_OF_DAY, end, NULL))
            return (sy_period){0};
    return in_year(first, first->day.year);
}

/* News counts from its own day, with weekdays and "last week". A history gives years instead. */
static bool is_chronicle(const resolver *r) {
    uint32_t old = 0, current = 0;
    for (uint32_t i = 0; i < r->phrases.count; i++) {
        const sy_date_phrase *phrase = &r->phrases.items[i];
        if (phrase->ancient || (phrase->day.year && is_old(r, in_year(phrase, phrase->day.year))))
            old += phrase->day.month || phrase->ancient ? 3 : 1;
        else if (phrase->grain && !token_at(r, phrase->range.token_start)->quote_depth)
            current += phrase->origin == SY_ORIGIN_NOW || (phrase->weekday && !phrase->day.day);
    }
    return old >= CHRONICLE_WEIGHT + current * NEWS_WEIGHT;
}

/* Whether a history leaves its own time for this one year only, and then comes back. */
static bool is_digression(const resolver *r, uint32_t index, int year) {
    int leap = abs(year - r->story.period.first.year);
    if (!r->story.period.grain || (leap <= 1 && year >= r->story.period.first.year))
        return false;
    for (uint32_t i = index + 1; i < SY_MIN(r->phrases.count, index + LOOKAHEAD * 4); i++) {
        int next = r->phrases.items[i].day.year;
        if (next)
            return abs(next - r->story.period.first.year) < abs(next - year) &&
                   (leap > DIGRESSION_YEARS || !r->phrases.items[index].day.month);
    }
    return leap > DIGRESSION_YEARS;
}

static void remember(resolver *r, uint32_t index, sy_period period) {
    const sy_date_phrase *phrase = &r->phrases.items[index];
    landmark mark = {period, phrase->range.token_start};
    if (dates_speech(r, phrase, period))
        r->spoken = mark;
    /* "that year" after "5 March 2015" leaves the story on its day. */
    if (period.grain > r->story.period.grain && r->story.period.grain && phrase->unit &&
        !phrase->shift && !sy_period_gap(period, r->story.period))
        return;
    r->mentioned = mark;
    if (r->chronicle && !phrase->ancient &&
        (!period.grain || period.grain > SY_GRAIN_YEAR || phrase->origin == SY_ORIGIN_NOW ||
         (phrase->day.year && is_digression(r, index, phrase->day.year))))
        return;
    if (!sy_in_passing(r->document, phrase->range) || (r->chronicle && !r->story.period.grain))
        r->story = mark;
}

void sy_resolve_dates(sy_document *document) {
    sy_arena scratch = {0};
    resolver r = {.document = document, .phrases = sy_find_date_phrases(document, &scratch)};
    sy_day today;
    if (sy_day_parse(document->result.article.date, &today))
        r.today = sy_period_around(today, SY_GRAIN_DAY);
    else if (r.phrases.count)
        r.today = find_dateline(&r);
    r.chronicle = is_chronicle(&r);
    for (uint32_t i = 0; i < r.phrases.count; i++) {
        const sy_date_phrase *phrase = &r.phrases.items[i];
        sy_period period = resolve_from(&r, phrase, phrase->day.year ? r.today : now_of(&r, i));
        remember(&r, i, period);
        if (!period.grain)
            continue;
        sayso_date date = {.span = sy_range_span(&document->text, phrase->range)};
        sy_period_format(period, date.value, sizeof date.value);
        if (!SY_PUSH(&document->arena, document->dates, date))
            break;
    }
    document->arena.failed |= scratch.failed;
    sy_arena_free(&scratch);
}
