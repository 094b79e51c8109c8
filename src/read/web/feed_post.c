/* Turns a post as blogs store it into HTML, and tells a teaser from a whole story. */
#include "read/web/feed.h"
#include "read/web/page.h"

enum { MAX_SHORTCODE_BYTES = 1000, MAX_SUMMARY_BYTES = 1000, MAX_EXCERPT_BYTES = 2000 };

static bool is_name_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || sy_ascii_digit(byte) || byte == '_' || byte == '-';
}

/* Writes what stands for the shortcode at the start of `rest`, and returns its size; 0 for none. */
static size_t add_shortcode(sy_slice rest, sy_buffer *html) {
    sy_slice inside = {rest.data + 1, 0};
    while (inside.size + 1 < SY_MIN(rest.size, (size_t)MAX_SHORTCODE_BYTES) &&
           inside.data[inside.size] != ']' && inside.data[inside.size] != '[')
        inside.size++;
    if (inside.size + 1 >= rest.size || inside.data[inside.size] != ']')
        return 0;
    size_t size = inside.size + 2;
    bool closing = sy_slice_take(&inside, "/");
    sy_slice name = {inside.data, 0};
    while (name.size < inside.size && is_name_byte(name.data[name.size]))
        name.size++;
    bool bare = name.size == inside.size, settings = memchr(inside.data, '=', inside.size);
    if (!name.size || (!bare && name.data[name.size] != ' ' && name.data[name.size] != '='))
        return 0;
    if (sy_slice_is(name, "pullquote")) {
        sy_buffer_add_string(html, closing ? "</div>" : "<div class=pullquote>");
        return size;
    }
    if (sy_slice_among(name, "caption|wp_caption") && (closing || settings)) {
        sy_buffer_add_string(html, closing ? "</figcaption>" : "<figcaption>");
        return size;
    }
    /* A bare word in brackets, such as "[sic]", is text. */
    bool address = sy_slice_find(inside, "://");
    return closing || settings || address || memchr(name.data, '_', name.size) ||
                   (bare && sy_slice_among(name, "gallery|embed|playlist"))
               ? size
               : 0;
}

/* WordPress shows a player for an address on a line of its own. */
static bool is_embed(sy_slice line) {
    line = sy_slice_trim(line);
    sy_slice_take(&line, "[embed]");
    return (sy_slice_starts(line, "http://") || sy_slice_starts(line, "https://")) &&
           !memchr(line.data, ' ', line.size) && !memchr(line.data, '<', line.size);
}

static void add_line(sy_slice line, bool *in_tag, sy_buffer *html) {
    for (size_t at = 0; at < line.size;) {
        char byte = line.data[at];
        size_t size = byte == '[' && !*in_tag ? add_shortcode(sy_slice_from(line, at), html) : 0;
        if (byte == '>' ||
            (byte == '<' && at + 1 < line.size && sy_ascii_letter(line.data[at + 1])))
            *in_tag = byte == '<';
        if (!size)
            sy_buffer_add_byte(html, byte);
        at += SY_MAX(size, 1);
    }
}

void sy_post_markup(sy_slice body, bool lines_break, sy_buffer *html) {
    bool in_tag = false;
    for (sy_slice line; sy_slice_line(&body, &line);) {
        if (in_tag || !is_embed(line))
            add_line(line, &in_tag, html);
        line = sy_slice_trim(line);
        bool broken = sy_slice_ends(line, "<br>") || sy_slice_ends(line, "<br/>") ||
                      sy_slice_ends(line, "<br />");
        sy_buffer_add_string(html, lines_break && !in_tag && !broken ? "<br>" : "\n");
    }
}

static sy_slice last_paragraph(const sy_buffer *text) {
    size_t start = text->size;
    while (start && text->data[start - 1] != '\n')
        start--;
    return sy_slice_from(sy_slice_of_buffer(text), start);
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
        if (bare ? !before.size || sy_ends_sentence(before) : sy_trails_off(before)) {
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
