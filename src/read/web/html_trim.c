/* Cuts a page down to the markup that matters before libxml2 parses it. Most of a page is scripts
 * and attributes that nobody reads, and libxml2 takes quadratic time over a tag's attributes and
 * ends scripts where browsers do not. */
#include "base/error.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/utf8.h"
#include "read/io/charset.h"
#include "read/web/html.h"

enum {
    MAX_NAME_BYTES = 32,
    MAX_NAMES = 2000,
    LINK_TARGET_BYTES = 10, /* only the start of where an <a> leads is ever looked at */
    MAX_MARKUP_BYTES = SY_MAX_MARKUP_MIB * 1024 * 1024
};

typedef struct {
    sy_slice name;
    sy_slice values[SY_ATTRIBUTE_COUNT]; /* `data` is NULL for one that is absent */
    sy_slice type;
    bool closing, empty;
} tag;

typedef struct {
    sy_html *html;
    const char *at, *end;
    sy_buffer *out;
    sy_map names;
    long open_divs;
    bool page_open;
} trimmer;

static const char *const attribute_names[SY_ATTRIBUTE_COUNT] = {
    "class",  "id",   "itemprop", "role",    "data-testid", "data-component", "href", "style",
    "hidden", "name", "property", "content", "rel",         "datetime"};

sy_attribute sy_html_attribute_named(sy_slice name) {
    for (int i = 0; name.size && i < SY_ATTRIBUTE_COUNT; i++)
        if (attribute_names[i][0] == sy_ascii_lower(name.data[0]) &&
            sy_slice_is(name, attribute_names[i]))
            return (sy_attribute)i;
    return SY_ATTRIBUTE_COUNT;
}

static bool is_one_of(sy_slice name, const char *const *names) {
    for (; *names; names++)
        if (**names == sy_ascii_lower(name.data[0]) && sy_slice_is(name, *names))
            return true;
    return false;
}

static sy_slice rest(const trimmer *trim) {
    return (sy_slice){trim->at, (size_t)(trim->end - trim->at)};
}

static const char *find_byte(const trimmer *trim, const char *from, char byte) {
    const char *found = memchr(from, byte, (size_t)(trim->end - from));
    return found ? found : trim->end;
}

static void skip_past(trimmer *trim, char byte) {
    trim->at = find_byte(trim, trim->at, byte);
    trim->at += trim->at < trim->end;
}

static void skip_spaces(trimmer *trim) {
    while (trim->at < trim->end && sy_ascii_space(*trim->at))
        trim->at++;
}

/* References that libxml2 does not know: HTML5's names for punctuation, which some publishing
 * systems write for every mark, and the old ones that browsers take without a semicolon. */
static size_t read_reference(sy_slice text, uint32_t *code_point) {
    static const struct {
        const char *name;
        uint32_t code_point;
    } names[] = {{"period;", '.'},
                 {"comma;", ','},
                 {"colon;", ':'},
                 {"semi;", ';'},
                 {"excl;", '!'},
                 {"quest;", '?'},
                 {"lpar;", '('},
                 {"rpar;", ')'},
                 {"lbrack;", '['},
                 {"rbrack;", ']'},
                 {"lsqb;", '['},
                 {"rsqb;", ']'},
                 {"sol;", '/'},
                 {"num;", '#'},
                 {"dollar;", '$'},
                 {"percnt;", '%'},
                 {"commat;", '@'},
                 {"plus;", '+'},
                 {"equals;", '='},
                 {"ast;", '*'},
                 {"lowbar;", '_'},
                 {"vert;", '|'},
                 {"hyphen;", 0x2010},
                 {"dash;", 0x2010},
                 {"mldr;", 0x2026},
                 {"NewLine;", '\n'},
                 {"Tab;", '\t'},
                 {"rsquor;", 0x2019},
                 {"rdquor;", 0x201D},
                 {"OpenCurlyQuote;", 0x2018},
                 {"CloseCurlyQuote;", 0x2019},
                 {"OpenCurlyDoubleQuote;", 0x201C},
                 {"CloseCurlyDoubleQuote;", 0x201D},
                 {"nbsp;", 0xA0},
                 {"quot;", '"'},
                 {"amp;", '&'},
                 {"nbsp", 0xA0},
                 {"quot", '"'}};
    size_t size = sy_entity_read(text, code_point);
    for (size_t i = 0; !size && text.size > 1 && i < SY_COUNT(names); i++)
        if (sy_ascii_lower(text.data[1]) == sy_ascii_lower(names[i].name[0]) &&
            sy_slice_starts(sy_slice_from(text, 1), names[i].name)) {
            *code_point = names[i].code_point;
            size = 1 + strlen(names[i].name);
        }
    return size;
}

