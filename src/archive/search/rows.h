/* Reading a statement with its article, speaker and sentences. */
#ifndef SY_ARCHIVE_ROWS_H
#define SY_ARCHIVE_ROWS_H

#include "archive/db.h"

/* Strings go into `arena`. */
sayso_row sy_load_row(sayso_archive *archive, sy_arena *arena, int64_t statement);
/* A row for some of an article's words that are no statement. */
sayso_row sy_load_passage(sayso_archive *archive, sy_arena *arena, int64_t article,
                          sayso_span span);

/* The earliest article of a story, or 0 if that is `article`. */
int64_t sy_copy_of(sayso_archive *archive, int64_t article, int64_t story);

#endif
