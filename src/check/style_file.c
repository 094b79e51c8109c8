/* Finding and reading the file that holds a house style. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/buffer.h"
#include "base/error.h"
#include "check/style.h"

static sayso_status cannot_read(const char *path, int number, sayso_error *error) {
    char cause[128] = "cannot be read";
    (void)strerror_r(number, cause, sizeof cause);
    sayso_status status = number == ENOENT   ? SAYSO_ERROR_NOT_FOUND
                          : number == ENOMEM ? SAYSO_ERROR_MEMORY
                                             : SAYSO_ERROR_IO;
    return sy_fail(error, status, "%s: %s", path, cause);
}

sayso_status sayso_style_load(const char *path, sayso_style **style, sayso_error *error) {
    if (!path || !style)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_style_load needs a path and a style");
    *style = NULL;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return cannot_read(path, errno, error);
    char *json = malloc(SY_MAX_STYLE_BYTES + 1);
    size_t size = json ? fread(json, 1, SY_MAX_STYLE_BYTES + 1, file) : 0;
    sayso_status status = !json          ? sy_out_of_memory(error)
                          : ferror(file) ? cannot_read(path, errno, error)
                                         : sayso_style_parse(json, size, path, style, error);
    free(json);
    fclose(file);
    return status;
}

/* Leaves the style's file in `path` if the folder that is there has one. */
static bool has_style(sy_buffer *path) {
    static const char *const names[] = {"/.sayso.json", "/sayso.json"};
    size_t folder_size = path->size;
    for (size_t i = 0; i < SY_COUNT(names); i++) {
        struct stat about;
        sy_buffer_add_string(path, names[i]);
        if (!path->failed && !stat(path->data, &about) && S_ISREG(about.st_mode))
            return true;
        sy_buffer_truncate(path, folder_size);
    }
    return false;
}

/* The folder of a draft that is a link counts, not that of the link's target. A name that leads
 * into a zip file is cut back to the folder that exists. */
static char *real_folder(sy_buffer *path) {
    struct stat about;
    while (path->size && (stat(path->data, &about) || !S_ISDIR(about.st_mode))) {
        const char *slash = strrchr(path->data, '/');
        size_t kept = slash ? (size_t)(slash - path->data) : 0;
        sy_buffer_truncate(path, slash == path->data && path->size > 1 ? 1 : kept);
    }
    return realpath(path->size ? path->data : ".", NULL);
}

sayso_status sayso_style_find(const char *start, sayso_style **style, sayso_error *error) {
    if (!start || !style)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_style_find needs a path and a style");
    *style = NULL;
    sy_buffer path = {0};
    sy_buffer_add_string(&path, start);
    char *folder = real_folder(&path);
    sayso_status status = folder ? SAYSO_OK : cannot_read(start, errno, error);
    for (char *end = folder ? folder + strlen(folder) : NULL; end; end = strrchr(folder, '/')) {
        *end = '\0';
        sy_buffer_truncate(&path, 0);
        sy_buffer_add_string(&path, strcmp(folder, "/") ? folder : "");
        if (has_style(&path)) {
            status = sayso_style_load(path.data, style, error);
            break;
        }
    }
    if (path.failed)
        status = sy_out_of_memory(error);
    free(folder);
    sy_buffer_free(&path);
    return status;
}
