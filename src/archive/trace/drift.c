/* The wordings of a claim, and the phrases that each adds to the first and drops from it. */
#include "archive/trace/hits.h"
#include "syntax/noun_phrases.h"
#include "syntax/verb_groups.h"

typedef struct {
    const sy_tree *tree;
    const sy_text *text;
    sy_range range;
} passage;

static bool is_word(const sy_text *text, uint32_t at) {
    return text->tokens.items[at].kind <= SY_TOKEN_NUMBER;
}

/* The smallest constituent that holds the counterparts of the claim's words. Its names may stand
 * outside that, as the speaker. */
static passage passage_of(const sy_trace_hit *hit) {
    const sy_pairing *pairing = &hit->match->pairing;
    const sy_tree *tree = &pairing->sentence->tree;
    passage found = {tree, &pairing->sentence->text, {0, pairing->sentence->text.tokens.count}};
    uint32_t top = SY_NO_TOKEN;
    for (uint32_t i = 0; i < pairing->claim->keyword_count; i++) {
        sy_counterpart other = pairing->alignment.of[i];
        if (other.likeness < SY_STANDS_FOR || pairing->claim->keywords[i].name)
            continue;
        for (top = top == SY_NO_TOKEN ? other.token : top;
             !sy_dominates(tree, top, other.token) && sy_head(tree, top) != SY_NO_TOKEN;)
            top = sy_head(tree, top);
    }
    /* A phrase, or a verb without its subject, would not read as a claim. */
    while (sy_head(tree, top) != SY_NO_TOKEN &&
           sy_child(tree, top, SY_REL(NSUBJ) | SY_REL(NSUBJPASS) | SY_REL(EXPL)) == SY_NO_TOKEN)
        top = sy_head(tree, top);
    if (sy_attached_as(tree, top, SY_REL(RELCL)))
        top = sy_head(tree, top);
    if (top < tree->count)
        found.range = sy_constituent(tree, top);
    /* Who said it, and a dateline before that, are no part of the wording. */
    if (top >= hit->said.token_start && top < hit->said.token_end)
        found.range = (sy_range){SY_MAX(found.range.token_start, hit->said.token_start),
                                 SY_MIN(found.range.token_end, hit->said.token_end)};
    uint32_t subject =
        sy_subtree(tree, sy_child(tree, top, SY_REL(NSUBJ) | SY_REL(NSUBJPASS))).token_start;
    if (top < tree->count && subject < top && found.range.token_start == 0 &&
        found.text->tokens.items[0].flags & SY_ALL_CAPITALS)
        found.range.token_start = subject;
    found.range.token_start += sy_is(found.text, found.range.token_start, "that") &&
                               sy_attached_as(tree, found.range.token_start, SY_REL(MARK));
    return found;
}

static uint64_t lemma_or_word(passage of, uint32_t at) {
    return at < of.tree->count ? sy_lemma(of.tree, at) : of.text->tokens.items[at].word;
}

static bool is_telling(passage of, uint32_t at) {
    uint64_t word = of.text->tokens.items[at].word;
    return is_word(of.text, at) &&
           (!sy_is_filler(word) || sy_lookup(SY_LEX_NEGATIVE_WORDS, word) >= 0 ||
            sy_lookup(SY_LEX_CLAIM_HEDGES, word) >= 0);
}

/* A word's noun phrase with its preposition, or its verb group. */
static sy_range phrase_around(const sy_tree *tree, uint32_t at) {
    uint32_t head = sy_phrase_head(tree, at);
    sy_range range = {at, at + 1};
    if (sy_is_noun(tree, head)) {
        range = sy_noun_phrase_of(tree, head).core;
        range.token_start -= sy_head(tree, head) + 1 == range.token_start &&
                             sy_attached_as(tree, head, SY_REL(POBJ));
    } else if (sy_is_verb(tree, at) || sy_attached_as(tree, at, SY_REL(NEG))) {
        range = sy_verb_group_of(tree, sy_is_verb(tree, at) ? at : sy_head(tree, at)).range;
    }
    return sy_range_empty(range)
               ? (sy_range){at, at + 1}
               : (sy_range){SY_MIN(range.token_start, at), SY_MAX(range.token_end, at + 1)};
}

