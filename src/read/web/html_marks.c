/* Reads what each element's tag, role, style and class names say about its part in the page. */
#include "read/web/html_folds.h"

/* "hidden-xs" and "hidden md:block" hide it on small screens only. */
static bool class_hides(const sy_html_node *node) {
    sy_slice names = sy_html_attribute(node, SY_ATTRIBUTE_CLASS);
    bool hides = false;
    for (sy_slice name; sy_next_class(&names, &name);) {
        if (memchr(name.data, ':', name.size) ||
            (sy_slice_starts(name, "d-") && !sy_slice_ends(name, "-none")))
            return false;
        hides |= sy_slice_among(name, "hidden|hide|is-hidden|d-none");
    }
    return hides;
}

static int role_marks(sy_slice role) {
    if (sy_slice_among(role, "navigation|complementary|contentinfo|dialog|alertdialog|menu|menubar|"
                             "search|toolbar|tooltip|banner"))
        return SY_MARK_CLUTTER;
    return sy_slice_among(role, "deletion|doc-footnote|doc-endnote|doc-endnotes|doc-noteref")
               ? SY_MARK_PRIVATE
               : 0;
}

static int tag_marks(sy_tag tag) {
    switch (tag) {
    case SY_TAG_ASIDE:
        return SY_MARK_CLUTTER;
    case SY_TAG_HEADER:
    case SY_TAG_FORM:
        return SY_MARK_DOUBTFUL;
    case SY_TAG_FIGURE:
    case SY_TAG_CAPTION:
        return SY_MARK_CAPTION;
    case SY_TAG_TIME:
        return SY_MARK_DATE;
    case SY_TAG_NOSCRIPT:
        return SY_MARK_HIDDEN;
    default:
        return 0;
    }
}

static int attribute_marks(sy_html *html, sy_class_words *list, const sy_html_node *node,
                           const sy_html_pair *pair) {
    switch (pair->name) {
    case SY_ATTRIBUTE_ID:
        /* A heading's id is made from its words. */
        if (node->tag == SY_TAG_HEADING)
            return 0;
        return sy_class_marks(&html->arena, list, pair->value);
    case SY_ATTRIBUTE_CLASS:
    case SY_ATTRIBUTE_ITEMPROP:
    case SY_ATTRIBUTE_TEST_ID:
    case SY_ATTRIBUTE_COMPONENT:
        return sy_class_marks(&html->arena, list, pair->value);
    case SY_ATTRIBUTE_ROLE:
        return role_marks(pair->value);
    default:
        return 0;
    }
}

/* The number of a footnote would run into the figure before it. */
static bool is_note_mark(sy_slice target) {
    return sy_slice_take(&target, "#") &&
           (sy_slice_take(&target, "fn") || sy_slice_take(&target, "ftn")) && target.size &&
           !sy_ascii_letter(target.data[0]);
}

/* Google Docs saves a comment as <div><p><a href="#cmnt_ref1">, and its place as a link to
 * "#cmnt1". A footnote has "#ftnt". */
static void mark_exported_comment(sy_html_node *nodes, sy_html_node *link) {
    sy_slice target = sy_html_attribute(link, SY_ATTRIBUTE_HREF);
    if (is_note_mark(target))
        link->marks |= SY_MARK_PRIVATE;
    if (!sy_slice_take(&target, "#cmnt") && !sy_slice_take(&target, "#ftnt"))
        return;
    link->marks |= SY_MARK_PRIVATE;
    if (sy_slice_starts(target, "_ref")) {
        uint32_t outer = nodes[link->parent].parent;
        nodes[outer > 1 ? outer : link->parent].marks |= SY_MARK_PRIVATE;
    }
}

/* A figure or an embed that holds a quotation or a table is part of the story, not a picture. */
static void clear_wrappers(sy_html_node *nodes, const sy_html_node *inner) {
    bool post = inner->marks & SY_MARK_POST;
    if (!post && inner->tag != SY_TAG_QUOTE && inner->tag != SY_TAG_TABLE &&
        inner->tag != SY_TAG_PRE)
        return;
    uint32_t at = inner->parent;
    for (int level = 0; level < 3 && at; level++, at = nodes[at].parent) {
        if (nodes[at].tag == SY_TAG_FIGURE)
            nodes[at].marks &= ~SY_MARK_CAPTION;
        if (post)
            nodes[at].marks &= ~SY_MARK_DOUBTFUL;
    }
}

void sy_html_mark(sy_html *html) {
    sy_class_words list = {0};
    sy_html_node *nodes = html->nodes.items;
    for (uint32_t i = 0; i < html->nodes.count; i++) {
        sy_html_node *node = &nodes[i];
        int marks = tag_marks(node->tag);
        for (uint16_t k = 0; k < node->attribute_count; k++)
            marks |= attribute_marks(html, &list, node, &node->attributes[k]);
        if (class_hides(node))
            marks |= SY_MARK_HIDDEN;
        /* A row of class "player" is one of a team, and a "section-header" a subheading. */
        if (node->tag == SY_TAG_ROW || node->tag == SY_TAG_HEADING)
            marks &= ~SY_MARK_DOUBTFUL;
        node->marks |= (uint16_t)(marks & SY_MARK_POST ? SY_MARK_POST : marks);
        if (node->tag == SY_TAG_LINK)
            mark_exported_comment(nodes, node);
        clear_wrappers(nodes, node);
    }
    sy_html_unfold(html, &list);
}
