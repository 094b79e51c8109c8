/* The little of CSS that changes what a page says: hidden, struck-out and raised text. */
#include "base/hash.h"
#include "base/map.h"
#include "read/common/raised.h"
#include "read/web/html.h"

enum { HIDDEN = 1, SHOWN = 2, STRUCK = 4, NOTE = 8, RAISED = 16, LOWERED = 32 };
enum { MAX_SELECTORS = 100000 };

/* Takes what stands before the first of `ends` off `*rest`, and that byte too. */
static sy_slice take_until(sy_slice *rest, char end) {
    const char *found = memchr(rest->data, end, rest->size);
    sy_slice taken = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = sy_slice_from(*rest, taken.size + (found != NULL));
    return sy_slice_trim(taken);
}

static int declaration_effect(sy_slice property, sy_slice value) {
    if (sy_slice_is(property, "display"))
        return sy_slice_is(value, "none") ? HIDDEN : SHOWN;
    if (sy_slice_among(property, "visibility|content-visibility"))
        return sy_slice_among(value, "hidden|collapse") ? HIDDEN
               : sy_slice_is(value, "visible")          ? SHOWN
                                                        : 0;
    if (sy_slice_among(property, "text-decoration|text-decoration-line"))
        return sy_slice_find(value, "line-through") ? STRUCK : 0;
    if (sy_slice_is(property, "vertical-align"))
        return sy_slice_is(value, "super") ? RAISED : sy_slice_is(value, "sub") ? LOWERED : 0;
    if (sy_slice_is(property, "mso-element"))
        return sy_slice_starts(value, "comment") || sy_slice_find(value, "note") ? NOTE : 0;
    return sy_slice_among(property, "mso-hide|mso-footnote-id|mso-endnote-id") &&
                   !sy_slice_is(value, "none")
               ? NOTE
               : 0;
}

static int effects_of(sy_slice declarations) {
    int effects = 0;
    while (declarations.size) {
        sy_slice value = take_until(&declarations, ';'), property = take_until(&value, ':');
        if (property.size && strchr("cdmtv", sy_ascii_lower(property.data[0])))
            effects |= declaration_effect(property, take_until(&value, '!'));
    }
    return effects;
}

/* Without comments, or the "<!--" that Word puts first. */
static sy_slice without_comments(sy_slice css, sy_buffer *plain) {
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

static bool is_name_byte(char byte) {
    return sy_ascii_letter(byte) || sy_ascii_digit(byte) || byte == '-' || byte == '_';
}

static uint64_t selector_key(char sign, sy_slice name) {
    return sy_hash_bytes(sy_hash_step(SY_HASH_START, (unsigned char)sign), name.data, name.size);
}

/* Only a rule for one class or id, such as "span.note", is sure to apply. Any rule that mentions
 * the name and shows something may undo it. */
static void add_selector(sy_arena *arena, sy_map *rules, sy_slice selector, int effects) {
    size_t first = 0;
    while (first < selector.size && is_name_byte(selector.data[first]))
        first++;
    for (size_t at = first; at < selector.size && rules->count < MAX_SELECTORS; at++) {
        if (selector.data[at] != '.' && selector.data[at] != '#')
            continue;
        sy_slice name = {selector.data + at + 1, 0};
        while (at + 1 + name.size < selector.size && is_name_byte(name.data[name.size]))
            name.size++;
        bool sure = at == first && at + 1 + name.size == selector.size;
        uint64_t key = selector_key(selector.data[at], name);
        if (sure || effects & SHOWN)
            sy_map_put(arena, rules, key, sy_map_get(rules, key, 0) | (sure ? effects : SHOWN));
    }
}

static void read_sheet(sy_arena *arena, sy_map *rules, sy_slice css) {
    size_t conditions = 0; /* open @media rules and the like */
    while (css.size) {
        sy_slice selectors = take_until(&css, '{');
        for (size_t at = 0; at < selectors.size;) {
            char byte = selectors.data[at++];
            conditions -= byte == '}' && conditions;
            if (byte == '}' || byte == ';') {
                selectors = sy_slice_trim(sy_slice_from(selectors, at));
                at = 0;
            }
        }
        if (sy_slice_starts(selectors, "@")) {
            conditions++;
            continue;
        }
        int effects = effects_of(take_until(&css, '}')) & (conditions ? SHOWN : ~0);
        while (effects && selectors.size)
            add_selector(arena, rules, take_until(&selectors, ','), effects);
    }
}

static int sheet_effects(const sy_map *rules, const sy_html_node *node) {
    sy_slice id = sy_html_attribute(node, SY_ATTRIBUTE_ID);
    int effects = id.size ? sy_map_get(rules, selector_key('#', id), 0) : 0;
    for (sy_slice names = sy_html_attribute(node, SY_ATTRIBUTE_CLASS); names.size;)
        effects |= sy_map_get(rules, selector_key('.', take_until(&names, ' ')), 0);
    return effects & SHOWN ? effects & ~HIDDEN : effects;
}

static int element_effects(const sy_html *html, const sy_map *rules, const sy_html_node *node,
                           sy_buffer *scratch) {
    sy_slice style = sy_html_attribute(node, SY_ATTRIBUTE_STYLE);
    sy_slice hidden = sy_html_attribute(node, SY_ATTRIBUTE_HIDDEN);
    int own = style.size ? effects_of(without_comments(style, scratch)) : 0;
    int inherited = rules->count ? sheet_effects(rules, node) : 0;
    /* Sites hide the wrapper of a story until a script has run. */
    bool wrapper = node->tag >= SY_TAG_BLOCK && node->tag != SY_TAG_P && node->tag != SY_TAG_ITEM &&
                   node->end > (uint32_t)(node - html->nodes.items) + 2;
    if (own & SHOWN || (html->scripted && wrapper))
        inherited &= ~HIDDEN;
    if ((hidden.data && !sy_slice_is(hidden, "until-found")) ||
        sy_html_attribute(node, SY_ATTRIBUTE_POPOVER).data)
        own |= HIDDEN;
    return own | inherited;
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
    if (!scratch->failed)
        node->text = sy_slice_of(sy_arena_text(&html->arena, scratch->data + 1, scratch->size - 1));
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

void sy_html_apply_styles(sy_html *html) {
    sy_map rules = {0};
    sy_buffer scratch = {0};
    for (uint32_t i = 0; i < html->style_sheets.count; i++)
        read_sheet(&html->arena, &rules, without_comments(html->style_sheets.items[i], &scratch));
    for (uint32_t i = 0; i < html->nodes.count; i++) {
        sy_html_node *node = &html->nodes.items[i];
        int effects = node->attribute_count ? element_effects(html, &rules, node, &scratch) : 0;
        node->marks |= effects & HIDDEN ? SY_MARK_HIDDEN : 0;
        node->marks |= effects & (STRUCK | NOTE) ? SY_MARK_PRIVATE : 0;
        if (node->tag == SY_TAG_INLINE && effects & (RAISED | LOWERED))
            node->tag = effects & RAISED ? SY_TAG_RAISED : SY_TAG_LOWERED;
    }
    spell_out_positions(html, &scratch);
    html->arena.failed |= scratch.failed;
    sy_buffer_free(&scratch);
}
