#include "archive/trace/pairing.h"

#include "match/lemmas.h"

enum { FARTHEST_ARC = 5 };
#define ARC_COST 0.08F /* in likeness, for each arc between words that the claim joins */

static const sy_keyword *keyword_at(const sy_claim *claim, uint32_t at) {
    for (uint32_t i = 0; i < claim->keyword_count; i++)
        if (claim->keywords[i].token == at)
            return &claim->keywords[i];
    return NULL;
}

/* The nearest keyword above a token of the claim, or NULL. */
static const sy_keyword *keyword_above(const sy_claim *claim, uint32_t at) {
    const sy_keyword *above = NULL;
    while (!above && at < claim->document->tree.count)
        above = keyword_at(claim, at = sy_head(&claim->document->tree, at));
    return above;
}

uint32_t sy_main_keyword(const sy_claim *claim) {
    const sy_tree *tree = &claim->document->tree;
    const sy_relations onward = SY_REL(CCOMP) | SY_REL(XCOMP) | SY_REL(ACOMP) | SY_REL(ATTR);
    for (uint32_t at = sy_root(tree, 0); at < tree->count; at = sy_child(tree, at, onward))
        if (keyword_at(claim, at))
            return (uint32_t)(keyword_at(claim, at) - claim->keywords);
    uint32_t rarest = 0;
    for (uint32_t i = 0; i < claim->keyword_count; i++)
        rarest = claim->keywords[i].weight > claim->keywords[rarest].weight ? i : rarest;
    return rarest;
}

/* The arcs between two tokens, less those that only lead through a preposition or along a list. */
static uint32_t distance_between(const sy_tree *tree, uint32_t one, uint32_t other) {
    const sy_relations free = SY_REL(POBJ) | SY_REL(PCOMP) | SY_REL(APPOS) | SY_REL(CONJ);
    uint32_t distance = 0;
    for (; one < tree->count && !sy_dominates(tree, one, other); one = sy_head(tree, one))
        distance += !sy_attached_as(tree, one, free);
    if (one >= tree->count)
        return FARTHEST_ARC;
    for (; other != one; other = sy_head(tree, other))
        distance += !sy_attached_as(tree, other, free);
    return SY_MIN(distance, (uint32_t)FARTHEST_ARC);
}

/* The mean distance from a token to the counterparts of the keywords above and below a keyword. */
static float distance_from_neighbours(const sy_pairing *pairing, const sy_keyword *keyword,
                                      uint32_t at) {
    const sy_claim *claim = pairing->claim;
    const sy_keyword *above = keyword_above(claim, keyword->token);
    uint32_t sum = 0, count = 0;
    for (const sy_keyword *other = claim->keywords; other < claim->keywords + claim->keyword_count;
         other++) {
        bool joined = other == above || keyword_above(claim, other->token) == keyword;
        uint32_t token = joined ? sy_paired(pairing, other->token) : SY_NO_TOKEN;
        sum += token == SY_NO_TOKEN ? 0 : distance_between(&pairing->sentence->tree, at, token);
        count += token != SY_NO_TOKEN;
    }
    return count ? (float)sum / (float)count : 0;
}

float sy_nearness_to_neighbours(const sy_pairing *pairing, uint32_t keyword) {
    uint32_t at = pairing->alignment.of[keyword].token;
    float distance =
        at == SY_NO_TOKEN
            ? 0
            : distance_from_neighbours(pairing, &pairing->claim->keywords[keyword], at);
    return distance > 0 ? 1 / SY_MAX(distance, 1) : 0;
}

static float likeness_of_lemmas(const sy_tree *claimed, const sy_keyword *keyword,
                                const sy_tree *tree, uint32_t at) {
    if (sy_lemma(tree, at) == sy_lemma(claimed, keyword->token))
        return 1;
    int synonyms = keyword->name
                       ? 0
                       : sy_lookup_inflected(SY_LEX_CLAIM_SYNONYMS, claimed, keyword->token).value;
    return synonyms && sy_is_verb(claimed, keyword->token) == sy_is_verb(tree, at) &&
                   sy_lookup_inflected(SY_LEX_CLAIM_SYNONYMS, tree, at).value == synonyms
               ? SY_SYNONYM_LIKENESS
               : 0;
}

