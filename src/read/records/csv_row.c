#include "read/records/csv_row.h"

static size_t pass_spaces(sy_slice text, size_t at) {
    while (at < text.size && text.data[at] == ' ')
        at++;
    return at;
}

static bool ends_cell(sy_slice text, size_t at, char separator) {
    return at == text.size || text.data[at] == '\n' || text.data[at] == '\r' ||
           (separator && text.data[at] == separator);
}

/* In `"No", he said` the mark is followed by a comma, and yet the cell goes on. */
static bool goes_on_as_prose(sy_slice text, size_t at) {
    return at + 2 < text.size && text.data[at] == ',' && text.data[at + 1] == ' ' &&
           text.data[at + 2] != '"';
}

/* Returns where the cell that opens at `start` ends, or sets the row's fault. */
static size_t pass_quoted(sy_slice text, size_t start, char separator, sy_row *row) {
    bool lenient = row->quoting == SY_QUOTES_LENIENT, spans_lines = false;
    for (size_t at = start + 1;;) {
        const char *found = at < text.size ? memchr(text.data + at, '"', text.size - at) : NULL;
        if (!found) {
            row->status = SY_ROW_UNCLOSED;
            return start;
        }
        size_t mark = (size_t)(found - text.data), after = pass_spaces(text, mark + 1);
        spans_lines |=
            lenient && sy_slice_line_size((sy_slice){text.data + at, mark - at}) < mark - at;
        at = mark + 1;
        if (!lenient && at < text.size && text.data[at] == '"') {
            at++;
        } else if (lenient && (text.data[mark - 1] == '\\' || goes_on_as_prose(text, after))) {
            continue;
        } else if (ends_cell(text, after, separator)) {
            return after;
        } else if (!lenient || (spans_lines && text.data[mark - 1] == separator)) {
            row->status =
                SY_ROW_STRAY; /* or it opens a later row's cell, after one that was left open */
            return mark;
        }
    }
}

void sy_row_split(sy_slice text, char separator, sy_quoting quoting, sy_row *row) {
    row->status = SY_ROW_WHOLE;
    row->quoting = quoting;
    row->count = 0;
    size_t at = 0;
    for (;; at++) {
        size_t start = at, first = pass_spaces(text, at);
        if (row->count == SY_MAX_COLUMNS)
            row->status = SY_ROW_TOO_WIDE;
        else if (quoting != SY_QUOTES_NONE && first < text.size && text.data[first] == '"')
            at = pass_quoted(text, start = first, separator, row);
        else
            while (!ends_cell(text, at, separator))
                at++;
        row->size = at;
        if (row->status)
            return;
        row->cells[row->count++] = (sy_slice){text.data + start, at - start};
        if (at == text.size || !separator || text.data[at] != separator)
            break;
    }
    sy_slice rest = sy_slice_from(text, at);
    bool ended = sy_slice_take(&rest, "\r");
    ended |= sy_slice_take(&rest, "\n");
    row->status = ended ? SY_ROW_WHOLE : SY_ROW_UNENDED;
    row->size = text.size - rest.size;
}

static bool is_quoted(const sy_row *row, uint32_t index) {
    return row->quoting != SY_QUOTES_NONE && sy_slice_starts(row->cells[index], "\"");
}

sy_slice sy_row_peek(const sy_row *row, uint32_t index) {
    if (index >= row->count)
        return sy_slice_of(NULL);
    sy_slice cell = sy_slice_trim(row->cells[index]);
    return is_quoted(row, index) ? sy_slice_trim((sy_slice){cell.data + 1, cell.size - 2}) : cell;
}

void sy_row_text(const sy_row *row, uint32_t index, sy_buffer *out) {
    sy_slice cell = sy_row_peek(row, index);
    if (!cell.size || !sy_buffer_reserve(out, cell.size))
        return;
    bool quoted = is_quoted(row, index), lenient = row->quoting == SY_QUOTES_LENIENT;
    char *into = out->data + out->size;
    for (size_t at = 0; at < cell.size; at++) {
        char byte = cell.data[at];
        if (byte == '"' || byte == '\\' || byte == '\r') {
            char next = at + 1 < cell.size ? cell.data[at + 1] : '\0';
            bool pair =
                byte == '\r' ? next == '\n' : quoted && next == '"' && (lenient || byte == '"');
            at += pair;
            byte = byte == '\r' ? '\n' : cell.data[at];
        }
        *into++ = byte == SY_BREAK_IN_CELL ? '\n' : byte;
    }
    *into = '\0';
    out->size = (size_t)(into - out->data);
}

uint32_t sy_row_filled(const sy_row *row) {
    uint32_t count = row->count;
    while (count && !sy_row_peek(row, count - 1).size)
        count--;
    return count;
}
