/* OpenDocument text, with tracked changes read as accepted and hidden text passed over. */
#include "read/common/input.h"
#include "read/common/package.h"
#include "read/common/xml.h"
#include "read/drafts/styles.h"

#define UNSEEN "title|desc|binary-data|script|forms|ruby-text|number|table-of-content|note-citation"

enum { MOST_SPACES = 80, LONGEST_COMMENT = 400 };
/* The shading of a shape that says it has none, as one that says nothing is filled. */
enum { NO_FILL = SY_COLOR_OTHER + 1 };

typedef enum { NO_DELETION, CLOSED_DELETION, OPEN_DELETION } change_state;

typedef struct {
    sy_input *input;
    sy_styles styles;
    sy_prose prose;
    sy_xml *xml;
    sy_style open[SY_MAX_NESTING + 1];   /* of each open element, by depth */
    uint32_t paragraph_depth, box_depth; /* of the outermost open ones, or 0 */
    uint32_t hidden_depth;               /* of the paragraph that a field hides, or 0 */
    size_t box_paragraph_start;
    sy_map changes;     /* the change_state of each tracked change, by sy_style_key of its id */
    uint32_t deletions; /* those that are open */
    bool after_space, encrypted;
} odt_state;

static sy_switch read_switch(sy_slice value, const char *off) {
    return !value.size ? SY_INHERITED : sy_slice_among(value, off) ? SY_OFF : SY_ON;
}

/* "super 58%", "-33% 58%" or "0% 100%" */
static sy_script read_script(sy_slice position) {
    if (!position.size || sy_slice_starts(position, "0"))
        return position.size ? SY_SCRIPT_LEVEL : SY_SCRIPT_INHERITED;
    return sy_slice_starts(position, "sub") || sy_slice_starts(position, "-") ? SY_SCRIPT_LOWERED
                                                                              : SY_SCRIPT_RAISED;
}

static void read_text_properties(const sy_xml_event *event, sy_style *style) {
    sy_slice font_size = sy_xml_value(event, "font-size");
    const char *font = sy_xml_attribute(event, "font-name");
    uint64_t size;
    style->struck = read_switch(sy_xml_value(event, "text-line-through-style"), "none");
    if (!style->struck)
        style->struck = read_switch(sy_xml_value(event, "text-line-through-type"), "none");
    style->colors.text = sy_slice_is(sy_xml_value(event, "use-window-font-color"), "true")
                             ? SY_COLOR_OTHER
                             : sy_color_named(sy_xml_value(event, "color"));
    style->bold = read_switch(sy_xml_value(event, "font-weight"), "normal|400");
    style->font = sy_font_named(font ? font : sy_xml_attribute(event, "font-family"));
    style->script = read_script(sy_xml_value(event, "text-position"));
    if (sy_slice_number(&font_size, &size) && sy_slice_ends(font_size, "pt"))
        style->font_size = 2 * (uint32_t)SY_MIN(size, 500);
}

/* Reads any element of properties, to its end. */
static sy_color read_shading(sy_xml *xml, const sy_xml_event *event) {
    sy_slice fill = sy_xml_value(event, "fill");
    sy_color color =
        sy_color_named(sy_xml_value(event, fill.size ? "fill-color" : "background-color"));
    if (sy_slice_is(fill, "none") || sy_slice_is(sy_xml_value(event, "opacity"), "0%"))
        color = sy_xml_is(event, "graphic-properties") ? NO_FILL : 0;
    else if (fill.size && !(color && sy_slice_is(fill, "solid")))
        color = SY_COLOR_OTHER;
    for (uint32_t depth = event->depth; (event = sy_xml_child(xml, depth));)
        color = sy_xml_is(event, "background-image") && sy_xml_attribute(event, "href")
                    ? SY_COLOR_OTHER
                    : color;
    return color;
}

