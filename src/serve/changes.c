/* The routes that correct the archive, strike from a trace, or remove an article. */
#include <jansson.h>
#include <string.h>

#include "base/json.h"
#include "serve/exchange.h"

static bool prepare(serve_exchange *exchange) {
    return serve_took_all(exchange) && serve_open_archive(exchange, SAYSO_ARCHIVE_WRITE);
}

void serve_remove_article(serve_exchange *exchange) {
    sayso_error error;
    if (!prepare(exchange) ||
        !serve_succeeded(exchange,
                         sayso_archive_remove(exchange->archive, &exchange->number, 1, &error),
                         &error))
        return;
    sy_json_open_object(&exchange->reply, NULL);
    sy_json_add_integer(&exchange->reply, "removed", exchange->number);
    sy_json_close_object(&exchange->reply);
}

void serve_undo(serve_exchange *exchange) {
    sayso_error error;
    sayso_corrections *undone;
    if (prepare(exchange) &&
        serve_succeeded(exchange,
                        sayso_archive_undo(exchange->archive, exchange->number, &undone, &error),
                        &error))
        serve_answer(exchange, undone);
}

void serve_strike(serve_exchange *exchange) {
    const char *claim = serve_take(exchange, "text");
    bool struck = !strcmp(exchange->method, "POST");
    uint32_t sentence = (uint32_t)SAYSO_NONE;
    sayso_error error;
    if (!serve_take_number(exchange, "sentence", &sentence) || !prepare(exchange) ||
        !serve_succeeded(exchange,
                         sayso_archive_strike(exchange->archive, claim, exchange->number,
                                              (int32_t)sentence, struck, &error),
                         &error))
        return;
    sy_json_open_object(&exchange->reply, NULL);
    sy_json_add_bool(&exchange->reply, "struck", struck);
    sy_json_close_object(&exchange->reply);
}

static bool read_action(serve_exchange *exchange, const char *name, sayso_action *action) {
    for (*action = 0; sayso_action_name(*action); ++*action)
        if (!strcmp(name, sayso_action_name(*action)))
            return true;
    return serve_refuse(exchange, 400, "bad_request",
                        "action must be merge, split, rename, tag or untag, not \"%s\"", name);
}

static bool read_articles(serve_exchange *exchange, const json_t *list,
                          sayso_correction *correction) {
    size_t count = json_array_size(list);
    int64_t *articles = SY_NEW(&exchange->arena, int64_t, count);
    if (!articles)
        return false;
    bool sound = !list || json_is_array(list);
    for (size_t i = 0; i < count; i++) {
        articles[i] = json_integer_value(json_array_get(list, i));
        sound &= articles[i] > 0;
    }
    correction->articles = count ? articles : NULL;
    correction->article_count = (uint32_t)count;
    return sound ||
           serve_refuse(exchange, 400, "bad_request", "articles must be a list of their numbers");
}

/* The correction borrows its text from `*root`, which the caller releases. */
static bool read_correction(serve_exchange *exchange, json_t **root, sayso_correction *correction) {
    json_error_t problem;
    json_int_t source, target = 0;
    json_t *articles = NULL;
    const char *action;
    *root = json_loadb(sy_buffer_string(&exchange->body), exchange->body.size, 0, &problem);
    if (!*root || json_unpack_ex(*root, &problem, JSON_STRICT, "{s:s, s:I, s?I, s?s, s?o}",
                                 "action", &action, "source", &source, "target", &target, "text",
                                 &correction->text, "articles", &articles))
        return serve_refuse(exchange, 400, "bad_request", "the correction is not understood: %s",
                            problem.text);
    correction->source = source;
    correction->target = target;
    return read_action(exchange, action, &correction->action) &&
           read_articles(exchange, articles, correction);
}

void serve_correct(serve_exchange *exchange) {
    sayso_correction correction = {0};
    sayso_corrections *made;
    sayso_error error;
    json_t *root;
    if (read_correction(exchange, &root, &correction) && prepare(exchange) &&
        serve_succeeded(
            exchange, sayso_archive_correct(exchange->archive, &correction, &made, &error), &error))
        serve_answer(exchange, made);
    json_decref(root);
}
