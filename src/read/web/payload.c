#define ZLIB_CONST
#include "read/web/payload.h"

#include <brotli/decode.h>
#include <zlib.h>

#include "base/arena.h"
#include "read/io/inflate.h"
#include "read/io/limit.h"
#include "read/web/message.h"

enum { STEP_BYTES = 64 * 1024 };

/* Takes a line such as "1c37" or "1c37;name=value" off `*rest`. */
static bool take_chunk_size(sy_slice *rest, uint64_t *size) {
    size_t digits = 0;
    for (*size = 0; digits < SY_MIN(rest->size, 16) && sy_ascii_hex(rest->data[digits]) >= 0;)
        *size = *size * 16 + (uint64_t)sy_ascii_hex(rest->data[digits++]);
    const char *end = digits ? memchr(rest->data, '\n', rest->size) : NULL;
    if (!end || !strchr("; \r\n", rest->data[digits]))
        return false;
    *rest = sy_slice_from(*rest, (size_t)(end - rest->data) + 1);
    return true;
}

static sy_payload_status join_chunks(sy_slice *payload, sy_buffer *out) {
    sy_slice rest = *payload;
    uint64_t size = 0;
    if (!take_chunk_size(&rest, &size))
        return SY_PAYLOAD_WHOLE; /* the crawler joined them and left the header */
    bool readable = true;
    while (size && readable) {
        size_t there = (size_t)SY_MIN(size, rest.size);
        sy_buffer_add(out, rest.data, there);
        rest = sy_slice_from(rest, there);
        sy_slice_take(&rest, "\r");
        readable = sy_slice_take(&rest, "\n") && take_chunk_size(&rest, &size);
    }
    *payload = sy_slice_of_buffer(out);
    return readable ? SY_PAYLOAD_WHOLE : SY_PAYLOAD_CUT;
}

static size_t inflation_limit(sy_slice packed) {
    return SY_MIN((size_t)SY_MAX_RECORD_BYTES, SY_MIB + SY_MAX_INFLATION * packed.size);
}

/* Servers send "deflate" with and without zlib's header. */
static sy_payload_status inflate_zlib(sy_slice packed, sy_buffer *out) {
    z_stream stream = {.next_in = (const Bytef *)packed.data, .avail_in = (uInt)packed.size};
    int status =
        inflateInit2(&stream, (packed.data[0] & 0x0F) == Z_DEFLATED ? MAX_WBITS : -MAX_WBITS);
    while (status == Z_OK && out->size <= inflation_limit(packed) &&
           sy_buffer_reserve(out, STEP_BYTES)) {
        stream.next_out = (Bytef *)out->data + out->size;
        stream.avail_out = STEP_BYTES;
        status = inflate(&stream, Z_NO_FLUSH);
        out->size += STEP_BYTES - stream.avail_out;
    }
    inflateEnd(&stream);
    out->failed |= status == Z_MEM_ERROR;
    return status == Z_STREAM_END ? SY_PAYLOAD_WHOLE : SY_PAYLOAD_CUT;
}

static sy_payload_status inflate_brotli(sy_slice packed, sy_buffer *out) {
    BrotliDecoderState *state = BrotliDecoderCreateInstance(NULL, NULL, NULL);
    const uint8_t *in = (const uint8_t *)packed.data;
    size_t in_left = packed.size;
    BrotliDecoderResult result = BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT;
    out->failed |= !state;
    while (
        (result == BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT || BrotliDecoderHasMoreOutput(state)) &&
        out->size <= inflation_limit(packed) && sy_buffer_reserve(out, STEP_BYTES)) {
        uint8_t *into = (uint8_t *)out->data + out->size;
        size_t room = STEP_BYTES;
        result = BrotliDecoderDecompressStream(state, &in_left, &in, &room, &into, NULL);
        out->size += STEP_BYTES - room;
        if (result == BROTLI_DECODER_RESULT_ERROR)
            break;
    }
    BrotliDecoderErrorCode code =
        state ? BrotliDecoderGetErrorCode(state) : BROTLI_DECODER_NO_ERROR;
    out->failed |= code <= BROTLI_DECODER_ERROR_ALLOC_CONTEXT_MODES &&
                   code >= BROTLI_DECODER_ERROR_ALLOC_BLOCK_TYPE_TREES;
    BrotliDecoderDestroyInstance(state);
    return result == BROTLI_DECODER_RESULT_SUCCESS ? SY_PAYLOAD_WHOLE : SY_PAYLOAD_CUT;
}

/* gzip and zstd, which their first bytes tell. */
static sy_payload_status inflate_marked(sy_slice packed, sy_buffer *out) {
    sy_stream source, inflated;
    sy_budget budget = {.stored = packed.size};
    sy_stream_of_memory(&source, packed);
    if (!sy_inflate_open(&inflated, &source, &budget)) {
        out->failed = true;
        return SY_PAYLOAD_CUT;
    }
    sy_stream_read(&inflated, inflation_limit(packed) + 1, out);
    sayso_status status = inflated.failure.status;
    sy_stream_close(&inflated);
    out->failed |= status == SAYSO_ERROR_MEMORY;
    return status ? SY_PAYLOAD_CUT : SY_PAYLOAD_WHOLE;
}

static bool is_markup(sy_slice bytes) {
    sy_slice_take(&bytes, "\xEF\xBB\xBF");
    return sy_slice_starts(sy_slice_trim(bytes), "<");
}

static sy_payload_status decompress(sy_slice encoding, sy_slice *payload, sy_buffer *out) {
    sy_slice packed = *payload;
    sy_payload_status status;
    if (sy_is_compressed(packed))
        status = inflate_marked(packed, out);
    else if (!packed.size || !sy_slice_among(encoding, "deflate|br|compress|dcb|dcz"))
        return SY_PAYLOAD_WHOLE;
    else if (sy_slice_among(encoding, "deflate|br"))
        status = (sy_slice_is(encoding, "br") ? inflate_brotli : inflate_zlib)(packed, out);
    else
        status = SY_PAYLOAD_UNKNOWN;
    if (status != SY_PAYLOAD_WHOLE && is_markup(packed))
        return SY_PAYLOAD_WHOLE; /* the crawler inflated it and left the header */
    if (out->data)
        out->data[out->size] = '\0';
    *payload = sy_slice_of_buffer(out);
    return out->size > inflation_limit(packed) ? SY_PAYLOAD_TOO_LARGE : status;
}

sy_payload_status sy_payload_decode(sy_slice head, sy_slice *payload, sy_buffer scratch[2]) {
    sy_payload_status chunks = SY_PAYLOAD_WHOLE;
    sy_buffer_truncate(&scratch[0], 0);
    sy_buffer_truncate(&scratch[1], 0);
    if (sy_slice_find(sy_message_header(head, "Transfer-Encoding"), "chunked"))
        chunks = join_chunks(payload, &scratch[0]);
    sy_payload_status packing =
        decompress(sy_message_header(head, "Content-Encoding"), payload, &scratch[1]);
    return packing == SY_PAYLOAD_WHOLE ? chunks : packing;
}
