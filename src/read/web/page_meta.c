/* A page's title, date, outlet, address and section from its <meta> tags, and its headline. */
#include "read/web/page.h"
#include "read/web/words.h"

enum { MAX_TITLE_BYTES = 400, MAX_HEADINGS = 200, MOST_META_NAMES = 20 };

/* The more dependable names come first. */
static const char *const meta_names[SY_FIELD_COUNT][MOST_META_NAMES] = {
    [SY_FIELD_TITLE] = {"og:title", "twitter:title", "headline", "dc.title"},
    [SY_FIELD_OUTLET] = {"og:site_name", "dc.publisher", "application-name"},
    [SY_FIELD_URL] = {"canonical", "og:url"},
    [SY_FIELD_SECTION] = {"article:section", "articleSection", "parsely-section", "section"},
    [SY_FIELD_DATE] = {"article:published_time", "og:article:published_time", "datePublished",
                       "article:published", "article.published", "og:published_time",
                       "parsely-pub-date", "sailthru.date", "pubdate", "publishdate",
                       "publish-date", "publish_date", "dc.date.issued", "dcterms.issued",
                       "dcterms.created", "dcterms.date", "dc.date", "dateCreated", "date"},
    [SY_FIELD_AUTHORS] = {"author", "article:author", "parsely-author", "sailthru.author",
                          "dc.creator", "byl"}};

static bool is_address(sy_slice text) {
    return sy_slice_starts(text, "http://") || sy_slice_starts(text, "https://");
}

void sy_page_offer_date(sy_record *record, sy_slice text) {
    sy_day day;
    if (record->fields[SY_FIELD_DATE] || sy_date_read(text, NULL, &day) != SY_DATE_READ)
        return;
    /* Programs write year 1 or 1970-01-01 for a date that they do not have. */
    if (day.year > 1600 && (day.year != 1970 || day.month != 1 || day.day != 1))
        sy_record_set(record, SY_FIELD_DATE, text);
}

void sy_page_offer_byline(sy_record *record, sy_slice byline) {
    byline = sy_slice_trim(byline);
    bool worded = false;
    for (size_t i = 0; i < byline.size && !worded; i++)
        worded = sy_ascii_letter(byline.data[i]) || (unsigned char)byline.data[i] >= 0x80;
    if (worded && !sy_slice_find(byline, "://") && byline.data[0] != '@' && byline.data[0] != '/')
        sy_record_add_byline(record, byline);
}

static bool is_named(const sy_html_node *node, const char *name) {
    for (uint16_t i = 0; i < node->attribute_count; i++) {
        sy_attribute attribute = node->attributes[i].name;
        if ((attribute == SY_ATTRIBUTE_NAME || attribute == SY_ATTRIBUTE_PROPERTY ||
             attribute == SY_ATTRIBUTE_ITEMPROP || attribute == SY_ATTRIBUTE_REL) &&
            sy_html_has_word(node, attribute, name))
            return true;
    }
    return false;
}

static void offer(sy_page *page, sy_record *record, sy_field field, const sy_html_node *node) {
    sy_slice value =
        sy_html_attribute(node, field == SY_FIELD_URL ? SY_ATTRIBUTE_HREF : SY_ATTRIBUTE_CONTENT);
    if (!value.size)
        value = sy_html_attribute(node, SY_ATTRIBUTE_CONTENT);
    value = sy_html_unescape(&page->html, value); /* some sites escape these twice */
    if (field == SY_FIELD_TITLE)
        page->title = page->title.size ? page->title : value;
    else if (field == SY_FIELD_DATE)
        sy_page_offer_date(record, value);
    else if (field == SY_FIELD_AUTHORS)
        sy_page_offer_byline(record, value);
    else if (is_address(value) == (field == SY_FIELD_URL) && !sy_slice_starts(value, "@"))
        sy_record_set(record, field, value);
}

static bool is_known(const sy_record *record, sy_field field) {
    return field == SY_FIELD_AUTHORS ? record->authors.count > 0 : record->fields[field] != NULL;
}

static void read_meta_tags(sy_page *page, sy_record *record) {
    const sy_html_node *nodes = page->html.nodes.items;
    SY_LIST(uint32_t) tags = {0};
    for (uint32_t i = 0; i < page->html.nodes.count; i++)
        if (nodes[i].tag == SY_TAG_META && nodes[i].attribute_count > 1)
            SY_PUSH(&page->html.arena, tags, i);
    for (sy_field field = 0; field < SY_FIELD_TEXT; field++)
        for (const char *const *name = meta_names[field]; *name && !is_known(record, field); name++)
            for (uint32_t i = 0; i < tags.count; i++)
                if (is_named(&nodes[tags.items[i]], *name))
                    offer(page, record, field, &nodes[tags.items[i]]);
}

