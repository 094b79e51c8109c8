/* Who may talk to the server. Any page in the user's browser can send requests to loopback, so the
 * Host header must be a name of ours, which defeats DNS rebinding, and the page must be our own.
 * Any account on this machine can connect too, so a client must bear the token or, without one, be
 * the same user. */
#include <arpa/inet.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "serve/exchange.h"
#include "serve/peer.h"

typedef enum { NOT_AN_ADDRESS, LOOPBACK, OTHER_ADDRESS } address_kind;

static address_kind kind_of(const char *text) {
    struct in_addr four;
    struct in6_addr six;
    if (inet_pton(AF_INET, text, &four) == 1)
        return ntohl(four.s_addr) >> 24 == 127 ? LOOPBACK : OTHER_ADDRESS;
    if (inet_pton(AF_INET6, text, &six) == 1)
        return IN6_IS_ADDR_LOOPBACK(&six) ? LOOPBACK : OTHER_ADDRESS;
    return NOT_AN_ADDRESS;
}

static bool is_sound_token(const char *token) {
    size_t size = 0;
    while (token[size] > ' ' && token[size] <= '~')
        size++;
    return !token[size] && size >= SERVE_LEAST_TOKEN_BYTES && size <= SERVE_MAX_TOKEN_BYTES;
}

sayso_status serve_vet_settings(const serve_settings *settings, sayso_error *error) {
    address_kind kind = kind_of(settings->address);
    if (kind == NOT_AN_ADDRESS)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT,
                       "--host needs an IP address such as 127.0.0.1, not \"%s\"",
                       settings->address);
    if (settings->token && !is_sound_token(settings->token))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT,
                       "a token needs %d to %d ASCII characters, and no blanks",
                       SERVE_LEAST_TOKEN_BYTES, SERVE_MAX_TOKEN_BYTES);
    if (!settings->token && (kind != LOOPBACK || settings->name_count))
        return sy_fail(error, SAYSO_ERROR_ARGUMENT,
                       "other machines can reach %s, so it needs a token: set SAYSO_TOKEN, or "
                       "give --token-file or --token",
                       kind != LOOPBACK ? settings->address : settings->names[0]);
    return SAYSO_OK;
}

/* Any port will do, since a tunnel or a container may change it. */
static bool is_our_host(const serve_settings *settings, const char *host) {
    bool bracketed = host[0] == '[';
    size_t size = strcspn(host + bracketed, bracketed ? "]" : ":");
    char name[256];
    if (size >= sizeof name || (bracketed && !host[size + 1]))
        return false;
    const char *port = host + size + (bracketed ? 2 : 0);
    if (*port && (*port != ':' || port[1 + strspn(port + 1, "0123456789")]))
        return false;
    memcpy(name, host + bracketed, size);
    name[size] = '\0';
    for (uint32_t i = 0; i < settings->name_count; i++)
        if (!strcasecmp(name, settings->names[i]))
            return true;
    address_kind kind = kind_of(name);
    return !strcasecmp(name, "localhost") || kind == LOOPBACK ||
           (kind == OTHER_ADDRESS && kind_of(settings->address) == OTHER_ADDRESS);
}

/* https is the origin of a page that came through a proxy. */
static bool is_our_origin(const char *origin, const char *host) {
    return (!strncmp(origin, "http://", 7) && !strcasecmp(origin + 7, host)) ||
           (!strncmp(origin, "https://", 8) && !strcasecmp(origin + 8, host));
}

/* Takes the same time wherever the two differ. */
static bool bears_token(const char *authorization, const char *token) {
    if (!authorization || strncasecmp(authorization, "Bearer ", 7))
        return false;
    const char *given = authorization + 7;
    size_t given_size = strlen(given), size = strlen(token);
    volatile unsigned difference = given_size != size;
    for (size_t i = 0; i < given_size; i++)
        difference |= (unsigned char)(given[i] ^ token[i % size]);
    return !difference;
}

bool serve_admit(serve_exchange *exchange) {
    const serve_settings *settings = exchange->settings;
    if (!exchange->host || !is_our_host(settings, exchange->host))
        return serve_refuse(exchange, 403, "wrong_host",
                            "this server does not answer to that name (see --allow-host)");
    /* A link from elsewhere may open the application's files, which hold nothing of the user's. */
    bool api = serve_is_api(exchange);
    const char *site = api ? exchange->fetch_site : NULL;
    if ((exchange->origin && !is_our_origin(exchange->origin, exchange->host)) ||
        (site && strcmp(site, "same-origin") && strcmp(site, "none")))
        return serve_refuse(exchange, 403, "wrong_origin", "requests from other sites are refused");
    if (api && settings->token && !bears_token(exchange->authorization, settings->token))
        return serve_refuse(exchange, 401, "token_needed", "this server needs its token");
    if (api && !settings->token && !serve_peer_is_own_user(exchange->socket))
        return serve_refuse(
            exchange, 403, "wrong_user",
            "this server answers only the user who started it; to let in others, or "
            "a proxy, start it with a token");
    return true;
}
