/* Builds the flat tree from libxml2's events, and answers simple questions about its nodes. */
#include <libxml/HTMLparser.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/utf8.h"
#include "read/io/charset.h"
#include "read/io/limit.h"
#include "read/web/html.h"

typedef struct {
    const char *name;
    sy_tag tag;
} tag_name;

/* Sorted. Any other element is inline, as in a browser. */
static const tag_name tag_names[] = {{"a", SY_TAG_LINK},
                                     {"address", SY_TAG_BLOCK},
                                     {"amp-img", SY_TAG_IMAGE},
                                     {"annotation", SY_TAG_UNREAD},
                                     {"article", SY_TAG_ARTICLE},
                                     {"aside", SY_TAG_ASIDE},
                                     {"audio", SY_TAG_UNREAD},
                                     {"b", SY_TAG_BOLD},
                                     {"blockquote", SY_TAG_QUOTE},
                                     {"body", SY_TAG_BLOCK},
                                     {"br", SY_TAG_BR},
                                     {"button", SY_TAG_UNREAD},
                                     {"canvas", SY_TAG_UNREAD},
                                     {"caption", SY_TAG_BLOCK},
                                     {"center", SY_TAG_BLOCK},
                                     {"dd", SY_TAG_ITEM},
                                     {"del", SY_TAG_UNREAD},
                                     {"details", SY_TAG_BLOCK},
                                     {"dialog", SY_TAG_ASIDE},
                                     {"div", SY_TAG_BLOCK},
                                     {"dl", SY_TAG_LIST},
                                     {"dt", SY_TAG_ITEM},
                                     {"em", SY_TAG_ITALIC},
                                     {"fieldset", SY_TAG_FORM},
                                     {"figcaption", SY_TAG_CAPTION},
                                     {"figure", SY_TAG_FIGURE},
                                     {"footer", SY_TAG_ASIDE},
                                     {"form", SY_TAG_FORM},
                                     {"h1", SY_TAG_H1},
                                     {"h2", SY_TAG_HEADING},
                                     {"h3", SY_TAG_HEADING},
                                     {"h4", SY_TAG_HEADING},
                                     {"h5", SY_TAG_HEADING},
                                     {"h6", SY_TAG_HEADING},
                                     {"header", SY_TAG_HEADER},
                                     {"hgroup", SY_TAG_HEADER},
                                     {"hr", SY_TAG_BLOCK},
                                     {"html", SY_TAG_BLOCK},
                                     {"i", SY_TAG_ITALIC},
                                     {"img", SY_TAG_IMAGE},
                                     {"label", SY_TAG_UNREAD},
                                     {"legend", SY_TAG_BLOCK},
                                     {"li", SY_TAG_ITEM},
                                     {"link", SY_TAG_META},
                                     {"main", SY_TAG_MAIN},
                                     {"menu", SY_TAG_ASIDE},
                                     {"meta", SY_TAG_META},
                                     {"nav", SY_TAG_ASIDE},
                                     {"noscript", SY_TAG_NOSCRIPT},
                                     {"object", SY_TAG_UNREAD},
                                     {"ol", SY_TAG_LIST},
                                     {"p", SY_TAG_P},
                                     {"pre", SY_TAG_PRE},
                                     {"q", SY_TAG_Q},
                                     {"rp", SY_TAG_UNREAD},
                                     {"rt", SY_TAG_UNREAD},
                                     {"section", SY_TAG_BLOCK},
                                     {"select", SY_TAG_UNREAD},
                                     {"strong", SY_TAG_BOLD},
                                     {"summary", SY_TAG_BLOCK},
                                     {"svg", SY_TAG_UNREAD},
                                     {"table", SY_TAG_TABLE},
                                     {"tbody", SY_TAG_BLOCK},
                                     {"td", SY_TAG_CELL},
                                     {"template", SY_TAG_UNREAD},
                                     {"tfoot", SY_TAG_BLOCK},
                                     {"th", SY_TAG_CELL},
                                     {"thead", SY_TAG_BLOCK},
                                     {"time", SY_TAG_TIME},
                                     {"title", SY_TAG_TITLE},
                                     {"tr", SY_TAG_ROW},
                                     {"ul", SY_TAG_LIST},
                                     {"video", SY_TAG_UNREAD},
                                     {"xml", SY_TAG_UNREAD}};

