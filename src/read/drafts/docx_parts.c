#include "read/drafts/docx_parts.h"

#include "base/error.h"
#include "read/common/package.h"

enum { LONGEST_WAIVER = 400, MOST_WAIVERS = 100000 };

static sy_switch read_switch(const sy_xml_event *event) {
    return sy_slice_among(sy_xml_value(event, "val"), "0|false|off") ? SY_OFF : SY_ON;
}

static void read_color(const sy_xml_event *event, sy_colors *colors) {
    sy_slice value = sy_xml_value(event, "val");
    sy_color color = sy_color_named(sy_xml_is(event, "shd") ? sy_xml_value(event, "fill") : value);
    if (sy_xml_is(event, "color"))
        colors->text = color ? color : SY_COLOR_OTHER;
    else if (sy_xml_is(event, "highlight"))
        colors->highlight = color;
    else if (sy_slice_is(value, "solid")) /* in the pattern's colour, which by default is black */
        colors->shading = SY_MAX(sy_color_named(sy_xml_value(event, "color")), SY_BLACK);
    else if (!sy_slice_among(value, "clear|nil|"))
        colors->shading = SY_COLOR_OTHER;
    else if (color)
        colors->shading = color;
}

void sy_docx_read_property(const sy_xml_event *event, sy_style *style) {
    sy_slice value = sy_xml_value(event, "val");
    uint64_t size;
    if (sy_xml_is(event, "vanish"))
        style->hidden = read_switch(event);
    else if (sy_xml_is(event, "strike|dstrike") && style->struck != SY_ON)
        style->struck = read_switch(event);
    else if (sy_xml_is(event, "color|highlight|shd"))
        read_color(event, &style->colors);
    else if (sy_xml_is(event, "b"))
        style->bold = read_switch(event);
    else if (sy_xml_is(event, "sz") && sy_slice_number(&value, &size))
        style->font_size = (uint32_t)SY_MIN(size, 1000) * (sy_slice_is(value, "pt") ? 2 : 1);
    else if (sy_xml_is(event, "rFonts"))
        style->font = sy_font_named(sy_xml_attribute(event, "ascii"));
    else if (sy_xml_is(event, "vertAlign"))
        style->script = sy_slice_is(value, "superscript") ? SY_SCRIPT_RAISED
                        : sy_slice_is(value, "subscript") ? SY_SCRIPT_LOWERED
                        : style->script                   ? style->script
                                                          : SY_SCRIPT_LEVEL;
    else if (sy_xml_is(event, "position") && sy_slice_number(&value, &size) &&
             size * (sy_slice_is(value, "pt") ? 2 : 1) >= SY_LEAST_RAISE)
        style->script = SY_SCRIPT_RAISED;
    else if (sy_xml_is(event, "rStyle"))
        style->parent = sy_style_key("", value.data);
}

static sy_style read_properties(sy_xml *xml, uint32_t depth) {
    sy_style style = {0};
    for (const sy_xml_event *event; (event = sy_xml_child(xml, depth));)
        sy_docx_read_property(event, &style);
    return style;
}

static sy_table_part table_part(sy_slice type) {
    return sy_slice_among(type, "firstRow|nwCell|neCell")  ? SY_TABLE_FIRST_ROW
           : sy_slice_among(type, "lastRow|swCell|seCell") ? SY_TABLE_LAST_ROW
           : sy_slice_is(type, "firstCol")                 ? SY_TABLE_FIRST_COLUMN
           : sy_slice_is(type, "lastCol")                  ? SY_TABLE_LAST_COLUMN
                                                           : SY_TABLE_BODY;
}

/* Reads a w:style or w:docDefaults. A table's style may hide only its first row or the like, and
 * then counts as hiding the table. */
