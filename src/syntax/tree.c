#include "syntax/tree.h"

void sy_tree_link(sy_tree *tree, sy_range piece) {
    for (uint32_t at = piece.token_end; at-- > piece.token_start;) {
        uint32_t head = sy_head(tree, at);
        if (head == SY_NO_TOKEN)
            continue;
        sy_node *node = &tree->nodes[at], *parent = &tree->nodes[head];
        node->next_sibling = (int16_t)(parent->first_child ? node->head + parent->first_child : 0);
        parent->first_child = (int16_t)-node->head;
        /* Right children lie beyond their head, so their own reach is known by now. */
        if (node->head < 0)
            parent->rightmost = (int16_t)SY_MAX(parent->rightmost, node->rightmost - node->head);
    }
    for (sy_node *node = tree->nodes + piece.token_start; node < tree->nodes + piece.token_end;
         node++)
        if (node->first_child < 0)
            node->leftmost = (int16_t)(node->first_child + node[node->first_child].leftmost);
}

static uint32_t first_attached(const sy_tree *tree, uint32_t child, sy_relations relations) {
    while (child != SY_NO_TOKEN && !sy_attached_as(tree, child, relations))
        child = sy_step(child, tree->nodes[child].next_sibling);
    return child;
}

uint32_t sy_child(const sy_tree *tree, uint32_t at, sy_relations relations) {
    if (at >= tree->count)
        return SY_NO_TOKEN;
    return first_attached(tree, sy_step(at, tree->nodes[at].first_child), relations);
}

uint32_t sy_sibling(const sy_tree *tree, uint32_t child, sy_relations relations) {
    if (child >= tree->count)
        return SY_NO_TOKEN;
    return first_attached(tree, sy_step(child, tree->nodes[child].next_sibling), relations);
}

uint32_t sy_child_with_lemma(const sy_tree *tree, uint32_t at, sy_relations relations,
                             uint64_t lemma) {
    SY_EACH_CHILD (child, tree, at, relations) {
        if (sy_lemma(tree, child) == lemma)
            return child;
    }
    return SY_NO_TOKEN;
}

uint32_t sy_prepositional_object(const sy_tree *tree, uint32_t at, uint64_t preposition) {
    sy_relations prepositions = SY_REL(PREP) | SY_REL(AGENT) | SY_REL(DATIVE);
    return sy_child(tree, sy_child_with_lemma(tree, at, prepositions, preposition), SY_REL(POBJ));
}

sy_range sy_subtree(const sy_tree *tree, uint32_t at) {
    if (at >= tree->count)
        return (sy_range){0, 0};
    return (sy_range){at + (uint32_t)tree->nodes[at].leftmost,
                      at + (uint32_t)tree->nodes[at].rightmost + 1};
}

static bool is_loose_punctuation(const sy_tree *tree, uint32_t at) {
    return tree->text->tokens.items[at].kind == SY_TOKEN_PUNCTUATION &&
           !sy_is(tree->text, at, "(") && !sy_is(tree->text, at, ")");
}

sy_range sy_constituent(const sy_tree *tree, uint32_t at) {
    sy_range range = sy_subtree(tree, at);
    if (at >= tree->count)
        return range;
    while (range.token_start < at && is_loose_punctuation(tree, range.token_start))
        range.token_start++;
    while (range.token_end > at + 1 && is_loose_punctuation(tree, range.token_end - 1))
        range.token_end--;
    return range;
}

uint32_t sy_root(const sy_tree *tree, uint32_t at) {
    while (sy_head(tree, at) != SY_NO_TOKEN)
        at = sy_head(tree, at);
    return at < tree->count ? at : SY_NO_TOKEN;
}

uint32_t sy_range_head(const sy_tree *tree, sy_range range) {
    uint32_t best = SY_NO_TOKEN, most = 0;
    range.token_end = SY_MIN(range.token_end, range.token_start + SY_LONGEST_PARSE);
    for (uint32_t at = range.token_start; at < range.token_end && at < tree->count; at++) {
        sy_range subtree = sy_subtree(tree, at);
        uint32_t held = SY_MIN(subtree.token_end, range.token_end) -
                        SY_MAX(subtree.token_start, range.token_start);
        uint32_t head = sy_head(tree, at);
        bool inside = head >= range.token_start && head < range.token_end;
        if (!inside && held > most && !sy_attached_as(tree, at, SY_REL(PUNCT))) {
            best = at;
            most = held;
        }
    }
    return best;
}

uint32_t sy_first_conjunct(const sy_tree *tree, uint32_t at) {
    while (sy_attached_as(tree, at, SY_REL(CONJ)))
        at = sy_head(tree, at);
    return at;
}

uint32_t sy_next_along(const sy_tree *tree, uint32_t at, sy_relations relations) {
    uint32_t next = sy_child(tree, at, relations);
    for (; next == SY_NO_TOKEN && sy_attached_as(tree, at, relations); at = sy_head(tree, at))
        next = sy_sibling(tree, at, relations);
    return next;
}

uint32_t sy_next_conjunct(const sy_tree *tree, uint32_t at) {
    return sy_next_along(tree, at, SY_REL(CONJ));
}
