#include "read/records/csv_header.h"

enum { ROWS_SEARCHED = 30, ROWS_COMPARED = 4, LONGEST_NAME = 60, LIST_BYTES = 600 };

static const char separators[] = {',', ';', '\t', '|', '\0'};

typedef struct {
    int known, text; /* columns with a field's name, and with the text's */
    bool plain;      /* every cell could be a name */
    bool spaced;     /* a space follows a separator, as in prose */
} header_marks;

static sy_field_match match_column(sy_slice name, const char *const *field_names) {
    for (int field = 0; field_names && field < SY_FIELD_COUNT; field++)
        if (field_names[field] && name.size &&
            sy_field_same_name(name, sy_slice_of(field_names[field])))
            return (sy_field_match){(sy_field)field, SY_RANK_CHOSEN, 0};
    sy_field_match match = sy_field_recognize(name);
    if (match.field != SY_FIELD_COUNT && field_names && field_names[match.field])
        return (sy_field_match){SY_FIELD_COUNT, SY_RANK_NONE, 0};
    return match;
}

static header_marks examine(const sy_row *row, const char *const *field_names) {
    header_marks marks = {.plain = row->status <= SY_ROW_UNENDED};
    for (uint32_t i = 0; i < row->count && marks.plain; i++) {
        sy_slice name = sy_row_peek(row, i);
        sy_field field = match_column(name, field_names).field;
        bool sentence =
            name.size && strchr(".?!", name.data[name.size - 1]) && field == SY_FIELD_COUNT;
        marks.known += field != SY_FIELD_COUNT;
        marks.text += field == SY_FIELD_TEXT;
        marks.spaced |= i && sy_slice_starts(row->cells[i], " ");
        marks.plain = name.size <= LONGEST_NAME && (!sentence || name.size < 6 || marks.known > 1);
    }
    return marks;
}

/* How many of the next rows have `count` cells. `*all` says that none of them has not. */
static int count_alike(sy_slice rest, char separator, uint32_t count, sy_row *row, bool *all) {
    int alike = 0;
    *all = true;
    for (int i = 0; i < ROWS_SEARCHED && alike < ROWS_COMPARED && rest.size; i++) {
        sy_row_split(rest, separator, SY_QUOTES_STRICT, row);
        if (row->status == SY_ROW_UNCLOSED) /* a long cell, cut by the end of the head */
            return alike + (row->count > 0);
        if (row->status > SY_ROW_UNENDED)
            sy_row_split(rest, separator, SY_QUOTES_NONE, row);
        bool blank = !sy_row_filled(row);
        alike += !blank && row->count == count;
        *all &= blank || row->count == count || row->status == SY_ROW_UNENDED;
        rest = sy_slice_from(rest, row->size);
    }
    return alike;
}

/* How much the row that starts `rest` looks like a header; 0 for not at all. */
static int score_header(sy_slice rest, char separator, const char *const *field_names, bool first,
                        sy_row *row, bool *sure) {
    sy_row_split(rest, separator, SY_QUOTES_STRICT, row);
    header_marks marks = examine(row, field_names);
    uint32_t count = row->count, filled = sy_row_filled(row);
    if (!marks.plain || !filled || (count > 1) != (separator != '\0'))
        return 0;
    rest = sy_slice_from(rest, row->size);
    bool all, markdown = separator == '|' && !sy_row_peek(row, 0).size;
    int alike = count_alike(rest, separator, count, row, &all);
    if (count == 1) {
        sy_row_split(rest, ',', SY_QUOTES_STRICT, row);
        *sure = first && marks.text && sy_slice_starts(rest, "\"") && row->count == 1 &&
                row->status <= SY_ROW_UNENDED;
        return marks.text ? 2 : 0;
    }
    bool tidy = alike > 0 && all;
    if (markdown || marks.spaced || !first)
        *sure = !markdown &&
                (marks.known > 2 || (marks.text && tidy && (marks.known == 2 || !marks.spaced)));
    else
        *sure = marks.known > 1 || (marks.known && alike) || (tidy && alike + (int)count > 3);
    return 1 + (filled > 1) * 2 + tidy * 2 + marks.known * 4 + (marks.text > 0) * 8;
}

sy_table_shape sy_table_find_shape(sy_slice head, const char *const *field_names, sy_row *row) {
    sy_table_shape shape = {',', 0, false};
    sy_slice rest = head, line;
    int best = 0;
    bool first = true;
    for (int i = 0; i < ROWS_SEARCHED && rest.size; i++) {
        for (size_t k = 0; k < sizeof separators; k++) {
            bool sure = false;
            int score = score_header(rest, separators[k], field_names, first, row, &sure);
            if (score > best && (sure || !shape.sure)) {
                shape = (sy_table_shape){separators[k], head.size - rest.size, sure};
                best = score;
            }
        }
        sy_slice_line(&rest, &line);
        line = sy_slice_trim(line);
        first = first &&
                (!line.size || sy_slice_starts(line, "sep=") || sy_slice_starts(line, "\"sep="));
    }
    return shape;
}

bool sy_looks_like_table(sy_slice head, const char *const *field_names) {
    sy_row row;
    return sy_table_find_shape(head, field_names, &row).sure;
}

