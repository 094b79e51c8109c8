/* Excel workbooks. Each sheet is streamed as CSV, a line for each row, and read as any table is. */
#include "base/error.h"
#include "read/common/input.h"
#include "read/records/csv.h"
#include "read/records/workbook.h"

enum { LAST_ROW = 1048576 };

typedef struct {
    sy_input *input;
    const char *file_name;
    sy_stream *file_stream;
    sy_workbook book;
    uint32_t next_sheet, shown_sheets;
    sy_buffer name; /* of the open sheet, after the file's */
    sy_xml *xml;
    sy_stream rows;
    sy_buffer row, value, number;
    size_t row_given;
    uint64_t row_count;  /* of those that have been written */
    sayso_error no_text; /* why the first sheet with something in it held no articles */
    bool found_table;
    sy_csv csv;
} xlsx_state;

/* The index that "AB12" names, or `usual`. */
static uint32_t column_of(const char *reference, uint32_t usual) {
    uint32_t number = 0;
    for (; reference && sy_ascii_letter(*reference) && number <= SY_MAX_COLUMNS; reference++)
        number = number * 26 + (uint32_t)(sy_ascii_lower(*reference) - 'a') + 1;
    return SY_MAX(number, usual + 1) - 1;
}

static uint64_t number_in(const sy_xml_event *event, const char *name) {
    sy_slice digits = sy_xml_value(event, name);
    uint64_t number;
    sy_slice_number(&digits, &number);
    return number;
}

static sy_slice read_cell(xlsx_state *self, const sy_xml_event *event) {
    sy_slice type = sy_xml_value(event, "t");
    bool shared = sy_slice_is(type, "s"), truth = sy_slice_is(type, "b"),
         numeric = !type.size || sy_slice_is(type, "n");
    uint64_t style = number_in(event, "s");
    sy_buffer_truncate(&self->value, 0);
    if (!sy_workbook_read_text(self->xml, event->depth, &self->value))
        sy_error_set(&self->rows.failure, SAYSO_ERROR_LIMIT, SY_TOO_LONG_MESSAGE);
    sy_slice value = sy_slice_of_buffer(&self->value);
    if (!value.size || (shared && sy_workbook_string(&self->book, value, &value)))
        return value;
    if (shared)
        sy_error_set(&self->rows.failure, SAYSO_ERROR_INPUT,
                     "the workbook is damaged: a cell's text is missing");
    if (!numeric)
        return truth ? sy_slice_of(sy_slice_is(value, "0") ? "FALSE" : "TRUE") : value;
    sy_buffer_truncate(&self->number, 0);
    sy_workbook_add_number(&self->book, value, style, &self->number);
    return sy_slice_of_buffer(&self->number);
}

static void add_quoted(sy_slice cell, sy_buffer *row) {
    sy_buffer_add_byte(row, '"');
    for (size_t at = 0; at < cell.size; at++) {
        char byte = cell.data[at];
        at += byte == '\r' && at + 1 < cell.size && cell.data[at + 1] == '\n';
        if (byte == '"')
            sy_buffer_add_byte(row, '"');
        sy_buffer_add_byte(row, byte == '\r' || byte == '\n' ? SY_BREAK_IN_CELL : byte);
    }
    sy_buffer_add_byte(row, '"');
}

static void write_row(xlsx_state *self, const sy_xml_event *event) {
    sayso_error *failure = &self->rows.failure;
    uint64_t number = SY_MIN(number_in(event, "r"), LAST_ROW);
    while (++self->row_count < number)
        sy_buffer_add_byte(&self->row, '\n');
    uint32_t depth = event->depth, separators = 0;
    for (uint32_t column = 0; !failure->status && (event = sy_xml_child(self->xml, depth));
         column++) {
        column = column_of(sy_xml_attribute(event, "r"), column);
        sy_slice cell = read_cell(self, event);
        if (!cell.size)
            continue;
        if (column >= SY_MAX_COLUMNS || self->row.size + cell.size > SY_MAX_RECORD_BYTES) {
            sy_error_set(failure, SAYSO_ERROR_LIMIT,
                         "a row is past the limit of %d columns or %d MiB", SY_MAX_COLUMNS,
                         SY_MAX_RECORD_BYTES / SY_MIB);
            return;
        }
        for (; separators < column; separators++)
            sy_buffer_add_byte(&self->row, ',');
        add_quoted(cell, &self->row);
    }
    sy_buffer_add_byte(&self->row, '\n');
}

/* False at the end of the sheet, or with the stream's failure set. */
static bool next_row(xlsx_state *self) {
    sayso_error *failure = &self->rows.failure;
    const sy_xml_event *event;
    sy_buffer_truncate(&self->row, 0);
    self->row_given = 0;
    while ((event = sy_xml_next(self->xml)) &&
           !(event->kind == SY_XML_START && sy_xml_is(event, "row") && event->depth == 3))
        continue;
    if (event)
        write_row(self, event);
    if (sy_xml_failed(self->xml))
        *failure = *sy_xml_fault(self->xml);
    if (self->row.failed || self->value.failed || self->number.failed)
        sy_error_set(failure, SAYSO_ERROR_MEMORY, "out of memory");
    /* Any number of cells may share one long string. */
    return event && !failure->status &&
           sy_budget_spend(self->input->package->budget, self->row.size, failure);
}

