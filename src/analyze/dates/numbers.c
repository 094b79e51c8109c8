/* Reads the numbers in dates, and tells a year from an amount. */
#include <string.h>

#include "analyze/dates/phrase.h"

enum { FIRST_YEAR = 1000, FIRST_COMMON_YEAR = 1700, LAST_COMMON_YEAR = 2060, LAST_YEAR = 2200 };

/* The values of lang/en/dates/date-number-leads.txt and date-number-tails.txt. */
enum { LEAD_TIME = 1, LEAD_LABEL, LEAD_AMOUNT };
enum { TAIL_MEASURE = 1, TAIL_STREET, TAIL_ERA };

typedef struct {
    int value;
    uint32_t digits;
    const char *rest; /* what follows them in the token */
    uint32_t rest_size;
} number;

static number read_number(const char *bytes, uint32_t size) {
    number read = {0};
    while (read.digits < SY_MIN(size, 8) && bytes[read.digits] >= '0' && bytes[read.digits] <= '9')
        read.value = read.value * 10 + bytes[read.digits++] - '0';
    read.rest = bytes + read.digits;
    read.rest_size = size - read.digits;
    return read;
}

static number number_at(const sy_document *document, uint32_t at) {
    if (!sy_kind_at(document, at, SY_TOKEN_NUMBER))
        return (number){.rest = ""};
    const sy_token *token = &document->text.tokens.items[at];
    return read_number(document->text.bytes + token->byte_start,
                       token->byte_end - token->byte_start);
}

/* The token's value when it is nothing but digits, and from `least` to `most` of them. */
static int plain_at(const sy_document *document, uint32_t at, uint32_t least, uint32_t most) {
    number read = number_at(document, at);
    return !read.rest_size && read.digits >= least && read.digits <= most ? read.value : 0;
}

int sy_year_at(const sy_document *document, uint32_t at) {
    int year = plain_at(document, at, 4, 4);
    return year >= FIRST_YEAR && year <= LAST_YEAR ? year : 0;
}

int sy_ordinal_at(const sy_document *document, uint32_t at) {
    number read = number_at(document, at);
    if (!read.digits)
        return SY_MAX(sy_value_at(document, SY_LEX_DATE_ORDINALS, at), 0);
    if (read.rest_size != 2)
        return 0;
    char ending[] = {' ', (char)(read.rest[0] | 0x20), (char)(read.rest[1] | 0x20), '\0'};
    return strstr(" st nd rd th", ending) ? read.value : 0;
}

int sy_day_of_month_at(const sy_document *document, uint32_t at) {
    if (!sy_kind_at(document, at, SY_TOKEN_NUMBER))
        return 0;
    int day = SY_MAX(plain_at(document, at, 1, 2), sy_ordinal_at(document, at));
    return day <= 31 ? day : 0;
}

int sy_count_before(const sy_document *document, uint32_t end, uint32_t *start) {
    *start = end - 1;
    if (sy_kind_at(document, end - 1, SY_TOKEN_NUMBER))
        return plain_at(document, end - 1, 1, 3);
    int count = SY_MAX(sy_value_at(document, SY_LEX_DATE_COUNTS, end - 1), 0);
    uint32_t before = end - 2 - sy_is(&document->text, end - 2, "-");
    int first = sy_value_at(document, SY_LEX_DATE_COUNTS, before);
    if (count && count < 10 && first >= 20 && first < 100) { /* "twenty-five" */
        *start = before;
        return first + count;
    }
    if (count == 100) { /* "two hundred" */
        *start = before;
        return first > 0 ? first * count : 0;
    }
    return count;
}

bool sy_range_mark_at(const sy_document *document, uint32_t at) {
    if (!sy_kind_at(document, at, SY_TOKEN_PUNCTUATION))
        return false;
    return sy_is(&document->text, at, "-") || sy_is(&document->text, at, "/") ||
           sy_value_at(document, SY_LEX_DATE_RANGE_MARKS, at) >= 0;
}

