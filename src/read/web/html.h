/* HTML as a flat tree, and the runs of text that a browser would set on lines of their own. */
#ifndef SY_HTML_H
#define SY_HTML_H

#include <gumbo.h>

#include "base/arena.h"
#include "read/common/cut.h"
#include "sayso.h"

enum {
    SY_MAX_HTML_DEPTH = 512, /* where browsers stop nesting too */
    SY_MAX_HTML_TAGS = 1000000,
    SY_MAX_MARKUP_MIB = 24,       /* of text and tags, without scripts and unread attributes */
    SY_MAX_ATTRIBUTE_BYTES = 4096 /* the rest of a value is cut off */
};

#define SY_TOO_DEEP_MESSAGE                                                                        \
    "the HTML is nested deeper than the limit of %d levels", SY_MAX_HTML_DEPTH

/* Elements that are read alike share a value. Those from SY_TAG_BLOCK on break the line. */
typedef enum {
    SY_TAG_TEXT,
    SY_TAG_INLINE,
    SY_TAG_LINK,
    SY_TAG_Q,
    SY_TAG_BOLD,
    SY_TAG_ITALIC,
    SY_TAG_RAISED,
    SY_TAG_LOWERED,
    SY_TAG_DENOMINATOR,
    SY_TAG_TIME,
    SY_TAG_IMAGE,
    SY_TAG_META, /* also <link> */
    SY_TAG_TITLE,
    SY_TAG_UNREAD, /* controls and players */
    SY_TAG_BR,
    SY_TAG_BLOCK,
    SY_TAG_P,
    SY_TAG_H1,
    SY_TAG_HEADING,
    SY_TAG_LIST,
    SY_TAG_ITEM,
    SY_TAG_TABLE,
    SY_TAG_ROW,
    SY_TAG_CELL,
    SY_TAG_PRE,
    SY_TAG_QUOTE,
    SY_TAG_FIGURE,
    SY_TAG_CAPTION,
    SY_TAG_ARTICLE,
    SY_TAG_MAIN,
    SY_TAG_HEADER,
    SY_TAG_ASIDE, /* also <nav>, <footer> and the like */
    SY_TAG_FORM,
    SY_TAG_NOSCRIPT
} sy_tag;

/* The only attributes that are kept. */
typedef enum {
    SY_ATTRIBUTE_CLASS,
    SY_ATTRIBUTE_ID,
    SY_ATTRIBUTE_ITEMPROP,
    SY_ATTRIBUTE_ROLE,
    SY_ATTRIBUTE_TEST_ID,
    SY_ATTRIBUTE_COMPONENT,
    SY_ATTRIBUTE_HREF,
    SY_ATTRIBUTE_STYLE,
    SY_ATTRIBUTE_HIDDEN,
    SY_ATTRIBUTE_POPOVER,
    SY_ATTRIBUTE_NAME,
    SY_ATTRIBUTE_PROPERTY,
    SY_ATTRIBUTE_CONTENT,
    SY_ATTRIBUTE_REL,
    SY_ATTRIBUTE_DATETIME,
    SY_ATTRIBUTE_FACE,
    SY_ATTRIBUTE_COLOR,
    SY_ATTRIBUTE_BGCOLOR,
    SY_ATTRIBUTE_BACKGROUND,
    SY_ATTRIBUTE_TEXT,
    SY_ATTRIBUTE_COUNT
} sy_attribute;

typedef struct {
    sy_attribute name;
    sy_slice value;
} sy_html_pair;

/* What an element's name and attributes say about its part in the page. */
enum {
    SY_MARK_HIDDEN = 1 << 0,
    SY_MARK_CLUTTER = 1 << 1,  /* menus, adverts, related links, forms */
    SY_MARK_DOUBTFUL = 1 << 2, /* clutter on most pages, but a wrapper of the story on some */
    SY_MARK_COMMENTS = 1 << 3,
    SY_MARK_CAPTION = 1 << 4,
    SY_MARK_BODY = 1 << 5,
    SY_MARK_PULL_QUOTE = 1 << 6,
    SY_MARK_POST = 1 << 7, /* a social media post that the story quotes */
    SY_MARK_BYLINE = 1 << 8,
    SY_MARK_DATE = 1 << 9,
    SY_MARK_PRIVATE = 1 << 10, /* struck-out or white text, and a word processor's notes */
    SY_MARK_FOLDED = 1 << 11   /* "read more": the rest of the story, or links to others */
};

enum {
    SY_MARKS_NOT_STORY = SY_MARK_HIDDEN | SY_MARK_CLUTTER | SY_MARK_DOUBTFUL | SY_MARK_COMMENTS |
                         SY_MARK_CAPTION | SY_MARK_BYLINE | SY_MARK_DATE
};

