/* Asking about and adding the nodes of a part. */
#include "base/error.h"
#include "base/utf8.h"
#include "word/package.h"

mxml_node_t *sy_word_made(sy_word_package *package, mxml_node_t *node) {
    if (!node && !package->failure.status)
        (void)sy_out_of_memory(&package->failure);
    return node;
}

mxml_node_t *sy_word_add(sy_word_package *package, mxml_node_t *parent, const char *name,
                         const char *attribute, const char *value) {
    mxml_node_t *node = sy_word_made(package, parent ? mxmlNewElement(parent, name) : NULL);
    if (attribute)
        mxmlElementSetAttr(node, attribute, value);
    return node;
}

mxml_node_t *sy_word_add_run(sy_word_package *package, mxml_node_t *paragraph, sy_slice text,
                             bool bold) {
    mxml_node_t *run = sy_word_add(package, paragraph, "w:r", NULL, NULL);
    if (bold)
        sy_word_add(package, sy_word_add(package, run, "w:rPr", NULL, NULL), "w:b", NULL, NULL);
    sy_buffer clean = {0};
    for (size_t at = 0; at < text.size;) {
        uint32_t character = sy_utf8_next(text.data, text.size, &at);
        bool allowed = character >= ' ' && character != 0xFFFE && character != 0xFFFF;
        sy_buffer_add_code_point(&clean, allowed ? character : ' ');
    }
    mxml_node_t *words = sy_word_add(package, run, "w:t", "xml:space", "preserve");
    sy_word_made(package,
                 words && !clean.failed ? mxmlNewOpaque(words, sy_buffer_string(&clean)) : NULL);
    sy_buffer_free(&clean);
    return run;
}

static const char *without_prefix(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

bool sy_word_is_element(mxml_node_t *node) {
    const char *name = mxmlGetElement(node);
    return name && *name != '!' && *name != '?';
}

bool sy_word_is(mxml_node_t *node, const char *names) {
    return sy_word_is_element(node) &&
           sy_slice_among(sy_slice_of(without_prefix(mxmlGetElement(node))), names);
}

const char *sy_word_attribute(mxml_node_t *node, const char *name) {
    for (int i = 0; i < mxmlElementGetAttrCount(node); i++) {
        const char *own, *value = mxmlElementGetAttrByIndex(node, i, &own);
        if (!strcmp(without_prefix(own), name))
            return value;
    }
    return NULL;
}

mxml_node_t *sy_word_next(mxml_node_t *node, mxml_node_t *top) {
    if (mxmlGetFirstChild(node))
        return mxmlGetFirstChild(node);
    while (node && node != top && !mxmlGetNextSibling(node))
        node = mxmlGetParent(node);
    return node == top ? NULL : mxmlGetNextSibling(node);
}
