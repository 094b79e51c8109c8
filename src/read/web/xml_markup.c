/* Writes XHTML and NITF bodies out as HTML, so that one function turns every body into text. */
#include "read/web/xml_markup.h"

#include <stdio.h>

#include "read/common/keep.h"
#include "read/web/web.h"

enum { MAX_NAME_BYTES = 64 };

sy_slice sy_xml_field(sy_xml *xml, sy_buffer *scratch) {
    sy_buffer_truncate(scratch, 0);
    sy_xml_read_text(xml, scratch);
    return sy_slice_trim(sy_slice_of_buffer(scratch));
}

/* The name under which the user keeps the element, or NULL. Bodies, readers' comments and
 * editors' notes are never kept. */
static const char *kept_name(const sy_input *input, const sy_xml_event *event) {
    if (!input->options->keep_count ||
        sy_xml_is(event, "comment|edNote|encoded|content|body|inlineXML|inlineData"))
        return NULL;
    char prefixed[2 * MAX_NAME_BYTES];
    snprintf(prefixed, sizeof prefixed, "%s:%s", event->prefix, event->name);
    int32_t index = sy_keep_index(input, sy_slice_of(prefixed));
    index = index < 0 ? sy_keep_index(input, sy_slice_of(event->name)) : index;
    return index < 0 ? NULL : input->options->keep[index];
}

/* What an empty element such as <category term="Ports"/> says. */
static const char *attribute_value(sy_arena *arena, const sy_xml_event *event) {
    static const char *const names[] = {"label", "term", "literal", "tag", "qcode",
                                        "value", "href", "url",     "uri"};
    for (size_t i = 0; i < SY_COUNT(names); i++)
        if (sy_xml_attribute(event, names[i]))
            return sy_arena_string(arena, sy_xml_attribute(event, names[i]));
    return NULL;
}

void sy_xml_read_fields(sy_xml *xml, uint32_t depth, const sy_input *input, sy_record *record,
                        sy_xml_field_reader *read, void *state) {
    for (const sy_xml_event *event; (event = sy_xml_child(xml, depth));) {
        const char *name = kept_name(input, event);
        const char *stated = name ? attribute_value(&record->arena, event) : NULL;
        sy_buffer copy = {0};
        sy_xml_copy_text(xml, name ? &copy : NULL);
        read(state, event, record);
        while (sy_xml_child(xml, depth + 1))
            continue;
        sy_xml_copy_text(xml, NULL);
        sy_slice text = sy_slice_trim(sy_slice_of_buffer(&copy));
        sy_keep_field(input, record, sy_slice_of(name), text.size ? text : sy_slice_of(stated));
        record->text.failed |= copy.failed;
        sy_buffer_free(&copy);
    }
}

/* NITF's "npa" is a non-publishable advisory, and "pa" a publishable one. */
static bool is_unpublished(const sy_xml_event *event) {
    sy_slice type = sy_xml_value(event, "type");
    if (sy_xml_is(event, "note"))
        return sy_slice_is(type, "npa") ||
               (!sy_slice_is(type, "pa") &&
                sy_slice_among(sy_xml_value(event, "noteclass"), "editorsnote|cpyrt|trademk"));
    return sy_xml_is(
        event,
        "head|body.head|body.end|media|tagline|fn|copyrite|ed-msg|nitf-table-metadata|frac-sep");
}

static const char *html_name(const char *name) {
    static const char *const names[][2] = {
        {"block|body.content|note|credit|nitf-table|postaddr", "div"},
        {"bq", "blockquote"},
        {"hl1|hl2", "h2"}};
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

void sy_add_plain_as_html(sy_buffer *html, sy_slice text) {
    for (sy_slice line; sy_slice_line(&text, &line) && html->size <= SY_MAX_RECORD_BYTES;) {
        add_escaped(html, line);
        sy_buffer_add_string(html, "<br>");
    }
}

static void add_start_tag(sy_buffer *html, const sy_xml_event *event) {
    static const char *const kept[] = {"class", "href",  "style",  "hidden",
                                       "role",  "color", "bgcolor"};
    /* The parts of 2½ would run together as 212. */
    sy_buffer_add_string(html, sy_xml_is(event, "frac")    ? " "
                               : sy_xml_is(event, "denom") ? "/"
                                                           : "");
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
        if (event->kind == SY_XML_START && is_unpublished(event))
            sy_xml_read_text(xml, NULL);
        else if (event->kind == SY_XML_START)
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