typedef struct {
    uint32_t parent;
    uint32_t end; /* a node's descendants follow it, up to this index */
    sy_tag tag;
    uint16_t marks;
    uint8_t attribute_count, element; /* the second is a GumboTag */
    const sy_html_pair *attributes;
    sy_slice text; /* SY_TAG_TEXT */
} sy_html_node;

/* Starts from zero. Node 0 is the root, and its own parent. */
typedef struct {
    SY_LIST(sy_html_node) nodes;
    SY_LIST(sy_slice) linked_data;  /* JSON-LD scripts, borrowed from the source */
    SY_LIST(sy_slice) style_sheets; /* likewise */
    sy_slice saved_from;            /* the address that a browser noted when it saved the page */
    bool cut_short, scripted;
    bool styled_elsewhere; /* by a linked sheet or a page around it, so its colours are not all
                              known */
    sy_arena arena;
} sy_html;

/* `source` is UTF-8 and outlives the tree. Free the tree also after a failure. */
sayso_status sy_html_parse(sy_html *html, sy_slice source, sayso_error *error);
void sy_html_free(sy_html *html);

/* The first step of parsing: rewrites `source` with only the tags, attributes and text that the
 * tree keeps, counts the tags, and notes in `html` what stands in scripts, styles and comments. */
sayso_status sy_html_prune(sy_html *html, sy_slice source, sy_buffer *out, size_t *tags,
                           sayso_error *error);
/* The last step: marks what is hidden or struck out, and spells out superscripts. */
void sy_html_apply_styles(sy_html *html);

/* Any element that is not listed is inline, as in a browser. */
sy_tag sy_html_tag_of(GumboTag tag);

/* Whether the element has no content and no end tag. */
bool sy_html_is_void(GumboTag tag);
/* A copy in the tree's arena, with character references replaced. */
sy_slice sy_html_unescape(sy_html *html, sy_slice text);

/* SY_ATTRIBUTE_COUNT for one that is not kept. */
sy_attribute sy_html_attribute_named(sy_slice name);
/* `data` is NULL when the node has no such attribute. */
sy_slice sy_html_attribute(const sy_html_node *node, sy_attribute name);
/* Whether `word` is among the attribute's space-separated words, in any case. */
bool sy_html_has_word(const sy_html_node *node, sy_attribute name, const char *word);

static inline bool sy_html_holds(const sy_html *html, uint32_t outer, uint32_t inner) {
    return inner >= outer && inner < html->nodes.items[outer].end;
}

/* Whether it is, or stands in, an element that is hidden or never read. */
bool sy_html_is_unshown(const sy_html *html, uint32_t node);

/* The text of a small element such as a headline, up to about `limit` bytes, in the arena. */
sy_slice sy_html_text(sy_html *html, uint32_t node, size_t limit);

/* Adds the marks that tags, roles and class names suggest. */
void sy_html_mark(sy_html *html);

/* ---- Blocks ---- */

typedef struct {
    uint32_t owner;      /* the innermost element that is or holds one that breaks the line */
    uint32_t first_node; /* the text node that it starts in */
    uint32_t byte_start, byte_end;
    uint32_t link_bytes, italic_bytes;
    uint32_t marked_bytes; /* in inline elements with one of SY_MARKS_NOT_STORY */
    bool new_line;         /* only one <br> parts it from the block before */
    bool indented;         /* in preformatted text */
    bool after_image;      /* it is the first text after one */
    bool quoted;           /* in a <blockquote> or a pull quote */
    bool kept;
} sy_block;

/* Starts from zero. The list is in the tree's arena. */
typedef struct {
    SY_LIST(sy_block) list;
    sy_buffer text;
} sy_blocks;

/* Splits the tree's text, leaving out inline elements that are hidden or captions. */
void sy_blocks_split(sy_blocks *blocks, sy_html *html);

static inline sy_slice sy_block_text(const sy_blocks *blocks, const sy_block *block) {
    return (sy_slice){blocks->text.data + block->byte_start, block->byte_end - block->byte_start};
}

/* Keeps the blocks that stand in no element with one of `marks`. False when there are none. */
bool sy_blocks_keep_unmarked(sy_blocks *blocks, sy_html *html, unsigned marks);
/* Stops keeping pull quotes that repeat the story, and paragraphs that the page holds twice. */
void sy_blocks_drop_repeats(sy_blocks *blocks, sy_html *html);
/* Appends the kept blocks as paragraphs. */
void sy_blocks_write(const sy_blocks *blocks, const sy_html *html, sy_buffer *out);

#endif
