/* The colours that HTML's tags set, where they come one at a time, as in Markdown. */
#ifndef SY_HTML_COLORS_H
#define SY_HTML_COLORS_H

#include "read/common/color.h"
#include "read/common/format.h"

enum { SY_MOST_OPEN_COLORS = 32 };

/* Starts from zero. */
typedef struct {
    struct {
        int element; /* a GumboTag */
        sy_colors colors;
    } open[SY_MOST_OPEN_COLORS];
    uint32_t depth;
} sy_open_colors;

/* Follows the tags, and appends to `shown`, if that is not NULL, all but the text that they hide.
 */
void sy_open_colors_follow(sy_open_colors *stack, sy_input *input, sy_slice html, sy_buffer *shown);
bool sy_open_colors_hide(const sy_open_colors *stack);
/* Whether the colours among a <span>'s attributes hide its text on white paper. */
bool sy_html_attributes_hide(sy_slice attributes);

#endif
