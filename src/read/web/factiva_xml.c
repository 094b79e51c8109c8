/* The format "factiva-xml": the XML that Factiva exports. */
#include "read/common/sentence.h"
#include "read/exports/export.h"
#include "read/web/xml_markup.h"

typedef struct {
    sy_xml *xml;
    sy_buffer scratch, lead, tail, byline;
    uint64_t stated, found;
    bool counted;
} result_set;

/* Line breaks inside a paragraph come from the XML's layout, unless it is to be shown as it is. */
static void read_paragraphs(result_set *self, uint32_t depth, sy_buffer *text) {
    for (const sy_xml_event *event; (event = sy_xml_child(self->xml, depth));) {
        bool as_is = sy_slice_is(sy_xml_value(event, "display"), "asis");
        sy_slice paragraph = sy_xml_field(self->xml, &self->scratch);
        if (text->size > SY_MAX_ARTICLE_BYTES)
            continue;
        if (as_is)
            sy_buffer_add(text, paragraph.data, paragraph.size);
        else
            sy_add_words(text, paragraph);
        sy_buffer_add_string(text, "\n\n");
    }
}

static void read_field(void *state, const sy_xml_event *event, sy_record *record) {
    result_set *self = state;
    static const struct {
        const char *name;
        sy_field field;
    } fields[] = {{"accessionNo", SY_FIELD_ID},
                  {"headline", SY_FIELD_TITLE},
                  {"publicationDate", SY_FIELD_DATE},
                  {"sourceName", SY_FIELD_OUTLET},
                  {"sectionName", SY_FIELD_SECTION}};
    for (size_t i = 0; i < SY_COUNT(fields); i++)
        if (sy_xml_is(event, fields[i].name)) {
            sy_record_set(record, fields[i].field, sy_xml_field(self->xml, &self->scratch));
            return;
        }
    if (sy_xml_is(event, "byline"))
        sy_xml_field(self->xml, &self->byline);
    else if (sy_xml_is(event, "leadParagraph"))
        read_paragraphs(self, event->depth, &self->lead);
    else if (sy_xml_is(event, "tailParagraphs"))
        read_paragraphs(self, event->depth, &self->tail);
}

static sy_step read_article(result_set *self, sy_input *input, uint32_t depth, sy_record *record) {
    sy_buffer_truncate(&self->tail, 0);
    sy_buffer_truncate(&self->lead, 0);
    sy_buffer_truncate(&self->byline, 0);
    sy_xml_read_fields(self->xml, depth, input, record, read_field, self);
    if (sy_xml_failed(self->xml))
        return sy_xml_finish(self->xml, input);
    if (self->scratch.failed || self->lead.failed || self->tail.failed || self->byline.failed)
        return sy_input_out_of_memory(input);
    sy_record_add_byline(record, sy_slice_of_buffer(&self->byline));
    sy_export_add_body(record, sy_slice_of_buffer(&self->lead), SY_LINES_UNKNOWN);
    sy_export_add_body(record, sy_slice_of_buffer(&self->tail), SY_LINES_UNKNOWN);
    self->found++;
    return SY_STEP_ARTICLE;
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    result_set *self = state;
    if (!self->xml && !(self->xml = sy_xml_open(input)))
        return sy_input_out_of_memory(input);
    for (const sy_xml_event *event; (event = sy_xml_next(self->xml));) {
        if (event->kind != SY_XML_START)
            continue;
        if (event->depth == 1 && !sy_xml_is(event, "PPSResponse"))
            return sy_input_fail(input, SAYSO_ERROR_INPUT, event->line,
                                 "this XML is not a Factiva export");
        sy_slice count = sy_xml_value(event, "count");
        uint64_t stated = 0;
        if (sy_xml_is(event, "ppsarticleResultSet") && sy_slice_number(&count, &stated)) {
            self->stated += stated;
            self->counted = true;
        } else if (sy_xml_is(event, "article")) {
            record->line = event->line;
            return read_article(self, input, event->depth, record);
        }
    }
    if (self->counted && !sy_xml_failed(self->xml))
        sy_input_check_count(input, self->stated, self->found);
    return sy_xml_finish(self->xml, input);
}

static void close_export(void *state) {
    result_set *self = state;
    sy_xml_free(self->xml);
    sy_buffer_free(&self->scratch);
    sy_buffer_free(&self->lead);
    sy_buffer_free(&self->tail);
    sy_buffer_free(&self->byline);
}

static bool sniff_export(sy_slice head) { return sy_slice_is(sy_xml_root(head), "PPSResponse"); }

const sy_format sy_format_factiva_xml = {.name = "factiva-xml",
                                         .sniff = sniff_export,
                                         .raw = true,
                                         .state_size = sizeof(result_set),
                                         .next = next_article,
                                         .close = close_export};
