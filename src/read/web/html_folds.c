#include "read/web/html_folds.h"

enum { MIN_FOLDED_BYTES = 30 };

typedef struct {
    uint32_t plain, linked;
} text_bytes;

/* "Read more" wraps either the rest of the story, hidden until a click, or links to other ones. */
static void settle_folds(sy_html *html) {
    sy_html_node *nodes = html->nodes.items;
    text_bytes *of = SY_NEW(&html->arena, text_bytes, html->nodes.count);
    for (uint32_t i = html->nodes.count; of && i-- > 1;) {
        if (nodes[i].tag == SY_TAG_TEXT)
            of[i].plain = (uint32_t)sy_slice_trim(nodes[i].text).size;
        if (nodes[i].tag == SY_TAG_LINK)
            of[i] = (text_bytes){0, of[i].plain + of[i].linked};
        if (nodes[i].tag == SY_TAG_UNREAD)
            continue;
        of[nodes[i].parent].plain += of[i].plain;
        of[nodes[i].parent].linked += of[i].linked;
    }
    for (uint32_t i = 1; of && i < html->nodes.count; i++) {
        uint32_t parent = nodes[i].parent;
        bool named = nodes[i].marks & SY_MARK_FOLDED;
        bool content = nodes[parent].marks & SY_MARK_FOLDED &&
                       of[parent].plain - of[i].plain < MIN_FOLDED_BYTES;
        if ((named || content) && of[i].plain >= MIN_FOLDED_BYTES && of[i].plain > 4 * of[i].linked)
            nodes[i].marks = (nodes[i].marks | SY_MARK_FOLDED) & ~SY_MARK_HIDDEN;
        else if (named)
            nodes[i].marks = (nodes[i].marks | SY_MARK_CLUTTER) & ~SY_MARK_FOLDED;
    }
}

/* A button, or a link that leads to no other page, which says "Read more" or the like. */
static bool unfolds(sy_html *html, sy_class_words *list, uint32_t text) {
    const sy_html_node *node = &html->nodes.items[text],
                       *control = &html->nodes.items[node->parent];
    if (control->tag != SY_TAG_LINK && control->tag != SY_TAG_UNREAD)
        control = &html->nodes.items[control->parent];
    sy_slice target = sy_html_attribute(control, SY_ATTRIBUTE_HREF),
             words = sy_slice_trim(node->text);
    if (words.size > MIN_FOLDED_BYTES ||
        !(control->tag == SY_TAG_UNREAD ||
          (control->tag == SY_TAG_LINK && (!target.data || target.size))))
        return false;
    return sy_phrase_marks(&html->arena, list, words) & SY_MARK_FOLDED;
}

/* Marks the outermost hidden element that holds the text and not the button. */
static bool mark_fold(sy_html *html, uint32_t text, uint32_t button) {
    sy_html_node *nodes = html->nodes.items, *fold = NULL;
    for (; !sy_html_holds(html, text, button); text = nodes[text].parent)
        fold = nodes[text].marks & SY_MARK_HIDDEN ? &nodes[text] : fold;
    if (fold)
        fold->marks |= SY_MARK_FOLDED;
    return fold;
}

/* What is hidden just before such a button, or else just after it, is what it shows. */
static void find_unnamed_folds(sy_html *html, sy_class_words *list) {
    for (uint32_t i = 1, previous = 0, button = 0; i < html->nodes.count; i++) {
        if (!sy_slice_trim(html->nodes.items[i].text).size)
            continue;
        if (button)
            mark_fold(html, i, button);
        button = unfolds(html, list, i) && !mark_fold(html, previous, i) ? i : 0;
        previous = i;
    }
}

void sy_html_unfold(sy_html *html, sy_class_words *list) {
    find_unnamed_folds(html, list);
    settle_folds(html);
}
