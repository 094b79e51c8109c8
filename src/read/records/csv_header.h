/* Finding a table's separator and header, and the column of each field. */
#ifndef SY_CSV_HEADER_H
#define SY_CSV_HEADER_H

#include "read/records/csv_row.h"
#include "read/records/fields.h"

typedef struct {
    char separator;
    size_t offset; /* of the header, below any title */
    bool sure;     /* it is a table whatever the file is called */
} sy_table_shape;

/* `field_names` may be NULL. `row` is scratch. */
sy_table_shape sy_table_find_shape(sy_slice head, const char *const *field_names, sy_row *row);

bool sy_looks_like_table(sy_slice head, const char *const *field_names);

/* Fills `columns` with each field's index, or SAYSO_NONE. Gives SY_STEP_FAILED, with the names of
 * the columns, when the text's is not plain. */
sy_step sy_table_choose_columns(sy_input *input, const sy_row *header, uint64_t line,
                                int32_t columns[SY_FIELD_COUNT]);
/* Fills `kept` with the index of each column that the user keeps. Fails if one is not there. */
sy_step sy_table_find_kept(sy_input *input, const sy_row *header, uint64_t line, uint32_t *kept);

#endif
