/* Telling a story that went back to an earlier text from an ingest that is being repeated.
 *
 * Both bring a text that is stored but is not the latest. A repeated ingest goes on to bring the
 * latest too, so nothing is decided until the ingest ends. */
#include <string.h>

#include "archive/store/identity.h"
#include "archive/store/store.h"

static bool is_stored(sayso_archive *archive, const sayso_article *article,
                      const sy_identity *identity) {
    sayso_stored stored = sy_find_stored(archive, identity);
    return stored.article && !sy_brings_extra(archive, article, stored);
}

sayso_status sayso_archive_has(sayso_archive *archive, const sayso_article *article, bool *stored,
                               sayso_error *error) {
    sy_identity identity = sy_identify(article);
    *stored = is_stored(archive, article, &identity);
    return sy_end(archive, error);
}

sayso_status sayso_archive_offer(sayso_archive *archive, const sayso_article *article, bool *stored,
                                 sayso_error *error) {
    if (!archive->offered) { /* a table, so that memory stays flat */
        sy_execute(archive, "CREATE TEMP TABLE IF NOT EXISTS offer (fingerprint, own_id, id, file);"
                            "PRAGMA temp.journal_mode = MEMORY; DELETE FROM offer");
        archive->settled_version = SY_NUMBER(archive, "SELECT max(id) FROM version");
        archive->offered = sy_ok(archive);
    }
    sy_identity identity = sy_identify(article);
    SY_RUN(archive, "INSERT INTO offer VALUES (?, ?, ?, ?)",
           sy_bytes(SQLITE_BLOB, identity.fingerprint, sizeof identity.fingerprint),
           sy_str(identity.own_id), sy_str(article->id), sy_str(article->file));
    *stored = is_stored(archive, article, &identity);
    return sy_end(archive, error);
}

/* How an article with several versions was offered. */
typedef struct {
    sayso_stored last;
    const char *id, *file; /* of the last offer */
    bool latest_offered;
} offered_story;

typedef SY_LIST(offered_story) offered_stories;

static offered_stories read_offers(sayso_archive *archive) {
    sy_arena *scratch = &archive->scratch;
    offered_stories stories = {0};
    sy_map index = {0};
    sqlite3_stmt *rows = SY_SQL(archive, "SELECT * FROM offer ORDER BY rowid");
    while (sy_next(archive, rows)) {
        sy_identity identity = {.own_id = sy_column_text(rows, 1)};
        memcpy(identity.fingerprint, sqlite3_column_blob(rows, 0), sizeof identity.fingerprint);
        sayso_stored stored = sy_find_stored(archive, &identity);
        uint32_t latest = sy_latest_version(archive, stored.article);
        if (latest < 2)
            continue;
        uint32_t at =
            (uint32_t)sy_map_get(&index, (uint64_t)stored.article, (int32_t)stories.count);
        if (at >= stories.count && !SY_PUSH(scratch, stories, (offered_story){0}))
            break;
        sy_map_put(scratch, &index, (uint64_t)stored.article, (int32_t)at);
        stories.items[at] = (offered_story){
            stored, sy_column_copy(scratch, rows, 2), sy_column_copy(scratch, rows, 3),
            stories.items[at].latest_offered || stored.version == latest};
    }
    return stories;
}

static bool has_reverted(sayso_archive *archive, const offered_story *story) {
    enum { LATEST, LATEST_ID, LATEST_FILE, OLD_FILE };
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT a.version, latest.id, a.file, old.file FROM article a "
               "JOIN version latest ON latest.article_id = a.id AND latest.number = a.version "
               "JOIN version old ON old.article_id = a.id AND +old.fingerprint = "
               "(SELECT fingerprint FROM version WHERE article_id = ?1 AND number = ?2) "
               "WHERE a.id = ?1",
               sy_int(story->last.article), sy_int(story->last.version));
    while (sy_next(archive, rows)) {
        bool overtaken = /* by another program, during this ingest */
            !story->latest_offered && sy_column(rows, LATEST_ID) > archive->settled_version;
        bool old_export = sy_is_same_path(story->file, sy_column_text(rows, OLD_FILE)) &&
                          !sy_is_same_path(story->file, sy_column_text(rows, LATEST_FILE));
        if (story->last.version == sy_column(rows, LATEST) || overtaken || old_export)
            return false;
    }
    return sy_ok(archive);
}

static void revert(sayso_archive *archive, const offered_story *story) {
    sayso_result *result = sy_load_result(archive, story->last.article, story->last.version);
    if (!result)
        return;
    result->article.id = story->id;
    result->article.file = story->file;
    sy_add_version(archive, story->last.article, result);
    sayso_result_free(result);
}

sayso_status sayso_archive_settle(sayso_archive *archive, uint64_t *reverted, sayso_error *error) {
    uint64_t count = 0;
    if (archive->offered) {
        sy_begin_write(archive);
        offered_stories stories = read_offers(archive);
        for (uint32_t i = 0; i < stories.count; i++)
            if (has_reverted(archive, &stories.items[i])) {
                revert(archive, &stories.items[i]);
                count++;
            }
        sy_index_again(archive);
    }
    sayso_status status = sy_end(archive, error);
    archive->offered &= status != SAYSO_OK;
    if (reverted)
        *reverted = status ? 0 : count;
    return status;
}
