#include "lsp/server.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/json.h"
#include "lsp/drafts.h"

typedef enum {
    ANSWERED = 0,
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    INTERNAL_ERROR = -32603,
    SERVER_NOT_INITIALIZED = -32002,
    REQUEST_CANCELLED = -32800
} outcome;

enum { MOST_QUEUED = 256, SYNC_INCREMENTAL = 2, LOG_ERROR = 1 };

typedef struct {
    json_t *message; /* NULL for one that is not JSON */
    bool cancelled;
} queued;

struct sy_lsp {
    sy_lsp_options options;
    sayso_analyzer *analyzer;
    bool initialized;
    sy_lsp_state state;
    sy_unit unit;
    sy_lsp_draft *drafts;
    queued queue[MOST_QUEUED];
    uint32_t queue_size;
    sy_buffer out;
};

/* ---- Sending ---- */

static void open_message(sy_lsp *server) {
    sy_buffer_free(&server->out);
    sy_json_open_object(&server->out, NULL);
    sy_json_add_string(&server->out, "jsonrpc", "2.0");
}

static void open_response(sy_lsp *server, const json_t *id) {
    open_message(server);
    if (json_is_integer(id))
        sy_json_add_integer(&server->out, "id", json_integer_value(id));
    else
        sy_json_add_string(&server->out, "id", json_string_value(id));
}

static void open_notification(sy_lsp *server, const char *method) {
    open_message(server);
    sy_json_add_string(&server->out, "method", method);
    sy_json_open_object(&server->out, "params");
}

static bool send_message(sy_lsp *server) {
    sy_json_close_object(&server->out);
    if (!server->out.failed)
        server->options.send(server->options.context, sy_slice_of_buffer(&server->out));
    return !server->out.failed;
}

static const char *reason_of(outcome code) {
    switch (code) {
    case PARSE_ERROR:
        return "the message is not JSON in UTF-8 with a right Content-Length";
    case INVALID_REQUEST:
        return "the message is no JSON-RPC request, or comes at the wrong time";
    case METHOD_NOT_FOUND:
        return "sayso has no such method";
    case INVALID_PARAMS:
        return "the parameters are malformed, or name a draft that is not open";
    case SERVER_NOT_INITIALIZED:
        return "the first request must be initialize";
    case REQUEST_CANCELLED:
        return "the request was cancelled";
    default:
        return "out of memory";
    }
}

static void send_error(sy_lsp *server, const json_t *id, outcome code) {
    open_response(server, id);
    sy_json_open_object(&server->out, "error");
    sy_json_add_integer(&server->out, "code", code);
    sy_json_add_string(&server->out, "message", reason_of(code));
    sy_json_close_object(&server->out);
    send_message(server);
}

/* A notification has no answer, so its fault goes to the editor's log. */
static void log_error(sy_lsp *server, outcome code) {
    open_notification(server, "window/logMessage");
    sy_json_add_integer(&server->out, "type", LOG_ERROR);
    sy_json_add_string(&server->out, "message", reason_of(code));
    sy_json_close_object(&server->out);
    send_message(server);
}

static void publish(sy_lsp *server, sy_lsp_draft *draft) {
    open_notification(server, "textDocument/publishDiagnostics");
    sy_json_add_string(&server->out, "uri", draft->uri);
    sy_json_add_integer(&server->out, "version", draft->version);
    sy_add_diagnostics(&server->out, "diagnostics", draft);
    sy_json_close_object(&server->out);
    draft->published = send_message(server);
}

/* ---- Methods. A request's adds its "result" to the response that is open. ---- */

static json_t *member(const json_t *object, const char *key, const char *inner) {
    return json_object_get(json_object_get(object, key), inner);
}

/* Where the draft that the parameters name is linked in; that holds NULL if it is not open. */
static sy_lsp_draft **link_of(sy_lsp *server, const json_t *params) {
    const char *uri = json_string_value(member(params, "textDocument", "uri"));
    sy_lsp_draft **link = &server->drafts;
    while (*link && (!uri || strcmp((*link)->uri, uri) != 0))
        link = &(*link)->next;
    return link;
}

static sy_lsp_draft *analysed_draft(sy_lsp *server, const json_t *params) {
    sy_lsp_draft *draft = *link_of(server, params);
    if (draft)
        sy_lsp_draft_analyze(draft, server->analyzer, &server->options);
    return draft;
}

