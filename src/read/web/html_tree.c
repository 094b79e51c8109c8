/* Builds the flat tree from Gumbo's. */
#include "base/error.h"
#include "base/utf8.h"
#include "read/io/gumbo_run.h"
#include "read/io/limit.h"
#include "read/web/html.h"

sy_tag sy_html_tag_of(GumboTag tag) {
    static const sy_tag tags[GUMBO_TAG_LAST] = {[GUMBO_TAG_A] = SY_TAG_LINK,
                                                [GUMBO_TAG_ADDRESS] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_ARTICLE] = SY_TAG_ARTICLE,
                                                [GUMBO_TAG_ASIDE] = SY_TAG_ASIDE,
                                                [GUMBO_TAG_AUDIO] = SY_TAG_UNREAD,
                                                [GUMBO_TAG_B] = SY_TAG_BOLD,
                                                [GUMBO_TAG_BLOCKQUOTE] = SY_TAG_QUOTE,
                                                [GUMBO_TAG_BODY] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_BR] = SY_TAG_BR,
                                                [GUMBO_TAG_BUTTON] = SY_TAG_UNREAD,
                                                [GUMBO_TAG_CANVAS] = SY_TAG_UNREAD,
                                                [GUMBO_TAG_CAPTION] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_CENTER] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_DATALIST] = SY_TAG_UNREAD,
                                                [GUMBO_TAG_DD] = SY_TAG_ITEM,

                                                [GUMBO_TAG_DETAILS] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_DIR] = SY_TAG_LIST,
                                                [GUMBO_TAG_DIV] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_DL] = SY_TAG_LIST,
                                                [GUMBO_TAG_DT] = SY_TAG_ITEM,
                                                [GUMBO_TAG_EM] = SY_TAG_ITALIC,
                                                [GUMBO_TAG_FIELDSET] = SY_TAG_FORM,
                                                [GUMBO_TAG_FIGCAPTION] = SY_TAG_CAPTION,
                                                [GUMBO_TAG_FIGURE] = SY_TAG_FIGURE,
                                                [GUMBO_TAG_FOOTER] = SY_TAG_ASIDE,
                                                [GUMBO_TAG_FORM] = SY_TAG_FORM,
                                                [GUMBO_TAG_H1] = SY_TAG_H1,
                                                [GUMBO_TAG_H2] = SY_TAG_HEADING,
                                                [GUMBO_TAG_H3] = SY_TAG_HEADING,
                                                [GUMBO_TAG_H4] = SY_TAG_HEADING,
                                                [GUMBO_TAG_H5] = SY_TAG_HEADING,
                                                [GUMBO_TAG_H6] = SY_TAG_HEADING,
                                                [GUMBO_TAG_HEADER] = SY_TAG_HEADER,
                                                [GUMBO_TAG_HGROUP] = SY_TAG_HEADER,
                                                [GUMBO_TAG_HR] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_I] = SY_TAG_ITALIC,
                                                [GUMBO_TAG_IMG] = SY_TAG_IMAGE,
                                                [GUMBO_TAG_LABEL] = SY_TAG_UNREAD,
                                                [GUMBO_TAG_LEGEND] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_LI] = SY_TAG_ITEM,
                                                [GUMBO_TAG_LINK] = SY_TAG_META,
                                                [GUMBO_TAG_LISTING] = SY_TAG_PRE,
                                                [GUMBO_TAG_MAIN] = SY_TAG_MAIN,
                                                [GUMBO_TAG_MENU] = SY_TAG_ASIDE,
                                                [GUMBO_TAG_META] = SY_TAG_META,
                                                [GUMBO_TAG_NAV] = SY_TAG_ASIDE,
                                                [GUMBO_TAG_NOSCRIPT] = SY_TAG_NOSCRIPT,
                                                [GUMBO_TAG_OBJECT] = SY_TAG_UNREAD,
                                                [GUMBO_TAG_OL] = SY_TAG_LIST,
                                                [GUMBO_TAG_P] = SY_TAG_P,
                                                [GUMBO_TAG_PRE] = SY_TAG_PRE,
                                                [GUMBO_TAG_Q] = SY_TAG_Q,
                                                [GUMBO_TAG_RP] = SY_TAG_UNREAD,
                                                [GUMBO_TAG_RT] = SY_TAG_UNREAD,

                                                [GUMBO_TAG_SECTION] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_SELECT] = SY_TAG_UNREAD,

                                                [GUMBO_TAG_STRONG] = SY_TAG_BOLD,
                                                [GUMBO_TAG_SUB] = SY_TAG_LOWERED,
                                                [GUMBO_TAG_SUMMARY] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_SUP] = SY_TAG_RAISED,
                                                [GUMBO_TAG_TABLE] = SY_TAG_TABLE,
                                                [GUMBO_TAG_TBODY] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_TD] = SY_TAG_CELL,
                                                [GUMBO_TAG_TFOOT] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_TH] = SY_TAG_CELL,
                                                [GUMBO_TAG_THEAD] = SY_TAG_BLOCK,
                                                [GUMBO_TAG_TIME] = SY_TAG_TIME,
                                                [GUMBO_TAG_TITLE] = SY_TAG_TITLE,
                                                [GUMBO_TAG_TR] = SY_TAG_ROW,
                                                [GUMBO_TAG_UL] = SY_TAG_LIST,
                                                [GUMBO_TAG_VIDEO] = SY_TAG_UNREAD};
    return tags[tag] ? tags[tag] : SY_TAG_INLINE;
}

