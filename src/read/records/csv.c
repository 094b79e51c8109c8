#include "read/records/csv.h"

#include <inttypes.h>

#include "read/common/input.h"

enum { ROWS_TRIED_AFTER_A_CUT = 3 };

static bool sniff(sy_slice head) { return sy_looks_like_table(head, NULL); }

/* Splits the row at the start of the stream, reading on until it ends or is past the limit. */
static void split(sy_stream *stream, sy_csv *csv, sy_quoting quoting) {
    sy_row *row = &csv->row;
    do
        sy_row_split(stream->window, csv->separator, quoting, row);
    while ((row->status == SY_ROW_UNENDED || row->status == SY_ROW_UNCLOSED) &&
           stream->window.size <= SY_MAX_RECORD_BYTES && sy_stream_widen(stream));
    if (row->status == SY_ROW_UNENDED ||
        row->status == SY_ROW_UNCLOSED) /* the window may have moved */
        sy_row_split(stream->window, csv->separator, quoting, row);
}

static bool fits(const sy_csv *csv) {
    return csv->row.status <= SY_ROW_UNENDED && csv->row.count >= csv->width &&
           sy_row_filled(&csv->row) <= csv->width;
}

/* Reads the row as RFC 4180 has it or, failing that, as a careless program wrote it. */
static void split_any_way(sy_input *input, sy_csv *csv) {
    sy_stream *stream = input->stream;
    if (csv->unquoted && (split(stream, csv, SY_QUOTES_NONE), fits(csv)))
        return;
    split(stream, csv, SY_QUOTES_STRICT);
    sy_row_status status = csv->row.status;
    if (status <= SY_ROW_UNENDED || stream->window.size > SY_MAX_RECORD_BYTES)
        return;
    if (csv->separator == '\t' || csv->separator == '|' ||
        (!csv->separator && status == SY_ROW_STRAY)) {
        split(stream, csv, SY_QUOTES_NONE);
        if ((csv->unquoted = fits(csv)))
            return;
    }
    if (status == SY_ROW_STRAY && stream->offset >= csv->lenient_from) {
        split(stream, csv, SY_QUOTES_LENIENT);
        if (fits(csv)) {
            sy_input_notice(input, SAYSO_NOTICE_REPAIRED, stream->line + 1,
                            "quotation marks inside a quoted cell are not doubled; read as text");
            return;
        }
        bool open = csv->row.status == SY_ROW_UNCLOSED;
        csv->lenient_from = stream->offset + (open ? stream->window.size : csv->row.size / 2);
    }
    split(stream, csv, SY_QUOTES_STRICT);
}

/* Passes a row of any length. */
static void pass_row(sy_stream *stream, char separator) {
    bool quoted = false, may_open = true;
    for (sy_slice window; (window = sy_stream_peek(stream, 1)).size;) {
        for (size_t at = 0; at < window.size; at++) {
            char byte = window.data[at];
            if (!quoted && (byte == '\n' || byte == '\r')) {
                sy_stream_pass(stream, at + 1);
                return;
            }
            bool toggles = byte == '"' && (quoted || may_open);
            quoted = quoted != toggles;
            may_open = toggles || byte == separator;
        }
        sy_stream_pass(stream, window.size);
    }
}

static bool reads_as_prose(const sy_row *row) {
    return row->count > 1 && sy_slice_starts(row->cells[1], " ");
}

/* After a cell that never closes, the lines are either later rows or that cell's paragraphs. */
static bool are_rows(sy_csv *csv, sy_slice rest) {
    int count = 0;
    for (; rest.size && count < ROWS_TRIED_AFTER_A_CUT; rest = sy_slice_from(rest, csv->row.size)) {
        sy_row_split(rest, csv->separator, SY_QUOTES_STRICT, &csv->row);
        if (csv->row.status == SY_ROW_WHOLE && !sy_row_filled(&csv->row))
            continue;
        if (csv->row.status != SY_ROW_WHOLE || !fits(csv) || reads_as_prose(&csv->row))
            return false;
        count++;
    }
    return count > 0 && csv->width > 1;
}

