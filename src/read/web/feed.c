/* The format "feed": RSS 1.0 and 2.0, Atom, and the exports of WordPress and Blogger. */
#include "read/web/feed.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/utf8.h"
#include "read/io/entity.h"
#include "read/web/address.h"
#include "read/web/versions.h"
#include "read/web/web.h"
#include "read/web/xml_markup.h"

#define COMMENT "readers' comments"
#define UNPUBLISHED "posts that are not published"
#define NOT_A_POST "pages, attachments and other items that are not posts"

typedef struct {
    const char *left_out; /* the reason */
    const char *local_date, *updated, *guid_link;
    const char *base, *source_author;
    bool atom;
} item_notes;

typedef struct {
    sy_xml *xml;
    sy_versions versions;
    item_notes notes;
    sy_buffer scratch, markup;
    sy_buffer content, summary; /* the item's, as HTML */
    sy_arena arena;
    const char *title, *author, *base; /* the feed's own */
    SY_LIST(const char *) names;
    sy_map logins; /* to indices of `names` */
    sy_map seen;   /* the ids so far */
    bool wordpress;
} feed;

static uint64_t hash_of(sy_slice text) {
    return sy_hash_bytes(SY_HASH_START, text.data, text.size);
}

/* By namespace or, in feeds that forget to declare one, by the usual prefix. */
static bool is_in(const sy_xml_event *event, const char *prefix, const char *space) {
    return *event->space ? strstr(event->space, space) != NULL : !strcmp(event->prefix, prefix);
}

static bool is_core(const sy_xml_event *event) {
    return !*event->prefix || is_in(event, "atom", "/Atom") || is_in(event, "dc", "purl.org/dc/") ||
           is_in(event, "rss", "purl.org/rss/1.0/");
}

static bool is_wordpress(const sy_xml_event *event) {
    return is_in(event, "wp", "wordpress.org/export/") && !sy_xml_is(event, "encoded");
}

static sy_slice text_of(feed *self) { return sy_xml_field(self->xml, &self->scratch); }

static const char *keep(sy_arena *arena, sy_slice text) {
    return text.size ? sy_arena_text(arena, text.data, SY_MIN(text.size, SY_MAX_FIELD_BYTES))
                     : NULL;
}

/* Titles and names may hold markup and escaped references, whatever the feed declares. */
static sy_slice plain_text_of(feed *self, const sy_xml_event *event) {
    sy_buffer_truncate(&self->scratch, 0);
    sy_xml_read_markup(self->xml, event->depth, true, &self->scratch);
    sy_slice text = sy_slice_trim(sy_slice_of_buffer(&self->scratch));
    text.size = sy_utf8_valid_size(text.data, SY_MIN(text.size, SY_MAX_FIELD_BYTES));
    sy_buffer_truncate(&self->markup, 0);
    if (!sy_slice_find(text, "</") || sy_html_fragment_text(text, &self->markup, NULL))
        sy_entities_decode(text, &self->markup);
    return sy_slice_of_buffer(&self->markup);
}

/* Atom has the name in a child; RSS has "ana@example.org (Ana Ruiz)" or a name. */
static sy_slice author_of(feed *self, uint32_t depth) {
    sy_buffer *name = &self->scratch;
    sy_buffer_truncate(name, 0);
    bool in_name = false;
    for (const sy_xml_event *event; (event = sy_xml_next(self->xml));) {
        if (event->kind == SY_XML_END && event->depth == depth)
            break;
        if (event->kind != SY_XML_TEXT)
            in_name = event->kind == SY_XML_START && sy_xml_is(event, "name");
        else if ((in_name || event->depth == depth) && name->size < SY_MAX_FIELD_BYTES)
            sy_buffer_add(name, event->text.data, event->text.size);
    }
    sy_slice text = sy_slice_trim(sy_slice_of_buffer(name));
    const char *at = memchr(text.data, '@', text.size), *open = memchr(text.data, '(', text.size);
    if (at && open && at < open && sy_slice_ends(text, ")"))
        return (sy_slice){open + 1, text.size - (size_t)(open - text.data) - 2};
    return at && !memchr(text.data, ' ', text.size) ? sy_slice_of("") : text;
}

