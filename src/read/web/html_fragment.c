/* The text of HTML that is known to be an article's body, as feeds and records hold it. */
#include "base/error.h"
#include "read/web/html.h"
#include "read/web/web.h"

enum { LEFT_OUT = SY_MARK_HIDDEN | SY_MARK_CAPTION | SY_MARK_COMMENTS };

static void keep_story(sy_blocks *blocks, sy_html *html) {
    const sy_html_node *nodes = html->nodes.items;
    uint16_t *marks = SY_NEW(&html->arena, uint16_t, html->nodes.count);
    if (!marks)
        return;
    for (uint32_t i = 1; i < html->nodes.count; i++)
        marks[i] = marks[nodes[i].parent] | nodes[i].marks;
    /* Marks that would leave nothing are wrong about this markup. */
    const unsigned tries[] = {LEFT_OUT | SY_MARK_CLUTTER, SY_MARK_HIDDEN | SY_MARK_CAPTION};
    bool any = false;
    for (size_t k = 0; k < SY_COUNT(tries) && !any; k++)
        for (uint32_t i = 0; i < blocks->list.count; i++) {
            sy_block *block = &blocks->list.items[i];
            block->kept = !(marks[block->owner] & tries[k]);
            any |= block->kept;
        }
}

sayso_status sy_html_fragment_text(sy_slice source, sy_buffer *out, sayso_error *error) {
    sy_html html = {0};
    sy_blocks blocks = {0};
    sayso_status status = sy_html_parse(&html, source, error);
    if (!status) {
        sy_html_mark(&html);
        sy_blocks_split(&blocks, &html);
    }
    if (!status && !html.arena.failed) {
        keep_story(&blocks, &html);
        sy_blocks_drop_repeats(&blocks, &html);
    }
    if (!status && !html.arena.failed)
        sy_blocks_write(&blocks, &html, out);
    if (!status && (html.arena.failed || out->failed))
        status = sy_out_of_memory(error);
    out->failed |= status == SAYSO_ERROR_MEMORY;
    sy_buffer_free(&blocks.text);
    sy_html_free(&html);
    return status;
}
