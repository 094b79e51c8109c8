/* Matches two versions, and reports what only one of them has. */
#include <stdlib.h>

#include "base/error.h"
#include "diff/changes.h"

typedef struct {
    sayso_changes changes; /* first, so that the public part leads back to the whole */
    sy_arena arena;
} owned_changes;

static const sayso_change_side nothing = {0};

/* ---- What only one version has ---- */

static bool survives(const sy_diff *c, int side, const sy_passage *passage) {
    return sy_map_get(&c->versions[!side].contents,
                      c->versions[side].sentence_hashes[passage->sentence], 0);
}

/* Withholding does not depend on whether the words are alike, or it would itself be a sign. */
static bool must_withhold(const sy_diff *c, int side, sy_voice_kind voice) {
    return voice != SY_VOICE_NAMED && c->named_alone[!side];
}

static void add_alone(sy_diff *c, int side, sayso_change_kind kind, sayso_change_side shown) {
    sy_add_change(c, kind, side == BEFORE ? shown : nothing, side == AFTER ? shown : nothing, NULL);
}

static void add_withheld(sy_diff *c, int side, sayso_change_kind kind, const char *what) {
    sy_add_change(c, kind, nothing, nothing,
                  sy_diff_format(c, "%s was %s.", what,
                                 side == AFTER                         ? "added"
                                 : kind == SAYSO_CHANGE_SOURCE_DROPPED ? "dropped"
                                                                       : "removed"));
}

/* A sentence that was put into a quotation, or taken out of it. */
static bool report_cut_quote(sy_diff *c, int side, uint32_t index) {
    const sy_version *version = &c->versions[side];
    const sy_passage *passage = &version->passages.items[index];
    for (uint32_t near = index ? index - 1 : 1; near <= index + 1; near += 2) {
        if (near >= version->passages.count || !passage->quoted_hash)
            break;
        const sy_passage *kept = &version->passages.items[near];
        if (kept->partner == SAYSO_NONE || kept->quote.token_start != passage->quote.token_start)
            continue;
        const sy_passage *other = &c->versions[!side].passages.items[kept->partner];
        if (!sy_same_speaker(version, &c->versions[!side], kept, other) || !kept->quoted_hash ||
            !other->quoted_hash)
            continue;
        sy_compare_quotes(c, side == BEFORE ? kept : other, side == BEFORE ? other : kept, true);
        return true;
    }
    return false;
}

static void report_passage(sy_diff *c, int side, uint32_t index) {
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
    if ((whole || withheld) && !sy_is_news(c, kind, statement))
        return;
    if (withheld)
        add_withheld(c, side, kind,
                     denial ? "An unnamed source's denial" : "An unnamed source's statement");
    else
        add_alone(c, side, kind,
                  whole ? sy_statement_side(c, side, statement, passage->speaker)
                        : sy_range_side(c, side, passage->range, passage->speaker));
}

static void report_alone(sy_diff *c, int side) {
    const sy_version *version = &c->versions[side];
    sayso_change_kind kind =
        side == AFTER ? SAYSO_CHANGE_SOURCE_ADDED : SAYSO_CHANGE_SOURCE_DROPPED;
    for (uint32_t i = 0; i < version->result->source_count; i++) {
        const sy_cited *source = &version->sources[i];
        if (!source->edited || source->partner != SAYSO_NONE)
            continue;
        bool group = version->result->sources[i].kind == SAYSO_KIND_GROUP;
        if (source->alone && must_withhold(c, side, sy_voice_kind_of(&version->result->sources[i])))
            add_withheld(c, side, kind, group ? "An unnamed group" : "An anonymous source");
        else
            add_alone(c, side, kind, sy_statement_side(c, side, source->statement, (int32_t)i));
    }
    for (uint32_t i = 0; i < version->passages.count; i++) {
        const sy_passage *passage = &version->passages.items[i];
        if (passage->partner == SAYSO_NONE && passage->voice != SY_VOICE_WRITER &&
            !survives(c, side, passage))
            report_passage(c, side, i);
    }
}

/* ---- The whole ---- */

static void survey(sy_diff *c, int side) {
    const sy_version *version = &c->versions[side];
    c->matched[side] = SY_NEW(c->scratch, bool, version->result->statement_count);

    for (uint32_t i = 0; c->matched[side] && i < version->passages.count; i++) {
        const sy_passage *passage = &version->passages.items[i], *other = NULL;
        if (passage->partner != SAYSO_NONE)
            other = &c->versions[!side].passages.items[passage->partner];
        if (other && passage->statement != SAYSO_NONE)
            c->matched[side][passage->statement] = true;
        int32_t parties[SY_MOST_PARTIES];
        for (uint32_t k = sy_parties_of(version->result, passage->statement, parties); k--;) {
            sy_cited *source = &version->sources[parties[k]];
            source->edited |=
                !survives(c, side, passage) || (other && sy_is_recast(c, side, passage, other));
            source->alone |= !other || sy_crosses(passage, other) || passage->speaker != parties[k];
        }
        if (passage->voice == SY_VOICE_NAMED)
            c->named_alone[side] |=
                !other || !sy_same_speaker(version, &c->versions[!side], passage, other) ||
                passage->hash != other->hash || !sy_same_parties(c, side, passage, other);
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

static void compare(sy_diff *c, const sayso_result *old_result, const sayso_result *new_result) {
    sy_version *before = &c->versions[BEFORE], *after = &c->versions[AFTER];
    sy_version_read(c->scratch, old_result, before);
    sy_version_read(c->scratch, new_result, after);
    if (c->scratch->failed)
        return;
    sy_match_sources(c->scratch, before, after);
    sy_match_passages(c->scratch, before, after);
    survey(c, BEFORE);
    survey(c, AFTER);
    if (c->scratch->failed)
        return;
    for (uint32_t i = 0; i < after->passages.count; i++) {
        const sy_passage *passage = &after->passages.items[i];
        if (passage->partner != SAYSO_NONE)
            sy_compare_pair(c, &before->passages.items[passage->partner], passage);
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
    sy_diff c = {.scratch = &scratch, .kept = &kept};
    owned_changes *owned = SY_NEW(&kept, owned_changes, 1);
    if (owned)
        compare(&c, before, after);
    bool failed = !owned || scratch.failed || kept.failed;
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
