/* A version's whole JSON record, compressed against its text so that the text costs nothing. */
#include <stdlib.h>

#include "analyze/document.h"
#include "archive/store/store.h"

enum {
    MOST_RECORD_BYTES = 1 << 30,
    COMPRESSION_LEVEL = 6 /* a tenth smaller than the fastest; higher ones gain little */
};

sy_value sy_pack_record(sayso_archive *archive, const sayso_result *result) {
    char *json = NULL;
    size_t size = 0;
    if (!archive->compressor)
        archive->compressor = ZSTD_createCCtx();
    if (!archive->compressor || sayso_write(result, NULL, &json, &size, NULL)) {
        sy_stop_out_of_memory(archive);
        return sy_str(NULL);
    }
    size_t room = ZSTD_compressBound(size);
    char *packed = SY_NEW(&archive->scratch, char, room);
    if (packed) {
        ZSTD_CCtx_reset(archive->compressor, ZSTD_reset_session_only);
        ZSTD_CCtx_setParameter(archive->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
        ZSTD_CCtx_setParameter(archive->compressor, ZSTD_c_checksumFlag, 1);
        ZSTD_CCtx_refPrefix(archive->compressor, result->article.text, result->article.text_size);
        size = ZSTD_compress2(archive->compressor, packed, room, json, size);
    }
    free(json);
    if (ZSTD_isError(size))
        sy_stop_out_of_memory(archive);
    return sy_bytes(SQLITE_BLOB, packed, size);
}

static sayso_result *unpack(sayso_archive *archive, sqlite3_stmt *row) {
    const void *packed = sqlite3_column_blob(row, 0), *text = sqlite3_column_blob(row, 1);
    size_t packed_size = (size_t)sqlite3_column_bytes(row, 0);
    unsigned long long size = ZSTD_getFrameContentSize(packed, packed_size);
    if (size > MOST_RECORD_BYTES) {
        sy_stop_damaged(archive, "an article's record cannot be read");
        return NULL;
    }
    sayso_result *result = NULL;
    sayso_error error;
    char *json = malloc(size + 1);
    ZSTD_DCtx *context = ZSTD_createDCtx();
    bool ready = json && context;
    if (ready &&
        (ZSTD_isError(ZSTD_DCtx_refPrefix(context, text, (size_t)sqlite3_column_bytes(row, 1))) ||
         ZSTD_decompressDCtx(context, json, size, packed, packed_size) != size))
        sy_stop_damaged(archive, "an article's record does not fit its text");
    else if (ready && sayso_result_from_json(json, size, &result, &error) &&
             error.status != SAYSO_ERROR_MEMORY)
        sy_stop_damaged(archive, error.message);
    if (!result)
        sy_stop_out_of_memory(archive); /* unless a failure stands already */
    ZSTD_freeDCtx(context);
    free(json);
    return result;
}

sayso_result *sy_load_result(sayso_archive *archive, int64_t article, uint32_t version) {
    sqlite3_stmt *row = SY_SQL(archive,
                               "SELECT record, text FROM version WHERE article_id = ?1 "
                               "AND ?2 IN (0, number) ORDER BY number DESC",
                               sy_int(article), sy_int(version));
    sayso_result *result = NULL;
    if (sy_next(archive, row))
        result = unpack(archive, row);
    else if (version)
        sy_stop(archive, SAYSO_ERROR_NOT_FOUND, "%s: there is no version %u of article %lld",
                archive->path, version, (long long)article);
    else
        sy_stop(archive, SAYSO_ERROR_NOT_FOUND, "%s: there is no article %lld", archive->path,
                (long long)article);
    sqlite3_reset(row);
    return result;
}

/* A later ingest may have kept more columns than the record has. */
static void load_extra(sayso_archive *archive, int64_t article, sy_document *document) {
    sy_arena *arena = &document->arena;
    SY_LIST(sayso_extra) extra = {0};
    sqlite3_stmt *rows =
        SY_SQL(archive, "SELECT name, value FROM extra WHERE article_id = ? ORDER BY rowid",
               sy_int(article));
    while (sy_next(archive, rows))
        SY_PUSH(arena, extra,
                (sayso_extra){sy_column_copy(arena, rows, 0), sy_column_copy(arena, rows, 1)});
    document->result.article.extra = extra.items;
    document->result.article.extra_count = extra.count;
    archive->scratch.failed |= arena->failed;
}

sayso_status sayso_archive_article(sayso_archive *archive, int64_t article, uint32_t version,
                                   sayso_result **result, sayso_error *error) {
    *result = sy_load_result(archive, article, version);
    if (*result && !version)
        load_extra(archive, article, (sy_document *)*result);
    sayso_status status = sy_end(archive, error);
    if (status) {
        sayso_result_free(*result);
        *result = NULL;
    }
    return status;
}
