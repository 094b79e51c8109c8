/* The storing thread: it takes a batch when that is full, or has waited long enough. */
#include "cli/storer.h"

#include <stdlib.h>
#include <time.h>

enum { BATCH_TEXT_BYTES = 2 * 1024 * 1024, MOST_WAIT_SECONDS = 2 };

static bool is_full(const cli_storer *self) {
    return self->filling->count >= self->batch_size || self->filling->bytes >= BATCH_TEXT_BYTES;
}

/* Called with the lock held. Empty only at the end. */
static cli_batch *next_batch(cli_storer *self) {
    while (!self->filling->count && !self->closing)
        pthread_cond_wait(&self->changed, &self->lock);
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += MOST_WAIT_SECONDS;
    while (!is_full(self) && !self->closing)
        if (pthread_cond_timedwait(&self->changed, &self->lock, &deadline))
            break;
    cli_batch *batch = self->filling;
    self->filling = &self->batches[batch == self->batches];
    pthread_cond_broadcast(&self->changed);
    return batch;
}

static void empty(cli_batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        sayso_result_free(batch->results[i]);
    batch->count = batch->bytes = 0;
}

static sayso_error store(cli_storer *self, cli_batch *batch) {
    sayso_error error = {0};
    sayso_archive_add(self->archive, (const sayso_result *const *)batch->results, batch->count,
                      self->outcomes, &error);
    for (size_t i = 0; i < batch->count && !error.status; i++) {
        const sayso_stored *outcome = &self->outcomes[i];
        self->unchanged += !outcome->added;
        self->added += outcome->added && outcome->version == 1;
        self->versions += outcome->added && outcome->version > 1;
        self->copies += outcome->copy && outcome->version == 1;
    }
    empty(batch);
    return error;
}

static void *work(void *context) {
    cli_storer *self = context;
    pthread_mutex_lock(&self->lock);
    for (cli_batch *batch; !self->failure.status && (batch = next_batch(self))->count;) {
        pthread_mutex_unlock(&self->lock);
        sayso_error error = store(self, batch);
        pthread_mutex_lock(&self->lock);
        self->failure = error;
    }
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

cli_storer *cli_storer_start(sayso_archive *archive, size_t batch_size) {
    cli_storer *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->archive = archive;
    self->batch_size = batch_size;
    self->filling = self->batches;
    if (pthread_mutex_init(&self->lock, NULL) || pthread_cond_init(&self->changed, NULL) ||
        pthread_create(&self->thread, NULL, work, self)) {
        free(self);
        return NULL;
    }
    return self;
}

bool cli_storer_take(cli_storer *storer, sayso_result *result) {
    pthread_mutex_lock(&storer->lock);
    while (is_full(storer) && !storer->failure.status)
        pthread_cond_wait(&storer->changed, &storer->lock);
    bool working = !storer->failure.status;
    if (working) {
        storer->filling->results[storer->filling->count++] = result;
        storer->filling->bytes += result->article.text_size;
        if (storer->filling->count == 1 || is_full(storer))
            pthread_cond_broadcast(&storer->changed);
    }
    pthread_mutex_unlock(&storer->lock);
    if (!working)
        sayso_result_free(result);
    return working;
}

void cli_storer_finish(cli_storer *storer) {
    pthread_mutex_lock(&storer->lock);
    storer->closing = true;
    pthread_cond_broadcast(&storer->changed);
    pthread_mutex_unlock(&storer->lock);
    pthread_join(storer->thread, NULL);
    empty(storer->filling);
    pthread_cond_destroy(&storer->changed);
    pthread_mutex_destroy(&storer->lock);
}
