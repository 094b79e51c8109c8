/* The colours of text, which hide it when it is white on white or blacked out. */
#ifndef SY_COLOR_H
#define SY_COLOR_H

#include "base/slice.h"

/* SY_RGB with 0xRRGGBB, or SY_COLOR_OTHER; 0 is inherited, or transparent. */
typedef uint32_t sy_color;
enum {
    SY_COLOR_OTHER = 1, /* automatic, for text; a picture, or not worked out, for what is behind */
    SY_RGB = 1 << 24,
    SY_BLACK = SY_RGB,
    SY_WHITE = SY_RGB | 0xFFFFFF,
    /* In any channel. Text that was pasted from a page is often as light as #222222. */
    SY_LEAST_CONTRAST = 0x25
};

typedef struct {
    sy_color text, highlight, shading;
} sy_colors;

/* Reads "1F3864", "#1f3864", "#fff", "rgb(31, 56, 100)" or a common name. "auto", "none" and the
 * like give 0. */
sy_color sy_color_named(sy_slice name);
/* Whether both are known, and cannot be told apart. */
bool sy_color_like(sy_color first, sy_color second);
/* Whether white text can be read on it. */
bool sy_color_is_dark(sy_color color);
/* Fills what `colors` leaves open from `base`. */
sy_colors sy_colors_over(sy_colors colors, sy_colors base);
/* Whether the text cannot be told from what is behind it, which by default is white paper. */
bool sy_colors_blend(sy_colors colors);

#endif
