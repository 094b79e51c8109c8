/* OpenDocument text, with tracked changes read as accepted and hidden text passed over. */
#include "read/common/input.h"
#include "read/common/package.h"
#include "read/common/xml.h"
#include "read/drafts/styles.h"

#define UNSEEN                                                                                     \
    "tracked-changes|note|hidden-text|title|desc|binary-data|script|forms|ruby-text|number|"       \
    "table-of-content|object"

enum { MOST_SPACES = 80, LONGEST_COMMENT = 400 };

typedef struct {
    sy_styles styles;
    sy_prose prose;
    sy_xml *xml;
    sy_style open[SY_MAX_NESTING + 1]; /* of each open element, by depth */
    sy_look look;
    uint32_t paragraph_depth, box_depth; /* of the outermost open ones, or 0 */
    bool after_space;
} odt_state;

static sy_slice attribute(const sy_xml_event *event, const char *name) {
    return sy_slice_of(sy_xml_attribute(event, name));
}

static sy_switch read_switch(sy_slice value, const char *off) {
    return !value.size ? SY_INHERITED : sy_slice_among(value, off) ? SY_OFF : SY_ON;
}

static void read_style(sy_xml *xml, const sy_xml_event *event, sy_styles *styles) {
    const char *family = attribute(event, "family").data, *name = sy_xml_attribute(event, "name");
    uint64_t key = sy_style_key(family, name), size;
    sy_style style = {.role = sy_style_role(name),
                      .parent = sy_style_key(family, sy_xml_attribute(event, "parent-style-name"))};
    for (uint32_t depth = event->depth; (event = sy_xml_child(xml, depth));) {
        if (!sy_xml_is(event, "text-properties"))
            continue;
        sy_slice font_size = attribute(event, "font-size");
        style.hidden = read_switch(attribute(event, "display"), "true");
        style.struck = read_switch(attribute(event, "text-line-through-style"), "none");
        style.bold = read_switch(attribute(event, "font-weight"), "normal|400");
        if (sy_slice_number(&font_size, &size) && sy_slice_ends(font_size, "pt"))
            style.font_size = 2 * (uint32_t)SY_MIN(size, 500);
    }
    sy_styles_add(styles, key, style);
}

static void add_text(odt_state *odt, uint32_t depth, sy_slice text) {
    if (!odt->paragraph_depth || !sy_style_shows(odt->open[depth]))
        return;
    if (odt->box_depth) {
        sy_prose_add_box(&odt->prose, text);
    } else {
        sy_look_add_run(&odt->look, odt->open[depth], text);
        sy_prose_add(&odt->prose, text);
    }
}

/* As in HTML, a run of white space is one space. */
static void add_collapsed(odt_state *odt, uint32_t depth, sy_slice text) {
    while (text.size && sy_style_shows(odt->open[depth])) {
        size_t size = 0;
        while (size < text.size && !sy_ascii_space(text.data[size]))
            size++;
        if (size || !odt->after_space)
            add_text(odt, depth, size ? (sy_slice){text.data, size} : sy_slice_of(" "));
        odt->after_space = !size;
        text = sy_slice_from(text, SY_MAX(size, 1));
    }
}

static void read_annotation(odt_state *odt, uint32_t depth) {
    sy_buffer line = {0};
    for (const sy_xml_event *event; (event = sy_xml_child(odt->xml, depth));) {
        sy_buffer_truncate(&line, 0);
        if (sy_xml_is(event, "p") && sy_xml_read_text(odt->xml, &line))
            sy_record_add_comment(
                &odt->prose.block, sy_prose_offset(&odt->prose),
                (sy_slice){sy_buffer_string(&line), SY_MIN(line.size, LONGEST_COMMENT)});
    }
    odt->prose.block.text.failed |= line.failed;
    sy_buffer_free(&line);
}

static void add_spaces(odt_state *odt, const sy_xml_event *event) {
    sy_slice written = attribute(event, "c");
    uint64_t count;
    if (!sy_slice_number(&written, &count))
        count = 1;
    for (uint64_t i = 0; i < count && i < MOST_SPACES; i++)
        add_text(odt, event->depth, sy_slice_of(" "));
}

/* The field may stand anywhere in the paragraph that it hides. */
static void hide_paragraph(odt_state *odt, uint32_t depth) {
    sy_prose_drop_paragraph(&odt->prose);
    for (uint32_t i = odt->paragraph_depth; i && i <= depth; i++)
        odt->open[i].hidden = SY_ON;
}

