#include "read/drafts/note_syntax.h"

#include "base/arena.h"
#include "read/common/cut.h"
#include "read/web/css.h"
#include "read/web/html_scan.h"
#include "read/web/web.h"

enum { LONGEST_LABEL = 1000, LONGEST_TAG = 1000, LONGEST_NAME = 20, DEEPEST_SPAN = 8 };

/* HTML, also as smart punctuation leaves it; CriticMarkup; and then what only Markdown's dialects
 * have. A mark with no closing goes alone, and leaves the text that follows it. */
static const struct {
    const char *opening, *closing;
    bool markdown_only;
} pairs[] = {{"<!-->", ""},
             {"<!--", "-->"},
             {"<!—", "—>"},
             {"<!–", "–>"},
             {"{>>", "<<}"},
             {"{--", "--}"},
             {"{~~", "~>"},
             {"~~}", ""},
             {"{++", ""},
             {"++}", ""},
             {"{==", ""},
             {"==}", ""},
             {"%%", "%%", true},
             {"{::comment}", "{:/", true},
             {"{/*", "*/}", true},
             {"{{/*", "*/}}", true},
             {"{# ", "#}", true},
             {"{%comment%}", "{%endcomment%}", true},
             {"{% comment %}", "{% endcomment %}", true},
             {"{%- comment -%}", "{%- endcomment -%}", true}};

static sy_note unclosed(const char *missing) { return (sy_note){1, {"", 0}, missing, true}; }

static sy_note note_until(sy_slice text, sy_slice content, const char *end, size_t mark_size) {
    return (sy_note){(size_t)(end - text.data) + mark_size,
                     {content.data, (size_t)(end - content.data)},
                     NULL,
                     true};
}

/* Where a comment ends that was put around a passage with comments in it already. */
static const char *outer_comment_end(sy_slice content, const char *end) {
    if (!sy_slice_find((sy_slice){content.data, (size_t)(end - content.data)}, "<!--"))
        return end;
    bool inside = false;
    for (sy_slice rest = sy_slice_from(content, (size_t)(end - content.data) + 1); rest.size;
         rest = sy_slice_from(rest, 1)) {
        bool opens = sy_slice_starts(rest, "<!--"), closes = sy_slice_starts(rest, "-->");
        if (opens && inside)
            break;
        if (closes && !inside)
            return rest.data;
        inside = opens || (inside && !closes);
    }
    return end;
}

static sy_note paired_note(size_t index, sy_slice text) {
    const char *closing = pairs[index].closing;
    sy_slice content = sy_slice_from(text, strlen(pairs[index].opening));
    const char *end = closing[0] ? sy_slice_find(content, closing) : content.data;
    if (!end)
        return unclosed(closing);
    if (!strcmp(closing, "-->"))
        end = outer_comment_end(content, end);
    sy_note note = note_until(text, content, end, strlen(closing));
    note.leaves_gap = closing[0] && strcmp(closing, "~>");
    sy_slice after = sy_slice_from(text, note.size);
    if (!strcmp(closing, "{:/") &&
        (sy_slice_take(&after, "}") || sy_slice_take(&after, "comment}")))
        note.size = text.size - after.size;
    return note;
}

/* Where the bracket that starts `text` closes, or NULL. */
static const char *find_closing(sy_slice text, char closing, size_t deepest) {
    size_t depth = 0;
    for (size_t at = 0; at < text.size && depth <= deepest; at++) {
        depth += text.data[at] == text.data[0];
        if (text.data[at] == closing && !--depth)
            return text.data + at;
        at += text.data[at] == '\\';
    }
    return NULL;
}

/* What may stand before a line's text: its indent, and the marks of quotations and lists. */
static bool is_block_marker(char byte) {
    return sy_ascii_digit(byte) || (byte && strchr(" \t>-*+.)", byte));
}

bool sy_starts_footnote(sy_slice line) {
    while (line.size && is_block_marker(line.data[0]))
        line = sy_slice_from(line, 1);
    return sy_slice_starts(line, "[^");
}

bool sy_is_indented(sy_slice line) {
    while (sy_slice_take(&line, "> ") || sy_slice_take(&line, ">"))
        continue;
    return sy_slice_starts(line, "  ") || sy_slice_starts(line, "\t");
}