static sy_step report_broken_row(sy_input *input, sy_csv *csv, uint64_t line) {
    sy_stream *stream = input->stream;
    sy_row_status status = csv->row.status;
    size_t fault = csv->row.size, line_start = fault;
    sy_slice rest = sy_slice_from(stream->window, fault), rest_of_line;
    sy_slice_line(&rest, &rest_of_line);
    if (status == SY_ROW_UNCLOSED && !are_rows(csv, rest))
        return sy_input_fail(
            input, SAYSO_ERROR_INPUT, line,
            "the file is cut short inside a quoted cell, or the cell is not closed");
    while (line_start && !strchr("\r\n", stream->window.data[line_start - 1]))
        line_start--;
    /* A stray mark on a later line opens a cell of the next row. */
    bool left_open =
        status == SY_ROW_STRAY && line_start && stream->window.data[fault - 1] == csv->separator;
    sy_stream_pass(stream, left_open ? line_start : stream->window.size - rest.size);
    if (status == SY_ROW_TOO_WIDE)
        return sy_input_skip(input, SAYSO_ERROR_LIMIT, line,
                             "the row has more cells than the limit of %d", SY_MAX_COLUMNS);
    if (stream->line > line)
        return sy_input_skip(input, SAYSO_ERROR_INPUT, line,
                             "a quoted cell is not closed, or holds a quotation mark that is not "
                             "doubled; skipped to line %" PRIu64,
                             stream->line + 1);
    return sy_input_skip(
        input, SAYSO_ERROR_INPUT, line,
        "a quoted cell is not closed, or holds a quotation mark that is not doubled");
}

static sy_step read_header(sy_input *input, sy_csv *csv) {
    sy_stream *stream = input->stream;
    sy_slice head = sy_stream_peek(stream, SY_SNIFF_BYTES);
    head.size = SY_MIN(head.size, SY_SNIFF_BYTES);
    sy_table_shape shape = sy_table_find_shape(head, input->field_names, &csv->row);
    csv->separator = shape.separator;
    csv->started = true;
    sy_stream_pass(stream, shape.offset);
    split(stream, csv, SY_QUOTES_STRICT);
    if (csv->row.status == SY_ROW_TOO_WIDE)
        return sy_input_fail(input, SAYSO_ERROR_LIMIT, stream->line + 1,
                             "the table has more columns than the limit of %d", SY_MAX_COLUMNS);
    if (!sy_input_check_text(input, (sy_slice){stream->window.data, csv->row.size},
                             stream->line + 1) ||
        sy_table_choose_columns(input, &csv->row, stream->line + 1, csv->columns) ==
            SY_STEP_FAILED ||
        sy_table_find_kept(input, &csv->row, stream->line + 1, csv->kept) == SY_STEP_FAILED)
        return SY_STEP_FAILED;
    csv->width = csv->row.count;
    sy_row_text(&csv->row, (uint32_t)csv->columns[SY_FIELD_TEXT], &csv->text_name);
    sy_stream_pass(stream, csv->row.size);
    return csv->text_name.failed ? sy_input_out_of_memory(input) : SY_STEP_ARTICLE;
}

/* A date such as 03/04/2024 sends the reader ahead, for one that shows which is the month. */
static void probe_dates(sy_input *input, sy_csv *csv, const sy_record *record) {
    if (csv->dates_probed || !sy_input_needs_date_order(input, record))
        return;
    csv->dates_probed = true;
    sy_slice rest = sy_stream_peek(input->stream, SY_DATE_PROBE_BYTES);
    for (; rest.size; rest = sy_slice_from(rest, csv->row.size)) {
        sy_row_split(rest, csv->separator, csv->unquoted ? SY_QUOTES_NONE : SY_QUOTES_STRICT,
                     &csv->row);
        if (csv->row.status > SY_ROW_UNENDED || (csv->row.status && !input->stream->ended))
            return;
        sy_input_note_date(input, sy_row_peek(&csv->row, (uint32_t)csv->columns[SY_FIELD_DATE]));
    }
}

