/* Reading and analysing the file in a request's body, without writing it anywhere. */
#ifndef SERVE_UPLOAD_H
#define SERVE_UPLOAD_H

#include "serve/exchange.h"

typedef struct {
    SY_LIST(const char *) first; /* up to SERVE_MAX_MESSAGES */
    uint64_t count;
} serve_messages;

/* The two functions end the work by refusing the exchange. */
typedef struct {
    serve_exchange *exchange;
    uint32_t jobs;
    /* False passes over the article without analysing it. */
    bool (*wanted)(void *context, const sayso_article *article);
    /* Gets each result in order, and owns it. */
    void (*take)(void *context, sayso_result *result);
    void *context;

    serve_messages problems, notices;
    uint64_t read;
} serve_upload;

/* Takes the reader's parameters, which must be the last. A file without one readable article is
 * refused. */
bool serve_read_upload(serve_upload *upload);
/* Appends the members "skipped", "problems" and "notices" of a JSON object. */
void serve_add_messages(const serve_upload *upload);

#endif
