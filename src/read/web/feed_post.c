/* Tells a feed's teaser from a whole story, and takes off the feed's own last line. */
#include "read/web/feed_post.h"
#include "read/web/page.h"

enum { MAX_SUMMARY_BYTES = 1000, MAX_EXCERPT_BYTES = 2000 };

static sy_slice last_paragraph(const sy_buffer *text) {
    return sy_slice_last(sy_slice_of_buffer(text), '\n');
}

static void cut_text(sy_buffer *text, const char *at) {
    size_t size = (size_t)(at - text->data);
    while (size && sy_ascii_space(text->data[size - 1]))
        size--;
    sy_buffer_truncate(text, size);
}

/* Takes off the link to the rest of the story, and says whether there was one. */
static bool cut_link_to_rest(sy_buffer *text) {
    static const char *const links[] = {"Continue reading", "Read more",     "Read More",
                                        "Read the full",    "Read the rest", "(more…)"};
    sy_slice last = last_paragraph(text);
    for (size_t i = 0; last.size && i < SY_COUNT(links); i++) {
        const char *link = strstr(last.data, links[i]);
        if (!link || link == text->data || strlen(link) > MAX_SUMMARY_BYTES / 5)
            continue;
        sy_slice before = sy_slice_trim((sy_slice){last.data, (size_t)(link - last.data)});
        bool bare = strlen(link) <= strlen(links[i]) + strlen(" story →");
        if (bare ? !sy_closes_quotation(last) && (!before.size || sy_ends_sentence(before))
                 : sy_trails_off(before)) {
            cut_text(text, link);
            return true;
        }
    }
    return false;
}

void sy_post_finish(sy_record *record, bool summary) {
    sy_buffer *text = &record->text;
    sy_slice last = last_paragraph(text);
    if (sy_slice_starts(last, "The post ") &&
        (sy_slice_find(last, " appeared first on ") || sy_slice_find(last, " first appeared on ")))
        cut_text(text, last.data);
    bool linked = cut_link_to_rest(text);
    bool excerpt =
        text->size < MAX_EXCERPT_BYTES && (linked || sy_trails_off(last_paragraph(text)));
    /* Many feeds put the whole story where the summary belongs. */
    size_t breaks = sy_slice_count_lines(sy_slice_of_buffer(text));
    record->teaser = excerpt || (summary && text->size < MAX_SUMMARY_BYTES && breaks < 4);
}
