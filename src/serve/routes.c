/* Which handler answers which request. docs/serve.md describes each route. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "serve/exchange.h"

static const serve_route routes[] = {
    {"GET", "/api/v1/status", 0, serve_status},
    {"POST", "/api/v1/check", SERVE_TAKES_FILE, serve_check},
    {"POST", "/api/v1/diff", SERVE_TAKES_FILE, serve_diff},
    {"GET", "/api/v1/overview", 0, serve_overview},
    {"GET", "/api/v1/articles", 0, serve_articles},
    {"POST", "/api/v1/articles", SERVE_TAKES_FILE | SERVE_WRITES, serve_add_articles},
    {"GET", "/api/v1/articles/#", 0, serve_article},
    {"GET", "/api/v1/articles/#/diff", 0, serve_article_diff},
    {"DELETE", "/api/v1/articles/#", SERVE_WRITES, serve_remove_article},
    {"GET", "/api/v1/search", 0, serve_search},
    {"GET", "/api/v1/sample", 0, serve_sample},
    {"GET", "/api/v1/trace", 0, serve_trace},
    {"POST", "/api/v1/articles/#/strike", SERVE_WRITES, serve_strike},
    {"DELETE", "/api/v1/articles/#/strike", SERVE_WRITES, serve_strike},
    {"GET", "/api/v1/audit", 0, serve_audit},
    {"GET", "/api/v1/evidence", 0, serve_evidence},
    {"GET", "/api/v1/sources", 0, serve_sources},
    {"GET", "/api/v1/sources/#", 0, serve_source},
    {"GET", "/api/v1/corrections", 0, serve_corrections},
    {"POST", "/api/v1/corrections", SERVE_TAKES_JSON | SERVE_WRITES, serve_correct},
    {"POST", "/api/v1/corrections/#/undo", SERVE_WRITES, serve_undo}};

enum { MOST_DIGITS = 18 };

bool serve_is_api(const serve_exchange *exchange) { return !strncmp(exchange->path, "/api/", 5); }

static bool matches(const char *pattern, const char *path, int64_t *number) {
    size_t before = strcspn(pattern, "#");
    if (!pattern[before])
        return !strcmp(pattern, path);
    if (strncmp(pattern, path, before))
        return false;
    size_t digits = strspn(path + before, "0123456789");
    if (!digits || digits > MOST_DIGITS || strcmp(pattern + before + 1, path + before + digits))
        return false;
    *number = strtoll(path + before, NULL, 10);
    return *number > 0;
}

bool serve_find_route(serve_exchange *exchange) {
    const char *method = strcmp(exchange->method, "HEAD") ? exchange->method : "GET";
    for (size_t i = 0; i < SY_COUNT(routes); i++) {
        if (!matches(routes[i].path, exchange->path, &exchange->number))
            continue;
        if (strcmp(routes[i].method, method)) {
            size_t used = strlen(exchange->allow);
            snprintf(exchange->allow + used, sizeof exchange->allow - used, "%s%s",
                     used ? ", " : "", routes[i].method);
        } else if (routes[i].traits & SERVE_WRITES && exchange->settings->read_only) {
            return serve_refuse(exchange, 403, "read_only", "this archive is served read-only");
        } else {
            exchange->route = &routes[i];
            return true;
        }
    }
    if (*exchange->allow)
        return serve_refuse(exchange, 405, "wrong_method", "this route takes %s", exchange->allow);
    return serve_refuse(exchange, 404, "not_found", "there is no such route");
}
