/* The little of CSS that changes what a page says: hidden, struck-out and raised text. */
#ifndef SY_CSS_H
#define SY_CSS_H

#include "base/map.h"
#include "read/common/color.h"
#include "read/web/html.h"

enum {
    SY_CSS_HIDDEN = 1 << 0,
    SY_CSS_SHOWN = 1 << 1,
    SY_CSS_STRUCK = 1 << 2,
    SY_CSS_NOTE = 1 << 3,
    SY_CSS_RAISED = 1 << 4,
    SY_CSS_LOWERED = 1 << 5,
    SY_CSS_SYMBOL = 1 << 6,   /* set in that font */
    SY_CSS_SHRUNK = 1 << 7,   /* to nothing, or transparent, or far off the page */
    SY_CSS_ANIMATED = 1 << 8, /* so it may be about to fade in */
    SY_CSS_IMPORTANT = 1 << 9 /* said of SY_CSS_HIDDEN or SY_CSS_SHOWN */
};

/* Of declarations such as "display: none; color: red". SY_CSS_SHRUNK and SY_CSS_ANIMATED come only
 * `with_layout`. */
int sy_css_effects(sy_slice declarations, bool with_layout);
/* Likewise. The background is given as shading. */
sy_colors sy_css_colors(sy_slice declarations);
/* The text may be put in `plain`. */
sy_slice sy_css_without_comments(sy_slice css, sy_buffer *plain);
/* Takes what stands before the first `end` off `*rest`, and that byte too. */
sy_slice sy_css_take_until(sy_slice *rest, char end);

/* The rules of a page's sheets that have an effect. Starts from zero, and is in the tree's arena.
 */
typedef struct {
    SY_LIST(struct sy_css_rule) list;
    sy_map last;       /* from the name that a rule ends in to the last such rule */
    sy_map may_show;   /* names that some other width of screen, or a click, shows */
    uint64_t compared; /* a measure of the work so far */
} sy_css_rules;

void sy_css_read_sheet(sy_html *html, sy_css_rules *rules, sy_slice css);

/* What the sheets give to an element. */
typedef struct {
    int effects;
    sy_colors colors;
} sy_css_style;

sy_css_style sy_css_sheet_style(const sy_html_node *nodes, sy_css_rules *rules, uint32_t node);
#define SY_BLACK_ON_WHITE ((sy_colors){.text = SY_BLACK, .shading = SY_WHITE})
/* Of the text in an element, given those of the sheets and those around it. */
sy_colors sy_css_colors_inside(const sy_html_node *node, sy_colors ruled, sy_colors outer);
/* Marks the text that has the colour of what is behind it. */
void sy_css_mark_unseen(sy_html *html, sy_css_rules *rules);

#endif
