/* The authors and the date that a page shows above or below its story. */
#include "read/web/page.h"

enum { MAX_BYLINE_BYTES = 120, NODES_BEFORE = 300, NODES_AFTER = 60, LABEL_NODES = 5 };

#define BYLINE_LABELS "By|By:|Written by|Posted by|Author|Author:"

static bool is_elsewhere(const sy_html_node *node) {
    return node->marks & (SY_MARK_COMMENTS | SY_MARK_POST | SY_MARK_PRIVATE) ||
           node->tag == SY_TAG_ASIDE || node->tag == SY_TAG_UNREAD;
}

static bool names_author(const sy_html_node *node) {
    return (node->tag == SY_TAG_LINK && sy_html_has_word(node, SY_ATTRIBUTE_REL, "author")) ||
           sy_html_has_word(node, SY_ATTRIBUTE_ITEMPROP, "author") ||
           sy_html_has_word(node, SY_ATTRIBUTE_CLASS, "author") ||
           sy_html_has_word(node, SY_ATTRIBUTE_CLASS, "author-name");
}

/* What stands beside a name in its box: the writer's job, life or picture. */
static bool describes_author(const sy_html_node *node) {
    static const char *const words[] = {"title", "role", "job",   "position",
                                        "desc",  "bio",  "avatar"};
    sy_slice names = sy_html_attribute(node, SY_ATTRIBUTE_CLASS);
    for (size_t i = 0; i < SY_COUNT(words); i++)
        if (sy_slice_find(names, words[i]) && !sy_slice_find(names, "name"))
            return true;
    return sy_html_has_word(node, SY_ATTRIBUTE_ITEMPROP, "jobTitle");
}

/* The element's first line that says more than "By", with a comma where a style sheet would part
 * two elements, and between the items of a list. */
static void write_first_line(const sy_html *html, uint32_t outer, sy_buffer *line) {
    const sy_html_node *nodes = html->nodes.items;
    uint32_t block_end = nodes[outer].end;
    for (uint32_t i = outer, seen = 0;
         i < nodes[outer].end && seen < MAX_BYLINE_BYTES && line->size < 2 * MAX_BYLINE_BYTES;
         seen++) {
        const sy_html_node *node = &nodes[i];
        sy_slice so_far = sy_slice_trim(sy_slice_of_buffer(line));
        bool named = so_far.size && !sy_slice_among(so_far, BYLINE_LABELS);
        if (named && node->tag != SY_TAG_ITEM &&
            (node->tag != SY_TAG_TEXT || sy_slice_trim(node->text).size) &&
            (node->tag >= SY_TAG_BR || i >= block_end))
            return;
        block_end = node->tag >= SY_TAG_BLOCK ? node->end : block_end;
        bool run_on = node->text.size && sy_is_capital(node->text.data[0]) && line->size &&
                      sy_ascii_letter(line->data[line->size - 1]);
        if (run_on || node->tag == SY_TAG_ITEM)
            sy_buffer_add_string(line, named ? ", " : " ");
        size_t size =
            node->marks & SY_MARK_PRIVATE ? 0 : SY_MIN(node->text.size, SY_MAX_FIELD_BYTES);
        for (size_t at = 0; at < size; at++)
            if (!sy_ascii_space(node->text.data[at]))
                sy_buffer_add_byte(line, node->text.data[at]);
            else if (line->size && line->data[line->size - 1] != ' ')
                sy_buffer_add_byte(line, ' ');
        bool unread = node->tag == SY_TAG_UNREAD || node->tag == SY_TAG_TIME ||
                      node->marks & (SY_MARK_HIDDEN | SY_MARK_PRIVATE) ||
                      (named && describes_author(node));
        i = unread && i != outer ? node->end : i + 1;
    }
}

/* Where a date starts that ends the line, as in "By Ana Ruiz March 14, 2024"; or else its size. */
static size_t date_start(sy_slice line) {
    size_t digit = 0;
    while (digit < line.size && !sy_ascii_digit(line.data[digit]))
        digit++;
    sy_day day;
    for (size_t at = digit, words = 0; digit < line.size && words < 2; words++) {
        if (sy_date_read(sy_slice_from(line, at), NULL, &day) == SY_DATE_READ)
            return at;
        for (at -= at > 0; at && line.data[at - 1] != ' ';)
            at--;
    }
    return line.size;
}

/* A name has no digits. "By Ana Ruiz | March 14" is cut before the part that has them, and
 * any other line that runs on into them is passed over. */
static sy_slice without_date(sy_slice text) {
    static const char *const separators[] = {",",   "|",    "•",          "·",       " - ",
                                             " – ", " on ", " Published", " Posted", " Updated"};
    size_t names_end = 0, date = date_start(text);
    bool labelled = sy_slice_starts(text, "By ") || date < text.size;
    for (size_t at = 0; at < date; at++) {
        if (sy_ascii_digit(text.data[at]))
            return (sy_slice){text.data, labelled ? names_end : 0};
        for (size_t i = 0; i < SY_COUNT(separators); i++) {
            if (!sy_slice_starts(sy_slice_from(text, at), separators[i]))
                continue;
            if (i && at && labelled)
                return (sy_slice){text.data, at};
            names_end = names_end ? names_end : at;
        }
    }
    sy_slice names = sy_slice_trim((sy_slice){text.data, date});
    for (size_t at = names.size; date < text.size && at-- > 0;)
        if (names.data[at] == ' ')
            return sy_slice_ends(names, "day,") ? (sy_slice){names.data, at} : names;
    return date < text.size ? sy_slice_of("") : names;
}

