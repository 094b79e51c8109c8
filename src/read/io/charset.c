#include "read/io/charset.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/utf8.h"

enum { LONGEST_SEQUENCE = 8, WIDE_SAMPLE_BYTES = 1024 };

#define UTF8_MARK "\xEF\xBB\xBF"
#define REPLACEMENT "\xEF\xBF\xBD"
#define WESTERN_LABELS                                                                             \
    "windows-1252|cp1252|cp-1252|x-cp1252|iso-8859-1|iso8859-1|iso_8859-1|latin1|latin-1|l1|"      \
    "ascii|us-ascii|ansi"

typedef struct {
    sy_stream *source;
    sy_repairs *repairs;
    iconv_t converter;
    bool converts; /* false: UTF-8, with Windows-1252 for what is not */
    bool western;  /* Windows-1252 was declared, so reading it is no repair */
    size_t unit;   /* the bytes to pass over at a fault */
    uint64_t lines;
    bool after_return;
} decoder;

uint32_t sy_windows_1252(unsigned char byte) {
    static const uint16_t high[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? high[byte - 0x80] : byte;
}

static bool starts_with_bytes(sy_slice head, const char *bytes, size_t size) {
    return head.size >= size && !memcmp(head.data, bytes, size);
}

const char *sy_charset_wide(sy_slice head) {
    if (starts_with_bytes(head, "\xFF\xFE\0\0", 4))
        return "UTF-32LE";
    if (starts_with_bytes(head, "\0\0\xFE\xFF", 4))
        return "UTF-32BE";
    if (starts_with_bytes(head, "\xFF\xFE", 2))
        return "UTF-16LE";
    if (starts_with_bytes(head, "\xFE\xFF", 2))
        return "UTF-16BE";
    size_t pairs = SY_MIN(head.size, WIDE_SAMPLE_BYTES) / 2, little = 0, big = 0;
    for (size_t i = 0; i < pairs; i++) {
        little += head.data[2 * i] >= '\t' && !head.data[2 * i + 1];
        big += !head.data[2 * i] && head.data[2 * i + 1] >= '\t';
    }
    if (pairs < 4 || SY_MAX(little, big) * 3 < pairs * 2)
        return NULL;
    return little > big ? "UTF-16LE" : "UTF-16BE";
}

/* Pages name an encoding and then use its Windows superset, as browsers allow. */
static const char *iconv_name(const char *label) {
    static const char *const names[][2] = {
        {"gb2312|gbk|x-gbk|gb_2312-80", "GB18030"},
        {"shift_jis|shift-jis|sjis|x-sjis|windows-31j", "CP932"},
        {"euc-kr|ks_c_5601-1987|windows-949", "CP949"},
        {"iso-8859-9|latin5", "CP1254"},
        {"tis-620|iso-8859-11|windows-874", "CP874"},
        {"iso-8859-8-i", "ISO-8859-8"},
        {"mac|macroman|mac-roman|mac_roman|x-mac-roman", "MACINTOSH"}};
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

static bool needs_no_converter(const char *label) {
    return sy_slice_among(sy_slice_of(label), "utf-8|utf8|utf-8-sig|utf-16|utf-32|" WESTERN_LABELS);
}

bool sy_charset_known(const char *label) {
    iconv_t converter;
    if (needs_no_converter(label))
        return true;
    return open_converter(label, &converter) && iconv_close(converter) == 0;
}

/* A CRLF may span two pieces. */
static uint64_t lines_after(const decoder *self, sy_slice piece) {
    return self->lines + sy_slice_count_lines(piece) -
           (self->after_return && sy_slice_starts(piece, "\n"));
}

static void note_repair(decoder *self, sy_slice written) {
    if (!self->repairs->count++)
        self->repairs->first_line = lines_after(self, written) + 1;
}

/* In Windows-1252, the end of CAFÉ” is two bytes that are also valid UTF-8. */
static bool is_letter_and_mark(sy_slice bytes, size_t at) {
    return at > 0 && at + 1 < bytes.size && sy_ascii_letter(bytes.data[at - 1]) &&
           (unsigned char)bytes.data[at] >= 0xC6 && (unsigned char)bytes.data[at] <= 0xDF &&
           bytes.data[at + 1] && strchr("\x85\x91\x92\x93\x94\x96\x97\xA0\xBB", bytes.data[at + 1]);
}

/* The size of a cut punctuation mark or emoji, or of a lone surrogate; 0 for anything else. */
static size_t broken_sequence(sy_slice rest) {
    bool third = rest.size > 2 && sy_utf8_continues(rest.data[2]);
    if (sy_slice_starts(rest, "\xE2\x80") || sy_slice_starts(rest, "\xF0\x9F"))
        return 2 + third;
    return third && rest.data[0] == '\xED' && sy_utf8_continues(rest.data[1]) ? 3 : 0;
}

/* Reads `bytes` as far as fits in `room`, and returns the size written. */
static size_t mend(decoder *self, sy_slice bytes, char *into, size_t room) {
    size_t at = 0, size = 0;
    while (at < bytes.size && size + 4 <= room) {
        size_t start = at;
        uint32_t code_point = sy_utf8_next(bytes.data, bytes.size, &at);
        if ((code_point == SY_REPLACEMENT_CHARACTER && at == start + 1) ||
            is_letter_and_mark(bytes, start)) {
            size_t broken = broken_sequence(sy_slice_from(bytes, start));
            code_point = broken ? SY_REPLACEMENT_CHARACTER : sy_windows_1252(bytes.data[start]);
            at = start + SY_MAX(broken, 1);
            if (!self->western)
                note_repair(self, (sy_slice){into, size});
        }
        size += sy_utf8_encode(code_point, into + size);
    }
    sy_stream_skip(self->source, at);
    return size;
}

/* The first bytes of the window, without a sequence that may go on in bytes yet to come. */
static sy_slice whole_sequences(const sy_stream *source, size_t most) {
    sy_slice bytes = {source->window.data, SY_MIN(source->window.size, most)};
    if (source->ended && bytes.size == source->window.size)
        return bytes;
    for (size_t back = 1; back <= 3 && back <= bytes.size; back++) {
        unsigned char byte = (unsigned char)bytes.data[bytes.size - back];
        if (!sy_utf8_continues((char)byte))
            return (sy_slice){bytes.data, bytes.size - (byte >= 0xC2 ? back : 0)};
    }
    return bytes;
}

static size_t read_utf8(decoder *self, char *into, size_t room) {
    sy_slice bytes = whole_sequences(self->source, room);
    if (!bytes.size) {
        sy_stream_peek(self->source, LONGEST_SEQUENCE);
        bytes = whole_sequences(self->source, room);
    }
    if (sy_utf8_valid_size(bytes.data, bytes.size) < bytes.size)
        return mend(self, bytes, into, room);
    memcpy(into, bytes.data, bytes.size);
    sy_stream_skip(self->source, bytes.size);
    return bytes.size;
}

static size_t convert(decoder *self, char *into, size_t room) {
    sy_slice bytes = sy_stream_peek(self->source, LONGEST_SEQUENCE);
    char *in = (char *)bytes.data, *out = into;
    size_t in_left = bytes.size, out_left = room - strlen(REPLACEMENT);
    bool stopped = iconv(self->converter, &in, &in_left, &out, &out_left) == (size_t)-1;
    size_t used = bytes.size - in_left, size = (size_t)(out - into);
    bool invalid = stopped && (errno == EILSEQ || !used);
    /* Some converters let values past U+10FFFF through. */
    size_t valid = sy_utf8_valid_size(into, size);
    if (invalid || valid < size) {
        note_repair(self, (sy_slice){into, valid});
        size = valid + sy_utf8_encode(SY_REPLACEMENT_CHARACTER, into + valid);
        used += invalid ? SY_MIN(self->unit, in_left) : 0;
    }
    sy_stream_skip(self->source, used);
    return size;
}

static size_t pull_decoded(sy_stream *stream, char *into, size_t room) {
    decoder *self = stream->source;
    size_t size = 0;
    while (!size) {
        if (!sy_stream_peek(self->source, 1).size)
            return sy_stream_end_as(stream, self->source);
        size = self->converts ? convert(self, into, room) : read_utf8(self, into, room);
    }
    if (!self->repairs->count)
        self->lines = lines_after(self, (sy_slice){into, size});
    self->after_return = into[size - 1] == '\r';
    return size;
}

static void release_decoder(void *source) {
    decoder *self = source;
    if (self->converts)
        iconv_close(self->converter);
    free(self);
}

bool sy_charset_open(sy_stream *decoded, sy_stream *source, const char *label,
                     sy_repairs *repairs) {
    decoder *self = calloc(1, sizeof *self);
    if (!self)
        return false;
    *self = (decoder){.source = source, .repairs = repairs, .unit = 1};
    *decoded = (sy_stream){.pull = pull_decoded, .release = release_decoder, .source = self};
    sy_slice head = sy_stream_peek(source, LONGEST_SEQUENCE);
    const char *wide = sy_charset_wide(head);
    if (wide)
        label = wide;
    else if (sy_slice_starts(head, UTF8_MARK) ||
             (head.size && head.data[0] == '<' && sy_slice_starts(sy_slice_of(label), "utf-")))
        label = NULL; /* a page that could be read as far as "UTF-16" is not UTF-16 */
    sy_slice name = sy_slice_of(label);
    self->unit = sy_slice_starts(name, "UTF-32") ? 4 : sy_slice_starts(name, "UTF-16") ? 2 : 1;
    self->western = sy_slice_among(name, WESTERN_LABELS);
    self->converts = label && !needs_no_converter(label) && open_converter(label, &self->converter);
    if (wide && !self->converts) {
        sy_stream_close(decoded);
        return false;
    }
    if (sy_slice_starts(sy_stream_peek(decoded, 1), UTF8_MARK))
        sy_stream_skip(decoded, strlen(UTF8_MARK));
    return true;
}

uint64_t sy_charset_decode(sy_slice bytes, const char *label, sy_buffer *out) {
    sy_stream source, decoded;
    sy_repairs repairs = {0};
    sy_stream_of_memory(&source, bytes);
    if (!sy_charset_open(&decoded, &source, label, &repairs)) {
        out->failed = true;
        return 0;
    }
    sy_stream_read(&decoded, SIZE_MAX, out);
    out->failed |= decoded.failure.status != SAYSO_OK;
    sy_stream_close(&decoded);
    return repairs.count;
}
