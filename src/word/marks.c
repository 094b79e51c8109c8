#include "word/marks.h"

#include "base/utf8.h"

mxml_node_t *sy_word_holder_of(mxml_node_t *text) {
    mxml_node_t *holder = text;
    for (mxml_node_t *node = text; node; node = mxmlGetParent(node))
        holder = sy_word_is(node, "r|oMath|oMathPara") ? node : holder;
    return holder;
}

/* mxmlAdd takes it from where it was. */
static void put_beside(mxml_node_t *node, int side, mxml_node_t *sibling) {
    if (node)
        mxmlAdd(mxmlGetParent(sibling), side, sibling, node);
}

static mxml_node_t *copy_element(sy_word_package *package, mxml_node_t *parent, mxml_node_t *node) {
    mxml_node_t *copy = sy_word_add(package, parent, mxmlGetElement(node), NULL, NULL);
    for (int i = 0; i < mxmlElementGetAttrCount(node); i++) {
        const char *name, *value = mxmlElementGetAttrByIndex(node, i, &name);
        mxmlElementSetAttr(copy, name, value);
    }
    return copy;
}

/* Properties are elements with no text. Each is given its copy as user data. */
static void copy_properties(sy_word_package *package, mxml_node_t *run, mxml_node_t *properties) {
    for (mxml_node_t *node = properties; node; node = sy_word_next(node, properties)) {
        mxml_node_t *parent = node == properties ? run : mxmlGetUserData(mxmlGetParent(node));
        if (sy_word_is_element(node))
            mxmlSetUserData(node, copy_element(package, parent, node));
    }
}

/* Moves what follows the code point to a new w:t after this one. */
static void split_text(sy_word_package *package, mxml_node_t *text, uint32_t code_point) {
    mxml_node_t *content = mxmlGetFirstChild(text);
    sy_slice whole = sy_slice_of(mxmlGetOpaque(content));
    size_t at = 0;
    for (; at < whole.size && code_point; code_point--)
        sy_utf8_next(whole.data, whole.size, &at);
    if (at == whole.size)
        return;
    mxmlElementSetAttr(text, "xml:space", "preserve");
    mxml_node_t *rest = copy_element(package, mxmlGetParent(text), text);
    const char *start = sy_arena_text(&package->arena, whole.data, at);
    put_beside(rest, MXML_ADD_AFTER, text);
    if (sy_word_made(package, rest && start ? mxmlNewOpaque(rest, whole.data + at) : NULL))
        mxmlSetOpaque(content, start);
}

static bool is_content(mxml_node_t *node) {
    return sy_word_is_element(node) && !sy_word_is(node, "rPr");
}

/* Whether the node, or a sibling that way from it, is something that shows. */
static bool has_content(mxml_node_t *node, mxml_node_t *(*step)(mxml_node_t *)) {
    while (node && !is_content(node))
        node = step(node);
    return node != NULL;
}

/* Moves `first` and what follows it to a new run with the same look. */
static void split_run(sy_word_package *package, mxml_node_t *run, mxml_node_t *first) {
    mxml_node_t *rest = copy_element(package, mxmlGetParent(run), run);
    put_beside(rest, MXML_ADD_AFTER, run);
    for (mxml_node_t *node = mxmlGetFirstChild(run); node != first; node = mxmlGetNextSibling(node))
        if (sy_word_is(node, "rPr"))
            copy_properties(package, rest, node);
    for (mxml_node_t *next; rest && first; first = next) {
        next = mxmlGetNextSibling(first);
        mxmlAdd(rest, MXML_ADD_AFTER, MXML_ADD_TO_PARENT, first);
    }
}

/* Makes the place an edge of the holder, and says which. */
static int make_edge(sy_word_package *package, mxml_node_t *holder, mxml_node_t *text,
                     uint32_t code_point, bool is_end) {
    if (mxmlGetParent(text) != holder)
        return is_end ? MXML_ADD_AFTER : MXML_ADD_BEFORE;
    if (!code_point && !has_content(mxmlGetPrevSibling(text), mxmlGetPrevSibling))
        return MXML_ADD_BEFORE;
    if (code_point)
        split_text(package, text, code_point);
    mxml_node_t *first = code_point ? mxmlGetNextSibling(text) : text;
    if (has_content(first, mxmlGetNextSibling))
        split_run(package, holder, first);
    return MXML_ADD_AFTER;
}

void sy_word_add_mark(sy_word_package *package, mxml_node_t *text, uint32_t code_point,
                      const char *id, bool is_end) {
    mxml_node_t *holder = sy_word_holder_of(text), *parent = mxmlGetParent(holder);
    int side = make_edge(package, holder, text, code_point, is_end);
    mxml_node_t *mark = sy_word_add(
        package, parent, is_end ? "w:commentRangeEnd" : "w:commentRangeStart", "w:id", id);
    put_beside(mark, side, holder);
    if (!is_end || !mark)
        return;
    mxml_node_t *run = sy_word_add(package, parent, "w:r", NULL, NULL);
    sy_word_add(package, run, "w:commentReference", "w:id", id);
    put_beside(run, MXML_ADD_AFTER, mark);
}

void sy_word_remove_mark(mxml_node_t *mark) {
    mxml_node_t *parent = mxmlGetParent(mark);
    mxmlDelete(mark);
    if (sy_word_is(parent, "r") && !has_content(mxmlGetFirstChild(parent), mxmlGetNextSibling))
        mxmlDelete(parent);
}
