/* Counting names, where spellings that differ only in case or accents are one name. */
#ifndef SY_ARCHIVE_TALLY_H
#define SY_ARCHIVE_TALLY_H

#include "archive/db.h"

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

#endif
