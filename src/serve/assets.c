/* The application's own files, which are built into the program. No path reaches the disk. */
#include <string.h>

#include "base/asset.h"
#include "serve/exchange.h"

SY_ASSET(serve_web_files); /* one after another, each closed by a NUL */

static const char *const paths[] = {
#include "serve_web_paths.h"
};

static const char *type_of(const char *path) {
    const char *ending = strrchr(path, '.');
    return !strcmp(ending, ".js")    ? "text/javascript; charset=utf-8"
           : !strcmp(ending, ".css") ? "text/css; charset=utf-8"
           : !strcmp(ending, ".svg") ? "image/svg+xml"
                                     : SERVE_HTML;
}

void serve_asset(serve_exchange *exchange) {
    const char *path = strcmp(exchange->path, "/") ? exchange->path : "/index.html";
    const char *file = serve_web_files;
    size_t i = 0;
    for (; i < SY_COUNT(paths) && strcmp(paths[i], path); i++)
        file += strlen(file) + 1;
    if (i == SY_COUNT(paths)) {
        serve_refuse(exchange, 404, "not_found", "there is no such page");
    } else if (strcmp(exchange->method, "GET") && strcmp(exchange->method, "HEAD")) {
        memcpy(exchange->allow, "GET", sizeof "GET");
        serve_refuse(exchange, 405, "wrong_method", "this page takes GET");
    } else {
        exchange->type = type_of(path);
        sy_buffer_add_string(&exchange->reply, file);
    }
}
