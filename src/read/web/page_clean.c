/* Takes out of a story what a site sets among its paragraphs: links to other stories, notices,
 * captions, and the headline and byline above them. */
#include "base/asset.h"
#include "base/hash.h"
#include "read/web/page.h"
#include "read/web/words.h"

SY_ASSET(sy_page_furniture);

enum { LINE = 1, POINTER = 2, NOTICE = 4, END = 8, SIGN_OFF = 16, CREDIT = 32 };
enum {
    MAX_PHRASE_WORDS = 6,
    MAX_NOTICE_BYTES = 250,
    MAX_CAPTION_BYTES = 400,
    MAX_LABEL_BYTES = 80
};

typedef struct {
    sy_page *page;
    sy_block *list;
    uint32_t count;
    sy_map phrases;
} cleaner;

bool sy_trails_off(sy_slice text) {
    static const char *const endings[] = {"...",
                                          "…",
                                          "...]",
                                          "…]",
                                          "read more",
                                          "read more »",
                                          "continue reading",
                                          "continue reading →"};
    for (size_t i = 0; i < SY_COUNT(endings); i++)
        if (sy_slice_ends(text, endings[i]))
            return true;
    return false;
}

bool sy_block_is_label(const sy_block *block) {
    size_t size = block->byte_end - block->byte_start;
    return size < 2 * MAX_LABEL_BYTES && 10 * (size_t)block->marked_bytes > 6 * size;
}

static int section_kind(sy_slice heading) {
    static const char *const headings[] = {"[line]", "[pointer]",  "[notice]",
                                           "[end]",  "[sign-off]", "[credit]"};
    for (size_t i = 0; i < SY_COUNT(headings); i++)
        if (sy_slice_is(heading, headings[i]))
            return 1 << i;
    return 0;
}

static void load_phrases(cleaner *clean) {
    sy_arena *arena = &clean->page->html.arena;
    sy_slice rest = {sy_page_furniture, sy_page_furniture_size}, line;
    for (int kind = 0; sy_list_line(&rest, &line);) {
        uint64_t key = sy_words_hash(line);
        if (line.data[0] != '[')
            sy_map_put(arena, &clean->phrases, key, sy_map_get(&clean->phrases, key, 0) | kind);
        else
            kind = section_kind(line);
    }
}

static sy_slice text_of(const cleaner *clean, uint32_t index) {
    return sy_block_text(&clean->page->blocks, &clean->list[index]);
}

static sy_tag tag_of(const cleaner *clean, uint32_t index) {
    return clean->page->html.nodes.items[clean->list[index].owner].tag;
}

static bool is_heading(const cleaner *clean, uint32_t index) {
    return tag_of(clean, index) == SY_TAG_H1 || tag_of(clean, index) == SY_TAG_HEADING;
}

static bool opens_quotation(sy_slice text) {
    return sy_opens_quotation(text) || sy_slice_starts(text, "'");
}

/* The kinds of listed phrase that the block is, or starts with in the way that the kind asks. */
static int furniture_kinds(const cleaner *clean, uint32_t index) {
    const sy_block *block = &clean->list[index];
    sy_slice text = text_of(clean, index), rest = text;
    if (text.size > MAX_NOTICE_BYTES || opens_quotation(text))
        return 0;
    int kinds = 0;
    uint64_t phrase = 0, word;
    for (int words = 0; words < MAX_PHRASE_WORDS && sy_words_next(&rest, &word); words++) {
        phrase = sy_hash_join(phrase, word);
        int listed = sy_map_get(&clean->phrases, phrase, 0);
        sy_slice after = rest;
        if (!listed)
            continue;
        if (!sy_words_next(&after, &word))
            return kinds | listed;
        kinds |= listed & NOTICE;
        bool labels = sy_slice_starts(sy_slice_trim(rest), ":") || sy_slice_starts(rest, " |");
        if (labels || block->link_bytes + 4 >= rest.size)
            kinds |= listed & POINTER;
    }
    return kinds;
}

static bool starts_with_kind(const cleaner *clean, sy_slice text, int kind) {
    uint64_t phrase = 0, word;
    text.size = SY_MIN(text.size, (size_t)MAX_LABEL_BYTES);
    for (int words = 0; words < MAX_PHRASE_WORDS && sy_words_next(&text, &word); words++)
        if (sy_map_get(&clean->phrases, phrase = sy_hash_join(phrase, word), 0) & kind)
            return true;
    return false;
}

/* "The quay at dawn. (Photo: Ana Ruiz)", or a line in italics under a picture. */
static bool is_caption(const cleaner *clean, uint32_t index) {
    const sy_block *block = &clean->list[index];
    sy_slice text = text_of(clean, index);
    if (text.size > MAX_CAPTION_BYTES || block->quoted || opens_quotation(text))
        return false;
    if (block->after_image && block->italic_bytes >= text.size && text.size < 2 * MAX_LABEL_BYTES)
        return true;
    size_t open = sy_slice_ends(text, ")") ? text.size : 0;
    while (open && text.data[open - 1] != '(')
        open--;
    sy_slice credit = sy_slice_from(text, open);
    bool marked = block->after_image || memchr(credit.data, ':', credit.size) ||
                  memchr(credit.data, '/', credit.size);
    for (uint64_t word; open && marked && sy_words_next(&credit, &word);)
        if (sy_map_get(&clean->phrases, sy_hash_join(0, word), 0) & CREDIT)
            return true;
    return false;
}

