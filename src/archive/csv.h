/* Answers as CSV. */
#ifndef SY_ARCHIVE_CSV_H
#define SY_ARCHIVE_CSV_H

#include "base/buffer.h"
#include "sayso.h"

/* Each cell is followed by a comma, which sy_csv_end_line turns into the line's end. */
void sy_csv_cell(sy_buffer *out, const char *text);
void sy_csv_number_cell(sy_buffer *out, int64_t number);
void sy_csv_list_cell(sy_buffer *out, const char *const *items, uint32_t count);
void sy_csv_end_line(sy_buffer *out);

#define SY_CSV_ROW_COLUMNS                                                                         \
    "id,outlet,date,speaker,stance,text,context,source,kind,role,organization,via,form,mode,"      \
    "confidence,article,copy_of,title,section,url,sector,anonymity,within,co_speakers"
void sy_csv_row_cells(sy_buffer *out, const sayso_row *row);

/* These two begin with the row of column names. */
void sy_rows_csv(sy_buffer *out, const sayso_rows *rows);
void sy_audit_csv(sy_buffer *out, const sayso_audit *audit);

#endif
