/* The format "newsml": IPTC's NewsML-G2, as one newsItem or a newsMessage of many. */
#include "base/hash.h"
#include "base/map.h"
#include "read/web/feed.h"
#include "read/web/web.h"
#include "read/web/xml_markup.h"

/* A later version may replace an item, so items are held back, up to this many at a time. */
enum { MAX_HELD_ITEMS = 2000 };

typedef struct {
    sy_record record;
    sy_buffer html;
    uint64_t version;
    const char *left_out; /* the reason */
} item;

typedef struct {
    sy_xml *xml;
    sy_buffer scratch, markup;
    sy_arena arena;
    SY_LIST(item) held;
    uint32_t handed_out;
    sy_map latest; /* from a guid to the index of its highest version */
    bool ended;
} message;

static sy_slice attribute(const sy_xml_event *event, const char *name) {
    return sy_slice_of(sy_xml_attribute(event, name));
}

/* The <name> inside a provider, creator or subject, or else its `literal`. */
static sy_slice name_of(message *self, const sy_xml_event *event) {
    sy_buffer_truncate(&self->scratch, 0);
    sy_buffer_add_string(&self->scratch, attribute(event, "literal").data);
    uint32_t depth = event->depth;
    for (bool named = false; (event = sy_xml_child(self->xml, depth));)
        if (!named && sy_xml_is(event, "name"))
            named = sy_xml_field(self->xml, &self->scratch).size;
    return sy_slice_of_buffer(&self->scratch);
}

static void read_inline(message *self, const sy_xml_event *event, item *news) {
    bool xml = sy_xml_is(event, "inlineXML"),
         html = sy_slice_find(attribute(event, "contenttype"), "html");
    if (news->html.size || sy_xml_attribute(event, "encoding"))
        return;
    sy_buffer_truncate(&self->markup, 0);
    sy_xml_read_markup(self->xml, event->depth, html && !xml, &self->markup);
    sy_slice body = sy_slice_trim(sy_slice_of_buffer(&self->markup));
    if (xml || html || self->markup.size > SY_MAX_RECORD_BYTES)
        sy_buffer_add(&news->html, self->markup.data, self->markup.size);
    else
        sy_post_markup(body, true, &news->html);
}

static void read_field(message *self, const sy_xml_event *event, item *news, sy_buffer *outlet) {
    sy_record *record = &news->record;
    if (sy_xml_is(event, "itemClass") && !sy_slice_ends(attribute(event, "qcode"), ":text") &&
        !sy_slice_ends(attribute(event, "uri"), "/text")) {
        news->left_out = "pictures and other items that are not text";
    } else if (sy_xml_is(event, "pubStatus") &&
               !sy_slice_ends(attribute(event, "qcode"), "usable") &&
               !sy_slice_ends(attribute(event, "uri"), "usable")) {
        news->left_out = "items that are withheld or cancelled";
    } else if (sy_xml_is(event, "contentCreated|firstCreated")) {
        record->fields[SY_FIELD_DATE] = NULL; /* better than the version's own date */
        sy_record_set(record, SY_FIELD_DATE, sy_xml_field(self->xml, &self->scratch));
    } else if (sy_xml_is(event, "versionCreated")) {
        sy_record_set(record, SY_FIELD_DATE, sy_xml_field(self->xml, &self->scratch));
    } else if (sy_xml_is(event, "headline")) {
        sy_record_set(record, SY_FIELD_TITLE, sy_xml_field(self->xml, &self->scratch));
    } else if (sy_xml_is(event, "provider")) {
        sy_record_set(record, SY_FIELD_OUTLET, name_of(self, event));
    } else if (sy_xml_is(event, "copyrightHolder") && !outlet->size) {
        sy_buffer_add_string(outlet, name_of(self, event).data);
    } else if (sy_xml_is(event, "creator")) {
        sy_record_add_author(record, name_of(self, event));
    } else if (sy_xml_is(event, "by")) {
        sy_record_add_byline(record, sy_xml_field(self->xml, &self->scratch));
    } else if (sy_xml_is(event, "subject")) {
        sy_record_set(record, SY_FIELD_SECTION, name_of(self, event));
    } else if (sy_xml_is(event, "inlineXML|inlineData")) {
        read_inline(self, event, news);
    }
}

