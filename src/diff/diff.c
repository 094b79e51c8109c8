/* Turns two matched versions into a list of changes. */
#include <stdlib.h>
#include <string.h>

#include "analyze/document.h"
#include "base/error.h"
#include "diff/version.h"

enum { LONGEST_TEXT = 1200, BEFORE = 0, AFTER = 1 };

typedef struct {
    sayso_changes changes; /* first, so that the public part leads back to the whole */
    sy_arena arena;
} owned_changes;

typedef struct {
    sy_arena *scratch, *kept;
    const sy_lexicons *lexicons;
    sy_version versions[2];
    bool *matched[2];    /* for each statement, whether any of its passages has a partner */
    bool named_alone[2]; /* a named source has words here that it lacks in the other version */

    sy_map reported;
    SY_LIST(sayso_change) changes;
} comparison;

static const sayso_change_side nothing = {0};

static const char *const messages[] = {
    [SAYSO_CHANGE_SOURCE_ADDED] = "A source was added.",
    [SAYSO_CHANGE_SOURCE_DROPPED] = "A source was dropped.",
    [SAYSO_CHANGE_QUOTE_CHANGED] = "The words of a quotation changed.",
    [SAYSO_CHANGE_SPEAKER_CHANGED] = "A statement moved to another speaker.",
    [SAYSO_CHANGE_ATTRIBUTION_REMOVED] = "What a source said is now stated as fact.",
    [SAYSO_CHANGE_ATTRIBUTION_ADDED] = "What was stated as fact is now attributed.",
    [SAYSO_CHANGE_HEDGE_REMOVED] = "A hedge was removed.",
    [SAYSO_CHANGE_HEDGE_ADDED] = "A hedge was added.",
    [SAYSO_CHANGE_DENIAL_ADDED] = "A denial was added.",
    [SAYSO_CHANGE_DENIAL_REMOVED] = "A denial was removed.",
    [SAYSO_CHANGE_STANCE_CHANGED] = "A source's stance changed.",
    [SAYSO_CHANGE_STATEMENT_ADDED] = "A statement was added.",
    [SAYSO_CHANGE_STATEMENT_REMOVED] = "A statement was removed.",
};

static const char *keep_format(comparison *c, const char *format, const char *a, const char *b) {
    sy_buffer text = {0};
    sy_buffer_format(&text, format, a, b);
    const char *kept = sy_arena_string(c->kept, sy_buffer_string(&text));
    c->kept->failed |= text.failed;
    sy_buffer_free(&text);
    return kept;
}

static sayso_change_side side_of(comparison *c, int side, sayso_span span, int32_t speaker) {
    const sy_version *version = &c->versions[side];
    const sayso_result *result = version->result;
    const char *name = speaker == SAYSO_NONE ? NULL : result->sources[speaker].name;
    return (sayso_change_side){sy_excerpt(c->kept, result->article.text + span.byte_start,
                                          span.byte_end - span.byte_start, LONGEST_TEXT),
                               name ? sy_excerpt(c->kept, name, strlen(name), LONGEST_TEXT) : NULL,
                               span, sy_place_of(&version->places, span)};
}

static sayso_change_side range_side(comparison *c, int side, sy_range range, int32_t speaker) {
    return side_of(c, side, sy_range_span(&c->versions[side].text, range), speaker);
}

static void widen(sayso_span *whole, sayso_spans parts) {
    if (!parts.count)
        return;
    whole->byte_start = SY_MIN(whole->byte_start, parts.items[0].byte_start);
    whole->byte_end = SY_MAX(whole->byte_end, parts.items[parts.count - 1].byte_end);
}

static sayso_change_side statement_side(comparison *c, int side, uint32_t index) {
    const sayso_statement *statement = &c->versions[side].result->statements[index];
    sayso_span whole = {UINT32_MAX, 0};
    widen(&whole, statement->source);
    widen(&whole, statement->cue);
    widen(&whole, statement->content);
    whole.byte_start = SY_MIN(whole.byte_start, whole.byte_end);
    return side_of(c, side, whole, statement->speaker);
}

/* True only the first time that a kind of change is met at a place. */
static bool is_news(comparison *c, sayso_change_kind kind, uint64_t place) {
    uint64_t key = sy_hash_join(kind, place);
    return !sy_map_get(&c->reported, key, 0) && sy_map_put(c->scratch, &c->reported, key, 1);
}

static void add(comparison *c, sayso_change_kind kind, sayso_change_side before,
                sayso_change_side after, const char *message) {
    SY_PUSH(c->kept, c->changes,
            (sayso_change){kind, before, after, message ? message : messages[kind]});
}

/* ---- Passages that both versions have ---- */