static bool starts_line(sy_slice before) {
    while (before.size && is_block_marker(before.data[before.size - 1]))
        before.size--;
    return !before.size || before.data[before.size - 1] == '\n';
}

/* A reference such as [^1], or a note in place: pandoc's ^[note] and MultiMarkdown's [^a note].
 * The Markdown parser finds where the notes that are referred to end. */
static sy_note footnote(sy_slice before, sy_slice text) {
    const char *end = find_closing(sy_slice_from(text, text.data[0] == '^'), ']', SIZE_MAX);
    if (!end)
        return unclosed("]");
    sy_note note = note_until(text, sy_slice_from(text, strlen("[^")), end, 1);
    /* At the start of a paragraph it is a note's label, even if the colon was forgotten. */
    bool defines = text.data[0] == '[' && note.size < LONGEST_LABEL &&
                   (sy_slice_ends(before, "\n\n") ||
                    (sy_slice_starts(sy_slice_from(text, note.size), ":") && starts_line(before)));
    return defines ? (sy_note){0} : note;
}

/* [//]: # (a comment), which is the definition of a link that nothing uses. */
static sy_note link_comment(sy_slice text) {
    const char *label_end = memchr(text.data, ']', SY_MIN(text.size, LONGEST_LABEL));
    sy_slice label = {text.data + 1, label_end ? (size_t)(label_end - text.data) - 1 : 0};
    sy_slice rest = sy_slice_from(text, label_end ? label.size + strlen("[]") : 0);
    if (!sy_slice_take(&rest, ":") || sy_slice_line_size(label) < label.size)
        return (sy_note){0};
    rest = sy_slice_from(rest, sy_slice_span(rest, " "));
    bool nowhere = sy_slice_take(&rest, "<>") ||
                   (sy_slice_take(&rest, "#") && (!rest.size || strchr(" \n(\"", rest.data[0])));
    if (!nowhere && !sy_slice_among(label, "//|comment"))
        return (sy_note){0};
    rest = sy_slice_from(rest, sy_slice_span(rest, " "));
    const char *end = rest.data;
    sy_slice content = {rest.data, sy_slice_line_size(rest)};
    if (rest.size && strchr("(\"'", rest.data[0])) {
        char quote[] = {rest.data[0], '\0'};
        content = sy_slice_from(rest, 1);
        bool one_line = sy_slice_ends(
            sy_slice_trim((sy_slice){content.data, sy_slice_line_size(content)}), quote);
        end = quote[0] == '(' ? find_closing(rest, ')', SIZE_MAX)
              : one_line      ? content.data + sy_slice_line_size(content) - 1
                              : memchr(content.data, quote[0], content.size);
        if (!end)
            return unclosed(quote[0] == '(' ? ")" : "a quotation mark");
        content.size = (size_t)(end - content.data);
    }
    rest = sy_slice_from(text, (size_t)(end - text.data));
    return (sy_note){text.size - rest.size + sy_slice_line_size(rest),
                     content.size ? content : label, NULL, true};
}

static bool starts_name(sy_slice text, const char *name) {
    return sy_slice_take(&text, name) && sy_slice_span(text, " \t\n/>");
}

/* <del>, <span hidden> and the like, which may span paragraphs. */
static sy_note hidden_element(sy_slice text, bool *failed) {
    char name[LONGEST_NAME + 1] = "";
    for (size_t i = 1; i < text.size && i <= LONGEST_NAME &&
                       (sy_is_alphanumeric(text.data[i]) || text.data[i] == '-');
         i++)
        name[i - 1] = text.data[i];
    size_t size = 1;
    for (char quote = '\0';
         size < text.size && size < LONGEST_TAG && (quote || !strchr("<>", text.data[size]));
         size++)
        quote = quote ? (text.data[size] == quote ? '\0' : quote)
                      : (strchr("\"'", text.data[size]) && !sy_ascii_letter(text.data[size - 1])
                             ? text.data[size]
                             : '\0');
    if (!sy_ascii_letter(name[0]) || !sy_slice_starts(sy_slice_from(text, size), ">") ||
        sy_html_is_void(gumbo_tag_enum(name)) ||

        !sy_html_tag_hides((sy_slice){text.data, size + 1}, failed))
        return (sy_note){0};
    sy_slice content = sy_slice_from(text, size + 1), rest = content;
    for (size_t depth = 1; rest.size; rest = sy_slice_from(rest, 1)) {
        sy_slice tag = rest;
        if (!sy_slice_take(&tag, "<"))
            continue;
        bool closes = sy_slice_take(&tag, "/");
        if (starts_name(tag, name) && !(depth = closes ? depth - 1 : depth + 1)) {
            const char *end = memchr(rest.data, '>', rest.size);
            return note_until(text, content, rest.data,
                              end ? (size_t)(end - rest.data) + 1 : rest.size);
        }
    }
    return unclosed("its end tag");
}

