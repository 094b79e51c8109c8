/* What changed in a passage that both versions have. */
#include "diff/changes.h"
#include "diff/facts.h"

static sy_range sentence_of(const sy_diff *c, int side, const sy_passage *passage) {
    return c->versions[side].text.sentences.items[passage->sentence];
}

static const sayso_statement *statement_of(const sy_diff *c, int side, const sy_passage *passage) {
    return &c->versions[side].result->statements[passage->statement];
}

static const char *words_of(sy_diff *c, int side, sy_range range) {
    const char *words = sy_range_string(c->scratch, &c->versions[side].text, range);
    return words ? words : "";
}

/* Only the passages themselves are shown, as their sentences may hold other sources. */
static void add_pair(sy_diff *c, sayso_change_kind kind, const sy_passage *a, const sy_passage *b,
                     const char *message) {
    sy_add_change(c, kind, sy_range_side(c, BEFORE, a->range, a->speaker),
                  sy_range_side(c, AFTER, b->range, b->speaker), message);
}

void sy_compare_quotes(sy_diff *c, const sy_passage *a, const sy_passage *b, bool cut) {
    if (!a->quoted_hash || !b->quoted_hash || a->quote_hash == b->quote_hash ||
        (a->quoted_hash == b->quoted_hash && !cut) ||
        !sy_is_news(c, SAYSO_CHANGE_QUOTE_CHANGED,
                    (uint64_t)a->quote.token_start << 32 | b->quote.token_start))
        return;
    sy_add_change(c, SAYSO_CHANGE_QUOTE_CHANGED, sy_range_side(c, BEFORE, a->quote, a->speaker),
                  sy_range_side(c, AFTER, b->quote, b->speaker), NULL);
}

/* The hedges outside quotation marks. `odd` gets one whose first word `other` lacks. */
static uint32_t count_hedges(const sy_diff *c, int side, sy_range range, const sy_passage *other,
                             sy_range *odd) {
    const sy_text *text = &c->versions[side].text;
    uint32_t count = 0;
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        const sy_token *token = &text->tokens.items[at];
        sy_match match = sy_lookup_phrase(SY_LEX_HEDGES, text, (sy_range){at, range.token_end});
        bool name = token->flags & SY_CAPITALIZED &&
                    sy_map_get(&c->versions[side].capitalized, token->word, 0);
        if (!match.length || token->quote_depth || name || c->versions[side].dated[at]) /* "May" */
            continue;
        if (!count++ || !sy_passage_has(other, token->word))
            *odd = (sy_range){at, at + match.length};
        at += match.length - 1;
    }
    return count;
}

static void compare_hedges(sy_diff *c, const sy_passage *a, const sy_passage *b) {
    if (a->hash == b->hash)
        return;
    sy_range odd[2] = {{0}};
    uint32_t before = count_hedges(c, BEFORE, a->range, b, &odd[BEFORE]);
    uint32_t after = count_hedges(c, AFTER, b->range, a, &odd[AFTER]);
    if (before == after)
        return;
    int side = before > after ? BEFORE : AFTER;
    add_pair(c, side == BEFORE ? SAYSO_CHANGE_HEDGE_REMOVED : SAYSO_CHANGE_HEDGE_ADDED, a, b,
             sy_diff_format(c, "The hedge “%s” was %s.", words_of(c, side, odd[side]),
                            side == BEFORE ? "removed" : "added"));
}

static void compare_stances(sy_diff *c, const sy_passage *a, const sy_passage *b) {
    sayso_stance before = statement_of(c, BEFORE, a)->stance;
    sayso_stance after = statement_of(c, AFTER, b)->stance;
    sayso_change_kind kind = after == SAYSO_STANCE_DENIES    ? SAYSO_CHANGE_DENIAL_ADDED
                             : before == SAYSO_STANCE_DENIES ? SAYSO_CHANGE_DENIAL_REMOVED
                                                             : SAYSO_CHANGE_STANCE_CHANGED;
    if (before != after && sy_is_news(c, kind, (uint64_t)b->statement))
        add_pair(c, kind, a, b,
                 sy_diff_format(c, "The stance was “%s”, and is now “%s”.",
                                sayso_stance_name(before), sayso_stance_name(after)));
}

/* Whether the words of the attribution are gone, and not just missed by the analysis. */
static bool lost_its_cue(const sy_diff *c, int side, const sy_passage *attributed,
                         const sy_passage *bare) {
    const sy_version *version = &c->versions[side];
    sayso_spans cue = version->result->statements[attributed->statement].cue;
    sy_range sentence = sentence_of(c, side, attributed);
    for (uint32_t at = sentence.token_start; cue.count && at < sentence.token_end; at++) {
        const sy_token *token = &version->text.tokens.items[at];
        if (token->byte_start >= cue.items[0].byte_start &&
            token->byte_end <= cue.items[0].byte_end && !sy_passage_has(bare, token->word))
            return true;
    }
    return false;
}