static sy_range sentence_of(const comparison *c, int side, const sy_passage *passage) {
    return c->versions[side].text.sentences.items[passage->sentence];
}

/* Only the passages themselves are shown, as their sentences may hold other sources. */
static void add_pair(comparison *c, sayso_change_kind kind, const sy_passage *a,
                     const sy_passage *b, const char *message) {
    add(c, kind, range_side(c, BEFORE, a->range, a->speaker),
        range_side(c, AFTER, b->range, b->speaker), message);
}

static void compare_quotes(comparison *c, const sy_passage *a, const sy_passage *b, bool cut) {
    if (!a->quoted_hash || !b->quoted_hash || a->quote_hash == b->quote_hash ||
        (a->quoted_hash == b->quoted_hash && !cut) ||
        !is_news(c, SAYSO_CHANGE_QUOTE_CHANGED,
                 (uint64_t)a->quote.token_start << 32 | b->quote.token_start))
        return;
    add(c, SAYSO_CHANGE_QUOTE_CHANGED, range_side(c, BEFORE, a->quote, a->speaker),
        range_side(c, AFTER, b->quote, b->speaker), NULL);
}

/* The hedges outside quotation marks. `odd` gets one whose first word `other` lacks. */
static uint32_t count_hedges(const comparison *c, int side, sy_range range, const sy_passage *other,
                             sy_range *odd) {
    const sy_text *text = &c->versions[side].text;
    uint32_t count = 0;
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        const sy_token *token = &text->tokens.items[at];
        sy_match match =
            sy_lexicon_match(c->lexicons, SY_LEX_HEDGES, text, (sy_range){at, range.token_end});
        bool month = sy_is(text, at, "may") && token->flags & SY_CAPITALIZED;
        if (!match.length || token->quote_depth || month)
            continue;
        if (!count++ || !sy_passage_has(other, token->word))
            *odd = (sy_range){at, at + match.length};
        at += match.length - 1;
    }
    return count;
}

static void compare_hedges(comparison *c, const sy_passage *a, const sy_passage *b) {
    if (a->hash == b->hash)
        return;
    sy_range odd[2] = {{0}};
    uint32_t before = count_hedges(c, BEFORE, a->range, b, &odd[BEFORE]);
    uint32_t after = count_hedges(c, AFTER, b->range, a, &odd[AFTER]);
    if (before == after)
        return;
    int side = before > after ? BEFORE : AFTER;
    const char *hedge = sy_range_string(c->scratch, &c->versions[side].text, odd[side]);
    add_pair(c, side == BEFORE ? SAYSO_CHANGE_HEDGE_REMOVED : SAYSO_CHANGE_HEDGE_ADDED, a, b,
             keep_format(c, "The hedge “%s” was %s.", hedge ? hedge : "",
                         side == BEFORE ? "removed" : "added"));
}

static void compare_stances(comparison *c, const sy_passage *a, const sy_passage *b) {
    sayso_stance before = c->versions[BEFORE].result->statements[a->statement].stance;
    sayso_stance after = c->versions[AFTER].result->statements[b->statement].stance;
    sayso_change_kind kind = after == SAYSO_STANCE_DENIES    ? SAYSO_CHANGE_DENIAL_ADDED
                             : before == SAYSO_STANCE_DENIES ? SAYSO_CHANGE_DENIAL_REMOVED
                                                             : SAYSO_CHANGE_STANCE_CHANGED;
    if (before != after && is_news(c, kind, (uint64_t)b->statement))
        add_pair(c, kind, a, b,
                 keep_format(c, "The stance was “%s”, and is now “%s”.", sayso_stance_name(before),
                             sayso_stance_name(after)));
}

