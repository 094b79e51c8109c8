/* Lemmas, from a word's ending and its part of speech. train/parser/lemmas.py learns the table. */
#ifndef SY_LEMMAS_H
#define SY_LEMMAS_H

#include "nn/parser_weights.h"
#include "syntax/tree.h"

/* `ending` hashes a part of speech, and then a word's characters from the last backwards. */
static inline uint32_t sy_ending_key(uint64_t ending) {
    return (uint32_t)(sy_hash_join(ending, 0) >> 32);
}

/* Sets a node's `lemma` and `edit` from its `pos`. */
void sy_lemmatize(const sy_parser_weights *weights, sy_tree *tree, uint32_t at);

/* The bytes of a token that its lemma keeps. The edit's ending follows them. */
size_t sy_stem_size(const sy_text *text, uint32_t at, const sy_lemma_edit *edit);

#endif
