#include "cli/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/slice.h"

enum { HEAD_BYTES = 8192, FEWEST_SPACES = 4 };

static char spare_path[PATH_MAX + 32];

/* Never opens a pipe or a device, whose bytes would be used up. */
static sy_slice read_head(const char *path, char head[HEAD_BYTES]) {
    struct stat status;
    FILE *file = !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    size_t size = file ? fread(head, 1, HEAD_BYTES, file) : 0;
    if (file)
        fclose(file);
    return (sy_slice){head, size};
}

static bool starts_with(const char *path, const char *signature) {
    char head[HEAD_BYTES];
    return read_head(path, head).size >= strlen(signature) &&
           !memcmp(head, signature, strlen(signature));
}

static bool is_prose(sy_slice line) {
    size_t spaces = 0;
    for (size_t i = 0; i < line.size; i++)
        spaces += line.data[i] == ' ';
    return spaces >= FEWEST_SPACES && !strchr(" {<", line.data[0]) &&
           (sy_slice_ends(line, ".") || sy_slice_ends(line, ".\"") || sy_slice_ends(line, ".”"));
}

bool cli_looks_like_draft(const char *path, bool plain_too) {
    static const char *const signs_of_results[] = {
        " rest on\n", ",speaker",  "     — ",     "No sentence has a date",
        "(--date)",   ": error: ", ": warning: ", ": suggestion: "};
    char head[HEAD_BYTES];
    sy_slice name = sy_slice_of(path), text = read_head(path, head);
    if (!sy_slice_ends(name, ".md") && !sy_slice_ends(name, ".markdown") &&
        !(plain_too && sy_slice_ends(name, ".txt")))
        return false;
    for (size_t i = 0; i < SY_COUNT(signs_of_results); i++)
        if (sy_slice_find(text, signs_of_results[i]))
            return false;
    for (sy_slice line; sy_slice_line(&text, &line);)
        if (is_prose(line))
            return true;
    return false;
}

const char *const cli_database_endings[] = {"", "-wal", "-shm", "-journal", NULL};

/* SQLite's files beside a database hold its latest changes. */
static bool belongs_to_database(const char *path) {
    for (const char *const *ending = cli_database_endings; *ending; ending++) {
        char database[PATH_MAX];
        size_t size = strlen(path), added = strlen(*ending);
        if (size <= added || strcmp(path + size - added, *ending))
            continue;
        snprintf(database, sizeof database, "%.*s", (int)(size - added), path);
        if (starts_with(database, "SQLite format 3"))
            return true;
    }
    return false;
}

/* Earlier results may be called sayso.json too. */
static bool is_house_style(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return !strcmp(name + (*name == '.'), "sayso.json") && !access(path, F_OK) &&
           !starts_with(path, "{\"schema\":") && !starts_with(path, "{\"id\":");
}

const char *cli_describe_precious(const char *path, bool writes_documents) {
    char resolved[PATH_MAX];
    const char *real = realpath(path, resolved) ? resolved : path;
    if (belongs_to_database(real))
        return "an archive";
    if (is_house_style(path) || is_house_style(real))
        return "a house style";
    if (starts_with(real, "SAYSOMDL"))
        return "a model";
    bool document = starts_with(real, "%PDF-") || starts_with(real, "{\\rtf") ||
                    starts_with(real, "\xD0\xCF\x11\xE0") ||
                    (!writes_documents && starts_with(real, "PK\x03\x04"));
    return document ? "a document" : NULL;
}

static void remove_spare_and_end(int number) {
    unlink(spare_path);
    signal(number, SIG_DFL);
    raise(number);
}

/* Beside the old file and with its permissions, since results are as private as their drafts. */
static int open_spare(cli_output_file *file) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    int folder_size = (int)(strrchr(file->path, '/') - file->path);
    snprintf(spare_path, sizeof spare_path, "%.*s/.sayso-XXXXXX", folder_size, file->path);
    int descriptor = mkstemp(spare_path);
    if (descriptor < 0)
        return -1;
    for (size_t i = 0; i < SY_COUNT(stops); i++)
        if (signal(stops[i], remove_spare_and_end) == SIG_IGN)
            signal(stops[i], SIG_IGN);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    bool same_group = !fchown(descriptor, file->existing.st_uid, file->existing.st_gid) ||
                      !fchown(descriptor, (uid_t)-1, file->existing.st_gid);
    fchmod(descriptor, file->existing.st_mode & (same_group ? 0777 : 0707));
    return descriptor;
}

bool cli_output_file_open(cli_output_file *file, const char *path) {
    snprintf(file->path, sizeof file->path, "%s", path);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    file->created = descriptor >= 0;
    if (descriptor < 0 && errno == EEXIST)
        descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0 || fstat(descriptor, &file->existing))
        return false;
    file->replaces = S_ISREG(file->existing.st_mode) && file->existing.st_size > 0;
    if (file->replaces) {
        close(descriptor);
        descriptor = realpath(path, file->path) ? open_spare(file) : -1;
    }
    return descriptor >= 0 && !fstat(descriptor, &file->written) &&
           (file->stream = fdopen(descriptor, "w"));
}

bool cli_output_file_close(cli_output_file *file, bool keep) {
    bool replacing = keep && file->replaces;
    bool sound = !replacing || (!fflush(file->stream) && !fsync(fileno(file->stream)));
    sound = !fclose(file->stream) && sound && (!replacing || !rename(spare_path, file->path));
    int cause = errno;
    if (file->replaces && !(replacing && sound))
        unlink(spare_path);
    else if (file->created && !keep)
        unlink(file->path);
    errno = cause;
    return sound;
}
