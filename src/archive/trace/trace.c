/* A claim's trace: its appearances in order of time, what stands apart, and who stands where. */
#include <string.h>

#include "archive/answer.h"
#include "archive/trace/hits.h"

enum { MOST_POSSIBLY_EARLIER = 10, MOST_LONG_SHOTS = 2 };

/* Of doubtful matches with less of a chance, about one in forty is the claim. */
#define LONG_SHOT 0.1F

const char *sayso_relation_name(sayso_relation relation) {
    static const char *const names[] = {"quotation", "paraphrase", "contradiction", "response"};
    return (size_t)relation < SY_COUNT(names) ? names[relation] : NULL;
}

const char *sayso_attitude_name(sayso_attitude attitude) {
    static const char *const names[] = {"vouches", "passes_on", "supposes",
                                        "asks",    "reacts",    "mocks"};
    return (size_t)attitude < SY_COUNT(names) ? names[attitude] : NULL;
}

/* The undated come last. */
static int compare_days(const sayso_row *a, const sayso_row *b) {
    return a->date && b->date ? strcmp(a->date, b->date) : !a->date - !b->date;
}

static int by_date(const void *left, const void *right) {
    const sayso_appearance *a = &((const sy_trace_hit *)left)->is;
    const sayso_appearance *b = &((const sy_trace_hit *)right)->is;
    int order = compare_days(&a->row, &b->row);
    return order                              ? order
           : a->row.article != b->row.article ? SY_COMPARE(a->row.article, b->row.article)
           : a->sentence != b->sentence       ? SY_COMPARE(a->sentence, b->sentence)
                                              : SY_COMPARE(a->row.statement, b->row.statement);
}

static int by_similarity(const void *left, const void *right) {
    const sy_trace_hit *a = left, *b = right;
    int order = SY_COMPARE(b->is.similarity, a->is.similarity);
    return order ? order : by_date(left, right);
}

/* To ask or suppose a thing does not show that anyone has claimed it yet. */
static bool shows_it_was_claimed(const sy_trace_hit *hit) {
    return sy_hit_repeats(hit) && hit->is.attitude != SAYSO_ATTITUDE_ASKS &&
           hit->is.attitude != SAYSO_ATTITUDE_SUPPOSES;
}

/* Within a day, who vouches comes first, then most of the claim, then an outlet that cites none. */
static int precedence(const sy_trace_hit *hit) {
    return 4 * sy_hit_vouches(hit) + 2 * (hit->held >= SY_MOST_OF_A_CLAIM) + !hit->is.cites;
}

static const sy_trace_hit *find_first(sy_trace_hits hits) {
    const sy_trace_hit *first = NULL, *any = NULL;
    for (uint32_t i = 0; i < hits.count; i++) {
        const sy_trace_hit *hit = &hits.items[i];
        if (!hit->is.sure || hit->struck || hit->is.figure)
            continue;
        any = any ? any : hit;
        if (shows_it_was_claimed(hit) && (!first || (!compare_days(&first->is.row, &hit->is.row) &&
                                                     precedence(hit) > precedence(first))))
            first = hit;
    }
    return first ? first : any;
}

static sayso_appearances publish(sy_arena *arena, sy_trace_hits hits) {
    sayso_appearance *items = SY_NEW(arena, sayso_appearance, hits.count);
    for (uint32_t i = 0; items && i < hits.count; i++)
        items[i] = hits.items[i].is;
    return (sayso_appearances){items, items ? hits.count : 0};
}

static void keep_likeliest(sy_trace_hits *doubtful) {
    SY_SORT(*doubtful, by_similarity);
    doubtful->count = SY_MIN(doubtful->count, (uint32_t)MOST_POSSIBLY_EARLIER);
    while (doubtful->count > MOST_LONG_SHOTS &&
           doubtful->items[doubtful->count - 1].is.similarity < LONG_SHOT)
        doubtful->count--;
    SY_SORT(*doubtful, by_date);
}

/* Fills the lists that stand apart, and returns the appearances. */
static sy_trace_hits set_apart(sayso_archive *archive, sy_trace_hits hits, sayso_trace *trace) {
    sy_trace_hits kept = {0}, earlier = {0}, other_figures = {0}, struck = {0};
    const sy_trace_hit *first = find_first(hits);
    for (uint32_t i = 0; i < hits.count; i++) {
        const sy_trace_hit *hit = &hits.items[i];
        bool likely = hit->match->certainty >= SY_LIKELY;
        bool early = first ? hit->match->certainty < SY_SURE &&
                                 compare_days(&hit->is.row, &first->is.row) < 0
                           : !hit->is.sure;
        sy_trace_hits *list = hit->struck      ? &struck
                              : hit->is.figure ? (likely ? &other_figures : NULL)
                              : early          ? &earlier
                                               : (likely ? &kept : NULL);
        if (list)
            SY_PUSH(&archive->scratch, *list, *hit);
    }
    keep_likeliest(&earlier);
    sy_arena *arena = sy_answer_arena(trace);
    trace->possibly_earlier = publish(arena, earlier);
    trace->other_figures = publish(arena, other_figures);
    trace->struck = publish(arena, struck);
    return kept;
}

