/* The routes that strike an article's sentence from a claim's trace, and take that back. */
#include <string.h>

#include "base/json.h"
#include "serve/exchange.h"

void serve_strike(serve_exchange *exchange) {
    const char *claim = serve_take(exchange, "text");
    bool struck = !strcmp(exchange->method, "POST");
    uint32_t sentence = (uint32_t)SAYSO_NONE;
    sayso_error error;
    if (!serve_take_number(exchange, "sentence", &sentence) || !serve_took_all(exchange) ||
        !serve_open_archive(exchange, SAYSO_ARCHIVE_WRITE) ||
        !serve_succeeded(exchange,
                         sayso_archive_strike(exchange->archive, claim, exchange->number,
                                              (int32_t)sentence, struck, &error),
                         &error))
        return;
    sy_json_open_object(&exchange->reply, NULL);
    sy_json_add_bool(&exchange->reply, "struck", struck);
    sy_json_close_object(&exchange->reply);
}
