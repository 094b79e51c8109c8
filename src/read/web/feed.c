/* The format "feed": RSS 1.0 and 2.0, Atom, and the exports of WordPress and Blogger. */
#include "read/web/feed_fields.h"
#include "read/web/feed_post.h"
#include "read/web/xml_markup.h"

/* Whether the feed has shown this before, together with the id. */
static bool is_seen(sy_feed *self, uint64_t id, const char *with) {
    uint64_t key = sy_hash_join(id, sy_slice_hash(sy_slice_of(with)));
    bool seen = sy_map_get(&self->seen, key, 0);
    sy_map_put(&self->arena, &self->seen, key, 1);
    return seen;
}

/* Settles the id. Stories share a link, and a post that began as a copy of another keeps its guid,
 * so an id alone does not make a repeat. */
static bool is_repeat(sy_feed *self, sy_record *record) {
    const char **id = &record->fields[SY_FIELD_ID];
    const char *title = record->fields[SY_FIELD_TITLE], *url = record->fields[SY_FIELD_URL];
    uint64_t guid = sy_slice_hash(sy_slice_of(*id)), link = sy_slice_hash(sy_slice_of(url));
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

static bool out_of_memory(const sy_feed *self, const sy_record *record) {
    return self->arena.failed || self->scratch.failed || self->markup.failed ||
           record->arena.failed || record->text.failed;
}

static sy_step read_text(sy_feed *self, sy_input *input, sy_record *record) {
    sy_step step = sy_record_read_html(input, record, &self->content);
    bool summary = step == SY_STEP_ARTICLE && !record->text.size;
    if (summary)
        step = sy_record_read_html(input, record, &self->summary);
    if (step == SY_STEP_ARTICLE && (summary || !self->wordpress))
        sy_post_finish(record, summary);
    return step;
}

static sy_step read_item(sy_feed *self, sy_input *input, const sy_xml_event *start, sy_item *item) {
    sy_record *record = &item->record;
    sy_feed_read_item(self, input, start, record);
    if (sy_xml_failed(self->xml))
        return SY_STEP_END;
    item->left_out = self->notes.left_out;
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

static sy_step find_item(sy_input *input, void *state, sy_item *item) {
    sy_feed *self = state;
    for (const sy_xml_event *event; (event = sy_xml_next(self->xml));) {
        if (event->kind != SY_XML_START)
            continue;
        if (event->depth == 1 && !sy_xml_is(event, "rss|feed|RDF|entry"))
            return sy_input_fail(input, SAYSO_ERROR_INPUT, event->line, "this XML is not a feed");
        if (sy_xml_is(event, "item|entry"))
            return read_item(self, input, event, item);
        sy_feed_read_own_field(self, event);
    }
    return SY_STEP_END;
}

static sy_step next_item(sy_input *input, void *state, sy_record *record) {
    sy_feed *self = state;
    if (!self->xml && !(self->xml = sy_xml_open(input)))
        return sy_input_out_of_memory(input);
    return sy_versions_next(&self->versions, input, self->xml, find_item, self, record);
}

static void close_feed(void *state) {
    sy_feed *self = state;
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
                                  .state_size = sizeof(sy_feed),
                                  .next = next_item,
                                  .close = close_feed};
