/* One request and its reply, and the steps that lead from one to the other. */
#ifndef SERVE_EXCHANGE_H
#define SERVE_EXCHANGE_H

#include <stdatomic.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "serve/serve.h"

#define SERVE_CSV "text/csv; charset=utf-8"
#define SERVE_HTML "text/html; charset=utf-8"

typedef struct {
    const char *name, *value;
    bool taken;
} serve_parameter;

typedef struct {
    const char *role; /* the name of its part of a form; "file" for a whole body */
    const char *name;
    const char *encoding; /* the part's charset, or NULL */
    const char *bytes;
    size_t size;
    bool taken;
} serve_file;

typedef struct serve_route serve_route;

typedef struct {
    const serve_settings *settings;
    const atomic_bool *stopping;
    sy_arena arena;

    int socket;
    const char *method, *path;
    const char *host, *origin, *fetch_site, *authorization; /* headers; NULL where missing */
    SY_LIST(serve_parameter) parameters;
    sy_buffer body;
    SY_LIST(serve_file) files; /* within the body */
    const serve_route *route;
    int64_t number;         /* what stood for the route's # */
    sayso_archive *archive; /* opened on demand, and closed with the exchange */

    int status;
    const char *type; /* NULL for JSON */
    sy_buffer reply;
    char allow[32]; /* the path's methods, where another was used */
} serve_exchange;

enum {
    SERVE_TAKES_FILE = 1, /* its body is a file to analyse, or a form of them */
    SERVE_TAKES_JSON = 2,
    SERVE_WRITES = 4
};

struct serve_route {
    const char *method, *path; /* # stands for a number */
    unsigned traits;
    void (*handle)(serve_exchange *exchange);
};

/* ---- Steps. False means that the reply is settled. ---- */

/* The checks on Host, Origin, and the token or else the user. */
bool serve_admit(serve_exchange *exchange);
bool serve_is_api(const serve_exchange *exchange);
void serve_asset(serve_exchange *exchange);
bool serve_find_route(serve_exchange *exchange);
bool serve_read_parameters(serve_exchange *exchange, const char *query_string);
bool serve_find_files(serve_exchange *exchange, const char *content_type);

/* ---- For handlers ---- */

/* Replaces the reply with an error, and returns false. */
bool serve_refuse(serve_exchange *exchange, int status, const char *code, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Likewise, unless the status is SAYSO_OK. */
bool serve_succeeded(serve_exchange *exchange, sayso_status status, const sayso_error *error);
/* The value of the next parameter of this name that was not yet taken, or NULL. */
const char *serve_take(serve_exchange *exchange, const char *name);
/* All the values of a parameter that may be repeated. */
const char *const *serve_take_each(serve_exchange *exchange, const char *name, uint32_t *count);
/* Leaves `*number` alone where the parameter is missing. */
bool serve_take_number(serve_exchange *exchange, const char *name, uint32_t *number);
/* Takes a parameter that is one of two words, by default the first. */
bool serve_take_choice(serve_exchange *exchange, const char *name, const char *first,
                       const char *second, bool *is_second);
/* The next file of this role that was not yet taken, or NULL. */
const serve_file *serve_take_file(serve_exchange *exchange, const char *role);
/* The same, but the lack of one refuses the exchange. */
const serve_file *serve_need_file(serve_exchange *exchange, const char *role);
/* Refuses any parameter or file that was not taken. */
bool serve_took_all(serve_exchange *exchange);
bool serve_open_archive(serve_exchange *exchange, sayso_archive_mode mode);
/* Replies with an archive's answer, and frees it. */
void serve_answer(serve_exchange *exchange, const void *answer);
/* Replies with a file of this media type, and frees it. */
void serve_document(serve_exchange *exchange, const char *type, char *bytes, size_t size);
/* Adds an article's JSON record to the reply. */
bool serve_add_record(serve_exchange *exchange, const char *key, const sayso_result *result);
/* Adds JSON Lines to the reply as an array, and frees them. */
void serve_add_lines(serve_exchange *exchange, const char *key, char *lines);

/* ---- Handlers ---- */

void serve_status(serve_exchange *exchange);
void serve_overview(serve_exchange *exchange);
void serve_search(serve_exchange *exchange);
void serve_sample(serve_exchange *exchange);
void serve_trace(serve_exchange *exchange);
void serve_audit(serve_exchange *exchange);
void serve_evidence(serve_exchange *exchange);
void serve_sources(serve_exchange *exchange);
void serve_source(serve_exchange *exchange);
void serve_articles(serve_exchange *exchange);
void serve_article(serve_exchange *exchange);
void serve_article_diff(serve_exchange *exchange);
void serve_corrections(serve_exchange *exchange);

void serve_check(serve_exchange *exchange);
void serve_diff(serve_exchange *exchange);
void serve_add_articles(serve_exchange *exchange);
void serve_remove_article(serve_exchange *exchange);
void serve_correct(serve_exchange *exchange);
void serve_undo(serve_exchange *exchange);
void serve_strike(serve_exchange *exchange);

#endif
