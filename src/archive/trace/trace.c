/* A claim's trace: its appearances in order of time, who is credited, and how the words drifted. */
#include <string.h>

#include "archive/answer.h"
#include "archive/trace/claim.h"
#include "base/hash.h"

const char *sayso_relation_name(sayso_relation relation) {
    static const char *const names[] = {"quotation", "paraphrase", "contradiction", "response"};
    return (size_t)relation < SY_COUNT(names) ? names[relation] : NULL;
}

static int by_date(const void *left, const void *right) {
    const sayso_row *a = &((const sy_hit *)left)->is.row, *b = &((const sy_hit *)right)->is.row;
    int order = a->date && b->date ? strcmp(a->date, b->date) : !a->date - !b->date;
    if (order)
        return order;
    return a->article != b->article ? SY_COMPARE(a->article, b->article)
                                    : SY_COMPARE(a->statement, b->statement);
}

static bool first_time(sayso_archive *archive, sy_map *seen, uint64_t first, uint64_t second) {
    uint64_t key = sy_hash_join(first, second);
    bool is_new = !sy_map_get(seen, key, 0);
    sy_map_put(&archive->scratch, seen, key, 1);
    return is_new;
}

static bool credits(const sy_hit *hit) {
    return sy_hit_repeats(hit) && !hit->relays && hit->is.row.stance != SAYSO_STANCE_CONFIRMS;
}

static bool confirms(const sy_hit *hit) {
    return sy_hit_affirms(hit) && hit->is.row.stance == SAYSO_STANCE_CONFIRMS;
}

static bool declines(const sy_hit *hit) { return hit->is.row.stance >= SAYSO_STANCE_DECLINES; }
static bool denies(const sy_hit *hit) { return !sy_hit_affirms(hit) && !declines(hit); }

static sayso_voices find_voices(sayso_archive *archive, sy_arena *arena, sy_hits hits,
                                bool (*counts)(const sy_hit *)) {
    SY_LIST(sayso_voice) voices = {0};
    sy_map index = {0}, seen = {0};
    for (uint32_t i = 0; i < hits.count; i++) {
        const sy_hit *hit = &hits.items[i];
        const sayso_row *row = &hit->is.row;
        uint64_t who = row->source ? (uint64_t)row->source
                                   : sy_hash_join((uint64_t)hit->story, sy_fold_hash(row->speaker));
        if (!row->speaker || !counts(hit) || !first_time(archive, &seen, who, (uint64_t)hit->story))
            continue;
        int32_t at = sy_map_get(&index, who, SAYSO_NONE);
        if (at != SAYSO_NONE && voices.items)
            voices.items[at].stories++;
        else if (SY_PUSH(arena, voices, (sayso_voice){row->speaker, row->source, row->kind, i, 1}))
            sy_map_put(&archive->scratch, &index, who, (int32_t)voices.count - 1);
    }
    return (sayso_voices){voices.items, voices.count};
}

typedef struct {
    const char *text;
    sy_terms terms;
} passage;

/* The words of one passage that the other lacks. Neighbours stay together: "up to 400, jobs". */
static const char *difference(sayso_archive *archive, sy_arena *arena, passage one, passage other) {
    sy_map stems = {0};
    for (uint32_t i = 0; i < other.terms.count; i++)
        sy_map_put(&archive->scratch, &stems, other.terms.items[i].stem, 1);
    sy_buffer words = {0};
    for (uint32_t start = 0, end; start < one.terms.count; start = end + 1) {
        bool telling = false;
        for (end = start;
             end < one.terms.count && !sy_map_get(&stems, one.terms.items[end].stem, 0); end++)
            telling |= !sy_is_filler(&one.terms.items[end]) ||
                       sy_is_negation(&one.terms.items[end]) ||
                       sy_lookup(SY_LEX_CLAIM_HEDGES, one.terms.items[end].exact) >= 0;
        if (!telling)
            continue;
        uint32_t byte_start = one.terms.items[start].byte_start;
        sy_buffer_add_string(&words, words.size ? " … " : "");
        sy_buffer_add(&words, one.text + byte_start,
                      one.terms.items[end - 1].byte_end - byte_start);
    }
    return words.size || words.failed ? sy_keep_buffer(arena, &words) : NULL;
}

