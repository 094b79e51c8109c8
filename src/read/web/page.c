/* The steps that find a page's article. */
#include "read/web/page.h"
#include "base/error.h"
#include "read/web/web.h"

enum { MAX_TEASER_BYTES = 1000 };

/* Pages that a script fills in may hold their story only as data. */
static sayso_status use_stated_body(const sy_page *page, sy_buffer *text, sayso_error *error) {
    sy_slice rest = page->stated_body, line;
    sy_buffer_truncate(text, 0);
    if (sy_slice_find(rest, "</") || sy_slice_find(rest, "<br") || sy_slice_find(rest, "<p>"))
        return sy_html_fragment_text(rest, text, error);
    while (sy_slice_line(&rest, &line)) {
        line = sy_slice_trim(line);
        if (line.size && text->size)
            sy_buffer_add_string(text, "\n\n");
        sy_buffer_add(text, line.data, line.size);
    }
    return SAYSO_OK;
}

static void run_steps(sy_page *page, sy_record *record) {
    const bool *failed = &page->html.arena.failed;
    sy_page_read_linked_data(page, record);
    sy_page_read_meta(page, record);
    sy_page_find_body(page);
    if (*failed)
        return;
    sy_page_drop_boxes(page);
    sy_page_clean_body(page);
    sy_page_read_byline(page, record);
    sy_blocks_write(&page->blocks, &page->html, &record->text);
}

sayso_status sy_page_open(sy_page *page, sy_slice source, sayso_error *error) {
    *page = (sy_page){.title = sy_slice_of(""), .stated_body = sy_slice_of("")};
    sayso_status status = sy_html_parse(&page->html, source, error);
    if (status)
        return status;
    sy_html_mark(&page->html);
    sy_blocks_split(&page->blocks, &page->html);
    return page->html.arena.failed ? sy_out_of_memory(error) : SAYSO_OK;
}

sayso_status sy_page_read(sy_page *page, sy_record *record, sayso_error *error) {
    run_steps(page, record);
    sayso_status status = page->html.arena.failed ? sy_out_of_memory(error) : SAYSO_OK;
    if (!status && page->stated_body.size > 3 * record->text.size)
        status = use_stated_body(page, &record->text, error);
    sy_slice text = sy_slice_of_buffer(&record->text);
    record->teaser = text.size < MAX_TEASER_BYTES && (page->paywalled || sy_trails_off(text));
    return status;
}

void sy_page_close(sy_page *page) {
    sy_buffer_free(&page->blocks.text);
    sy_html_free(&page->html);
}
