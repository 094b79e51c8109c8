#include "read/drafts/pdf_streams.h"

#define ZLIB_CONST
#include <zlib.h>

#include "read/common/input.h"

enum { PIECE_BYTES = 16 * 1024, MOST_BYTES = SY_MAX_PDF_OBJECTS_MIB * SY_MIB };

/* What was read and written counts alike, so that streams inside one another take linear time. */
static size_t inflated_size(z_stream *zlib, sy_slice data, size_t most) {
    unsigned char piece[PIECE_BYTES];
    inflateReset(zlib);
    zlib->next_in = (const unsigned char *)data.data;
    zlib->avail_in = (unsigned)data.size;
    do {
        zlib->next_out = piece;
        zlib->avail_out = sizeof piece;
    } while (inflate(zlib, Z_NO_FLUSH) == Z_OK && zlib->total_out <= most);
    return SY_MAX(zlib->total_in, zlib->total_out);
}

static size_t count_filters(sy_slice dictionary) {
    size_t count = 0;
    for (; dictionary.size; dictionary = sy_slice_from(dictionary, 1))
        count += sy_slice_starts(dictionary, "/FlateDecode") ||
                 sy_slice_starts(dictionary, "/LZWDecode");
    return count;
}

sy_step sy_pdf_measure_streams(sy_input *input, sy_slice file) {
    z_stream zlib = {0};
    if (inflateInit(&zlib) != Z_OK)
        return sy_input_out_of_memory(input);
    size_t total = 0;
    for (const char *word; total <= MOST_BYTES && (word = sy_slice_find(file, "stream"));) {
        sy_slice dictionary = {file.data, (size_t)(word - file.data)};
        file = sy_slice_from(file, dictionary.size + strlen("stream"));
        for (const char *start; (start = sy_slice_find(dictionary, "endobj"));)
            dictionary = sy_slice_from(dictionary, (size_t)(start - dictionary.data) + 1);
        if (!sy_slice_find(dictionary, "/ObjStm") && !sy_slice_find(dictionary, "/XRef"))
            continue;
        while (file.size && sy_ascii_space(file.data[0]))
            file = sy_slice_from(file, 1);
        /* No program compresses twice but to multiply the ratio. */
        total += count_filters(dictionary) > 1 ? MOST_BYTES + 1
                                               : inflated_size(&zlib, file, MOST_BYTES - total);
    }
    inflateEnd(&zlib);
    return total <= MOST_BYTES ? SY_STEP_ARTICLE
                               : sy_input_fail(input, SAYSO_ERROR_LIMIT, 0,
                                               "the PDF's objects inflate past the limit of %d MiB",
                                               SY_MAX_PDF_OBJECTS_MIB);
}
