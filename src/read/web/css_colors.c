/* Finds the text of HTML that has the colour of what is behind it. */

#include "read/web/css.h"

sy_colors sy_css_colors_inside(const sy_html_node *node, sy_colors ruled, sy_colors outer) {
    sy_attribute text = node->element == GUMBO_TAG_BODY ? SY_ATTRIBUTE_TEXT : SY_ATTRIBUTE_COLOR;
    /* Links have a colour of their own. */
    sy_colors stated = {
        .text = node->tag == SY_TAG_LINK ? SY_COLOR_OTHER
                                         : sy_color_named(sy_html_attribute(node, text)),
        .shading = sy_html_attribute(node, SY_ATTRIBUTE_BACKGROUND).size
                       ? SY_COLOR_OTHER
                       : sy_color_named(sy_html_attribute(node, SY_ATTRIBUTE_BGCOLOR))};
    sy_colors own = sy_colors_over(sy_css_colors(sy_html_attribute(node, SY_ATTRIBUTE_STYLE)),
                                   sy_colors_over(ruled, stated));
    /* Whatever colour the text around it has, a word on black is meant to be blacked out. */
    if (node->tag < SY_TAG_BLOCK && !own.text && outer.text < SY_RGB && own.shading == SY_BLACK)
        own.text = SY_BLACK;
    return sy_colors_over(own, outer);
}

typedef struct {
    sy_colors colors;
    uint32_t unsure;     /* the block whose background an unread sheet may set, plus 1; or 0 */
    size_t bytes, white; /* for such a block: of its text, and of that which would be hidden */
} coloring;

/* Where some styles are not read, any block with a class may be dark. It is taken to be if half of
 * its text is white. */
void sy_css_mark_unseen(sy_html *html, sy_css_rules *rules) {
    sy_html_node *nodes = html->nodes.items;
    coloring *of = SY_NEW(&html->arena, coloring, html->nodes.count);
    bool unsure = html->styled_elsewhere;
    for (uint32_t i = 0; of && i < html->nodes.count; i++) {
        const sy_html_node *node = &nodes[i];
        of[i] =
            (coloring){i ? of[node->parent].colors : SY_BLACK_ON_WHITE, of[node->parent].unsure};
        if (unsure &&
            (!i || (node->tag >= SY_TAG_BLOCK && sy_html_attribute(node, SY_ATTRIBUTE_CLASS).size)))
            of[i] = (coloring){{.shading = SY_WHITE}, i + 1};
        if (node->tag != SY_TAG_TEXT) {
            sy_colors ruled = unsure ? (sy_colors){0} : sy_css_sheet_style(nodes, rules, i).colors;
            of[i].colors = sy_css_colors_inside(node, ruled, of[i].colors);
        }
        of[i].unsure = of[i].colors.shading == SY_WHITE ? of[i].unsure : 0;
        if (of[i].unsure && node->text.size) {
            size_t size = sy_slice_trim(node->text).size;
            of[of[i].unsure - 1].bytes += size;
            of[of[i].unsure - 1].white += sy_colors_blend(of[i].colors) ? size : 0;
        }
    }
    for (uint32_t i = 0; of && i < html->nodes.count; i++) {
        const coloring *block = of[i].unsure ? &of[of[i].unsure - 1] : NULL;
        if (nodes[i].text.size && sy_colors_blend(of[i].colors) &&
            sy_slice_trim(nodes[i].text).size && !(block && 2 * block->white >= block->bytes))
            nodes[i].marks |= SY_MARK_PRIVATE;
    }
}
