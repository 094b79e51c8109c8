/* Turns a post as blogs store it into HTML. Brackets are also how a quotation is explained, as in
 * "we paid [about 5m = 6m]", so they count as a shortcode only where nothing else fits. */

#include "base/map.h"
#include "read/common/sentence.h"
#include "read/web/feed_post.h"

#define MEDIA "gallery|embed|playlist|audio|video|wpvideo|youtube|vimeo|soundcloud|tweet|instagram"
#define NOTES "private|hide|hidden|footnote|fn|ref|mfn|efn_note|note|comment|embed"

enum { MAX_SHORTCODE_BYTES = 1000, MAX_NAMES = 1000 };

typedef struct {
    sy_slice name, settings;
    size_t size;
    bool closing;
} shortcode;

typedef struct {
    sy_buffer *html;
    sy_arena arena;
    sy_map closed; /* the names that have a closing tag somewhere */
    bool in_tag;
} converter;

static bool is_name_byte(char byte) {
    return sy_is_alphanumeric(byte) || byte == '_' || byte == '-';
}

static sy_slice take_name(sy_slice *rest) {
    sy_slice name = {rest->data, 0};
    while (name.size < rest->size && is_name_byte(name.data[name.size]))
        name.size++;
    *rest = sy_slice_from(*rest, name.size);
    return name;
}

static bool read_shortcode(sy_slice text, shortcode *code) {
    size_t end = 1;
    while (end < SY_MIN(text.size, (size_t)MAX_SHORTCODE_BYTES) && !strchr("[]", text.data[end]))
        end++;
    if (text.data[0] != '[' || end == text.size || text.data[end] != ']')
        return false;
    sy_slice inside = {text.data + 1, end - 1};
    code->size = end + 1;
    code->closing = sy_slice_take(&inside, "/");
    code->name = take_name(&inside);
    code->settings = sy_slice_trim(inside);
    return sy_starts_small(code->name) &&
           (!inside.size || (!code->closing && strchr(" =/", inside.data[0])));
}

/* What follows the "=" of a first setting such as `ids="3,4"`; `data` is NULL for other words. */
static sy_slice first_value(sy_slice settings) {
    return take_name(&settings).size && sy_slice_take(&settings, "=") ? settings : (sy_slice){0};
}

static bool is_address(sy_slice text) {
    return (sy_slice_starts(text, "http://") || sy_slice_starts(text, "https://")) &&
           !memchr(text.data, ' ', text.size) && !memchr(text.data, '<', text.size);
}

static bool is_widget(shortcode code, bool alone) {
    sy_slice value = first_value(code.settings), address = code.settings;
    sy_slice_take(&address, "=");
    bool media = sy_slice_among(code.name, MEDIA);
    if (value.size && (value.data[0] == '"' || value.data[0] == '\''))
        return true;
    if (!code.settings.size)
        return alone && (media || memchr(code.name.data, '_', code.name.size));
    return (media || alone) && (value.data || is_address(address) || (media && alone));
}

/* What stands for the shortcode in HTML, or NULL when it is text. */
static const char *markup_for(const converter *self, shortcode code, bool alone) {
    if (!sy_map_get(&self->closed, sy_slice_hash(code.name), 0))
        return is_widget(code, alone) ? "" : NULL;
    if (sy_slice_is(code.name, "pullquote"))
        return code.closing ? "</div>" : "<div class=pullquote>";
    if (sy_slice_among(code.name, "caption|wp_caption"))
        return code.closing ? "</figcaption>" : "<figcaption>";
    if (sy_slice_among(code.name, NOTES))
        return code.closing ? "</template>" : "<template>";
    return "";
}

static void add_line(converter *self, sy_slice line) {
    for (size_t at = 0, whole = sy_slice_trim(line).size; at < line.size;) {
        char byte = line.data[at];
        shortcode code;
        const char *markup = NULL;
        if (byte == '[' && !self->in_tag && read_shortcode(sy_slice_from(line, at), &code)) {
            bool in_paragraph = at && line.data[at - 1] == '>' &&
                                sy_slice_starts(sy_slice_from(line, at + code.size), "</p>");
            markup = markup_for(self, code, code.size == whole || in_paragraph);
        }
        if (byte == '>' ||
            (byte == '<' && at + 1 < line.size && sy_ascii_letter(line.data[at + 1])))
            self->in_tag = byte == '<';
        if (markup)
            sy_buffer_add_string(self->html, markup);
        else
            sy_buffer_add_byte(self->html, byte);
        at += markup ? code.size : 1;
    }
}

void sy_post_markup(sy_slice body, bool lines_break, sy_buffer *html) {
    converter self = {.html = html};
    shortcode code;
    for (size_t at = 0; at + 1 < body.size && self.closed.count < MAX_NAMES; at++)
        if (body.data[at + 1] == '/' && body.data[at] == '[' &&
            read_shortcode(sy_slice_from(body, at), &code))
            sy_map_put(&self.arena, &self.closed, sy_slice_hash(code.name), 1);
    for (sy_slice line; sy_slice_line(&body, &line);) {
        /* WordPress shows a player for an address on a line of its own. */
        if (self.in_tag || !lines_break || !is_address(sy_slice_trim(line)))
            add_line(&self, line);
        line = sy_slice_trim(line);
        bool broken = sy_slice_ends(line, "<br>") || sy_slice_ends(line, "<br/>") ||
                      sy_slice_ends(line, "<br />");
        sy_buffer_add_string(html, lines_break && !self.in_tag && !broken ? "<br>" : "\n");
    }
    html->failed |= self.arena.failed;
    sy_arena_free(&self.arena);
}
