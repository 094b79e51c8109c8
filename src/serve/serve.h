/* The web application's server, as `sayso serve` starts it. */
#ifndef SERVE_H
#define SERVE_H

#include "sayso.h"

enum {
    SERVE_DEFAULT_PORT = 8750,
    SERVE_DEFAULT_UPLOAD_MIB = 64,
    SERVE_LEAST_TOKEN_BYTES = 16,
    SERVE_MAX_TOKEN_BYTES = 512,
    SERVE_MAX_NAMES = 16,
    SERVE_MAX_DRAFT_STORIES = 100,
    SERVE_MAX_MESSAGES = 100, /* of each kind, about one upload; the rest are only counted */
    SERVE_MAX_JSON_BYTES = 1024 * 1024
};

/* Everything is borrowed, and must last until serve_stop returns. */
typedef struct {
    const char *address; /* IPv4 or IPv6, in digits */
    uint16_t port;       /* 0 for any that is free */
    const char *token;   /* NULL admits the user who runs the process, and nobody else */
    const char *names[SERVE_MAX_NAMES]; /* further host names that it answers to */
    uint32_t name_count;
    const char *db;
    bool read_only;
    size_t max_upload_bytes;
    uint32_t jobs; /* 0 for every core */
    const sayso_model *model;
    const sayso_style *style;
} serve_settings;

typedef struct serve_server serve_server;

/* Refuses settings that would open the archive to others without a token. It binds nothing. */
sayso_status serve_vet_settings(const serve_settings *settings, sayso_error *error);
/* Vets the settings, binds, and answers on its own threads. Once a process. */
sayso_status serve_start(const serve_settings *settings, serve_server **server, sayso_error *error);
uint16_t serve_port(const serve_server *server);
/* Waits for the requests in hand and refuses any more, so that the process can exit. */
void serve_stop(serve_server *server);

#endif
