/* Reading a request's parameters and filling in its reply. */
#include "serve/exchange.h"

#include <civetweb.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "archive/store/open.h"
#include "base/json.h"

bool serve_refuse(serve_exchange *exchange, int status, const char *code, const char *format, ...) {
    char message[sizeof((sayso_error){0}).message];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    exchange->status = status;
    exchange->type = NULL;
    sy_buffer *out = &exchange->reply;
    sy_buffer_free(out);
    sy_json_open_object(out, NULL);
    sy_json_open_object(out, "error");
    sy_json_add_string(out, "code", code);
    sy_json_add_string(out, "message", message);
    sy_json_close_object(out);
    sy_json_close_object(out);
    return false;
}

bool serve_succeeded(serve_exchange *exchange, sayso_status status, const sayso_error *error) {
    switch (status) {
    case SAYSO_OK:
        return true;
    case SAYSO_ERROR_ARGUMENT:
        return serve_refuse(exchange, 400, "bad_request", "%s", error->message);
    case SAYSO_ERROR_NOT_FOUND:
        return serve_refuse(exchange, 404, "not_found", "%s", error->message);
    case SAYSO_ERROR_LIMIT:
        return serve_refuse(exchange, 413, "too_large", "%s", error->message);
    case SAYSO_ERROR_INPUT:
        return serve_refuse(exchange, 422, "unreadable", "%s", error->message);
    case SAYSO_ERROR_BUSY:
        return serve_refuse(exchange, 503, "busy", "%s", error->message);
    default:
        return serve_refuse(exchange, 500, "failed", "%s", error->message);
    }
}

/* A NUL would cut a value short, so it reads as a blank. */
static const char *decode(sy_arena *arena, const char *text, size_t size) {
    char *plain = SY_NEW(arena, char, size + 1);
    int length = plain ? mg_url_decode(text, (int)size, plain, (int)size + 1, 1) : 0;
    for (int i = 0; i < length; i++)
        if (!plain[i])
            plain[i] = ' ';
    return plain;
}

bool serve_read_parameters(serve_exchange *exchange, const char *query_string) {
    sy_arena *arena = &exchange->arena;
    for (const char *at = query_string; at && *at; at += *at == '&') {
        size_t size = strcspn(at, "&"), name_size = strcspn(at, "&=");
        if (size > name_size + 1)
            SY_PUSH(arena, exchange->parameters,
                    (serve_parameter){decode(arena, at, name_size),
                                      decode(arena, at + name_size + 1, size - name_size - 1)});
        at += size;
    }
    return !arena->failed || serve_refuse(exchange, 500, "failed", "out of memory");
}

const char *serve_take(serve_exchange *exchange, const char *name) {
    for (uint32_t i = 0; i < exchange->parameters.count; i++) {
        serve_parameter *parameter = &exchange->parameters.items[i];
        if (!parameter->taken && !strcmp(parameter->name, name)) {
            parameter->taken = true;
            return parameter->value;
        }
    }
    return NULL;
}

const char *const *serve_take_each(serve_exchange *exchange, const char *name, uint32_t *count) {
    SY_LIST(const char *) values = {0};
    for (const char *value; (value = serve_take(exchange, name));)
        SY_PUSH(&exchange->arena, values, value);
    *count = values.count;
    return values.items;
}

bool serve_take_number(serve_exchange *exchange, const char *name, uint32_t *number) {
    const char *value = serve_take(exchange, name);
    if (!value)
        return true;
    size_t digits = strspn(value, "0123456789");
    *number = (uint32_t)strtoul(value, NULL, 10);
    return (!value[digits] && digits < 10) ||
           serve_refuse(exchange, 400, "bad_request", "%s must be a number, not \"%s\"", name,
                        value);
}

bool serve_take_choice(serve_exchange *exchange, const char *name, const char *first,
                       const char *second, bool *is_second) {
    const char *value = serve_take(exchange, name);
    *is_second = value && !strcmp(value, second);
    return !value || *is_second || !strcmp(value, first) ||
           serve_refuse(exchange, 400, "bad_request", "%s must be %s or %s, not \"%s\"", name,
                        first, second, value);
}

bool serve_took_all(serve_exchange *exchange) {
    for (uint32_t i = 0; i < exchange->parameters.count; i++)
        if (!exchange->parameters.items[i].taken)
            return serve_refuse(exchange, 400, "bad_request",
                                "unknown or repeated parameter \"%s\"",
                                exchange->parameters.items[i].name);
    for (uint32_t i = 0; i < exchange->files.count; i++)
        if (!exchange->files.items[i].taken)
            return serve_refuse(exchange, 400, "bad_request", "unknown or repeated part \"%s\"",
                                exchange->files.items[i].role);
    return true;
}

bool serve_open_archive(serve_exchange *exchange, sayso_archive_mode mode) {
    if (exchange->archive)
        return true;
    sayso_error error;
    sayso_status status = sy_archive_open(
        exchange->settings->db, mode, exchange->settings->read_only, &exchange->archive, &error);
    if (status == SAYSO_ERROR_NOT_FOUND)
        return serve_refuse(exchange, 404, "no_archive", "there is no archive yet: add articles");
    return serve_succeeded(exchange, status, &error);
}

void serve_answer(serve_exchange *exchange, const void *answer) {
    const char *json = sayso_answer_json(answer);
    if (json)
        sy_buffer_add_string(&exchange->reply, json);
    exchange->reply.failed |= !json;
    sayso_answer_free(answer);
}

void serve_document(serve_exchange *exchange, const char *type, char *bytes, size_t size) {
    exchange->type = type;
    sy_buffer_add(&exchange->reply, bytes, size);
    free(bytes);
}

bool serve_add_record(serve_exchange *exchange, const char *key, const sayso_result *result) {
    char *bytes;
    size_t size;
    sayso_error error;
    if (!serve_succeeded(exchange, sayso_write(result, NULL, &bytes, &size, &error), &error))
        return false;
    sy_json_add_raw(&exchange->reply, key, bytes, size - 1);
    free(bytes);
    return true;
}

void serve_add_lines(serve_exchange *exchange, const char *key, char *lines) {
    sy_json_open_array(&exchange->reply, key);
    for (const char *line = lines, *end; (end = strchr(line, '\n')); line = end + 1)
        sy_json_add_raw(&exchange->reply, NULL, line, (size_t)(end - line));
    sy_json_close_array(&exchange->reply);
    free(lines);
}