static void read_item(message *self, const sy_xml_event *event, item *news) {
    sy_slice version = attribute(event, "version");
    sy_buffer copyright_holder = {0};
    uint32_t depth = event->depth;
    news->record.line = event->line;
    sy_slice_number(&version, &news->version);
    sy_record_set(&news->record, SY_FIELD_ID, attribute(event, "guid"));
    while ((event = sy_xml_child(self->xml, depth)))
        if (sy_xml_is(event, "rightsInfo|itemMeta|contentMeta|contentSet"))
            while ((event = sy_xml_child(self->xml, depth + 1)))
                read_field(self, event, news, &copyright_holder);
    sy_record_set(&news->record, SY_FIELD_OUTLET, sy_slice_of_buffer(&copyright_holder));
    self->arena.failed |= news->record.arena.failed || copyright_holder.failed ||
                          self->scratch.failed || self->markup.failed;
    sy_buffer_free(&copyright_holder);
}

static void free_item(item *news) {
    sy_record_free(&news->record);
    sy_buffer_free(&news->html);
}

static void free_held(message *self) {
    for (uint32_t i = self->handed_out; i < self->held.count; i++)
        free_item(&self->held.items[i]);
    sy_arena_free(&self->arena);
    self->held.items = NULL;
    self->held.count = self->held.capacity = self->handed_out = 0;
    self->latest = (sy_map){0};
}

static void note_version(message *self, uint32_t index) {
    item *items = self->held.items;
    sy_slice guid = sy_slice_of(items[index].record.fields[SY_FIELD_ID]);
    uint64_t key = sy_hash_bytes(SY_HASH_START, guid.data, guid.size);
    int32_t other = guid.size ? sy_map_get(&self->latest, key, -1) : -1;
    bool older = other >= 0 && items[index].version < items[other].version;
    if (other >= 0)
        items[older ? index : (uint32_t)other].left_out = "earlier versions of an item";
    if (!older)
        sy_map_put(&self->arena, &self->latest, key, (int32_t)index);
}

/* False when the XML is something else. */
static bool hold_items(message *self) {
    free_held(self);
    for (size_t bytes = 0; self->held.count < MAX_HELD_ITEMS && bytes < SY_MAX_ARTICLE_BYTES;) {
        const sy_xml_event *event = sy_xml_next(self->xml);
        if ((self->ended = !event))
            break;
        if (event->kind == SY_XML_START && event->depth == 1 &&
            !sy_xml_is(event, "newsItem|newsMessage"))
            return false;
        if (event->kind != SY_XML_START || !sy_xml_is(event, "newsItem"))
            continue;
        item news = {0};
        read_item(self, event, &news);
        bytes += news.html.size;
        if (sy_xml_failed(self->xml) || !SY_PUSH(&self->arena, self->held, news))
            free_item(&news);
        else
            note_version(self, self->held.count - 1);
    }
    return true;
}

static sy_step next_news(sy_input *input, void *state, sy_record *record) {
    message *self = state;
    if (!self->xml && !(self->xml = sy_xml_open(input)))
        return sy_input_out_of_memory(input);
    while (!self->arena.failed) {
        if (self->handed_out == self->held.count) {
            if (self->ended)
                return sy_xml_finish(self->xml, input);
            if (!hold_items(self))
                return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "this XML is not NewsML-G2");
            continue;
        }
        item news = self->held.items[self->handed_out++];
        if (news.left_out) {
            sy_input_leave_out(input, news.left_out);
            free_item(&news);
            continue;
        }
        sy_record_free(record);
        *record = news.record;
        sy_step step = sy_record_read_html(input, record, &news.html);
        sy_buffer_free(&news.html);
        return step;
    }
    return sy_input_out_of_memory(input);
}

static void close_message(void *state) {
    message *self = state;
    free_held(self);
    sy_xml_free(self->xml);
    sy_buffer_free(&self->scratch);
    sy_buffer_free(&self->markup);
}

static bool sniff_newsml(sy_slice head) {
    return sy_slice_among(sy_xml_root(head), "newsItem|newsMessage");
}

const sy_format sy_format_newsml = {.name = "newsml",
                                    .sniff = sniff_newsml,
                                    .raw = true,
                                    .state_size = sizeof(message),
                                    .next = next_news,
                                    .close = close_message};