static void find_wordings(sayso_archive *archive, sy_arena *arena, sy_hits hits,
                          sayso_trace *trace) {
    SY_LIST(sayso_wording) wordings = {0};
    sy_map index = {0}, seen = {0};
    passage first = {0};
    for (uint32_t i = 0; i < hits.count && sy_ok(archive); i++) {
        sy_hit *hit = &hits.items[i];
        if (!sy_hit_repeats(hit))
            continue;
        size_t size = hit->passage.byte_end - hit->passage.byte_start;
        passage now = {.text = hit->is.row.text + hit->passage.byte_start};
        now.terms = sy_index_terms(archive, &archive->scratch, now.text, size);
        uint64_t words = 0;
        for (uint32_t k = 0; k < now.terms.count; k++)
            if (k || now.terms.items[k].exact != sy_literal("that"))
                words = sy_hash_join(words, now.terms.items[k].exact);
        first = wordings.count ? first : now;
        hit->is.wording = sy_map_get(&index, words, (int32_t)wordings.count);
        if (hit->is.wording == (int32_t)wordings.count) {
            sayso_wording wording = {.text = sy_arena_text(arena, now.text, size),
                                     .added = difference(archive, arena, now, first),
                                     .dropped = difference(archive, arena, first, now),
                                     .appearance = i};
            if (!SY_PUSH(arena, wordings, wording))
                return;
            sy_map_put(&archive->scratch, &index, words, hit->is.wording);
        }
        if (wordings.items)
            wordings.items[hit->is.wording].articles +=
                first_time(archive, &seen, words, (uint64_t)hit->is.row.article);
    }
    trace->wordings = wordings.items;
    trace->wording_count = wordings.count;
}

/* Within its day, an outlet that cites another comes after one that does not. */
static const sayso_appearance *find_first(sy_hits hits, const sayso_appearance *appearances) {
    const sayso_appearance *first = NULL;
    for (uint32_t i = 0; i < hits.count; i++) {
        const sayso_appearance *next = &appearances[i];
        if (sy_hit_repeats(&hits.items[i]) &&
            (!first || (first->cites && !next->cites &&
                        sy_fold_hash(first->row.date) == sy_fold_hash(next->row.date))))
            first = next;
    }
    return first || !hits.count ? first : appearances;
}

static void follow(sayso_archive *archive, const sy_query *query, sayso_trace *trace) {
    sy_arena *arena = sy_answer_arena(trace);
    sy_claim claim;
    sy_read_claim(archive, query->is.text ? query->is.text : "", &claim);
    trace->claim = sy_arena_string(arena, claim.text);
    sy_hits hits = sy_find_hits(archive, arena, query, &claim, &trace->more);
    SY_SORT(hits, by_date);
    sy_trace_citing(archive, arena, hits, trace);
    sy_trace_origins(archive, hits, trace);
    find_wordings(archive, arena, hits, trace);
    trace->credited = find_voices(archive, arena, hits, credits);
    trace->confirmed = find_voices(archive, arena, hits, confirms);
    trace->denied = find_voices(archive, arena, hits, denies);
    trace->declined = find_voices(archive, arena, hits, declines);

    sayso_appearance *appearances = SY_NEW(arena, sayso_appearance, hits.count);
    if (!appearances)
        return;
    sy_map seen = {0};
    for (uint32_t i = 0; i < hits.count; i++) {
        const sy_hit *hit = &hits.items[i];
        bool new_article = first_time(archive, &seen, 'a', (uint64_t)hit->is.row.article);
        appearances[i] = hit->is;
        trace->articles += new_article;
        trace->undated += new_article && !hit->is.row.date;
        trace->stories += first_time(archive, &seen, 's', (uint64_t)hit->story);
    }
    trace->appearances = appearances;
    trace->appearance_count = hits.count;
    trace->first = find_first(hits, appearances);
}

sayso_status sayso_archive_trace(sayso_archive *archive, const sayso_query *query,
                                 sayso_trace **trace, sayso_error *error) {
    sayso_trace *answer = sy_answer_new(sizeof *answer, sy_trace_json);
    sy_query checked = sy_check_query(archive, query, 0);
    sy_begin_read(archive);
    if (answer)
        follow(archive, &checked, answer);
    sayso_status status;
    *trace = sy_answer_end(archive, answer, &status, error);
    return status;
}