static size_t pull_rows(sy_stream *stream, char *into, size_t room) {
    xlsx_state *self = stream->source;
    if (self->row_given == self->row.size && !next_row(self))
        return 0;
    size_t size = SY_MIN(room, self->row.size - self->row_given);
    memcpy(into, self->row.data + self->row_given, size);
    self->row_given += size;
    return size;
}

static void close_sheet(xlsx_state *self) {
    sy_xml_free(self->xml);
    self->xml = NULL;
    sy_stream_close(&self->rows);
    sy_csv_free(&self->csv);
    self->input->name = self->file_name;
    self->input->stream = self->file_stream;
}

/* Leaves `xml` NULL for a sheet that is passed over. */
static sy_step open_sheet(xlsx_state *self, const sy_sheet *sheet) {
    sy_input *input = self->input;
    if (sheet->hidden) {
        sy_input_notice(input, SAYSO_NOTICE_LEFT_OUT, 0, "left out a hidden sheet");
        return SY_STEP_END;
    }
    if (sy_package_open_part(input, sheet->path, &self->xml) == SY_STEP_FAILED)
        return SY_STEP_FAILED;
    sy_buffer_truncate(&self->name, 0);
    sy_buffer_format(&self->name, "%s/%s", self->file_name, sheet->name);
    if (self->name.failed)
        return sy_input_out_of_memory(input);
    self->row_given = self->row.size;
    self->row_count = 0;
    self->rows = (sy_stream){.window = sy_slice_of(NULL), .pull = pull_rows, .source = self};
    memset(&self->csv, 0, sizeof self->csv);
    self->csv.is_sheet = true;
    input->stream = &self->rows;
    input->name = self->shown_sheets > 1 ? self->name.data : self->file_name;
    sy_slice head = sy_stream_peek(&self->rows, SY_SNIFF_BYTES);
    if (self->rows.ended && !self->rows.failure.status && !sy_slice_trim(head).size)
        close_sheet(self);
    return SY_STEP_END;
}

/* A sheet of notes or sums is no fault, so long as another holds the articles. */
static sy_step step_sheet(xlsx_state *self, sy_record *record) {
    sy_input *input = self->input;
    sy_step step = sy_csv_next(input, &self->csv, record);
    bool no_text = self->csv.columns[SY_FIELD_TEXT] == SAYSO_NONE;
    self->found_table |= !no_text;
    if (step == SY_STEP_ARTICLE || step == SY_STEP_SKIPPED)
        return step;
    if (self->rows.failure.status)
        return SY_STEP_FAILED;
    if (no_text && !self->no_text.status)
        self->no_text = input->error;
    if (no_text && self->shown_sheets > 1)
        sy_input_notice(input, SAYSO_NOTICE_LEFT_OUT, 0,
                        "left out this sheet, which has no column of text");
    close_sheet(self);
    return step == SY_STEP_FAILED && !no_text ? SY_STEP_SKIPPED : SY_STEP_END;
}

static sy_step open_workbook(sy_input *input, xlsx_state *self) {
    if (!input->package)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "the file is not an XLSX workbook");
    self->input = input;
    self->file_name = input->name;
    self->file_stream = input->stream;
    if (sy_workbook_read(input->package, &self->book))
        return sy_input_fail(input, self->book.damage.status, 0, "%s", self->book.damage.message);
    for (uint32_t i = 0; i < self->book.sheets.count; i++)
        self->shown_sheets += !self->book.sheets.items[i].hidden;
    return SY_STEP_END;
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    xlsx_state *self = state;
    sy_step step = self->input ? SY_STEP_END : open_workbook(input, self);
    while (step == SY_STEP_END && (self->xml || self->next_sheet < self->book.sheets.count))
        step = self->xml ? step_sheet(self, record)
                         : open_sheet(self, &self->book.sheets.items[self->next_sheet++]);
    if (step != SY_STEP_END || self->found_table || !self->no_text.status)
        return step;
    input->error = self->no_text;
    return SY_STEP_FAILED;
}

static void release(void *state) {
    xlsx_state *self = state;
    if (self->input)
        close_sheet(self);
    sy_workbook_free(&self->book);
    sy_buffer_free(&self->name);
    sy_buffer_free(&self->row);
    sy_buffer_free(&self->value);
    sy_buffer_free(&self->number);
}

const sy_format sy_format_xlsx = {.name = "xlsx",
                                  .raw = true,
                                  .state_size = sizeof(xlsx_state),
                                  .next = next_article,
                                  .close = release};