static void list_columns(const sy_row *header, sy_buffer *list) {
    for (uint32_t i = 0; i < header->count; i++) {
        sy_slice name = sy_row_peek(header, i);
        if (list->size > LIST_BYTES) {
            sy_buffer_format(list, " and %u more", header->count - i);
            return;
        }
        if (name.size)
            sy_buffer_format(list, "%s\"%.*s\"", list->size ? ", " : "",
                             (int)SY_MIN(name.size, LONGEST_NAME), name.data);
    }
}

static bool has_column(const sy_row *header, const char *name) {
    for (uint32_t i = 0; i < header->count; i++)
        if (sy_slice_is(sy_row_peek(header, i), name))
            return true;
    return false;
}

static sy_step refuse(sy_input *input, const sy_row *header, uint64_t line, sy_field field,
                      bool several) {
    sy_buffer list = {0};
    list_columns(header, &list);
    const char *wanted = input->field_names[field], *columns = sy_buffer_string(&list);
    if (wanted)
        sy_input_error(input, SAYSO_ERROR_INPUT, line,
                       "the table has %s column \"%s\" for --field %s; its columns are %s",
                       several ? "more than one" : "no", wanted, sy_field_name(field), columns);
    else if (!several && has_column(header, "media_name") && has_column(header, "publish_date"))
        sy_input_error(input, SAYSO_ERROR_INPUT, line,
                       "the table is a Media Cloud list, which holds no article text; its columns "
                       "are %s",
                       columns);
    else
        sy_input_error(input, SAYSO_ERROR_INPUT, line,
                       "%s; choose one with --field text=NAME. The columns are %s",
                       several ? "the table is ambiguous: more than one column could hold the text"
                               : "no column of the table has a usual name for the text",
                       columns);
    sy_buffer_free(&list);
    return SY_STEP_FAILED;
}

sy_step sy_table_choose_columns(sy_input *input, const sy_row *header, uint64_t line,
                                int32_t columns[SY_FIELD_COUNT]) {
    for (int field = SY_FIELD_TEXT; field >= 0; field--) {
        const char *wanted = input->field_names[field];
        sy_field_match best = {SY_FIELD_COUNT, SY_RANK_NONE, INT32_MAX};
        bool several = false;
        columns[field] = SAYSO_NONE;
        for (uint32_t i = 0; i < header->count; i++) {
            sy_slice name = sy_row_peek(header, i);
            sy_field_match match = match_column(name, input->field_names);
            if (wanted && name.size && sy_field_same_name(name, sy_slice_of(wanted)))
                match = sy_slice_is(name, wanted)
                            ? (sy_field_match){(sy_field)field, SY_RANK_CHOSEN, 0}
                            : (sy_field_match){(sy_field)field, SY_RANK_USUAL, 1};
            if (match.field != (sy_field)field)
                continue;
            several = match.rank == best.rank || (several && match.rank > best.rank);
            if (match.order < best.order) {
                best = match;
                columns[field] = (int32_t)i;
            }
        }
        if ((wanted || field == SY_FIELD_TEXT) && (several || columns[field] == SAYSO_NONE))
            return refuse(input, header, line, (sy_field)field, several);
    }
    for (uint32_t i = 0; i < header->count && !input->field_names[SY_FIELD_TEXT]; i++)
        if (i != (uint32_t)columns[SY_FIELD_TEXT] &&
            match_column(sy_row_peek(header, i), input->field_names).field == SY_FIELD_TEXT)
            sy_field_tell_other_text(input, line,
                                     sy_row_peek(header, (uint32_t)columns[SY_FIELD_TEXT]),
                                     sy_row_peek(header, i));
    return SY_STEP_ARTICLE;
}

/* The column that is spelled the most like `wanted`, or the header's count. */
static uint32_t find_column(const sy_row *header, sy_slice wanted, bool *several) {
    uint32_t found = header->count;
    int best = 0;
    for (uint32_t i = 0; i < header->count; i++) {
        sy_slice name = sy_row_peek(header, i);
        int likeness = (name.size && sy_field_same_name(name, wanted)) +
                       (name.size == wanted.size && !memcmp(name.data, wanted.data, name.size));
        if (likeness && likeness >= best) {
            *several = likeness == best;
            best = likeness;
            found = i;
        }
    }
    return found;
}

sy_step sy_table_find_kept(sy_input *input, const sy_row *header, uint64_t line, uint32_t *kept) {
    for (uint32_t i = 0; i < input->options->keep_count; i++) {
        const char *wanted = input->options->keep[i];
        bool several = false;
        kept[i] = find_column(header, sy_slice_of(wanted), &several);
        if (kept[i] < header->count && !several)
            continue;
        sy_buffer list = {0};
        list_columns(header, &list);
        sy_input_error(input, SAYSO_ERROR_INPUT, line,
                       "the table has %s column \"%s\" for --keep; its columns are %s",
                       several ? "more than one" : "no", wanted, sy_buffer_string(&list));
        sy_buffer_free(&list);
        return SY_STEP_FAILED;
    }
    return SY_STEP_ARTICLE;
}
