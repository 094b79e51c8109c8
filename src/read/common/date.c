#include "read/common/date.h"

#include "base/arena.h"

enum { LONGEST_DATE = 120, SECONDS_IN_A_DAY = 86400, LAST_SHORT_YEAR = 68 };

/* English, then the interface languages of Nexis and Factiva. */
static const char *const months[12] = {
    "january|jan|januar|jänner|janvier|janv|enero|ene|gennaio|januari|janeiro",
    "february|feb|februar|février|févr|fév|fevrier|febrero|febbraio|februari|fevereiro",
    "march|mar|märz|mär|mrz|mars|marzo|maart|março",
    "april|apr|avril|avr|abril|abr|aprile",
    "may|mai|mayo|maggio|mei|maio",
    "june|jun|juni|juin|junio|giugno|junho",
    "july|jul|juli|juillet|juil|julio|luglio|julho",
    "august|aug|août|aout|agosto|augustus",
    "september|sep|sept|septembre|septiembre|settembre|setembro",
    "october|oct|oktober|okt|octobre|octubre|ottobre|outubro",
    "november|nov|novembre|noviembre|novembro",
    "december|dec|dezember|dez|décembre|déc|diciembre|dic|dicembre|dezembro"};

/* The numbers and the month name of a date, in order, without the time of day. */
typedef struct {
    uint64_t values[3];
    size_t digits[3];
    int count;
    int month;
} date_parts;

static bool is_word_byte(char byte) { return sy_ascii_letter(byte) || (byte & 0x80); }

static int take_month(sy_slice *rest) {
    sy_slice word = {rest->data, 0};
    while (word.size < rest->size && is_word_byte(word.data[word.size]) &&
           !sy_slice_space(sy_slice_from(*rest, word.size)))
        word.size++;
    *rest = sy_slice_from(*rest, word.size);
    for (int i = 0; i < 12; i++)
        if (sy_slice_among(word, months[i]))
            return i + 1;
    return 0;
}

/* Passes over ":20:53.120 +0100" after the hour. */
static void take_time(sy_slice *rest) {
    uint64_t number;
    while (sy_slice_take(rest, ":") || sy_slice_take(rest, "."))
        sy_slice_number(rest, &number);
    sy_slice zone = sy_slice_trim(*rest);
    if ((sy_slice_take(&zone, "+") || sy_slice_take(&zone, "-")) && sy_slice_number(&zone, &number))
        *rest = zone;
}

static date_parts split(sy_slice rest) {
    date_parts parts = {0};
    while (rest.size && parts.count + (parts.month > 0) < 3) {
        size_t size = rest.size, space = sy_slice_space(rest);
        uint64_t number;
        if (sy_slice_number(&rest, &number)) {
            size_t digits = size - rest.size;
            if (digits <= 2 && sy_slice_starts(rest, ":")) {
                take_time(&rest);
                continue;
            }
            parts.digits[parts.count] = digits;
            parts.values[parts.count++] = number;
            if (digits > 4)
                break;
        } else if (!space && is_word_byte(rest.data[0])) {
            int month = take_month(&rest);
            parts.month = month ? month : parts.month;
        } else {
            rest = sy_slice_from(rest, SY_MAX(space, 1));
        }
    }
    return parts;
}

static int year_of(const date_parts *parts, int index) {
    int value = (int)SY_MIN(parts->values[index], 10000);
    if (parts->digits[index] == 2)
        return value + (value <= LAST_SHORT_YEAR ? 2000 : 1900);
    return parts->digits[index] == 4 ? value : 0;
}

static sy_day days_after(sy_day start, uint64_t days) {
    return sy_day_from_number(sy_day_number(start) + (int)days);
}

/* 20240314, 20240314093000, Unix time in seconds or milliseconds, or a spreadsheet's day count. */
static sy_day from_one_number(uint64_t value, size_t digits) {
    if (digits == 8 || digits == 14) {
        int packed = (int)(digits == 8 ? value : value / 1000000);
        bool likely = packed / 10000 >= 1700 && packed / 10000 < 2200;
        return (sy_day){likely ? packed / 10000 : 0, packed / 100 % 100, packed % 100};
    }
    if (digits == 9 || digits == 10 || digits == 12 || digits == 13)
        return days_after((sy_day){1970, 1, 1},
                          value / SECONDS_IN_A_DAY / (digits > 10 ? 1000 : 1));
    if (digits == 5 && value >= 20000 && value < 70000)
        return days_after((sy_day){1899, 12, 30}, value);
    return (sy_day){0};
}

static sy_date_status from_three_numbers(const date_parts *parts, sayso_date_order *order,
                                         sy_day *day) {
    int first = (int)parts->values[0], second = (int)parts->values[1];
    if (parts->digits[2] > 4)
        return SY_DATE_UNREADABLE;
    if (parts->digits[0] == 4) {
        *day = (sy_day){first, second, (int)parts->values[2]};
        return sy_day_valid(*day) ? SY_DATE_READ : SY_DATE_UNREADABLE;
    }
    sy_day day_first = {year_of(parts, 2), second, first};
    sy_day month_first = {day_first.year, first, second};
    bool fits_day = sy_day_valid(day_first), fits_month = sy_day_valid(month_first);
    if (!fits_day && !fits_month)
        return SY_DATE_UNREADABLE;
    if (fits_day != fits_month) {
        *day = fits_day ? day_first : month_first;
        if (*order == SAYSO_DATE_ORDER_UNKNOWN)
            *order = fits_day ? SAYSO_DATE_ORDER_DAY_FIRST : SAYSO_DATE_ORDER_MONTH_FIRST;
        return SY_DATE_READ;
    }
    *day = *order == SAYSO_DATE_ORDER_DAY_FIRST ? day_first : month_first;
    return first == second || *order != SAYSO_DATE_ORDER_UNKNOWN ? SY_DATE_READ : SY_DATE_AMBIGUOUS;
}

sy_date_status sy_date_read(sy_slice text, sayso_date_order *order, sy_day *day) {
    sayso_date_order unknown = SAYSO_DATE_ORDER_UNKNOWN;
    text = sy_slice_trim(text);
    if (!text.size || sy_slice_starts(text, "0000-00-00") ||
        sy_slice_among(text, "none|null|nan|nat|na|n/a|#n/a|-|unknown|undated"))
        return SY_DATE_NONE;
    text.size = SY_MIN(text.size, LONGEST_DATE);
    date_parts parts = split(text);
    *day = (sy_day){0};
    if (parts.month && parts.count == 2 && parts.digits[0] <= 4 && parts.digits[1] <= 4) {
        int year = parts.digits[0] == 4 ? 0 : 1;
        *day = (sy_day){year_of(&parts, year), parts.month, (int)parts.values[1 - year]};
    } else if (!parts.month && parts.count == 3) {
        return from_three_numbers(&parts, order ? order : &unknown, day);
    } else if (!parts.month && parts.count == 1 && sy_ascii_digit(text.data[0])) {
        *day = from_one_number(parts.values[0], parts.digits[0]);
    }
    return sy_day_valid(*day) ? SY_DATE_READ : SY_DATE_UNREADABLE;
}
