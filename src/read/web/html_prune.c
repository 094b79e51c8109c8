/* Cuts HTML down to what is read, before Gumbo parses it.
 *
 * Scripts and styles are over half of a news page and would take two thirds of Gumbo's time. It is
 * also quadratic in depth and in a tag's attributes, and fails assertions on some SVG, MathML,
 * templates and frames, so none of those reach it. */
#include <inttypes.h>

#include "base/error.h"
#include "base/utf8.h"
#include "read/io/limit.h"
#include "read/web/html.h"
#include "read/web/html_scan.h"

enum {
    LINK_TARGET_BYTES = 16, /* an <a> matters only for the start of a "#place" */
    MAX_MARKUP_BYTES = SY_MAX_MARKUP_MIB * SY_MIB,
    MAX_OPEN = 2 * SY_MAX_HTML_DEPTH /* `open` is an estimate, so it gets some slack */
};

typedef struct {
    sy_html *html;
    sy_buffer *out;
    uint8_t open[MAX_OPEN + 1]; /* of GumboTag */
    size_t depth, pre_depth;
    size_t template_depth, drawing_depth, embedded_depth; /* the last of HTML inside a drawing */
    long open_divs;
    bool page_open, xhtml;
} pruner;

/* Gumbo would put U+FFFD for a control character. As a reference, U+0092 is the apostrophe that
 * its writer meant. */
static void add_text(sy_buffer *out, sy_slice text) {
    size_t copied = 0;
    for (size_t i = 0; i < text.size && out->size <= MAX_MARKUP_BYTES; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        bool control = (byte < ' ' && !sy_ascii_space((char)byte)) || byte == 0x7F;
        bool high = byte == 0xC2 && i + 1 < text.size && (unsigned char)text.data[i + 1] < 0xA0;
        if (!control && !high && byte != '\v' && byte != '<' && byte != '"')
            continue;
        sy_buffer_add(out, text.data + copied, i - copied);
        i += high;
        copied = i + 1;
        if (!control) {
            sy_buffer_add_string(out, "&#");
            sy_buffer_add_number(out, (unsigned char)text.data[i]);
            sy_buffer_add_byte(out, ';');
        }
    }
    if (out->size <= MAX_MARKUP_BYTES)
        sy_buffer_add(out, text.data + copied, text.size - copied);
}

/* Indentation is much of a page's text, and only counts in preformatted text. */
static void add_trimmed_text(sy_buffer *out, sy_slice text) {
    while (text.size > 1 && sy_ascii_space(text.data[0]) && sy_ascii_space(text.data[1]))
        text = sy_slice_from(text, 1);
    while (text.size > 1 && sy_ascii_space(text.data[text.size - 1]) &&
           sy_ascii_space(text.data[text.size - 2]))
        text.size--;
    add_text(out, text);
}

static void add_attributes(sy_buffer *out, const sy_html_token *token) {
    bool seen[SY_ATTRIBUTE_COUNT] = {0};
    for (sy_slice rest = token->attributes, name, value;
         sy_html_next_attribute(&rest, &name, &value);) {
        sy_attribute attribute = sy_html_attribute_named(name);
        if (attribute == SY_ATTRIBUTE_COUNT || seen[attribute])
            continue;
        seen[attribute] = true;
        bool target = attribute == SY_ATTRIBUTE_HREF && token->tag == GUMBO_TAG_A;
        size_t most = !target                       ? SY_MAX_ATTRIBUTE_BYTES
                      : sy_slice_starts(value, "#") ? LINK_TARGET_BYTES
                                                    : 0;
        if (value.size > most && attribute != SY_ATTRIBUTE_STYLE)
            value.size = sy_utf8_valid_size(value.data, most);
        sy_buffer_add_byte(out, ' ');
        sy_buffer_add(out, name.data, name.size);
        sy_buffer_add_string(out, "=\"");
        add_text(out, value);
        sy_buffer_add_byte(out, '"');
    }
}

