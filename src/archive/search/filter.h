/* A query's filters as clauses for the full-text index, which holds a label for each. */
#ifndef SY_ARCHIVE_FILTER_H
#define SY_ARCHIVE_FILTER_H

#include "archive/query.h"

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

#endif
