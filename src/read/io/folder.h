/* The files under a folder, in sorted order. */
#ifndef SY_FOLDER_H
#define SY_FOLDER_H

#include <sys/types.h>

#include "base/arena.h"
#include "base/slice.h"
#include "read/io/limit.h"
#include "sayso.h"

typedef struct {
    sy_arena arena;
    SY_LIST(const char *) names;
    uint32_t next;
    size_t path_size;
    dev_t device;
    ino_t inode;
} sy_folder_level;

/* Starts from zero, with the folder in `path`. */
typedef struct {
    sy_buffer path;
    sy_folder_level levels[SY_MAX_FOLDER_DEPTH];
    uint32_t depth;
    bool started;
} sy_folder;

typedef enum {
    SY_FOLDER_END,
    SY_FOLDER_FILE,
    SY_FOLDER_OTHER, /* something that cannot be an article; see sy_name_is_clutter */
    SY_FOLDER_ERROR
} sy_folder_step;

/* Leaves the file in `folder->path`. `error` names no file. */
sy_folder_step sy_folder_next(sy_folder *folder, sayso_error *error);
void sy_folder_free(sy_folder *folder);

/* Whether a path inside a folder or an archive is hidden, a lock file, or a picture or other part
 * of a saved page. */
bool sy_name_is_clutter(sy_slice path);

#endif
