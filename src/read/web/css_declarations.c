/* What declarations of CSS do to the text. */
#include "read/web/css.h"

enum { OFF_PAGE = 999 }; /* in any unit */

sy_slice sy_css_take_until(sy_slice *rest, char end) {
    const char *found = memchr(rest->data, end, rest->size);
    sy_slice taken = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = sy_slice_from(*rest, taken.size + (found != NULL));
    return sy_slice_trim(taken);
}

static bool is_zero(sy_slice value) { return sy_slice_among(value, "0|0.0|0px|0pt|0em|0%"); }

static bool is_off_page(sy_slice value) {
    uint64_t distance;
    return sy_slice_take(&value, "-") && sy_slice_number(&value, &distance) && distance >= OFF_PAGE;
}

static int layout_effect(sy_slice property, sy_slice value) {
    if (sy_slice_among(property, "opacity|font-size|height|max-height"))
        return is_zero(value) ? SY_CSS_SHRUNK : 0;
    if (sy_slice_among(property, "left|top|text-indent"))
        return is_off_page(value) ? SY_CSS_SHRUNK : 0;
    return sy_slice_among(property, "transform|transition|animation") ? SY_CSS_ANIMATED : 0;
}

static int declaration_effect(sy_slice property, sy_slice value) {
    if (sy_slice_is(property, "display"))
        return sy_slice_is(value, "none") ? SY_CSS_HIDDEN : SY_CSS_SHOWN;
    if (sy_slice_among(property, "visibility|content-visibility"))
        return sy_slice_among(value, "hidden|collapse") ? SY_CSS_HIDDEN
               : sy_slice_is(value, "visible")          ? SY_CSS_SHOWN
                                                        : 0;
    if (sy_slice_among(property, "text-decoration|text-decoration-line"))
        return sy_slice_find(value, "line-through") ? SY_CSS_STRUCK : 0;
    if (sy_slice_is(property, "vertical-align"))
        return sy_slice_is(value, "super") ? SY_CSS_RAISED
               : sy_slice_is(value, "sub") ? SY_CSS_LOWERED
                                           : 0;
    if (sy_slice_is(property, "font-family"))
        return sy_slice_among(sy_css_take_until(&value, ','), "Symbol|'Symbol'|\"Symbol\"")
                   ? SY_CSS_SYMBOL
                   : 0;
    if (sy_slice_is(property, "mso-element"))
        return sy_slice_starts(value, "comment") || sy_slice_find(value, "note") ? SY_CSS_NOTE : 0;
    if (sy_slice_among(property, "mso-hide|mso-footnote-id|mso-endnote-id"))
        return sy_slice_is(value, "none") ? 0 : SY_CSS_NOTE;
    return 0;
}

int sy_css_effects(sy_slice declarations, bool with_layout) {
    int effects = 0;
    while (declarations.size) {
        sy_slice value = sy_css_take_until(&declarations, ';');
        sy_slice property = sy_css_take_until(&value, ':');
        /* Sheets are long, and nearly all of their properties start otherwise. */
        bool known =
            property.size > 1 &&
            (strchr("dtv", sy_ascii_lower(property.data[0])) || sy_slice_starts(property, "mso") ||
             sy_slice_starts(property, "font-f") || sy_slice_starts(property, "content-"));
        if (!known && !with_layout)
            continue;
        sy_slice plain = sy_css_take_until(&value, '!');
        int effect = declaration_effect(property, plain) |
                     (with_layout ? layout_effect(property, plain) : 0);
        bool important = value.size && effect & (SY_CSS_HIDDEN | SY_CSS_SHOWN);
        effects |= effect | (important ? SY_CSS_IMPORTANT : 0);
    }
    return effects;
}

/* The shorthand may also say how a picture repeats, and where. */
static sy_color background_color(sy_slice value) {
    if (sy_slice_find(value, "url(") || sy_slice_find(value, "gradient("))
        return SY_COLOR_OTHER;
    return sy_color_named(sy_slice_starts(value, "rgb") ? value : sy_css_take_until(&value, ' '));
}

sy_colors sy_css_colors(sy_slice declarations) {
    sy_colors colors = {0};
    bool on_picture = false;
    while (declarations.size) {
        sy_slice value = sy_css_take_until(&declarations, ';');
        sy_slice property = sy_css_take_until(&value, ':');
        value = sy_css_take_until(&value, '!');
        if (sy_slice_is(property, "color"))
            colors.text = sy_slice_is(value, "transparent") ? SY_WHITE : sy_color_named(value);
        else if (sy_slice_among(property, "background|background-color"))
            colors.shading = background_color(value);
        else if (sy_slice_is(property, "background-image"))
            on_picture |= !sy_slice_among(value, "none|initial");
        else if (sy_slice_is(property, "position"))
            on_picture |= sy_slice_is(value, "absolute") && !colors.shading;
    }
    colors.shading = on_picture ? SY_COLOR_OTHER : colors.shading;
    return colors;
}

/* Word puts a "<!--" first. */
sy_slice sy_css_without_comments(sy_slice css, sy_buffer *plain) {
    sy_buffer_truncate(plain, 0);
    css = sy_slice_trim(css);
    sy_slice_take(&css, "<!--");
    for (const char *open; memchr(css.data, '*', css.size) && (open = sy_slice_find(css, "/*"));) {
        sy_buffer_add(plain, css.data, (size_t)(open - css.data));
        css = sy_slice_from(css, (size_t)(open - css.data) + 2);
        const char *close = sy_slice_find(css, "*/");
        css = sy_slice_from(css, close ? (size_t)(close - css.data) + 2 : css.size);
    }
    if (!plain->size)
        return css;
    sy_buffer_add(plain, css.data, css.size);
    return sy_slice_of_buffer(plain);
}
