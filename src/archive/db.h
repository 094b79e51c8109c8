/* The archive's handle, and SQL with one error check for each call.
 *
 * The first failure of a call sticks to the handle: later statements do nothing and give no rows,
 * and sy_end rolls back and reports it. */
#ifndef SY_ARCHIVE_DB_H
#define SY_ARCHIVE_DB_H

#include <sqlite3.h>
#include <zstd.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/map.h"
#include "sayso.h"

typedef SY_LIST(int64_t) sy_numbers;
typedef SY_LIST(const char *) sy_strings;

struct sayso_archive {
    sqlite3 *db;
    const char *path;
    bool writable;
    bool lacks_sentences; /* it is of format 1, and is read as it is */
    uint32_t wait_milliseconds;
    sy_arena arena;  /* lasts as long as the handle */
    sy_map prepared; /* from the address of some SQL to its index in `statements` */
    SY_LIST(sqlite3_stmt *) statements;
    fts5_tokenizer stemmer;
    Fts5Tokenizer *stemmer_state;
    ZSTD_CCtx *compressor;
    bool offered;            /* articles have been, since the last sayso_archive_settle */
    int64_t settled_version; /* the highest id in `version` before the first of them */

    /* What follows lasts for one call. */
    sayso_error failure;
    sy_arena scratch;
    sy_map unindexed;       /* articles that are not in the indexes just now */
    sy_map sentence_counts; /* by a stem's hash, as counting reads all of a word's postings */
    sy_arena counts_arena;  /* holds that, wherever in `scratch` the caller is */
};

void sy_begin_read(sayso_archive *archive);
void sy_begin_write(sayso_archive *archive);
/* Commits or rolls back, frees `scratch`, and reports the first failure. */
sayso_status sy_end(sayso_archive *archive, sayso_error *error);

/* Work on every article of an archive would pile up in `scratch`. What is put there between these
 * two calls is freed by the second, which takes what the first returned. */
sy_arena sy_enter_scratch(sayso_archive *archive);
void sy_leave_scratch(sayso_archive *archive, sy_arena outer);

bool sy_ok(sayso_archive *archive);
#define sy_stop(archive, ...) sy_error_set(sy_ok(archive) ? &(archive)->failure : NULL, __VA_ARGS__)
void sy_stop_out_of_memory(sayso_archive *archive);
void sy_stop_damaged(sayso_archive *archive, const char *what);
/* Whether an SQLite result is good. A bad one becomes the call's failure. */
bool sy_sqlite_ok(sayso_archive *archive, int code);

/* A parameter. Its bytes are borrowed until the statement's last row. */
typedef struct {
    int type;
    int64_t number; /* or the size of the bytes */
    const void *bytes;
} sy_value;

static inline sy_value sy_int(int64_t number) { return (sy_value){SQLITE_INTEGER, number, NULL}; }
static inline sy_value sy_int_unless(int64_t number, int64_t null) {
    return (sy_value){number == null ? SQLITE_NULL : SQLITE_INTEGER, number, NULL};
}
static inline sy_value sy_str(const char *string) { return (sy_value){SQLITE_TEXT, -1, string}; }
static inline sy_value sy_bytes(int type, const void *bytes, size_t size) {
    return (sy_value){type, (int64_t)size, bytes};
}

/* `sql` must be a literal: it is prepared once. NULL after a failure, which sy_next accepts. */
sqlite3_stmt *sy_prepare(sayso_archive *archive, const char *sql, const sy_value *values);
bool sy_next(sayso_archive *archive, sqlite3_stmt *rows);
/* The first column of the first row, or 0. */
int64_t sy_first_number(sayso_archive *archive, sqlite3_stmt *rows);
/* The first column of every row, in `scratch`. */
sy_numbers sy_all_numbers(sayso_archive *archive, sqlite3_stmt *rows);
void sy_execute(sayso_archive *archive, const char *script);

/* Each takes the SQL and then its parameters. */
#define SY_SQL(archive, ...) SY_SQL_ENDED(archive, __VA_ARGS__, (sy_value){0})
#define SY_SQL_ENDED(archive, sql, ...) sy_prepare((archive), (sql), (sy_value[]){__VA_ARGS__})
#define SY_NUMBER(archive, ...) sy_first_number((archive), SY_SQL(archive, __VA_ARGS__))
#define SY_NUMBERS(archive, ...) sy_all_numbers((archive), SY_SQL(archive, __VA_ARGS__))
#define SY_RUN(archive, ...) ((void)SY_NUMBER(archive, __VA_ARGS__))

static inline int64_t sy_column(sqlite3_stmt *rows, int column) {
    return sqlite3_column_int64(rows, column);
}
/* SAYSO_NONE for NULL. */
static inline int32_t sy_column_index(sqlite3_stmt *rows, int column) {
    return sqlite3_column_type(rows, column) == SQLITE_NULL ? SAYSO_NONE
                                                            : sqlite3_column_int(rows, column);
}
/* A value of an enumeration, in range whatever the file holds. */
static inline int sy_column_choice(sqlite3_stmt *rows, int column, int count) {
    return (int)((uint64_t)sy_column(rows, column) % (uint64_t)count);
}
/* Good until the next row. */
static inline const char *sy_column_text(sqlite3_stmt *rows, int column) {
    return (const char *)sqlite3_column_text(rows, column);
}
static inline const char *sy_column_copy(sy_arena *arena, sqlite3_stmt *rows, int column) {
    return sy_arena_string(arena, sy_column_text(rows, column));
}

/* Moves a buffer's text into an arena, and its failure too. Never NULL. */
const char *sy_keep_buffer(sy_arena *arena, sy_buffer *buffer);
/* Numbers as a JSON array in `scratch`, for json_each. */
sy_value sy_number_list(sayso_archive *archive, const int64_t *numbers, size_t count);
/* Adds a key to a set in `scratch`, and returns whether it was new. */
static inline bool sy_first_time(sayso_archive *archive, sy_map *seen, uint64_t key) {
    return !sy_map_get(seen, key, 0) && sy_map_put(&archive->scratch, seen, key, 1);
}
/* qsort, also of an empty list that has no items yet. */
void sy_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
#define SY_SORT(list, compare) sy_sort((list).items, (list).count, sizeof *(list).items, (compare))
#define SY_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
