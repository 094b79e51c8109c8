/* Opening and making an archive, and refusing any other file before SQLite can touch it. */
#include "archive/store/open.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "archive/store/format.h"

enum {
    APPLICATION_ID = 0x53617953, /* "SayS" */
    HEADER_BYTES = 100,
    FORMAT_AT = 60,
    APPLICATION_ID_AT = 68,
    DEFAULT_WAIT_MILLISECONDS = 30000,
    RETRY_MILLISECONDS = 5
};

/* SQLite's own handler backs off to 100 ms, and so misses the gaps between another's batches. */
static int wait_for_writer(void *context, int tries) {
    const sayso_archive *archive = context;
    if ((uint64_t)tries * RETRY_MILLISECONDS >= archive->wait_milliseconds)
        return 0;
    sqlite3_sleep(RETRY_MILLISECONDS);
    return 1;
}

/* Always a URI, so that a file may be called ":memory:" or "file:x". */
static void connect_to_file(sayso_archive *archive, int flags, const char *parameters) {
    sy_buffer uri = {0};
    sy_buffer_add_string(&uri, archive->path[0] == '/' ? "file://" : "file:./");
    for (const char *at = archive->path; *at; at++)
        sy_buffer_format(&uri, strchr("%?#", *at) ? "%%%02X" : "%c", *at);
    sy_buffer_add_string(&uri, parameters);
    const char *name = sy_keep_buffer(&archive->scratch, &uri);
    flags |= SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    if (sy_ok(archive) && sy_sqlite_ok(archive, sqlite3_open_v2(name, &archive->db, flags, NULL)))
        sqlite3_busy_handler(archive->db, wait_for_writer, archive);
}

static void check_format(sayso_archive *archive, int64_t application, int64_t format) {
    if (application != APPLICATION_ID || format < 1)
        sy_stop(archive, SAYSO_ERROR_ARCHIVE, "%s: not a sayso archive", archive->path);
    else if (format > SAYSO_ARCHIVE_FORMAT)
        sy_stop(archive, SAYSO_ERROR_ARCHIVE,
                "%s: the archive has format version %lld, newer than this sayso reads (%d); "
                "upgrade sayso",
                archive->path, (long long)format, SAYSO_ARCHIVE_FORMAT);
}

