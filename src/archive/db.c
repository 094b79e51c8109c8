/* Transactions, prepared statements and SQLite's errors in a user's words. */
#include "archive/db.h"

#include <stdlib.h>
#include <string.h>

bool sy_ok(sayso_archive *archive) {
    if (!archive->failure.status && archive->scratch.failed)
        sy_error_set(&archive->failure, SAYSO_ERROR_MEMORY, "out of memory");
    return !archive->failure.status;
}

void sy_stop_out_of_memory(sayso_archive *archive) {
    sy_stop(archive, SAYSO_ERROR_MEMORY, "out of memory");
}

void sy_stop_damaged(sayso_archive *archive, const char *what) {
    sy_stop(archive, SAYSO_ERROR_ARCHIVE, "%s: the archive is damaged: %s", archive->path, what);
}

static void stop_on_file_error(sayso_archive *archive, int code) {
    char cause[128];
    int number = sqlite3_system_errno(archive->db);
    if (!number || strerror_r(number, cause, sizeof cause))
        sqlite3_snprintf(sizeof cause, cause, "%s", sqlite3_errstr(code));
    if (code == SQLITE_FULL)
        sy_stop(archive, SAYSO_ERROR_IO, "%s: cannot write: the disk is full", archive->path);
    else if (code == SQLITE_CANTOPEN)
        sy_stop(archive, SAYSO_ERROR_IO, "%s: cannot open: %s", archive->path, cause);
    else
        sy_stop(archive, SAYSO_ERROR_IO, "%s: %s (is the disk full?)", archive->path, cause);
}

bool sy_sqlite_ok(sayso_archive *archive, int code) {
    switch (code & 0xFF) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return true;
    case SQLITE_NOMEM:
        sy_stop_out_of_memory(archive);
        break;
    case SQLITE_BUSY:
        sy_stop(archive, SAYSO_ERROR_BUSY,
                "%s: busy: another program is writing to the archive (waited %u s)", archive->path,
                archive->wait_milliseconds / 1000);
        break;
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        stop_on_file_error(archive, code & 0xFF);
        break;
    case SQLITE_READONLY:
        sy_stop(archive, SAYSO_ERROR_IO, "%s: cannot write: the archive is read-only",
                archive->path);
        break;
    default:
        sy_stop_damaged(archive, sqlite3_errmsg(archive->db));
    }
    return false;
}

void sy_execute(sayso_archive *archive, const char *script) {
    if (sy_ok(archive))
        sy_sqlite_ok(archive, sqlite3_exec(archive->db, script, NULL, NULL, NULL));
}

void sy_begin_read(sayso_archive *archive) { SY_RUN(archive, "BEGIN"); }

void sy_begin_write(sayso_archive *archive) {
    if (!archive->writable)
        sy_stop(archive, SAYSO_ERROR_ARGUMENT, "%s: the archive was opened only to be read",
                archive->path);
    SY_RUN(archive, "BEGIN IMMEDIATE");
}

sayso_status sy_end(sayso_archive *archive, sayso_error *error) {
    for (uint32_t i = 0; i < archive->statements.count; i++)
        sqlite3_reset(archive->statements.items[i]);
    if (archive->db && !sqlite3_get_autocommit(archive->db))
        SY_RUN(archive, "COMMIT");
    if (archive->db && !sqlite3_get_autocommit(archive->db))
        sqlite3_exec(archive->db, "ROLLBACK", NULL, NULL, NULL);
    sayso_status status = sy_ok(archive) ? SAYSO_OK : archive->failure.status;
    if (status && error)
        *error = archive->failure;
    archive->failure.status = SAYSO_OK;
    archive->unindexed = (sy_map){0};
    archive->sentence_counts = (sy_map){0};
    sy_arena_free(&archive->counts_arena);
    sy_arena_free(&archive->scratch);
    return status;
}

sy_arena sy_enter_scratch(sayso_archive *archive) {
    sy_arena outer = archive->scratch;
    archive->scratch = (sy_arena){.failed = outer.failed};
    return outer;
}

void sy_leave_scratch(sayso_archive *archive, sy_arena outer) {
    outer.failed |= archive->scratch.failed;
    sy_arena_free(&archive->scratch);
    archive->scratch = outer;
}

static sqlite3_stmt *prepared(sayso_archive *archive, const char *sql) {
    int32_t index = sy_map_get(&archive->prepared, (uintptr_t)sql, SAYSO_NONE);
    if (index != SAYSO_NONE)
        return archive->statements.items[index];
    sqlite3_stmt *statement;
    if (!sy_sqlite_ok(archive, sqlite3_prepare_v3(archive->db, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                                  &statement, NULL)))
        return NULL;
    if (!SY_PUSH(&archive->arena, archive->statements, statement))
        sqlite3_finalize(statement);
    else if (sy_map_put(&archive->arena, &archive->prepared, (uintptr_t)sql,
                        archive->statements.count - 1))
        return statement;
    sy_stop_out_of_memory(archive);
    return NULL;
}

static int bind(sqlite3_stmt *statement, int at, sy_value value) {
    if (value.type == SQLITE_INTEGER)
        return sqlite3_bind_int64(statement, at, value.number);
    if (value.type == SQLITE_BLOB)
        return sqlite3_bind_blob(statement, at, value.bytes, (int)value.number, SQLITE_STATIC);
    if (value.type == SQLITE_TEXT)
        return sqlite3_bind_text(statement, at, value.bytes, (int)value.number, SQLITE_STATIC);
    return sqlite3_bind_null(statement, at);
}

sqlite3_stmt *sy_prepare(sayso_archive *archive, const char *sql, const sy_value *values) {
    sqlite3_stmt *statement = sy_ok(archive) ? prepared(archive, sql) : NULL;
    sqlite3_reset(statement);
    for (int i = 0; statement && values[i].type; i++)
        if (!sy_sqlite_ok(archive, bind(statement, i + 1, values[i])))
            return NULL;
    return statement;
}

bool sy_next(sayso_archive *archive, sqlite3_stmt *rows) {
    if (!rows || !sy_ok(archive))
        return false;
    int code = sqlite3_step(rows);
    return sy_sqlite_ok(archive, code) && code == SQLITE_ROW;
}

int64_t sy_first_number(sayso_archive *archive, sqlite3_stmt *rows) {
    int64_t number = sy_next(archive, rows) ? sy_column(rows, 0) : 0;
    sqlite3_reset(rows);
    return number;
}

sy_numbers sy_all_numbers(sayso_archive *archive, sqlite3_stmt *rows) {
    sy_numbers numbers = {0};
    while (sy_next(archive, rows))
        SY_PUSH(&archive->scratch, numbers, sy_column(rows, 0));
    return numbers;
}

const char *sy_keep_buffer(sy_arena *arena, sy_buffer *buffer) {
    const char *text = sy_arena_text(arena, sy_buffer_string(buffer), buffer->size);
    arena->failed |= buffer->failed;
    sy_buffer_free(buffer);
    return text ? text : "";
}

sy_value sy_number_list(sayso_archive *archive, const int64_t *numbers, size_t count) {
    sy_buffer list = {0};
    sy_buffer_add_byte(&list, '[');
    for (size_t i = 0; i < count; i++)
        sy_buffer_format(&list, "%s%lld", i ? "," : "", (long long)numbers[i]);
    sy_buffer_add_byte(&list, ']');
    return sy_str(sy_keep_buffer(&archive->scratch, &list));
}

void sy_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}
