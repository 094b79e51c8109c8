#include "read/common/xml_repair.h"

#include "base/arena.h"
#include "read/io/entity.h"

enum { LOOKAHEAD_BYTES = 40 };

/* Copies a reference in a form that XML allows, or an ampersand that starts none. */
static size_t mend_reference(sy_slice rest, sy_buffer *out) {
    static const char *const own[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
    for (size_t i = 0; i < SY_COUNT(own); i++)
        if (sy_slice_starts(rest, own[i])) {
            sy_buffer_add_string(out, own[i]);
            return strlen(own[i]);
        }
    uint32_t code_point;
    size_t size = sy_entity_read(rest, &code_point);
    if (!size)
        code_point = '&';
    if ((code_point < ' ' && !strchr("\t\n\r", (int)code_point)) || (code_point | 1) == 0xFFFF)
        code_point = ' ';
    sy_buffer_add_string(out, "&#");
    sy_buffer_add_number(out, code_point);
    sy_buffer_add_byte(out, ';');
    return SY_MAX(size, 1);
}

/* The size of a mark that opens or closes CDATA or a comment, where ampersands are only text. */
static size_t change_region(sy_xml_region *region, sy_slice rest) {
    static const struct {
        sy_xml_region from, to;
        const char *mark;
    } changes[] = {{SY_XML_IN_MARKUP, SY_XML_IN_CDATA, "<![CDATA["},
                   {SY_XML_IN_MARKUP, SY_XML_IN_COMMENT, "<!--"},
                   {SY_XML_IN_CDATA, SY_XML_IN_MARKUP, "]]>"},
                   {SY_XML_IN_COMMENT, SY_XML_IN_MARKUP, "-->"}};
    for (size_t i = 0; i < SY_COUNT(changes); i++) {
        if (*region == changes[i].from && sy_slice_starts(rest, changes[i].mark)) {
            *region = changes[i].to;
            return strlen(changes[i].mark);
        }
    }
    return 0;
}

void sy_xml_take_repaired(sy_stream *stream, size_t size, sy_xml_region *region, sy_buffer *piece) {
    sy_slice bytes = sy_stream_peek(stream, size + LOOKAHEAD_BYTES);
    size_t end = SY_MIN(bytes.size, size), start = 0, at = 0;
    sy_buffer_truncate(piece, 0);
    while (at < end) {
        unsigned char byte = (unsigned char)bytes.data[at];
        if (byte == '<' || byte == ']' || byte == '-') {
            size_t mark = change_region(region, sy_slice_from(bytes, at));
            at += SY_MAX(mark, 1);
            continue;
        }
        sy_slice rest = sy_slice_from(bytes, at);
        bool reference = byte == '&' && *region == SY_XML_IN_MARKUP;
        bool control = byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
        bool banned = byte == 0xEF && (sy_slice_starts(rest, "\xEF\xBF\xBE") ||
                                       sy_slice_starts(rest, "\xEF\xBF\xBF"));
        if (!reference && !control && !banned) {
            at++;
            continue;
        }
        sy_buffer_add(piece, bytes.data + start, at - start);
        if (!reference)
            sy_buffer_add_byte(piece, ' ');
        start = at += reference ? mend_reference(rest, piece) : banned ? 3 : 1;
    }
    sy_buffer_add(piece, bytes.data + start, at - start);
    sy_stream_skip(stream, at);
}
