/* Filling a query from text, and checking it. */
#include "archive/query.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/calendar.h"

const char *sayso_grouping_name(sayso_grouping by) {
    static const char *const names[] = {NULL,      "outlet", "section", "author",    "month",
                                        "quarter", "tag",    "sector",  "anonymity", "extra"};
    return (size_t)by < SY_COUNT(names) ? names[by] : NULL;
}

/* The first or last day of a year, quarter, month or day. */
static bool period_edge(const char *period, bool last, char date[11]) {
    size_t size = strlen(period);
    if (size == 4)
        snprintf(date, 11, "%.4s-%s", period, last ? "12-01" : "01-01");
    else if (size == 7 && period[4] == '-' && (period[5] | 32) == 'q' && period[6] >= '1' &&
             period[6] <= '4')
        snprintf(date, 11, "%.4s-%02d-01", period, ((period[6] - '0') * 3 - (last ? 0 : 2)) & 15);
    else if (size == 7)
        snprintf(date, 11, "%.7s-01", period);
    else
        snprintf(date, 11, "%.10s", size == 10 ? period : "");
    sy_day day;
    if (!sy_day_parse(date, &day))
        return false;
    if (last && size < 10) {
        for (day.day = 31; !sy_day_valid(day);)
            day.day--;
        date[8] = (char)('0' + day.day / 10);
        date[9] = (char)('0' + day.day % 10);
    }
    return true;
}

#define NOT_A_PERIOD "\"%s\" is no date: write 2024, 2024-Q1, 2024-03 or 2024-03-14"

static const char *kind_name(int value) { return sayso_kind_name((sayso_kind)value); }
static const char *stance_name(int value) { return sayso_stance_name((sayso_stance)value); }
static const char *sector_name(int value) { return sayso_sector_name((sayso_sector)value); }
static const char *anonymity_name(int value) {
    return sayso_anonymity_name((sayso_anonymity)value);
}
static const char *grouping_name(int value) {
    return value == SAYSO_BY_EXTRA ? "extra.COLUMN" : sayso_grouping_name((sayso_grouping)value);
}

static sayso_status parse_choices(const char *what, const char *list, const char *(*name_of)(int),
                                  uint32_t *bits, sayso_error *error) {
    int first = !name_of(0); /* where 0 stands for none */
    for (size_t size; *list; list += size + strspn(list + size, ", ")) {
        size = strcspn(list, ", ");
        int value = first;
        while (name_of(value) && (strncmp(name_of(value), list, size) || name_of(value)[size]))
            value++;
        if (name_of(value)) {
            *bits |= 1U << value;
            continue;
        }
        char choices[128] = "";
        for (value = first; name_of(value); value++)
            snprintf(choices + strlen(choices), sizeof choices - strlen(choices), "%s%s",
                     value > first ? ", " : "", name_of(value));
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "\"%.*s\" is no %s: choose from %s", (int)size,
                       list, what, choices);
    }
    return SAYSO_OK;
}

static sayso_status set_number(sayso_query *query, const char *name, const char *value,
                               sayso_error *error) {
    size_t digits = strspn(value, "0123456789");
    if (value[digits] || digits > 18)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "%s must be a whole number, not \"%s\"", name,
                       value);
    long long number = strtoll(value, NULL, 10);
    if (!strcmp(name, "source"))
        query->source = number;
    else if (!strcmp(name, "seed"))
        query->seed = (uint64_t)number;
    else
        *(strcmp(name, "limit") ? &query->offset : &query->limit) = SY_MIN(number, UINT32_MAX);
    return SAYSO_OK;
}

static sayso_status set_grouping(sayso_query *query, const char *value, sayso_error *error) {
    const char *prefix = "extra.";
    if (!strncmp(value, prefix, strlen(prefix))) {
        query->by = SAYSO_BY_EXTRA;
        query->column = value + strlen(prefix);
        return SAYSO_OK;
    }
    uint32_t bits = 0;
    sayso_status status = parse_choices("grouping", value, grouping_name, &bits, error);
    if (!status && __builtin_popcount(bits) != 1)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "an audit is grouped by one thing at a time");
    if (!status)
        query->by = (sayso_grouping)__builtin_ctz(bits);
    return status;
}

static sayso_status set_period(sayso_query *query, const char *name, const char *value,
                               sayso_error *error) {
    char date[11];
    if (!period_edge(value, false, date))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, NOT_A_PERIOD, value);
    if (strcmp(name, "until"))
        query->since = value;
    if (strcmp(name, "since"))
        query->until = value;
    return SAYSO_OK;
}

