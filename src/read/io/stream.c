#include "read/io/stream.h"

#include "base/arena.h"
#include "base/error.h"

enum { PIECE_BYTES = 64 * 1024 };

void sy_stream_of_memory(sy_stream *stream, sy_slice bytes) {
    *stream = (sy_stream){.window = bytes.size ? bytes : sy_slice_of(NULL), .ended = true};
}

void sy_stream_close(sy_stream *stream) {
    if (stream->release)
        stream->release(stream->source);
    sy_buffer_free(&stream->storage);
    sy_stream_of_memory(stream, sy_slice_of(NULL));
}

size_t sy_stream_end_as(sy_stream *stream, const sy_stream *source) {
    if (source->failure.status)
        stream->failure = source->failure;
    return 0;
}

/* The window is always the tail of the storage. It moves to the front once the bytes before it
 * outnumber it, so that each byte is moved only a few times. */
static void pull_piece(sy_stream *stream) {
    sy_buffer *storage = &stream->storage;
    size_t kept = stream->window.size;
    if (storage->size - kept >= kept) {
        if (kept)
            memmove(storage->data, stream->window.data, kept);
        storage->size = kept;
    }
    size_t size = 0;
    if (sy_buffer_reserve(storage, PIECE_BYTES))
        size = stream->pull(stream, storage->data + storage->size, PIECE_BYTES);
    else
        sy_error_set(&stream->failure, SAYSO_ERROR_MEMORY, "out of memory");
    stream->ended = size == 0 || stream->failure.status;
    storage->size += size;
    kept += size;
    stream->window = (sy_slice){sy_buffer_string(storage) + storage->size - kept, kept};
}

sy_slice sy_stream_peek(sy_stream *stream, size_t size) {
    while (stream->window.size < size && !stream->ended)
        pull_piece(stream);
    return stream->window;
}

bool sy_stream_widen(sy_stream *stream) {
    /* A small window takes what has arrived, so that a record on a pipe is not kept waiting. */
    size_t size = stream->window.size;
    return sy_stream_peek(stream, size + 1 + (size < 4 * PIECE_BYTES ? 0 : size / 2)).size > size;
}

static void advance(sy_stream *stream, size_t size) {
    stream->window = sy_slice_from(stream->window, size);
    stream->offset += size;
}

bool sy_stream_skip(sy_stream *stream, uint64_t size) {
    if (stream->after_return && size)
        stream->after_return = false;
    while (size && sy_stream_peek(stream, 1).size) {
        size_t piece = (size_t)SY_MIN(size, stream->window.size);
        advance(stream, piece);
        size -= piece;
    }
    return size == 0;
}

void sy_stream_pass(sy_stream *stream, size_t size) {
    if (!size)
        return;
    const char *bytes = stream->window.data;
    stream->line += sy_slice_count_lines((sy_slice){bytes, size});
    stream->line -= stream->after_return && bytes[0] == '\n';
    stream->after_return = bytes[size - 1] == '\r';
    advance(stream, size);
}

size_t sy_stream_read(sy_stream *stream, size_t size, sy_buffer *into) {
    size_t done = 0;
    while (done < size && !into->failed && sy_stream_peek(stream, 1).size) {
        size_t piece = SY_MIN(size - done, stream->window.size);
        sy_buffer_add(into, stream->window.data, piece);
        sy_stream_skip(stream, piece);
        done += piece;
    }
    return done;
}

sy_line_status sy_stream_line(sy_stream *stream, size_t limit, sy_slice *line) {
    *line = sy_slice_of(NULL);
    if (stream->after_return && sy_slice_starts(sy_stream_peek(stream, 1), "\n"))
        sy_stream_pass(stream, 1);
    bool too_long = false;
    size_t size = 0;
    while (sy_stream_peek(stream, size + 1).size > size) {
        size += sy_slice_line_size(sy_slice_from(stream->window, size));
        too_long |= size > limit;
        if (size < stream->window.size)
            break;
        if (too_long) {
            advance(stream, size);
            size = 0;
        }
    }
    sy_slice window = sy_stream_peek(stream, size + 2); /* both bytes of a CRLF */
    if (!window.size && !too_long)
        return SY_LINE_NONE;
    sy_slice rest = sy_slice_from(window, size);
    bool whole = sy_slice_take(&rest, "\r");
    whole |= sy_slice_take(&rest, "\n");
    advance(stream, window.size - rest.size);
    stream->line++;
    stream->after_return = false;
    if (too_long)
        return SY_LINE_TOO_LONG;
    *line = (sy_slice){window.data, size};
    return whole ? SY_LINE_WHOLE : SY_LINE_LAST;
}
