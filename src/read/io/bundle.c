#include "read/io/bundle.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

enum { PIECE_BYTES = 64 * 1024, TAR_MAGIC_OFFSET = 257, ZIP_END_BYTES = 22 };

struct sy_bundle {
    struct archive *archive;
    locale_t utf8; /* libarchive converts names by the thread's locale; may be 0 */
    sy_budget *budget;
    const sy_file *file; /* of a zip */
    sy_stream *source;   /* of a tar */
    uint64_t position;
    bool opened, ended, encrypted;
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

static sy_bundle *bundle_new(const sy_file *file, sy_stream *source, sy_budget *budget) {
    sy_bundle *bundle = calloc(1, sizeof *bundle);
    if (!bundle)
        return NULL;
    bundle->file = file;
    bundle->source = source;
    bundle->budget = budget;
    bundle->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    struct archive *archive = bundle->archive = archive_read_new();
    if (!archive ||
        (file ? archive_read_support_format_zip : archive_read_support_format_tar)(archive) ||
        archive_read_set_callback_data(archive, bundle)) {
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
    return bundle_new(file, NULL, budget);
}

sy_bundle *sy_bundle_open_tar(sy_stream *source, sy_budget *budget) {
    return bundle_new(NULL, source, budget);
}

void sy_bundle_free(sy_bundle *bundle) {
    if (!bundle)
        return;
    archive_read_free(bundle->archive);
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
                     bundle->file ? "zip" : "tar", cause ? ": " : "", cause ? cause : "");
}

static size_t pull_member(sy_stream *stream, char *into, size_t room) {
    sy_bundle *bundle = stream->source;
    if (bundle->encrypted) {
        sy_error_set(&stream->failure, SAYSO_ERROR_INPUT,
                     "the file is encrypted, and so unreadable; unpack it with its password");
        return 0;
    }
    la_ssize_t size = archive_read_data(bundle->archive, into, room);
    if (size >= 0)
        return sy_budget_spend(bundle->budget, (size_t)size, &stream->failure) ? (size_t)size : 0;
    explain(bundle, &stream->failure);
    bundle->ended = size == ARCHIVE_FATAL;
    return 0;
}

/* A zip that is cut between two files reads without a fault, but lacks its closing record. */
static void check_zip_end(sy_bundle *bundle, sayso_error *error) {
    uint64_t size = bundle->file->size, start = size - SY_MIN(size, PIECE_BYTES);
    size_t tail = sy_file_read_at(bundle->file, start, bundle->piece, PIECE_BYTES, NULL);
    for (size_t at = 0; at + ZIP_END_BYTES <= tail; at++)
        if (!memcmp(bundle->piece + at, "PK\5\6", 4))
            return;
    sy_error_set(error, SAYSO_ERROR_INPUT, "the zip file is cut short: its index is missing");
}

static void check_end(sy_bundle *bundle, sayso_error *error) {
    if (bundle->file) {
        check_zip_end(bundle, error);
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

static const char *next_header(sy_bundle *bundle, sayso_error *error) {
    int status = bundle->opened ? ARCHIVE_OK : archive_read_open1(bundle->archive);
    bundle->opened = true;
    struct archive_entry *entry = NULL;
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        if (entry && archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry)) {
            const char *path = archive_entry_pathname(entry);
            bundle->encrypted = archive_entry_is_encrypted(entry);
            return path && path[0] ? path : "unnamed";
        }
        status = archive_read_next_header(bundle->archive, &entry);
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

/* Any one of these parts is enough, so that a document that is cut short is not read as loose
 * files, its comments among them. */
static sy_package_kind kind_of_part(sy_slice path) {
    if (sy_slice_starts(path, "word/") && sy_slice_ends(path, ".xml"))
        return SY_PACKAGE_WORD;
    if (sy_slice_among(path, "content.xml|META-INF/manifest.xml"))
        return SY_PACKAGE_ODT;
    if (sy_slice_among(path, "[Content_Types].xml|_rels/.rels|mimetype|Index/Document.iwa"))
        return SY_PACKAGE_OTHER;
    return SY_PACKAGE_NONE;
}

bool sy_package_identify(const sy_file *file, sy_package_kind *kind, sayso_error *cut) {
    enum { MOST_PARTS_SEEN = 1000 };
    sy_file uncounted = *file;
    uncounted.bytes_read = NULL;
    sy_bundle *bundle = sy_bundle_open_zip(&uncounted, NULL);
    sayso_error error = {0};
    sy_stream member;
    const char *path;
    *kind = SY_PACKAGE_NONE;
    for (int i = 0;
         bundle && i < MOST_PARTS_SEEN && (path = sy_bundle_next(bundle, &member, &error)); i++) {
        sy_package_kind shown = kind_of_part(sy_slice_of(path));
        if (shown && (*kind = shown) != SY_PACKAGE_OTHER)
            break;
    }
    if (*kind)
        check_zip_end(bundle, cut);
    bool worked = bundle && error.status != SAYSO_ERROR_MEMORY;
    sy_bundle_free(bundle);
    return worked;
}

void sy_package_close_part(sy_package *package) {
    sy_stream_close(&package->decoded);
    sy_stream_close(&package->part);
    sy_bundle_free(package->bundle);
    package->bundle = NULL;
}

sayso_status sy_package_open_xml(sy_package *package, const char *path, sy_xml **xml,
                                 sayso_error *error) {
    sy_package_close_part(package);
    package->bundle = sy_bundle_open_zip(package->file, package->budget);
    if (!package->bundle)
        return sy_out_of_memory(error);
    for (const char *found; (found = sy_bundle_next(package->bundle, &package->part, error));) {
        if (!sy_slice_is(sy_slice_of(found), path))
            continue;
        bool opened = sy_charset_open(&package->decoded, &package->part, NULL, &package->repairs) &&
                      (*xml = sy_xml_open_stream(&package->decoded));
        return opened ? SAYSO_OK : sy_out_of_memory(error);
    }
    if (error->status)
        return error->status;
    return sy_fail(error, SAYSO_ERROR_NOT_FOUND, "the document has no part %s", path);
}
