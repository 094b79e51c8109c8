/* Turns each match of lang/en/dates/dates.patterns into a phrase. */
#include "analyze/dates/phrase.h"
#include "text/numbers.h"

enum { FIRST_YEAR = 1000, LAST_YEAR = 2200, FIRST_CENTURY = 2, LAST_CENTURY = 22, MOST_DIGITS = 8 };
enum { LONGEST_LEAD = 5 }; /* in tokens, before a phrase's first number or word of time */

/* The next run of digits from `*byte` on. */
static int read_digits(const char **byte, const char *end) {
    int value = 0;
    while (*byte < end && (**byte < '0' || **byte > '9'))
        ++*byte;
    for (int digits = 0; *byte < end && **byte >= '0' && **byte <= '9'; ++*byte)
        value = digits++ < MOST_DIGITS ? value * 10 + **byte - '0' : value;
    return value;
}

/* A token's number: its digits, or else its value in a list, less any full stop. 0 for no token. */
static int number_at(const sy_text *text, uint32_t at, sy_lexicon_name list) {
    if (at >= text->tokens.count)
        return 0;
    const char *start = text->bytes + text->tokens.items[at].byte_start, *byte = start;
    const char *end = text->bytes + text->tokens.items[at].byte_end;
    int listed = sy_lookup(list, sy_word(start, (size_t)(end - start) - (end[-1] == '.')));
    return listed >= 0 ? listed : read_digits(&byte, end);
}

static int number_of(const sy_text *text, const sy_hit *hit, int capture, sy_lexicon_name list) {
    return number_at(text, sy_captured(hit, capture), list);
}

/* A capture that is a number in digits or words, such as "twenty-first". */
static int value_of(const sy_text *text, const sy_hit *hit, int capture) {
    sy_range words = hit->captures[capture];
    return words.token_end > words.token_start + 1 ? (int)sy_number_at(text, words).value
           : capture == SY_DATES_COUNT ? number_of(text, hit, capture, SY_LEX_CARDINAL_WORDS)
                                       : number_of(text, hit, capture, SY_LEX_ORDINAL_WORDS);
}

static bool has(const sy_hit *hit, int capture) { return sy_captured(hit, capture) != SY_NO_TOKEN; }

static sy_grain grain_of_unit(int features) {
    static const int UNITS[] = {
        [SY_GRAIN_DAY] = SY_DATE_UNITS_DAY,         [SY_GRAIN_WEEKEND] = SY_DATE_UNITS_WEEKEND,
        [SY_GRAIN_WEEK] = SY_DATE_UNITS_WEEK,       [SY_GRAIN_MONTH] = SY_DATE_UNITS_MONTH,
        [SY_GRAIN_QUARTER] = SY_DATE_UNITS_QUARTER, [SY_GRAIN_YEAR] = SY_DATE_UNITS_YEAR,
        [SY_GRAIN_DECADE] = SY_DATE_UNITS_DECADE,   [SY_GRAIN_CENTURY] = SY_DATE_UNITS_CENTURY};
    sy_grain grain = SY_GRAIN_CENTURY;
    while (grain && !(UNITS[grain] & features))
        grain--;
    return grain;
}

/* "last March", "two days later", "tomorrow" */
static void read_shift(const sy_text *text, const sy_hit *hit, sy_date_phrase *phrase) {
    sy_range words = hit->captures[SY_DATES_SHIFT];
    sy_match listed = sy_lookup_phrase(SY_LEX_DATE_SHIFTS, text, words);
    bool near = hit->pattern == SY_DATES_NEAR_DAY || hit->pattern == SY_DATES_TODAY;
    /* What is not listed is "today", or a way into the period that we are in: "over the". */
    int shift = listed.length == words.token_end - words.token_start ? listed.value
                : near                                               ? 0
                                                                     : SY_DATE_SHIFTS_OPEN;
    int sign = !!(shift & SY_DATE_SHIFTS_AHEAD) - !!(shift & SY_DATE_SHIFTS_BACK);
    int unit = near ? SY_DATE_UNITS_DAY : number_of(text, hit, SY_DATES_UNIT, SY_LEX_DATE_UNITS);
    int count = value_of(text, hit, SY_DATES_COUNT);
    phrase->unit = grain_of_unit(unit);
    /* "Next morning, he left." */
    bool story = (shift & SY_DATE_SHIFTS_STORY) ||
                 ((shift & SY_DATE_SHIFTS_POINTER) && sign > 0 && phrase->unit == SY_GRAIN_DAY);
    phrase->origin = story                         ? SY_ORIGIN_STORY
                     : shift & SY_DATE_SHIFTS_OPEN ? SY_ORIGIN_OPEN
                                                   : SY_ORIGIN_NOW;
    if (phrase->unit)
        phrase->shift = sign * SY_MAX(count, 1) *
                        ((unit & SY_DATE_UNITS_DOUBLE) || has(hit, SY_DATES_TWICE) ? 2 : 1);
    else
        phrase->lean = sign < 0 ? SY_LEAN_LAST : sign ? SY_LEAN_NEXT : SY_LEAN_THIS;
}