sy_attribute sy_html_attribute_named(sy_slice name) {
    static const char *const names[SY_ATTRIBUTE_COUNT] = {
        "class",          "id",       "itemprop", "role",       "data-testid",
        "data-component", "href",     "style",    "hidden",     "popover",
        "name",           "property", "content",  "rel",        "datetime",
        "face",           "color",    "bgcolor",  "background", "text"};
    for (int i = 0; name.size && i < SY_ATTRIBUTE_COUNT; i++)
        if (names[i][0] == sy_ascii_lower(name.data[0]) && sy_slice_is(name, names[i]))
            return (sy_attribute)i;
    return SY_ATTRIBUTE_COUNT;
}

/* The name of an element that Gumbo has no value for; otherwise empty. */
static sy_slice other_name(const GumboNode *node) {
    GumboStringPiece tag = node->v.element.original_tag;
    if (node->v.element.tag != GUMBO_TAG_UNKNOWN || !tag.length)
        return sy_slice_of("");
    return (sy_slice){tag.data + 1, strcspn(tag.data + 1, " >")};
}

static sy_tag element_tag(const GumboNode *node) {
    static const struct {
        const char *names;
        sy_tag tag;
    } others[] = {{"amp-img", SY_TAG_IMAGE},
                  {"dialog", SY_TAG_ASIDE},
                  {"annotation|mphantom|xml", SY_TAG_UNREAD}};
    /* MathML tells an exponent or a denominator by its place. */
    static const struct {
        const char *parent;
        sy_tag tag;
    } second_parts[] = {
        {"msup", SY_TAG_RAISED}, {"msub", SY_TAG_LOWERED}, {"mfrac", SY_TAG_DENOMINATOR}};
    sy_slice name = other_name(node), parent = other_name(node->parent);
    for (size_t i = 0; name.size && i < SY_COUNT(others); i++)
        if (sy_slice_among(name, others[i].names))
            return others[i].tag;
    for (size_t i = 0; parent.size && i < SY_COUNT(second_parts); i++) {
        const GumboNode *first = node->parent->v.element.children.data[0];
        if (sy_slice_is(parent, second_parts[i].parent) &&
            node->index_within_parent > (first->type != GUMBO_NODE_ELEMENT))
            return second_parts[i].tag;
    }
    return node->v.element.tag == GUMBO_TAG_ANNOTATION_XML ? SY_TAG_UNREAD
                                                           : sy_html_tag_of(node->v.element.tag);
}

/* Gumbo makes stray bytes of a reference whose number overflows. */
static sy_slice copy_text(sy_arena *arena, const char *text) {
    size_t size = strlen(text);
    char *copy = sy_arena_text(arena, text, size);
    for (size_t at = 0; copy && (at += sy_utf8_valid_size(copy + at, size - at)) < size;)
        copy[at] = '?';
    return (sy_slice){copy, copy ? size : 0};
}

