/* The open connections. Each holds one of a fixed number of threads, so when those run short, or
 * the server stops, the ones whose clients have fallen silent are cut. */
#ifndef SERVE_CONNECTIONS_H
#define SERVE_CONNECTIONS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { SERVE_THREADS = 128, SERVE_DESCRIPTORS = 4096 };

typedef struct {
    int socket, client_port;
    bool in_hand;                     /* its request has reached us, headers and all */
    _Atomic int64_t waiting_since_ms; /* 0 while it is the server that works */
} serve_connection;

typedef struct {
    atomic_bool stopping;
    atomic_int server_port;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    serve_connection by_socket[SERVE_DESCRIPTORS];
    int busy_threads, in_hand;
} serve_connections;

/* Starts a watching thread, which lasts as long as the process. */
bool serve_connections_start(serve_connections *connections);
/* Returns once every request in hand has been answered or cut. */
void serve_connections_stop(serve_connections *connections);
/* A thread has taken a connection (1), or is done with one (-1). */
void serve_connections_count(serve_connections *connections, int change);

/* For a request whose headers have arrived. NULL if the client has gone. */
serve_connection *serve_connection_take(serve_connections *connections, const char *client_address,
                                        int client_port);
void serve_connection_release(serve_connections *connections, serve_connection *connection);
/* Call before each read and write: the client's silence counts from here. */
void serve_connection_waits(serve_connection *connection);
void serve_connection_works(serve_connection *connection);

#endif
