/* The wordings of a claim, and the phrases that each adds to the first and drops from it. */
#include "analyze/tokens.h"
#include "archive/trace/hits.h"
#include "syntax/noun_phrases.h"
#include "syntax/verb_groups.h"

#define SUBJECTS (SY_REL(NSUBJ) | SY_REL(NSUBJPASS))

enum { MOST_FURTHER_TOKENS = 10 }; /* in a wording, beyond twice the claim's */

typedef struct {
    const sy_tree *tree;
    const sy_text *text;
    sy_range range;
} passage;

static bool is_word(const sy_text *text, uint32_t at) {
    return text->tokens.items[at].kind <= SY_TOKEN_NUMBER;
}

static bool is_mark(const sy_text *text, uint32_t at) {
    uint8_t kind = text->tokens.items[at].kind;
    return (kind == SY_TOKEN_PUNCTUATION || kind >= SY_TOKEN_OPEN_QUOTE) && !sy_is(text, at, "(") &&
           !sy_is(text, at, ")");
}

static bool leads_in(const sy_tree *tree, const sy_text *text, uint32_t at) {
    return is_mark(text, at) || sy_attached_as(tree, at, SY_REL(CC)) ||
           (sy_is(text, at, "that") && sy_attached_as(tree, at, SY_REL(MARK)));
}

static bool trails_off(const sy_tree *tree, const sy_text *text, uint32_t at) {
    return is_mark(text, at) || sy_attached_as(tree, at, SY_REL(CC));
}

static sy_range within(sy_range range, sy_range bounds) {
    return (sy_range){SY_MAX(range.token_start, bounds.token_start),
                      SY_MIN(range.token_end, bounds.token_end)};
}

static sy_range around_both(sy_range one, sy_range other) {
    return (sy_range){SY_MIN(one.token_start, other.token_start),
                      SY_MAX(one.token_end, other.token_end)};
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
    return sy_range_empty(range) ? (sy_range){at, at + 1}
                                 : around_both(range, (sy_range){at, at + 1});
}

/* The smallest clause that holds the counterparts of the claim's words. Its names may stand outside
 * that, as the speaker. */
static sy_range clause_of(const sy_trace_hit *hit) {
    const sy_pairing *pairing = &hit->match->pairing;
    const sy_tree *tree = &pairing->sentence->tree;
    const sy_text *text = &pairing->sentence->text;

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
           sy_child(tree, top, SUBJECTS | SY_REL(EXPL)) == SY_NO_TOKEN)
        top = sy_head(tree, top);
    if (sy_attached_as(tree, top, SY_REL(RELCL)))
        top = sy_head(tree, top);
    if (top >= tree->count)
        return (sy_range){0, text->tokens.count};
    /* Who said it, and a dateline before that, are no part of the wording. */
    sy_range range = sy_constituent(tree, top);
    if (sy_holds(hit->said, top))
        range = within(range, hit->said);
    uint32_t subject = sy_subtree(tree, sy_child(tree, top, SUBJECTS)).token_start;
    if (subject < top && range.token_start == 0 && text->tokens.items[0].flags & SY_ALL_CAPITALS)
        range.token_start = subject;
    return range;
}

/* Whether a phrase or clause that a sentence can do without starts at this token. */
static bool starts_an_adjunct(const sy_tree *tree, uint32_t at) {
    if (tree->text->tokens.items[at].kind == SY_TOKEN_PUNCTUATION && !sy_is(tree->text, at, "-"))
        return true;
    uint32_t top = at;
    while (sy_head(tree, top) != SY_NO_TOKEN &&
           sy_subtree(tree, sy_head(tree, top)).token_start == at)
        top = sy_head(tree, top);
    return sy_attached_as(tree, top,
                          SY_REL(ADVCL) | SY_REL(RELCL) | SY_REL(ACL) | SY_REL(CONJ) |
                              SY_REL(PREP) | SY_REL(PARATAXIS));
}

