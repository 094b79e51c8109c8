#include "pipeline/ingestion.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "base/error.h"

enum { BATCH_TEXT_BYTES = 2 * 1024 * 1024, MOST_WAIT_SECONDS = 2, STACK_BYTES = 8 * 1024 * 1024 };

typedef struct {
    sayso_result *results[SY_LARGEST_BATCH];
    size_t count, bytes;
} batch;

struct sy_ingestion {
    sayso_archive *asker; /* the caller's, which asks what is stored while the thread writes */
    int64_t passed;

    sayso_archive *writer; /* the thread's, as are the next two */
    sy_ingestion_counts counts;
    sayso_stored outcomes[SY_LARGEST_BATCH];

    size_t batch_size;
    pthread_t thread;
    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    batch batches[2], *filling;
    sayso_error failure;
    bool closing;
};

static bool is_full(const sy_ingestion *self) {
    return self->filling->count >= self->batch_size || self->filling->bytes >= BATCH_TEXT_BYTES;
}

/* Waits, with the lock held, until a batch is full or old enough. Empty only at the end. */
static batch *next_batch(sy_ingestion *self) {
    while (!self->filling->count && !self->closing)
        pthread_cond_wait(&self->changed, &self->lock);
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += MOST_WAIT_SECONDS;
    while (!is_full(self) && !self->closing)
        if (pthread_cond_timedwait(&self->changed, &self->lock, &deadline))
            break;
    batch *full = self->filling;
    self->filling = &self->batches[full == self->batches];
    pthread_cond_broadcast(&self->changed);
    return full;
}

static void empty(batch *done) {
    for (size_t i = 0; i < done->count; i++)
        sayso_result_free(done->results[i]);
    done->count = done->bytes = 0;
}

static void count(sy_ingestion_counts *counts, sayso_stored outcome, const sayso_result *result) {
    counts->unchanged += !outcome.added;
    if (!outcome.added)
        return;
    counts->added += outcome.version == 1;
    counts->versions += outcome.version > 1;
    counts->added_copies += outcome.copy && outcome.version == 1;
    counts->version_copies += outcome.copy && outcome.version > 1;
    counts->not_english += !result->english;
}

static sayso_error store(sy_ingestion *self, batch *full) {
    sayso_error error = {0};
    sayso_archive_add(self->writer, (const sayso_result *const *)full->results, full->count,
                      self->outcomes, &error);
    for (size_t i = 0; i < full->count && !error.status; i++)
        count(&self->counts, self->outcomes[i], full->results[i]);
    empty(full);
    return error;
}

static void *work(void *context) {
    sy_ingestion *self = context;
    pthread_mutex_lock(&self->lock);
    for (batch *full; !self->failure.status && (full = next_batch(self))->count;) {
        pthread_mutex_unlock(&self->lock);
        sayso_error error = store(self, full);
        pthread_mutex_lock(&self->lock);
        self->failure = error;
    }
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static sayso_status start_thread(sy_ingestion *self, sayso_error *error) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(&self->thread, &attributes, work, self);
    pthread_attr_destroy(&attributes);
    return failure ? sy_fail(error, SAYSO_ERROR_MEMORY, "cannot start a thread") : SAYSO_OK;
}

static sayso_status open_handle(const char *path, sayso_archive_mode mode, int64_t wait_ms,
                                sayso_archive **archive, sayso_error *error) {
    sayso_status status = sayso_archive_open(path, mode, archive, error);
    if (!status && wait_ms >= 0)
        sayso_archive_set_wait(*archive, (uint32_t)wait_ms);
    return status;
}

static void release(sy_ingestion *self) {
    empty(self->filling);
    sayso_archive_close(self->asker);
    sayso_archive_close(self->writer);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

sayso_status sy_ingestion_start(const char *path, int64_t wait_ms, size_t batch_size,
                                sy_ingestion **ingestion, sayso_error *error) {
    *ingestion = NULL;
    sy_ingestion *self = calloc(1, sizeof *self);
    if (!self)
        return sy_out_of_memory(error);
    self->batch_size = batch_size;
    self->filling = self->batches;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    sayso_status status = open_handle(path, SAYSO_ARCHIVE_CREATE, wait_ms, &self->writer, error);
    if (!status)
        status = open_handle(path, SAYSO_ARCHIVE_WRITE, wait_ms, &self->asker, error);
    if (!status)
        status = start_thread(self, error);
    if (status)
        release(self);
    else
        *ingestion = self;
    return status;
}

/* A failure to look is reported by the thread, which looks again. */
bool sy_ingestion_wants(sy_ingestion *ingestion, const sayso_article *article) {
    bool stored = false;
    sayso_archive_offer(ingestion->asker, article, &stored, NULL);
    ingestion->passed += stored;
    return !stored;
}

bool sy_ingestion_take(sy_ingestion *ingestion, sayso_result *result) {
    pthread_mutex_lock(&ingestion->lock);
    while (is_full(ingestion) && !ingestion->failure.status)
        pthread_cond_wait(&ingestion->changed, &ingestion->lock);
    bool working = !ingestion->failure.status;
    if (working) {
        batch *filling = ingestion->filling;
        filling->results[filling->count++] = result;
        filling->bytes += result->article.text_size;
        if (filling->count == 1 || is_full(ingestion))
            pthread_cond_broadcast(&ingestion->changed);
    }
    pthread_mutex_unlock(&ingestion->lock);
    if (!working)
        sayso_result_free(result);
    return working;
}

sayso_status sy_ingestion_finish(sy_ingestion *ingestion, bool read_to_the_end,
                                 sy_ingestion_counts *counts, sayso_error *error) {
    pthread_mutex_lock(&ingestion->lock);
    ingestion->closing = true;
    pthread_cond_broadcast(&ingestion->changed);
    pthread_mutex_unlock(&ingestion->lock);
    pthread_join(ingestion->thread, NULL);
    uint64_t reverted = 0;
    if (read_to_the_end && !ingestion->failure.status)
        sayso_archive_settle(ingestion->asker, &reverted, &ingestion->failure);
    *counts = ingestion->counts;
    counts->versions += (int64_t)reverted;
    counts->unchanged += ingestion->passed - (int64_t)reverted;
    sayso_status status = ingestion->failure.status;
    if (status && error)
        *error = ingestion->failure;
    release(ingestion);
    return status;
}
