/* What the reader does for every format: messages, notices, dates and the checks on a record. */
#include "read/common/input.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/error.h"
#include "base/utf8.h"

enum { MOST_NOTICES_OF_A_KIND = 5, LONGEST_NAME_SHOWN = 500 };

/* File names and column names come from the input, so they could drive a terminal. */
static void make_printable(char *message) {
    size_t size = strlen(message);
    for (size_t at = 0; at < size;) {
        size_t start = at;
        uint32_t code_point = sy_utf8_next(message, size, &at);
        if (code_point < ' ' || (code_point >= 0x7F && code_point < 0xA0) ||
            (code_point == SY_REPLACEMENT_CHARACTER && at == start + 1))
            memset(message + start, '?', at - start);
    }
}

__attribute__((format(printf, 4, 0))) static void
compose(sayso_error *into, const char *name, uint64_t line, const char *format, va_list arguments) {
    char cause[sizeof into->message], place[24] = "";
    vsnprintf(cause, sizeof cause, format, arguments);
    if (line)
        snprintf(place, sizeof place, ":%" PRIu64, line);
    size_t size = strlen(name), cut = size > LONGEST_NAME_SHOWN ? size - LONGEST_NAME_SHOWN : 0;
    sy_error_set(into, into->status, "%s%s%s: %s", cut ? "..." : "", name + cut, place, cause);
    make_printable(into->message);
}

void sy_input_error(sy_input *input, sayso_status status, uint64_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    input->error.status = status;
    compose(&input->error, input->name, line, format, arguments);
    va_end(arguments);
}

void sy_input_notice(sy_input *input, sayso_notice_kind kind, uint64_t line, const char *format,
                     ...) {
    if (!input->options->on_notice ||
        (kind != SAYSO_NOTICE_LEFT_OUT && input->notice_counts[kind]++ >= MOST_NOTICES_OF_A_KIND))
        return;
    sayso_error text = {0};
    va_list arguments;
    va_start(arguments, format);
    compose(&text, input->name, line, format, arguments);
    va_end(arguments);
    input->options->on_notice(input->options->context, &(sayso_notice){kind, text.message});
}

void sy_input_leave_out(sy_input *input, const char *reason) {
    size_t i = 0;
    while (i < SY_MAX_REASONS - 1 && input->left_out[i].count &&
           strcmp(input->left_out[i].reason, reason))
        i++;
    input->left_out[i].reason = i < SY_MAX_REASONS - 1 ? reason : "other reasons";
    input->left_out[i].count++;
    input->counts->left_out++;
}

void sy_input_count_note(sy_input *input, sy_slice text) {
    text = sy_slice_trim(text);
    if (!sy_slice_starts(text, "sayso-ignore"))
        input->note_characters += sy_utf8_count(text.data, text.size);
}

void sy_input_check_count(sy_input *input, uint64_t stated, uint64_t found) {
    if (stated != found)
        sy_input_notice(input, SAYSO_NOTICE_COUNT, 0,
                        "the file says that it holds %" PRIu64 " article%s, but %" PRIu64
                        " %s found",
                        stated, stated == 1 ? "" : "s", found, found == 1 ? "was" : "were");
}

bool sy_input_decode(sy_input *input, const char *label) {
    if (input->decoded)
        return true;
    if (input->options->encoding)
        label = input->options->encoding;
    input->marked = sy_charset_of_mark(sy_stream_peek(input->stream, 4));
    if (!sy_charset_open(&input->decoder, input->stream, label, &input->fault_line))
        return false;
    input->stream = &input->decoder;
    input->decoded = true;
    return true;
}

void sy_input_encoding_error(sy_input *input, uint64_t line) {
    if (input->marked)
        sy_input_error(input, SAYSO_ERROR_INPUT, line,
                       "the bytes are not valid in the encoding that the file's byte order mark "
                       "names; mend this line, as --encoding cannot");
    else if (input->options->encoding)
        sy_input_error(input, SAYSO_ERROR_INPUT, line,
                       "the bytes are not valid %s; pass another --encoding",
                       input->options->encoding);
    else
        sy_input_error(input, SAYSO_ERROR_INPUT, line,
                       "the bytes are not valid UTF-8, or not in the encoding that is declared; "
                       "name the right one, such as " SY_ENCODING_ADVICE " for what Excel saves");
}

bool sy_input_check_text(sy_input *input, sy_slice text, uint64_t line) {
    size_t valid = sy_utf8_valid_size(text.data, text.size);
    if (valid < text.size)
        sy_input_encoding_error(input, line + sy_slice_count_lines((sy_slice){text.data, valid}));
    return valid == text.size;
}

sy_step sy_input_read_whole(sy_input *input, sy_buffer *text) {
    input->whole_file = true;
    if (sy_stream_read(input->stream, SY_MAX_ARTICLE_BYTES + 1, text) > SY_MAX_ARTICLE_BYTES)
        return sy_input_fail(input, SAYSO_ERROR_LIMIT, 0, SY_TOO_LONG_MESSAGE);
    if (text->failed)
        return sy_input_out_of_memory(input);
    return !input->stream->failure.status && sy_input_check_text(input, sy_slice_of_buffer(text), 1)
               ? SY_STEP_ARTICLE
               : SY_STEP_FAILED;
}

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

static void sum_up(sy_input *input) {
    for (int kind = 0; kind < (int)SY_COUNT(input->notice_counts); kind++) {
        uint64_t count = input->notice_counts[kind];
        input->notice_counts[kind] = 0;
        if (count > MOST_NOTICES_OF_A_KIND)
            sy_input_notice(input, (sayso_notice_kind)kind, 0, "and %" PRIu64 " more like these",
                            count - MOST_NOTICES_OF_A_KIND);
    }
    if (input->note_characters && !input->error.status)
        sy_input_notice(input, SAYSO_NOTICE_LEFT_OUT, 0,
                        "left out %" PRIu64
                        " character%s of comments, notes, or deleted or hidden text",
                        input->note_characters, input->note_characters == 1 ? "" : "s");
    for (size_t i = 0; i < SY_MAX_REASONS && input->left_out[i].count; i++)
        sy_input_notice(input, SAYSO_NOTICE_LEFT_OUT, 0, "left out %" PRIu64 " record%s: %s",
                        input->left_out[i].count, input->left_out[i].count == 1 ? "" : "s",
                        input->left_out[i].reason);
}

void sy_input_close(sy_input *input, bool quietly) {
    if (!quietly && input->options)
        sum_up(input);
    sy_stream_close(&input->decoder);
    *input = (sy_input){0};
}
