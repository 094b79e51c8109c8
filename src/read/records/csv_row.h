/* Splitting one row of a table into cells. */
#ifndef SY_CSV_ROW_H
#define SY_CSV_ROW_H

#include "base/slice.h"
#include "read/io/limit.h"

/* A line break that does not count as one of the file's, as FileMaker also writes it. */
#define SY_BREAK_IN_CELL '\v'

typedef enum {
    SY_QUOTES_STRICT,  /* RFC 4180 */
    SY_QUOTES_LENIENT, /* marks inside a quoted cell need not be doubled */
    SY_QUOTES_NONE     /* a row is a line, and quotation marks are text */
} sy_quoting;

typedef enum {
    SY_ROW_WHOLE,
    SY_ROW_UNENDED,  /* the text ends before a line ending does */
    SY_ROW_UNCLOSED, /* the text ends inside a quoted cell, which opens at `size` */
    SY_ROW_STRAY,    /* the quotation mark at `size` neither closes its cell nor is doubled */
    SY_ROW_TOO_WIDE  /* more than SY_MAX_COLUMNS cells */
} sy_row_status;

typedef struct {
    sy_row_status status;
    sy_quoting quoting;
    size_t size; /* with its line ending */
    uint32_t count;
    sy_slice cells[SY_MAX_COLUMNS]; /* as written, with their quotation marks */
} sy_row;

/* A `separator` of NUL gives one cell a row. */
void sy_row_split(sy_slice text, char separator, sy_quoting quoting, sy_row *row);
/* The cell without its outer marks and spaces; empty past the last. */
sy_slice sy_row_peek(const sy_row *row, uint32_t index);
/* Appends the cell's text, with LF line endings. */
void sy_row_text(const sy_row *row, uint32_t index, sy_buffer *out);
/* The number of cells up to the last that is not empty. */
uint32_t sy_row_filled(const sy_row *row);

#endif