static sy_style read_style(sy_xml *xml) {
    sy_style style = {0};
    for (const sy_xml_event *event; (event = sy_xml_child(xml, 2));) {
        if (sy_xml_is(event, "name")) {
            style.role = sy_style_role(sy_xml_attribute(event, "val"));
        } else if (sy_xml_is(event, "basedOn")) {
            style.parent = sy_style_key("", sy_xml_attribute(event, "val"));
        } else if (sy_xml_is(event, "pPr")) {
            style.colors = sy_colors_over(style.colors, read_properties(xml, 3).colors);
        } else if (sy_xml_is(event, "rPr")) {
            style = sy_style_over(read_properties(xml, 3), style);
        } else if (sy_xml_is(event, "tblPr|tcPr")) {
            style.dark_parts |=
                sy_color_is_dark(read_properties(xml, 3).colors.shading) ? SY_TABLE_BODY : 0;
        } else if (sy_xml_is(event, "rPrDefault|tblStylePr")) {
            sy_table_part place = table_part(sy_xml_value(event, "type"));
            while (sy_xml_child(xml, 3)) {
                sy_style part = read_properties(xml, 4);
                style.dark_parts |= sy_color_is_dark(part.colors.shading) ? place : 0;
                style = sy_style_within((sy_style){.hidden = part.hidden, .struck = part.struck},
                                        style);
            }
        }
    }
    return style;
}

static void read_styles(sy_xml *xml, void *context) {
    sy_docx_parts *parts = context;
    sy_xml_next(xml);
    for (const sy_xml_event *event; (event = sy_xml_child(xml, 1));) {
        uint64_t key = sy_style_key("", sy_xml_attribute(event, "styleId"));
        sy_slice type = sy_xml_value(event, "type");
        bool usual = sy_slice_among(sy_xml_value(event, "default"), "1|true|on");
        if (usual && sy_slice_among(type, "paragraph|character"))
            *(sy_slice_is(type, "paragraph") ? &parts->paragraph_style : &parts->run_style) = key;
        if (sy_xml_is(event, "docDefaults"))
            parts->defaults = read_style(xml);
        else
            sy_styles_add(&parts->styles, key, read_style(xml));
    }
}

static void end_comment_line(sy_docx_parts *parts, uint64_t key, sy_slice line) {
    line = sy_slice_trim(line);
    sy_input_count_note(parts->input, line);
    if (sy_slice_starts(line, "sayso-ignore") && parts->waivers.count < MOST_WAIVERS &&
        sy_map_get(&parts->waiver_indices, key, SAYSO_NONE) == SAYSO_NONE &&
        SY_PUSH(&parts->arena, parts->waivers,
                sy_arena_text(&parts->arena, line.data, SY_MIN(line.size, LONGEST_WAIVER))))
        sy_map_put(&parts->arena, &parts->waiver_indices, key, (int32_t)parts->waivers.count - 1);
}

static void read_comments(sy_xml *xml, void *context) {
    sy_docx_parts *parts = context;
    sy_buffer line = {0};
    uint64_t key = 0;
    for (const sy_xml_event *event; (event = sy_xml_next(xml));) {
        if (event->kind == SY_XML_START && event->depth == 2) {
            key = sy_style_key("", sy_xml_attribute(event, "id"));
        } else if (sy_xml_is(event, "t")) {
            sy_xml_read_text(xml, &line);
        } else if (event->kind == SY_XML_END && sy_xml_is(event, "p|br")) {
            end_comment_line(parts, key, sy_slice_of_buffer(&line));
            sy_buffer_truncate(&line, 0);
        }
    }
    parts->arena.failed |= line.failed;
    sy_buffer_free(&line);
}

static void count_notes(sy_xml *xml, void *input) { sy_package_skip_note(input, xml, 1); }

void sy_docx_read_parts(sy_input *input, sy_docx_parts *parts) {
    sy_package *package = input->package;
    sayso_error *damage = &parts->damage;
    parts->input = input;
    sy_relationships links = sy_package_relationships(package, "", &parts->arena, damage);
    parts->main_path = sy_relationship_path(links, "officeDocument", "word/document.xml");
    links = sy_package_relationships(package, parts->main_path, &parts->arena, damage);
    sy_package_read_part(package, sy_relationship_path(links, "styles", "word/styles.xml"),
                         read_styles, parts, damage);
    sy_package_read_part(package, sy_relationship_path(links, "comments", "word/comments.xml"),
                         read_comments, parts, damage);
    sy_package_read_part(package, sy_relationship_path(links, "footnotes", NULL), count_notes,
                         input, damage);
    sy_package_read_part(package, sy_relationship_path(links, "endnotes", NULL), count_notes, input,
                         damage);
    if (parts->arena.failed)
        sy_error_set(damage, SAYSO_ERROR_MEMORY, "out of memory");
}

void sy_docx_parts_free(sy_docx_parts *parts) {
    sy_arena_free(&parts->arena);
    sy_arena_free(&parts->styles.arena);
}
