/* Splits a tree's text where a browser would break the line, and joins the pieces that are kept. */
#include "base/utf8.h"
#include "read/common/sentence.h"
#include "read/web/html.h"

enum { PARAGRAPH_SEPARATOR = 0x2029, LINE_SEPARATOR = 0x2028 };

/* What the elements around a piece of text make of it. */
typedef struct {
    uint32_t node, owner, q_depth;
    size_t text_start;
    bool link, italic, marked, quoted, preformatted;
} context;

typedef struct {
    sy_blocks *blocks;
    sy_html *html;
    const bool *holds_block;
    context open[SY_MAX_HTML_DEPTH + 1];
    uint32_t depth;
    sy_block block;
    bool in_block, space_due, image_seen;
    unsigned breaks; /* since the last text: 1 for a <br>, more for a new paragraph */
} splitter;

static void add_break(splitter *split, unsigned breaks) {
    if (split->in_block) {
        split->block.byte_end = (uint32_t)split->blocks->text.size;
        SY_PUSH(&split->html->arena, split->blocks->list, split->block);
    }
    split->in_block = split->space_due = false;
    split->breaks += breaks;
}

static void add_word(splitter *split, uint32_t node, const char *word, size_t size) {
    const context *around = &split->open[split->depth];
    sy_buffer *text = &split->blocks->text;
    size_t start = text->size;
    if (!split->in_block)
        split->block = (sy_block){.owner = around->owner,
                                  .first_node = node,
                                  .byte_start = (uint32_t)start,
                                  .new_line = split->breaks == 1,
                                  .indented = around->preformatted && split->space_due,
                                  .after_image = split->image_seen,
                                  .quoted = around->quoted};
    else if (split->space_due)
        sy_buffer_add_byte(text, ' ');
    sy_buffer_add(text, word, size);
    split->block.link_bytes += around->link ? (uint32_t)(text->size - start) : 0;
    split->block.italic_bytes += around->italic ? (uint32_t)(text->size - start) : 0;
    split->block.marked_bytes += around->marked ? (uint32_t)(text->size - start) : 0;
    split->in_block = true;
    split->space_due = split->image_seen = false;
    split->breaks = 0;
}

static bool is_space(uint32_t code_point) {
    return (code_point <= ' ' && sy_ascii_space((char)code_point)) || code_point == 0xA0 ||
           code_point == 0x202F || code_point == 0x3000 ||
           (code_point >= 0x2000 && code_point <= 0x200A);
}

/* Soft hyphens and zero-width spaces would split words. */
static bool is_invisible(uint32_t code_point) {
    return code_point < ' ' || (code_point >= 0x7F && code_point < 0xA0) || code_point == 0xAD ||
           code_point == 0x200B || code_point == 0x2060 || code_point == 0xFEFF;
}

static void add_text(splitter *split, uint32_t node, sy_slice text) {
    bool preformatted = split->open[split->depth].preformatted;
    for (size_t at = 0; at < text.size;) {
        size_t start = at;
        while (at < text.size && text.data[at] > ' ' && (unsigned char)text.data[at] < 0x7F)
            at++;
        if (at > start) {
            add_word(split, node, text.data + start, at - start);
            continue;
        }
        uint32_t code_point = sy_utf8_next(text.data, text.size, &at);
        char bytes[4];
        /* Breaks that are not tags would otherwise make blocks without limit. */
        bool breaks = code_point == PARAGRAPH_SEPARATOR || code_point == LINE_SEPARATOR ||
                      (code_point == '\n' && preformatted);
        if (breaks && split->blocks->list.count < SY_MAX_HTML_TAGS)
            add_break(split, code_point == PARAGRAPH_SEPARATOR ? 2 : 1);
        else if (breaks || is_space(code_point))
            split->space_due = true;
        else if (!is_invisible(code_point))
            add_word(split, node, bytes, sy_utf8_encode(code_point, bytes));
    }
}

static void add_quotation_mark(splitter *split, uint32_t node, bool closing) {
    static const char *const marks[2][2] = {{"‘", "’"}, {"“", "”"}};
    const char *mark = marks[split->open[split->depth].q_depth % 2][closing];
    split->space_due &= !closing;
    add_word(split, node, mark, strlen(mark));
}

/* Some writers type the marks inside the <q> and hide the browser's. */
static bool needs_marks(const sy_html *html, uint32_t node) {
    const sy_html_node *nodes = html->nodes.items;
    return nodes[node].tag == SY_TAG_Q && nodes[node].end > node + 1 &&
           !sy_opens_quotation(nodes[node + 1].text);
}

/* An inline element that holds blocks is kept or left out with them, so its own text is too. */
static bool breaks_line(const splitter *split, uint32_t index) {
    const sy_html_node *node = &split->html->nodes.items[index];
    return node->tag >= SY_TAG_BLOCK ||
           (split->holds_block[index] && node->marks & (SY_MARK_HIDDEN | SY_MARK_CAPTION));
}