static void read_wordpress_author(feed *self, uint32_t depth) {
    uint64_t login = 0;
    const char *name = NULL;
    for (const sy_xml_event *event; (event = sy_xml_child(self->xml, depth));) {
        if (sy_xml_is(event, "author_login"))
            login = hash_of(text_of(self));
        else if (sy_xml_is(event, "author_display_name"))
            name = keep(&self->arena, plain_text_of(self, event));
    }
    if (name && SY_PUSH(&self->arena, self->names, name))
        sy_map_put(&self->arena, &self->logins, login, (int32_t)self->names.count - 1);
}

static void read_body(feed *self, const sy_xml_event *event, sy_buffer *html) {
    sy_slice type = sy_slice_of(sy_xml_attribute(event, "type"));
    sy_slice mode = sy_slice_of(sy_xml_attribute(event, "mode")); /* of Atom 0.3 */
    bool xhtml =
        sy_slice_find(type, "xhtml") ? !sy_slice_is(mode, "escaped") : sy_xml_is(event, "body|div");
    bool plain = (self->notes.atom || type.size) && sy_xml_is(event, "content|summary") &&
                 !sy_slice_find(type, "html");
    if (html->size || sy_slice_is(mode, "base64") ||
        (plain && type.size && !sy_slice_starts(type, "text")))
        return;
    sy_buffer_truncate(&self->markup, 0);
    sy_xml_read_markup(self->xml, event->depth, !plain && !xhtml, &self->markup);
    sy_slice body = sy_slice_trim(sy_slice_of_buffer(&self->markup));
    bool paragraphs = sy_slice_find(body, "<p>") || sy_slice_find(body, "<p ");
    bool laid_out = paragraphs || sy_slice_find(body, "<br") || sy_slice_find(body, "<div");
    bool classic_post = self->wordpress && !sy_slice_find(body, "<!-- wp:");
    if (self->markup.size > SY_MAX_RECORD_BYTES) /* to be refused */
        sy_buffer_add(html, self->markup.data, self->markup.size);
    else
        sy_post_markup(body, classic_post || !(laid_out || xhtml), html);
}

/* What relative addresses in the element start from. */
static const char *base_of(sy_arena *arena, const char *outer, const sy_xml_event *event) {
    sy_slice own = sy_slice_of(sy_xml_attribute(event, "base"));
    return own.size && own.size < SY_MAX_FIELD_BYTES ? sy_address_resolve(arena, outer, own)
                                                     : outer;
}

static void read_link(feed *self, const sy_xml_event *event, sy_record *record) {
    const char *href = sy_xml_attribute(event, "href"), *kind = sy_xml_attribute(event, "rel");
    if (record->fields[SY_FIELD_URL] || (kind && strcmp(kind, "alternate")))
        return;
    const char *base = base_of(&record->arena, self->notes.base, event);
    sy_slice address = href ? sy_slice_of(href) : text_of(self);
    if (address.size)
        sy_record_set(record, SY_FIELD_URL,
                      sy_slice_of(sy_address_resolve(&record->arena, base, address)));
}

/* An entry that was copied from another feed names that feed and its author. */
static void read_source(feed *self, uint32_t depth, sy_record *record) {
    for (const sy_xml_event *event; (event = sy_xml_child(self->xml, depth));)
        if (sy_xml_is(event, "title"))
            sy_record_set(record, SY_FIELD_OUTLET, plain_text_of(self, event));
        else if (sy_xml_is(event, "author") && !self->notes.source_author)
            self->notes.source_author = keep(&record->arena, author_of(self, event->depth));
}

static void read_category(feed *self, const sy_xml_event *event, sy_record *record,
                          item_notes *notes) {
    const char *term = sy_xml_attribute(event, "term"), *label = sy_xml_attribute(event, "label");
    sy_slice domain = sy_slice_of(sy_xml_attribute(event, "domain"));
    if (term && strstr(term, "/kind#")) { /* Blogger */
        if (!strstr(term, "#post"))
            notes->left_out = strstr(term, "#comment") ? COMMENT : NOT_A_POST;
    } else if (term) {
        sy_record_set(record, SY_FIELD_SECTION, sy_slice_of(label ? label : term));
    } else if (!self->wordpress || !domain.size || sy_slice_is(domain, "category")) {
        sy_slice name = plain_text_of(self, event);
        if (!sy_slice_is(name, "Uncategorized"))
            sy_record_set(record, SY_FIELD_SECTION, name);
    }
}