/* The editor's first choice, or UTF-16, which all must know. */
static const char *choose_encoding(sy_lsp *server, const json_t *offered) {
    static const char *const names[] = {
        [SY_UNIT_BYTE] = "utf-8", [SY_UNIT_UTF16] = "utf-16", [SY_UNIT_CODE_POINT] = "utf-32"};
    server->unit = SY_UNIT_UTF16;
    for (size_t i = json_array_size(offered); i--;)
        for (size_t unit = 0; unit < SY_COUNT(names); unit++)
            if (sy_slice_is(sy_slice_of(json_string_value(json_array_get(offered, i))),
                            names[unit]))
                server->unit = (sy_unit)unit;
    return names[server->unit];
}

static outcome initialize(sy_lsp *server, const json_t *params) {
    sy_buffer *out = &server->out;
    if (server->initialized)
        return INVALID_REQUEST;
    server->initialized = true;
    sy_json_open_object(out, "result");
    sy_json_open_object(out, "capabilities");
    const json_t *offered =
        member(json_object_get(params, "capabilities"), "general", "positionEncodings");
    sy_json_add_string(out, "positionEncoding", choose_encoding(server, offered));
    sy_json_open_object(out, "textDocumentSync");
    sy_json_add_bool(out, "openClose", true);
    sy_json_add_integer(out, "change", SYNC_INCREMENTAL);
    sy_json_close_object(out);
    sy_json_add_bool(out, "hoverProvider", true);
    sy_json_add_bool(out, "documentSymbolProvider", true);
    sy_json_add_bool(out, "codeActionProvider", true);
    sy_json_close_object(out);
    sy_json_open_object(out, "serverInfo");
    sy_json_add_string(out, "name", "sayso");
    sy_json_add_string(out, "version", sayso_version());
    sy_json_close_object(out);
    sy_json_close_object(out);
    return ANSWERED;
}

static outcome shut_down(sy_lsp *server, const json_t *params) {
    (void)params;
    server->state = SY_LSP_SHUT_DOWN;
    sy_json_add_null(&server->out, "result");
    return ANSWERED;
}

static outcome hover(sy_lsp *server, const json_t *params) {
    sy_position at;
    const sy_lsp_draft *draft = analysed_draft(server, params);
    if (!draft || !sy_read_position(json_object_get(params, "position"), &at))
        return INVALID_PARAMS;
    sy_add_hover(&server->out, "result", draft, at);
    return ANSWERED;
}

static outcome outline(sy_lsp *server, const json_t *params) {
    const sy_lsp_draft *draft = analysed_draft(server, params);
    if (!draft)
        return INVALID_PARAMS;
    sy_add_outline(&server->out, "result", draft);
    return ANSWERED;
}

static outcome code_actions(sy_lsp *server, const json_t *params) {
    sy_position start, end;
    const sy_lsp_draft *draft = analysed_draft(server, params);
    if (!draft || !sy_read_position(member(params, "range", "start"), &start) ||
        !sy_read_position(member(params, "range", "end"), &end))
        return INVALID_PARAMS;
    const json_t *only = member(params, "context", "only");
    bool wanted = !json_array_size(only);
    for (size_t i = 0; i < json_array_size(only); i++)
        wanted |= sy_slice_is(sy_slice_of(json_string_value(json_array_get(only, i))), "quickfix");
    sy_add_waiver_actions(&server->out, "result", wanted ? draft : &(sy_lsp_draft){0}, start, end);
    return ANSWERED;
}

static outcome did_close(sy_lsp *server, const json_t *params) {
    sy_lsp_draft **link = link_of(server, params), *draft = *link;
    if (!draft)
        return INVALID_PARAMS;
    *link = draft->next;
    publish(server, &(sy_lsp_draft){.uri = draft->uri, .version = draft->version});
    sy_lsp_draft_close(draft);
    return ANSWERED;
}

static outcome did_open(sy_lsp *server, const json_t *params) {
    const json_t *item = json_object_get(params, "textDocument");
    if (!json_is_string(json_object_get(item, "uri")) ||
        !json_is_string(json_object_get(item, "text")))
        return INVALID_PARAMS;
    did_close(server, params);
    sy_lsp_draft *draft = sy_lsp_draft_open(item, server->unit);
    *link_of(server, params) = draft;
    return draft ? ANSWERED : INTERNAL_ERROR;
}

static outcome did_change(sy_lsp *server, const json_t *params) {
    sy_lsp_draft *draft = *link_of(server, params);
    const json_t *changes = json_object_get(params, "contentChanges");
    if (!draft || !json_is_array(changes))
        return INVALID_PARAMS;
    draft->version = json_integer_value(member(params, "textDocument", "version"));
    for (size_t i = 0; i < json_array_size(changes); i++)
        if (!sy_lsp_draft_change(draft, json_array_get(changes, i)))
            return INVALID_PARAMS;
    return ANSWERED;
}

