/* JSON Lines, JSON arrays and JSON objects: finding each record in a stream, and the next one
 * after a fault. They are one reader, because files mix them: a list a line, pretty-printed
 * objects one after another, a list inside an object. */
#include <inttypes.h>

#include "read/common/input.h"
#include "read/records/json_record.h"
#include "read/records/json_scan.h"

enum { LINES_SNIFFED = 5, DEEPEST_LIST = 3, LIST_PROBE_BYTES = SY_MIB };

#define ENVELOPES "response|result|data|hits|feed|payload"
#define ATTACHMENTS "comments|replies|statements|associations|related|images|captions"

typedef struct {
    bool in_list;
    size_t envelopes;      /* objects that are open around the list */
    uint64_t broken_until; /* a broken record ran on to here, so each line before stands alone */
    bool dates_probed;
} json_state;

static sy_slice opening_of(sy_slice text, char bracket) {
    text = sy_slice_trim(text);
    return sy_json_is(text, bracket) ? sy_slice_trim(sy_slice_from(text, 1)) : sy_slice_of(NULL);
}

static bool opens_object(sy_slice text) {
    sy_slice inside = opening_of(text, '{');
    return sy_json_is(inside, '"') || sy_json_is(inside, '}');
}

static bool sniff_lines(sy_slice head) {
    sy_slice line;
    sy_slice_take(&head, "\x1E");
    while (sy_slice_starts(head, "//") || sy_slice_starts(head, "```"))
        sy_slice_line(&head, &line);
    if (opens_object(head) || sy_slice_starts(head, "{'") || opens_object(opening_of(head, '[')))
        return true;
    /* The first lines may be the broken ones. */
    for (int i = 0; i < LINES_SNIFFED && sy_slice_line(&head, &line); i++)
        if (sy_slice_starts(line, "{\"") && sy_json_validate(line).status == SY_JSON_VALID &&
            sy_json_member(line, sy_slice_of("text")).size)
            return true;
    return false;
}

static bool sniff_array(sy_slice head) {
    sy_slice inside = opening_of(head, '[');
    head = sy_slice_trim(head);
    return inside.size && sy_json_validate(head).size == head.size;
}

/* Passes white space, commas and the marks of joined files. False at the end of the stream. */
static bool find_value(sy_stream *stream) {
    for (sy_slice window; (window = sy_stream_peek(stream, 1)).size;) {
        size_t size = 0;
        while (size < window.size &&
               ((unsigned char)window.data[size] <= ' ' || window.data[size] == ','))
            size++;
        sy_stream_pass(stream, size);
        if (size == window.size)
            continue;
        if (window.data[size] != '\xEF' ||
            !sy_slice_starts(sy_stream_peek(stream, 3), "\xEF\xBB\xBF"))
            return true;
        sy_stream_pass(stream, 3);
    }
    return false;
}

/* Passes to the end of `depth` open brackets or, with none open, of the next value. A string ends
 * with its line, so that one bad quotation mark costs one record. False if the stream ends. */
static bool pass_brackets(sy_stream *stream, size_t depth) {
    bool quoted = false, escaped = false;
    for (sy_slice window; (window = sy_stream_peek(stream, 1)).size;) {
        for (size_t at = 0; at < window.size; at++) {
            char byte = window.data[at];
            quoted = byte != '\n' && byte != '\r' && quoted != (byte == '"' && !escaped);
            escaped = quoted && byte == '\\' && !escaped;
            bool closes = byte == '}' || byte == ']';
            depth += !quoted && (byte == '{' || byte == '[');
            if (!quoted && (closes ? depth-- <= 1 : byte == ',' && !depth)) {
                sy_stream_pass(stream, at + (depth != SIZE_MAX || byte == '}'));
                return true;
            }
        }
        sy_stream_pass(stream, window.size);
    }
    return false;
}

static void pass_line(sy_stream *stream) {
    for (sy_slice window; (window = sy_stream_peek(stream, 1)).size;) {
        size_t size = sy_slice_line_size(window);
        sy_stream_pass(stream, size + (size < window.size));
        if (size < window.size)
            return;
    }
}

/* Whether the opening brace has a line of its own. */
static bool is_pretty(sy_slice record) {
    record.size = sy_slice_line_size((sy_slice){record.data, SY_MIN(record.size, 16)});
    return sy_slice_is(sy_slice_trim(record), "{");
}

