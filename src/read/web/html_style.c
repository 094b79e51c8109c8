/* Applies a page's styles to its tree. */
#include "read/common/fonts.h"
#include "read/common/raised.h"
#include "read/web/css.h"

enum { BODY = 1 };

/* For each node, the bytes of text that stand before it. */
static size_t *count_text(sy_html *html) {
    size_t *before = SY_NEW(&html->arena, size_t, html->nodes.count + 1);
    for (uint32_t i = 0; before && i < html->nodes.count; i++)
        before[i + 1] = before[i] + html->nodes.items[i].text.size;
    return before;
}

/* Sites hide the bulk of a story until a script has run. */
static bool waits_for_script(const sy_html *html, const size_t *before, uint32_t index) {
    const sy_html_node *node = &html->nodes.items[index];
    size_t own = before[node->end] - before[index];
    size_t all = before[html->nodes.items[node->parent].end] - before[node->parent];
    return html->scripted && node->tag >= SY_TAG_BLOCK && node->end > index + 2 &&
           4 * own > 3 * all && 4 * own > before[html->nodes.count];
}

static int own_effects(const sy_html_node *node, bool only_text, sy_buffer *scratch) {
    sy_slice style = sy_html_attribute(node, SY_ATTRIBUTE_STYLE);
    sy_slice hidden = sy_html_attribute(node, SY_ATTRIBUTE_HIDDEN);
    int effects = style.size ? sy_css_effects(sy_css_without_comments(style, scratch), true) : 0;
    /* The elements inside one may set a size of their own. */
    bool shrunk = only_text && effects & SY_CSS_SHRUNK && !(effects & SY_CSS_ANIMATED);
    if (shrunk || (hidden.data && !sy_slice_is(hidden, "until-found")) ||
        sy_html_attribute(node, SY_ATTRIBUTE_POPOVER).data)
        effects |= SY_CSS_HIDDEN;
    return effects | (sy_html_has_word(node, SY_ATTRIBUTE_FACE, "Symbol") ? SY_CSS_SYMBOL : 0);
}

static void replace_text(sy_html *html, sy_html_node *node, const sy_buffer *text, size_t start) {
    if (!text->failed)
        node->text =
            sy_slice_of(sy_arena_text(&html->arena, text->data + start, text->size - start));
}

/* Rewrites a text that is raised, lowered or under a fraction's bar, so that it does not run
 * into the figure `before` it. */
static void spell_out(sy_html *html, sy_html_node *node, sy_tag position, sy_slice before,
                      sy_buffer *scratch) {
    sy_buffer_truncate(scratch, 0);
    sy_buffer_add(scratch, before.data + before.size - 1, 1);
    if (position == SY_TAG_DENOMINATOR)
        sy_buffer_format(scratch, "/%.*s", (int)node->text.size, node->text.data);
    else
        sy_add_raised(scratch, node->text, position == SY_TAG_LOWERED);
    replace_text(html, node, scratch, 1);
}

static void spell_out_positions(sy_html *html, sy_buffer *scratch) {
    sy_html_node *nodes = html->nodes.items;
    sy_slice before = sy_slice_of(" ");
    uint32_t outer = 0;
    for (uint32_t i = 1; i < html->nodes.count; i++) {
        sy_tag tag = nodes[i].tag;
        if (tag >= SY_TAG_BR || i >= nodes[outer].end)
            outer = 0;
        if (tag == SY_TAG_RAISED || tag == SY_TAG_LOWERED || tag == SY_TAG_DENOMINATOR)
            outer = i;
        if (outer && nodes[i].text.size) {
            spell_out(html, &nodes[i], nodes[outer].tag, before, scratch);
            outer = nodes[outer].tag == SY_TAG_DENOMINATOR ? 0 : outer;
        }
        before = nodes[i].text.size ? nodes[i].text : before;
    }
}

static void mark(sy_html_node *node, int effects) {
    node->marks |= effects & SY_CSS_HIDDEN ? SY_MARK_HIDDEN : 0;
    node->marks |= effects & (SY_CSS_STRUCK | SY_CSS_NOTE) ? SY_MARK_PRIVATE : 0;
    if (node->tag == SY_TAG_INLINE && effects & (SY_CSS_RAISED | SY_CSS_LOWERED))
        node->tag = effects & SY_CSS_RAISED ? SY_TAG_RAISED : SY_TAG_LOWERED;
}

void sy_html_apply_styles(sy_html *html) {
    sy_css_rules rules = {0};
    sy_buffer scratch = {0};
    for (uint32_t i = 0; i < html->style_sheets.count; i++)
        sy_css_read_sheet(html, &rules,
                          sy_css_without_comments(html->style_sheets.items[i], &scratch));
    sy_css_mark_unseen(html, &rules);
    /* A script shows a page that is hidden whole, and the classes of <body> tell of other things.
     */
    html->nodes.items[BODY].attribute_count = 0;
    const size_t *before = count_text(html);
    for (uint32_t i = BODY + 1, symbols_end = 0; before && i < html->nodes.count; i++) {
        sy_html_node *node = &html->nodes.items[i];
        if (node->text.size && i < symbols_end) {
            sy_buffer_truncate(&scratch, 0);
            sy_add_font_signs(&scratch, SY_FONT_SYMBOL, node->text);
            replace_text(html, node, &scratch, 0);
        }
        if (node->tag == SY_TAG_TEXT)
            continue;
        int own = node->attribute_count ? own_effects(node, node->end == i + 2, &scratch) : 0;
        int ruled = sy_css_sheet_style(html->nodes.items, &rules, i).effects;
        if (own & SY_CSS_SHOWN || waits_for_script(html, before, i))
            ruled &= ~SY_CSS_HIDDEN;
        mark(node, own | ruled);
        if ((own | ruled) & SY_CSS_SYMBOL && node->tag < SY_TAG_BLOCK)
            symbols_end = SY_MAX(symbols_end, node->end);
    }
    spell_out_positions(html, &scratch);
    html->arena.failed |= scratch.failed;
    sy_buffer_free(&scratch);
}