/* The phrases of one passage with a word that the other lacks. Near neighbours stay together. */
static const char *difference(sayso_archive *archive, sy_arena *arena, passage one, passage other) {
    enum { LONGEST_GAP = 3 };
    sy_map lemmas = {0};
    for (uint32_t at = other.range.token_start; at < other.range.token_end; at++)
        sy_map_put(&archive->scratch, &lemmas, lemma_or_word(other, at), 1);
    sy_ranges phrases = {0};
    for (uint32_t at = one.range.token_start; at < one.range.token_end; at++) {
        if (!is_telling(one, at) || sy_map_get(&lemmas, lemma_or_word(one, at), 0))
            continue;
        sy_range next = phrase_around(one.tree, at);
        while (next.token_start > one.range.token_start &&
               is_word(one.text, next.token_start - 1) &&
               !(one.text->tokens.items[next.token_start].flags & SY_SPACE_BEFORE))
            next.token_start--; /* "ferry's", "didn't" */
        next = (sy_range){SY_MAX(next.token_start, one.range.token_start),
                          SY_MIN(next.token_end, one.range.token_end)};
        for (; phrases.count &&
               next.token_start <= phrases.items[phrases.count - 1].token_end + LONGEST_GAP;
             phrases.count--) {
            sy_range last = phrases.items[phrases.count - 1];
            next = (sy_range){SY_MIN(last.token_start, next.token_start),
                              SY_MAX(last.token_end, next.token_end)};
        }
        SY_PUSH(&archive->scratch, phrases, next);
    }
    sy_buffer words = {0};
    for (uint32_t i = 0; i < phrases.count; i++) {
        const char *phrase = sy_range_string(&archive->scratch, one.text, phrases.items[i]);
        sy_buffer_format(&words, "%s%s", i ? " … " : "", phrase ? phrase : "");
    }
    return phrases.count ? sy_keep_buffer(arena, &words) : NULL;
}

static uint64_t words_key(passage of) {
    uint64_t key = 0;
    for (uint32_t at = of.range.token_start; at < of.range.token_end; at++)
        key = is_word(of.text, at) ? sy_hash_join(key, of.text->tokens.items[at].word) : key;
    return key;
}

void sy_trace_drift(sayso_archive *archive, sy_arena *arena, sy_trace_hits hits,
                    sayso_trace *trace) {
    SY_LIST(sayso_wording) wordings = {0};
    sy_map index = {0}, seen = {0};
    passage first = {0};
    for (uint32_t i = 0; i < hits.count && sy_ok(archive); i++) {
        sy_trace_hit *hit = &hits.items[i];
        if (!sy_hit_repeats(hit) || !hit->is.sure)
            continue;
        passage now = passage_of(hit);
        uint64_t words = words_key(now);
        first = first.text ? first : now;
        hit->is.wording = sy_map_get(&index, words, (int32_t)wordings.count);
        if (hit->is.wording == (int32_t)wordings.count) {
            sayso_wording wording = {.text = sy_range_string(arena, now.text, now.range),
                                     .added = difference(archive, arena, now, first),
                                     .dropped = difference(archive, arena, first, now),
                                     .appearance = i};
            if (!SY_PUSH(arena, wordings, wording))
                return;
            sy_map_put(&archive->scratch, &index, words, hit->is.wording);
        }
        if (wordings.items)
            wordings.items[hit->is.wording].articles +=
                sy_first_time(archive, &seen, sy_hash_join(words, (uint64_t)hit->is.row.article));
    }
    trace->wordings = wordings.items;
    trace->wording_count = wordings.count;
}
