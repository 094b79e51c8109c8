/* The format "newsml": IPTC's NewsML-G2, as one newsItem or a newsMessage of many. */
#include "read/web/versions.h"
#include "read/web/xml_markup.h"

typedef struct {
    sy_xml *xml;
    sy_versions versions;
    sy_buffer scratch;
    /* Of the item being read: */
    sy_item *item;
    sy_buffer html, copyright_holder;
    int headline_rank;
} message;

/* The <name> inside a provider, creator or subject, or else its `literal`. */
static sy_slice name_of(message *self, const sy_xml_event *event) {
    sy_buffer_truncate(&self->scratch, 0);
    sy_buffer_add_string(&self->scratch, sy_xml_value(event, "literal").data);
    uint32_t depth = event->depth;
    for (bool named = false; (event = sy_xml_child(self->xml, depth));)
        if (!named && sy_xml_is(event, "name"))
            named = sy_xml_field(self->xml, &self->scratch).size;
    return sy_slice_of_buffer(&self->scratch);
}

static void read_inline(message *self, const sy_xml_event *event) {
    bool xml = sy_xml_is(event, "inlineXML");
    if (self->html.size || sy_xml_attribute(event, "encoding"))
        return;
    if (xml || sy_slice_find(sy_xml_value(event, "contenttype"), "html"))
        sy_xml_read_markup(self->xml, event->depth, !xml, &self->html);
    else
        sy_add_plain_as_html(&self->html, sy_xml_field(self->xml, &self->scratch));
}

/* Kickers, subheadings and short forms are headlines too, with a role of their own. */
static void read_headline(message *self, const sy_xml_event *event, sy_record *record) {
    sy_slice role = sy_xml_value(event, "role");
    int rank = sy_slice_ends(role, "main") || sy_slice_ends(role, ":headline") ? 4
               : !role.size                                                    ? 3
               : sy_slice_find(role, "kick") || sy_slice_find(role, "sub")     ? 1
                                                                               : 2;
    sy_slice text = sy_xml_field(self->xml, &self->scratch);
    if (!text.size || rank <= self->headline_rank)
        return;
    self->headline_rank = rank;
    record->fields[SY_FIELD_TITLE] = NULL;
    sy_record_set(record, SY_FIELD_TITLE, text);
}

static void read_field(void *state, const sy_xml_event *event, sy_record *record) {
    message *self = state;
    if (sy_xml_is(event, "itemClass") && !sy_slice_ends(sy_xml_value(event, "qcode"), ":text") &&
        !sy_slice_ends(sy_xml_value(event, "uri"), "/text")) {
        self->item->left_out = "pictures and other items that are not text";
    } else if (sy_xml_is(event, "pubStatus") &&
               !sy_slice_ends(sy_xml_value(event, "qcode"), "usable") &&
               !sy_slice_ends(sy_xml_value(event, "uri"), "usable")) {
        self->item->left_out = "items that are withheld or cancelled";
    } else if (sy_xml_is(event, "contentCreated|firstCreated")) {
        record->fields[SY_FIELD_DATE] = NULL; /* better than the version's own date */
        sy_record_set(record, SY_FIELD_DATE, sy_xml_field(self->xml, &self->scratch));
    } else if (sy_xml_is(event, "versionCreated")) {
        sy_record_set(record, SY_FIELD_DATE, sy_xml_field(self->xml, &self->scratch));
    } else if (sy_xml_is(event, "headline")) {
        read_headline(self, event, record);
    } else if (sy_xml_is(event, "provider")) {
        sy_record_set(record, SY_FIELD_OUTLET, name_of(self, event));
    } else if (sy_xml_is(event, "copyrightHolder") && !self->copyright_holder.size) {
        sy_buffer_add_string(&self->copyright_holder, name_of(self, event).data);
    } else if (sy_xml_is(event, "creator")) {
        sy_record_add_author(record, name_of(self, event));
    } else if (sy_xml_is(event, "by")) {
        sy_record_add_byline(record, sy_xml_field(self->xml, &self->scratch));
    } else if (sy_xml_is(event, "subject")) {
        sy_record_set(record, SY_FIELD_SECTION, name_of(self, event));
    } else if (sy_xml_is(event, "inlineXML|inlineData")) {
        read_inline(self, event);
    }
}

static sy_step read_item(message *self, sy_input *input, const sy_xml_event *event, sy_item *item) {
    sy_record *record = &item->record;
    sy_slice version = sy_xml_value(event, "version");
    uint32_t depth = event->depth;
    *item = (sy_item){.record.line = event->line, .versioned = true, .version = 1};
    if (version.size)
        sy_slice_number(&version, &item->version);
    sy_record_set(record, SY_FIELD_ID, sy_xml_value(event, "guid"));
    self->item = item;
    self->headline_rank = 0;
    sy_buffer_truncate(&self->html, 0);
    sy_buffer_truncate(&self->copyright_holder, 0);
    while ((event = sy_xml_child(self->xml, depth)))
        if (sy_xml_is(event, "rightsInfo|itemMeta|contentMeta|contentSet"))
            sy_xml_read_fields(self->xml, depth + 1, input, record, read_field, self);
    sy_record_set(record, SY_FIELD_OUTLET, sy_slice_of_buffer(&self->copyright_holder));
    if (record->arena.failed || self->copyright_holder.failed || self->scratch.failed)
        return sy_input_out_of_memory(input);
    if (sy_xml_failed(self->xml))
        return SY_STEP_END;
    return item->left_out ? SY_STEP_ARTICLE : sy_record_read_html(input, record, &self->html);
}

static sy_step find_item(sy_input *input, void *state, sy_item *item) {
    message *self = state;
    for (const sy_xml_event *event; (event = sy_xml_next(self->xml));) {
        if (event->kind != SY_XML_START)
            continue;
        if (sy_xml_is(event, "newsItem"))
            return read_item(self, input, event, item);
        if (event->depth == 1 && !sy_xml_is(event, "newsMessage"))
            return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "this XML is not NewsML-G2");
    }
    return SY_STEP_END;
}

static sy_step next_news(sy_input *input, void *state, sy_record *record) {
    message *self = state;
    if (!self->xml && !(self->xml = sy_xml_open(input)))
        return sy_input_out_of_memory(input);
    return sy_versions_next(&self->versions, input, self->xml, find_item, self, record);
}

static void close_message(void *state) {
    message *self = state;
    sy_versions_free(&self->versions);
    sy_xml_free(self->xml);
    sy_buffer_free(&self->scratch);
    sy_buffer_free(&self->html);
    sy_buffer_free(&self->copyright_holder);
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
