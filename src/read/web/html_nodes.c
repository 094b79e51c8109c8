/* Answers simple questions about the nodes of the flat tree. */
#include "base/utf8.h"
#include "read/io/entity.h"
#include "read/web/html.h"

sy_slice sy_html_attribute(const sy_html_node *node, sy_attribute name) {
    for (uint16_t i = 0; i < node->attribute_count; i++)
        if (node->attributes[i].name == name)
            return node->attributes[i].value;
    return (sy_slice){0};
}

bool sy_html_has_word(const sy_html_node *node, sy_attribute name, const char *word) {
    sy_slice words = sy_html_attribute(node, name);
    for (size_t start = 0, end = 0; start < words.size; start = ++end) {
        while (end < words.size && !sy_ascii_space(words.data[end]))
            end++;
        if (sy_slice_is((sy_slice){words.data + start, end - start}, word))
            return true;
    }
    return false;
}

bool sy_html_is_unshown(const sy_html *html, uint32_t node) {
    for (; node; node = html->nodes.items[node].parent)
        if (html->nodes.items[node].tag == SY_TAG_UNREAD ||
            html->nodes.items[node].marks & (SY_MARK_HIDDEN | SY_MARK_PRIVATE))
            return true;
    return false;
}

/* Moves the buffer's text into the arena. */
static sy_slice keep_text(sy_html *html, sy_buffer *text) {
    const char *copy = sy_arena_text(&html->arena, sy_buffer_string(text), text->size);
    html->arena.failed |= text->failed;
    sy_buffer_free(text);
    return sy_slice_trim(sy_slice_of(copy));
}

sy_slice sy_html_text(sy_html *html, uint32_t node, size_t limit) {
    const sy_html_node *nodes = html->nodes.items;
    sy_buffer text = {0};
    /* Looking at no more nodes than bytes keeps calls on nested elements linear. */
    for (uint32_t i = node, seen = 0; i < nodes[node].end && text.size < limit && seen < limit;
         seen++) {
        sy_slice part = nodes[i].marks & SY_MARK_PRIVATE ? sy_slice_of("") : nodes[i].text;
        for (size_t at = 0; at < part.size && at < 16 * limit; at++) {
            bool space = sy_ascii_space(part.data[at]);
            if (text.size >= limit && !sy_utf8_continues(part.data[at]))
                break;
            if (!space || (text.size && text.data[text.size - 1] != ' '))
                sy_buffer_add_byte(&text, space ? ' ' : part.data[at]);
        }
        if (nodes[i].tag >= SY_TAG_BR)
            sy_buffer_add_byte(&text, ' ');
        bool unread = nodes[i].tag == SY_TAG_UNREAD ||
                      (i != node && nodes[i].marks & (SY_MARK_HIDDEN | SY_MARK_PRIVATE));
        i = unread ? nodes[i].end : i + 1;
    }
    return keep_text(html, &text);
}

sy_slice sy_html_unescape(sy_html *html, sy_slice text) {
    sy_buffer plain = {0};
    if (text.size)
        sy_entities_decode(text, &plain);
    return keep_text(html, &plain);
}
