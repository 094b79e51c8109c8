/* The file of --output, which is replaced whole or not at all. */
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    FILE *stream;
    struct stat written;  /* of the stream */
    struct stat existing; /* of what stood at the path; the same unless `replaces` */
    bool created;
    bool replaces; /* the stream is a spare file, which takes the old one's place when kept */
    char path[PATH_MAX];
} cli_output_file;

static inline bool cli_is_same_file(const struct stat *a, const struct stat *b) {
    return S_ISREG(a->st_mode) && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* What SQLite adds to a database's name for each of its files, closed by NULL. */
extern const char *const cli_database_endings[];

/* What a file is, such as "an archive", if no results should ever take its place; or NULL. */
const char *cli_describe_precious(const char *path, bool writes_documents);
/* Whether it is named as Markdown, or if `plain_too` as text, and holds prose and not results. */
bool cli_looks_like_draft(const char *path, bool plain_too);

/* Both leave the cause of a failure in errno. */
bool cli_output_file_open(cli_output_file *file, const char *path);
/* Without `keep`, the path is left as it was found. */
bool cli_output_file_close(cli_output_file *file, bool keep);

#endif
