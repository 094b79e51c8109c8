/* Questions about a token's place and wording, for the stages that find who speaks. An index
 * outside the text, `0 - 1` included, is no word. */
#ifndef SY_TOKENS_H
#define SY_TOKENS_H

#include <string.h>

#include "analyze/words.h"
#include "match/patterns.h"

static inline bool sy_in(const sy_document *document, sy_lexicon_name list, uint32_t at) {
    return sy_value_at(document, list, at) >= 0;
}

/* The features that a list gives the token or its lemma, or -1. */
static inline int sy_features_at(const sy_document *document, sy_lexicon_name list, uint32_t at) {
    int features = sy_value_at(document, list, at);
    return features >= 0 || at >= document->tree.count
               ? features
               : sy_lookup(list, sy_lemma(&document->tree, at));
}

#define SY_HAS(document, at, list, feature)                                                        \
    ((SY_MAX(sy_features_at(document, SY_LEX_##list, at), 0) & SY_##list##_##feature) != 0)
/* A feature of lang/en/sources/phrase-words.txt. */
#define SY_SMALL(document, at, feature)                                                            \
    ((at) < (document)->tree.count &&                                                              \
     sy_has_feature(SY_LEX_PHRASE_WORDS, (document)->text.tokens.items[at].word,                   \
                    SY_PHRASE_WORDS_##feature))

static inline bool sy_fits(const sy_document *document, int patterns, uint32_t at) {
    return at < document->tree.count && sy_match_at(&document->tree, patterns, at, NULL);
}

static inline bool sy_telling_verb_at(const sy_document *document, uint32_t at) {
    return sy_features_at(document, SY_LEX_TELLING_VERBS, at) >= 0;
}

static inline bool sy_has_telling_verb(const sy_document *document, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (sy_telling_verb_at(document, at))
            return true;
    return false;
}

/* Whether the token is one of these marks of punctuation. */
static inline bool sy_mark_at(const sy_document *document, uint32_t at, const char *marks) {
    if (at >= document->text.tokens.count)
        return false;
    const sy_token *token = &document->text.tokens.items[at];
    char mark = document->text.bytes[token->byte_start];
    return token->byte_end == token->byte_start + 1 && mark && strchr(marks, mark);
}

static inline bool sy_capital_at(const sy_document *document, uint32_t at) {
    return sy_flag_at(document, at, SY_CAPITALIZED);
}

static inline bool sy_possessive_at(const sy_document *document, uint32_t at) {
    return sy_is(&document->text, at, "'s") || sy_kind_at(document, at, SY_TOKEN_APOSTROPHE);
}

/* A hyphen inside a word. */
static inline bool sy_hyphen_at(const sy_document *document, uint32_t at) {
    return sy_is(&document->text, at, "-") && !sy_flag_at(document, at, SY_SPACE_BEFORE) &&
           !sy_flag_at(document, at + 1, SY_SPACE_BEFORE);
}

static inline bool sy_dash_at(const sy_document *document, uint32_t at) {
    enum { EM_DASH = 0x2014 }; /* what every longer dash is folded to */
    return at < document->text.tokens.count &&
           (document->text.tokens.items[at].word == sy_hash_step(SY_HASH_START, EM_DASH) ||
            (sy_is(&document->text, at, "-") && !sy_hyphen_at(document, at)));
}

static inline bool sy_quoted_at(const sy_document *document, uint32_t at) {
    return at < document->text.tokens.count && document->text.tokens.items[at].quote_depth > 0;
}

/* Whether its capital may be due to its place alone: it opens a sentence or a quotation. */
static inline bool sy_opens_at(const sy_document *document, uint32_t at) {
    return sy_flag_at(document, at, SY_STARTS_SENTENCE) ||
           sy_kind_at(document, at - 1, SY_TOKEN_OPEN_QUOTE) || sy_mark_at(document, at - 1, ":") ||
           sy_dash_at(document, at - 1);
}

static inline sy_role sy_role_at(const sy_document *document, uint32_t at) {
    return at < document->tree.count ? document->roles[at] : SY_ROLE_NONE;
}

static inline sy_range sy_paragraph_at(const sy_document *document, uint32_t at) {
    return document->text.paragraphs.items[document->text.tokens.items[at].paragraph];
}

/* The part of the token's sentence that lies within `reach` tokens of it. Every search is bounded
 * in this way, so that time stays linear however long a sentence is. */
static inline sy_range sy_around(const sy_document *document, uint32_t at, uint32_t reach) {
    sy_range sentence = sy_sentence_at(document, at);
    return (sy_range){SY_MAX(sentence.token_start, at - SY_MIN(at, reach)),
                      SY_MIN(sentence.token_end, at + reach)};
}

static inline uint32_t sy_length(sy_range range) { return range.token_end - range.token_start; }

static inline bool sy_holds(sy_range range, uint32_t at) {
    return at >= range.token_start && at < range.token_end;
}

#endif