static void pass_bad_record(sy_stream *stream, const json_state *json) {
    bool pretty = is_pretty(stream->window);
    if (json->in_list) {
        pass_brackets(stream, 0);
        return;
    }
    do
        pass_line(stream);
    while (pretty && sy_stream_peek(stream, 1).size && stream->window.data[0] != '{');
}

static bool is_list_of_articles(const sy_input *input, sy_slice key, sy_slice value) {
    sy_slice element;
    sy_json_fields fields;
    if (sy_slice_among(key, ATTACHMENTS) || !sy_slice_take(&value, "["))
        return false;
    for (int i = 0; i < LINES_SNIFFED && sy_json_next(&value, NULL, &element); i++) {
        if (!sy_json_is(element, '{'))
            return false;
        sy_json_find_fields(input, element, &fields);
        if (fields.values[SY_FIELD_TEXT].size)
            return true;
    }
    return false;
}

/* Steps into {"articles": [...]} or {"response": {"results": [...]}}, if that is what this is. */
static bool enter_list(sy_input *input, json_state *json, const sy_json_fields *fields) {
    if (json->in_list || fields->values[SY_FIELD_TEXT].size)
        return false;
    sy_slice key, value, rests[DEEPEST_LIST] = {sy_slice_from(fields->object, 1)};
    for (size_t depth = 1; depth;) {
        if (!sy_json_next(&rests[depth - 1], &key, &value)) {
            depth--;
        } else if (is_list_of_articles(input, key, value)) {
            sy_stream_pass(input->stream, (size_t)(value.data - fields->object.data) + 1);
            json->in_list = true;
            json->envelopes = depth;
            return true;
        } else if (depth < DEEPEST_LIST && sy_slice_among(key, ENVELOPES) &&
                   sy_slice_take(&value, "{")) {
            rests[depth++] = value;
        }
    }
    return false;
}

/* Checks the value at the start of the window, reading more as it needs. A long object is looked
 * into on the way, since it may be a list of any length. */
static sy_json_check check_value(sy_input *input, json_state *json, bool *entered) {
    sy_stream *stream = input->stream;
    size_t line_size =
        stream->offset < json->broken_until ? sy_slice_line_size(stream->window) : SIZE_MAX;
    if (line_size < stream->window.size) {
        sy_json_check check = sy_json_validate((sy_slice){stream->window.data, line_size + 1});
        return check.status == SY_JSON_INCOMPLETE
                   ? (sy_json_check){SY_JSON_INVALID, 0, "the record does not end"}
                   : check;
    }
    for (;;) {
        sy_json_check check = sy_json_validate(stream->window);
        bool more = check.status == SY_JSON_INCOMPLETE && check.size <= SY_MAX_RECORD_BYTES &&
                    sy_stream_widen(stream);
        if (check.status != SY_JSON_VALID && (!more || check.size >= LIST_PROBE_BYTES) &&
            sy_json_is(stream->window, '{')) {
            sy_json_fields fields;
            sy_json_find_fields(input, (sy_slice){stream->window.data, SY_MAX(check.size, 1)},
                                &fields);
            *entered = enter_list(input, json, &fields);
        }
        if (!more || *entered)
            return check;
    }
}

static sy_step report_fault(sy_input *input, json_state *json, sy_json_check check, uint64_t line) {
    sy_stream *stream = input->stream;
    sy_slice read = sy_slice_trim((sy_slice){stream->window.data, check.size});
    uint64_t fault_line = line + sy_slice_count_lines(read);
    bool last = check.status == SY_JSON_INCOMPLETE && (json->in_list || fault_line == line);
    if (check.size > SY_MAX_RECORD_BYTES)
        sy_input_error(input, SAYSO_ERROR_LIMIT, line,
                       "the JSON record is longer than the limit of %d MiB",
                       SY_MAX_RECORD_BYTES / SY_MIB);
    else if (check.status == SY_JSON_TOO_DEEP)
        sy_input_error(input, SAYSO_ERROR_LIMIT, line, "JSON is nested deeper than the limit of %d",
                       SY_MAX_NESTING);
    else if (last && (sy_json_is(read, '{') || json->in_list || stream->failure.status))
        return sy_input_fail(input, SAYSO_ERROR_INPUT, line,
                             "invalid JSON: the file is cut short in the middle of a record");
    else if (fault_line == line || check.status == SY_JSON_INCOMPLETE)
        sy_input_error(input, SAYSO_ERROR_INPUT, line, "invalid JSON: %s",
                       check.status == SY_JSON_INVALID ? check.cause : "the record does not end");
    else
        sy_input_error(input, SAYSO_ERROR_INPUT, line, "invalid JSON: %s on line %" PRIu64,
                       check.cause, fault_line);
    if (fault_line > line && !json->in_list && !is_pretty(stream->window))
        json->broken_until = stream->offset + read.size;
    pass_bad_record(stream, json);
    return SY_STEP_SKIPPED;
}

