/* Makes an article of the record that a format gave: its date, its id and the last checks. */
#include <inttypes.h>
#include <stdio.h>

#include "base/utf8.h"
#include "read/common/input.h"

void sy_input_note_date(sy_input *input, sy_slice date) {
    sayso_date_order shown = SAYSO_DATE_ORDER_UNKNOWN;
    sy_day day;
    sy_date_read(date, &shown, &day);
    input->day_first_seen |= shown == SAYSO_DATE_ORDER_DAY_FIRST;
    input->month_first_seen |= shown == SAYSO_DATE_ORDER_MONTH_FIRST;
}

bool sy_input_needs_date_order(const sy_input *input, const sy_record *record) {
    sy_day day;
    return !input->date_order && sy_date_read(sy_slice_of(record->fields[SY_FIELD_DATE]), NULL,
                                              &day) == SY_DATE_AMBIGUOUS;
}

/* The order that the user gave, or else the one that all the input's dates so far agree on. */
static sayso_date_order settle_order(sy_input *input, uint64_t line) {
    if (input->date_order || input->day_first_seen == input->month_first_seen)
        return input->date_order;
    if (!input->order_told)
        sy_input_notice(input, SAYSO_NOTICE_FIELD, line,
                        "dates are read with the %s first, as other dates in the file show",
                        input->day_first_seen ? "day" : "month");
    input->order_told = true;
    return input->day_first_seen ? SAYSO_DATE_ORDER_DAY_FIRST : SAYSO_DATE_ORDER_MONTH_FIRST;
}

static const char *settle_date(sy_input *input, sy_record *record) {
    const char *written = record->fields[SY_FIELD_DATE];
    sayso_date_order order = SAYSO_DATE_ORDER_UNKNOWN;
    sy_day day;
    sy_input_note_date(input, sy_slice_of(written));
    sy_date_status status = sy_date_read(sy_slice_of(written), NULL, &day);
    if (status == SY_DATE_AMBIGUOUS && (order = settle_order(input, record->line)))
        status = sy_date_read(sy_slice_of(written), &order, &day);
    if (status == SY_DATE_NONE)
        return input->options->date;
    if (status == SY_DATE_READ) {
        char date[40];
        snprintf(date, sizeof date, "%04d-%02d-%02d", day.year, day.month, day.day);
        return sy_arena_string(&record->arena, date);
    }
    sy_input_notice(input, SAYSO_NOTICE_FIELD, record->line, "the date \"%.60s\" %s", written,
                    status == SY_DATE_AMBIGUOUS
                        ? "is ambiguous, as day and month could be swapped, so it is left unknown; "
                          "give --date-order dmy or --date-order mdy"
                        : "cannot be read as a day, so it is left unknown; write it as YYYY-MM-DD");
    return NULL;
}

/* 1.23457E+17, which is all that a spreadsheet leaves of a long number. */
static bool is_rounded(sy_slice id) {
    uint64_t number;
    if (!id.size || !sy_ascii_digit(id.data[0]))
        return false;
    id = sy_slice_from(id, 1);
    bool fraction =
        (sy_slice_take(&id, ".") || sy_slice_take(&id, ",")) && sy_slice_number(&id, &number);
    return (sy_slice_take(&id, "e+") || (fraction && sy_slice_take(&id, "e"))) &&
           sy_slice_number(&id, &number) && !id.size;
}

static const char *settle_id(sy_input *input, sy_record *record, uint64_t ordinal) {
    if (is_rounded(sy_slice_of(record->fields[SY_FIELD_ID]))) {
        if (!input->rounding_told)
            sy_input_notice(
                input, SAYSO_NOTICE_FIELD, record->line,
                "ids such as %.40s were rounded by a spreadsheet, so they are not used; "
                "keep that column as text",
                record->fields[SY_FIELD_ID]);
        input->rounding_told = true;
        record->fields[SY_FIELD_ID] = NULL;
    }
    if (record->fields[SY_FIELD_ID] || input->whole_file)
        return record->fields[SY_FIELD_ID] ? record->fields[SY_FIELD_ID] : input->name;
    size_t size = strlen(input->name) + 24;
    char *id = SY_NEW(&record->arena, char, size);
    if (id)
        snprintf(id, size, "%s#%" PRIu64, input->name, ordinal);
    return id;
}

static sayso_extra *extra_of(const sy_input *input, sy_record *record) {
    uint32_t count = input->options->keep_count;
    if (count && !record->extra && (record->extra = SY_NEW(&record->arena, sayso_extra, count)))
        for (uint32_t i = 0; i < count; i++)
            record->extra[i].name = input->options->keep[i];
    return record->extra;
}

void sy_input_keep(const sy_input *input, sy_record *record, uint32_t index, sy_slice value) {
    value = sy_slice_trim(value);
    record->undecodable |= sy_utf8_valid_size(value.data, value.size) < value.size;
    if (value.size && extra_of(input, record))
        record->extra[index].value = sy_arena_text(&record->arena, value.data, value.size);
}

sy_step sy_input_finish_record(sy_input *input, sy_record *record, uint64_t ordinal,
                               sayso_article *article) {
    if (record->too_long || record->text.size > SY_MAX_ARTICLE_BYTES)
        return sy_input_skip(input, SAYSO_ERROR_LIMIT, record->line, SY_TOO_LONG_MESSAGE);
    bool failed = record->text.failed || record->arena.failed;
    if (!failed && !record->verbatim && !sy_slice_trim(sy_slice_of_buffer(&record->text)).size)
        return input->whole_file || record->line
                   ? sy_input_skip(input, SAYSO_ERROR_INPUT, input->whole_file ? 0 : record->line,
                                   "no article text was found")
                   : sy_input_skip(input, SAYSO_ERROR_INPUT, 0, "article %" PRIu64 " has no text",
                                   ordinal);
    if (record->undecodable ||
        sy_utf8_valid_size(record->text.data, record->text.size) < record->text.size) {
        sy_input_encoding_error(input, SY_MAX(record->line, input->fault_line));
        return SY_STEP_SKIPPED;
    }
    for (uint32_t i = 0; i < record->waivers.count; i++)
        if (record->waivers.items[i].byte_offset > record->text.size)
            record->waivers.items[i].byte_offset = (uint32_t)record->text.size;
    *article = (sayso_article){.text = sy_buffer_string(&record->text),
                               .text_size = record->text.size,
                               .id = settle_id(input, record, ordinal),
                               .title = record->fields[SY_FIELD_TITLE],
                               .outlet = record->fields[SY_FIELD_OUTLET],
                               .url = record->fields[SY_FIELD_URL],
                               .section = record->fields[SY_FIELD_SECTION],
                               .date = settle_date(input, record),
                               .authors = record->authors.items,
                               .author_count = record->authors.count,
                               .teaser = record->teaser,
                               .file = input->name,
                               .line = record->line,
                               .anchors = record->anchors.items,
                               .anchor_count = record->anchors.count,
                               .waivers = record->waivers.items,
                               .waiver_count = record->waivers.count,
                               .extra = extra_of(input, record),
                               .extra_count = input->options->keep_count};
    if (failed || record->arena.failed)
        return sy_input_skip(input, SAYSO_ERROR_MEMORY, record->line, "out of memory");
    return SY_STEP_ARTICLE;
}