static sayso_status set_flag(bool *flag, const char *name, const char *value, sayso_error *error) {
    *flag = !strcmp(value, "1") || !strcmp(value, "true");
    if (*flag || !strcmp(value, "0") || !strcmp(value, "false"))
        return SAYSO_OK;
    return sy_fail(error, SAYSO_ERROR_ARGUMENT, "%s is true or false, not \"%s\"", name, value);
}

sayso_status sayso_query_set(sayso_query *query, const char *name, const char *value,
                             sayso_error *error) {
    if (!value || !*value)
        return SAYSO_OK;
    const struct {
        const char *name, **field;
    } strings[] = {{"text", &query->text},       {"outlet", &query->outlet},
                   {"section", &query->section}, {"author", &query->author},
                   {"id", &query->id},           {"speaker", &query->speaker},
                   {"tag", &query->tag},         {"group", &query->group},
                   {"measure", &query->measure}, {"column", &query->column}};
    for (size_t i = 0; i < SY_COUNT(strings); i++)
        if (!strcmp(name, strings[i].name)) {
            *strings[i].field = value;
            return SAYSO_OK;
        }
    if (!strcmp(name, "since") || !strcmp(name, "until") || !strcmp(name, "date"))
        return set_period(query, name, value, error);
    if (!strcmp(name, "source") || !strcmp(name, "limit") || !strcmp(name, "offset") ||
        !strcmp(name, "seed"))
        return set_number(query, name, value, error);
    if (!strcmp(name, "kind"))
        return parse_choices(name, value, kind_name, &query->kinds, error);
    if (!strcmp(name, "stance"))
        return parse_choices(name, value, stance_name, &query->stances, error);
    if (!strcmp(name, "sector"))
        return parse_choices(name, value, sector_name, &query->sectors, error);
    if (!strcmp(name, "anonymity"))
        return parse_choices("kind of anonymity", value, anonymity_name, &query->anonymities,
                             error);
    if (!strcmp(name, "by"))
        return set_grouping(query, value, error);
    const struct {
        const char *name;
        bool *field;
    } flags[] = {{"thoughts", &query->thoughts},
                 {"first_hand", &query->first_hand},
                 {"sentences", &query->sentences},
                 {"oldest_first", &query->oldest_first}};
    for (size_t i = 0; i < SY_COUNT(flags); i++)
        if (!strcmp(name, flags[i].name))
            return set_flag(flags[i].field, name, value, error);
    return sy_fail(error, SAYSO_ERROR_ARGUMENT, "a query has no \"%s\"", name);
}

sy_query sy_check_query(sayso_archive *archive, const sayso_query *given, uint32_t default_limit) {
    sy_query query = {.since = "0001-01-01", .until = "9999-12-31"};
    sayso_query *is = &query.is;
    if (given)
        *is = *given;
    const char **strings[] = {&is->text,  &is->outlet, &is->section, &is->author,
                              &is->since, &is->until,  &is->id,      &is->speaker,
                              &is->tag,   &is->group,  &is->measure, &is->column};
    for (size_t i = 0; i < SY_COUNT(strings); i++) {
        const char *string = *strings[i];
        if (string && strnlen(string, SY_MAX_QUERY_BYTES + 1) > SY_MAX_QUERY_BYTES) {
            sy_stop(archive, SAYSO_ERROR_LIMIT, "a query may be %d bytes long at most",
                    SY_MAX_QUERY_BYTES);
            string = NULL;
        }
        *strings[i] = string && string[strspn(string, " \t\r\n")] ? string : NULL;
    }
    is->limit = is->limit ? is->limit : default_limit;
    query.dated = is->since || is->until;
    if (is->since && !period_edge(is->since, false, query.since))
        sy_stop(archive, SAYSO_ERROR_ARGUMENT, NOT_A_PERIOD, is->since);
    if (is->until && !period_edge(is->until, true, query.until))
        sy_stop(archive, SAYSO_ERROR_ARGUMENT, NOT_A_PERIOD, is->until);
    if (is->by > SAYSO_BY_EXTRA || (is->by == SAYSO_BY_EXTRA && !is->column))
        sy_stop(archive, SAYSO_ERROR_ARGUMENT, "there is no such grouping");
    return query;
}
