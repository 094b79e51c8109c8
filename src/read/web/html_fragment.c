/* The text of HTML that is known to be an article's body, as feeds and records hold it. */
#include "base/error.h"
#include "read/web/html.h"
#include "read/web/html_scan.h"
#include "read/web/web.h"

static void keep_story(sy_blocks *blocks, sy_html *html) {
    unsigned never = SY_MARK_HIDDEN | SY_MARK_CAPTION;
    /* Marks that would leave nothing are wrong about this markup. */
    if (!sy_blocks_keep_unmarked(blocks, html, never | SY_MARK_COMMENTS | SY_MARK_CLUTTER))
        sy_blocks_keep_unmarked(blocks, html, never);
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

bool sy_html_tag_hides(sy_slice start_tag) {
    sy_html html = {0};
    bool hides = sy_html_parse(&html, start_tag, NULL) != SAYSO_OK;
    if (!hides)
        sy_html_mark(&html);
    for (uint32_t i = 0; i < html.nodes.count; i++)
        hides |= html.nodes.items[i].tag == SY_TAG_UNREAD ||
                 html.nodes.items[i].marks & (SY_MARK_HIDDEN | SY_MARK_PRIVATE);
    sy_html_token token;
    if (sy_html_next_token(&start_tag, &token))
        hides |= token.name.size &&
                 sy_slice_among(token.name, "script|style|template|textarea|iframe|svg|title");
    hides |= html.arena.failed;
    sy_html_free(&html);
    return hides;
}
