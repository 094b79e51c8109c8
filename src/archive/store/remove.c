/* Removing articles so that none of their words stay behind.
 *
 * Deleted words linger in the indexes, in the unused parts of pages and in the write-ahead log.
 * Clearing the last two cannot be part of a transaction, so the archive notes that it is due. */
#include "archive/store/remove.h"

#include <string.h>

#include "archive/corrections/corrections.h"
#include "archive/store/copies.h"
#include "archive/store/store.h"
#include "base/hash.h"

/* Negative, to stay clear of the numbers of articles. */
static int64_t name_key(const char *name) {
    return -1 - (int64_t)(sy_hash_bytes(SY_HASH_START, name, strlen(name)) >> 1);
}

static bool is_unfinished(sayso_archive *archive, int64_t key) {
    return SY_NUMBER(archive, "SELECT 1 FROM unfinished_removal WHERE ? IN (0, key)", sy_int(key));
}

bool sy_removal_is_unfinished(sayso_archive *archive, const char *name) {
    bool unfinished = is_unfinished(archive, name ? name_key(name) : 0);
    return !sy_end(archive, NULL) && unfinished;
}

static void note_removal(sayso_archive *archive, int64_t article) {
    sqlite3_stmt *row =
        SY_SQL(archive, "SELECT record_id, url, file FROM article WHERE id = ?", sy_int(article));
    if (!sy_next(archive, row)) {
        if (!article || !is_unfinished(archive, article))
            sy_stop(archive, SAYSO_ERROR_NOT_FOUND, "%s: there is no article %lld", archive->path,
                    (long long)article);
        return;
    }
    for (int column = 0; column <= 3; column++) {
        const char *name = column < 3 ? sy_column_text(row, column) : NULL;
        SY_RUN(archive, "INSERT OR IGNORE INTO unfinished_removal VALUES (?)",
               sy_int(name ? name_key(name) : article));
    }
}

static void delete_articles(sayso_archive *archive, const int64_t *articles, size_t count) {
    sy_value list = sy_number_list(archive, articles, count);
    sy_numbers sources = SY_NUMBERS(archive,
                                    "SELECT DISTINCT source_id FROM citation WHERE article_id IN "
                                    "(SELECT value FROM json_each(?)) AND +source_id IS NOT NULL",
                                    list);
    for (size_t i = 0; i < count; i++) /* the indexes are about to be rebuilt */
        sy_map_put(&archive->scratch, &archive->unindexed, (uint64_t)articles[i], 1);
    for (size_t i = 0; i < count && sy_ok(archive); i++) {
        sy_arena outer = sy_enter_scratch(archive);
        sy_forget_bands(archive, articles[i]);
        sy_delete_analysis(archive, articles[i]);
        sy_leave_scratch(archive, outer);
    }
#define LISTED " IN (SELECT value FROM json_each(?))"
    SY_RUN(archive, "DELETE FROM byline WHERE article_id" LISTED, list);
    SY_RUN(archive, "DELETE FROM extra WHERE article_id" LISTED, list);
    SY_RUN(archive, "DELETE FROM strike WHERE article_id" LISTED, list);
    SY_RUN(archive, "DELETE FROM version WHERE article_id" LISTED, list);
    SY_RUN(archive, "DELETE FROM article WHERE id" LISTED, list);
    sy_recount_sources(archive, sources);
    sy_forget_uncited_names(archive);
    sy_rebuild_indexes(archive);
}

static sayso_status rewrite_files(sayso_archive *archive, sayso_error *error) {
    sy_numbers due = SY_NUMBERS(archive, "SELECT key FROM unfinished_removal");
    sy_execute(archive, "VACUUM");
    if (SY_NUMBER(archive, "PRAGMA wal_checkpoint(TRUNCATE)"))
        sy_stop(archive, SAYSO_ERROR_BUSY, "%s: busy: another program is reading the archive",
                archive->path);
    SY_RUN(archive, "DELETE FROM unfinished_removal WHERE key" LISTED,
           sy_number_list(archive, due.items, due.count));
    sayso_error cause;
    if (!sy_end(archive, &cause))
        return SAYSO_OK;
    return sy_fail(error, cause.status,
                   "%s; the removed words are still in its files until this is repeated",
                   cause.message);
}

sayso_status sayso_archive_remove(sayso_archive *archive, const int64_t *articles, size_t count,
                                  sayso_error *error) {
    sy_begin_write(archive);
    for (size_t i = 0; i < count; i++)
        note_removal(archive, articles[i]);
    if (count && sy_ok(archive))
        delete_articles(archive, articles, count);
    bool due = is_unfinished(archive, 0);
    sayso_status status = sy_end(archive, error);
    return status || !due ? status : rewrite_files(archive, error);
}

sayso_status sayso_archive_compact(sayso_archive *archive, sayso_error *error) {
    sy_begin_write(archive);
    sy_forget_uncited_names(archive);
    sy_rebuild_indexes(archive);
    sayso_status status = sy_end(archive, error);
    return status ? status : rewrite_files(archive, error);
}
