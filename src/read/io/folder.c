#include "read/io/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "read/io/file.h"

#define SYSTEM_FILES "__MACOSX|Thumbs.db|desktop.ini"
#define OTHER_CONTENT                                                                              \
    "png|jpg|jpeg|gif|webp|avif|svg|ico|bmp|tif|tiff|heic|mp3|mp4|m4a|mov|wav|webm|css|js|woff|"   \
    "woff2|ttf|otf|eot|db|db-wal|db-shm"

bool sy_name_is_clutter(sy_slice path) {
    size_t start = 0, dot = 0;
    for (size_t at = 0; at <= path.size; at++) {
        dot = at < path.size && path.data[at] == '.' ? at + 1 : dot;
        if (at < path.size && path.data[at] != '/')
            continue;
        sy_slice part = {path.data + start, at - start};
        if ((sy_slice_starts(part, ".") && !sy_slice_among(part, ".|..")) ||
            sy_slice_starts(part, "~$") || sy_slice_among(part, SYSTEM_FILES))
            return true;
        start = at + 1;
    }
    return dot && sy_slice_among(sy_slice_from(path, dot), OTHER_CONTENT);
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static sayso_status list_names(sy_folder_level *level, const char *path, sayso_error *error) {
    DIR *listing = opendir(path);
    if (!listing)
        return sy_system_error(error, errno);
    errno = 0;
    for (const struct dirent *entry; (entry = readdir(listing)); errno = 0) {
        if (sy_slice_among(sy_slice_of(entry->d_name), ".|.."))
            continue;
        const char *name = sy_arena_string(&level->arena, entry->d_name);
        if (!name || !SY_PUSH(&level->arena, level->names, name))
            break;
    }
    int cause = level->arena.failed ? ENOMEM : errno;
    closedir(listing);
    if (level->names.count)
        qsort((void *)level->names.items, level->names.count, sizeof(char *), compare_names);
    return cause ? sy_system_error(error, cause) : SAYSO_OK;
}

static sayso_status descend(sy_folder *folder, const struct stat *status, sayso_error *error) {
    for (uint32_t i = 0; i < folder->depth; i++)
        if (folder->levels[i].device == status->st_dev && folder->levels[i].inode == status->st_ino)
            return SAYSO_OK; /* a link back to a folder that is being read */
    if (folder->depth == SY_MAX_FOLDER_DEPTH)
        return sy_fail(error, SAYSO_ERROR_LIMIT, "folders are nested deeper than the limit of %d",
                       SY_MAX_FOLDER_DEPTH);
    sy_folder_level level = {
        .path_size = folder->path.size, .device = status->st_dev, .inode = status->st_ino};
    sayso_status result = list_names(&level, folder->path.data, error);
    if (result)
        sy_arena_free(&level.arena);
    else
        folder->levels[folder->depth++] = level;
    return result;
}

/* A browser saves "Story.html" with a folder "Story_files" of frames and scripts. */
static bool belongs_to_page(const sy_folder_level *level, const char *name) {
    char page[300];
    const char *key = page;
    size_t size = strlen(name);
    if (!sy_slice_ends(sy_slice_of(name), "_files") || size >= sizeof page)
        return false;

    for (int i = 0; i < 2; i++) {
        snprintf(page, sizeof page, "%.*s.%s", (int)(size - strlen("_files")), name,
                 i ? "htm" : "html");
        if (bsearch((const void *)&key, (const void *)level->names.items, level->names.count,
                    sizeof(char *), compare_names))
            return true;
    }
    return false;
}

sy_folder_step sy_folder_next(sy_folder *folder, sayso_error *error) {
    while (folder->depth || !folder->started) {
        if (folder->started) {
            sy_folder_level *level = &folder->levels[folder->depth - 1];
            if (level->next == level->names.count || folder->path.failed) {
                sy_arena_free(&level->arena);
                folder->depth--;
                continue;
            }
            const char *name = level->names.items[level->next++];
            sy_buffer_truncate(&folder->path, level->path_size);
            if (!sy_slice_ends(sy_slice_of_buffer(&folder->path), "/"))
                sy_buffer_add_byte(&folder->path, '/');
            sy_buffer_add_string(&folder->path, name);
            if (!folder->path.failed &&
                (sy_name_is_clutter(sy_slice_of(name)) || belongs_to_page(level, name)))
                return SY_FOLDER_OTHER;
        }
        folder->started = true;
        struct stat status;
        if (folder->path.failed || stat(folder->path.data, &status)) {
            sy_system_error(error, folder->path.failed ? ENOMEM : errno);
            return SY_FOLDER_ERROR;
        }
        if (!S_ISDIR(status.st_mode))
            return S_ISREG(status.st_mode) ? SY_FOLDER_FILE : SY_FOLDER_OTHER;
        if (descend(folder, &status, error))
            return SY_FOLDER_ERROR;
    }
    return SY_FOLDER_END;
}

void sy_folder_free(sy_folder *folder) {
    while (folder->depth)
        sy_arena_free(&folder->levels[--folder->depth].arena);
    sy_buffer_free(&folder->path);
}
