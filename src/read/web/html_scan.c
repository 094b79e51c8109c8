#include "read/web/html_scan.h"

#include "base/arena.h"

/* Takes `size` bytes off `*rest`, and then up to `gap` more. */
static sy_slice take(sy_slice *rest, size_t size, size_t gap) {
    sy_slice taken = {rest->data, size};
    *rest = sy_slice_from(*rest, SY_MIN(size + gap, rest->size));
    return taken;
}

/* Where `byte` next stands, or the end. */
static size_t find_byte(sy_slice text, size_t from, char byte) {
    const char *found = from < text.size ? memchr(text.data + from, byte, text.size - from) : NULL;
    return found ? (size_t)(found - text.data) : text.size;
}

static void skip_spaces(sy_slice *rest) {
    while (rest->size && sy_ascii_space(rest->data[0]))
        take(rest, 1, 0);
}

static bool ends_name(char byte) { return sy_ascii_space(byte) || byte == '/' || byte == '>'; }

static sy_slice take_name(sy_slice *rest, char other_end) {
    size_t size = 1;
    while (size < rest->size && !ends_name(rest->data[size]) && rest->data[size] != other_end)
        size++;
    return take(rest, size, 0);
}

static sy_slice take_value(sy_slice *rest) {
    skip_spaces(rest);
    if (rest->size && (rest->data[0] == '"' || rest->data[0] == '\'')) {
        char quote = take(rest, 1, 0).data[0];
        return take(rest, find_byte(*rest, 0, quote), 1);
    }
    size_t size = 0;
    while (size < rest->size && !sy_ascii_space(rest->data[size]) && rest->data[size] != '>')
        size++;
    return take(rest, size, 0);
}

bool sy_html_next_attribute(sy_slice *rest, sy_slice *name, sy_slice *value) {
    while (rest->size && (sy_ascii_space(rest->data[0]) || rest->data[0] == '/'))
        take(rest, 1, 0);
    if (!rest->size || rest->data[0] == '>')
        return false;
    *name = take_name(rest, '=');
    skip_spaces(rest);
    *value = sy_slice_take(rest, "=") ? take_value(rest) : sy_slice_of("");
    return true;
}

sy_slice sy_html_token_attribute(const sy_html_token *token, const char *name) {
    for (sy_slice rest = token->attributes, key, value;
         sy_html_next_attribute(&rest, &key, &value);)
        if (sy_slice_is(key, name))
            return value;
    return (sy_slice){0};
}

/* Whether `text` starts with `opening` and then the whole name. */
static bool starts_tag(sy_slice text, const char *opening, const char *name) {
    return sy_slice_take(&text, opening) && sy_slice_take(&text, name) && text.size &&
           ends_name(text.data[0]);
}

/* Inside "<!--", a script that writes another script does not end at that one's end tag. */
static size_t script_size(sy_slice text) {
    enum { PLAIN, IN_COMMENT, IN_WRITTEN_SCRIPT } state = PLAIN;
    for (size_t at = 0; at < text.size; at++) {
        if (state == PLAIN && (at = find_byte(text, at, '<')) == text.size)
            break;
        sy_slice ahead = sy_slice_from(text, at);
        if (ahead.data[0] != '<') {
            state = ahead.data[0] == '-' && sy_slice_starts(ahead, "-->") ? PLAIN : state;
        } else if (starts_tag(ahead, "</", "script")) {
            if (state != IN_WRITTEN_SCRIPT)
                return at;
            state = IN_COMMENT;
        } else if (state == PLAIN) {
            state = sy_slice_starts(ahead, "<!--") ? IN_COMMENT : PLAIN;
        } else if (starts_tag(ahead, "<", "script")) {
            state = IN_WRITTEN_SCRIPT;
        }
    }
    return text.size;
}

static size_t find_tag(sy_slice text, const char *name, bool or_start) {
    size_t at = 0;
    while ((at = find_byte(text, at, '<')) < text.size &&
           !starts_tag(sy_slice_from(text, at), "</", name) &&
           !(or_start && starts_tag(sy_slice_from(text, at), "<", name)))
        at++;
    return at;
}

static bool holds_no_tags(GumboTag tag) {
    return tag == GUMBO_TAG_SCRIPT || tag == GUMBO_TAG_STYLE || tag == GUMBO_TAG_TITLE ||
           tag == GUMBO_TAG_TEXTAREA || tag == GUMBO_TAG_IFRAME || tag == GUMBO_TAG_NOEMBED ||
           tag == GUMBO_TAG_NOFRAMES || tag == GUMBO_TAG_XMP || tag == GUMBO_TAG_PLAINTEXT;
}

static void take_content(sy_slice *rest, sy_html_token *token) {
    const char *name = gumbo_normalized_tagname(token->tag);
    /* Feeds and XHTML write <iframe/> with no end tag. */
    if (token->self_closing &&
        !sy_slice_starts(sy_slice_from(*rest, find_tag(*rest, name, true)), "</"))
        return;
    bool script = token->tag == GUMBO_TAG_SCRIPT;
    token->text = take(rest, script ? script_size(*rest) : find_tag(*rest, name, false), 0);
    take(rest, find_byte(*rest, 0, '>'), 1);
}

static void take_tag(sy_slice *rest, sy_html_token *token) {
    take(rest, 1, 0);
    token->kind = sy_slice_take(rest, "/") ? SY_HTML_END : SY_HTML_START;
    token->name = take_name(rest, '>');
    token->tag = gumbo_tagn_enum(token->name.data, (unsigned)token->name.size);
    const char *start = rest->data, *value_end = start;
    for (sy_slice name, value; sy_html_next_attribute(rest, &name, &value);)
        value_end = rest->data;
    token->attributes = (sy_slice){start, (size_t)(rest->data - start)};
    token->self_closing = rest->data > value_end && rest->data[-1] == '/';
    if (!sy_slice_take(rest, ">"))
        token->kind = SY_HTML_CUT;
    else if (token->kind == SY_HTML_START && holds_no_tags(token->tag))
        take_content(rest, token);
}

static size_t comment_size(sy_slice text) {
    size_t end = find_byte(text, 0, '>');
    while (sy_slice_starts(text, "<!--") && end < text.size &&
           !sy_slice_ends((sy_slice){text.data, end}, "--") &&
           !sy_slice_ends((sy_slice){text.data + 4, end - 4}, "--!"))
        end = find_byte(text, end + 1, '>');
    return end;
}

bool sy_html_next_token(sy_slice *rest, sy_html_token *token) {
    if (!rest->size)
        return false;
    sy_slice none = {rest->data, 0};
    *token = (sy_html_token){SY_HTML_TEXT, GUMBO_TAG_UNKNOWN, none, none, none, false};
    char next = rest->size > 1 && rest->data[0] == '<' ? rest->data[1] : '\0';
    if (sy_ascii_letter(next) ||
        (next == '/' && rest->size > 2 && sy_ascii_letter(rest->data[2]))) {
        take_tag(rest, token);
    } else if (next == '!' || next == '?' || next == '/') {
        token->kind = SY_HTML_COMMENT;
        token->text = take(rest, comment_size(*rest), 1);
    } else {
        token->text = take(rest, find_byte(*rest, 1, '<'), 0);
    }
    return true;
}