typedef struct {
    sy_html *html;
    htmlParserCtxtPtr parser;
    sy_buffer text; /* since the last tag */
    uint32_t open, depth;
    bool too_deep, parser_failed;
} builder;

static int compare_names(const void *name, const void *entry) {
    return strcmp(name, ((const tag_name *)entry)->name);
}

static bool stopped(const builder *build) {
    return build->too_deep || build->text.failed || build->html->arena.failed;
}

static bool add_node(builder *build, sy_html_node node) {
    sy_html *html = build->html;
    node.parent = build->open;
    node.end = html->nodes.count + 1;
    return !stopped(build) && SY_PUSH(&html->arena, html->nodes, node);
}

static void flush_text(builder *build) {
    if (!build->text.size)
        return;
    sy_slice text = {sy_arena_text(&build->html->arena, build->text.data, build->text.size),
                     build->text.size};
    add_node(build, (sy_html_node){.tag = SY_TAG_TEXT, .text = text});
    sy_buffer_truncate(&build->text, 0);
}

static void copy_attributes(sy_arena *arena, const xmlChar **pairs, sy_html_node *node) {
    sy_html_pair kept[SY_ATTRIBUTE_COUNT];
    uint16_t count = 0;
    for (; pairs && pairs[0] && count < SY_ATTRIBUTE_COUNT; pairs += 2) {
        sy_slice value = sy_slice_of((const char *)pairs[1]);
        value.data = sy_arena_text(arena, value.data, value.size);
        kept[count++] =
            (sy_html_pair){sy_html_attribute_named(sy_slice_of((const char *)pairs[0])), value};
    }
    node->attribute_count = count;
    node->attributes = count ? sy_arena_copy(arena, kept, count, sizeof *kept) : NULL;
}

static void on_start(void *context, const xmlChar *name, const xmlChar **attributes) {
    builder *build = context;
    flush_text(build);
    const tag_name *known =
        bsearch(name, tag_names, SY_COUNT(tag_names), sizeof *tag_names, compare_names);
    sy_html_node node = {.tag = known ? known->tag : SY_TAG_INLINE};
    copy_attributes(&build->html->arena, attributes, &node);
    build->too_deep |= ++build->depth > SY_MAX_HTML_DEPTH;
    if (add_node(build, node))
        build->open = build->html->nodes.count - 1;
    else
        xmlStopParser(build->parser);
}

static void on_end(void *context, const xmlChar *name) {
    (void)name;
    builder *build = context;
    flush_text(build);
    if (stopped(build) || !build->depth)
        return;
    sy_html_node *node = &build->html->nodes.items[build->open];
    node->end = build->html->nodes.count;
    build->open = node->parent;
    build->depth--;
}

static void on_text(void *context, const xmlChar *text, int size) {
    sy_buffer_add(&((builder *)context)->text, text, (size_t)size);
}

#if LIBXML_VERSION >= 21200
typedef const xmlError parser_error;
#else
typedef xmlError parser_error;
#endif

/* Faults in the markup are mended as they come. After a failed allocation, libxml2 2.9 would loop
 * for ever unless it is stopped. */
static void on_error(void *context, parser_error *error) {
    builder *build = context;
    if (error->code != XML_ERR_NO_MEMORY)
        return;
    build->parser_failed = true;
    xmlStopParser(build->parser);
}

/* Only a failed allocation outside the parser proper comes here. */
static void on_message(void *context, const char *format, ...) {
    (void)format;
    ((builder *)context)->parser_failed = true;
}

static void run_parser(builder *build, const sy_buffer *markup) {
    xmlInitParser();
    /* The handler belongs to this thread, and would otherwise print. */
    xmlGenericErrorFunc host_handler = xmlGenericError;
    void *host_context = xmlGenericErrorContext;
    xmlSetGenericErrorFunc(build, on_message);
    htmlParserCtxtPtr parser = build->parser = htmlNewParserCtxt();
    if (parser) {
        *parser->sax = (htmlSAXHandler){.startElement = on_start,
                                        .endElement = on_end,
                                        .characters = on_text,
                                        .ignorableWhitespace = on_text,
                                        .serror = on_error,
                                        .initialized = XML_SAX2_MAGIC};
        parser->userData = build;
        /* The markup has a byte order mark. Naming the encoding would set up a converter, whose
         * buffer libxml2 loses when memory runs out. */
        htmlCtxtReadMemory(parser, markup->data, (int)markup->size, NULL, NULL,
                           HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                               XML_PARSE_HUGE);

        htmlFreeParserCtxt(parser);
    }
    xmlSetGenericErrorFunc(host_context, host_handler);
    while (build->depth && !stopped(build))
        on_end(build, NULL);
}