static void read_author(feed *self, const sy_xml_event *event, sy_record *record) {
    sy_slice name =
        sy_xml_is(event, "author") ? author_of(self, event->depth) : plain_text_of(self, event);
    int32_t known = sy_map_get(&self->logins, hash_of(name), -1);
    if (known >= 0)
        sy_record_add_author(record, sy_slice_of(self->names.items[known]));
    else
        sy_record_add_byline(record, name);
}

static void read_core_field(feed *self, const sy_xml_event *event, sy_record *record,
                            item_notes *notes) {
    if (sy_xml_is(event, "title")) {
        sy_record_set(record, SY_FIELD_TITLE, plain_text_of(self, event));
    } else if (sy_xml_is(event, "link")) {
        read_link(self, event, record);
    } else if (sy_xml_is(event, "guid|id")) {
        bool link = !sy_slice_is(sy_slice_of(sy_xml_attribute(event, "isPermaLink")), "false");
        sy_slice id = text_of(self);
        sy_record_set(record, SY_FIELD_ID, id);
        if (link && sy_slice_starts(id, "http"))
            notes->guid_link = keep(&record->arena, id);
    } else if (sy_xml_is(event, "pubDate|published|date|issued")) {
        sy_record_set(record, SY_FIELD_DATE, text_of(self));
    } else if (sy_xml_is(event, "updated|modified")) {
        notes->updated = keep(&record->arena, text_of(self));
    } else if (sy_xml_is(event, "author|creator")) {
        read_author(self, event, record);
    } else if (sy_xml_is(event, "category|subject")) {
        read_category(self, event, record, notes);
    } else if (sy_xml_is(event, "source") && sy_xml_attribute(event, "url")) {
        sy_record_set(record, SY_FIELD_OUTLET, plain_text_of(self, event));
    } else if (sy_xml_is(event, "source")) {
        read_source(self, event->depth, record);
    } else if (sy_xml_is(event, "content")) {
        read_body(self, event, &self->content);
    } else if (sy_xml_is(event, "description|summary")) {
        read_body(self, event, &self->summary);
    }
}

/* What blogging software says about whether an item is a published post. */
static void read_status_field(feed *self, const sy_xml_event *event, sy_record *record,
                              item_notes *notes) {
    const char *reason = NULL;
    if (sy_xml_is(event, "post_type|type")) {
        sy_slice type = text_of(self);
        if (!sy_slice_is(type, "post"))
            notes->left_out = sy_slice_is(type, "comment") ? COMMENT : NOT_A_POST;
    } else if (sy_xml_is(event, "status")) {
        reason = sy_slice_among(text_of(self), "publish|live") ? NULL : UNPUBLISHED;
    } else if (sy_xml_is(event, "post_password")) {
        reason = text_of(self).size ? "posts behind a password" : NULL;
    } else if (sy_xml_is(event, "post_date")) {
        notes->local_date = keep(&record->arena, text_of(self));
    }
    notes->left_out = notes->left_out ? notes->left_out : reason;
}

static void read_field(void *state, const sy_xml_event *event, sy_record *record) {
    feed *self = state;
    item_notes *notes = &self->notes;
    if (sy_xml_is(event, "encoded|full-text|fulltext") ||
        (sy_xml_is(event, "body|div") && (!*event->prefix || is_in(event, "xhtml", "/xhtml")))) {
        if (!is_in(event, "excerpt", "/excerpt/"))
            read_body(self, event, &self->content);
    } else if (sy_xml_is(event, "in-reply-to")) {
        notes->left_out = COMMENT;
    } else if (sy_xml_is(event, "control")) {
        for (uint32_t depth = event->depth; (event = sy_xml_child(self->xml, depth));)
            if (sy_xml_is(event, "draft") && sy_slice_is(text_of(self), "yes"))
                notes->left_out = UNPUBLISHED;
    } else if (is_wordpress(event) || is_in(event, "blogger", "google.com/blogger/")) {
        read_status_field(self, event, record, notes);
    } else if (is_core(event)) {
        read_core_field(self, event, record, notes);
    }
}