/* Decades, centuries and numbered parts of a year. False for "the 1975s" or "the fifth quarter". */
static bool read_long_period(const sy_text *text, const sy_hit *hit, sy_date_phrase *phrase) {
    int place = value_of(text, hit, SY_DATES_PLACE);
    if (has(hit, SY_DATES_DECADE)) {
        int year = value_of(text, hit, SY_DATES_DECADE);
        phrase->day.year = year += year < 100 ? 1900 : 0;
        phrase->grain = year % 100 || year >= 2000 ? SY_GRAIN_DECADE : SY_GRAIN_CENTURY;
        return year % 10 == 0;
    }
    if (has(hit, SY_DATES_CENTURY)) {
        phrase->grain = SY_GRAIN_CENTURY;
        phrase->day.year = (place - 1) * 100;
        return place >= FIRST_CENTURY && place <= LAST_CENTURY;
    }
    if (!has(hit, SY_DATES_QUARTER) && !has(hit, SY_DATES_HALF))
        return true;
    int parts = has(hit, SY_DATES_HALF) ? 2 : 4;
    phrase->grain = parts == 2 ? SY_GRAIN_HALF : SY_GRAIN_QUARTER;
    phrase->day.month = ((place ? place : parts) - 1) * 12 / parts + 1;
    return place <= parts;
}

/* False where the numbers make no date. */
static bool read_hit(const sy_document *document, const sy_hit *hit, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    *phrase = (sy_date_phrase){hit->range, .ancient = hit->pattern == SY_DATES_ANCIENT};
    if (phrase->ancient || hit->pattern == SY_DATES_VAGUE)
        return true;
    int holiday = sy_lookup_phrase(SY_LEX_HOLIDAYS, text, hit->captures[SY_DATES_HOLIDAY]).value;
    int season = number_of(text, hit, SY_DATES_SEASON, SY_LEX_SEASONS);
    sy_day day = {value_of(text, hit, SY_DATES_YEAR),
                  number_of(text, hit, SY_DATES_MONTH, SY_LEX_MONTHS) + season + holiday / 100,
                  value_of(text, hit, SY_DATES_DAY) + holiday % 100};
    int first_year = value_of(text, hit, SY_DATES_FIRST_YEAR);
    day.year += first_year - first_year % 100;
    /* "from 29 to 2 May" starts in April. */
    if (has(hit, SY_DATES_LATER_DAY) && day.day >= value_of(text, hit, SY_DATES_LATER_DAY)) {
        day.year -= day.year && day.month == 1;
        day.month = (day.month + 10) % 12 + 1;
    }
    phrase->day = day;
    phrase->weekday = number_of(text, hit, SY_DATES_WEEKDAY, SY_LEX_WEEKDAYS);
    if (has(hit, SY_DATES_SHIFT))
        read_shift(text, hit, phrase);
    phrase->grain = day.day || phrase->weekday ? SY_GRAIN_DAY
                    : season                   ? SY_GRAIN_SEASON
                    : day.month                ? SY_GRAIN_MONTH
                    : day.year                 ? SY_GRAIN_YEAR
                                               : phrase->unit;
    if (hit->pattern == SY_DATES_EITHER_ORDER && day.day != day.month)
        *phrase = (sy_date_phrase){hit->range};
    if (hit->pattern == SY_DATES_TODAY)
        return sy_tense_of(document, hit->range) != SY_WHEN_UNKNOWN;
    if (hit->pattern == SY_DATES_IF_FUTURE)
        return sy_tense_of(document, hit->range) == SY_WHEN_FUTURE;
    /* Lists and ranges run forwards. */
    int earlier = value_of(text, hit, SY_DATES_EARLIER_DAY);
    return (!earlier || day.day > earlier) && (!first_year || day.year > first_year) &&
           read_long_period(text, hit, phrase);
}

