#include "read/web/open_tags.h"

#include "read/web/html_scan.h"

bool sy_open_tags_hide(const sy_open_tags *tags) {
    return tags->of[tags->depth].hidden || sy_colors_blend(tags->of[tags->depth].colors);
}

/* An end tag also ends what was left open inside its element, and a cell ends the one before. */
static void close_elements(sy_open_tags *tags, const sy_html_token *token) {
    sy_tag tag = sy_html_tag_of(token->tag);
    bool ends = token->kind == SY_HTML_END;
    uint32_t at = tags->depth;
    while (ends && at && tags->nodes[at].element != token->tag)
        at--;
    if (at && tags->nodes[at].element == token->tag &&
        (ends || tag == SY_TAG_P || tag == SY_TAG_ITEM || tag == SY_TAG_CELL))
        tags->depth = at - 1;
}

/* Past the greatest depth, it takes the innermost one's place. */
static void open_element(sy_open_tags *tags, const sy_html_token *token) {
    sy_colors outer = tags->depth ? tags->of[tags->depth].colors : SY_BLACK_ON_WHITE;
    bool hidden = tags->of[tags->depth].hidden;
    uint32_t at = tags->depth = SY_MIN(tags->depth + 1, SY_MOST_OPEN_TAGS);
    sy_html_node *node = &tags->nodes[at];
    *node = (sy_html_node){.parent = at - 1,
                           .tag = sy_html_tag_of(token->tag),
                           .element = (uint8_t)token->tag,
                           .attributes = tags->of[at].attributes};
    for (sy_slice rest = token->attributes, name, value;
         node->attribute_count < SY_ATTRIBUTE_COUNT &&
         sy_html_next_attribute(&rest, &name, &value);)
        tags->of[at].attributes[node->attribute_count++] =
            (sy_html_pair){sy_html_attribute_named(name), value};
    sy_css_style ruled = sy_css_sheet_style(tags->nodes, &tags->rules, at);
    tags->of[at].colors = sy_css_colors_inside(node, ruled.colors, outer);
    tags->of[at].hidden = hidden || ruled.effects & (SY_CSS_HIDDEN | SY_CSS_STRUCK);
}

static void read_sheet(sy_open_tags *tags, sy_slice css) {
    sy_buffer plain = {0};
    sy_css_read_sheet(&tags->sheets, &tags->rules, sy_css_without_comments(css, &plain));
    tags->sheets.arena.failed |= plain.failed;
    sy_buffer_free(&plain);
}

void sy_open_tags_follow(sy_open_tags *tags, sy_input *input, sy_slice html, sy_buffer *shown) {
    sy_html_token token;
    for (const char *start = html.data; sy_html_next_token(&html, &token); start = html.data) {
        bool starts = token.kind == SY_HTML_START;
        if (starts || token.kind == SY_HTML_END)
            close_elements(tags, &token);
        if (token.tag == GUMBO_TAG_STYLE)
            read_sheet(tags, token.text);
        else if (starts && !token.self_closing && !token.text.size &&
                 token.tag != GUMBO_TAG_UNKNOWN && !sy_html_is_void(token.tag))
            open_element(tags, &token);
        if (token.kind == SY_HTML_TEXT && sy_open_tags_hide(tags) && sy_slice_trim(token.text).size)
            sy_input_count_note(input, token.text);
        else if (shown)
            sy_buffer_add(shown, start, (size_t)(html.data - start));
    }
}
