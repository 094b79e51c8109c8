/* Writes XHTML and NITF bodies out as HTML, so that one function turns every body into text. */
#include "read/web/xml_markup.h"
#include "read/web/web.h"

sy_slice sy_xml_field(sy_xml *xml, sy_buffer *scratch) {
    sy_buffer_truncate(scratch, 0);
    sy_xml_read_text(xml, scratch);
    return sy_slice_trim(sy_slice_of_buffer(scratch));
}

static const char *html_name(const char *name) {
    static const char *const names[][2] = {
        {"head|body.head|body.end|media|tagline", "template"}, /* never read */
        {"block|body.content|note", "div"},
        {"bq", "blockquote"},
        {"hl2", "h2"}};
    for (size_t i = 0; i < SY_COUNT(names); i++)
        if (sy_slice_among(sy_slice_of(name), names[i][0]))
            return names[i][1];
    return name;
}

static void add_escaped(sy_buffer *html, sy_slice text) {
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (byte == '&' || byte == '<' || byte == '"')
            sy_buffer_format(html, "&#%d;", byte);
        else
            sy_buffer_add_byte(html, byte);
    }
}

static void add_start_tag(sy_buffer *html, const sy_xml_event *event) {
    static const char *const kept[] = {"class", "href", "style", "hidden"};
    sy_buffer_format(html, "<%s", html_name(event->name));
    for (size_t i = 0; i < SY_COUNT(kept); i++) {
        const char *value = sy_xml_attribute(event, kept[i]);
        if (!value)
            continue;
        sy_buffer_format(html, " %s=\"", kept[i]);
        add_escaped(html, sy_slice_of(value));
        sy_buffer_add_byte(html, '"');
    }
    sy_buffer_add_byte(html, '>');
}

void sy_xml_read_markup(sy_xml *xml, uint32_t depth, bool escaped, sy_buffer *html) {
    for (const sy_xml_event *event; (event = sy_xml_next(xml));) {
        if (event->kind == SY_XML_END && event->depth == depth)
            return;
        if (html->size > SY_MAX_RECORD_BYTES)
            continue;
        if (event->kind == SY_XML_START)
            add_start_tag(html, event);
        else if (event->kind == SY_XML_END && strcmp(event->name, "br"))
            sy_buffer_format(html, "</%s>", html_name(event->name));
        else if (event->kind == SY_XML_TEXT && escaped && event->depth == depth)
            sy_buffer_add(html, event->text.data, event->text.size);
        else if (event->kind == SY_XML_TEXT)
            add_escaped(html, event->text);
    }
}

sy_step sy_record_read_html(sy_input *input, sy_record *record, const sy_buffer *html) {
    sayso_error error;
    if (html->failed)
        return sy_input_out_of_memory(input);
    if (sy_html_fragment_text(sy_slice_of_buffer(html), &record->text, &error))
        return sy_input_skip(input, error.status, record->line, "%s", error.message);
    return SY_STEP_ARTICLE;
}
