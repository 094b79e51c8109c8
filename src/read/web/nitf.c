/* The format "nitf": one story in IPTC's News Industry Text Format. */
#include "read/web/xml_markup.h"

typedef struct {
    sy_xml *xml;
    sy_buffer html, scratch;
    const char *title; /* the document's, for a story with no headline */
    bool withdrawn, read;
} story;

/* The day of "20240314T120000Z" or of "2024-03-14". */
static void set_date(sy_record *record, sy_slice norm) {
    sy_record_set(record, SY_FIELD_DATE, sy_slice_before(norm, "T"));
}

/* A byline may give a title after the name, which is no author. */
static void read_byline(story *self, uint32_t depth, sy_record *record) {
    sy_buffer_truncate(&self->scratch, 0);
    for (const sy_xml_event *event; (event = sy_xml_next(self->xml));) {
        if (event->kind == SY_XML_END && event->depth == depth)
            break;
        if (event->kind == SY_XML_START && sy_xml_is(event, "byttl|location|virtloc"))
            sy_xml_read_text(self->xml, NULL);
        else if (event->kind == SY_XML_TEXT && self->scratch.size < SY_MAX_FIELD_BYTES)
            sy_buffer_add(&self->scratch, event->text.data, event->text.size);
    }
    sy_record_add_byline(record, sy_slice_trim(sy_slice_of_buffer(&self->scratch)));
}

static void read_element(story *self, const sy_xml_event *event, sy_record *record) {
    if (sy_xml_is(event, "docdata")) {
        self->withdrawn =
            sy_slice_among(sy_xml_value(event, "management-status"), "canceled|withheld");
    } else if (sy_xml_is(event, "doc-id")) {
        sy_record_set(record, SY_FIELD_ID, sy_xml_value(event, "id-string"));
    } else if (sy_xml_is(event, "date.issue|story.date")) {
        set_date(record, sy_xml_value(event, "norm"));
    } else if (sy_xml_is(event, "pubdata")) {
        set_date(record, sy_xml_value(event, "date.publication"));
        sy_record_set(record, SY_FIELD_OUTLET, sy_xml_value(event, "name"));
        sy_record_set(record, SY_FIELD_SECTION, sy_xml_value(event, "position.section"));
        sy_record_set(record, SY_FIELD_URL, sy_xml_value(event, "ex-ref"));
    } else if (sy_xml_is(event, "title")) {
        self->title = sy_arena_string(&record->arena, sy_xml_field(self->xml, &self->scratch).data);
    } else if (sy_xml_is(event, "hl1|distributor")) {
        sy_field field = sy_xml_is(event, "hl1") ? SY_FIELD_TITLE : SY_FIELD_OUTLET;
        sy_record_set(record, field, sy_xml_field(self->xml, &self->scratch));
    } else if (sy_xml_is(event, "byline")) {
        read_byline(self, event->depth, record);
    } else if (sy_xml_is(event, "body.content")) {
        sy_xml_read_markup(self->xml, event->depth, false, &self->html);
    } else if (!sy_xml_is(event, "nitf|head|body|body.head|hedline|dateline")) {
        sy_xml_read_text(self->xml, NULL);
    }
}

static sy_step next_story(sy_input *input, void *state, sy_record *record) {
    story *self = state;
    if (self->read)
        return SY_STEP_END;
    if (!(self->xml = sy_xml_open(input)))
        return sy_input_out_of_memory(input);
    self->read = true;
    record->line = 1;
    for (const sy_xml_event *event; (event = sy_xml_next(self->xml));) {
        if (event->kind == SY_XML_START && event->depth == 1 && !sy_xml_is(event, "nitf"))
            return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "this XML is not NITF");
        if (event->kind == SY_XML_START)
            read_element(self, event, record);
    }
    if (sy_xml_failed(self->xml))
        return sy_xml_finish(self->xml, input);
    if (self->scratch.failed)
        return sy_input_out_of_memory(input);
    if (self->withdrawn) {
        sy_input_leave_out(input, "items that are withheld or cancelled");
        return SY_STEP_END;
    }
    sy_record_set(record, SY_FIELD_TITLE, sy_slice_of(self->title));
    return sy_record_read_html(input, record, &self->html);
}

static void close_story(void *state) {
    story *self = state;
    sy_xml_free(self->xml);
    sy_buffer_free(&self->html);
    sy_buffer_free(&self->scratch);
}

static bool sniff_nitf(sy_slice head) { return sy_slice_is(sy_xml_root(head), "nitf"); }

const sy_format sy_format_nitf = {.name = "nitf",
                                  .sniff = sniff_nitf,
                                  .raw = true,
                                  .state_size = sizeof(story),
                                  .next = next_story,
                                  .close = close_story};