/* Writers also strike out what GFM does not: several paragraphs, raw HTML, and with three tildes.
 */
static sy_note struck_passage(sy_slice before, sy_slice text) {
    sy_slice content =
        sy_slice_from(text, sy_slice_ends(before, "~") ? text.size : sy_slice_span(text, "~"));
    if (!content.size || strchr(" \t\n.,;:)", content.data[0]))
        return (sy_note){0};
    const char *end = sy_slice_find(content, "~~");
    if (!end || sy_ascii_space(end[-1]))
        return (sy_note){0};
    sy_slice rest = sy_slice_from(content, (size_t)(end - content.data));
    sy_note note = note_until(text, content, end, sy_slice_span(rest, "~"));
    bool opens_another = note.size < text.size && sy_ascii_letter(text.data[note.size]);
    return opens_another && sy_slice_find(note.content, "\n\n") ? (sy_note){0} : note;
}

/* The "]{.class key=value}" that ends one of pandoc's spans, or nothing. */
static sy_slice span_end(sy_slice text) {
    const char *close =
        sy_slice_starts(text, "]{") ? memchr(text.data, '}', SY_MIN(text.size, LONGEST_TAG)) : NULL;
    sy_slice end = {text.data, close ? (size_t)(close - text.data) + 1 : 0};
    return sy_slice_starts(end, "]{.") || memchr(end.data, '=', end.size) ? end : sy_slice_of(NULL);
}

/* Pandoc writes a tracked change or a comment as [words]{.deletion author="…"}. Of any other span
 * only the marks go. */
static sy_note span(sy_slice text) {
    static const char *const signs[] = {"{.deletion",   "{.comment",     "hidden",
                                        "display:none", "display: none", "line-through"};
    const char *close = find_closing(text, ']', DEEPEST_SPAN);
    sy_slice end = span_end(sy_slice_from(text, close ? (size_t)(close - text.data) : 0));
    sy_html_token tag = {.attributes = sy_slice_from(end, end.size ? strlen("]{") : 0)};
    sy_colors colors = sy_css_colors(sy_html_token_attribute(&tag, "style"));
    bool hidden = sy_colors_blend(sy_colors_over(colors, SY_BLACK_ON_WHITE));
    for (size_t i = 0; i < SY_COUNT(signs); i++)
        hidden |= sy_slice_find(end, signs[i]) != NULL;
    return hidden ? note_until(text, sy_slice_from(text, 1), close, end.size)
                  : (sy_note){end.size > 0, {"", 0}};
}

sy_note sy_note_at(sy_slice before, sy_slice text, bool markdown, bool *failed) {
    bool percentage = text.data[0] == '%' && before.size && sy_ascii_digit(text.data[-1]);
    for (size_t i = 0; i < SY_COUNT(pairs); i++) {
        if (text.data[0] != pairs[i].opening[0] || (pairs[i].markdown_only && !markdown) ||
            !sy_slice_starts(text, pairs[i].opening))
            continue;
        sy_note note = paired_note(i, text);
        return percentage && note.missing ? (sy_note){0} : note;
    }
    if (!markdown)
        return (sy_note){0};
    if (sy_slice_starts(text, "[^") || sy_slice_starts(text, "^["))
        return footnote(before, text);
    if (sy_slice_starts(text, "~~"))
        return struck_passage(before, text);
    if (text.data[0] == ']')
        return (sy_note){span_end(text).size, {"", 0}};
    if (text.data[0] == '[') {
        sy_note comment = starts_line(before) ? link_comment(text) : (sy_note){0};
        return comment.size ? comment : span(text);
    }
    return text.data[0] == '<' ? hidden_element(text, failed) : (sy_note){0};
}
