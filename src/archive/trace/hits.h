/* A claim's matches as appearances: whose words they are, and the replies that follow them. */
#ifndef SY_ARCHIVE_HITS_H
#define SY_ARCHIVE_HITS_H

#include "archive/trace/matches.h"
#include "base/hash.h"

typedef struct {
    sayso_appearance is;         /* its strings are the answer's */
    const sy_claim_match *match; /* for a reply, the one that it answers */
    sy_range said; /* the tokens of its sentence that are the speaker's, or the writer's */
    float held;    /* their share of the claim, names aside, beside the fullest match: 0 to 1 */
    int64_t story;
    int32_t speaker; /* the citation's position, or SAYSO_NONE */
    uint32_t people;
    bool relays; /* the speaker is the outlet that it cites */

    bool struck;
} sy_trace_hit;

typedef SY_LIST(sy_trace_hit) sy_trace_hits;

/* In `scratch` and in no order. Doubtful and struck ones are among them. */
sy_trace_hits sy_find_hits(sy_claim *claim, sy_arena *arena, const sy_query *query, bool *more);

static inline bool sy_hit_repeats(const sy_trace_hit *hit) {
    return hit->is.relation <= SAYSO_RELATION_PARAPHRASE;
}

static inline bool sy_hit_affirms(const sy_trace_hit *hit) {
    return sy_hit_repeats(hit) || (hit->is.relation == SAYSO_RELATION_RESPONSE &&
                                   hit->is.row.stance == SAYSO_STANCE_CONFIRMS);
}

/* Of `held`. */
#define SY_SOME_OF_A_CLAIM 0.4F
#define SY_MOST_OF_A_CLAIM 0.6F

/* Whether its words are enough of the claim to say where their speaker stands on it. A denial or a
 * refusal seldom repeats what it answers. */
static inline bool sy_hit_is_plain(const sy_trace_hit *hit) {
    bool answers =
        hit->is.relation == SAYSO_RELATION_RESPONSE || hit->is.row.stance == SAYSO_STANCE_DENIES;
    return hit->is.sure && (answers || (hit->held >= SY_SOME_OF_A_CLAIM && hit->match->unaided));
}

/* The context can show that an article carries the claim, but not that a speaker made it. */
static inline bool sy_hit_vouches(const sy_trace_hit *hit) {
    return sy_hit_is_plain(hit) && hit->match->explicit &&
           hit->is.attitude == SAYSO_ATTITUDE_VOUCHES && sy_hit_affirms(hit);
}

/* One key for "The Courier", "Courier (Web)" and "the Courier report". 0 for no name. */
uint64_t sy_outlet_key(sayso_archive *archive, const char *name);

/* These take the appearances in order of date. */
void sy_trace_citing(sayso_archive *archive, sy_arena *arena, sy_trace_hits hits,
                     sayso_trace *trace);
void sy_trace_origins(sayso_archive *archive, sy_trace_hits hits, sayso_trace *trace);
void sy_trace_drift(sayso_archive *archive, sy_arena *arena, sy_trace_hits hits,
                    sayso_trace *trace);

#endif
