/* The files of a request: its whole body, or the parts of a multipart form. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include <string.h>

#include "read/web/message.h"
#include "serve/exchange.h"

enum { MOST_FILES = 1000, LONGEST_BOUNDARY = 70 };

/* The value of `name` in a header such as: form-data; name="file"; filename="a; b.txt". */
static const char *attribute(sy_arena *arena, sy_slice header, const char *name) {
    const char *at = sy_arena_text(arena, header.data, header.size);
    while (at && (at = strchr(at, ';'))) {
        at += 1 + strspn(at + 1, " \t\r\n");
        sy_slice key = {at, strcspn(at, "=;")};
        at += key.size + (at[key.size] == '=');
        bool quoted = *at == '"';
        sy_slice value = {at + quoted, strcspn(at + quoted, quoted ? "\"" : "; \t\r\n")};
        if (sy_slice_is(key, name))
            return value.size ? sy_arena_text(arena, value.data, value.size) : NULL;
        at = value.data + value.size;
    }
    return NULL;
}

static bool add_part(serve_exchange *exchange, sy_slice part) {
    sy_arena *arena = &exchange->arena;
    sy_slice head;
    if (!sy_slice_take(&part, "\r\n") || !sy_message_head(&part, &head))
        return false;
    sy_slice disposition = sy_message_header(head, "Content-Disposition");
    const char *role = attribute(arena, disposition, "name");
    const char *name = attribute(arena, disposition, "filename");
    const char *encoding = attribute(arena, sy_message_header(head, "Content-Type"), "charset");
    return role && SY_PUSH(arena, exchange->files,
                           (serve_file){role, name ? name : role, encoding, part.data, part.size});
}

static bool split_form(serve_exchange *exchange, const char *boundary) {
    char line[LONGEST_BOUNDARY + 5];
    if (!boundary || strlen(boundary) > LONGEST_BOUNDARY)
        return false;
    size_t size = (size_t)(stpcpy(stpcpy(line, "\r\n--"), boundary) - line);
    sy_slice rest = sy_slice_of_buffer(&exchange->body);
    const char *first = memmem(rest.data, rest.size, line + 2, size - 2);
    if (!first)
        return false;
    rest = sy_slice_from(rest, (size_t)(first - rest.data) + size - 2);
    while (!sy_slice_starts(rest, "--")) {
        const char *end = memmem(rest.data, rest.size, line, size);
        if (!end || exchange->files.count == MOST_FILES ||
            !add_part(exchange, (sy_slice){rest.data, (size_t)(end - rest.data)}))
            return false;
        rest = sy_slice_from(rest, (size_t)(end - rest.data) + size);
    }
    return true;
}

bool serve_find_files(serve_exchange *exchange, const char *content_type) {
    sy_slice type = sy_slice_of(content_type);
    if (sy_slice_starts(type, "multipart/form-data"))
        return split_form(exchange, attribute(&exchange->arena, type, "boundary")) ||
               serve_refuse(exchange, 400, "bad_request",
                            "the multipart form is damaged, or has more than %d parts", MOST_FILES);
    const char *name = serve_take(exchange, "name");
    return SY_PUSH(&exchange->arena, exchange->files,
                   (serve_file){"file", name ? name : "upload", NULL,
                                sy_buffer_string(&exchange->body), exchange->body.size});
}

const serve_file *serve_take_file(serve_exchange *exchange, const char *role) {
    for (uint32_t i = 0; i < exchange->files.count; i++) {
        serve_file *file = &exchange->files.items[i];
        if (!file->taken && !strcmp(file->role, role)) {
            file->taken = true;
            return file;
        }
    }
    return NULL;
}

const serve_file *serve_need_file(serve_exchange *exchange, const char *role) {
    const serve_file *file = serve_take_file(exchange, role);
    if (!file)
        serve_refuse(exchange, 400, "bad_request", "send a multipart form with a part named \"%s\"",
                     role);
    return file;
}
