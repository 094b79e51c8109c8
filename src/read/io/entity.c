/* Character references that turn up outside HTML: in feeds, exports and Markdown. */
#include "base/arena.h"
#include "base/utf8.h"
#include "read/io/charset.h"

enum { LONGEST_NAME = 8, LONGEST_NUMBER = 8 };

/* Each row names consecutive code points; a dash stands for one that has no name here. */
static const struct {
    uint32_t first;
    const char *names;
} rows[] = {
    {0x22, "quot - - - amp apos"},
    {0x3C, "lt - gt"},
    {0xA0, "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg "
           "plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 "
           "iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml "
           "Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash "
           "Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring "
           "aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve "
           "oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml"},
    {0x152, "OElig oelig"},
    {0x160, "Scaron scaron"},
    {0x2002, "ensp emsp - - - - - thinsp - - zwnj zwj lrm rlm"},
    {0x2013, "ndash mdash - - - lsquo rsquo sbquo - ldquo rdquo bdquo - dagger Dagger bull - - - "
             "hellip"},
    {0x2030, "permil - prime Prime - - - - - lsaquo rsaquo"},
    {0x20AC, "euro"},
    {0x2122, "trade"},
    {0x2212, "minus"}};

static uint32_t named(sy_slice name) {
    for (size_t row = 0; row < SY_COUNT(rows); row++) {
        uint32_t code_point = rows[row].first;
        for (const char *at = rows[row].names; *at; at += *at == ' ', code_point++) {
            size_t size = strcspn(at, " ");
            if (size == name.size && !memcmp(at, name.data, size))
                return code_point;
            at += size;
        }
    }
    return 0;
}

static uint32_t numbered(sy_slice digits) {
    int base = sy_slice_take(&digits, "x") ? 16 : 10;
    uint32_t value = 0;
    if (!digits.size || digits.size > LONGEST_NUMBER)
        return 0;
    for (size_t i = 0; i < digits.size; i++) {
        int digit = sy_ascii_hex(digits.data[i]);
        if (digit < 0 || digit >= base)
            return 0;
        value = value * base + digit;
    }
    if (!value || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return SY_REPLACEMENT_CHARACTER;
    return value < 0x100 ? sy_windows_1252((unsigned char)value) : value;
}

size_t sy_entity_read(sy_slice text, uint32_t *code_point) {
    if (!sy_slice_take(&text, "&") || !text.size)
        return 0;
    const char *end = memchr(text.data, ';', SY_MIN(text.size, LONGEST_NUMBER + 3));
    if (!end)
        return 0;
    sy_slice name = {text.data, (size_t)(end - text.data)};
    size_t size = name.size + 2;
    if (sy_slice_take(&name, "#"))
        *code_point = numbered(name);
    else
        *code_point = name.size > 1 && name.size <= LONGEST_NAME ? named(name) : 0;
    return *code_point ? size : 0;
}

void sy_entities_decode(sy_slice text, sy_buffer *out) {
    for (const char *mark; text.size && (mark = memchr(text.data, '&', text.size));) {
        uint32_t code_point;
        sy_buffer_add(out, text.data, (size_t)(mark - text.data));
        text = sy_slice_from(text, (size_t)(mark - text.data));
        size_t size = sy_entity_read(text, &code_point);
        sy_buffer_add_code_point(out, size ? code_point : '&');
        text = sy_slice_from(text, SY_MAX(size, 1));
    }
    sy_buffer_add(out, text.data, text.size);
}
