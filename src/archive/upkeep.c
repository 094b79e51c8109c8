/* Checking an archive, and rewriting it. */
#include <string.h>

#include "archive/store.h"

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
                "(SELECT count(*), total(mode = 0) FROM statement WHERE article_id = a.id "
                "AND id BETWEEN a.first_statement AND a.last_statement)",
                "an article's statements do not add up");
    expect_none(archive,
                "SELECT (SELECT count(*) FROM statement) != "
                "(SELECT total(last_statement - first_statement + 1) FROM article)",
                "a statement has no article");
    expect_none(archive,
                "SELECT (SELECT count(*) FROM statement WHERE mode = 0 AND speaker IS NOT NULL) != "
                "(SELECT total(said) FROM citation)",
                "the sources' statements do not add up");
    expect_none(archive,
                "SELECT 1 FROM citation WHERE source_id NOT IN (SELECT id FROM source) "
                "AND source_id IS NOT NULL",
                "a citation has no source");
}

sayso_status sayso_archive_verify(sayso_archive *archive, sayso_error *error) {
    sy_begin_write(archive);
    sqlite3_stmt *row = SY_SQL(archive, "PRAGMA integrity_check(1)");
    const char *verdict = sy_next(archive, row) ? sy_column_text(row, 0) : NULL;
    if (verdict && strcmp(verdict, "ok"))
        sy_stop_damaged(archive, verdict);
    sqlite3_reset(row);
    verify_counts(archive);
    SY_RUN(archive,
           "INSERT INTO statement_index (statement_index, rank) VALUES ('integrity-check', 1)");
    sqlite3_stmt *versions = SY_SQL(archive, "SELECT article_id, number FROM version");
    while (sy_next(archive, versions))
        sayso_result_free(
            sy_load_result(archive, sy_column(versions, 0), (uint32_t)sy_column(versions, 1)));
    return sy_end(archive, error);
}

sayso_status sayso_archive_compact(sayso_archive *archive, sayso_error *error) {
    sy_begin_write(archive);
    /* Only a rebuild drops the words that stand in the index as marks of deletion. */
    SY_RUN(archive, "INSERT INTO statement_index (statement_index) VALUES ('delete-all')");
    sy_numbers articles = SY_NUMBERS(archive, "SELECT id FROM article");
    for (uint32_t i = 0; i < articles.count; i++)
        sy_map_put(&archive->scratch, &archive->unindexed, (uint64_t)articles.items[i], 1);
    sy_index_again(archive);
    sayso_status status = sy_end(archive, error);
    if (status)
        return status;
    sy_execute(archive, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    return sy_end(archive, error);
}
