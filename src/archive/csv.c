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

static void add_bool_cell(sy_buffer *out, bool value) {
    sy_csv_cell(out, value ? "true" : "false");
}

static void add_share_cell(sy_buffer *out, float share) {
    sy_add_decimal(out, share, 3);
    sy_buffer_add_byte(out, ',');
}

static void add_list_cell(sy_buffer *out, const char *const *items, uint32_t count) {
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

void sy_csv_row_cells(sy_buffer *out, const void *item) {
    const sayso_row *row = item;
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
    add_share_cell(out, row->confidence);
    sy_csv_number_cell(out, row->article);
    sy_csv_number_cell(out, row->copy_of ? row->copy_of : SAYSO_NONE);
    sy_csv_cell(out, row->title);
    sy_csv_cell(out, row->section);
    sy_csv_cell(out, row->url);
    sy_csv_cell(out, sayso_sector_name(row->sector));
    sy_csv_cell(out, sayso_anonymity_name(row->anonymity));
    sy_csv_number_cell(out, row->within);
    add_list_cell(out, row->co_speakers, row->co_speaker_count);
}

void sy_csv_entry_cells(sy_buffer *out, const void *item) {
    const sayso_entry *entry = item;
    sy_csv_number_cell(out, entry->article);
    sy_csv_number_cell(out, entry->copy_of ? entry->copy_of : SAYSO_NONE);
    sy_csv_number_cell(out, entry->version);
    const char *cells[] = {entry->id,      entry->title, entry->outlet, entry->date,
                           entry->section, entry->url,   entry->file,   entry->model};
    for (size_t i = 0; i < SY_COUNT(cells); i++)
        sy_csv_cell(out, cells[i]);
    sy_csv_number_cell(out, entry->statements);
    sy_csv_cell(out, entry->release);
    add_bool_cell(out, entry->analyzed);
}

void sy_csv_profile_cells(sy_buffer *out, const void *item) {
    const sayso_profile *profile = item;
    sy_csv_number_cell(out, profile->source);
    const char *cells[] = {profile->name, sayso_kind_name(profile->kind), profile->role,
                           profile->organization};
    for (size_t i = 0; i < SY_COUNT(cells); i++)
        sy_csv_cell(out, cells[i]);
    add_list_cell(out, profile->tags, profile->tag_count);
    sy_csv_number_cell(out, profile->statements);
    sy_csv_number_cell(out, profile->articles);
    sy_csv_cell(out, sayso_sector_name(profile->sector));
}

void sy_csv_correction_cells(sy_buffer *out, const void *item) {
    const sayso_correction *correction = item;
    sy_csv_number_cell(out, correction->correction);
    sy_csv_cell(out, correction->time);
    sy_csv_cell(out, sayso_action_name(correction->action));
    sy_csv_cell(out, correction->summary);
    add_bool_cell(out, correction->undone);
}

void sy_csv_appearance_cells(sy_buffer *out, const void *item) {
    const sayso_appearance *appearance = item;
    sy_csv_row_cells(out, &appearance->row);
    sy_csv_cell(out, sayso_relation_name(appearance->relation));
    add_share_cell(out, appearance->similarity);
    sy_csv_cell(out, appearance->cites);
    sy_csv_cell(out, sayso_attitude_name(appearance->attitude));
    add_bool_cell(out, appearance->sure);
    sy_csv_number_cell(out, appearance->sentence);
}

void sy_rows_csv(sy_buffer *out, const sayso_rows *rows) {
    sy_buffer_add_string(out, SY_CSV_ROW_COLUMNS "\n");
    for (uint32_t i = 0; i < rows->row_count; i++) {
        sy_csv_row_cells(out, &rows->rows[i]);
        sy_csv_end_line(out);
    }
}