static void fill_gaps(const feed *self, const item_notes *notes, sy_record *record) {
    sy_day day;
    /* WordPress writes pubDate in UTC, and post_date by the outlet's own clock. */
    if (notes->local_date &&
        sy_date_read(sy_slice_of(notes->local_date), NULL, &day) == SY_DATE_READ)
        record->fields[SY_FIELD_DATE] = NULL;
    sy_record_set(record, SY_FIELD_DATE, sy_slice_of(notes->local_date));
    sy_record_set(record, SY_FIELD_DATE, sy_slice_of(notes->updated));
    sy_record_set(record, SY_FIELD_URL, sy_slice_of(notes->guid_link));
    sy_record_set(record, SY_FIELD_OUTLET, sy_slice_of(self->title));
    if (!record->authors.count)
        sy_record_add_byline(
            record, sy_slice_of(notes->source_author ? notes->source_author : self->author));
}

/* Whether the feed has shown this before, together with the id. */
static bool is_seen(feed *self, uint64_t id, const char *with) {
    uint64_t key = sy_hash_join(id, hash_of(sy_slice_of(with)));
    bool seen = sy_map_get(&self->seen, key, 0);
    sy_map_put(&self->arena, &self->seen, key, 1);
    return seen;
}

/* Settles the id. Stories share a link, and a post that began as a copy of another keeps its guid,
 * so an id alone does not make a repeat. */
static bool is_repeat(feed *self, sy_record *record) {
    const char **id = &record->fields[SY_FIELD_ID];
    const char *title = record->fields[SY_FIELD_TITLE], *url = record->fields[SY_FIELD_URL];
    uint64_t guid = hash_of(sy_slice_of(*id)), link = hash_of(sy_slice_of(url));
    if (*id) {
        bool same_id = is_seen(self, guid, NULL), same_title = is_seen(self, guid, title);
        bool same_link = url && is_seen(self, guid, url);
        if (!same_id || (!self->wordpress && (!title || same_title || same_link)))
            return same_id;
    }
    *id = url && !is_seen(self, link, NULL) ? url : NULL;
    return url && is_seen(self, link, sy_buffer_string(&record->text));
}

/* "2024-03-14T09:30:00+01:00" as a number that grows with time; 0 for anything else. */
static uint64_t instant_of(sy_slice text) {
    enum { YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, PARTS };
    uint64_t parts[PARTS] = {0}, zone_hours = 0, zone_minutes = 0, fraction;
    for (int i = 0; i < PARTS && sy_slice_number(&text, &parts[i]) && parts[i] <= 9999; i++)
        text = sy_slice_from(text, text.size && i < SECOND);
    if (sy_slice_take(&text, "."))
        sy_slice_number(&text, &fraction);
    bool west = sy_slice_take(&text, "-");
    if ((west || sy_slice_take(&text, "+")) && sy_slice_number(&text, &zone_hours) &&
        sy_slice_take(&text, ":"))
        sy_slice_number(&text, &zone_minutes);
    sy_day day = {(int)(parts[YEAR] % 10000), (int)(parts[MONTH] % 100), (int)(parts[DAY] % 100)};
    if (!sy_day_valid(day))
        return 0;
    uint64_t days = (uint64_t)(sy_day_number(day) - sy_day_number((sy_day){1, 1, 1}));
    uint64_t local = (days * 24 + parts[HOUR]) * 60 + parts[MINUTE],
             zone = zone_hours * 60 + zone_minutes;
    return (west ? local + zone : local - zone) * 60 + parts[SECOND];
}

static bool out_of_memory(const feed *self, const sy_record *record) {
    return self->arena.failed || self->scratch.failed || self->markup.failed ||
           record->arena.failed || record->text.failed;
}