/* Whether the words of the attribution are gone, and not just missed by the analysis. */
static bool lost_its_cue(const comparison *c, int side, const sy_passage *attributed,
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

/* An unchanged "she said" has a new speaker only where a name came or went. Otherwise it is just
 * the analysis that differs. */
static bool is_recast(const comparison *c, int side, const sy_passage *own,
                      const sy_passage *other) {
    const sy_version *here = &c->versions[side], *there = &c->versions[!side];
    return own->voice == SY_VOICE_NAMED && other->voice == SY_VOICE_NAMED &&
           (!sy_version_names(there, here->result->sources[own->speaker].name) ||
            !sy_version_names(here, there->result->sources[other->speaker].name));
}

static void compare_pair(comparison *c, const sy_passage *a, const sy_passage *b) {
    const sy_version *before = &c->versions[BEFORE], *after = &c->versions[AFTER];
    bool unchanged = before->sentence_hashes[a->sentence] == after->sentence_hashes[b->sentence];
    if (a->voice == SY_VOICE_NAMED && b->voice == SY_VOICE_NAMED &&
        !sy_same_speaker(before, a, b) && (!unchanged || is_recast(c, BEFORE, a, b)) &&
        is_news(c, SAYSO_CHANGE_SPEAKER_CHANGED, (uint64_t)b->statement))
        add_pair(c, SAYSO_CHANGE_SPEAKER_CHANGED, a, b, NULL);
    if (unchanged)
        return;
    compare_quotes(c, a, b, false);
    compare_hedges(c, a, b);
    if (a->voice != SY_VOICE_WRITER && b->voice != SY_VOICE_WRITER)
        compare_stances(c, a, b);
    else if (a->voice != SY_VOICE_WRITER && lost_its_cue(c, BEFORE, a, b))
        add_pair(c, SAYSO_CHANGE_ATTRIBUTION_REMOVED, a, b, NULL);
    else if (b->voice != SY_VOICE_WRITER && lost_its_cue(c, AFTER, b, a))
        add_pair(c, SAYSO_CHANGE_ATTRIBUTION_ADDED, a, b, NULL);
}

/* ---- What only one version has ---- */

static bool survives(const comparison *c, int side, const sy_passage *passage) {
    return sy_map_get(&c->versions[!side].contents,
                      c->versions[side].sentence_hashes[passage->sentence], 0);
}

/* Withholding does not depend on whether the words are alike, or it would itself be a sign. */
static bool must_withhold(const comparison *c, int side, sy_voice voice) {
    return voice != SY_VOICE_NAMED && c->named_alone[!side];
}

static void add_alone(comparison *c, int side, sayso_change_kind kind, sayso_change_side shown) {
    add(c, kind, side == BEFORE ? shown : nothing, side == AFTER ? shown : nothing, NULL);
}

static void add_withheld(comparison *c, int side, sayso_change_kind kind, const char *what) {
    add(c, kind, nothing, nothing,
        keep_format(c, "%s was %s.", what,
                    side == AFTER                         ? "added"
                    : kind == SAYSO_CHANGE_SOURCE_DROPPED ? "dropped"
                                                          : "removed"));
}

/* A sentence that was put into a quotation, or taken out of it. */
static bool report_cut_quote(comparison *c, int side, uint32_t index) {
    const sy_version *version = &c->versions[side];
    const sy_passage *passage = &version->passages.items[index];
    for (uint32_t near = index ? index - 1 : 1; near <= index + 1; near += 2) {
        if (near >= version->passages.count || !passage->quoted_hash)
            break;
        const sy_passage *kept = &version->passages.items[near];
        if (kept->partner == SAYSO_NONE || kept->quote.token_start != passage->quote.token_start)
            continue;
        const sy_passage *other = &c->versions[!side].passages.items[kept->partner];
        if (!sy_same_speaker(version, kept, other) || !kept->quoted_hash || !other->quoted_hash)
            continue;
        compare_quotes(c, side == BEFORE ? kept : other, side == BEFORE ? other : kept, true);
        return true;
    }
    return false;
}

static void report_passage(comparison *c, int side, uint32_t index) {
    const sy_version *version = &c->versions[side];
    const sy_passage *passage = &version->passages.items[index];
    uint32_t statement = (uint32_t)passage->statement;
    bool withheld = must_withhold(c, side, passage->voice), whole = !c->matched[side][statement];
    if (!withheld && report_cut_quote(c, side, index))
        return;
    bool denial = whole && version->result->statements[statement].stance == SAYSO_STANCE_DENIES;
    if (!denial && passage->speaker != SAYSO_NONE &&
        version->sources[passage->speaker].partner == SAYSO_NONE)
        return; /* the source itself is reported */
    sayso_change_kind kind =
        side == AFTER ? (denial ? SAYSO_CHANGE_DENIAL_ADDED : SAYSO_CHANGE_STATEMENT_ADDED)
                      : (denial ? SAYSO_CHANGE_DENIAL_REMOVED : SAYSO_CHANGE_STATEMENT_REMOVED);
    if ((whole || withheld) && !is_news(c, kind, statement))
        return;
    if (withheld)
        add_withheld(c, side, kind,
                     denial ? "An unnamed source's denial" : "An unnamed source's statement");
    else
        add_alone(c, side, kind,
                  whole ? statement_side(c, side, statement)
                        : range_side(c, side, passage->range, passage->speaker));
}

static void report_alone(comparison *c, int side) {
    const sy_version *version = &c->versions[side];
    sayso_change_kind kind =
        side == AFTER ? SAYSO_CHANGE_SOURCE_ADDED : SAYSO_CHANGE_SOURCE_DROPPED;
    for (uint32_t i = 0; i < version->result->source_count; i++) {
        const sy_cited *source = &version->sources[i];
        if (!source->edited || source->partner != SAYSO_NONE)
            continue;
        bool group = version->result->sources[i].kind == SAYSO_KIND_GROUP;
        if (source->alone && must_withhold(c, side, sy_voice_of(&version->result->sources[i])))
            add_withheld(c, side, kind, group ? "An unnamed group" : "An anonymous source");
        else
            add_alone(c, side, kind, statement_side(c, side, source->statement));
    }
    for (uint32_t i = 0; i < version->passages.count; i++) {
        const sy_passage *passage = &version->passages.items[i];
        if (passage->partner == SAYSO_NONE && passage->voice != SY_VOICE_WRITER &&
            !survives(c, side, passage))
            report_passage(c, side, i);
    }
}

/* ---- The whole ---- */

static void survey(comparison *c, int side) {
    const sy_version *version = &c->versions[side];
    c->matched[side] = SY_NEW(c->scratch, bool, version->result->statement_count);

    for (uint32_t i = 0; c->matched[side] && i < version->passages.count; i++) {
        const sy_passage *passage = &version->passages.items[i], *other = NULL;
        if (passage->partner != SAYSO_NONE)
            other = &c->versions[!side].passages.items[passage->partner];
        if (other && passage->statement != SAYSO_NONE)
            c->matched[side][passage->statement] = true;
        if (passage->speaker != SAYSO_NONE) {
            sy_cited *source = &version->sources[passage->speaker];
            source->edited |=
                !survives(c, side, passage) || (other && is_recast(c, side, passage, other));
            source->alone |= !other || sy_crosses(passage, other);
        }
        if (passage->voice == SY_VOICE_NAMED)
            c->named_alone[side] |=
                !other || !sy_same_speaker(version, passage, other) || passage->hash != other->hash;
    }
}

static int by_kind_and_place(const void *left, const void *right) {
    const sayso_change *a = left, *b = right;
    uint32_t first[] = {a->kind, !a->after.text, a->after.span.byte_start, !a->before.text,
                        a->before.span.byte_start};
    uint32_t second[] = {b->kind, !b->after.text, b->after.span.byte_start, !b->before.text,
                         b->before.span.byte_start};
    for (size_t i = 0; i < SY_COUNT(first); i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return 0;
}

static void compare(comparison *c, const sayso_result *old_result, const sayso_result *new_result) {
    sy_version *before = &c->versions[BEFORE], *after = &c->versions[AFTER];
    sy_version_read(c->scratch, old_result, before);
    sy_version_read(c->scratch, new_result, after);
    if (c->scratch->failed)
        return;
    sy_match_sources(c->scratch, before, after);
    sy_match_passages(c->scratch, c->lexicons, before, after);
    survey(c, BEFORE);
    survey(c, AFTER);
    if (c->scratch->failed)
        return;
    for (uint32_t i = 0; i < after->passages.count; i++) {
        const sy_passage *passage = &after->passages.items[i];
        if (passage->partner != SAYSO_NONE)
            compare_pair(c, &before->passages.items[passage->partner], passage);
    }
    report_alone(c, BEFORE);
    report_alone(c, AFTER);
    if (c->changes.count)
        qsort(c->changes.items, c->changes.count, sizeof(sayso_change), by_kind_and_place);
}

sayso_status sayso_diff(const sayso_result *before, const sayso_result *after,
                        sayso_changes **changes, sayso_error *error) {
    if (!before || !after || !changes)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_diff needs two results and a list");
    *changes = NULL;
    sy_arena scratch = {0}, kept = {0};
    sy_lexicons lexicons = {0}; /* its own, as a result that was read back has no model */
    comparison c = {.scratch = &scratch, .kept = &kept, .lexicons = &lexicons};
    owned_changes *owned = SY_NEW(&kept, owned_changes, 1);
    bool ready = owned && sy_lexicons_load(&lexicons);
    if (ready)
        compare(&c, before, after);
    bool failed = !ready || scratch.failed || kept.failed;
    sy_lexicons_free(&lexicons);
    sy_arena_free(&scratch);
    if (failed) {
        sy_arena_free(&kept);
        return sy_out_of_memory(error);
    }
    *owned = (owned_changes){{c.changes.items, c.changes.count}, kept};
    *changes = &owned->changes;
    return SAYSO_OK;
}

void sayso_changes_free(sayso_changes *changes) {
    if (!changes)
        return;
    sy_arena arena = ((owned_changes *)changes)->arena;
    sy_arena_free(&arena);
}
