/* Pairs the passages of two versions: the unchanged, then the alike, then by their place. */
#include <stdlib.h>

#include "diff/version.h"

/* A word that many passages share says little, and following it would take quadratic time. */
enum { MOST_SHARING = 8, MOST_CANDIDATES = 12, FEWEST_CONTAINED = 5 };
enum { ALIKE = 55, SOMEWHAT_ALIKE = 25 }; /* of 100 */

typedef struct {
    int32_t passage, next;
    uint32_t count; /* of this posting and those after it */
} posting;

typedef struct {
    uint32_t before, after, likeness;
} candidate;

typedef struct {
    sy_arena *arena;
    sy_version *before, *after;
    sy_map index;
    SY_LIST(posting) postings;
    SY_LIST(candidate) candidates;
    bool *barred_before, *barred_after;
} matcher;

static void pair(matcher *m, uint32_t before, uint32_t after) {
    m->before->passages.items[before].partner = (int32_t)after;
    m->after->passages.items[after].partner = (int32_t)before;
}

static uint64_t exact_key(const sy_version *version, const sy_passage *passage) {
    return sy_hash_join(version->sentence_hashes[passage->sentence], passage->hash);
}

static void pair_unchanged(matcher *m) {
    sy_map first = {0};
    int32_t *next = SY_NEW(m->arena, int32_t, m->after->passages.count);
    for (uint32_t i = m->after->passages.count; next && i--;) {
        uint64_t key = exact_key(m->after, &m->after->passages.items[i]);
        next[i] = sy_map_get(&first, key, SAYSO_NONE);
        sy_map_put(m->arena, &first, key, (int32_t)i);
    }
    for (uint32_t i = 0; next && i < m->before->passages.count; i++) {
        uint64_t key = exact_key(m->before, &m->before->passages.items[i]);
        int32_t other = sy_map_get(&first, key, SAYSO_NONE);
        if (other == SAYSO_NONE)
            continue;
        pair(m, i, (uint32_t)other);
        sy_map_put(m->arena, &first, key, next[other]);
    }
}

static uint32_t likeness(const sy_passage *a, const sy_passage *b) {
    uint64_t shared = 0, fewer = SY_MIN(a->word_count, b->word_count);
    if (!fewer || SY_MAX(a->word_count, b->word_count) > fewer * 8)
        return 0;
    for (uint32_t i = 0, k = 0; i < a->word_count && k < b->word_count;) {
        uint64_t left = a->words[i], right = b->words[k];
        shared += left == right;
        i += left <= right;
        k += right <= left;
    }
    uint64_t both = 200 * shared / (fewer + SY_MAX(a->word_count, b->word_count));
    return (uint32_t)SY_MAX(both, fewer >= FEWEST_CONTAINED ? 62 * shared / fewer : 0);
}

/* A sentence may name a source that the analysis missed, and then is not the writer's own. */
static uint32_t signs_of_a_source(const sy_version *version, sy_range range) {
    uint32_t count = 0;
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        count += sy_lookup(SY_LEX_SIGNS_OF_A_SOURCE, version->text.tokens.items[at].word) >= 0;
    return count;
}

static bool may_pair(const matcher *m, const sy_passage *a, const sy_passage *b) {
    if (a->stock || b->stock || sy_crosses(a, b) ||
        (a->voice == SY_VOICE_UNNAMED && b->voice == SY_VOICE_UNNAMED))
        return sy_same_speaker(m->before, m->after, a, b);
    if (a->voice != SY_VOICE_WRITER && b->voice != SY_VOICE_WRITER)
        return true;
    return signs_of_a_source(m->before, a->range) == signs_of_a_source(m->after, b->range);
}

/* The first of the passages that have a word, or NULL. */
static const posting *postings_of(const matcher *m, uint64_t word) {
    int32_t first = sy_map_get(&m->index, word, SAYSO_NONE);
    return first == SAYSO_NONE || !m->postings.items ? NULL : &m->postings.items[first];
}

static void index_words(matcher *m) {
    for (uint32_t i = 0; i < m->after->passages.count; i++) {
        const sy_passage *passage = &m->after->passages.items[i];
        for (uint32_t k = 0; passage->partner == SAYSO_NONE && k < passage->word_count; k++) {
            if (k && passage->words[k] == passage->words[k - 1])
                continue;
            const posting *first = postings_of(m, passage->words[k]);
            int32_t head = first ? (int32_t)(first - m->postings.items) : SAYSO_NONE;
            uint32_t count = first ? first->count + 1 : 1;
            if (count <= MOST_SHARING + 1 &&
                SY_PUSH(m->arena, m->postings, (posting){(int32_t)i, head, count}))
                sy_map_put(m->arena, &m->index, passage->words[k], (int32_t)m->postings.count - 1);
        }
    }
}

