/* An answer: a public struct that lives in an arena of its own, and knows its JSON form. */
#ifndef SY_ARCHIVE_ANSWER_H
#define SY_ARCHIVE_ANSWER_H

#include "archive/query.h"
#include "base/hash.h"

typedef void sy_json_writer(sy_buffer *out, const void *answer);

sy_json_writer sy_rows_json, sy_entries_json, sy_overview_json, sy_trace_json, sy_audit_json,
    sy_profiles_json, sy_source_page_json, sy_corrections_json;

/* One item of an answer, for a line of JSON Lines. */
void sy_row_json(sy_buffer *out, const sayso_row *row);
void sy_entry_json(sy_buffer *out, const sayso_entry *entry);
void sy_profile_json(sy_buffer *out, const sayso_profile *profile);
void sy_correction_json(sy_buffer *out, const sayso_correction *correction);
/* With the group's name also under the grouping's: "outlet". */
void sy_audit_line_json(sy_buffer *out, const sayso_audit_group *group, const char *grouping);

/* Zeroed. NULL when memory ran out. */
void *sy_answer_new(size_t size, sy_json_writer *writer);
sy_arena *sy_answer_arena(void *answer);
/* sy_end for a call that made an answer. Returns the answer, or frees it and returns NULL. */
void *sy_answer_end(sayso_archive *archive, void *answer, sayso_status *status, sayso_error *error);

typedef struct {
    size_t size; /* of the answer */
    sy_json_writer *writer;
    uint32_t default_limit;
    void (*fill)(sayso_archive *archive, const sy_query *query, void *answer);
} sy_question;

/* A whole call that answers a query. Returns what sy_answer_end does. */
void *sy_ask(sayso_archive *archive, const sy_question *question, const sayso_query *query,
             sayso_status *status, sayso_error *error);

/* Counting names, where spellings that differ only in case or accents are one name. */
typedef struct {
    SY_LIST(sayso_tally) items;
    sy_map index;
} sy_tally;

/* Returns the name's index. NULL and blank names are not counted, and give SAYSO_NONE. */
int32_t sy_tally_add(sy_arena *arena, sy_tally *tally, const char *name, int64_t count);
/* The largest first. */
sayso_tallies sy_tally_end(sy_tally *tally);
/* The same for rows of a name and a count. */
sayso_tallies sy_tally_rows(sayso_archive *archive, sy_arena *arena, sqlite3_stmt *rows);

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
