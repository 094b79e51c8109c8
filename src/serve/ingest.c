/* The route that adds a file's articles to the archive. */
#include <inttypes.h>

#include "serve/upload.h"

enum { BATCH_ARTICLES = 100, BATCH_BYTES = 8 * 1024 * 1024 };

typedef struct {
    serve_exchange *exchange;
    sayso_result *batch[BATCH_ARTICLES];
    size_t count, bytes;
    uint64_t added, updated, unchanged, copies, not_english;
} ingestion;

/* The archive is made only once there is an article to put in it. */
static bool wanted(void *context, const sayso_article *article) {
    ingestion *self = context;
    serve_exchange *exchange = self->exchange;
    sayso_error error;
    bool stored;
    if (!serve_open_archive(exchange, SAYSO_ARCHIVE_CREATE) ||
        !serve_succeeded(exchange, sayso_archive_has(exchange->archive, article, &stored, &error),
                         &error))
        return false;
    self->unchanged += stored;
    return !stored;
}

static void count_outcome(ingestion *self, sayso_stored outcome, const sayso_result *result) {
    self->unchanged += !outcome.added;
    if (!outcome.added)
        return;
    self->added += outcome.version == 1;
    self->updated += outcome.version > 1;
    self->copies += outcome.copy;
    self->not_english += !result->english;
}

/* Empties the batch, into the archive unless the exchange has failed. */
static void store_batch(ingestion *self) {
    serve_exchange *exchange = self->exchange;
    sayso_stored outcomes[BATCH_ARTICLES];
    sayso_error error;
    bool stored = self->count && exchange->status == 200 &&
                  serve_succeeded(exchange,
                                  sayso_archive_add(exchange->archive,
                                                    (const sayso_result *const *)self->batch,
                                                    self->count, outcomes, &error),
                                  &error);
    for (size_t i = 0; i < self->count; i++) {
        if (stored)
            count_outcome(self, outcomes[i], self->batch[i]);
        sayso_result_free(self->batch[i]);
    }
    self->count = self->bytes = 0;
}

static void take(void *context, sayso_result *result) {
    ingestion *self = context;
    self->batch[self->count++] = result;
    self->bytes += result->article.text_size;
    if (self->count == BATCH_ARTICLES || self->bytes >= BATCH_BYTES)
        store_batch(self);
}

void serve_add_articles(serve_exchange *exchange) {
    ingestion self = {.exchange = exchange};
    serve_upload upload = {exchange, exchange->settings->jobs, wanted, take, &self};
    serve_read_upload(&upload);
    store_batch(&self);
    if (exchange->status != 200)
        return;
    sy_buffer_format(&exchange->reply,
                     "{\"added\":%" PRIu64 ",\"updated\":%" PRIu64 ",\"unchanged\":%" PRIu64
                     ",\"copies\":%" PRIu64 ",\"not_english\":%" PRIu64 ",",
                     self.added, self.updated, self.unchanged, self.copies, self.not_english);
    serve_add_messages(&upload);
    sy_buffer_add_byte(&exchange->reply, '}');
}