/* The passages that share its rarest words. */
static uint32_t shortlist(const matcher *m, const sy_passage *passage, uint32_t *found) {
    uint32_t count = 0;
    for (uint32_t most = 1; most <= MOST_SHARING && count < MOST_CANDIDATES; most *= 2) {
        for (uint32_t k = 0; k < passage->word_count && count < MOST_CANDIDATES; k++) {
            const posting *at = postings_of(m, passage->words[k]);
            if (!at || at->count > most)
                continue;
            for (; at && count < MOST_CANDIDATES;
                 at = at->next == SAYSO_NONE ? NULL : &m->postings.items[at->next]) {
                uint32_t other = (uint32_t)at->passage, seen = 0;
                while (seen < count && found[seen] != other)
                    seen++;
                found[seen] = other;
                count += seen == count;
            }
        }
    }
    return count;
}

static void find_candidates(matcher *m, uint32_t index) {
    const sy_passage *passage = &m->before->passages.items[index];
    uint32_t found[MOST_CANDIDATES], count = shortlist(m, passage, found);
    for (uint32_t i = 0; i < count; i++) {
        const sy_passage *other = &m->after->passages.items[found[i]];
        uint32_t score = likeness(passage, other);
        if (score < ALIKE)
            continue;
        if (sy_crosses(passage, other)) {
            m->barred_before[index] |= passage->voice != SY_VOICE_NAMED;
            m->barred_after[found[i]] |= other->voice != SY_VOICE_NAMED;
        } else if (may_pair(m, passage, other)) {
            score += sy_same_speaker(m->before, m->after, passage, other) ? 10 : 0;
            SY_PUSH(m->arena, m->candidates, (candidate){index, found[i], score});
        }
    }
}

static int by_likeness(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->likeness != b->likeness)
        return a->likeness > b->likeness ? -1 : 1;
    if (a->before != b->before)
        return a->before < b->before ? -1 : 1;
    return (a->after > b->after) - (a->after < b->after);
}

/* Words that a named source also has in the other version stay unpaired for an unnamed one:
 * showing them under both would be the same link. */
static void pair_alike(matcher *m) {
    index_words(m);
    for (uint32_t i = 0; i < m->before->passages.count; i++)
        if (m->before->passages.items[i].partner == SAYSO_NONE)
            find_candidates(m, i);
    if (m->candidates.count)
        qsort(m->candidates.items, m->candidates.count, sizeof(candidate), by_likeness);
    for (uint32_t i = 0; i < m->candidates.count; i++) {
        candidate c = m->candidates.items[i];
        if (m->before->passages.items[c.before].partner == SAYSO_NONE &&
            m->after->passages.items[c.after].partner == SAYSO_NONE &&
            !m->barred_before[c.before] && !m->barred_after[c.after])
            pair(m, c.before, c.after);
    }
}

/* A short quotation may be reworded past recognition, but keeps its speaker and its place. */
static void pair_by_place(matcher *m) {
    const sy_passage *olds = m->before->passages.items, *news = m->after->passages.items;
    uint32_t old_count = m->before->passages.count, new_count = m->after->passages.count;
    for (uint32_t i = 0; i < old_count; i++) {
        if (olds[i].partner != SAYSO_NONE || (i && olds[i - 1].partner == SAYSO_NONE))
            continue;
        uint32_t k = i ? (uint32_t)olds[i - 1].partner + 1 : 0;
        if (k == new_count || news[k].partner != SAYSO_NONE || !olds[i].quoted_hash ||
            !news[k].quoted_hash || !sy_same_speaker(m->before, m->after, &olds[i], &news[k]) ||
            m->barred_before[i] || m->barred_after[k])
            continue;
        bool enclosed =
            i + 1 < old_count ? olds[i + 1].partner == (int32_t)k + 1 : k + 1 == new_count;
        if (likeness(&olds[i], &news[k]) >= SOMEWHAT_ALIKE ||
            (enclosed && olds[i].voice == SY_VOICE_NAMED))
            pair(m, i, k);
    }
}

void sy_match_passages(sy_arena *arena, sy_version *before, sy_version *after) {
    matcher m = {arena, before, after, .barred_before = SY_NEW(arena, bool, before->passages.count),
                 .barred_after = SY_NEW(arena, bool, after->passages.count)};
    if (arena->failed)
        return;
    pair_unchanged(&m);
    pair_alike(&m);
    pair_by_place(&m);
}
