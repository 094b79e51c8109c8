/* Answers as CSV. */
#ifndef SY_ARCHIVE_CSV_H
#define SY_ARCHIVE_CSV_H

#include "base/buffer.h"
#include "sayso.h"

/* Each cell is followed by a comma, which sy_csv_end_line turns into the line's end. */
void sy_csv_cell(sy_buffer *out, const char *text);
void sy_csv_number_cell(sy_buffer *out, int64_t number);
void sy_csv_end_line(sy_buffer *out);

#define SY_CSV_ROW_COLUMNS                                                                         \
    "id,outlet,date,speaker,stance,text,context,source,kind,role,organization,via,form,mode,"      \
    "confidence,article,copy_of,title,section,url,sector,anonymity,within,co_speakers"
#define SY_CSV_APPEARANCE_COLUMNS                                                                  \
    SY_CSV_ROW_COLUMNS ",relation,similarity,cites,attitude,sure,sentence"
#define SY_CSV_ENTRY_COLUMNS                                                                       \
    "article,copy_of,version,id,title,outlet,date,section,url,file,model,statements,release,"      \
    "analyzed"
#define SY_CSV_PROFILE_COLUMNS "source,name,kind,role,organization,tags,statements,articles,sector"
#define SY_CSV_CORRECTION_COLUMNS "correction,time,action,summary,undone"

/* The cells of one sayso_row, sayso_appearance and so on. */
typedef void sy_csv_writer(sy_buffer *out, const void *item);
sy_csv_writer sy_csv_row_cells, sy_csv_appearance_cells, sy_csv_entry_cells, sy_csv_profile_cells,
    sy_csv_correction_cells;

/* These two begin with the row of column names. */
void sy_rows_csv(sy_buffer *out, const sayso_rows *rows);
void sy_audit_csv(sy_buffer *out, const sayso_audit *audit);

#endif