/* "Ana Ruiz covers the port. Follow her at @anaruiz." */
static bool is_sign_off(const cleaner *clean, uint32_t index) {
    sy_slice text = text_of(clean, index);
    if (text.size > MAX_CAPTION_BYTES || clean->list[index].quoted || opens_quotation(text))
        return false;
    if (sy_slice_find(text, "All rights reserved"))
        return true;
    if (sy_slice_find(text, " said") ||
        !(clean->list[index].link_bytes || memchr(text.data, '@', text.size)))
        return false;
    for (size_t at = 0; at < text.size; at++)
        if ((!at || (text.data[at] == ' ' && strchr(".?!", text.data[at - 1]))) &&
            starts_with_kind(clean, sy_slice_from(text, at), SIGN_OFF))
            return true;
    return sy_slice_find(text, "be reached at");
}

static bool is_link(const cleaner *clean, uint32_t index) {
    sy_slice text = text_of(clean, index);
    size_t linked = clean->list[index].link_bytes;
    if (clean->list[index].quoted)
        return false;
    if (!sy_ends_sentence(text))
        return 10 * linked > 7 * text.size;
    return linked >= text.size && !sy_opens_quotation(text);
}

static bool is_furniture(const cleaner *clean, uint32_t index) {
    const sy_block *block = &clean->list[index];
    sy_slice text = text_of(clean, index);
    if (sy_block_is_label(block) || is_link(clean, index) || is_caption(clean, index))
        return true;
    if (sy_slice_starts(text, "©") || sy_slice_starts(text, "Copyright ©") ||
        sy_slice_starts(text, "Copyright 20"))
        return true;
    return furniture_kinds(clean, index) & (LINE | POINTER | NOTICE);
}

static bool is_prose(const cleaner *clean, uint32_t index) {
    sy_slice text = text_of(clean, index);
    return !is_heading(clean, index) && (sy_ends_sentence(text) || text.size > MAX_LABEL_BYTES);
}

/* Some sites set a story's first sentence as a heading among its paragraphs. */
static bool is_lead(const cleaner *clean, uint32_t index, uint32_t paragraph) {
    const sy_html_node *nodes = clean->page->html.nodes.items;
    sy_slice text = text_of(clean, index);
    return is_heading(clean, index) && sy_ends_sentence(text) && text.size > MAX_LABEL_BYTES / 2 &&
           !opens_quotation(text) &&
           nodes[clean->list[index].owner].parent == nodes[clean->list[paragraph].owner].parent;
}

/* Cuts at "Related stories" or "Comments", unless much of the story is still to come. */
static void cut_at_end_heading(cleaner *clean) {
    size_t total = 0, before = 0;
    for (uint32_t i = 0; i < clean->count; i++)
        if (clean->list[i].kept && !is_link(clean, i))
            total += text_of(clean, i).size;
    bool ended = false;
    for (uint32_t i = 0; i < clean->count; i++) {
        if (!clean->list[i].kept)
            continue;
        ended |= 10 * before > 9 * total && furniture_kinds(clean, i) & END;
        before += is_link(clean, i) ? 0 : text_of(clean, i).size;
        clean->list[i].kept = !ended;
    }
}

/* The headline, and whatever stands above it. */
static void drop_headline(cleaner *clean) {
    const sy_page *page = clean->page;
    uint64_t title = sy_words_hash(page->title);
    size_t above = 0;
    for (uint32_t i = 0; i < clean->count && above < 2 * MAX_NOTICE_BYTES; i++) {
        sy_block *block = &clean->list[i];
        if (!block->kept)
            continue;
        bool shown =
            page->headline && sy_html_holds(&page->html, page->headline, block->first_node);
        if (shown || (!above && tag_of(clean, i) == SY_TAG_H1) ||
            (title && sy_words_hash(text_of(clean, i)) == title &&
             !sy_ends_sentence(text_of(clean, i))))
            block->kept = false;
        else
            above += text_of(clean, i).size;
    }
}

static bool is_listed(const cleaner *clean, uint32_t index) {
    sy_tag tag = tag_of(clean, index);
    return tag == SY_TAG_ITEM || tag == SY_TAG_CELL || tag == SY_TAG_PRE ||
           clean->list[index].quoted;
}

/* Labels, datelines and bylines gather at both ends, outside the story's own paragraphs. */
static void trim_ends(cleaner *clean) {
    uint32_t first = clean->count, last = 0;
    for (uint32_t i = 0; i < clean->count; i++)
        if (clean->list[i].kept && is_prose(clean, i)) {
            first = SY_MIN(first, i);
            last = i;
        }
    if (first == clean->count)
        return;
    sy_tag usual = tag_of(clean, first);
    for (uint32_t i = 0; i < clean->count; i++) {
        if (i >= first && i <= last)
            continue;
        bool alike = tag_of(clean, i) == usual || tag_of(clean, i) == SY_TAG_P;
        if (i < first ? !alike && !is_lead(clean, i, first) : !alike && !is_listed(clean, i))
            clean->list[i].kept = false;
    }
}

void sy_page_clean_body(sy_page *page) {
    cleaner clean = {
        .page = page, .list = page->blocks.list.items, .count = page->blocks.list.count};
    load_phrases(&clean);
    drop_headline(&clean);
    cut_at_end_heading(&clean);
    for (uint32_t i = 0; i < clean.count; i++)
        if (clean.list[i].kept && is_furniture(&clean, i))
            clean.list[i].kept = false;
    for (uint32_t i = clean.count; i-- > 0;) {
        if (clean.list[i].kept && is_sign_off(&clean, i))
            clean.list[i].kept = false;
        else if (clean.list[i].kept && is_prose(&clean, i))
            break;
    }
    trim_ends(&clean);
    sy_blocks_drop_repeats(&page->blocks, &page->html);
}
