/* A story's dated sentences in order of time, each with the statement that carries it. */
#include <stdlib.h>
#include <string.h>

#include "base/calendar.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/map.h"
#include "write/write.h"

typedef struct {
    int first_day, days;
} period;

typedef struct {
    sayso_event event;
    period when;
    const char *value;
} dated_event;

/* A sentence's budget of events: a table of dates on one line is no sentence to repeat. */
enum { MOST_EVENTS_A_SENTENCE = 8 };

static int day_number(int year, int month, int day) {
    return sy_day_number((sy_day){SY_MAX(year, 1), SY_MAX(1, SY_MIN(month, 12)), 1}) + day - 1;
}

static int small_number(const char *digits) { return (int)(strtoul(digits, NULL, 10) % 10000); }

static period week_period(int year, const char *week) {
    sy_day fourth = {SY_MAX(year, 1), 1, 4}; /* always in week 1 */
    int monday = sy_day_number(fourth) - sy_day_weekday(fourth) + 7 * (small_number(week) - 1);
    return strstr(week, "-WE") ? (period){monday + 5, 2} : (period){monday, 7};
}

/* `part` follows the year and its dash. */
static period part_of_year(int year, const char *part) {
    static const struct {
        char name[3];
        int month, days;
    } named[] = {{"Q1", 1, 91},  {"Q2", 4, 91}, {"Q3", 7, 92}, {"Q4", 10, 92}, {"H1", 1, 181},
                 {"H2", 7, 184}, {"SP", 3, 92}, {"SU", 6, 92}, {"FA", 9, 91},  {"WI", 1, 59}};
    for (size_t i = 0; i < SY_COUNT(named); i++)
        if (!strncmp(part, named[i].name, 2))
            return (period){day_number(year, named[i].month, 1), named[i].days};
    if (part[0] == 'W')
        return week_period(year, part + 1);
    const char *day = strchr(part, '-');
    return (period){day_number(year, small_number(part), day ? small_number(day + 1) : 1),
                    day ? 1 : 31};
}

static period period_of(const char *value) {
    bool before_christ = !strncmp(value, "BC", 2);
    const char *digits = value + (before_christ ? 2 : 0);
    size_t length = strspn(digits, "0123456789");
    int years = length == 2 ? 100 : length == 3 ? 10 : 1, year = small_number(digits) * years;
    if (before_christ)
        return (period){-366 * year, 366 * years};
    if (length == 4 && digits[4] == '-')
        return part_of_year(year, digits + 5);
    return (period){day_number(year, 1, 1), 366 * years};
}

static int by_time(const void *left, const void *right) {
    const dated_event *a = left, *b = right;
    if (a->when.first_day != b->when.first_day)
        return a->when.first_day < b->when.first_day ? -1 : 1;
    if (a->when.days != b->when.days)
        return a->when.days > b->when.days ? -1 : 1;
    int order = strcmp(a->value, b->value);
    return order ? order : (a->event.date > b->event.date) - (a->event.date < b->event.date);
}

static uint32_t first_date_from(const sayso_result *result, uint32_t byte_offset) {
    uint32_t low = 0, high = result->date_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (result->dates[middle].span.byte_start < byte_offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void carry_dates(const sayso_result *result, sayso_span span, uint32_t statement,
                        int32_t *carriers) {
    for (uint32_t i = first_date_from(result, span.byte_start);
         i < result->date_count && result->dates[i].span.byte_start < span.byte_end; i++)
        if (carriers[i] == SAYSO_NONE || carriers[i] == result->statements[statement].within)
            carriers[i] = (int32_t)statement;
}

/* A date belongs to the innermost statement whose content holds it. Failing that it belongs to the
 * first one in its sentence, which dates the saying itself: "On Monday, Ruiz said the ferry was
 * safe." */
static void find_carriers(const sayso_result *result, int32_t *of_date, int32_t *of_sentence) {
    memset(of_date, 0xFF, result->date_count * sizeof *of_date);
    memset(of_sentence, 0xFF, SY_MAX(result->sentences.count, 1) * sizeof *of_sentence);
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        if (statement->mode != SAYSO_MODE_SAID || statement->stance == SAYSO_STANCE_UNREACHABLE)
            continue;
        for (uint32_t k = 0; k < statement->content.count; k++)
            carry_dates(result, statement->content.items[k], i, of_date);
        if (!statement->cue.count)
            continue;
        uint32_t sentence = sy_span_index(result->sentences, statement->cue.items[0].byte_start);
        if (of_sentence[sentence] == SAYSO_NONE)
            of_sentence[sentence] = (int32_t)i;
    }
}

static uint32_t list_events(sy_arena *arena, const sayso_result *result, dated_event *events) {
    int32_t *of_date = SY_NEW(arena, int32_t, result->date_count);
    int32_t *of_sentence = SY_NEW(arena, int32_t, result->sentences.count + 1);
    uint8_t *listed = SY_NEW(arena, uint8_t, result->sentences.count + 1);
    if (!of_date || !of_sentence || !listed)
        return 0;
    find_carriers(result, of_date, of_sentence);
    sy_map seen = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < result->date_count; i++) {
        const sayso_date *date = &result->dates[i];
        uint32_t sentence = sy_span_index(result->sentences, date->span.byte_start);
        uint64_t key =
            sy_hash_join(sy_hash_bytes(SY_HASH_START, date->value, strlen(date->value)), sentence);
        if (listed[sentence] == MOST_EVENTS_A_SENTENCE || sy_map_get(&seen, key, 0) ||
            !sy_map_put(arena, &seen, key, 1))
            continue;
        listed[sentence]++;
        sayso_event event = {
            .date = i,
            .sentence = result->sentences.count ? result->sentences.items[sentence] : date->span,
            .statement = of_date[i] != SAYSO_NONE ? of_date[i] : of_sentence[sentence]};
        events[count++] = (dated_event){event, period_of(date->value), date->value};
    }
    return count;
}

sayso_status sayso_result_timeline(const sayso_result *result, sayso_event **events,
                                   uint32_t *count, sayso_error *error) {
    sy_arena arena = {0};
    dated_event *dated = SY_NEW(&arena, dated_event, result->date_count);
    uint32_t found = dated ? list_events(&arena, result, dated) : 0;
    *events = dated && !arena.failed ? calloc(found + 1, sizeof **events) : NULL;
    *count = *events ? found : 0;
    if (*events) {
        qsort(dated, found, sizeof *dated, by_time);
        for (uint32_t i = 0; i < found; i++)
            (*events)[i] = dated[i].event;
    }
    sy_arena_free(&arena);
    return *events ? SAYSO_OK : sy_out_of_memory(error);
}
