#include "read/web/feed_fields.h"

#include "base/utf8.h"
#include "read/io/entity.h"
#include "read/web/address.h"
#include "read/web/feed_post.h"
#include "read/web/web.h"
#include "read/web/xml_markup.h"

#define COMMENT "readers' comments"
#define UNPUBLISHED "posts that are not published"
#define NOT_A_POST "pages, attachments and other items that are not posts"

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

static sy_slice text_of(sy_feed *self) { return sy_xml_field(self->xml, &self->scratch); }

static const char *keep(sy_arena *arena, sy_slice text) {
    return text.size ? sy_arena_text(arena, text.data, SY_MIN(text.size, SY_MAX_FIELD_BYTES))
                     : NULL;
}

/* Titles and names may hold markup and escaped references, whatever the feed declares. */
static sy_slice plain_text_of(sy_feed *self, const sy_xml_event *event) {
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
static sy_slice author_of(sy_feed *self, uint32_t depth) {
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

static void read_wordpress_author(sy_feed *self, uint32_t depth) {
    uint64_t login = 0;
    const char *name = NULL;
    for (const sy_xml_event *event; (event = sy_xml_child(self->xml, depth));) {
        if (sy_xml_is(event, "author_login"))
            login = sy_slice_hash(text_of(self));
        else if (sy_xml_is(event, "author_display_name"))
            name = keep(&self->arena, plain_text_of(self, event));
    }
    if (name && SY_PUSH(&self->arena, self->names, name))
        sy_map_put(&self->arena, &self->logins, login, (int32_t)self->names.count - 1);
}

static void read_body(sy_feed *self, const sy_xml_event *event, sy_buffer *html) {
    sy_slice type = sy_xml_value(event, "type");
    sy_slice mode = sy_xml_value(event, "mode"); /* of Atom 0.3 */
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
    sy_slice own = sy_xml_value(event, "base");
    return own.size && own.size < SY_MAX_FIELD_BYTES ? sy_address_resolve(arena, outer, own)
                                                     : outer;
}

static void read_link(sy_feed *self, const sy_xml_event *event, sy_record *record) {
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
static void read_source(sy_feed *self, uint32_t depth, sy_record *record) {
    for (const sy_xml_event *event; (event = sy_xml_child(self->xml, depth));)
        if (sy_xml_is(event, "title"))
            sy_record_set(record, SY_FIELD_OUTLET, plain_text_of(self, event));
        else if (sy_xml_is(event, "author") && !self->notes.source_author)
            self->notes.source_author = keep(&record->arena, author_of(self, event->depth));
}

static void read_category(sy_feed *self, const sy_xml_event *event, sy_record *record,
                          sy_feed_notes *notes) {
    const char *term = sy_xml_attribute(event, "term"), *label = sy_xml_attribute(event, "label");
    sy_slice domain = sy_xml_value(event, "domain");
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

static void read_author(sy_feed *self, const sy_xml_event *event, sy_record *record) {
    sy_slice name =
        sy_xml_is(event, "author") ? author_of(self, event->depth) : plain_text_of(self, event);
    int32_t known = sy_map_get(&self->logins, sy_slice_hash(name), -1);
    if (known >= 0)
        sy_record_add_author(record, sy_slice_of(self->names.items[known]));
    else
        sy_record_add_byline(record, name);
}

static void read_core_field(sy_feed *self, const sy_xml_event *event, sy_record *record,
                            sy_feed_notes *notes) {
    if (sy_xml_is(event, "title")) {
        sy_record_set(record, SY_FIELD_TITLE, plain_text_of(self, event));
    } else if (sy_xml_is(event, "link")) {
        read_link(self, event, record);
    } else if (sy_xml_is(event, "guid|id")) {
        bool link = !sy_slice_is(sy_xml_value(event, "isPermaLink"), "false");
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
static void read_status_field(sy_feed *self, const sy_xml_event *event, sy_record *record,
                              sy_feed_notes *notes) {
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
    sy_feed *self = state;
    sy_feed_notes *notes = &self->notes;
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

static void fill_gaps(const sy_feed *self, const sy_feed_notes *notes, sy_record *record) {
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

void sy_feed_read_own_field(sy_feed *self, const sy_xml_event *event) {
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

void sy_feed_read_item(sy_feed *self, const sy_input *input, const sy_xml_event *start,
                       sy_record *record) {
    self->notes = (sy_feed_notes){.atom = sy_xml_is(start, "entry"),
                                  .base = base_of(&record->arena, self->base, start)};
    record->line = start->line;
    sy_buffer_truncate(&self->content, 0);
    sy_buffer_truncate(&self->summary, 0);
    sy_xml_read_fields(self->xml, start->depth, input, record, read_field, self);
    fill_gaps(self, &self->notes, record);
    if (sy_slice_find(sy_slice_of(record->fields[SY_FIELD_URL]), "#comment-"))
        self->notes.left_out = COMMENT;
}
