/* The dependency tree of every sentence. Relations are those of spaCy's English models.
 *
 * Each function takes any token index, SY_NO_TOKEN and `0 - 1` included, and answers "none" for
 * one outside the text, so that questions can be chained without checks between them.
 * Trees are projective, and a sentence is parsed in pieces of at most SY_LONGEST_PARSE tokens,
 * each with a root. That bounds every walk, so a few walks a token keep time linear. */
#ifndef SY_TREE_H
#define SY_TREE_H

#include "nn/labels.h"
#include "nn/parser_weights.h"
#include "text/lexicon.h"

#define SY_NO_TOKEN UINT32_MAX

/* A set of relations: SY_REL(NSUBJ) | SY_REL(NSUBJPASS). */
typedef uint64_t sy_relations;
#define SY_REL(name) ((sy_relations)1 << SY_REL_##name)
#define SY_ANY_RELATION (~(sy_relations)0)

/* Tokens are given by their distance from this one, where 0 means none. */
typedef struct {
    uint64_t lemma; /* as sy_word() hashes it */
    int16_t head, first_child, next_sibling;
    int16_t leftmost, rightmost; /* of its subtree */
    uint8_t relation;            /* sy_relation */
    uint8_t pos;                 /* sy_part_of_speech */
    uint8_t entity;              /* sy_entity_type */
    uint16_t edit;               /* how the lemma is spelled: an index in `edits` */
} sy_node;

typedef struct {
    const sy_text *text;
    sy_node *nodes; /* one for each token */
    uint32_t count;
    const sy_lemma_edit *edits; /* the model's */
} sy_tree;

/* Fills in the children and subtrees of a piece whose heads are set. */
void sy_tree_link(sy_tree *tree, sy_range piece);

static inline uint32_t sy_step(uint32_t at, int distance) {
    return distance ? at + (uint32_t)distance : SY_NO_TOKEN;
}

static inline uint32_t sy_head(const sy_tree *tree, uint32_t at) {
    return at < tree->count ? sy_step(at, tree->nodes[at].head) : SY_NO_TOKEN;
}

static inline sy_part_of_speech sy_pos(const sy_tree *tree, uint32_t at) {
    return at < tree->count ? tree->nodes[at].pos : SY_POS_OTHER;
}

static inline uint64_t sy_lemma(const sy_tree *tree, uint32_t at) {
    return at < tree->count ? tree->nodes[at].lemma : 0;
}

/* `lemma` is a literal in small letters. */
#define SY_LEMMA_IS(tree, at, lemma) (sy_lemma((tree), (at)) == sy_literal(lemma))

/* Whether the token depends on its head by one of these relations. */
static inline bool sy_attached_as(const sy_tree *tree, uint32_t at, sy_relations relations) {
    return at < tree->count && (relations >> tree->nodes[at].relation & 1);
}

static inline bool sy_is_noun(const sy_tree *tree, uint32_t at) {
    return sy_pos(tree, at) >= SY_POS_NOUN && sy_pos(tree, at) <= SY_POS_PLURAL_PROPER_NOUN;
}

static inline bool sy_is_verb(const sy_tree *tree, uint32_t at) {
    return sy_pos(tree, at) >= SY_POS_MODAL;
}

/* The leftmost child by one of these relations, and the next such after `child`. */
uint32_t sy_child(const sy_tree *tree, uint32_t at, sy_relations relations);
uint32_t sy_sibling(const sy_tree *tree, uint32_t child, sy_relations relations);

#define SY_EACH_CHILD(child, tree, at, relations)                                                  \
    for (uint32_t(child) = sy_child((tree), (at), (relations)); (child) != SY_NO_TOKEN;            \
         (child) = sy_sibling((tree), (child), (relations)))

/* The leftmost child by one of these relations that has this lemma: sy_literal("to"). */
uint32_t sy_child_with_lemma(const sy_tree *tree, uint32_t at, sy_relations relations,
                             uint64_t lemma);

/* The object of a preposition that hangs from the token: "Ruiz" from "spokesman for Ruiz". */
uint32_t sy_prepositional_object(const sy_tree *tree, uint32_t at, uint64_t preposition);

/* The token and all that depends on it. */
sy_range sy_subtree(const sy_tree *tree, uint32_t at);
/* The same, less any punctuation at its ends other than quotation marks and brackets. */
sy_range sy_constituent(const sy_tree *tree, uint32_t at);

static inline bool sy_dominates(const sy_tree *tree, uint32_t ancestor, uint32_t at) {
    sy_range subtree = sy_subtree(tree, ancestor);
    return at >= subtree.token_start && at < subtree.token_end;
}

uint32_t sy_root(const sy_tree *tree, uint32_t at);

/* The word of a range that most of the range hangs from. It reads one piece at most. */
uint32_t sy_range_head(const sy_tree *tree, sy_range range);

/* The next token, depth first, among those that these relations join to `at`. */
uint32_t sy_next_along(const sy_tree *tree, uint32_t at, sy_relations relations);

/* "A, B and C" in order: the first from any of them, and the one after `at`. */
uint32_t sy_first_conjunct(const sy_tree *tree, uint32_t at);
uint32_t sy_next_conjunct(const sy_tree *tree, uint32_t at);

#endif