/* Copies text so that libxml2 cannot take any of it for markup or stop at it. */
static void add_text(sy_buffer *out, sy_slice text) {
    size_t copied = 0;
    for (size_t i = 0; i < text.size && out->size <= MAX_MARKUP_BYTES; i++) {
        uint32_t code_point = (unsigned char)text.data[i];
        size_t size = 1;
        bool markup = code_point == '&' || code_point == '<' || code_point == '"';
        if ((code_point >= ' ' && !markup) || code_point == '\n' || code_point == '\t')
            continue;
        if (code_point == '&' && !(size = read_reference(sy_slice_from(text, i), &code_point)))
            continue;
        sy_buffer_add(out, text.data + copied, i - copied);
        copied = i + size;
        i = copied - 1;
        if (code_point == '\r' && (copied == text.size || text.data[copied] != '\n'))
            sy_buffer_add_byte(out, '\n');
        else if (code_point == '\f')
            sy_buffer_add_byte(out, ' ');
        else if (code_point == '&' || code_point == '<' || code_point == '"')
            sy_buffer_add_string(out, code_point == '&'   ? "&#38;"
                                      : code_point == '<' ? "&#60;"
                                                          : "&#34;");
        else if (code_point >= ' ' || code_point == '\n' || code_point == '\t')
            sy_buffer_add_code_point(out, code_point);
    }
    sy_buffer_add(out, text.data + copied, text.size - copied);
}

static sy_slice read_name(trimmer *trim) {
    const char *start = trim->at++;
    while (trim->at < trim->end && !sy_ascii_space(*trim->at) && *trim->at != '/' &&
           *trim->at != '>' && *trim->at != '=')
        trim->at++;
    return (sy_slice){start, (size_t)(trim->at - start)};
}

static sy_slice read_value(trimmer *trim) {
    skip_spaces(trim);
    if (trim->at == trim->end || *trim->at != '=')
        return sy_slice_of("");
    trim->at++;
    skip_spaces(trim);
    const char *start = trim->at;
    if (start < trim->end && (*start == '"' || *start == '\'')) {
        const char *close = find_byte(trim, start + 1, *start);
        trim->at = close + (close < trim->end);
        return (sy_slice){start + 1, (size_t)(close - start - 1)};
    }
    while (trim->at < trim->end && !sy_ascii_space(*trim->at) && *trim->at != '>')
        trim->at++;
    return (sy_slice){start, (size_t)(trim->at - start)};
}

/* Starts at the tag's name. False when the source ends inside the tag. */
static bool read_tag(trimmer *trim, tag *found) {
    found->name = read_name(trim);
    for (skip_spaces(trim); trim->at < trim->end; skip_spaces(trim)) {
        if (*trim->at == '>') {
            trim->at++;
            return true;
        }
        found->empty = *trim->at == '/';
        if (found->empty) {
            trim->at++;
            continue;
        }
        sy_slice name = read_name(trim), value = read_value(trim);
        sy_attribute attribute = sy_html_attribute_named(name);
        if (attribute != SY_ATTRIBUTE_COUNT && !found->values[attribute].data)
            found->values[attribute] = value;
        else if (sy_slice_is(name, "type"))
            found->type = value;
    }
    return false;
}

static void add_tag(sy_buffer *out, const tag *found) {
    /* libxml2 does not know that these never have an end tag. */
    static const char *const void_names[] = {"source", "track", "wbr", "embed", "keygen", NULL};
    bool line_break = sy_slice_is(found->name, "br");
    sy_buffer_add_string(out, found->closing && !line_break ? "</" : "<");
    for (size_t i = 0; i < found->name.size && i < MAX_NAME_BYTES; i++) {
        char byte = found->name.data[i];
        sy_buffer_add_byte(out, sy_ascii_letter(byte) || sy_ascii_digit(byte) ? byte : '-');
    }
    for (int i = 0; i < SY_ATTRIBUTE_COUNT && !found->closing; i++) {
        sy_slice value = found->values[i];
        if (!value.data)
            continue;
        size_t most = i == SY_ATTRIBUTE_HREF && found->name.size == 1 ? LINK_TARGET_BYTES
                                                                      : SY_MAX_ATTRIBUTE_BYTES;
        if (value.size > most)
            value.size = sy_utf8_valid_size(value.data, most);
        sy_buffer_add_byte(out, ' ');
        sy_buffer_add_string(out, attribute_names[i]);
        sy_buffer_add_string(out, "=\"");
        add_text(out, value);
        sy_buffer_add_byte(out, '"');
    }
    bool empty = !found->closing && (found->empty || is_one_of(found->name, void_names));
    sy_buffer_add_string(out, empty ? "/>" : ">");
    /* Browsers break the line even at a </p> that closes nothing. */
    if (found->closing && sy_slice_is(found->name, "p"))
        sy_buffer_add_string(out, "\xE2\x80\xA9");
}

