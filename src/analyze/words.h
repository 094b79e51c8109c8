/* Questions about single tokens. An index outside the text, `0 - 1` included, is no word. */
#ifndef SY_WORDS_H
#define SY_WORDS_H

#include "analyze/document.h"

static inline sy_part_of_speech sy_pos_at(const sy_document *document, uint32_t at) {
    return sy_pos(&document->tree, at);
}

static inline sy_entity_type sy_entity_type_at(const sy_document *document, uint32_t at) {
    return at < document->tree.count ? document->tree.nodes[at].entity : SY_ENTITY_NONE;
}

static inline bool sy_flag_at(const sy_document *document, uint32_t at, int flags) {
    return at < document->text.tokens.count && (document->text.tokens.items[at].flags & flags);
}

static inline bool sy_kind_at(const sy_document *document, uint32_t at, sy_token_kind kind) {
    return at < document->text.tokens.count && document->text.tokens.items[at].kind == kind;
}

static inline bool sy_wordlike_at(const sy_document *document, uint32_t at) {
    return sy_kind_at(document, at, SY_TOKEN_WORD) || sy_kind_at(document, at, SY_TOKEN_NUMBER);
}

static inline bool sy_noun_at(const sy_document *document, uint32_t at) {
    sy_part_of_speech part = sy_pos_at(document, at);
    return part >= SY_POS_NOUN && part <= SY_POS_PLURAL_PROPER_NOUN;
}

static inline bool sy_finite_verb_at(const sy_document *document, uint32_t at) {
    sy_part_of_speech part = sy_pos_at(document, at);
    return part == SY_POS_MODAL || part == SY_POS_VERB_PRESENT || part == SY_POS_VERB_PAST;
}

/* The sentence of a token that is inside the text. */
static inline sy_range sy_sentence_at(const sy_document *document, uint32_t at) {
    return document->text.sentences.items[document->text.tokens.items[at].sentence];
}

/* The value of the token as a one-word entry of a list, or -1. */
static inline int sy_value_at(const sy_document *document, sy_lexicon_name name, uint32_t at) {
    if (at >= document->text.tokens.count)
        return -1;
    return sy_lookup(name, document->text.tokens.items[at].word);
}

#endif
