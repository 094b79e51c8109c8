#include "read/drafts/color.h"

#include <stdlib.h>

enum { BLACK = SY_RGB, WHITE = SY_RGB | 0xFFFFFF, HEX_DIGITS = 6 };

/* In any channel. Text that was pasted from a page is often as light as #222222. */
enum { LEAST_CONTRAST = 0x25 };

sy_color sy_color_named(sy_slice name) {
    if (!name.size || sy_slice_among(name, "auto|none|transparent"))
        return 0;
    if (sy_slice_among(name, "black|white"))
        return sy_slice_is(name, "black") ? BLACK : WHITE;
    sy_slice_take(&name, "#");
    uint32_t value = 0;
    size_t digits = 0;
    for (; digits < name.size && sy_ascii_hex(name.data[digits]) >= 0; digits++)
        value = value << 4 | (uint32_t)sy_ascii_hex(name.data[digits]);
    return digits == HEX_DIGITS ? SY_RGB | value : SY_COLOR_OTHER;
}

sy_colors sy_colors_over(sy_colors colors, sy_colors base) {
    return (sy_colors){colors.text ? colors.text : base.text,
                       colors.highlight ? colors.highlight : base.highlight,
                       colors.shading ? colors.shading : base.shading};
}

bool sy_colors_blend(sy_colors colors) {
    sy_color behind = colors.highlight ? colors.highlight : colors.shading ? colors.shading : WHITE;
    /* Automatic text turns white on dark shading, but Word leaves it black under a highlight. */
    sy_color text = colors.text < SY_RGB && colors.highlight ? BLACK : colors.text;
    if (text < SY_RGB || behind < SY_RGB)
        return false;
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(text >> shift & 0xFF) - (int)(behind >> shift & 0xFF)) >= LEAST_CONTRAST)
            return false;
    return true;
}
