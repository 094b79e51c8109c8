/* An answer: a public struct that lives in an arena of its own, and knows its JSON form. */
#ifndef SY_ARCHIVE_ANSWER_H
#define SY_ARCHIVE_ANSWER_H

#include "archive/query.h"
#include "base/hash.h"

typedef void sy_json_writer(sy_buffer *out, const void *answer);

sy_json_writer sy_rows_json, sy_entries_json, sy_overview_json, sy_trace_json, sy_audit_json,
    sy_profiles_json, sy_source_page_json, sy_corrections_json;

/* One item of an answer, for a line of JSON Lines. */
sy_json_writer sy_row_json, sy_entry_json, sy_profile_json, sy_correction_json;
/* With the group's name also under the grouping's: "outlet". */
void sy_audit_line_json(sy_buffer *out, const sayso_audit_group *group, const char *grouping);

/* Zeroed. NULL when memory ran out. */
void *sy_answer_new(size_t size, sy_json_writer *writer);
sy_arena *sy_answer_arena(void *answer);
/* sy_end for a call that made an answer. The caller's pointer at `result_address` gets the answer,
 * or NULL after a failure. With no address, the answer is freed. */
sayso_status sy_answer_end(sayso_archive *archive, void *answer, void *result_address,
                           sayso_error *error);

typedef struct {
    size_t size; /* of the answer */
    sy_json_writer *writer;
    uint32_t default_limit;
    void (*fill)(sayso_archive *archive, const sy_query *query, void *answer);
} sy_question;

/* A whole call that answers a query, up to sy_answer_end. */
sayso_status sy_ask(sayso_archive *archive, const sy_question *question, const sayso_query *query,
                    void *result_address, sayso_error *error);

static inline double sy_ratio(int64_t part, int64_t whole) {
    return whole ? (double)part / (double)whole : 0;
}

/* The nth of a seed's random numbers below `bound`. It is the same on every machine. */
static inline uint32_t sy_draw(uint64_t seed, uint64_t n, uint32_t bound) {
    uint64_t bits = sy_hash_join(sy_hash_join(SY_HASH_START, seed), n);
    bits = sy_hash_join(bits, 0); /* one round alone spreads a counter too evenly */
    return (uint32_t)((bits >> 32) * bound >> 32);
}

#endif