static uint32_t big_endian(const unsigned char *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* Any SQL could replay another program's journal. The header is read through SQLite's descriptor
 * because closing one of our own would drop the locks of every handle in the process. */
static void check_header(sayso_archive *archive) {
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    unsigned char header[HEADER_BYTES] = {0};
    if (!sy_ok(archive) ||
        !sy_sqlite_ok(
            archive, sqlite3_file_control(archive->db, "main", SQLITE_FCNTL_FILE_POINTER, &file)) ||
        !sy_sqlite_ok(archive, file->pMethods->xFileSize(file, &size)))
        return;
    /* SQLite reports a file of one byte as empty. */
    int code = file->pMethods->xRead(file, header, size ? sizeof header : 1, 0);
    if (!size && code == SQLITE_IOERR_SHORT_READ)
        return;
    bool database = code == SQLITE_OK && !memcmp(header, "SQLite format 3", 16);
    check_format(archive, database ? big_endian(header + APPLICATION_ID_AT) : 0,
                 big_endian(header + FORMAT_AT));
}

/* Reading makes a write-ahead log, which needs a folder that can be written. Beside a read-only
 * file the log would be read-only too, stay behind, and keep every later writer out. Where there
 * is no log, nobody is writing. */
static void allow_read_only(sayso_archive *archive) {
    struct stat log;
    if (!sy_ok(archive) ||
        !stat(sqlite3_filename_wal(sqlite3_db_filename(archive->db, "main")), &log))
        return;
    if (!sqlite3_db_readonly(archive->db, "main")) {
        sqlite3_exec(archive->db, "PRAGMA user_version", NULL, NULL, NULL);
        int code = sqlite3_extended_errcode(archive->db);
        if (code != SQLITE_READONLY_DIRECTORY && code != SQLITE_CANTOPEN)
            return;
    }
    sqlite3_close(archive->db);
    archive->db = NULL;
    connect_to_file(archive, SQLITE_OPEN_READONLY, "?immutable=1");
}

/* The schema goes in before the log is switched on, so that the file's own header names it. */
static void create_if_empty(sayso_archive *archive) {
    if (SY_NUMBER(archive, "PRAGMA application_id"))
        return;
    sy_begin_write(archive);
    if (!SY_NUMBER(archive, "SELECT count(*) FROM sqlite_schema")) {
        char mark[48];
        sqlite3_snprintf(sizeof mark, mark, "PRAGMA application_id = %d", APPLICATION_ID);
        sy_execute(archive, mark);
        sy_create_schema(archive);
    }
    SY_RUN(archive, "COMMIT");
}

/* Switching gives up at once on meeting a reader, without asking the busy handler. */
static void use_write_ahead_log(sayso_archive *archive) {
    int code = SQLITE_OK;
    for (int tries = 0; sy_ok(archive); tries++) {
        code = sqlite3_exec(archive->db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
        if (code != SQLITE_BUSY || !wait_for_writer(archive, tries))
            break;
    }
    sy_sqlite_ok(archive, code);
}

static void check_path(sayso_archive *archive, sayso_archive_mode mode) {
    struct stat file;
    if (!stat(archive->path, &file)) {
        if (!S_ISREG(file.st_mode))
            sy_stop(archive, SAYSO_ERROR_ARCHIVE, "%s: not a sayso archive: it is no ordinary file",
                    archive->path);
    } else if (errno == ENOENT && mode != SAYSO_ARCHIVE_CREATE) {
        sy_stop(archive, SAYSO_ERROR_NOT_FOUND, "%s: no such archive; `sayso ingest` makes one",
                archive->path);
    }
}

static void set_up(sayso_archive *archive, sayso_archive_mode mode, bool as_it_is) {
    check_path(archive, mode);
    /* A reader asks to write too: only such a connection tidies the log away when it closes. */
    connect_to_file(archive,
                    SQLITE_OPEN_READWRITE | (mode == SAYSO_ARCHIVE_CREATE ? SQLITE_OPEN_CREATE : 0),
                    "");
    check_header(archive);
    if (mode == SAYSO_ARCHIVE_READ)
        allow_read_only(archive);
    else if (sy_ok(archive) && sqlite3_db_readonly(archive->db, "main"))
        sy_sqlite_ok(archive, SQLITE_READONLY);
    if (mode == SAYSO_ARCHIVE_CREATE)
        create_if_empty(archive);
    int64_t application = SY_NUMBER(archive, "PRAGMA application_id");
    int64_t format = SY_NUMBER(archive, "PRAGMA user_version");
    check_format(archive, application, format);
    if (archive->writable) {
        use_write_ahead_log(archive);
        sy_execute(archive, "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000;"
                            "PRAGMA secure_delete = FAST; PRAGMA wal_autocheckpoint = 16000;"
                            "PRAGMA journal_size_limit = 134217728");
    } else {
        sy_execute(archive, "PRAGMA cache_size = -8000");
    }
    if (sy_ok(archive) && format < SAYSO_ARCHIVE_FORMAT)
        sy_upgrade(archive, as_it_is);
}

sayso_status sy_archive_open(const char *path, sayso_archive_mode mode, bool as_it_is,
                             sayso_archive **archive, sayso_error *error) {
    *archive = NULL;
    if (!path || !*path || mode > SAYSO_ARCHIVE_CREATE)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "an archive needs a file name and a mode");
    sayso_archive *opened = calloc(1, sizeof *opened);
    if (!opened || !(opened->path = sy_arena_string(&opened->arena, path))) {
        free(opened);
        return sy_out_of_memory(error);
    }
    opened->writable = mode != SAYSO_ARCHIVE_READ;
    opened->wait_milliseconds = DEFAULT_WAIT_MILLISECONDS;
    set_up(opened, mode, as_it_is);
    sayso_status status = sy_end(opened, error);
    if (!status) {
        *archive = opened;
        return SAYSO_OK;
    }
    if (opened->db)
        sqlite3_db_config(opened->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sayso_archive_close(opened);
    return status;
}

sayso_status sayso_archive_open(const char *path, sayso_archive_mode mode, sayso_archive **archive,
                                sayso_error *error) {
    return sy_archive_open(path, mode, false, archive, error);
}

void sayso_archive_set_wait(sayso_archive *archive, uint32_t milliseconds) {
    archive->wait_milliseconds = milliseconds;
}

void sayso_archive_close(sayso_archive *archive) {
    if (!archive)
        return;
    if (archive->stemmer_state)
        archive->stemmer.xDelete(archive->stemmer_state);
    for (uint32_t i = 0; i < archive->statements.count; i++)
        sqlite3_finalize(archive->statements.items[i]);
    sqlite3_close(archive->db);
    ZSTD_freeCCtx(archive->compressor);
    sy_arena_free(&archive->arena);
    free(archive);
}