static void offer_names(sy_page *page, sy_record *record, uint32_t node) {
    sy_buffer line = {0};
    write_first_line(&page->html, node, &line);
    sy_slice names = without_date(sy_slice_trim(sy_slice_of_buffer(&line)));
    if (names.size < MAX_BYLINE_BYTES && !sy_slice_among(names, BYLINE_LABELS))
        sy_page_offer_byline(record, names);
    page->html.arena.failed |= line.failed;
    sy_buffer_free(&line);
}

static bool tells_update(sy_slice text) {
    return sy_slice_find(text, "update") || sy_slice_find(text, "modified") ||
           sy_slice_find(text, "edited") || sy_slice_find(text, "revised");
}

/* By its class, its own first words, or the label just before it. */
static bool is_update(const sy_html *html, uint32_t index, sy_slice text) {
    const sy_html_node *nodes = html->nodes.items;
    sy_slice names = sy_html_attribute(&nodes[index], SY_ATTRIBUTE_CLASS);
    if (sy_html_has_word(&nodes[index], SY_ATTRIBUTE_ITEMPROP, "datePublished") ||
        sy_slice_find(names, "publish") || sy_slice_find(text, "Published"))
        return false;
    sy_slice label = sy_slice_of("");
    for (uint32_t i = index; !label.size && i && index - i < LABEL_NODES; i--)
        if (nodes[i].tag == SY_TAG_TEXT)
            label = sy_slice_trim(nodes[i].text);
    label = sy_slice_from(label, label.size - SY_MIN(label.size, strlen("Last updated on:")));
    return sy_html_has_word(&nodes[index], SY_ATTRIBUTE_ITEMPROP, "dateModified") ||
           tells_update(names) || tells_update(label) ||
           tells_update((sy_slice){text.data, SY_MIN(text.size, strlen("Last modified"))});
}

static void offer_shown_date(sy_page *page, sy_record *record, uint32_t index, bool updates) {
    const sy_html_node *node = &page->html.nodes.items[index];
    sy_slice text = sy_html_text(&page->html, index, MAX_BYLINE_BYTES);
    if (!updates && is_update(&page->html, index, text))
        return;
    sy_page_offer_date(record, sy_html_attribute(node, SY_ATTRIBUTE_DATETIME));
    sy_page_offer_date(record, sy_html_attribute(node, SY_ATTRIBUTE_CONTENT));
    const char *label = sy_slice_find(text, "Published");
    if (label)
        text = sy_slice_from(text, (size_t)(label - text.data));
    const char *update = sy_slice_find(text, " Updated");
    if (update && update > text.data + strlen("Last"))
        text.size = (size_t)(update - text.data);
    if (node->marks & SY_MARK_DATE)
        sy_page_offer_date(record, text);
    sy_page_offer_date(record, sy_slice_from(text, date_start(text)));
}

/* The day of an update is only better than none. */
static void read_dates(sy_page *page, sy_record *record, uint32_t first, uint32_t end,
                       bool updates) {
    const sy_html_node *nodes = page->html.nodes.items;
    for (unsigned marks = SY_MARK_DATE, pass = 0; pass < 2; pass++, marks = SY_MARK_BYLINE)
        for (uint32_t i = first; i < end && !record->fields[SY_FIELD_DATE];) {
            if (nodes[i].marks & marks)
                offer_shown_date(page, record, i, updates);
            i = is_elsewhere(&nodes[i]) ? nodes[i].end : i + 1;
        }
}

static void read_authors(sy_page *page, sy_record *record, uint32_t first, uint32_t end) {
    const sy_html_node *nodes = page->html.nodes.items;
    for (uint32_t i = first, names_end = record->authors.count ? 0 : end; i < names_end;) {
        uint32_t known = record->authors.count;
        if (names_author(&nodes[i]))
            offer_names(page, record, i);
        /* Further authors stand beside the first. */
        if (record->authors.count > known)
            names_end = SY_MIN(names_end, nodes[nodes[nodes[i].parent].parent].end);
        i = is_elsewhere(&nodes[i]) ? nodes[i].end : i + 1;
    }
    for (uint32_t i = first; i < end && !record->authors.count; i++)
        if (nodes[i].marks & SY_MARK_BYLINE)
            offer_names(page, record, i);
}

/* Many addresses hold the day, as /2024/03/14/. */
static void offer_address_date(sy_record *record) {
    for (const char *at = record->fields[SY_FIELD_URL]; at && (at = strchr(at, '/')); at++) {
        char day[sizeof "2024-03-14"] = {0};
        for (size_t i = 0; i + 1 < sizeof day && at[i + 1]; i++)
            day[i] = at[i + 1] == '/' ? '-' : at[i + 1];
        sy_day parsed;
        if (sy_day_parse(day, &parsed) && !sy_ascii_digit(at[sizeof day]))
            sy_page_offer_date(record, sy_slice_of(day));
    }
}

void sy_page_read_byline(sy_page *page, sy_record *record) {
    uint32_t story = 0;
    for (uint32_t i = 0; i < page->blocks.list.count && !story; i++)
        story = page->blocks.list.items[i].kept ? page->blocks.list.items[i].first_node : 0;
    offer_address_date(record);
    /* Only beside the headline: a date further off is today's, or another story's. */
    uint32_t first = page->headline && page->headline < story ? page->headline : page->root;
    uint32_t end = SY_MIN(SY_MAX(story, first), first + NODES_BEFORE);
    uint32_t headline = page->headline;
    uint32_t above =
        SY_MAX(page->html.nodes.items[headline].parent, headline - SY_MIN(headline, NODES_AFTER));
    read_authors(page, record, first, end);
    read_authors(page, record, above, headline);
    for (int updates = 0; updates < 2; updates++) {
        read_dates(page, record, first, end, updates);
        read_dates(page, record, above, headline, updates);
    }
}