static void start_element(odt_state *odt, const sy_xml_event *event) {
    uint32_t depth = event->depth;
    bool paragraph = sy_xml_is(event, "p|h");
    uint64_t key =
        sy_style_key(paragraph ? "paragraph" : "text", sy_xml_attribute(event, "style-name"));
    odt->open[depth] = sy_style_over(sy_styles_resolve(&odt->styles, key), odt->open[depth - 1]);
    if (sy_slice_is(attribute(event, "outline-level"), "1"))
        odt->open[depth].role = SY_ROLE_HEADLINE;
    if (paragraph && !odt->paragraph_depth) {
        odt->paragraph_depth = depth;
        odt->look = SY_LOOK_UNSEEN;
    } else if (sy_xml_is(event, "style")) {
        read_style(odt->xml, event, &odt->styles);
    } else if (sy_xml_is(event, "annotation")) {
        read_annotation(odt, depth);
    } else if ((sy_xml_is(event, UNSEEN) &&
                !(sy_xml_is(event, "title") && !strcmp(event->prefix, "text"))) ||
               (sy_xml_is(event, "section") &&
                read_switch(attribute(event, "display"), "true") == SY_ON)) {
        sy_xml_read_text(odt->xml, NULL);
    } else if (sy_xml_is(event, "hidden-paragraph") &&
               !sy_slice_is(attribute(event, "is-hidden"), "false")) {
        hide_paragraph(odt, depth);
    } else if (sy_xml_is(event, "s")) {
        add_spaces(odt, event);
    } else if (sy_xml_is(event, "tab|line-break")) {
        add_text(odt, depth, sy_slice_of(sy_xml_is(event, "tab") ? "\t" : "\n"));
    } else if (sy_xml_is(event, "text-box|custom-shape") && !odt->box_depth) {
        odt->box_depth = depth;
    }
}

static void end_element(odt_state *odt, const sy_xml_event *event) {
    if (sy_xml_is(event, "p|h") && odt->box_depth) {
        sy_prose_end_box_paragraph(&odt->prose);
    } else if (event->depth == odt->paragraph_depth) {
        odt->look.role = odt->open[event->depth].role;
        sy_prose_end_paragraph(&odt->prose, odt->look);
    }
    if (event->depth == odt->paragraph_depth)
        odt->paragraph_depth = 0;
    if (event->depth == odt->box_depth)
        odt->box_depth = 0;
}

static sy_step read_event(sy_input *input, void *state) {
    odt_state *odt = state;
    const sy_xml_event *event = sy_xml_next(odt->xml);
    if (!event)
        return sy_xml_finish(odt->xml, input);
    if (event->depth == 3 && sy_xml_is(event, "spreadsheet"))
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, SY_SPREADSHEET_MESSAGE);
    if (event->kind == SY_XML_START)
        start_element(odt, event);
    else if (event->kind == SY_XML_END)
        end_element(odt, event);
    else
        add_collapsed(odt, event->depth, event->text);
    return sy_styles_check(&odt->styles, input);
}

/* Reads the manifest, which tells of encryption, or the named styles. Either may be missing. */
static sy_step read_side_part(sy_input *input, odt_state *odt, const char *path) {
    sayso_error error;
    sy_xml *xml = NULL;
    sayso_status status = sy_package_open_xml(input->package, path, &xml, &error);
    if (status)
        return status == SAYSO_ERROR_NOT_FOUND
                   ? SY_STEP_END
                   : sy_input_fail(input, status, 0, "%s", error.message);
    const sy_xml_event *event;
    while ((event = sy_xml_next(xml)) && !sy_xml_is(event, "encryption-data"))
        if (event->kind == SY_XML_START && sy_xml_is(event, "style"))
            read_style(xml, event, &odt->styles);
    sy_step step = event ? sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                                         "the document is encrypted, and so unreadable; save it "
                                         "without a password")
                         : sy_xml_finish(xml, input);
    sy_xml_free(xml);
    return step;
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    odt_state *odt = state;
    sayso_error error;
    if (!input->package)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "the file is not an ODT document");
    if (!odt->xml && (read_side_part(input, odt, "META-INF/manifest.xml") == SY_STEP_FAILED ||
                      read_side_part(input, odt, "styles.xml") == SY_STEP_FAILED))
        return SY_STEP_FAILED;
    if (!odt->xml && sy_package_open_xml(input->package, "content.xml", &odt->xml, &error))
        return sy_input_fail(
            input, error.status == SAYSO_ERROR_NOT_FOUND ? SAYSO_ERROR_INPUT : error.status, 0,
            "%s", error.message);
    return sy_prose_next(input, &odt->prose, read_event, odt, record);
}

static void release(void *state) {
    odt_state *odt = state;
    sy_xml_free(odt->xml);
    sy_prose_free(&odt->prose);
    sy_arena_free(&odt->styles.arena);
}

const sy_format sy_format_odt = {.name = "odt",
                                 .raw = true,
                                 .state_size = sizeof(odt_state),
                                 .next = next_article,
                                 .close = release};
