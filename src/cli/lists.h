/* Writing what the archive answers, in the call's format. */
#ifndef CLI_LISTS_H
#define CLI_LISTS_H

#include "archive/answer.h"
#include "archive/csv.h"
#include "cli/cli.h"

/* How one kind of item is written in each format. */
typedef struct {
    size_t size;
    const char *columns;
    sy_csv_writer *cells;
    sy_json_writer *json;
    void (*show)(sy_page *page, const void *item);
    bool spaced; /* as text, an empty line parts the items */
} cli_item_type;

extern const cli_item_type cli_row_type;

void cli_write_list(cli_call *call, const cli_item_type *type, const void *items, uint32_t count);
/* The same, with a note if there are more. */
void cli_write_rows(cli_call *call, const sayso_rows *rows);

/* "2024-03-14 · The Courier", and "Ana Ruiz (director) denies". */
void cli_show_place(sy_page *page, const sayso_row *row);
void cli_show_speaker(sy_page *page, const sayso_row *row);

/* A count as "1 article" or "2 articles", for a format's "%lld %s". */
#define CLI_COUNTED(count, one, many) (long long)(count), (count) == 1 ? (one) : (many)

#endif
