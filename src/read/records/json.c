/* JSON Lines, JSON arrays and JSON objects: finding each record in a stream, and the next one
 * after a fault. They are one reader, because files mix them: a list a line, pretty-printed
 * objects one after another, a list inside an object. */
#include <inttypes.h>

#include "read/common/input.h"
#include "read/records/json_scan.h"
#include "read/records/ninjs.h"

enum { LINES_SNIFFED = 5, DEEPEST_LIST = 4, MOST_OPEN = 8, LIST_PROBE_BYTES = SY_MIB };

/* Keys of what is not a story, even if it has a text. */
#define ATTACHMENTS                                                                                \
    "comments|replies|statements|associations|related|images|captions|tags|facets|keywords|"       \
    "entities|errors"

typedef struct {
    char open[MOST_OPEN]; /* the brackets around the next value */
    size_t depth;
    uint64_t broken_until; /* a broken record ran on to here, so each line before stands alone */
    bool dates_probed, any_article;
    bool kept_seen[SY_MAX_COLUMNS];
    sy_ninjs ninjs;
} json_state;

static bool is_inside(const json_state *json, char bracket) {
    return json->depth && json->open[json->depth - 1] == bracket;
}

static void enter(sy_stream *stream, json_state *json) {
    json->open[json->depth++] = stream->window.data[0];
    sy_stream_pass(stream, 1);
}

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

/* Passes the next value in a list or an object. A string ends with its line, so that one bad
 * quotation mark costs one record. */
static void pass_value(sy_stream *stream) {
    uint64_t start = stream->offset;
    size_t depth = 0;
    bool quoted = false, escaped = false;
    for (sy_slice window; (window = sy_stream_peek(stream, 1)).size;) {
        for (size_t at = 0; at < window.size; at++) {
            char byte = window.data[at];
            quoted = byte != '\n' && byte != '\r' && quoted != (byte == '"' && !escaped);
            escaped = quoted && byte == '\\' && !escaped;
            bool closes = byte == '}' || byte == ']';
            depth += !quoted && (byte == '{' || byte == '[');
            if (!quoted && (closes ? depth-- <= 1 : byte == ',' && !depth)) {
                sy_stream_pass(stream, at + (depth != SIZE_MAX || stream->offset + at == start));
                return;
            }
        }
        sy_stream_pass(stream, window.size);
    }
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
    if (json->depth) {
        pass_value(stream);
        return;
    }
    do
        pass_line(stream);
    while (pretty && sy_stream_peek(stream, 1).size && stream->window.data[0] != '{');
}

static bool has_text(const sy_input *input, sy_slice value) {
    sy_json_fields fields;
    if (!sy_json_is(value, '{'))
        return false;
    sy_json_find_fields(input, value, &fields);
    return fields.values[SY_FIELD_TEXT].size;
}

/* Whether a list of articles is somewhere in a value such as {"response": {"results": [...]}}. */
static bool holds_articles(const sy_input *input, sy_slice value) {
    struct {
        sy_slice rest;
        bool list;
    } open[DEEPEST_LIST];
    sy_slice key = sy_slice_of(NULL);
    for (size_t depth = 0;;) {
        if (depth && open[depth - 1].list && has_text(input, value))
            return true;
        if (depth < DEEPEST_LIST && !sy_slice_among(key, ATTACHMENTS) &&
            (sy_json_is(value, '[') || sy_json_is(value, '{'))) {
            open[depth].rest = sy_slice_from(value, 1);
            open[depth++].list = sy_json_is(value, '[');
        }
        key = sy_slice_of(NULL);
        while (depth &&
               !sy_json_next(&open[depth - 1].rest, open[depth - 1].list ? NULL : &key, &value))
            depth--;
        if (!depth)
            return false;
    }
}

/* Steps into an object that is no record itself, but has lists of them. */
static bool enter_envelope(sy_input *input, json_state *json, const sy_json_fields *fields) {
    /* A story that only lacks its text may list links that have one. */
    bool story =
        (fields->uri.size && fields->type.size) ||
        (json->depth && fields->values[SY_FIELD_TITLE].size && fields->values[SY_FIELD_URL].size);
    bool envelope = json->depth < MOST_OPEN && !story && !fields->values[SY_FIELD_TEXT].size &&
                    holds_articles(input, fields->object);
    if (envelope)
        enter(input->stream, json);
    return envelope;
}

/* In an envelope: steps into the next member if it holds articles, and otherwise over it. */
static void read_member(sy_input *input, json_state *json) {
    sy_stream *stream = input->stream;
    sy_slice ahead = sy_stream_peek(stream, LIST_PROBE_BYTES), rest = ahead, key, value;
    if (!sy_json_is(ahead, '"') || !sy_json_next(&rest, &key, &value)) {
        pass_value(stream);
        return;
    }
    sy_stream_pass(stream, (size_t)(value.data - ahead.data));
    bool articles = holds_articles(input, value);
    if (articles && json->depth < MOST_OPEN && !sy_slice_among(key, ATTACHMENTS)) {
        enter(stream, json);
        return;
    }
    if (articles || has_text(input, value))
        sy_input_leave_out(input, "comments or other text beside the lists of articles");
    pass_value(stream);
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
            *entered = enter_envelope(input, json, &fields);
        }
        if (!more || *entered)
            return check;
    }
}

