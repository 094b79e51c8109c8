/* Answers as CSV. */
#include "archive/csv.h"

#include "base/arena.h"
#include "base/decimal.h"
#include "write/escape.h"

void sy_csv_cell(sy_buffer *out, const char *text) {
    sy_csv_string(out, text);
    sy_buffer_add_byte(out, ',');
}

void sy_csv_number_cell(sy_buffer *out, int64_t number) {
    if (number >= 0)
        sy_buffer_add_number(out, (uint64_t)number);
    sy_buffer_add_byte(out, ',');
}

void sy_csv_list_cell(sy_buffer *out, const char *const *items, uint32_t count) {
    sy_buffer list = {0};
    for (uint32_t i = 0; i < count; i++)
        sy_buffer_format(&list, "%s%s", i ? "; " : "", items[i]);
    sy_csv_cell(out, sy_buffer_string(&list));
    out->failed |= list.failed;
    sy_buffer_free(&list);
}

void sy_csv_end_line(sy_buffer *out) {
    if (!out->failed)
        out->data[out->size - 1] = '\n';
}

void sy_csv_row_cells(sy_buffer *out, const sayso_row *row) {
    bool stated = row->statement != SAYSO_NONE;
    const char *first[] = {row->id,
                           row->outlet,
                           row->date,
                           row->speaker,
                           stated ? sayso_stance_name(row->stance) : NULL,
                           row->text,
                           row->context};
    const char *second[] = {row->kind == SAYSO_NONE ? NULL : sayso_kind_name((sayso_kind)row->kind),
                            row->role,
                            row->organization,
                            row->via,
                            stated ? sayso_form_name(row->form) : NULL,
                            stated ? sayso_mode_name(row->mode) : NULL};
    for (size_t i = 0; i < SY_COUNT(first); i++)
        sy_csv_cell(out, first[i]);
    sy_csv_number_cell(out, row->source ? row->source : SAYSO_NONE);
    for (size_t i = 0; i < SY_COUNT(second); i++)
        sy_csv_cell(out, second[i]);
    sy_add_decimal(out, row->confidence, 3);
    sy_buffer_add_byte(out, ',');
    sy_csv_number_cell(out, row->article);
    sy_csv_number_cell(out, row->copy_of ? row->copy_of : SAYSO_NONE);
    sy_csv_cell(out, row->title);
    sy_csv_cell(out, row->section);
    sy_csv_cell(out, row->url);
    sy_csv_cell(out, sayso_sector_name(row->sector));
    sy_csv_cell(out, sayso_anonymity_name(row->anonymity));
    sy_csv_number_cell(out, row->within);
    sy_csv_list_cell(out, row->co_speakers, row->co_speaker_count);
}

void sy_rows_csv(sy_buffer *out, const sayso_rows *rows) {
    sy_buffer_add_string(out, SY_CSV_ROW_COLUMNS "\n");
    for (uint32_t i = 0; i < rows->row_count; i++) {
        sy_csv_row_cells(out, &rows->rows[i]);
        sy_csv_end_line(out);
    }
}
