#include "serve/connections.h"

#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>

enum {
    SPARE_THREADS = 16,
    SILENCE_WHEN_CROWDED_MS = 1000,
    SILENCE_WHEN_STOPPING_MS = 200,
    WATCH_EVERY_MS = 50,
    HOST_BYTES = 64
};

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void serve_connection_waits(serve_connection *connection) {
    connection->waiting_since_ms = now_ms();
}

void serve_connection_works(serve_connection *connection) { connection->waiting_since_ms = 0; }

/* One end's port, or -1 where the descriptor is no connected socket. */
static int port_of(int descriptor, bool far, char host[HOST_BYTES]) {
    struct sockaddr_storage storage;
    struct sockaddr *end = (struct sockaddr *)&storage;
    socklen_t size = sizeof storage;
    char port[8];
    if ((far ? getpeername(descriptor, end, &size) : getsockname(descriptor, end, &size)) ||
        (end->sa_family != AF_INET && end->sa_family != AF_INET6) ||
        getnameinfo(end, size, host, HOST_BYTES, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV))
        return -1;
    return (int)strtol(port, NULL, 10);
}

/* CivetWeb does not give out its sockets, so they are told by their ends. */
static int client_port_of(const serve_connections *self, int descriptor, char host[HOST_BYTES]) {
    return port_of(descriptor, false, host) == self->server_port ? port_of(descriptor, true, host)
                                                                 : -1;
}

void serve_connections_count(serve_connections *connections, int change) {
    pthread_mutex_lock(&connections->lock);
    connections->busy_threads += change;
    pthread_cond_broadcast(&connections->changed);
    pthread_mutex_unlock(&connections->lock);
}

/* Descriptors are handed out lowest first, so the search is short. */
serve_connection *serve_connection_take(serve_connections *connections, const char *client_address,
                                        int client_port) {
    for (int socket = 0; socket < SERVE_DESCRIPTORS; socket++) {
        char host[HOST_BYTES];
        if (client_port_of(connections, socket, host) != client_port ||
            strcmp(host, client_address))
            continue;
        pthread_mutex_lock(&connections->lock);
        connections->by_socket[socket] = (serve_connection){socket, client_port, .in_hand = true};
        connections->in_hand++;
        pthread_mutex_unlock(&connections->lock);
        return &connections->by_socket[socket];
    }
    return NULL;
}

void serve_connection_release(serve_connections *connections, serve_connection *connection) {
    pthread_mutex_lock(&connections->lock);
    *connection = (serve_connection){0};
    connections->in_hand--;
    pthread_cond_broadcast(&connections->changed);
    pthread_mutex_unlock(&connections->lock);
}

/* A client whose bytes lie unread is waiting for a thread, and is not silent. */
static void notice_newcomer(serve_connections *self, int socket, int64_t now) {
    char host[HOST_BYTES];
    int port = client_port_of(self, socket, host);
    if (port != self->by_socket[socket].client_port ||
        (port >= 0 && recv(socket, host, 1, MSG_PEEK | MSG_DONTWAIT) > 0))
        self->by_socket[socket] = (serve_connection){socket, port, false, port < 0 ? 0 : now};
}

/* Shutting a socket down wakes the thread that waits on it. */
static void cut_silent(serve_connections *self, int64_t silence_ms) {
    int64_t now = now_ms();
    for (int socket = 0; socket < SERVE_DESCRIPTORS; socket++) {
        if (!self->by_socket[socket].in_hand)
            notice_newcomer(self, socket, now);
        int64_t since = self->by_socket[socket].waiting_since_ms;
        if (since && now - since >= silence_ms)
            shutdown(socket, SHUT_RDWR);
    }
}

static void *watch(void *context) {
    serve_connections *self = context;
    for (;;) {
        pthread_mutex_lock(&self->lock);
        while (!self->stopping && self->busy_threads <= SERVE_THREADS - SPARE_THREADS)
            pthread_cond_wait(&self->changed, &self->lock);
        cut_silent(self, self->stopping ? SILENCE_WHEN_STOPPING_MS : SILENCE_WHEN_CROWDED_MS);
        pthread_mutex_unlock(&self->lock);
        nanosleep(&(struct timespec){.tv_nsec = WATCH_EVERY_MS * 1000000L}, NULL);
    }
    return NULL;
}

bool serve_connections_start(serve_connections *connections) {
    pthread_t thread;
    return !pthread_mutex_init(&connections->lock, NULL) &&
           !pthread_cond_init(&connections->changed, NULL) &&
           !pthread_create(&thread, NULL, watch, connections) && !pthread_detach(thread);
}

void serve_connections_stop(serve_connections *connections) {
    pthread_mutex_lock(&connections->lock);
    connections->stopping = true;
    pthread_cond_broadcast(&connections->changed);
    while (connections->in_hand)
        pthread_cond_wait(&connections->changed, &connections->lock);
    pthread_mutex_unlock(&connections->lock);
}
