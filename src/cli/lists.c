#include "cli/lists.h"

enum { WRITE_BYTES = 64 * 1024 };

void cli_show_place(sy_page *page, const sayso_row *row) {
    sy_page_string(page, SY_STYLE_CYAN, row->date ? row->date : "date unknown");
    if (row->outlet)
        sy_page_format(page, SY_STYLE_PLAIN, " · %s", row->outlet);
    if (row->title || row->id)
        sy_page_format(page, SY_STYLE_DIM, " · %s", row->title ? row->title : row->id);
    sy_page_format(page, SY_STYLE_DIM, " · #%lld", (long long)row->article);
    if (row->copy_of)
        sy_page_format(page, SY_STYLE_DIM, ", a copy of #%lld", (long long)row->copy_of);
}

void cli_show_speaker(sy_page *page, const sayso_row *row) {
    static const char *const stances[] = {NULL, " confirms", " denies", " declines to comment",
                                          " was not reached"};
    static const sy_style styles[] = {SY_STYLE_PLAIN, SY_STYLE_GREEN, SY_STYLE_RED, SY_STYLE_YELLOW,
                                      SY_STYLE_YELLOW};
    sy_page_string(page, row->speaker ? SY_STYLE_BOLD : SY_STYLE_DIM,
                   row->speaker ? row->speaker : "(nobody is credited)");
    if (row->kind == SAYSO_KIND_ANONYMOUS)
        sy_page_string(page, SY_STYLE_MAGENTA, " (anonymous)");
    else if (row->role)
        sy_page_format(page, SY_STYLE_DIM, " (%s)", row->role);
    for (uint32_t i = 0; i < row->co_speaker_count; i++) {
        sy_page_string(page, SY_STYLE_PLAIN, i + 1 < row->co_speaker_count ? ", " : " and ");
        sy_page_string(page, SY_STYLE_BOLD, row->co_speakers[i]);
    }
    if (row->within != SAYSO_NONE)
        sy_page_format(page, SY_STYLE_YELLOW, ", according to %s%s",
                       row->via ? row->via : "an uncredited source", row->stance ? "," : "");
    else if (row->via)
        sy_page_format(page, SY_STYLE_PLAIN, " via %s", row->via);
    sy_page_string(page, styles[row->stance], stances[row->stance]);
    sy_page_string(page, SY_STYLE_PLAIN, row->mode == SAYSO_MODE_THOUGHT ? " (a thought)" : NULL);
}

static void show_row(sy_page *page, const void *item) {
    const sayso_row *row = item;
    sy_page_begin(page, 0, 4);
    cli_show_place(page, row);
    sy_page_end(page);
    sy_page_begin(page, 2, 2);
    if (row->statement != SAYSO_NONE) {
        cli_show_speaker(page, row);
        sy_page_string(page, SY_STYLE_PLAIN, ": ");
    }
    sy_page_string(page, SY_STYLE_PLAIN, row->text);
    sy_page_end(page);
}

const cli_item_type cli_row_type = {sizeof(sayso_row), SY_CSV_ROW_COLUMNS, sy_csv_row_cells,
                                    sy_row_json,       show_row,           .spaced = true};

void cli_write_list(cli_call *call, const cli_item_type *type, const void *items, uint32_t count) {
    sy_page page = cli_page(call);
    bool csv = cli_format_is(call, "csv"), jsonl = cli_format_is(call, "jsonl");
    if (csv)
        sy_buffer_format(&page.out, "%s\n", type->columns);
    for (uint32_t i = 0; i < count; i++) {
        const void *item = (const char *)items + i * type->size;
        if (jsonl) {
            type->json(&page.out, item);
            sy_buffer_add_byte(&page.out, '\n');
        } else if (csv) {
            type->cells(&page.out, item);
            sy_csv_end_line(&page.out);
        } else {
            sy_buffer_add_string(&page.out, i && type->spaced ? "\n" : "");
            type->show(&page, item);
        }
        if (page.out.size > WRITE_BYTES && !cli_write_buffer(call, &page.out))
            break;
    }
    cli_end_page(call, &page);
}

void cli_write_rows(cli_call *call, const sayso_rows *rows) {
    cli_write_list(call, &cli_row_type, rows->rows, rows->row_count);
    if (rows->more)
        cli_note(call, "there are more: use --offset, or --limit 0 for all");
}
