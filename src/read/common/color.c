#include "read/common/color.h"

#include <stdlib.h>

#include "base/arena.h"
#include "read/common/cut.h"

enum { PALEST_DARK = 0xC0 };

/* What follows "rgb(". A colour that lets another through is not worked out. */
static sy_color from_channels(sy_slice rest) {
    sy_color color = 0;
    uint64_t value;
    for (int i = 0; i < 3; i++) {
        rest = sy_slice_trim(rest);
        if (!sy_slice_number(&rest, &value) || sy_slice_starts(rest, "%"))
            return SY_COLOR_OTHER;
        color = color << 8 | (uint32_t)SY_MIN(value, 0xFF);
        sy_slice_take(&rest, ",");
    }
    rest = sy_slice_trim(rest);
    return sy_slice_among(rest, ")|1)") ? SY_RGB | color
           : sy_slice_is(rest, "0)")    ? 0
                                        : SY_COLOR_OTHER;
}

sy_color sy_color_named(sy_slice name) {
    static const struct {
        const char *names;
        sy_color color;
    } named[] = {{"auto|none|transparent|inherit|initial|unset", 0},
                 {"black|windowtext", SY_BLACK},
                 {"white|window|snow|ivory|whitesmoke|ghostwhite", SY_WHITE},
                 {"red", SY_RGB | 0xFF0000},
                 {"yellow", SY_RGB | 0xFFFF00},
                 {"blue", SY_RGB | 0x0000FF}};
    if (!name.size)
        return 0;
    if (sy_slice_take(&name, "rgb(") || sy_slice_take(&name, "rgba("))
        return from_channels(name);
    sy_slice digits = sy_slice_from(name, name.data[0] == '#'), rest = digits;
    uint32_t value = sy_slice_take_hex(&rest, strlen("RRGGBB"));
    if (digits.size - rest.size == strlen("RRGGBB") && (!rest.size || rest.data[0] == ' '))
        return SY_RGB | value;
    if (digits.size == strlen("RGB") && !rest.size)
        return SY_RGB | ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
    for (size_t i = 0; i < SY_COUNT(named); i++)
        if (sy_slice_among(name, named[i].names))
            return named[i].color;
    return SY_COLOR_OTHER;
}

static int channel(sy_color color, int index) { return (int)(color >> 8 * index & 0xFF); }

bool sy_color_like(sy_color first, sy_color second) {
    for (int i = 0; i < 3; i++)
        if (abs(channel(first, i) - channel(second, i)) >= SY_LEAST_CONTRAST)
            return false;
    return first >= SY_RGB && second >= SY_RGB;
}

bool sy_color_is_dark(sy_color color) {
    return color &&
           SY_MIN(channel(color, 0), SY_MIN(channel(color, 1), channel(color, 2))) <= PALEST_DARK;
}

sy_colors sy_colors_over(sy_colors colors, sy_colors base) {
    return (sy_colors){colors.text ? colors.text : base.text,
                       colors.highlight ? colors.highlight : base.highlight,
                       colors.shading ? colors.shading : base.shading};
}

bool sy_colors_blend(sy_colors colors) {
    sy_color behind = colors.highlight ? colors.highlight
                      : colors.shading ? colors.shading
                                       : SY_WHITE;
    /* Automatic text turns white on dark shading, but Word leaves it black under a highlight. */
    return sy_color_like(colors.text < SY_RGB && colors.highlight ? SY_BLACK : colors.text, behind);
}
