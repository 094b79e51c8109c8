#include "read/io/bundle.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/utf8.h"
#include "read/io/charset.h"

enum { PIECE_BYTES = 64 * 1024, TAR_MAGIC_OFFSET = 257, ZIP_END_BYTES = 22 };

struct sy_bundle {
    struct archive *archive;
    locale_t utf8; /* libarchive converts names by the thread's locale; may be 0 */
    sy_budget *budget;
    const sy_file *file; /* of a zip */
    sy_stream *source;   /* of any other */
    const char *kind;    /* for messages */
    uint64_t position;
    sy_buffer name;
    bool opened, ended, encrypted;
    bool lost;           /* after a tar's damaged header, until the next good one */
    sayso_error failure; /* of the bytes beneath */
    char piece[PIECE_BYTES];
};

bool sy_is_zip(sy_slice head) {
    return head.size >= 4 && (!memcmp(head.data, "PK\3\4", 4) || !memcmp(head.data, "PK\5\6", 4));
}

bool sy_is_tar(sy_slice head) {
    return head.size >= TAR_MAGIC_OFFSET + 8 &&
           (!memcmp(head.data + TAR_MAGIC_OFFSET, "ustar", 6) ||
            !memcmp(head.data + TAR_MAGIC_OFFSET, "ustar  ", 8));
}

static la_ssize_t on_read(struct archive *archive, void *context, const void **bytes) {
    (void)archive;
    sy_bundle *bundle = context;
    size_t size;
    *bytes = bundle->piece;
    if (bundle->file) {
        size = sy_file_read_at(bundle->file, bundle->position, bundle->piece, PIECE_BYTES,
                               &bundle->failure);
    } else {
        sy_slice window = sy_stream_peek(bundle->source, 1);
        size = SY_MIN(window.size, PIECE_BYTES);
        memcpy(bundle->piece, window.data, size);
        sy_stream_skip(bundle->source, size);
        if (!size)
            bundle->failure = bundle->source->failure;
    }
    bundle->position += size;
    return (la_ssize_t)size;
}

static la_int64_t on_seek(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    sy_bundle *bundle = context;
    uint64_t base = whence == SEEK_SET   ? 0
                    : whence == SEEK_CUR ? bundle->position
                                         : bundle->file->size;
    if (base + (uint64_t)offset > bundle->file->size)
        return ARCHIVE_FATAL;
    bundle->position = base + (uint64_t)offset;
    return (la_int64_t)bundle->position;
}

static la_int64_t on_skip(struct archive *archive, void *context, la_int64_t size) {
    return on_seek(archive, context, size, SEEK_CUR) < 0 ? 0 : size;
}

static sy_bundle *bundle_new(const char *kind, int (*support)(struct archive *),
                             const sy_file *file, sy_stream *source, sy_budget *budget) {
    sy_bundle *bundle = calloc(1, sizeof *bundle);
    if (!bundle)
        return NULL;
    bundle->kind = kind;
    bundle->file = file;
    bundle->source = source;
    bundle->budget = budget;
    bundle->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    struct archive *archive = bundle->archive = archive_read_new();
    if (!archive || support(archive) || archive_read_set_callback_data(archive, bundle)) {
        sy_bundle_free(bundle);
        return NULL;
    }
    archive_read_set_read_callback(archive, on_read);
    if (file) {
        archive_read_set_seek_callback(archive, on_seek);
        archive_read_set_skip_callback(archive, on_skip);
    }
    return bundle;
}

sy_bundle *sy_bundle_open_zip(const sy_file *file, sy_budget *budget) {
    return bundle_new("zip", archive_read_support_format_zip, file, NULL, budget);
}

sy_bundle *sy_bundle_open_tar(sy_stream *source, sy_budget *budget) {
    return bundle_new("tar", archive_read_support_format_tar, NULL, source, budget);
}

void sy_bundle_free(sy_bundle *bundle) {
    if (!bundle)
        return;
    archive_read_free(bundle->archive);
    sy_buffer_free(&bundle->name);
    if (bundle->utf8)
        freelocale(bundle->utf8);
    free(bundle);
}

static void explain(const sy_bundle *bundle, sayso_error *error) {
    const char *cause = archive_error_string(bundle->archive);
    if (bundle->failure.status)
        *error = bundle->failure;
    else if (archive_errno(bundle->archive) == ENOMEM)
        sy_error_set(error, SAYSO_ERROR_MEMORY, "out of memory");
    else
        sy_error_set(error, SAYSO_ERROR_INPUT, "the %s file is cut short or damaged%s%s",
                     bundle->kind, cause ? ": " : "", cause ? cause : "");
}

static size_t pull_member(sy_stream *stream, char *into, size_t room) {
    sy_bundle *bundle = stream->source;
    if (bundle->encrypted) {
        sy_error_set(&stream->failure, SAYSO_ERROR_INPUT,
                     "the file is encrypted, and so unreadable; unpack it with its password");
        return 0;
    }
    la_ssize_t size = archive_read_data(bundle->archive, into, room);
    if (size > 0 || (!size && !bundle->failure.status))
        return sy_budget_spend(bundle->budget, (size_t)size, &stream->failure) ? (size_t)size : 0;
    explain(bundle, &stream->failure);
    bundle->ended = size == ARCHIVE_FATAL;
    return 0;
}