/* A family's default style has the empty name, and counts only for what it hides. */
static void read_style(sy_xml *xml, const sy_xml_event *event, sy_styles *styles) {
    const char *family = sy_xml_value(event, "family").data,
               *name = sy_xml_value(event, "name").data;
    uint64_t key = sy_style_key(family, name);
    bool named = name[0];
    sy_style style = {.role = sy_style_role(name),
                      .parent =
                          sy_style_key(family, sy_xml_value(event, "parent-style-name").data)};
    for (uint32_t depth = event->depth; (event = sy_xml_child(xml, depth));) {
        if (sy_xml_is(event, "text-properties"))
            read_text_properties(event, &style);
        if (sy_xml_is(event, "text-properties|table-properties") && style.hidden != SY_ON)
            style.hidden = read_switch(sy_xml_value(event, "display"), "true");
        if (sy_xml_is(event, "graphic-properties"))
            style.behind_story = read_switch(sy_xml_value(event, "run-through"), "foreground");
        style.colors =
            sy_colors_over((sy_colors){.shading = read_shading(xml, event)}, style.colors);
    }
    sy_styles_add(styles, key,
                  named ? style : (sy_style){.hidden = style.hidden, .struck = style.struck});
}

static bool shows(const odt_state *odt, uint32_t depth, sy_slice text) {
    return !odt->deletions && !odt->hidden_depth &&
           sy_prose_shows(&odt->prose, odt->open[depth], text, odt->box_depth);
}

static void add_text(odt_state *odt, uint32_t depth, sy_slice text) {
    if (odt->paragraph_depth && shows(odt, depth, text))
        sy_prose_add_run(&odt->prose, odt->open[depth], text, odt->box_depth);
}

/* As in HTML, a run of white space is one space. */
static void add_collapsed(odt_state *odt, uint32_t depth, sy_slice text) {
    if (!shows(odt, depth, text)) {
        sy_input_count_note(odt->input, text);
        return;
    }
    while (text.size) {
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
        if (!sy_xml_is(event, "p|list") || !sy_xml_read_text(odt->xml, &line))
            continue;
        sy_input_count_note(odt->input, sy_slice_of_buffer(&line));
        sy_record_add_comment(
            &odt->prose.block, sy_prose_offset(&odt->prose),
            (sy_slice){sy_buffer_string(&line), SY_MIN(line.size, LONGEST_COMMENT)});
    }
    odt->prose.block.text.failed |= line.failed;
    sy_buffer_free(&line);
}

static void add_spaces(odt_state *odt, const sy_xml_event *event) {
    sy_slice written = sy_xml_value(event, "c");
    uint64_t count;
    if (!sy_slice_number(&written, &count))
        count = 1;
    for (uint64_t i = 0; i < count && i < MOST_SPACES; i++)
        add_text(odt, event->depth, sy_slice_of(" "));
}

/* Deleted text is kept here, or else left in the story between two marks that name its change. */
static void read_change(odt_state *odt, const sy_xml_event *event) {
    uint64_t key = sy_style_key("", sy_xml_attribute(event, "id"));
    for (uint32_t depth = event->depth; (event = sy_xml_child(odt->xml, depth));) {
        if (!sy_xml_is(event, "deletion"))
            continue;
        sy_map_put(&odt->styles.arena, &odt->changes, key, CLOSED_DELETION);
        while ((event = sy_xml_child(odt->xml, depth + 1)))
            if (!sy_xml_is(event, "change-info"))
                sy_package_skip_note(odt->input, odt->xml, depth + 2);
    }
}

static void read_change_mark(odt_state *odt, const sy_xml_event *event) {
    uint64_t key = sy_style_key("", sy_xml_attribute(event, "change-id"));
    bool starts = sy_xml_is(event, "change-start");
    if (sy_map_get(&odt->changes, key, NO_DELETION) != (starts ? CLOSED_DELETION : OPEN_DELETION))
        return;
    sy_map_put(&odt->styles.arena, &odt->changes, key, starts ? OPEN_DELETION : CLOSED_DELETION);
    odt->deletions = starts ? odt->deletions + 1 : odt->deletions - 1;
}

/* The field may stand anywhere in the paragraph that it hides. */
static void hide_paragraph(odt_state *odt) {
    if (odt->box_depth)
        sy_buffer_truncate(&odt->prose.boxes,
                           SY_MIN(odt->box_paragraph_start, odt->prose.boxes.size));
    else
        sy_prose_drop_paragraph(&odt->prose);
    odt->hidden_depth = SY_MAX(odt->paragraph_depth, odt->box_depth);
}

