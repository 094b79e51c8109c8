#define ZLIB_CONST
#include "read/io/inflate.h"

#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/arena.h"
#include "base/error.h"
#include "read/io/limit.h"

enum { MOST_REFUSALS = 3, GZIP_WINDOW_BITS = 15 + 16 };

typedef struct {
    sy_stream *source;
    sy_budget *budget;
    ZSTD_DStream *zstd; /* NULL for gzip */
    z_stream gzip;
    bool between_members;
} inflater;

static bool is_past(uint64_t inflated, uint64_t stored, int free_mib) {
    return inflated > (uint64_t)free_mib * SY_MIB + stored * SY_MAX_INFLATION;
}

bool sy_budget_spend(sy_budget *budget, size_t size, sayso_error *failure) {
    budget->inflated += size;
    bool in_all = is_past(budget->inflated, budget->stored, SY_MAX_INFLATED_MIB);
    if (!in_all && !is_past(budget->inflated - budget->inflated_mark,
                            budget->stored - budget->stored_mark, SY_MAX_BARREN_MIB))
        return true;
    sy_error_set(failure, SAYSO_ERROR_LIMIT,
                 "the data inflates past the limit: to over %d times its size and %d MiB more%s",
                 SY_MAX_INFLATION, in_all ? SY_MAX_INFLATED_MIB : SY_MAX_BARREN_MIB,
                 in_all ? "" : ", without an article");
    budget->refusals += in_all ? MOST_REFUSALS : 1;
    sy_budget_renew(budget);
    return false;
}

void sy_budget_renew(sy_budget *budget) {
    budget->stored_mark = budget->stored;
    budget->inflated_mark = budget->inflated;
}

bool sy_budget_exhausted(const sy_budget *budget) { return budget->refusals >= MOST_REFUSALS; }

static bool is_gzip(sy_slice head) { return sy_slice_starts(head, "\x1F\x8B"); }

bool sy_is_compressed(sy_slice head) {
    bool skippable_frame = head.size >= 4 && (head.data[0] & 0xF0) == 0x50 &&
                           !memcmp(head.data + 1, "\x2A\x4D\x18", 3);
    return is_gzip(head) || sy_slice_starts(head, "\x28\xB5\x2F\xFD") || skippable_frame;
}

static size_t step_gzip(sy_stream *stream, sy_slice bytes, char *into, size_t room) {
    inflater *self = stream->source;
    z_stream *gzip = &self->gzip;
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

static size_t step_zstd(sy_stream *stream, sy_slice bytes, char *into, size_t room) {
    inflater *self = stream->source;
    if (self->between_members && !bytes.size)
        return 0;
    ZSTD_inBuffer in = {bytes.data, bytes.size, 0};
    ZSTD_outBuffer out = {into, room, 0};
    size_t result = ZSTD_decompressStream(self->zstd, &out, &in);
    sy_stream_skip(self->source, in.pos);
    self->between_members = result == 0;
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        sy_error_set(&stream->failure, SAYSO_ERROR_MEMORY, "out of memory");
    else if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
        sy_error_set(&stream->failure, SAYSO_ERROR_LIMIT,
                     "the zstd window is larger than the limit of 128 MiB; pipe the file through "
                     "zstd -dc --long=31");
    else if (ZSTD_isError(result))
        sy_error_set(&stream->failure, SAYSO_ERROR_INPUT, "the zstd data is damaged: %s",
                     ZSTD_getErrorName(result));
    return out.pos;
}

static size_t pull(sy_stream *stream, char *into, size_t room) {
    inflater *self = stream->source;
    for (;;) {
        sy_slice bytes = sy_stream_peek(self->source, 1);
        size_t size = (self->zstd ? step_zstd : step_gzip)(stream, bytes, into, room);
        if (size || stream->failure.status)
            return sy_budget_spend(self->budget, size, &stream->failure) ? size : 0;
        if (bytes.size)
            continue;
        if (!self->between_members)
            sy_error_set(&stream->failure, SAYSO_ERROR_INPUT,
                         "the file is cut short (truncated): its %s data does not end",
                         self->zstd ? "zstd" : "gzip");
        return sy_stream_end_as(stream, self->source);
    }
}

static void release(void *source) {
    inflater *self = source;
    if (self->zstd)
        ZSTD_freeDStream(self->zstd);
    else
        inflateEnd(&self->gzip);
    free(self);
}

bool sy_inflate_open(sy_stream *stream, sy_stream *source, sy_budget *budget) {
    inflater *self = calloc(1, sizeof *self);
    if (!self)
        return false;
    self->source = source;
    self->budget = budget;
    if (is_gzip(source->window) ? inflateInit2(&self->gzip, GZIP_WINDOW_BITS) != Z_OK
                                : !(self->zstd = ZSTD_createDStream())) {
        free(self);
        return false;
    }
    *stream =
        (sy_stream){.window = sy_slice_of(NULL), .pull = pull, .release = release, .source = self};
    return true;
}
