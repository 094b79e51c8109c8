/* Finds boxes among a story's paragraphs that no class name gives away: pictures with captions,
 * lists of links, and controls. A box is an element that holds no paragraph set as most are. */
#include "base/hash.h"
#include "base/map.h"
#include "read/web/page.h"

enum { MAX_CAPTION_BYTES = 400 };

typedef struct {
    uint32_t depth, images;
    uint32_t blocks, sentences, bytes, link_bytes; /* of the kept blocks inside it */
    bool story;                                    /* it holds a paragraph set in the usual way */
    bool structured;                               /* it holds a quotation or a table */
    bool listing;                                  /* it holds a list */
    bool dropped;
} contents;

static uint64_t setting_of(const sy_page *page, const contents *of, const sy_block *block) {
    return sy_hash_join(page->html.nodes.items[block->owner].tag, of[block->owner].depth);
}

/* The tag and depth in which most of the story's text is set. */
static uint64_t usual_setting(sy_page *page, const contents *of) {
    sy_map bytes = {0};
    uint64_t usual = 0;
    int32_t most = 0;
    for (uint32_t i = 0; i < page->blocks.list.count; i++) {
        const sy_block *block = &page->blocks.list.items[i];
        if (!block->kept || block->quoted)
            continue;
        uint64_t setting = setting_of(page, of, block);
        int32_t sum = sy_map_get(&bytes, setting, 0) +
                      (int32_t)(block->byte_end - block->byte_start - block->link_bytes);
        sy_map_put(&page->html.arena, &bytes, setting, sum);
        usual = sum > most ? setting : usual;
        most = SY_MAX(most, sum);
    }
    return usual;
}

static void sum_contents(sy_page *page, contents *of) {
    const sy_html_node *nodes = page->html.nodes.items;
    for (uint32_t i = 1; i < page->html.nodes.count; i++)
        of[i].depth = of[nodes[i].parent].depth + 1;
    uint64_t usual = usual_setting(page, of);
    for (uint32_t i = 0; i < page->blocks.list.count; i++) {
        const sy_block *block = &page->blocks.list.items[i];
        sy_slice text = sy_block_text(&page->blocks, block);
        contents *owner = &of[block->owner];
        if (!block->kept)
            continue;
        owner->blocks++;
        owner->sentences += sy_ends_sentence(text);
        owner->bytes += (uint32_t)text.size;
        owner->link_bytes += block->link_bytes;
        owner->story |= setting_of(page, of, block) == usual;
        owner->structured |= block->quoted;
    }
    for (uint32_t i = page->html.nodes.count; i-- > 1;) {
        contents *own = &of[i], *parent = &of[nodes[i].parent];
        own->images += nodes[i].tag == SY_TAG_IMAGE;
        own->structured |= nodes[i].tag == SY_TAG_TABLE || nodes[i].tag == SY_TAG_PRE;
        own->listing |= nodes[i].tag == SY_TAG_LIST;
        parent->images += own->images;
        parent->blocks += own->blocks;
        parent->sentences += own->sentences;
        parent->bytes += own->bytes;
        parent->link_bytes += own->link_bytes;
        parent->story |= own->story;
        parent->structured |= own->structured;
        parent->listing |= own->listing;
    }
}

static bool is_box(sy_tag tag, const contents *box, const contents *whole) {
    if (box->story || box->structured || !box->blocks)
        return false;
    if (tag != SY_TAG_BLOCK && tag != SY_TAG_ARTICLE && tag != SY_TAG_INLINE && tag != SY_TAG_LINK)
        return false;
    bool pictures = box->bytes / MAX_CAPTION_BYTES < box->images && 3 * box->bytes < whole->bytes;
    bool links = box->blocks > 1 && 5 * (size_t)box->link_bytes > 2 * (size_t)box->bytes;
    bool labels =
        box->blocks > 1 && !box->sentences && !box->listing && 5 * box->bytes < whole->bytes;
    return pictures || links || labels;
}

void sy_page_drop_boxes(sy_page *page) {
    const sy_html_node *nodes = page->html.nodes.items;
    contents *of = SY_NEW(&page->html.arena, contents, page->html.nodes.count);
    if (!of)
        return;
    sum_contents(page, of);
    for (uint32_t i = page->root + 1; i < nodes[page->root].end; i++) {
        const contents *parent = &of[nodes[i].parent];
        of[i].dropped = parent->dropped || (parent->story && is_box(nodes[i].tag, &of[i], &of[0]));
    }
    for (uint32_t i = 0; i < page->blocks.list.count; i++)
        page->blocks.list.items[i].kept &= !of[page->blocks.list.items[i].owner].dropped;
}