bool sy_html_is_void(GumboTag tag) {
    static const bool voids[GUMBO_TAG_LAST] = {
        [GUMBO_TAG_AREA] = true,    [GUMBO_TAG_BASE] = true,  [GUMBO_TAG_BASEFONT] = true,
        [GUMBO_TAG_BGSOUND] = true, [GUMBO_TAG_BR] = true,    [GUMBO_TAG_COL] = true,
        [GUMBO_TAG_EMBED] = true,   [GUMBO_TAG_HR] = true,    [GUMBO_TAG_IMAGE] = true,
        [GUMBO_TAG_IMG] = true,     [GUMBO_TAG_INPUT] = true, [GUMBO_TAG_KEYGEN] = true,
        [GUMBO_TAG_LINK] = true,    [GUMBO_TAG_META] = true,  [GUMBO_TAG_PARAM] = true,
        [GUMBO_TAG_SOURCE] = true,  [GUMBO_TAG_TRACK] = true, [GUMBO_TAG_WBR] = true};
    return voids[tag];
}

/* Whether a tag looks past the open element `inner` for one of its own kind to end. */
static bool ends_through(GumboTag tag, bool closing, GumboTag inner) {
    sy_tag kind = sy_html_tag_of(tag), passed = sy_html_tag_of(inner);
    if (closing)
        return passed != SY_TAG_BLOCK || (tag != GUMBO_TAG_SPAN && tag != GUMBO_TAG_UNKNOWN);
    if (kind == SY_TAG_CELL || kind == SY_TAG_ROW || tag == GUMBO_TAG_TBODY)
        return passed != SY_TAG_TABLE;
    if (kind == SY_TAG_ITEM)
        return passed != SY_TAG_LIST && passed != SY_TAG_TABLE;
    bool ends_itself = kind == SY_TAG_P || kind == SY_TAG_LINK || kind == SY_TAG_FORM ||
                       kind == SY_TAG_HEADING || tag == GUMBO_TAG_OPTION;
    return ends_itself && (passed < SY_TAG_BLOCK || inner == tag);
}

/* The end of one of these leaves open the blocks inside it. */
static bool is_formatting(GumboTag tag) {
    sy_tag kind = sy_html_tag_of(tag);
    return kind == SY_TAG_LINK || kind == SY_TAG_BOLD || kind == SY_TAG_ITALIC ||
           kind == SY_TAG_INLINE;
}

static void close_from(pruner *self, size_t first, bool keep_blocks) {
    size_t kept = first;
    for (size_t at = first; keep_blocks && at < self->depth; at++)
        if (sy_html_tag_of(self->open[at]) >= SY_TAG_BLOCK)
            self->open[kept++] = self->open[at];
    self->depth = kept;
}

/* Follows the depth roughly, so that plain nesting without end is refused at once. */
static void track_depth(pruner *self, GumboTag tag, bool closing) {
    for (size_t at = self->depth; at && ends_through(tag, closing, self->open[at - 1]); at--)
        if (self->open[at - 1] == tag) {
            close_from(self, at - 1, closing && is_formatting(tag));
            break;
        }
    if (!closing && !sy_html_is_void(tag))
        self->open[self->depth++] = (uint8_t)tag;
}

static void add_tag(pruner *self, const sy_html_token *token, bool closing) {
    sy_buffer_add_string(self->out, closing ? "</" : "<");
    for (size_t i = 0; i < token->name.size; i++) {
        char byte = token->name.data[i];
        sy_buffer_add_byte(self->out, sy_is_alphanumeric(byte) ? byte : '-');
    }
    if (!closing)
        add_attributes(self->out, token);
    sy_buffer_add_byte(self->out, '>');
    track_depth(self, token->tag, closing);
    if (token->tag == GUMBO_TAG_DIV)
        self->open_divs += closing ? -1 : 1;
}

