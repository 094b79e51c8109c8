/* libarchive's filters do all but gzip, whose checksum they do not verify: with them, most damaged
 * gzip files give wrong text and no error. */
#define ZLIB_CONST
#include "read/io/inflate.h"

#include <archive.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/arena.h"
#include "base/error.h"
#include "read/io/bundle.h"
#include "read/io/limit.h"

enum { MAGIC_BYTES = 16, GZIP_WINDOW_BITS = 15 + 16 };

typedef struct {
    sy_stream *source;
    sy_budget *budget;
    z_stream zlib;
    bool between_members;
} gunzipper;

static int filter_of(sy_slice head) {
    bool skippable_frame = head.size >= 4 && (head.data[0] & 0xF0) == 0x50 &&
                           !memcmp(head.data + 1, "\x2A\x4D\x18", 3);
    if (sy_slice_starts(head, "\x1F\x8B"))
        return ARCHIVE_FILTER_GZIP;
    if (sy_slice_starts(head, "\x28\xB5\x2F\xFD") || skippable_frame)
        return ARCHIVE_FILTER_ZSTD;
    if (head.size >= 14 && !memcmp(head.data, "BZh", 3) && !memcmp(head.data + 4, "1AY&SY", 6))
        return ARCHIVE_FILTER_BZIP2;
    return sy_slice_starts(head, "\xFD\x37zXZ") ? ARCHIVE_FILTER_XZ : ARCHIVE_FILTER_NONE;
}

bool sy_is_compressed(sy_slice head) { return filter_of(head) != ARCHIVE_FILTER_NONE; }

static size_t step_gzip(sy_stream *stream, sy_slice bytes, char *into, size_t room) {
    gunzipper *self = stream->source;
    z_stream *gzip = &self->zlib;
    if (self->between_members) {
        size_t padding = 0;
        while (padding < bytes.size && !bytes.data[padding])
            padding++;
        if (padding || !bytes.size) {
            sy_stream_skip(self->source, padding);
            return 0;
        }
        inflateReset(gzip);
    }
    bytes.size = SY_MIN(bytes.size, SY_MIB);
    gzip->next_in = (const Bytef *)bytes.data;
    gzip->avail_in = (uInt)bytes.size;
    gzip->next_out = (Bytef *)into;
    gzip->avail_out = (uInt)room;
    int status = inflate(gzip, Z_NO_FLUSH);
    sy_stream_skip(self->source, bytes.size - gzip->avail_in);
    self->between_members = status == Z_STREAM_END;
    if (status == Z_MEM_ERROR)
        sy_error_set(&stream->failure, SAYSO_ERROR_MEMORY, "out of memory");
    else if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        sy_error_set(&stream->failure, SAYSO_ERROR_INPUT, "the gzip data is damaged: %s",
                     gzip->msg ? gzip->msg : "it cannot be inflated");
    return room - gzip->avail_out;
}

static size_t pull_gzip(sy_stream *stream, char *into, size_t room) {
    gunzipper *self = stream->source;
    for (;;) {
        sy_slice bytes = sy_stream_peek(self->source, 1);
        size_t size = step_gzip(stream, bytes, into, room);
        if (size || stream->failure.status)
            return sy_budget_spend(self->budget, size, &stream->failure) ? size : 0;
        if (bytes.size)
            continue;
        if (!self->between_members)
            sy_error_set(&stream->failure, SAYSO_ERROR_INPUT,
                         "the file is cut short (truncated): its gzip data does not end");
        return sy_stream_end_as(stream, self->source);
    }
}

static void release_gzip(void *source) {
    inflateEnd(&((gunzipper *)source)->zlib);
    free(source);
}

bool sy_inflate_open(sy_stream *stream, sy_stream *source, sy_budget *budget) {
    int filter = filter_of(sy_stream_peek(source, MAGIC_BYTES));
    if (filter != ARCHIVE_FILTER_GZIP)
        return sy_bundle_open_filter(stream, source, filter, budget);
    gunzipper *self = calloc(1, sizeof *self);
    if (!self || inflateInit2(&self->zlib, GZIP_WINDOW_BITS) != Z_OK) {
        free(self);
        return false;
    }
    self->source = source;
    self->budget = budget;
    *stream = (sy_stream){
        .window = sy_slice_of(NULL), .pull = pull_gzip, .release = release_gzip, .source = self};
    return true;
}