/* Leaves out what comes before the subject, and the adjuncts after the claim's last word. */
static sy_range shorten(const sy_pairing *pairing, sy_range clause) {
    const sy_tree *tree = &pairing->sentence->tree;
    sy_range core = {clause.token_end, clause.token_start};
    for (uint32_t at = clause.token_start; at < clause.token_end; at++)
        if (sy_is_counterpart(pairing->claim, &pairing->alignment, at))
            core = around_both(core, (sy_range){at, at + 1});
    uint32_t subject = sy_child(tree, sy_range_head(tree, clause), SUBJECTS);
    core.token_start =
        subject < tree->count ? SY_MIN(core.token_start, sy_subtree(tree, subject).token_start) : 0;
    while (core.token_end < clause.token_end && !starts_an_adjunct(tree, core.token_end))
        core.token_end++;
    return within(core, clause);
}

/* Empty where the claim's words are strewn too widely to be a wording of it. */
static passage passage_of(const sy_trace_hit *hit) {
    const sy_pairing *pairing = &hit->match->pairing;
    const sy_tree *tree = &pairing->sentence->tree;
    const sy_text *text = &pairing->sentence->text;
    uint32_t longest = 2 * pairing->claim->document->text.tokens.count + MOST_FURTHER_TOKENS;
    sy_range range = clause_of(hit);
    if (sy_length(range) > longest)
        range = shorten(pairing, range);
    while (!sy_range_empty(range) && leads_in(tree, text, range.token_start))
        range.token_start++;
    while (!sy_range_empty(range) && trails_off(tree, text, range.token_end - 1))
        range.token_end--;
    return (passage){tree, text, sy_length(range) > longest ? (sy_range){0} : range};
}

/* Without quotation marks, whose partners may lie outside. */
static void add_words(sy_buffer *out, const sy_text *text, sy_range range) {
    bool started = false, space = false;
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        const sy_token *token = &text->tokens.items[at];
        space |= token->flags & SY_SPACE_BEFORE;
        if (token->kind >= SY_TOKEN_OPEN_QUOTE)
            continue;
        sy_buffer_add_string(out, started && space ? " " : "");
        sy_buffer_add(out, text->bytes + token->byte_start, token->byte_end - token->byte_start);
        started = true;
        space = false;
    }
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
        next = within(next, one.range);
        for (; phrases.count &&
               next.token_start <= phrases.items[phrases.count - 1].token_end + LONGEST_GAP;
             phrases.count--)
            next = around_both(phrases.items[phrases.count - 1], next);
        SY_PUSH(&archive->scratch, phrases, next);
    }
    sy_buffer words = {0};
    for (uint32_t i = 0; i < phrases.count; i++) {
        sy_buffer_add_string(&words, i ? " … " : "");
        add_words(&words, one.text, phrases.items[i]);
    }
    return phrases.count ? sy_keep_buffer(arena, &words) : NULL;
}

static uint64_t words_key(passage of) {
    uint64_t key = 0;
    for (uint32_t at = of.range.token_start; at < of.range.token_end; at++)
        key = is_word(of.text, at) ? sy_hash_join(key, of.text->tokens.items[at].word) : key;
    return key;
}

/* A sentence that only touches on the claim is an appearance, but shows no drift. */
static bool is_wording(const sy_trace_hit *hit) {
    return sy_hit_repeats(hit) && sy_hit_is_plain(hit) && hit->is.attitude != SAYSO_ATTITUDE_ASKS &&
           hit->held >= SY_MOST_OF_A_CLAIM && sy_act_of(&hit->match->pairing) != SY_NO_TOKEN;
}

void sy_trace_drift(sayso_archive *archive, sy_arena *arena, sy_trace_hits hits,
                    sayso_trace *trace) {
    SY_LIST(sayso_wording) wordings = {0};
    sy_map index = {0}, seen = {0};
    passage first = {0};
    for (uint32_t i = 0; i < hits.count && sy_ok(archive); i++) {
        sy_trace_hit *hit = &hits.items[i];
        passage now = is_wording(hit) ? passage_of(hit) : (passage){0};
        if (sy_range_empty(now.range))
            continue;
        uint64_t words = words_key(now);
        first = first.text ? first : now;
        hit->is.wording = sy_map_get(&index, words, (int32_t)wordings.count);
        if (hit->is.wording == (int32_t)wordings.count) {
            sy_buffer text = {0};
            add_words(&text, now.text, now.range);
            sayso_wording wording = {.text = sy_keep_buffer(arena, &text),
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
