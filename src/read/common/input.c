/* What the reader does for every format: messages, notices and decoding. */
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
