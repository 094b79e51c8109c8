/* Making the schema, and upgrading or reading an archive of format 1. */
#include "archive/store/format.h"

#include "archive/sources/join.h"
#include "archive/store/identity.h"
#include "archive/store/store.h"
#include "base/asset.h"

SY_ASSET(sy_sql_tables);
SY_ASSET(sy_sql_views);
SY_ASSET(sy_sql_upgrade_1);
SY_ASSET(sy_sql_read_1);

void sy_create_schema(sayso_archive *archive) {
    char mark[48];
    sqlite3_snprintf(sizeof mark, mark, "PRAGMA user_version = %d", SAYSO_ARCHIVE_FORMAT);
    sy_execute(archive, mark);
    sy_execute(archive, sy_sql_tables);
    sy_execute(archive, sy_sql_views);
}

/* One damaged record must not lock the user out of the rest. `verify` reports it. */
static sayso_result *load_if_sound(sayso_archive *archive, int64_t article) {
    if (!sy_ok(archive))
        return NULL;
    sayso_result *result = sy_load_result(archive, article, 0);
    if (archive->failure.status == SAYSO_ERROR_ARCHIVE)
        archive->failure.status = SAYSO_OK;
    return result;
}

/* The SQL function is_english(article). Format 1 has that only in the record. */
static void is_english(sqlite3_context *call, int count, sqlite3_value **arguments) {
    (void)count;
    sayso_result *result =
        load_if_sound(sqlite3_user_data(call), sqlite3_value_int64(arguments[0]));
    sqlite3_result_int(call, !result || result->english);
    sayso_result_free(result);
}

static sy_numbers store_all_sentences(sayso_archive *archive) {
    sy_numbers articles = SY_NUMBERS(archive, "SELECT id FROM article ORDER BY first_statement");
    for (uint32_t i = 0; i < articles.count; i++) {
        sayso_result *result = load_if_sound(archive, articles.items[i]);
        if (result)
            sy_store_sentences(archive, articles.items[i], result);
        sayso_result_free(result);
    }
    return articles;
}

static void upgrade_in_place(sayso_archive *archive) {
    SY_RUN(archive, "BEGIN IMMEDIATE");
    if (SY_NUMBER(archive, "PRAGMA user_version") == 1) { /* or another program came first */
        sy_execute(archive, sy_sql_upgrade_1);
        sy_create_schema(archive);
        sy_renew_url_keys(archive);
        sy_recount_sources(archive, SY_NUMBERS(archive, "SELECT id FROM source"));
        store_all_sentences(archive);
        sy_rebuild_indexes(archive);
    }
}

void sy_upgrade(sayso_archive *archive, bool as_it_is) {
    sy_sqlite_ok(archive, sqlite3_create_function(archive->db, "is_english", 1, SQLITE_UTF8,
                                                  archive, is_english, NULL, NULL));
    if (archive->writable) {
        upgrade_in_place(archive);
        return;
    }
    uint32_t wait = archive->wait_milliseconds;
    archive->wait_milliseconds = 0; /* readers never wait */
    if (!as_it_is)
        upgrade_in_place(archive);
    archive->lacks_sentences = sy_end(archive, NULL) != SAYSO_OK || as_it_is;
    archive->wait_milliseconds = wait;
    if (archive->lacks_sentences)
        sy_execute(archive, sy_sql_read_1);
}

void sy_need_sentences(sayso_archive *archive) {
    if (archive->lacks_sentences && !SY_NUMBER(archive, "SELECT 1 FROM sentence_range"))
        sy_index_sentences(archive, store_all_sentences(archive));
}
