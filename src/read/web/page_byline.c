/* The authors and the date that a page shows above or below its story. */
#include "read/web/page.h"

enum { MAX_BYLINE_BYTES = 120, NODES_BEFORE = 300, NODES_AFTER = 60 };

static bool names_author(const sy_html_node *node) {
    return (node->tag == SY_TAG_LINK && sy_html_has_word(node, SY_ATTRIBUTE_REL, "author")) ||
           sy_html_has_word(node, SY_ATTRIBUTE_ITEMPROP, "author") ||
           sy_html_has_word(node, SY_ATTRIBUTE_CLASS, "author") ||
           sy_html_has_word(node, SY_ATTRIBUTE_CLASS, "author-name");
}

/* A name has no digits. "By Ana Ruiz | March 14" is cut before the part that has them, and
 * any other line that runs on into a date is passed over. */
static sy_slice without_date(sy_slice text) {
    static const char *const separators[] = {",",   "|",    "•",          "·",       " - ",
                                             " – ", " on ", " Published", " Posted", " Updated"};
    size_t names_end = 0;
    for (size_t at = 0; at < text.size; at++) {
        if (sy_ascii_digit(text.data[at]))
            return (sy_slice){text.data, sy_slice_starts(text, "By ") ? names_end : 0};
        for (size_t i = 0; i < SY_COUNT(separators); i++) {
            if (!sy_slice_starts(sy_slice_from(text, at), separators[i]))
                continue;
            if (i && at && sy_slice_starts(text, "By "))
                return (sy_slice){text.data, at};
            names_end = names_end ? names_end : at;
        }
    }
    return text;
}

static void offer_names(sy_record *record, sy_slice text) {
    text = without_date(text);
    if (text.size < MAX_BYLINE_BYTES && !sy_slice_is(text, "By"))
        sy_page_offer_byline(record, text);
}

static void offer_shown_date(sy_page *page, sy_record *record, uint32_t index) {
    static const char *const labels[] = {"Published", "Posted", "on ", ":"};
    const sy_html_node *node = &page->html.nodes.items[index];
    const sy_attribute attributes[] = {SY_ATTRIBUTE_DATETIME, SY_ATTRIBUTE_CONTENT};
    if (sy_html_has_word(node, SY_ATTRIBUTE_ITEMPROP, "dateModified"))
        return;
    for (size_t i = 0; i < SY_COUNT(attributes); i++)
        if (sy_html_attribute(node, attributes[i]).size)
            sy_page_offer_date(record, sy_html_attribute(node, attributes[i]));
    sy_slice text = sy_html_text(&page->html, index, MAX_BYLINE_BYTES);
    for (size_t i = 0; i < SY_COUNT(labels); i++)
        if (sy_slice_starts(text, labels[i]))
            text = sy_slice_trim(sy_slice_from(text, strlen(labels[i])));
    sy_page_offer_date(record, text);
}

static void read_range(sy_page *page, sy_record *record, uint32_t first, uint32_t end) {
    const sy_html_node *nodes = page->html.nodes.items;
    uint32_t names_end = record->authors.count ? 0 : end;
    for (uint32_t i = first; i < end;) {
        const sy_html_node *node = &nodes[i];
        if (!record->fields[SY_FIELD_DATE] && node->marks & SY_MARK_DATE)
            offer_shown_date(page, record, i);
        if (i < names_end && names_author(node)) {
            offer_names(record, sy_html_text(&page->html, i, MAX_BYLINE_BYTES));
            /* Further authors stand beside the first. */
            if (record->authors.count)
                names_end = SY_MIN(names_end, nodes[nodes[node->parent].parent].end);
        }
        bool elsewhere =
            node->marks & (SY_MARK_COMMENTS | SY_MARK_POST) || node->tag == SY_TAG_ASIDE;
        i = elsewhere || (i < names_end && names_author(node) && record->authors.count &&
                          record->fields[SY_FIELD_DATE])
                ? node->end
                : i + 1;
    }
    for (uint32_t i = first; i < end && !record->authors.count; i++)
        if (nodes[i].marks & SY_MARK_BYLINE)
            offer_names(record, sy_html_text(&page->html, i, MAX_BYLINE_BYTES));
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
    uint32_t story = 0, count = page->html.nodes.count;
    for (uint32_t i = 0; i < page->blocks.list.count && !story; i++)
        story = page->blocks.list.items[i].kept ? page->blocks.list.items[i].first_node : 0;
    offer_address_date(record);
    /* Only beside the headline: a date further off is today's, or another story's. */
    uint32_t first = page->headline && page->headline < story ? page->headline : page->root;
    uint32_t end = SY_MIN(SY_MAX(story, first), first + NODES_BEFORE);
    read_range(page, record, first, end);
    if (page->headline)
        read_range(page, record,
                   SY_MAX(page->html.nodes.items[page->headline].parent,
                          page->headline - SY_MIN(page->headline, NODES_AFTER)),
                   SY_MIN(page->headline, count));
}