void sy_pair_by_parse(sy_pairing *pairing) {
    const sy_claim *claim = pairing->claim;
    const sy_tree *claimed = &claim->document->tree, *tree = &pairing->sentence->tree;
    for (uint32_t i = 0; i < claim->keyword_count && claimed->count; i++) {
        const sy_keyword *keyword = &claim->keywords[i];
        sy_counterpart given = pairing->alignment.of[i], *best = &pairing->alignment.of[i];
        float most = -1;
        for (uint32_t at = 0; !keyword->figure.length && at < tree->count; at++) {
            float likeness = SY_MAX(likeness_of_lemmas(claimed, keyword, tree, at),
                                    at == given.token ? given.likeness : 0);
            float merit = likeness > 0
                              ? likeness - ARC_COST * distance_from_neighbours(pairing, keyword, at)
                              : -1;
            if (merit > most) {
                most = merit;
                *best = (sy_counterpart){at, likeness};
            }
        }
    }
}

/* "workers" in "200 workers", and "cost" in "cost $2 million". */
static uint32_t counted_by(const sy_tree *tree, uint32_t figure) {
    while (figure < tree->count && !sy_is_noun(tree, figure) && !sy_is_verb(tree, figure))
        figure = sy_head(tree, figure);
    return figure;
}

static uint64_t sign_before(const sy_text *text, uint32_t at) {
    return at && text->tokens.items[at - 1].kind == SY_TOKEN_SYMBOL
               ? text->tokens.items[at - 1].word
               : 0;
}

static uint64_t word_at(const sy_text *text, uint32_t at) {
    return at < text->tokens.count && text->tokens.items[at].kind != SY_TOKEN_PUNCTUATION
               ? text->tokens.items[at].word
               : 0;
}

static bool counts_the_same(const sy_pairing *pairing, const sy_keyword *keyword, sy_range figure) {
    const sy_tree *claimed = &pairing->claim->document->tree, *tree = &pairing->sentence->tree;
    uint64_t sign = sign_before(claimed->text, keyword->token);
    uint64_t unit = word_at(claimed->text, keyword->token + keyword->figure.length);
    uint32_t counted = sy_paired(pairing, counted_by(claimed, keyword->token));
    return sign == sign_before(tree->text, figure.token_start) &&
           (sign || (unit && unit == word_at(tree->text, figure.token_end)) ||
            (counted != SY_NO_TOKEN && counted == counted_by(tree, figure.token_start)));
}

sy_range sy_pair_other_figure(sy_pairing *pairing) {
    const sy_claim *claim = pairing->claim;
    const sy_tree *tree = &pairing->sentence->tree;
    for (uint32_t i = 0; i < claim->keyword_count && claim->document->tree.count; i++) {
        const sy_keyword *keyword = &claim->keywords[i];
        if (!keyword->figure.length || pairing->alignment.of[i].token != SY_NO_TOKEN)
            continue;
        for (uint32_t at = 0; at < tree->count;) {
            sy_number number = sy_number_at(tree->text, (sy_range){at, tree->count});
            sy_range figure = {at, at + number.length};
            if (number.length && number.ordinal == keyword->figure.ordinal &&
                !sy_is_counterpart(claim, &pairing->alignment, at) &&
                counts_the_same(pairing, keyword, figure)) {
                pairing->alignment.of[i] = (sy_counterpart){at, 1};
                return (sy_range){at - !!sign_before(tree->text, at), figure.token_end};
            }
            at += SY_MAX(number.length, 1U);
        }
    }
    return (sy_range){0};
}