bool sy_measure_at(const sy_document *document, uint32_t at) {
    uint32_t next = at + 1 + sy_is(&document->text, at + 1, "-");
    int tail = sy_phrase_at(document, SY_LEX_DATE_NUMBER_TAILS, next).value;
    return (tail == TAIL_MEASURE || tail == TAIL_ERA) &&
           !sy_flag_at(document, next, SY_STARTS_SENTENCE);
}

/* "1600 Alder Avenue" */
static bool street_follows(const sy_document *document, uint32_t at) {
    for (uint32_t next = at + 1; next < at + 5 && sy_flag_at(document, next, SY_CAPITALIZED);
         next++)
        if (next > at + 1 && sy_value_at(document, SY_LEX_DATE_NUMBER_TAILS, next) == TAIL_STREET)
            return !sy_is(&document->text, at - 1, "the") && !sy_is(&document->text, at - 1, "in");
    return false;
}

static bool joined(const sy_document *document, uint32_t at) {
    return at < document->text.tokens.count && !sy_flag_at(document, at, SY_SPACE_BEFORE);
}

/* "555-1999", "AB-2015" */
static bool part_of_code(const sy_document *document, uint32_t at) {
    if (joined(document, at + 1) && sy_range_mark_at(document, at + 1) &&
        joined(document, at + 2) && sy_kind_at(document, at + 2, SY_TOKEN_NUMBER) &&
        !sy_year_at(document, at + 2) && number_at(document, at + 2).digits > 2)
        return true;
    if (!joined(document, at) || !sy_range_mark_at(document, at - 1) || !joined(document, at - 1))
        return false;
    if (sy_kind_at(document, at - 2, SY_TOKEN_NUMBER))
        return !sy_year_at(document, at - 2) && number_at(document, at - 2).digits > 2;
    return sy_flag_at(document, at - 2, SY_ALL_CAPITALS);
}

static bool is_year(const sy_document *document, uint32_t at, int year) {
    const sy_text *text = &document->text;
    int lead = sy_phrase_before(document, SY_LEX_DATE_NUMBER_LEADS, at).value;
    if (lead == LEAD_LABEL || sy_is(text, at - 1, "no.") || sy_is(text, at - 1, "rs.") ||
        sy_measure_at(document, at) || street_follows(document, at) || part_of_code(document, at) ||
        (sy_kind_at(document, at - 1, SY_TOKEN_SYMBOL) && joined(document, at)))
        return false;
    uint32_t head = at + 1 + (sy_pos_at(document, at + 1) == SY_POS_ADJECTIVE);
    bool counts = sy_pos_at(document, head) == SY_POS_PLURAL_NOUN;
    bool determined = sy_pos_at(document, at - 1) == SY_POS_DETERMINER ||
                      sy_pos_at(document, at - 1) == SY_POS_POSSESSIVE_PRONOUN ||
                      sy_is(text, at - 1, "'s");
    if (lead == LEAD_AMOUNT)
        return !counts && year % 50 && year >= FIRST_COMMON_YEAR && year <= LAST_COMMON_YEAR;
    if (counts && !determined && lead != LEAD_TIME && (year % 50 == 0 || year < 1900))
        return false;
    if (year >= FIRST_COMMON_YEAR && year <= LAST_COMMON_YEAR && (year % 100 || year == 2000))
        return true;
    if (sy_range_mark_at(document, at - 1) && sy_year_at(document, at - 2))
        return !counts;
    return lead == LEAD_TIME && (year % 50 || !sy_noun_at(document, head));
}

/* Day and month come in either order, so "3/4/2024" is left out. */
static bool settle_order(int first, int second, int year, sy_date_phrase *phrase) {
    if (first > 12 || second > 12 || first == second) {
        phrase->grain = SY_GRAIN_DAY;
        phrase->day = (sy_day){year, SY_MIN(first, second), SY_MAX(first, second)};
    }
    return true;
}

