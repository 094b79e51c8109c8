/* Analysing stored articles again, a batch to a transaction. */

#include "archive/store/store.h"

enum { BATCH = 64, BATCH_BYTES = 4 * 1024 * 1024 };

/* Of an article, where ?1 is a model's hash, or NULL to take them all. */
#define OUTDATED "(?1 IS NULL OR model IS NOT ?1 OR release != '" SAYSO_VERSION "')"

typedef struct {
    int64_t article, version;
    sayso_result *result;
} job;

typedef struct {
    sayso_archive *archive;
    sayso_pool *pool;
    sy_value model; /* NULL to take every article */
    int64_t after;  /* the last article handed out */
    job jobs[BATCH];
    uint32_t count;
} batch;

static void take_result(batch *self) {
    sayso_result *result = NULL;
    void *tag = NULL;
    sayso_error error;
    if (sayso_pool_next(self->pool, &result, &tag, &error))
        sy_stop(self->archive, error.status, "%s", error.message);
    else
        ((job *)tag)->result = result;
}

static void analyze_batch(batch *self) {
    sayso_archive *archive = self->archive;
    sy_begin_read(archive);
    sqlite3_stmt *rows = SY_SQL(
        archive, "SELECT id, version FROM article WHERE id > ?2 AND " OUTDATED " ORDER BY id",
        self->model, sy_int(self->after));
    size_t bytes = 0;
    for (self->count = 0; self->count < BATCH && bytes < BATCH_BYTES && sy_next(archive, rows);) {
        job *next = &self->jobs[self->count++];
        *next = (job){.article = sy_column(rows, 0), .version = sy_column(rows, 1)};
        self->after = next->article;
        sayso_result *old = sy_load_result(archive, next->article, 0);
        sayso_error error;
        if (old && sayso_pool_submit(self->pool, &old->article, next, &error))
            sy_stop(archive, error.status, "%s", error.message);
        bytes += old ? old->article.text_size : 0;
        sayso_result_free(old);
        while (sayso_pool_full(self->pool))
            take_result(self);
    }
    while (sayso_pool_pending(self->pool))
        take_result(self);
}

/* Another writer may have changed or removed an article while it was being analysed. */
static uint32_t store_batch(batch *self) {
    sayso_archive *archive = self->archive;
    uint32_t stored = 0;
    sy_begin_write(archive);
    for (const job *done = self->jobs; done < self->jobs + self->count; done++) {
        if (!SY_NUMBER(archive, "SELECT 1 FROM article WHERE id = ? AND version = ?",
                       sy_int(done->article), sy_int(done->version)))
            continue;
        sy_value record = sy_pack_record(archive, done->result);
        SY_RUN(archive, "UPDATE version SET record = ? WHERE article_id = ? AND number = ?", record,
               sy_int(done->article), sy_int(done->version));
        sy_store_analysis(archive, done->article, done->result);
        stored++;
    }
    sy_index_again(archive);
    return stored;
}

sayso_status sayso_archive_reanalyze(sayso_archive *archive, const sayso_model *model,
                                     const sayso_reanalysis *options, uint64_t *count,
                                     sayso_error *error) {
    sayso_reanalysis chosen = options ? *options : (sayso_reanalysis){0};
    batch self = {.archive = archive, .model = sy_str(chosen.all ? NULL : sayso_model_hash(model))};
    sy_begin_write(archive);
    uint64_t done = 0, total = (uint64_t)SY_NUMBER(
                           archive, "SELECT count(*) FROM article WHERE " OUTDATED, self.model);
    sayso_status status = sy_end(archive, error);
    if (!status)
        status = sayso_pool_new(model, chosen.jobs, &self.pool, error);
    while (!status) {
        analyze_batch(&self);
        status = sy_end(archive, error);
        if (!status && self.count) {
            uint32_t stored = store_batch(&self);
            status = sy_end(archive, error);
            done += status ? 0 : stored;
        }
        for (uint32_t i = 0; i < self.count; i++)
            sayso_result_free(self.jobs[i].result);
        if (status || !self.count ||
            (chosen.progress && !chosen.progress(chosen.context, done, SY_MAX(total, done))))
            break;
    }
    sayso_pool_free(self.pool);
    if (count)
        *count = done;
    return status;
}
