#include "read/io/charset.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

#include "base/arena.h"

enum { LONGEST_SEQUENCE = 8 };

#define UTF8_MARK "\xEF\xBB\xBF"

typedef struct {
    sy_stream *source;
    iconv_t converter;
    size_t unit; /* the bytes to pass over at a fault */
    uint64_t lines, *fault_line;
    bool after_return;
} decoder;

const char *sy_charset_of_mark(sy_slice head) {
    static const struct {
        const char *bytes;
        size_t size;
        const char *name;
    } marks[] = {{UTF8_MARK, 3, "UTF-8"},
                 {"\xFF\xFE\0\0", 4, "UTF-32LE"},
                 {"\0\0\xFE\xFF", 4, "UTF-32BE"},
                 {"\xFF\xFE", 2, "UTF-16LE"},
                 {"\xFE\xFF", 2, "UTF-16BE"}};
    for (size_t i = 0; i < SY_COUNT(marks); i++)
        if (head.size >= marks[i].size && !memcmp(head.data, marks[i].bytes, marks[i].size))
            return marks[i].name;
    return NULL;
}

/* Labels that iconv lacks, or that the Encoding Standard takes for a Windows superset. */
static const char *iconv_name(const char *label) {
    static const char *const names[][2] = {{"utf-8-sig|unicode-1-1-utf-8", "UTF-8"},
                                           {"big5|x-big5|cn-big5", "BIG5-HKSCS"},
                                           {"koi|koi8", "KOI8-R"},
                                           {"cp-1252|user-defined|iso-8859-1|iso8859-1|iso_8859-1|"
                                            "latin1|latin-1|l1|ascii|us-ascii|ansi",
                                            "CP1252"},
                                           {"gb2312|gbk|csgb2312|chinese|gb_2312-80", "GB18030"},
                                           {"shift_jis|shift-jis|sjis|windows-31j", "CP932"},
                                           {"euc-kr|ks_c_5601-1987|windows-949|korean", "CP949"},
                                           {"iso-8859-9|latin5", "CP1254"},
                                           {"tis-620|iso-8859-11|windows-874|dos-874", "CP874"},
                                           {"iso-8859-8-i", "ISO-8859-8"},
                                           {"mac|macroman|mac-roman|mac_roman", "MACINTOSH"}};
    label += sy_slice_starts(sy_slice_of(label), "x-") && label[2] ? strlen("x-") : 0;
    for (size_t i = 0; i < SY_COUNT(names); i++)
        if (sy_slice_among(sy_slice_of(label), names[i][0]))
            return names[i][1];
    return label;
}

static bool open_converter(const char *label, iconv_t *converter) {
    /* An empty name means the locale's encoding, and a slash brings options. */
    if (!sy_ascii_letter(label[0]) || strpbrk(label, "/,"))
        return false;
    *converter = iconv_open("UTF-8", iconv_name(label));
    return (intptr_t)*converter != -1;
}

bool sy_charset_known(const char *label) {
    iconv_t converter;
    return open_converter(label, &converter) && iconv_close(converter) == 0;
}

/* Converts up to the next fault. */
static size_t convert(decoder *self, char *into, size_t room, bool *fault) {
    sy_slice bytes = sy_stream_peek(self->source, LONGEST_SEQUENCE);
    char *in = (char *)bytes.data, *out = into;
    size_t in_left = bytes.size, out_left = room - 1;
    /* With no input, iconv gives up a letter that it held back for an accent. */
    bool stopped =
        iconv(self->converter, in_left ? &in : NULL, &in_left, &out, &out_left) == (size_t)-1;
    size_t used = bytes.size - in_left;
    *fault = stopped && (errno == EILSEQ || !used);
    if (*fault) {
        *out++ = '\xFF';
        used += SY_MIN(self->unit, in_left);
    }
    sy_stream_skip(self->source, used);
    return (size_t)(out - into);
}

static size_t pull_decoded(sy_stream *stream, char *into, size_t room) {
    decoder *self = stream->source;
    size_t size;
    bool fault;
    while (!(size = convert(self, into, room, &fault)))
        if (!sy_stream_peek(self->source, 1).size)
            return sy_stream_end_as(stream, self->source);
    if (*self->fault_line)
        return size;
    /* A CRLF may span two pieces. */
    self->lines +=
        sy_slice_count_lines((sy_slice){into, size}) - (self->after_return && into[0] == '\n');
    self->after_return = into[size - 1] == '\r';
    *self->fault_line = fault ? self->lines + 1 : 0;
    return size;
}

static void release_decoder(void *source) {
    iconv_close(((decoder *)source)->converter);
    free(source);
}

bool sy_charset_open(sy_stream *decoded, sy_stream *source, const char *label,
                     uint64_t *fault_line) {
    const char *marked = sy_charset_of_mark(sy_stream_peek(source, LONGEST_SEQUENCE));
    label = marked ? marked : label && sy_charset_known(label) ? label : "UTF-8";
    decoder *self = calloc(1, sizeof *self);
    if (!self || !open_converter(label, &self->converter)) {
        free(self);
        return false;
    }
    sy_slice name = sy_slice_of(label);
    self->unit = sy_slice_starts(name, "UTF-32") ? 4 : sy_slice_starts(name, "UTF-16") ? 2 : 1;
    self->source = source;
    self->fault_line = fault_line;
    *decoded = (sy_stream){.pull = pull_decoded, .release = release_decoder, .source = self};
    if (sy_slice_starts(sy_stream_peek(decoded, 1), UTF8_MARK))
        sy_stream_skip(decoded, strlen(UTF8_MARK));
    return true;
}

uint64_t sy_charset_decode(sy_slice bytes, const char *label, sy_buffer *out) {
    sy_stream source, decoded;
    uint64_t fault_line = 0;
    sy_stream_of_memory(&source, bytes);
    if (!sy_charset_open(&decoded, &source, label, &fault_line)) {
        out->failed = true;
        return 0;
    }
    sy_stream_read(&decoded, SIZE_MAX, out);
    out->failed |= decoded.failure.status != SAYSO_OK;
    sy_stream_close(&decoded);
    return fault_line;
}
