/* The route that adds a file's articles to the archive. */
#include "base/json.h"
#include "pipeline/ingestion.h"
#include "serve/upload.h"

typedef struct {
    serve_exchange *exchange;
    sy_ingestion *store; /* NULL until there is an article, so that a bad file makes no archive */
} addition;

static bool wanted(void *context, const sayso_article *article) {
    addition *self = context;
    sayso_error error;
    if (!self->store && !serve_succeeded(self->exchange,
                                         sy_ingestion_start(self->exchange->settings->db, -1,
                                                            SY_DEFAULT_BATCH, &self->store, &error),
                                         &error))
        return false;
    return sy_ingestion_wants(self->store, article);
}

static bool take(void *context, sayso_result *result) {
    return sy_ingestion_take(((addition *)context)->store, result);
}

void serve_add_articles(serve_exchange *exchange) {
    addition self = {exchange};
    serve_upload upload = {exchange, exchange->settings->jobs, wanted, take, &self};
    const serve_file *file = serve_need_file(exchange, "file");
    bool read = file && serve_begin_upload(&upload) && serve_read_upload(&upload, file);
    sy_ingestion_counts counts;
    sayso_error error;
    if (!self.store ||
        !serve_succeeded(exchange, sy_ingestion_finish(self.store, read, &counts, &error),
                         &error) ||
        !read)
        return;
    sy_buffer *out = &exchange->reply;
    sy_json_open_object(out, NULL);
    sy_json_add_integer(out, "added", counts.added);
    sy_json_add_integer(out, "updated", counts.versions);
    sy_json_add_integer(out, "unchanged", counts.unchanged);
    sy_json_add_integer(out, "copies", counts.added_copies + counts.version_copies);
    sy_json_add_integer(out, "not_english", counts.not_english);
    serve_add_messages(&upload);
    sy_json_close_object(out);
}