static sy_step report_fault(sy_input *input, json_state *json, sy_json_check check, uint64_t line) {
    sy_stream *stream = input->stream;
    sy_slice read = sy_slice_trim((sy_slice){stream->window.data, check.size});
    uint64_t fault_line = line + sy_slice_count_lines(read);
    bool last = check.status == SY_JSON_INCOMPLETE && (json->depth || fault_line == line);
    if (check.size > SY_MAX_RECORD_BYTES)
        sy_input_error(input, SAYSO_ERROR_LIMIT, line,
                       "the JSON record is longer than the limit of %d MiB",
                       SY_MAX_RECORD_BYTES / SY_MIB);
    else if (check.status == SY_JSON_TOO_DEEP)
        sy_input_error(input, SAYSO_ERROR_LIMIT, line, "JSON is nested deeper than the limit of %d",
                       SY_MAX_NESTING);
    else if (last && (sy_json_is(read, '{') || json->depth || stream->failure.status))
        return sy_input_fail(input, SAYSO_ERROR_INPUT, line,
                             "invalid JSON: the file is cut short in the middle of a record");
    else if (fault_line == line || check.status == SY_JSON_INCOMPLETE)
        sy_input_error(input, SAYSO_ERROR_INPUT, line, "invalid JSON: %s",
                       check.status == SY_JSON_INVALID ? check.cause : "the record does not end");
    else
        sy_input_error(input, SAYSO_ERROR_INPUT, line, "invalid JSON: %s on line %" PRIu64,
                       check.cause, fault_line);
    if (fault_line > line && !json->depth && !is_pretty(stream->window))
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

/* Passes the bracket that opens a list of records or closes what is open, if one stands here. */
static bool pass_bracket(sy_stream *stream, json_state *json) {
    if ((is_inside(json, '[') && sy_json_is(stream->window, ']')) ||
        (is_inside(json, '{') && sy_json_is(stream->window, '}'))) {
        sy_stream_pass(stream, 1);
        json->depth--;
        return true;
    }
    if (is_inside(json, '{') || json->depth == MOST_OPEN || !sy_json_is(stream->window, '['))
        return false;
    sy_slice ahead = sy_stream_peek(stream, 256);
    ahead.size = SY_MIN(ahead.size, 256);
    sy_slice inside = opening_of(ahead, '[');
    if (inside.size && !sy_json_is(inside, '{') && !sy_json_is(inside, '[') &&
        !sy_json_is(inside, ']') && !sy_slice_starts(inside, "null") &&
        sy_slice_line_size(ahead) > 1)
        return false;
    enter(stream, json);
    return true;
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

/* Gives SY_STEP_END for a value that is stepped into or left out. */
static sy_step read_value(sy_input *input, json_state *json, sy_record *record) {
    sy_stream *stream = input->stream;
    bool entered = false;
    record->line = stream->line + 1;
    sy_json_check check = check_value(input, json, &entered);
    if (entered)
        return SY_STEP_END;
    if (check.status != SY_JSON_VALID || check.size > SY_MAX_RECORD_BYTES)
        return report_fault(input, json, check, record->line);
    if (!sy_json_is(stream->window, '{')) {
        pass_bad_record(stream, json);
        return sy_input_skip(input, SAYSO_ERROR_INPUT, record->line,
                             "the record is not a JSON object");
    }
    sy_json_fields fields;
    sy_json_find_fields(input, (sy_slice){stream->window.data, check.size}, &fields);
    if (enter_envelope(input, json, &fields))
        return SY_STEP_END;
    const char *reason = sy_ninjs_reason_to_leave_out(input, &json->ninjs, &fields);
    if (json->ninjs.arena.failed)
        return sy_input_out_of_memory(input);
    sy_step step = reason ? SY_STEP_END : sy_json_fill_record(input, &fields, record);
    if (step == SY_STEP_ARTICLE)
        sy_json_keep(input, fields.object, record, json->kept_seen);
    json->any_article |= step == SY_STEP_ARTICLE;
    sy_stream_pass(stream, check.size);
    if (reason)
        sy_input_leave_out(input, reason);
    else
        probe_dates(input, json, record);
    return step;
}

static sy_step finish(sy_input *input, const json_state *json) {
    if (json->depth)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, input->stream->line + 1,
                             "the file is cut short: its JSON list does not end");
    for (uint32_t i = 0; json->any_article && i < input->options->keep_count; i++)
        if (!json->kept_seen[i])
            return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                                 "no record has the key \"%s\" for --keep",
                                 input->options->keep[i]);
    return SY_STEP_END;
}

static sy_step next_record(sy_input *input, void *state, sy_record *record) {
    json_state *json = state;
    sy_step step = SY_STEP_END;
    while (step == SY_STEP_END) {
        if (!find_value(input->stream))
            return finish(input, json);
        if (pass_bracket(input->stream, json) || pass_remark(input->stream))
            continue;
        if (is_inside(json, '{'))
            read_member(input, json);
        else
            step = read_value(input, json, record);
    }
    return step;
}

static void release(void *state) { sy_arena_free(&((json_state *)state)->ninjs.arena); }

const sy_format sy_format_jsonl = {.name = "jsonl",
                                   .sniff = sniff_lines,
                                   .state_size = sizeof(json_state),
                                   .next = next_record,
                                   .close = release};

const sy_format sy_format_json = {.name = "json",
                                  .sniff = sniff_array,
                                  .state_size = sizeof(json_state),
                                  .next = next_record,
                                  .close = release};