static sy_html_node convert(sy_arena *arena, const GumboNode *node) {
    if (node->type != GUMBO_NODE_ELEMENT)
        return (sy_html_node){.tag = SY_TAG_TEXT, .text = copy_text(arena, node->v.text.text)};
    const GumboVector *attributes = &node->v.element.attributes;
    sy_html_pair *pairs =
        attributes->length ? SY_NEW(arena, sy_html_pair, attributes->length) : NULL;
    uint8_t count = 0;
    for (; pairs && count < attributes->length; count++) {
        const GumboAttribute *attribute = attributes->data[count];
        pairs[count] = (sy_html_pair){sy_html_attribute_named(sy_slice_of(attribute->name)),
                                      copy_text(arena, attribute->value)};
    }
    GumboTag tag = node->v.element.tag;
    bool struck = tag == GUMBO_TAG_S || tag == GUMBO_TAG_STRIKE || tag == GUMBO_TAG_DEL;
    return (sy_html_node){.tag = element_tag(node),
                          .marks = struck ? SY_MARK_PRIVATE : 0,
                          .attribute_count = count,
                          .element = (uint8_t)tag,
                          .attributes = pairs};
}

/* Node 0 stands for <html>, and node 1 for <body>. */
static sayso_status flatten(sy_html *html, const GumboNode *body, sayso_error *error) {
    struct {
        const GumboVector *children;
        uint32_t node, next;
    } open[SY_MAX_HTML_DEPTH] = {{&(GumboVector){(void *[]){(void *)body}, 1, 1}, 0, 0}};
    SY_PUSH(&html->arena, html->nodes,
            (sy_html_node){.tag = SY_TAG_BLOCK, .element = GUMBO_TAG_HTML});
    for (size_t depth = 1; depth && !html->arena.failed;) {
        uint32_t parent = open[depth - 1].node, index = html->nodes.count;
        if (open[depth - 1].next == open[depth - 1].children->length) {
            html->nodes.items[parent].end = index;
            depth--;
            continue;
        }
        const GumboNode *source = open[depth - 1].children->data[open[depth - 1].next++];
        sy_html_node node = convert(&html->arena, source);
        node.parent = parent;
        node.end = index + 1;
        SY_PUSH(&html->arena, html->nodes, node);
        if (node.tag == SY_TAG_TEXT)
            continue;
        if (depth == SY_MAX_HTML_DEPTH)
            return sy_fail(error, SAYSO_ERROR_LIMIT, SY_TOO_DEEP_MESSAGE);
        open[depth].children = &source->v.element.children;
        open[depth].node = index;
        open[depth++].next = 0;
    }
    return SAYSO_OK;
}

static sayso_status build(sy_html *html, sy_slice markup, size_t tags, sayso_error *error) {
    sy_gumbo_run run;
    const GumboNode *body;
    sayso_status status = sy_gumbo_parse(&run, markup, tags, &body);
    if (!status)
        status = flatten(html, body, error);
    else if (status == SAYSO_ERROR_LIMIT)
        sy_error_set(error, status, "the HTML's tags are tangled past the limit for its size");
    else
        status = sy_out_of_memory(error);
    sy_arena_free(&run.arena);
    return status;
}

sayso_status sy_html_parse(sy_html *html, sy_slice source, sayso_error *error) {
    if (source.size > SY_MAX_RECORD_BYTES)
        return sy_fail(error, SAYSO_ERROR_LIMIT, "the HTML is larger than the limit of %d MiB",
                       SY_MAX_RECORD_BYTES / SY_MIB);
    sy_buffer markup = {0};
    size_t tags = 0;
    sayso_status status = sy_html_prune(html, source, &markup, &tags, error);
    if (!status)
        status = build(html, sy_slice_of_buffer(&markup), tags, error);
    sy_buffer_free(&markup);
    if (!status && !html->arena.failed)
        sy_html_apply_styles(html);
    return !status && html->arena.failed ? sy_out_of_memory(error) : status;
}

void sy_html_free(sy_html *html) {
    sy_arena_free(&html->arena);
    *html = (sy_html){0};
}