sayso_status sy_html_parse(sy_html *html, sy_slice source, sayso_error *error) {
    if (source.size > SY_MAX_RECORD_BYTES)
        return sy_fail(error, SAYSO_ERROR_LIMIT, "the HTML is larger than the limit of %d MiB",
                       SY_MAX_RECORD_BYTES / SY_MIB);
    builder build = {.html = html};
    sy_buffer markup = {0};
    sayso_status trimming = sy_html_trim(html, source, &markup, error);
    bool no_memory = markup.failed;
    if (!trimming && !no_memory)
        run_parser(&build, &markup);
    no_memory |= build.text.failed || build.parser_failed || html->arena.failed;
    sy_buffer_free(&markup);
    sy_buffer_free(&build.text);
    if (trimming)
        return trimming;
    if (build.too_deep)
        return sy_fail(error, SAYSO_ERROR_LIMIT,
                       "the HTML is nested deeper than the limit of %d levels", SY_MAX_HTML_DEPTH);
    if (no_memory || !html->nodes.count)
        return sy_out_of_memory(error);
    html->nodes.items[0].end = html->nodes.count;
    return SAYSO_OK;
}

void sy_html_free(sy_html *html) {
    sy_arena_free(&html->arena);
    *html = (sy_html){0};
}

sy_slice sy_html_attribute(const sy_html_node *node, sy_attribute name) {
    for (uint16_t i = 0; i < node->attribute_count; i++)
        if (node->attributes[i].name == name)
            return node->attributes[i].value;
    return (sy_slice){0};
}

bool sy_html_has_word(const sy_html_node *node, sy_attribute name, const char *word) {
    sy_slice words = sy_html_attribute(node, name);
    for (size_t start = 0, end = 0; start < words.size; start = ++end) {
        while (end < words.size && !sy_ascii_space(words.data[end]))
            end++;
        if (sy_slice_is((sy_slice){words.data + start, end - start}, word))
            return true;
    }
    return false;
}

/* Moves the buffer's text into the arena. */
static sy_slice keep_text(sy_html *html, sy_buffer *text) {
    const char *copy = sy_arena_text(&html->arena, sy_buffer_string(text), text->size);
    html->arena.failed |= text->failed;
    sy_buffer_free(text);
    return sy_slice_trim(sy_slice_of(copy));
}

sy_slice sy_html_text(sy_html *html, uint32_t node, size_t limit) {
    const sy_html_node *nodes = html->nodes.items;
    sy_buffer text = {0};
    /* Looking at no more nodes than bytes keeps calls on nested elements linear. */
    for (uint32_t i = node, seen = 0; i < nodes[node].end && text.size < limit && seen < limit;
         seen++) {
        sy_slice part = nodes[i].text;
        for (size_t at = 0; at < part.size && at < 16 * limit; at++) {
            bool space = sy_ascii_space(part.data[at]);
            if (text.size >= limit && !sy_utf8_continues(part.data[at]))
                break;
            if (!space || (text.size && text.data[text.size - 1] != ' '))
                sy_buffer_add_byte(&text, space ? ' ' : part.data[at]);
        }
        if (nodes[i].tag >= SY_TAG_BR)
            sy_buffer_add_byte(&text, ' ');
        bool unread = nodes[i].tag == SY_TAG_UNREAD ||
                      (i != node && nodes[i].marks & (SY_MARK_HIDDEN | SY_MARK_PRIVATE));
        i = unread ? nodes[i].end : i + 1;
    }
    return keep_text(html, &text);
}

sy_slice sy_html_unescape(sy_html *html, sy_slice text) {
    sy_buffer plain = {0};
    if (text.size)
        sy_entities_decode(text, &plain);
    return keep_text(html, &plain);
}
