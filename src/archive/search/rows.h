/* Finding statements in the index, and reading them as rows. */
#ifndef SY_ARCHIVE_ROWS_H
#define SY_ARCHIVE_ROWS_H

#include "archive/query.h"

/* Strings go into `arena`. */
sayso_row sy_load_row(sayso_archive *archive, sy_arena *arena, int64_t statement);
/* A row for some of an article's words that are no statement. */
sayso_row sy_load_passage(sayso_archive *archive, sy_arena *arena, int64_t article,
                          sayso_span span);

/* The earliest article of a story, or 0 if that is `article`. */
int64_t sy_copy_of(sayso_archive *archive, int64_t article, int64_t story);

/* A query's filters as the index understands them. */
typedef struct {
    /* Clauses that each open with " AND "; may be "". The second are for the index of
     * sentences, and only choose articles. */
    const char *match, *article_match;
    bool chooses_statements; /* by speaker or stance, which the writer's own words lack */
    int64_t least_id, most_id;
} sy_filter;

sy_filter sy_make_filter(sayso_archive *archive, const sy_query *query);
/* The index leaves some of a query to this test, of a row that opens with these columns. */
#define SY_WANTED_COLUMNS "s.mode, s.stance, s.within"
bool sy_statement_wanted(const sy_query *query, sqlite3_stmt *row);

/* Appends text as an FTS5 string, in which nothing is syntax. */
void sy_add_phrase(sy_buffer *match, const char *text, size_t size);

/* The sources, after merges, that have this whole name or alias or, if `surnames`, surname. */
sy_numbers sy_sources_called(sayso_archive *archive, const char *name, bool surnames);
/* Those with a name that holds this text; if `whole_words`, not in the middle of a word. */
sy_numbers sy_sources_holding(sayso_archive *archive, const char *text, bool whole_words);
sy_numbers sy_sources_tagged(sayso_archive *archive, const char *tag);

#endif
