/* Checking an archive for damage. */
#include <string.h>

#include "archive/store/store.h"

static void expect_none(sayso_archive *archive, const char *sql, const char *fault) {
    if (SY_NUMBER(archive, sql))
        sy_stop_damaged(archive, fault);
}

static void verify_counts(sayso_archive *archive) {
    expect_none(archive,
                "SELECT 1 FROM article a WHERE NOT EXISTS "
                "(SELECT 1 FROM version WHERE article_id = a.id AND number = a.version)",
                "an article has no text");
    expect_none(archive,
                "SELECT 1 FROM article a WHERE (last_statement - first_statement + 1, "
                "asserts + confirms + denies + declines + unreachable) != "
                "(SELECT count(*), total(mode = 0 AND within IS NULL) FROM statement "
                "WHERE article_id = a.id AND id BETWEEN a.first_statement AND a.last_statement)",
                "an article's statements do not add up");
    expect_none(archive,
                "SELECT (SELECT count(*) FROM statement) != "
                "(SELECT total(last_statement - first_statement + 1) FROM article)",
                "a statement has no article");
    expect_none(archive,
                "SELECT (SELECT count(*) FROM statement WHERE mode = 0 AND within IS NULL "
                "AND speaker IS NOT NULL) != (SELECT total(said - joint) FROM citation)",
                "the sources' statements do not add up");
    expect_none(archive,
                "SELECT 1 FROM citation WHERE source_id NOT IN (SELECT id FROM source) "
                "AND source_id IS NOT NULL",
                "a citation has no source");
    expect_none(archive,
                "SELECT (SELECT count(*) FROM sentence) != "
                "(SELECT total(last_id - first_id + 1) FROM sentence_range)",
                "the sentences do not add up");
}

static void check_index(sayso_archive *archive, sqlite3 *db, const char *sql) {
    int code = sy_ok(archive) ? sqlite3_exec(db, sql, NULL, NULL, NULL) : SQLITE_OK;
    if (code == SQLITE_CORRUPT || code == SQLITE_ERROR)
        sy_stop_damaged(archive, "the search index does not fit the articles");
    sy_sqlite_ok(archive, code);
}

/* SQLite checks an index only where it may write, so a read-only archive is checked in a copy. */
static void verify_indexes(sayso_archive *archive) {
    sqlite3 *copy = NULL;
    if (sqlite3_db_readonly(archive->db, "main") &&
        sy_sqlite_ok(archive, sqlite3_open("", &copy))) {
        sqlite3_backup *backup = sqlite3_backup_init(copy, "main", archive->db, "main");
        sy_sqlite_ok(archive, backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy));
        sqlite3_backup_finish(backup);
    }
    sqlite3 *db = copy ? copy : archive->db;
    check_index(
        archive, db,
        "INSERT INTO statement_index (statement_index, rank) VALUES ('integrity-check', 1)");
    if (!archive->lacks_sentences)
        check_index(archive, db,
                    "INSERT INTO sentence_index (sentence_index) VALUES ('integrity-check')");
    sqlite3_close(copy);
}

sayso_status sayso_archive_verify(sayso_archive *archive, sayso_error *error) {
    sy_begin_read(archive);
    sqlite3_stmt *row = SY_SQL(archive, "PRAGMA integrity_check(1)");
    const char *verdict = sy_next(archive, row) ? sy_column_text(row, 0) : NULL;
    if (verdict && strcmp(verdict, "ok"))
        sy_stop_damaged(archive, verdict);
    sqlite3_reset(row);
    verify_counts(archive);
    sqlite3_stmt *versions = SY_SQL(archive, "SELECT article_id, number FROM version");
    while (sy_next(archive, versions))
        sayso_result_free(
            sy_load_result(archive, sy_column(versions, 0), (uint32_t)sy_column(versions, 1)));
    SY_RUN(archive, "COMMIT"); /* only a new transaction can wait for a writer */
    verify_indexes(archive);
    return sy_end(archive, error);
}