bool sy_is_recast(const sy_diff *c, int side, const sy_passage *own, const sy_passage *other) {
    const sy_version *here = &c->versions[side], *there = &c->versions[!side];
    return own->voice == SY_VOICE_NAMED && other->voice == SY_VOICE_NAMED &&
           (!sy_map_get(&there->contents, sy_surname(&here->sources[own->speaker].name), 0) ||
            !sy_map_get(&here->contents, sy_surname(&there->sources[other->speaker].name), 0));
}

bool sy_same_parties(const sy_diff *c, int side, const sy_passage *own, const sy_passage *other) {
    int32_t ours[SY_MOST_PARTIES], theirs[SY_MOST_PARTIES];
    uint32_t count = sy_parties_of(c->versions[side].result, own->statement, ours), shared = 0;
    if (count != sy_parties_of(c->versions[!side].result, other->statement, theirs))
        return false;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < count; k++)
            shared += c->versions[side].sources[ours[i]].partner == theirs[k];
    return shared >= count;
}

static void compare_speakers(sy_diff *c, const sy_passage *a, const sy_passage *b) {
    bool relayed[] = {statement_of(c, BEFORE, a)->within != SAYSO_NONE,
                      statement_of(c, AFTER, b)->within != SAYSO_NONE};
    if (sy_same_parties(c, BEFORE, a, b) ||
        !sy_is_news(c, SAYSO_CHANGE_SPEAKER_CHANGED, (uint64_t)b->statement))
        return;
    if (relayed[BEFORE] == relayed[AFTER] ||
        !sy_same_speaker(&c->versions[BEFORE], &c->versions[AFTER], a, b))
        add_pair(c, SAYSO_CHANGE_SPEAKER_CHANGED, a, b, NULL);
    else if (relayed[BEFORE])
        add_pair(c, SAYSO_CHANGE_ATTRIBUTION_REMOVED, a, b,
                 "What was second-hand is now given as first-hand.");
    else
        add_pair(c, SAYSO_CHANGE_ATTRIBUTION_ADDED, a, b,
                 "What was given as first-hand is now second-hand.");
}

static bool denies(const sy_diff *c, int side, const sy_passage *passage) {
    return passage->statement != SAYSO_NONE &&
           statement_of(c, side, passage)->stance == SAYSO_STANCE_DENIES;
}

static void compare_facts(sy_diff *c, const sy_passage *a, const sy_passage *b) {
    const sy_version *before = &c->versions[BEFORE], *after = &c->versions[AFTER];
    static const sayso_change_kind kinds[SY_FACT_KINDS] = {
        [SY_FACT_NUMBER] = SAYSO_CHANGE_NUMBER_CHANGED,
        [SY_FACT_NAME] = SAYSO_CHANGE_NAME_CHANGED,
        [SY_FACT_DATE] = SAYSO_CHANGE_DATE_CHANGED};
    for (sy_fact_kind kind = 0; kind < SY_FACT_KINDS; kind++) {
        sy_range was, is;
        if (sy_fact_changed(before, after, a, b, kind, &was, &is))
            add_pair(c, kinds[kind], a, b,
                     sy_diff_format(c, "“%s” became “%s”.", words_of(c, BEFORE, was),
                                    words_of(c, AFTER, is)));
    }
    /* "Denied taking it" for "said he did not take it" is a matter of stance. */
    int gained =
        denies(c, BEFORE, a) == denies(c, AFTER, b) ? sy_negations_gained(before, after, a, b) : 0;
    if (gained % 2)
        add_pair(c, SAYSO_CHANGE_NEGATION_CHANGED, a, b,
                 gained > 0 ? "A negation was added." : "A negation was removed.");
}

void sy_compare_pair(sy_diff *c, const sy_passage *a, const sy_passage *b) {
    const sy_version *before = &c->versions[BEFORE], *after = &c->versions[AFTER];
    bool unchanged = before->sentence_hashes[a->sentence] == after->sentence_hashes[b->sentence];
    if (a->voice == SY_VOICE_NAMED && b->voice == SY_VOICE_NAMED &&
        (!unchanged || sy_is_recast(c, BEFORE, a, b)))
        compare_speakers(c, a, b);
    if (unchanged)
        return;
    sy_compare_quotes(c, a, b, false);
    compare_hedges(c, a, b);
    if (a->hash != b->hash && !a->stock && !b->stock)
        compare_facts(c, a, b);
    if (a->voice != SY_VOICE_WRITER && b->voice != SY_VOICE_WRITER)
        compare_stances(c, a, b);
    else if (a->voice != SY_VOICE_WRITER && lost_its_cue(c, BEFORE, a, b))
        add_pair(c, SAYSO_CHANGE_ATTRIBUTION_REMOVED, a, b, NULL);
    else if (b->voice != SY_VOICE_WRITER && lost_its_cue(c, AFTER, b, a))
        add_pair(c, SAYSO_CHANGE_ATTRIBUTION_ADDED, a, b, NULL);
}