static void enter(splitter *split, uint32_t index) {
    const sy_html_node *node = &split->html->nodes.items[index];
    context inner = split->open[split->depth];
    inner.node = index;
    inner.link |= node->tag == SY_TAG_LINK && sy_html_attribute(node, SY_ATTRIBUTE_HREF).data;
    inner.italic |= node->tag == SY_TAG_ITALIC;
    inner.quoted |= node->tag == SY_TAG_QUOTE || node->marks & SY_MARK_PULL_QUOTE;
    inner.preformatted |= node->tag == SY_TAG_PRE;
    inner.q_depth += node->tag == SY_TAG_Q;
    inner.text_start = split->blocks->text.size;
    if (split->holds_block[index])
        inner.owner = index;
    else
        inner.marked |= (node->marks & SY_MARKS_NOT_STORY) != 0;
    if (node->tag == SY_TAG_BR || breaks_line(split, index))
        add_break(split, node->tag == SY_TAG_BR ? 1 : 2);
    split->image_seen |= node->tag == SY_TAG_IMAGE;
    split->open[++split->depth] = inner;
    if (needs_marks(split->html, index))
        add_quotation_mark(split, index, false);
}

static void leave(splitter *split) {
    uint32_t index = split->open[split->depth].node;
    if (needs_marks(split->html, index))
        add_quotation_mark(split, index, true);
    if (breaks_line(split, index))
        add_break(split, 2);
    split->depth--;
}

/* For each node, whether it is or holds an element that breaks the line. */
static bool *find_block_holders(sy_html *html) {
    const sy_html_node *nodes = html->nodes.items;
    bool *holds = SY_NEW(&html->arena, bool, html->nodes.count);
    for (uint32_t i = html->nodes.count; holds && i-- > 0;) {
        holds[i] |= nodes[i].tag >= SY_TAG_BLOCK;
        holds[nodes[i].parent] |= holds[i];
    }
    return holds;
}

static bool is_unread(const splitter *split, uint32_t index) {
    const sy_html_node *nodes = split->html->nodes.items, *node = &nodes[index];
    if (node->tag == SY_TAG_UNREAD || node->tag == SY_TAG_TITLE || node->marks & SY_MARK_PRIVATE)
        return true;
    if (split->holds_block[index])
        return false;
    /* The card that pops up over a name follows it in a wrapper of the same kind. */
    bool card = node->marks & nodes[node->parent].marks & SY_MARK_CLUTTER &&
                !split->holds_block[node->parent] &&
                split->blocks->text.size > split->open[split->depth].text_start;
    return card || node->marks & SY_MARK_HIDDEN ||
           (node->marks & SY_MARK_CAPTION && node->tag != SY_TAG_LINK);
}

void sy_blocks_split(sy_blocks *blocks, sy_html *html) {
    const sy_html_node *nodes = html->nodes.items;
    const bool *holds_block = find_block_holders(html);
    splitter *split = SY_NEW(&html->arena, splitter, 1);
    if (!holds_block || !split)
        return;
    split->blocks = blocks;
    split->html = html;
    split->holds_block = holds_block;
    for (uint32_t i = 1; i < html->nodes.count;) {
        while (split->depth && nodes[split->open[split->depth].node].end <= i)
            leave(split);
        const sy_html_node *node = &nodes[i];
        if (is_unread(split, i)) {
            if (node->tag >= SY_TAG_BLOCK)
                add_break(split, 2);
            i = node->end;
            continue;
        }
        if (node->tag == SY_TAG_TEXT)
            add_text(split, i, node->text);
        else
            enter(split, i);
        i++;
    }
    while (split->depth)
        leave(split);
    add_break(split, 2);
    html->arena.failed |= blocks->text.failed;
}

bool sy_blocks_keep_unmarked(sy_blocks *blocks, sy_html *html, unsigned marks) {
    const sy_html_node *nodes = html->nodes.items;
    bool *marked = SY_NEW(&html->arena, bool, html->nodes.count), any = false;
    for (uint32_t i = 1; marked && i < html->nodes.count; i++)
        marked[i] = marked[nodes[i].parent] || nodes[i].marks & marks;
    for (uint32_t i = 0; marked && i < blocks->list.count; i++)
        any |= blocks->list.items[i].kept = !marked[blocks->list.items[i].owner];
    return any;
}

static const char *separator(const sy_html *html, const sy_block *before, const sy_block *block) {
    const sy_html_node *left = &html->nodes.items[before->owner];
    const sy_html_node *right = &html->nodes.items[block->owner];
    if (left == right)
        return block->new_line && before + 1 == block ? "\n" : "\n\n";
    bool same_row =
        left->tag == SY_TAG_CELL && right->tag == SY_TAG_CELL && left->parent == right->parent;
    return same_row ? "\t" : "\n\n";
}

void sy_blocks_write(const sy_blocks *blocks, const sy_html *html, sy_buffer *out) {
    const sy_block *before = NULL;
    for (uint32_t i = 0; i < blocks->list.count; i++) {
        const sy_block *block = &blocks->list.items[i];
        if (!block->kept)
            continue;
        if (out->size)
            sy_buffer_add_string(out, before ? separator(html, before, block) : "\n\n");
        sy_slice text = sy_block_text(blocks, block);
        sy_buffer_add(out, text.data, text.size);
        before = block;
    }
}