static sy_step read_text(feed *self, sy_input *input, sy_record *record) {
    sy_step step = sy_record_read_html(input, record, &self->content);
    bool summary = step == SY_STEP_ARTICLE && !record->text.size;
    if (summary)
        step = sy_record_read_html(input, record, &self->summary);
    if (step == SY_STEP_ARTICLE && (summary || !self->wordpress))
        sy_post_finish(record, summary);
    return step;
}

static sy_step read_item(feed *self, sy_input *input, const sy_xml_event *start, sy_item *item) {
    sy_record *record = &item->record;
    self->notes = (item_notes){.atom = sy_xml_is(start, "entry"),
                               .base = base_of(&record->arena, self->base, start)};
    record->line = start->line;
    sy_buffer_truncate(&self->content, 0);
    sy_buffer_truncate(&self->summary, 0);
    sy_xml_read_fields(self->xml, start->depth, input, record, read_field, self);
    if (sy_xml_failed(self->xml))
        return SY_STEP_END;
    fill_gaps(self, &self->notes, record);
    bool comment = sy_slice_find(sy_slice_of(record->fields[SY_FIELD_URL]), "#comment-");
    item->left_out = comment ? COMMENT : self->notes.left_out;
    sy_step step = item->left_out ? SY_STEP_ARTICLE : read_text(self, input, record);
    if (!item->left_out && !record->text.size)
        item->left_out = "items with no text";
    item->version = instant_of(sy_slice_of(self->notes.updated));
    item->versioned =
        !item->left_out && self->notes.atom && item->version && record->fields[SY_FIELD_ID];
    if (!item->left_out && !item->versioned && is_repeat(self, record))
        item->left_out = "items that repeat an earlier item's id";
    return out_of_memory(self, record) ? sy_input_out_of_memory(input) : step;
}

static void read_feed_field(feed *self, const sy_xml_event *event) {
    if (is_wordpress(event)) {
        self->wordpress = true;
        if (sy_xml_is(event, "author"))
            read_wordpress_author(self, event->depth);
        else
            sy_xml_read_text(self->xml, NULL);
    } else if (sy_xml_is(event, "title") && is_core(event) && !self->title) {
        self->title = keep(&self->arena, plain_text_of(self, event));
    } else if (sy_xml_is(event, "author") && !*event->prefix && !self->author) {
        self->author = keep(&self->arena, author_of(self, event->depth));
    } else if (event->depth == 1 || sy_xml_is(event, "channel")) {
        self->base = base_of(&self->arena, self->base, event);
    } else {
        sy_xml_read_text(self->xml, NULL);
    }
}

static sy_step find_item(sy_input *input, void *state, sy_item *item) {
    feed *self = state;
    for (const sy_xml_event *event; (event = sy_xml_next(self->xml));) {
        if (event->kind != SY_XML_START)
            continue;
        if (event->depth == 1 && !sy_xml_is(event, "rss|feed|RDF|entry"))
            return sy_input_fail(input, SAYSO_ERROR_INPUT, event->line, "this XML is not a feed");
        if (sy_xml_is(event, "item|entry"))
            return read_item(self, input, event, item);
        read_feed_field(self, event);
    }
    return SY_STEP_END;
}

static sy_step next_item(sy_input *input, void *state, sy_record *record) {
    feed *self = state;
    if (!self->xml && !(self->xml = sy_xml_open(input)))
        return sy_input_out_of_memory(input);
    return sy_versions_next(&self->versions, input, self->xml, find_item, self, record);
}

static void close_feed(void *state) {
    feed *self = state;
    sy_versions_free(&self->versions);
    sy_xml_free(self->xml);
    sy_buffer_free(&self->scratch);
    sy_buffer_free(&self->markup);
    sy_buffer_free(&self->content);
    sy_buffer_free(&self->summary);
    sy_arena_free(&self->arena);
}

static bool sniff_feed(sy_slice head) {
    return sy_slice_among(sy_xml_root(head), "rss|feed|RDF|entry");
}

const sy_format sy_format_feed = {.name = "feed",
                                  .sniff = sniff_feed,
                                  .raw = true,
                                  .state_size = sizeof(feed),
                                  .next = next_item,
                                  .close = close_feed};
