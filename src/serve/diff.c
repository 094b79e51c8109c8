/* The routes that compare two versions of a story: two uploads, or two in the archive. */
#include "base/json.h"
#include "serve/upload.h"

/* Leaves the reply's object open. */
static bool add_changes(serve_exchange *exchange, const sayso_result *before,
                        const sayso_result *after) {
    sayso_changes *changes = NULL;
    sayso_error error;
    char *lines = NULL;
    size_t size;
    sayso_status status = sayso_diff(before, after, &changes, &error);
    if (!status)
        status = sayso_changes_json(before, after, changes, &lines, &size, &error);
    sayso_changes_free(changes);
    if (!serve_succeeded(exchange, status, &error))
        return false;
    sy_json_open_object(&exchange->reply, NULL);
    serve_add_lines(exchange, "changes", lines);
    return true;
}

static bool read_version(serve_upload *upload, const serve_file *file, serve_draft *draft) {
    if (!serve_read_draft(upload, file, draft))
        return false;
    if (draft->count != 1)
        return serve_refuse(upload->exchange, 422, "unreadable",
                            "%s: it holds %u stories, and a version is one", file->name,
                            draft->count);
    return draft->results[0]->english || serve_refuse(upload->exchange, 422, "unreadable",
                                                      "%s: it is not in English", file->name);
}

void serve_diff(serve_exchange *exchange) {
    serve_upload upload = {exchange};
    serve_draft before = {0}, after = {0};
    const serve_file *old_file = serve_need_file(exchange, "old");
    const serve_file *new_file = old_file ? serve_need_file(exchange, "new") : NULL;
    if (new_file && serve_begin_upload(&upload) && read_version(&upload, old_file, &before) &&
        read_version(&upload, new_file, &after) &&
        add_changes(exchange, before.results[0], after.results[0])) {
        serve_add_messages(&upload);
        sy_json_close_object(&exchange->reply);
    }
    serve_draft_free(&before);
    serve_draft_free(&after);
}

static bool load_version(serve_exchange *exchange, uint32_t version, sayso_result **result) {
    sayso_error error;
    return serve_succeeded(
        exchange,
        sayso_archive_article(exchange->archive, exchange->number, version, result, &error),
        &error);
}

void serve_article_diff(serve_exchange *exchange) {
    uint32_t old_version = 1, new_version = 0;
    sayso_result *before = NULL, *after = NULL;
    if (serve_take_number(exchange, "old", &old_version) &&
        serve_take_number(exchange, "new", &new_version) && serve_took_all(exchange) &&
        serve_open_archive(exchange, SAYSO_ARCHIVE_READ) &&
        load_version(exchange, old_version, &before) &&
        load_version(exchange, new_version, &after) && add_changes(exchange, before, after))
        sy_json_close_object(&exchange->reply);
    sayso_result_free(before);
    sayso_result_free(after);
}