static sy_step fill_record(sy_input *input, sy_csv *csv, sy_record *record) {
    const sy_row *row = &csv->row;
    if (sy_row_filled(row) > csv->width && !csv->is_sheet)
        return sy_input_skip(input, SAYSO_ERROR_INPUT, record->line,
                             "the row has %u cells and the header %u; a cell that holds the "
                             "separator must be in quotation marks",
                             row->count, csv->width);
    if (row->status == SY_ROW_UNENDED && (row->count < csv->width || input->stream->failure.status))
        return sy_input_fail(input, SAYSO_ERROR_INPUT, record->line,
                             "the file is cut short: its last row has %u of %u cells", row->count,
                             csv->width);
    if (!sy_input_check_text(input, (sy_slice){input->stream->window.data, row->size},
                             record->line))
        return SY_STEP_SKIPPED;
    if (sy_field_is_null(sy_row_peek(row, (uint32_t)csv->columns[SY_FIELD_TEXT])))
        return sy_input_skip(input, SAYSO_ERROR_INPUT, record->line,
                             "the row has no text in the column \"%s\"", csv->text_name.data);
    for (uint32_t i = 0; i < input->options->keep_count; i++) {
        sy_buffer_truncate(&csv->scratch, 0);
        sy_row_text(row, csv->kept[i], &csv->scratch);
        sy_input_keep(input, record, i, sy_slice_of_buffer(&csv->scratch));
    }
    for (int field = 0; field < SY_FIELD_COUNT; field++) {
        sy_buffer_truncate(&csv->scratch, 0);
        if (csv->columns[field] != SAYSO_NONE)
            sy_row_text(row, (uint32_t)csv->columns[field], &csv->scratch);
        if (field != SY_FIELD_TEXT && !sy_field_is_null(sy_slice_of_buffer(&csv->scratch)))
            sy_field_set(record, (sy_field)field, sy_slice_of_buffer(&csv->scratch));
    }
    if (csv->scratch.failed)
        return sy_input_out_of_memory(input);
    sy_slice text = sy_slice_of_buffer(&csv->scratch); /* the last field */
    if (sy_field_is_html(text))
        return sy_field_set_html(input, record, text);
    sy_record_add_text(record, text);
    return SY_STEP_ARTICLE;
}

/* Tables that were joined repeat their header. */
static bool is_header_again(const sy_csv *csv) {
    return sy_slice_is(sy_row_peek(&csv->row, (uint32_t)csv->columns[SY_FIELD_TEXT]),
                       sy_buffer_string(&csv->text_name));
}

/* False at the end of the stream. */
static bool pass_blank_lines(sy_stream *stream) {
    for (sy_slice window; (window = sy_stream_peek(stream, 1)).size;) {
        size_t size = sy_slice_span(window, "\r\n");
        sy_stream_pass(stream, size);
        if (size < window.size)
            return true;
    }
    return false;
}

sy_step sy_csv_next(sy_input *input, sy_csv *csv, sy_record *record) {
    sy_stream *stream = input->stream;
    if (!csv->started && read_header(input, csv) == SY_STEP_FAILED)
        return SY_STEP_FAILED;
    while (pass_blank_lines(stream)) {
        record->line = stream->line + 1;
        split_any_way(input, csv);
        bool open = csv->row.status == SY_ROW_UNCLOSED || csv->row.status == SY_ROW_UNENDED;
        if ((open ? stream->window.size : csv->row.size) > SY_MAX_RECORD_BYTES) {
            pass_row(stream, csv->separator);
            return sy_input_skip(input, SAYSO_ERROR_LIMIT, record->line,
                                 "the row is longer than the limit of %d MiB, or a quoted cell is "
                                 "not closed",
                                 SY_MAX_RECORD_BYTES / SY_MIB);
        }
        if (csv->row.status > SY_ROW_UNENDED)
            return report_broken_row(input, csv, record->line);
        bool empty = !sy_row_filled(&csv->row) || is_header_again(csv) ||
                     (csv->row.count == 1 && sy_slice_among(csv->row.cells[0], "\x1A|```"));
        sy_step step = empty ? SY_STEP_END : fill_record(input, csv, record);
        sy_stream_pass(stream, csv->row.size);
        if (!empty) {
            probe_dates(input, csv, record);
            return step;
        }
    }
    return SY_STEP_END;
}

void sy_csv_free(sy_csv *csv) {
    sy_buffer_free(&csv->text_name);
    sy_buffer_free(&csv->scratch);
}

static sy_step next_row(sy_input *input, void *state, sy_record *record) {
    return sy_csv_next(input, state, record);
}

static void release(void *state) { sy_csv_free(state); }

const sy_format sy_format_csv = {.name = "csv",
                                 .sniff = sniff,
                                 .state_size = sizeof(sy_csv),
                                 .next = next_row,
                                 .close = release};