static void count_depth(size_t *depth, const sy_html_token *token, bool may_close_itself) {
    if (token->kind == SY_HTML_END)
        *depth -= *depth > 0;
    else
        *depth += !(may_close_itself && token->self_closing);
}

/* Whether the tag belongs to a template or a drawing. A block ends a drawing that was left open. */
static bool is_unshown(pruner *self, const sy_html_token *token) {
    if (token->tag == GUMBO_TAG_TEMPLATE)
        count_depth(&self->template_depth, token, self->xhtml);
    if (self->template_depth || token->tag == GUMBO_TAG_TEMPLATE)
        return true;
    if (token->tag == GUMBO_TAG_SVG)
        count_depth(&self->drawing_depth, token, true);
    else if (self->drawing_depth &&
             (token->tag == GUMBO_TAG_FOREIGNOBJECT || token->tag == GUMBO_TAG_DESC))
        count_depth(&self->embedded_depth, token, true);
    else if (!self->embedded_depth && sy_html_tag_of(token->tag) >= SY_TAG_BR)
        self->drawing_depth = 0;
    if (!self->drawing_depth)
        self->embedded_depth = 0;
    return self->drawing_depth || token->tag == GUMBO_TAG_SVG;
}

static void note_script(sy_html *html, const sy_html_token *token) {
    if (sy_slice_starts(sy_html_token_attribute(token, "type"), "application/ld"))
        SY_PUSH(&html->arena, html->linked_data, token->text);
    else
        html->scripted = true;
}

static void note_style_sheet(sy_html *html, const sy_html_token *token) {
    sy_slice media = sy_html_token_attribute(token, "media");
    if (!media.size || sy_slice_among(media, "all|screen"))
        SY_PUSH(&html->arena, html->style_sheets, token->text);
}

/* Gumbo gives the attributes of a second <body> to the first. */
static void note_page_colors(pruner *self, const sy_html_token *token) {
    if (token->tag != GUMBO_TAG_BODY) {
        self->html->styled_elsewhere |= sy_slice_find(token->attributes, "background") != NULL;
        return;
    }
    sy_buffer_add_string(self->out, "<body");
    add_attributes(self->out, token);
    sy_buffer_add_byte(self->out, '>');
}

static void add_element(pruner *self, sy_html_token token, bool whole) {
    /* HTML ignores the slash of <div/>. Elements that it does not know come from XML. */
    whole |= token.self_closing && !sy_html_is_void(token.tag) &&
             (self->xhtml || token.tag == GUMBO_TAG_UNKNOWN);
    if (token.kind == SY_HTML_START)
        add_tag(self, &token, false);
    add_text(self->out, token.text);
    if (token.kind == SY_HTML_END || whole)
        add_tag(self, &token, true);
}

static void prune_tag(pruner *self, sy_html_token token) {
    bool start = token.kind == SY_HTML_START;
    if (sy_html_tag_of(token.tag) == SY_TAG_PRE)
        count_depth(&self->pre_depth, &token, self->xhtml);
    switch (token.tag) {
    case GUMBO_TAG_SCRIPT:
        if (start)
            note_script(self->html, &token);
        return;
    case GUMBO_TAG_STYLE:
        if (start)
            note_style_sheet(self->html, &token);
        return;
    case GUMBO_TAG_HTML:
    case GUMBO_TAG_BODY:
    case GUMBO_TAG_FRAMESET:
        self->page_open = start;
        if (start)
            note_page_colors(self, &token);
        return;
    case GUMBO_TAG_LINK:
        self->html->styled_elsewhere |=
            sy_slice_find(sy_html_token_attribute(&token, "rel"), "stylesheet") != NULL;
        add_element(self, token, false);
        return;
    case GUMBO_TAG_HEAD:
    case GUMBO_TAG_FRAME:
    case GUMBO_TAG_ISINDEX:
    case GUMBO_TAG_MENUITEM:
    case GUMBO_TAG_TEXTAREA:
    case GUMBO_TAG_IFRAME:
    case GUMBO_TAG_NOEMBED:
    case GUMBO_TAG_NOFRAMES:
        return;
    case GUMBO_TAG_TITLE:
    case GUMBO_TAG_XMP:
    case GUMBO_TAG_PLAINTEXT:
        token.name = sy_slice_of(token.tag == GUMBO_TAG_TITLE ? "title" : "pre");
        if (start)
            add_element(self, token, true);
        return;
    case GUMBO_TAG_MATH:
        token.name = sy_slice_of("span");
        add_element(self, token, token.self_closing);
        return;
    default:
        add_element(self, token, false);
    }
}

