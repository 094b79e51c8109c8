/* Analysing stored articles again, a batch to a transaction. */
#include "archive/store/outdated.h"
#include "pipeline/pipeline.h"

enum { BATCH = 64, BATCH_BYTES = 4 * 1024 * 1024 };

typedef struct {
    sayso_archive *archive;
    const char *model;
    sy_pipeline pipeline;
    int64_t after; /* the last article that was offered */
    sy_analysis batch[BATCH];
    uint32_t offered, taken;
    sayso_error failure;
} reanalysis;

static bool take(void *context, sayso_result *result) {
    reanalysis *self = context;
    self->batch[self->taken++].result = result;
    return true;
}

static bool skip(void *context, const sayso_error *error) {
    ((reanalysis *)context)->failure = *error;
    return false;
}

static void analyze_batch(reanalysis *self) {
    self->offered = self->taken = 0;
    for (size_t bytes = 0; self->offered < BATCH && bytes < BATCH_BYTES && !self->failure.status;) {
        sy_analysis old;
        sy_outdated_next(self->archive, self->model, self->after, &old, &self->failure);
        if (!old.result)
            break;
        self->after = old.article;
        self->batch[self->offered++] = (sy_analysis){old.article, old.version, NULL};
        bytes += old.result->article.text_size;
        sy_pipeline_offer(&self->pipeline, &old.result->article);
        sayso_result_free(old.result);
    }
    sy_pipeline_drain(&self->pipeline);
}

/* False when the work is at an end. */
static bool renew_batch(reanalysis *self, uint64_t *done) {
    analyze_batch(self);
    if (self->taken && !self->failure.status)
        sy_outdated_replace(self->archive, self->batch, self->taken, done, &self->failure);
    for (uint32_t i = 0; i < self->taken; i++)
        sayso_result_free(self->batch[i].result);
    return self->taken && !self->failure.status;
}

sayso_status sayso_archive_reanalyze(sayso_archive *archive, const sayso_model *model,
                                     const sayso_reanalysis *options, uint64_t *count,
                                     sayso_error *error) {
    sayso_reanalysis chosen = options ? *options : (sayso_reanalysis){0};
    reanalysis self = {.archive = archive,
                       .model = chosen.all ? NULL : sayso_model_hash(model),
                       .pipeline = {.take = take, .skip = skip, .context = &self}};
    uint64_t done = 0, total = 0;
    if (!sy_outdated_count(archive, self.model, &total, &self.failure) &&
        !sy_pipeline_start(&self.pipeline, model, chosen.jobs, &self.failure)) {
        while (renew_batch(&self, &done))
            if (chosen.progress &&
                !chosen.progress(chosen.context, done, total > done ? total : done))
                break;
        sy_pipeline_finish(&self.pipeline);
    }
    if (count)
        *count = done;
    if (self.failure.status && error)
        *error = self.failure;
    return self.failure.status;
}
