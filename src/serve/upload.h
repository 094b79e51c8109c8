/* The pipeline as routes run it: on a request's files, which are written nowhere. */
#ifndef SERVE_UPLOAD_H
#define SERVE_UPLOAD_H

#include "serve/exchange.h"

typedef struct {
    SY_LIST(const char *) first; /* up to SERVE_MAX_MESSAGES */
    uint64_t count;
} serve_messages;

/* The two functions are as in sy_pipeline, and may end the work by refusing the exchange. */
typedef struct {
    serve_exchange *exchange;
    uint32_t jobs;
    bool (*wanted)(void *context, const sayso_article *article);
    bool (*take)(void *context, sayso_result *result);
    void *context;

    sayso_read_options options;
    serve_messages problems, notices;
} serve_upload;

/* Takes the reader's parameters. They must be the last of the request's parameters and files. */
bool serve_begin_upload(serve_upload *upload);
/* A file without one readable article is refused. */
bool serve_read_upload(serve_upload *upload, const serve_file *file);
/* Adds "skipped", "problems" and "notices" to the reply's open object. */
void serve_add_messages(const serve_upload *upload);

/* The stories of a draft, which are held in memory. Starts from zero. */
typedef struct {
    serve_exchange *exchange;
    sayso_result *results[SERVE_MAX_DRAFT_STORIES];
    uint32_t count, seen;
    size_t text_bytes;
} serve_draft;

/* Sets the upload's functions, and reads. Free the draft whatever this returns. */
bool serve_read_draft(serve_upload *upload, const serve_file *file, serve_draft *draft);
void serve_draft_free(serve_draft *draft);

#endif