/* <!-- saved from url=(0020)https://example.org/ --> */
static void note_comment(sy_html *html, sy_slice comment) {
    const size_t prefix = strlen("<!-- saved from url=(0000)");
    if (comment.size > prefix + 2 && sy_slice_starts(comment, "<!-- saved from url=("))
        html->saved_from =
            sy_slice_trim((sy_slice){comment.data + prefix, comment.size - prefix - 2});
}

static bool never_closes(sy_slice comment) {
    return sy_slice_starts(comment, "<!--") && !sy_slice_ends(comment, "--") &&
           !sy_slice_ends(comment, "--!");
}

static sayso_status check_limits(const pruner *self, size_t tags, sayso_error *error) {
    if (tags > SY_MAX_HTML_TAGS)
        return sy_fail(error, SAYSO_ERROR_LIMIT, "the HTML has more than the limit of %d tags",
                       SY_MAX_HTML_TAGS);
    if (self->out->size > MAX_MARKUP_BYTES)
        return sy_fail(error, SAYSO_ERROR_LIMIT,
                       "the HTML has more than the limit of %d MiB of text and tags",
                       SY_MAX_MARKUP_MIB);
    if (self->depth >= MAX_OPEN)
        return sy_fail(error, SAYSO_ERROR_LIMIT, SY_TOO_DEEP_MESSAGE);
    return self->out->failed || self->html->arena.failed ? sy_out_of_memory(error) : SAYSO_OK;
}

sayso_status sy_html_prune(sy_html *html, sy_slice source, sy_buffer *out, size_t *tags,
                           sayso_error *error) {
    sy_slice whole = sy_slice_trim(source);
    pruner self = {.html = html, .out = out, .xhtml = sy_slice_starts(whole, "<?xml")};
    /* With the head inside the body, a stray tag cannot end either of them. */
    sy_buffer_add_string(out, "<!DOCTYPE html><body>");
    sayso_status status = check_limits(&self, 0, error);
    sy_html_token token = {.text = sy_slice_of("")};
    for (sy_slice rest = source; !status && sy_html_next_token(&rest, &token);) {
        bool tag = token.kind == SY_HTML_START || token.kind == SY_HTML_END;
        *tags += tag;
        if (token.kind == SY_HTML_TEXT && !self.template_depth && !self.drawing_depth)
            (self.pre_depth ? add_text : add_trimmed_text)(out, token.text);
        else if (token.kind == SY_HTML_COMMENT)
            note_comment(html, token.text);
        else if (tag && !is_unshown(&self, &token))
            prune_tag(&self, token);
        status = check_limits(&self, *tags, error);
    }
    bool open_comment = token.kind == SY_HTML_COMMENT && never_closes(token.text);
    if (open_comment && sy_slice_find(token.text, "<p") && sy_slice_ends(whole, ">")) {
        sy_slice above = {source.data, (size_t)(token.text.data - source.data)};
        return sy_fail(error, SAYSO_ERROR_INPUT,
                       "the comment on line %" PRIu64
                       " of the HTML never closes, and would hide the rest",
                       sy_slice_count_lines(above) + 1);
    }
    /* End tags may be left out, so a missing </html> alone says little. */
    html->cut_short = open_comment || token.kind == SY_HTML_CUT ||
                      (self.page_open && (self.open_divs > 0 || !sy_slice_ends(whole, ">")));
    return status;
}
