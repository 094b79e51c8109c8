/* Bytes that arrive piece by piece, with a window to look ahead in. */
#ifndef SY_STREAM_H
#define SY_STREAM_H

#include "base/slice.h"
#include "sayso.h"

typedef struct sy_stream sy_stream;

struct sy_stream {
    sy_slice window; /* unread bytes; any call that reads more may move them */
    uint64_t offset; /* bytes skipped so far */
    uint64_t line;   /* lines passed so far by sy_stream_line and sy_stream_pass */
    /* Set when the bytes end early: a cut or damaged file, a limit, no memory. It names no file.
     * For an input's own stream the reader reports it, and a format only sees the end. */
    sayso_error failure;

    /* Where the bytes come from. `pull` gives 0 at the end, having set `failure` if need be. */
    size_t (*pull)(sy_stream *stream, char *into, size_t room);
    void (*release)(void *source);
    void *source;
    sy_buffer storage;
    bool ended, after_return;
};

/* A stream over borrowed bytes, which needs no closing. */
void sy_stream_of_memory(sy_stream *stream, sy_slice bytes);
void sy_stream_close(sy_stream *stream);
/* For a `pull` function: ends the stream as `source` ended, with its failure if it has one. */
size_t sy_stream_end_as(sy_stream *stream, const sy_stream *source);

/* The window, holding at least `size` bytes unless the stream ends first. It may hold more. */
sy_slice sy_stream_peek(sy_stream *stream, size_t size);
/* Passes over bytes, in the window or beyond it. False when the stream ended first. */
bool sy_stream_skip(sy_stream *stream, uint64_t size);
/* Passes over bytes of the window, and counts their line endings in `line`. */
void sy_stream_pass(sy_stream *stream, size_t size);
/* Looks further ahead, for a parser that starts again each time. False when there is no more. */
bool sy_stream_widen(sy_stream *stream);
/* Moves up to `size` bytes to the end of `into`, and returns how many there were. */
size_t sy_stream_read(sy_stream *stream, size_t size, sy_buffer *into);

typedef enum {
    SY_LINE_NONE,    /* the stream has ended */
    SY_LINE_WHOLE,   /* ended by LF, CRLF or CR, which is left out */
    SY_LINE_LAST,    /* ended by the end of the stream */
    SY_LINE_TOO_LONG /* more than `limit` bytes: passed over, and `line` is empty */
} sy_line_status;

/* `line` is good until the stream is next used. */
sy_line_status sy_stream_line(sy_stream *stream, size_t limit, sy_slice *line);

#endif