/* "14.03.2024" is one token, and its day comes first wherever it is written so. */
static bool read_dotted(const sy_text *text, uint32_t at, sy_date_phrase *phrase) {
    const sy_token *token = &text->tokens.items[at];
    const char *byte = text->bytes + token->byte_start, *end = text->bytes + token->byte_end;
    int parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = read_digits(&byte, end);
        if (i < 2 ? byte == end || *byte != '.' : byte != end)
            return false;
    }
    *phrase = (sy_date_phrase){{at, at + 1}, SY_GRAIN_DAY, {parts[2], parts[1], parts[0]}};
    return token->kind == SY_TOKEN_NUMBER && parts[2] >= FIRST_YEAR && parts[2] <= LAST_YEAR &&
           sy_day_valid(phrase->day);
}

/* The first date of "from March to June 2015" takes its year from the second. */
static void share_years(const sy_tree *tree, sy_date_phrases *phrases) {
    for (uint32_t i = phrases->count; i > 1; i--) {
        sy_date_phrase *first = &phrases->items[i - 2], *second = &phrases->items[i - 1];
        uint32_t gap = first->range.token_end;
        bool comma = sy_is(tree->text, gap, ",");
        bool joined = sy_match_at(tree, SY_DATE_CONTEXT_RANGE_JOINT, gap + comma, NULL);
        if (!first->day.month || first->day.year || first->origin || !second->day.month ||
            !(second->day.year || second->unit) ||
            gap + comma + joined != second->range.token_start ||
            !(joined || (comma && first->grain == second->grain)))
            continue;
        bool wraps = first->day.month > second->day.month;
        first->day.year = second->day.year ? second->day.year - wraps : 0;
        first->origin = second->origin;
        first->unit = second->unit;
        first->shift = second->shift - wraps;
    }
}

/* Adds the phrase that starts at the token, if any, and gives the next token to try. */
static uint32_t read_phrase(const sy_document *document, uint32_t at, sy_arena *arena,
                            sy_date_phrases *phrases) {
    sy_date_phrase phrase;
    sy_hit hit;
    bool matched = sy_match_at(&document->tree, SY_DATES, at, &hit);
    if (matched && hit.pattern == SY_DATES_NONE)
        return hit.range.token_end;
    if (matched ? !read_hit(document, &hit, &phrase) : !read_dotted(&document->text, at, &phrase))
        return at + 1;
    uint32_t floor = phrases->count ? phrases->items[phrases->count - 1].range.token_end : 0;
    if (sy_match_at(&document->tree, SY_DATE_CONTEXT_EXTENDED, at, &hit))
        phrase.range.token_start = SY_MAX(floor, sy_captured(&hit, SY_DATE_CONTEXT_LEAD));
    SY_PUSH(arena, *phrases, phrase);
    return phrase.range.token_end;
}

sy_date_phrases sy_find_date_phrases(const sy_document *document, sy_arena *arena) {
    sy_date_phrases phrases = {0};
    for (uint32_t head = 0, next = 0; head < document->tree.count && !arena->failed; head++) {
        if (head < next || (document->text.tokens.items[head].kind != SY_TOKEN_NUMBER &&
                            !sy_match_at(&document->tree, SY_DATE_CONTEXT_HEAD, head, NULL)))
            continue;
        for (next = SY_MAX(next, head - SY_MIN(head, LONGEST_LEAD)); next <= head;)
            next = read_phrase(document, next, arena, &phrases);
    }
    share_years(&document->tree, &phrases);
    return phrases;
}
