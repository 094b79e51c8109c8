/* The text of HTML that is known to be an article's body, as feeds and records hold it. */
#include "base/error.h"
#include "read/web/html.h"
#include "read/web/web.h"

static void keep_story(sy_blocks *blocks, sy_html *html) {
    unsigned never = SY_MARK_HIDDEN | SY_MARK_CAPTION;
    /* Marks that would leave nothing are wrong about this markup. */
    if (!sy_blocks_keep_unmarked(blocks, html, never | SY_MARK_COMMENTS | SY_MARK_CLUTTER))
        sy_blocks_keep_unmarked(blocks, html, never);
}

sayso_status sy_html_fragment_text(sy_slice source, sy_buffer *out, sayso_error *error) {
    sy_html html = {.styled_elsewhere = true};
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

/* Asks what becomes of a word that follows the tag. */
bool sy_html_tag_hides(sy_slice start_tag, bool *failed) {
    sy_buffer source = {0};
    sy_html html = {0};
    sy_buffer_add(&source, start_tag.data, start_tag.size);
    sy_buffer_add_string(&source, "word");
    sayso_status status = sy_html_parse(&html, sy_slice_of_buffer(&source), NULL);
    uint32_t word = 0;
    if (!status)
        sy_html_mark(&html);
    for (uint32_t i = 0; !status && i < html.nodes.count; i++)
        word = html.nodes.items[i].tag == SY_TAG_TEXT ? i : word;
    bool hides = !word || sy_html_is_unshown(&html, html.nodes.items[word].parent);
    *failed |= source.failed || html.arena.failed || status == SAYSO_ERROR_MEMORY;
    sy_html_free(&html);
    sy_buffer_free(&source);
    return hides;
}

bool sy_html_is_bracketed_text(sy_slice tag) {
    size_t size = 1;
    while (size < tag.size && sy_ascii_letter(tag.data[size]))
        size++;
    return size > 1 && size < tag.size && strchr(" \n>", tag.data[size]) &&
           !memchr(tag.data, '=', tag.size) && !sy_slice_ends(tag, "/>") &&
           gumbo_tagn_enum(tag.data + 1, (unsigned)size - 1) == GUMBO_TAG_UNKNOWN;
}