static const struct {
    const char *name;
    bool is_request;
    outcome (*run)(sy_lsp *server, const json_t *params);
} methods[] = {{"initialize", true, initialize},
               {"shutdown", true, shut_down},
               {"textDocument/hover", true, hover},
               {"textDocument/documentSymbol", true, outline},
               {"textDocument/codeAction", true, code_actions},
               {"textDocument/didOpen", false, did_open},
               {"textDocument/didChange", false, did_change},
               {"textDocument/didClose", false, did_close}};

/* ---- Messages ---- */

static outcome call_method(sy_lsp *server, const char *name, bool is_request,
                           const json_t *params) {
    if (!server->initialized && strcmp(name, "initialize") != 0)
        return SERVER_NOT_INITIALIZED;
    if (server->state != SY_LSP_RUNNING)
        return INVALID_REQUEST;
    for (size_t i = 0; i < SY_COUNT(methods); i++)
        if (methods[i].is_request == is_request && !strcmp(methods[i].name, name))
            return methods[i].run(server, params);
    return METHOD_NOT_FOUND;
}

static void handle(sy_lsp *server, queued item) {
    const json_t *id = json_object_get(item.message, "id"),
                 *params = json_object_get(item.message, "params");
    const char *method = json_string_value(json_object_get(item.message, "method"));
    if (!method &&
        (json_object_get(item.message, "result") || json_object_get(item.message, "error")))
        return; /* a response, though nothing was asked */
    if (!method || (id && !json_is_integer(id) && !json_is_string(id))) {
        send_error(server, id, item.message ? INVALID_REQUEST : PARSE_ERROR);
    } else if (id) {
        open_response(server, id);
        outcome code =
            item.cancelled ? REQUEST_CANCELLED : call_method(server, method, true, params);
        if (code || !send_message(server))
            send_error(server, id, code ? code : INTERNAL_ERROR);
    } else if (!strcmp(method, "exit")) {
        server->state = server->state == SY_LSP_SHUT_DOWN ? SY_LSP_EXITED : SY_LSP_ABANDONED;
    } else {
        outcome code = call_method(server, method, false, params);
        if (code == INVALID_PARAMS || code == INTERNAL_ERROR)
            log_error(server, code);
    }
}

static void publish_changed(sy_lsp *server) {
    for (sy_lsp_draft *draft = server->drafts; draft && !server->state; draft = draft->next) {
        sy_lsp_draft_analyze(draft, server->analyzer, &server->options);
        if (!draft->published)
            publish(server, draft);
    }
}

static bool is_method(const json_t *message, const char *name) {
    return sy_slice_is(sy_slice_of(json_string_value(json_object_get(message, "method"))), name);
}

static void handle_queue(sy_lsp *server) {
    for (uint32_t i = 0; i < server->queue_size; i++) {
        if (is_method(server->queue[i].message, "shutdown"))
            publish_changed(server); /* nothing may be sent after it */
        if (server->state < SY_LSP_EXITED)
            handle(server, server->queue[i]);
        json_decref(server->queue[i].message);
    }
    server->queue_size = 0;
}

void sy_lsp_receive(sy_lsp *server, sy_slice message) {
    if (server->queue_size == MOST_QUEUED)
        handle_queue(server);
    json_t *parsed = json_loadb(message.data, message.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    for (uint32_t i = 0; is_method(parsed, "$/cancelRequest") && i < server->queue_size; i++)
        server->queue[i].cancelled |= json_equal(json_object_get(server->queue[i].message, "id"),
                                                 member(parsed, "params", "id"));
    server->queue[server->queue_size++] = (queued){parsed};
}

sy_lsp_state sy_lsp_respond(sy_lsp *server) {
    handle_queue(server);
    publish_changed(server);
    return server->state;
}

sayso_status sy_lsp_new(const sy_lsp_options *options, sy_lsp **server, sayso_error *error) {
    *server = calloc(1, sizeof **server);
    if (!*server)
        return sy_out_of_memory(error);
    (*server)->options = *options;
    sayso_status status = sayso_analyzer_new(options->model, &(*server)->analyzer, error);
    if (status) {
        free(*server);
        *server = NULL;
    }
    return status;
}

void sy_lsp_free(sy_lsp *server) {
    if (!server)
        return;
    for (uint32_t i = 0; i < server->queue_size; i++)
        json_decref(server->queue[i].message);
    for (sy_lsp_draft *draft = server->drafts, *next; draft; draft = next) {
        next = draft->next;
        sy_lsp_draft_close(draft);
    }
    sayso_analyzer_free(server->analyzer);
    sy_buffer_free(&server->out);
    free(server);
}
