/* Finds the text of HTML that has the colour of what is behind it. */
#include "read/web/html_colors.h"

#include "read/web/css.h"
#include "read/web/html_scan.h"

static const sy_colors black_on_white = {.text = SY_BLACK, .shading = SY_WHITE};

/* The attributes that set colours. */
typedef struct {
    sy_slice style, text, background, picture;
} stated_colors;

/* Inside an element. Links have a colour of their own. */
static sy_colors colors_inside(GumboTag element, stated_colors stated, sy_colors ruled,
                               sy_colors outer) {
    sy_colors old = {.text = element == GUMBO_TAG_A ? SY_COLOR_OTHER : sy_color_named(stated.text),
                     .shading =
                         stated.picture.size ? SY_COLOR_OTHER : sy_color_named(stated.background)};
    sy_colors own = sy_colors_over(sy_css_colors(stated.style), sy_colors_over(ruled, old));
    /* Whatever colour the text around it has, a word on black is meant to be blacked out. */
    if (sy_html_tag_of(element) < SY_TAG_BLOCK && !own.text && outer.text < SY_RGB &&
        own.shading == SY_BLACK)
        own.text = SY_BLACK;
    return sy_colors_over(own, outer);
}

static stated_colors stated_in_node(const sy_html_node *node) {
    sy_attribute text = node->element == GUMBO_TAG_BODY ? SY_ATTRIBUTE_TEXT : SY_ATTRIBUTE_COLOR;
    return (stated_colors){sy_html_attribute(node, SY_ATTRIBUTE_STYLE),
                           sy_html_attribute(node, text),
                           sy_html_attribute(node, SY_ATTRIBUTE_BGCOLOR),
                           sy_html_attribute(node, SY_ATTRIBUTE_BACKGROUND)};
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
        of[i] = (coloring){i ? of[node->parent].colors : black_on_white, of[node->parent].unsure};
        if (unsure &&
            (!i || (node->tag >= SY_TAG_BLOCK && sy_html_attribute(node, SY_ATTRIBUTE_CLASS).size)))
            of[i] = (coloring){{.shading = SY_WHITE}, i + 1};
        if (node->tag != SY_TAG_TEXT) {
            sy_colors ruled = unsure ? (sy_colors){0} : sy_css_sheet_style(html, rules, i).colors;
            of[i].colors = colors_inside(node->element, stated_in_node(node), ruled, of[i].colors);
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

static sy_colors colors_after(const sy_html_token *tag, sy_colors outer) {
    stated_colors stated = {
        sy_html_token_attribute(tag, "style"), sy_html_token_attribute(tag, "color"),
        sy_html_token_attribute(tag, "bgcolor"), sy_html_token_attribute(tag, "background")};
    return colors_inside(tag->tag, stated, (sy_colors){0}, outer);
}

bool sy_html_attributes_hide(sy_slice attributes) {
    return sy_colors_blend(colors_after(
        &(sy_html_token){.tag = GUMBO_TAG_SPAN, .attributes = attributes}, black_on_white));
}

static sy_colors innermost(const sy_open_colors *stack) {
    return stack->depth ? stack->open[stack->depth - 1].colors : black_on_white;
}

bool sy_open_colors_hide(const sy_open_colors *stack) {
    return stack->depth && sy_colors_blend(innermost(stack));
}

/* An end tag also ends what was left open inside its element, as does the next of a list's items.
 */
static void follow_tag(sy_open_colors *stack, const sy_html_token *tag) {
    sy_tag kind = sy_html_tag_of(tag->tag);
    bool repeats = kind == SY_TAG_P || kind == SY_TAG_ITEM || kind == SY_TAG_CELL;
    uint32_t at = stack->depth;
    while (at && tag->kind == SY_HTML_END && stack->open[at - 1].element != (int)tag->tag)
        at--;
    if (at &&
        (tag->kind == SY_HTML_END || (repeats && stack->open[at - 1].element == (int)tag->tag)))
        stack->depth = at - 1;
    if (tag->kind == SY_HTML_END || tag->self_closing || tag->text.size ||
        tag->tag == GUMBO_TAG_UNKNOWN || sy_html_is_void(tag->tag))
        return;
    sy_colors colors = colors_after(tag, innermost(stack));
    stack->depth += stack->depth < SY_MOST_OPEN_COLORS;
    stack->open[stack->depth - 1].element = (int)tag->tag;
    stack->open[stack->depth - 1].colors = colors;
}

void sy_open_colors_follow(sy_open_colors *stack, sy_input *input, sy_slice html,
                           sy_buffer *shown) {
    sy_html_token token;
    for (const char *start = html.data; sy_html_next_token(&html, &token); start = html.data) {
        if (token.kind == SY_HTML_START || token.kind == SY_HTML_END)
            follow_tag(stack, &token);
        if (token.kind == SY_HTML_TEXT && sy_open_colors_hide(stack) &&
            sy_slice_trim(token.text).size)
            sy_input_count_note(input, token.text);
        else if (shown)
            sy_buffer_add(shown, start, (size_t)(html.data - start));
    }
}