/* Passes over what stands before the end tag of a script or the like, and returns it. */
static sy_slice read_raw_text(trimmer *trim, const char *name) {
    const char *start = trim->at;
    for (; (trim->at = find_byte(trim, trim->at, '<')) < trim->end; trim->at++)
        if (trim->end - trim->at > 2 && trim->at[1] == '/' &&
            sy_slice_starts(sy_slice_from(rest(trim), 2), name))
            break;
    sy_slice text = {start, (size_t)(trim->at - start)};
    skip_past(trim, '>');
    return text;
}

static void trim_tag(trimmer *trim) {
    static const char *const raw_names[] = {"script", "style",   "textarea",
                                            "iframe", "noembed", "noframes"};
    /* The tree has one root of its own, so that text after a stray </body> is not lost. */
    static const char *const frame_names[] = {"html", "head", "body", "frameset", NULL};
    tag found = {.closing = trim->at[1] == '/'};
    trim->at += 1 + found.closing;
    if (!read_tag(trim, &found)) {
        trim->html->cut_short = true;
        return;
    }
    for (size_t i = 0; i < SY_COUNT(raw_names); i++) {
        if (raw_names[i][0] != sy_ascii_lower(found.name.data[0]) ||
            !sy_slice_is(found.name, raw_names[i]))
            continue;
        if (found.closing || found.empty)
            return;
        sy_slice text = read_raw_text(trim, raw_names[i]);
        if (sy_slice_starts(found.type, "application/ld"))
            SY_PUSH(&trim->html->arena, trim->html->linked_data, text);
        return;
    }
    if (is_one_of(found.name, frame_names)) {
        if (!sy_slice_is(found.name, "head"))
            trim->page_open = !found.closing;
        return;
    }
    if (sy_slice_is(found.name, "div") && !found.empty)
        trim->open_divs += found.closing ? -1 : 1;
    /* libxml2's table of names slows down as it fills. */
    uint64_t name = sy_hash_bytes(SY_HASH_START, found.name.data, found.name.size);
    if (trim->names.count < MAX_NAMES)
        sy_map_put(&trim->html->arena, &trim->names, name, 1);
    else if (!sy_map_get(&trim->names, name, 0))
        found.name = sy_slice_of("span");
    add_tag(trim->out, &found);
}

static void trim_comment(trimmer *trim) {
    const char *start = trim->at + 4, *close = start;
    while ((close = find_byte(trim, close, '>')) < trim->end &&
           !(close[-2] == '-' && (close[-1] == '-' || (close[-1] == '!' && close[-3] == '-'))))
        close++;
    trim->at = close + (close < trim->end);
    /* <!-- saved from url=(0020)https://example.org/ --> */
    sy_slice note = {start, (size_t)(close - start)};
    const size_t prefix = sizeof " saved from url=(0000)" - 1;
    if (note.size > prefix + 2 && sy_slice_starts(note, " saved from url=("))
        trim->html->saved_from = sy_slice_trim((sy_slice){start + prefix, note.size - prefix - 2});
}

sayso_status sy_html_trim(sy_html *html, sy_slice source, sy_buffer *out, sayso_error *error) {
    trimmer trim = {.html = html, .at = source.data, .end = source.data + source.size, .out = out};
    sy_buffer_add_string(out, "\xEF\xBB\xBF<html><body>");
    for (size_t tags = 0; trim.at < trim.end && out->size <= MAX_MARKUP_BYTES;) {
        sy_slice ahead = rest(&trim);
        char next = ahead.size > 1 && ahead.data[0] == '<' ? ahead.data[1] : '\0';
        if (sy_ascii_letter(next) ||
            (next == '/' && ahead.size > 2 && sy_ascii_letter(ahead.data[2]))) {
            if (++tags > SY_MAX_HTML_TAGS)
                return sy_fail(error, SAYSO_ERROR_LIMIT,
                               "the HTML has more than the limit of %d tags", SY_MAX_HTML_TAGS);
            trim_tag(&trim);
        } else if (next == '!' && sy_slice_starts(ahead, "<!--")) {
            trim_comment(&trim);
        } else if (next == '!' || next == '?' || next == '/') {
            skip_past(&trim, '>');
        } else {
            trim.at = find_byte(&trim, trim.at + 1, '<');
            add_text(out, (sy_slice){ahead.data, (size_t)(trim.at - ahead.data)});
        }
    }
    if (out->size > MAX_MARKUP_BYTES)
        return sy_fail(error, SAYSO_ERROR_LIMIT,
                       "the HTML has more than the limit of %d MiB of text and tags",
                       SY_MAX_MARKUP_MIB);
    /* End tags may be left out, so a missing </html> alone says little. */
    sy_slice whole = sy_slice_trim(source);
    if (trim.page_open && (trim.open_divs > 0 || !sy_slice_ends(whole, ">")))
        html->cut_short = true;
    return SAYSO_OK;
}