static sy_slice window_title(sy_html *html) {
    const sy_html_node *nodes = html->nodes.items;
    for (uint32_t i = 0; i < html->nodes.count;) {
        if (nodes[i].tag == SY_TAG_TITLE)
            return sy_html_text(html, i, MAX_TITLE_BYTES);
        i = nodes[i].tag == SY_TAG_UNREAD ? nodes[i].end : i + 1;
    }
    return sy_slice_of("");
}

/* "Ferry halted | Harbour Times" without its last part, where that is the outlet's name or, with
 * `any_name`, the shorter part. */
static sy_slice without_site_name(sy_slice title, const char *outlet, bool any_name) {
    static const char *const separators[] = {" | ", " - ", " – ", " — ", " :: ", " · ", " » "};
    for (size_t at = title.size; at-- > 0;)
        for (size_t k = 0; title.data[at] == ' ' && k < SY_COUNT(separators); k++) {
            sy_slice tail = sy_slice_from(title, at);
            if (!sy_slice_starts(tail, separators[k]))
                continue;
            bool named = outlet && sy_words_hash(tail) == sy_words_hash(sy_slice_of(outlet));
            return named || ((any_name || k == 0) && tail.size < at) ? (sy_slice){title.data, at}
                                                                     : title;
        }
    return title;
}

/* How well a heading's words match the stated titles. A site's name alone matches too little. */
static float title_match(const sy_map *title_words, sy_slice heading, size_t title_size) {
    size_t words = 0, known = 0, size = heading.size;
    for (uint64_t word; sy_words_next(&heading, &word); words++)
        known += (size_t)sy_map_get(title_words, word, 0);
    float length = SY_MIN(1.0F, 2 * (float)size / (float)(title_size + 1));
    return words ? length * (float)known / (float)words : 0;
}

static void find_headline(sy_page *page, sy_slice other_title) {
    sy_html *html = &page->html;
    sy_map title_words = {0};
    sy_slice titles[] = {page->title, other_title};
    for (size_t i = 0; i < SY_COUNT(titles); i++)
        for (uint64_t word; titles[i].size && sy_words_next(&titles[i], &word);)
            sy_map_put(&html->arena, &title_words, word, 1);
    float best = 0.6F;
    for (uint32_t i = 0, seen = 0; i < html->nodes.count && seen < MAX_HEADINGS; i++) {
        const sy_html_node *node = &html->nodes.items[i];
        if (node->tag != SY_TAG_H1 && node->tag != SY_TAG_HEADING)
            continue;
        seen++;
        sy_slice text = sy_html_text(html, i, MAX_TITLE_BYTES);
        float match = title_match(&title_words, text, page->title.size);
        if (node->tag == SY_TAG_H1 && text.size && !sy_html_is_unshown(html, i))
            match += page->title.size ? 0.3F : 1;
        if (match > best + 0.01F) {
            best = match;
            page->headline = i;
        }
    }
}

/* The host of the page's address stands for an outlet that gives no name. */
static void offer_host(sy_record *record) {
    sy_slice host = sy_slice_of(record->fields[SY_FIELD_URL]);
    if (!sy_slice_take(&host, "https://") && !sy_slice_take(&host, "http://"))
        return;
    sy_slice_take(&host, "www.");
    host.size = strcspn(host.data, "/:?#");
    sy_record_set(record, SY_FIELD_OUTLET, host);
}

void sy_page_read_meta(sy_page *page, sy_record *record) {
    read_meta_tags(page, record);
    if (is_address(page->stated_url))
        sy_record_set(record, SY_FIELD_URL, page->stated_url);
    if (is_address(page->html.saved_from))
        sy_record_set(record, SY_FIELD_URL, page->html.saved_from);
    sy_slice window = window_title(&page->html);
    bool stated = page->title.size;
    page->title =
        without_site_name(stated ? page->title : window, record->fields[SY_FIELD_OUTLET], !stated);
    find_headline(page, window);
    if (!stated && page->headline)
        page->title = sy_html_text(&page->html, page->headline, MAX_TITLE_BYTES);
    sy_record_set(record, SY_FIELD_TITLE, page->title);
    offer_host(record);
}