/* The list of voices in which a hit's speaker stands, if any. */
static sayso_voices *heading_of(sayso_trace *trace, const sy_trace_hit *hit) {
    sayso_voices *by_attitude[] = {&trace->credited, &trace->passed_on, &trace->supposed,
                                   &trace->asked,    &trace->reacted,   &trace->mocked};
    sayso_stance stance = hit->is.row.stance;
    if (!hit->is.row.speaker || !sy_hit_is_plain(hit))
        return NULL;
    if (stance >= SAYSO_STANCE_DECLINES)
        return &trace->declined;
    if (hit->is.attitude != SAYSO_ATTITUDE_VOUCHES)
        return by_attitude[hit->is.attitude];
    if (!sy_hit_affirms(hit))
        return &trace->denied;
    if (!sy_hit_vouches(hit))
        return NULL;
    return stance == SAYSO_STANCE_CONFIRMS ? &trace->confirmed
           : hit->relays                   ? NULL
                                           : by_attitude[0];
}

static void find_voices(sayso_archive *archive, sy_trace_hits hits, sayso_trace *trace,
                        sayso_voices *heading) {
    SY_LIST(sayso_voice) voices = {0};
    sy_map index = {0}, seen = {0};
    for (uint32_t i = 0; i < hits.count; i++) {
        const sy_trace_hit *hit = &hits.items[i];
        const sayso_row *row = &hit->is.row;
        uint64_t who = row->source ? (uint64_t)row->source
                                   : sy_hash_join((uint64_t)hit->story, sy_fold_hash(row->speaker));
        if (heading_of(trace, hit) != heading ||
            !sy_first_time(archive, &seen, sy_hash_join(who, (uint64_t)hit->story)))
            continue;
        int32_t at = sy_map_get(&index, who, SAYSO_NONE);
        if (at != SAYSO_NONE && voices.items)
            voices.items[at].stories++;
        else if (SY_PUSH(sy_answer_arena(trace), voices,
                         (sayso_voice){row->speaker, row->source, row->kind, i, 1}))
            sy_map_put(&archive->scratch, &index, who, (int32_t)voices.count - 1);
    }
    *heading = (sayso_voices){voices.items, voices.count};
}

static void count_articles(sayso_archive *archive, sy_trace_hits hits, sayso_trace *trace) {
    sy_map seen = {0};
    for (uint32_t i = 0; i < hits.count; i++) {
        const sy_trace_hit *hit = &hits.items[i];
        bool new_article =
            sy_first_time(archive, &seen, sy_hash_join('a', (uint64_t)hit->is.row.article));
        trace->articles += new_article;
        trace->undated += new_article && !hit->is.row.date;
        trace->stories += sy_first_time(archive, &seen, sy_hash_join('s', (uint64_t)hit->story));
    }
}

static void follow(sy_claim *claim, const sy_query *query, sayso_trace *trace) {
    sayso_archive *archive = claim->archive;
    sy_arena *arena = sy_answer_arena(trace);
    sy_trace_hits hits = sy_find_hits(claim, arena, query, &trace->more);
    SY_SORT(hits, by_date);
    hits = set_apart(archive, hits, trace);
    sy_trace_citing(archive, arena, hits, trace);
    sy_trace_origins(archive, hits, trace);
    sy_trace_drift(archive, arena, hits, trace);
    sayso_voices *headings[] = {&trace->credited, &trace->confirmed, &trace->denied,
                                &trace->declined, &trace->passed_on, &trace->supposed,
                                &trace->asked,    &trace->reacted,   &trace->mocked};
    for (size_t i = 0; i < SY_COUNT(headings); i++)
        find_voices(archive, hits, trace, headings[i]);
    count_articles(archive, hits, trace);
    sayso_appearances appearances = publish(arena, hits);
    const sy_trace_hit *first = find_first(hits);
    trace->appearances = appearances.items;
    trace->appearance_count = appearances.count;
    trace->first = first && appearances.items ? appearances.items + (first - hits.items) : NULL;
}

static void trace_claim(sayso_archive *archive, const sy_query *query, void *into) {
    sayso_trace *trace = into;
    const char *text = query->is.text;
    trace->claim = sy_arena_string(sy_answer_arena(trace), text ? text : "");
    sy_claim *claim = text ? sy_read_claim(archive, text) : NULL;
    if (claim)
        follow(claim, query, trace);
    sy_free_claim(claim);
}

sayso_status sayso_archive_trace(sayso_archive *archive, const sayso_query *query,
                                 sayso_trace **trace, sayso_error *error) {
    static const sy_question question = {sizeof **trace, sy_trace_json, 0, trace_claim};
    return sy_ask(archive, &question, query, trace, error);
}
