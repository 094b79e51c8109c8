/* Tables: one article a row, streamed, and going on after a row that is broken. */
#ifndef SY_CSV_H
#define SY_CSV_H

#include "read/records/csv_header.h"

/* Starts from zero. */
typedef struct {
    char separator;
    uint32_t width; /* the header's cells */
    int32_t columns[SY_FIELD_COUNT];
    uint32_t kept[SY_MAX_COLUMNS];
    sy_buffer text_name; /* the header of the text's column */
    sy_buffer scratch;
    bool started, dates_probed;
    bool is_sheet;         /* so a cell past the header's last is no sign of a broken row */
    bool unquoted;         /* the table writes quotation marks as they are */
    uint64_t lenient_from; /* a lenient reading that failed is not tried again on the same bytes */
    sy_row row;
} sy_csv;

sy_step sy_csv_next(sy_input *input, sy_csv *csv, sy_record *record);
void sy_csv_free(sy_csv *csv);

#endif