/* "14.03.2024" is one token, and its day comes first wherever it is written so. */
static bool read_dotted(number day, sy_date_phrase *phrase) {
    if (day.digits > 2 || day.rest_size < 7 || day.rest[0] != '.')
        return false;
    number month = read_number(day.rest + 1, day.rest_size - 1);
    if (month.rest_size != 5 || month.rest[0] != '.')
        return false;
    number year = read_number(month.rest + 1, 4);
    phrase->grain = SY_GRAIN_DAY;
    phrase->day = (sy_day){year.value, month.value, day.value};
    return year.value >= FIRST_YEAR && year.value <= LAST_YEAR && sy_day_valid(phrase->day);
}

static bool read_three_numbers(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    const sy_token *tokens = document->text.tokens.items;
    for (uint32_t next = at + 1; next < at + 5; next++)
        if (!joined(document, next))
            return false;
    int middle = plain_at(document, at + 2, 1, 2), year = sy_year_at(document, at);
    if (!middle || !sy_range_mark_at(document, at + 1) ||
        tokens[at + 1].word != tokens[at + 3].word)
        return false;
    number last = number_at(document, at + 4);
    if (year && last.digits && last.digits <= 2 && (!last.rest_size || last.rest[0] == 'T')) {
        *phrase = (sy_date_phrase){{at, at + 5}, SY_GRAIN_DAY, {year, middle, last.value}};
        return true;
    }
    int first = plain_at(document, at, 1, 2);
    if (!first || !(year = sy_year_at(document, at + 4)))
        return false;
    phrase->range.token_end = at + 5;
    return settle_order(first, middle, year, phrase);
}

static bool read_decade(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    number read = number_at(document, at);
    bool plural = read.rest_size == 1 && (read.rest[0] | 0x20) == 's';
    bool marked = !read.rest_size && sy_is(text, at + 1, "'s") && !sy_noun_at(document, at + 2) &&
                  sy_phrase_before(document, SY_LEX_DATE_DECADE_LEADS, at).length;
    if (read.value % 10 || !(plural || marked))
        return false;
    int year = read.digits == 4 ? read.value : 0;
    if (read.digits == 2 && read.value >= 30 && sy_is(text, at - 1, "'")) {
        year = 1900 + read.value;
        phrase->range.token_start--;
    }
    phrase->range.token_end += marked;
    phrase->grain = year % 100 || year >= 2000 ? SY_GRAIN_DECADE : SY_GRAIN_CENTURY;
    phrase->day.year = year;
    return year >= FIRST_YEAR && year <= LAST_YEAR;
}

/* The "18" of "1914-18". */
static int closing_year(const sy_document *document, uint32_t at) {
    int first = sy_year_at(document, at - 2), last = plain_at(document, at, 2, 2);
    if (!first || !joined(document, at) || !sy_range_mark_at(document, at - 1) ||
        last <= first % 100 || !is_year(document, at - 2, first))
        return 0;
    return first - first % 100 + last;
}

bool sy_read_digits(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    sy_date_phrase blank = {.range = {at, at + 1}};
    *phrase = blank;
    if (read_three_numbers(document, at, phrase) || read_dotted(number_at(document, at), phrase))
        return true;
    *phrase = blank;
    if (read_decade(document, at, phrase))
        return true;
    if (sy_value_at(document, SY_LEX_DATE_NUMBER_TAILS, at + 1) == TAIL_ERA) {
        *phrase = (sy_date_phrase){.range = {at, at + 2}, .ancient = true};
        return true;
    }
    int year = sy_year_at(document, at);
    if (!year || !is_year(document, at, year))
        year = closing_year(document, at);
    *phrase = (sy_date_phrase){blank.range, SY_GRAIN_YEAR, {.year = year}};
    return year != 0;
}