void sy_bundle_check_zip_end(sy_bundle *bundle, sayso_error *error) {
    uint64_t size = bundle->file->size, start = size - SY_MIN(size, PIECE_BYTES);
    size_t tail = sy_file_read_at(bundle->file, start, bundle->piece, PIECE_BYTES, NULL);
    for (size_t at = 0; at + ZIP_END_BYTES <= tail; at++)
        if (!memcmp(bundle->piece + at, "PK\5\6", 4))
            return;
    sy_error_set(error, SAYSO_ERROR_INPUT, "the zip file is cut short: its index is missing");
}

static void check_end(sy_bundle *bundle, sayso_error *error) {
    if (bundle->file) {
        sy_bundle_check_zip_end(bundle, error);
        return;
    }
    /* A tar ends in blocks of zeros, and only after them comes the gzip checksum. */
    bool closed =
        archive_filter_bytes(bundle->archive, 0) > archive_read_header_position(bundle->archive);
    sy_stream_skip(bundle->source, UINT64_MAX);
    if (bundle->source->failure.status)
        *error = bundle->source->failure;
    else if (!closed)
        sy_error_set(error, SAYSO_ERROR_INPUT, "the tar file is cut short: it has no end mark");
}

/* The zip specification has names in CP437 unless they are flagged as UTF-8. libarchive hides the
 * flag, and macOS and Linux write UTF-8 without it. */
static const char *name_of(sy_bundle *bundle, struct archive_entry *entry, sayso_error *error) {
    sy_slice path = sy_slice_of(archive_entry_pathname(entry));
    if (!bundle->file || sy_utf8_valid_size(path.data, path.size) == path.size)
        return path.size ? path.data : "unnamed";
    sy_buffer_truncate(&bundle->name, 0);
    sy_charset_decode(path, "CP437", &bundle->name);
    if ((bundle->ended = bundle->name.failed))
        sy_error_set(error, SAYSO_ERROR_MEMORY, "out of memory");
    return bundle->ended ? NULL : sy_buffer_string(&bundle->name);
}

static const char *next_header(sy_bundle *bundle, sayso_error *error) {
    int status = bundle->opened ? ARCHIVE_OK : archive_read_open1(bundle->archive);
    bundle->opened = true;
    while (status >= ARCHIVE_WARN && status != ARCHIVE_EOF) {
        struct archive_entry *entry;
        status = archive_read_next_header(bundle->archive, &entry);
        bool was_lost = bundle->lost;
        bundle->lost = status == ARCHIVE_RETRY;
        if (bundle->lost && !was_lost) {
            sy_error_set(error, SAYSO_ERROR_INPUT,
                         "a file in the tar has a damaged header, and is not read");
            return NULL;
        }
        if ((status == ARCHIVE_OK || status == ARCHIVE_WARN) &&
            archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry)) {
            bundle->encrypted = archive_entry_is_encrypted(entry);
            return name_of(bundle, entry, error);
        }
    }
    bundle->ended = true;
    if (status == ARCHIVE_EOF)
        check_end(bundle, error);
    else
        explain(bundle, error);
    return NULL;
}

const char *sy_bundle_next(sy_bundle *bundle, sy_stream *member, sayso_error *error) {
    error->status = SAYSO_OK;
    if (bundle->ended)
        return NULL;
    locale_t before = uselocale(bundle->utf8);
    const char *path = next_header(bundle, error);
    uselocale(before);
    if (path)
        *member = (sy_stream){.window = sy_slice_of(NULL), .pull = pull_member, .source = bundle};
    return path;
}

static void release_filter(void *bundle) { sy_bundle_free(bundle); }

bool sy_bundle_open_filter(sy_stream *stream, sy_stream *source, int filter, sy_budget *budget) {
    sy_bundle *bundle =
        bundle_new("compressed", archive_read_support_format_raw, NULL, source, budget);
    if (!bundle)
        return false;
    *stream = (sy_stream){.window = sy_slice_of(NULL),
                          .pull = pull_member,
                          .release = release_filter,
                          .source = bundle};
    /* A filter that is appended is the only one, so nothing inside it inflates past the budget. A
     * warning means that libarchive would start a program in place of a library that it lacks. */
    struct archive *archive = bundle->archive;
    struct archive_entry *entry;
    /* Data that fails before its first byte passes for empty, but leaves a message. */
    bool failed = archive_read_support_format_empty(archive) ||
                  archive_read_append_filter(archive, filter) || archive_read_open1(archive) ||
                  archive_error_string(archive);
    int status = failed ? ARCHIVE_FATAL : archive_read_next_header(archive, &entry);
    stream->ended = status != ARCHIVE_OK;
    if (status < ARCHIVE_OK)
        explain(bundle, &stream->failure);
    return true;
}