static bool is_drawn(const sy_xml_event *event) { return !strcmp(event->prefix, "draw"); }

static sy_style style_of(const odt_state *odt, const sy_xml_event *event) {
    const char *family = sy_xml_is(event, "p|h")                                  ? "paragraph"
                         : is_drawn(event)                                        ? "graphic"
                         : sy_xml_is(event, "table|table-row|table-cell|section") ? event->name
                                                                                  : "text";
    const char *name = sy_xml_attribute(event, "style-name");
    if (!name)
        name = sy_xml_attribute(event, "class-names");
    if (!name && sy_xml_is(event, "p|h"))
        name = "";
    sy_style style = sy_styles_resolve(&odt->styles, sy_style_key(family, name));
    if (sy_slice_is(sy_xml_value(event, "outline-level"), "1"))
        style.role = SY_ROLE_HEADLINE;
    if (is_drawn(event)) {
        bool filled = sy_xml_is(event, "image") ||
                      (!style.colors.shading && sy_xml_is(event, "custom-shape|rect|ellipse"));
        style.colors.shading = filled                            ? SY_COLOR_OTHER
                               : style.colors.shading == NO_FILL ? 0
                                                                 : style.colors.shading;
        style.colors.text = style.colors.text ? style.colors.text : SY_COLOR_OTHER;
    }
    /* A paragraph's own style cannot bring back a hidden table. */
    return (family[0] == 'p' ? sy_style_within : sy_style_over)(style, odt->open[event->depth - 1]);
}

/* Sections, fields, frames and rows each have a way of their own to say so. */
static bool is_hidden(const sy_xml_event *event) {
    /* Of a condition that is not worked out here, the safe reading is that it hides. */
    if (sy_slice_is(sy_xml_value(event, "is-hidden"), "false") ||
        (sy_xml_is(event, "hidden-text") && !sy_xml_value(event, "is-hidden").size &&
         sy_slice_among(sy_xml_value(event, "condition"), "0|false|ooow:0|ooow:false")))
        return false;
    return sy_xml_is(event, "note|hidden-text|covered-table-cell") ||
           sy_slice_among(sy_xml_value(event, "display"), "none|condition") ||
           sy_slice_among(sy_xml_value(event, "visibility"), "collapse|filter");
}

/* LibreOffice leaves such a field empty while it shows. */
static void add_field_value(odt_state *odt, const sy_xml_event *event) {
    add_collapsed(odt, event->depth, sy_xml_value(event, "string-value"));
    sy_xml_read_text(odt->xml, NULL);
}

/* A paragraph inside another is in a shape of some kind. */
static void start_paragraph(odt_state *odt, uint32_t depth) {
    odt->box_paragraph_start = odt->prose.boxes.size;
    if (!odt->paragraph_depth) {
        odt->paragraph_depth = depth;

    } else if (!odt->box_depth) {
        odt->box_depth = depth;
    }
}

static void start_element(odt_state *odt, const sy_xml_event *event) {
    uint32_t depth = event->depth;
    odt->open[depth] = style_of(odt, event);
    if (is_drawn(event) && (sy_xml_attribute(event, "style-name") || sy_xml_is(event, "image")))
        sy_prose_add_art(&odt->prose, odt->open[depth].colors.shading,
                         odt->open[depth].behind_story == SY_ON);
    if (sy_xml_is(event, "p|h"))
        start_paragraph(odt, depth);
    else if (sy_xml_is(event, "style|default-style"))
        read_style(odt->xml, event, &odt->styles);
    else if (sy_xml_is(event, "annotation"))
        read_annotation(odt, depth);
    else if (sy_xml_is(event, "changed-region"))
        read_change(odt, event);
    else if (sy_xml_is(event, "change-start|change-end"))
        read_change_mark(odt, event);
    else if (is_hidden(event))
        sy_package_skip_note(odt->input, odt->xml, depth);
    else if (sy_xml_is(event, UNSEEN) &&
             !(sy_xml_is(event, "title") && !strcmp(event->prefix, "text")))
        sy_xml_read_text(odt->xml, NULL);
    else if (sy_xml_is(event, "object") && sy_xml_read_text(odt->xml, NULL))
        sy_input_leave_out(odt->input, "an embedded formula or chart");
    else if (sy_xml_is(event, "hidden-paragraph") && !odt->hidden_depth &&
             !sy_slice_is(sy_xml_value(event, "is-hidden"), "false"))
        hide_paragraph(odt);
    else if (sy_xml_is(event, "hidden-text") && sy_xml_value(event, "string-value").size)
        add_field_value(odt, event);
    else if (sy_xml_is(event, "s"))
        add_spaces(odt, event);
    else if (sy_xml_is(event, "tab|line-break"))
        add_text(odt, depth, sy_slice_of(sy_xml_is(event, "tab") ? "\t" : "\n"));
    else if (sy_xml_is(event, "text-box|custom-shape") && !odt->box_depth)
        odt->box_depth = depth;
}