/* A date such as 03/04/2024 sends the reader ahead, for one that shows which is the month. */
static void probe_dates(sy_input *input, json_state *json, sy_record *record) {
    if (json->dates_probed || !sy_input_needs_date_order(input, record))
        return;
    json->dates_probed = true;
    sy_slice rest = sy_stream_peek(input->stream, SY_DATE_PROBE_BYTES), object;
    sy_buffer date = {0};
    while (sy_json_next(&rest, NULL, &object) && sy_json_is(object, '{') &&
           sy_json_validate(object).status == SY_JSON_VALID) {
        sy_json_fields fields;
        sy_json_find_fields(input, object, &fields);
        sy_buffer_truncate(&date, 0);
        if (sy_json_unescape(fields.values[SY_FIELD_DATE], &date))
            sy_input_note_date(input, sy_slice_of_buffer(&date));
    }
    record->text.failed |= date.failed;
    sy_buffer_free(&date);
}

/* Passes the bracket that opens or closes a list of records, if one stands here. */
static bool pass_list_bracket(sy_stream *stream, json_state *json) {
    if (json->in_list && sy_json_is(stream->window, ']')) {
        sy_stream_pass(stream, 1);
        /* If the envelope does not close, the list counts as cut short. */
        json->in_list = json->envelopes && !pass_brackets(stream, json->envelopes);
        json->envelopes = 0;
        return true;
    }
    if (json->in_list || !sy_json_is(stream->window, '['))
        return false;
    sy_slice ahead = sy_stream_peek(stream, 256);
    ahead.size = SY_MIN(ahead.size, 256);
    sy_slice inside = opening_of(ahead, '[');
    if (inside.size && !sy_json_is(inside, '{') && !sy_json_is(inside, ']') &&
        !sy_slice_starts(inside, "null") && sy_slice_line_size(ahead) > 1)
        return false;
    sy_stream_pass(stream, 1);
    return json->in_list = true;
}

/* Passes a comment line, or the fence around JSON that was copied from a page. */
static bool pass_remark(sy_stream *stream) {
    if (!strchr("/#`", stream->window.data[0]))
        return false;
    sy_slice ahead = sy_stream_peek(stream, 3);
    bool remark = sy_slice_starts(ahead, "//") || sy_slice_starts(ahead, "# ") ||
                  sy_slice_starts(ahead, "```");
    if (remark)
        pass_line(stream);
    return remark;
}

static sy_step next_record(sy_input *input, void *state, sy_record *record) {
    json_state *json = state;
    sy_stream *stream = input->stream;
    while (find_value(stream)) {
        if (pass_list_bracket(stream, json) || pass_remark(stream))
            continue;
        bool entered = false;
        record->line = stream->line + 1;
        sy_json_check check = check_value(input, json, &entered);
        if (entered)
            continue;
        if (check.status != SY_JSON_VALID || check.size > SY_MAX_RECORD_BYTES)
            return report_fault(input, json, check, record->line);
        if (!sy_json_is(stream->window, '{')) {
            pass_bad_record(stream, json);
            return sy_input_skip(input, SAYSO_ERROR_INPUT, record->line,
                                 "the record is not a JSON object");
        }
        sy_json_fields fields;
        sy_json_find_fields(input, (sy_slice){stream->window.data, check.size}, &fields);
        if (enter_list(input, json, &fields))
            continue;
        const char *reason = sy_json_reason_to_leave_out(&fields);
        sy_step step = reason ? SY_STEP_END : sy_json_fill_record(input, &fields, record);
        sy_stream_pass(stream, check.size);
        if (!reason) {
            probe_dates(input, json, record);
            return step;
        }
        sy_input_leave_out(input, reason);
    }
    if (!json->in_list)
        return SY_STEP_END;
    return sy_input_fail(input, SAYSO_ERROR_INPUT, stream->line + 1,
                         "the file is cut short: its JSON list does not end");
}

const sy_format sy_format_jsonl = {
    .name = "jsonl", .sniff = sniff_lines, .state_size = sizeof(json_state), .next = next_record};

const sy_format sy_format_json = {
    .name = "json", .sniff = sniff_array, .state_size = sizeof(json_state), .next = next_record};
