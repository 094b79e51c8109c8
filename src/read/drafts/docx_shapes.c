#include "read/drafts/docx_shapes.h"

/* Reads an a:solidFill. Of the theme's colours, only the paper's and the ink's are sure. */
static sy_color read_solid_fill(sy_xml *xml, uint32_t depth) {
    const sy_xml_event *event = sy_xml_child(xml, depth);
    if (!event)
        return 0;
    sy_slice value = sy_xml_value(event, "val");
    sy_color color = sy_slice_among(value, "bg1|lt1")   ? SY_WHITE
                     : sy_slice_among(value, "tx1|dk1") ? SY_BLACK
                                                        : sy_color_named(value);
    while ((event = sy_xml_child(xml, depth + 1))) {
        if (!sy_xml_is(event, "alpha"))
            color = SY_COLOR_OTHER;
        else if (sy_slice_is(sy_xml_value(event, "val"), "0"))
            return 0;
    }
    return color;
}

static void read_shape_properties(sy_xml *xml, uint32_t depth, sy_docx_shape *shape) {
    shape->fill = 0;
    shape->fill_stated = false;
    for (const sy_xml_event *event; (event = sy_xml_child(xml, depth));) {
        shape->fill_stated |= sy_slice_ends(sy_slice_of(event->name), "Fill");
        if (sy_xml_is(event, "solidFill"))
            shape->fill = read_solid_fill(xml, event->depth);
        else if (sy_xml_is(event, "gradFill|blipFill|pattFill|grpFill"))
            shape->fill = SY_COLOR_OTHER;
    }
}

/* fillcolor="black [3213]" */
static void read_vml_shape(const sy_xml_event *event, sy_docx_shape *shape) {
    sy_color color = sy_color_named(sy_slice_before(sy_xml_value(event, "fillcolor"), " "));
    bool filled = !sy_slice_among(sy_xml_value(event, "filled"), "f|false");
    shape->fill = !filled ? 0 : color ? color : SY_WHITE;
    shape->behind_story = sy_slice_find(sy_xml_value(event, "style"), "z-index:-");
}

bool sy_docx_follow_shape(sy_xml *xml, const sy_xml_event *event, sy_docx_shape *shape,
                          sy_prose *prose) {
    if (sy_xml_is(event, "anchor|inline"))
        *shape = (sy_docx_shape){.behind_story =
                                     sy_slice_among(sy_xml_value(event, "behindDoc"), "1|true")};
    if (sy_xml_is(event, "docPr"))
        return sy_slice_among(sy_xml_value(event, "hidden"), "1|true");
    if (sy_xml_is(event, "shape|rect|roundrect|oval|group")) {
        if (sy_slice_find(sy_xml_value(event, "style"), "visibility:hidden"))
            return true;
        read_vml_shape(event, shape);
    } else if (sy_xml_is(event, "spPr")) {
        read_shape_properties(xml, event->depth, shape);
    } else if (sy_xml_is(event, "blip|imagedata") ||
               (sy_xml_is(event, "fillRef") && !shape->fill_stated &&
                !sy_slice_is(sy_xml_value(event, "idx"), "0")) ||
               (sy_xml_is(event, "fill") &&
                !sy_slice_among(sy_xml_value(event, "type"), "solid|"))) {
        shape->fill = SY_COLOR_OTHER;
    } else {
        return false;
    }
    sy_prose_add_art(prose, shape->fill, shape->behind_story);
    return false;
}