static void end_element(odt_state *odt, const sy_xml_event *event) {
    if (sy_xml_is(event, "p|h") && odt->box_depth) {
        sy_prose_end_box_paragraph(&odt->prose);
        odt->hidden_depth = odt->hidden_depth >= odt->box_depth ? 0 : odt->hidden_depth;
    } else if (event->depth == odt->paragraph_depth && !odt->deletions) {
        sy_prose_end_paragraph(&odt->prose, odt->open[event->depth].role);
    }
    if (event->depth == odt->paragraph_depth)
        odt->paragraph_depth = odt->hidden_depth = 0;
    if (event->depth == odt->box_depth)
        odt->box_depth = 0;
}

static sy_step read_event(sy_input *input, void *state) {
    odt_state *odt = state;
    const sy_xml_event *event = sy_xml_next(odt->xml);
    if (!event && odt->deletions && !sy_xml_failed(odt->xml))
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                             "a tracked deletion is never closed, and would hide the rest of the "
                             "document; accept the changes and save it again");
    if (!event)
        return sy_xml_finish(odt->xml, input);
    if (event->depth == 3 && sy_xml_is(event, "spreadsheet"))
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                             "the file is a spreadsheet in a format that is not read; save it as "
                             "XLSX or CSV");
    if (event->kind == SY_XML_START)
        start_element(odt, event);
    else if (event->kind == SY_XML_END)
        end_element(odt, event);
    else
        add_collapsed(odt, event->depth, event->text);
    return sy_styles_check(&odt->styles, input);
}

/* The manifest, which tells of encryption, or the named styles. */
static void read_side_part(sy_xml *xml, void *context) {
    odt_state *odt = context;
    for (const sy_xml_event *event; (event = sy_xml_next(xml));) {
        odt->encrypted |= sy_xml_is(event, "encryption-data");
        if (event->kind == SY_XML_START && sy_xml_is(event, "style|default-style"))
            read_style(xml, event, &odt->styles);
        /* Which pages have which layout is not worked out. */
        else if (event->kind == SY_XML_START && sy_xml_is(event, "page-layout-properties") &&
                 sy_color_is_dark(read_shading(xml, event)))
            odt->prose.paper = SY_COLOR_OTHER;
    }
}

static sy_step open_document(sy_input *input, odt_state *odt) {
    sayso_error damage = {0};
    if (!input->package)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "the file is not an ODT document");
    odt->input = input;
    sy_package_read_part(input->package, "META-INF/manifest.xml", read_side_part, odt, &damage);
    if (odt->encrypted)
        return sy_input_fail(
            input, SAYSO_ERROR_INPUT, 0,
            "the document is encrypted, and so unreadable; save it without a password");
    sy_package_read_part(input->package, "styles.xml", read_side_part, odt, &damage);
    return damage.status ? sy_input_fail(input, damage.status, 0, "%s", damage.message)
                         : sy_package_open_part(input, "content.xml", &odt->xml);
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    odt_state *odt = state;
    sy_step step = odt->xml ? SY_STEP_ARTICLE : open_document(input, odt);
    return step == SY_STEP_ARTICLE ? sy_prose_next(input, &odt->prose, read_event, odt, record)
                                   : step;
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
