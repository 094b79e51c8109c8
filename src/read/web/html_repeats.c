/* Finds text that a page shows twice, which would otherwise count as two statements. */
#include "read/web/html.h"
#include "read/web/words.h"

/* A shorter line, such as "He declined to comment.", may well be written twice. */
enum { MIN_REPEATED_BYTES = 80, MAX_CREDIT_BYTES = 80 };

/* For each node, the outermost quotation that it is or stands in; 0 for none. */
static uint32_t *find_quotations(sy_html *html) {
    const sy_html_node *nodes = html->nodes.items;
    uint32_t *outer = SY_NEW(&html->arena, uint32_t, html->nodes.count);
    for (uint32_t i = 1; outer && i < html->nodes.count; i++) {
        outer[i] = outer[nodes[i].parent];
        if (!outer[i] && (nodes[i].tag == SY_TAG_QUOTE || nodes[i].marks & SY_MARK_PULL_QUOTE))
            outer[i] = i;
    }
    return outer;
}

/* A pull quote is one run of the story's words, and perhaps a line that credits its speaker. */
static void drop_if_pulled(sy_blocks *blocks, const sy_map *story, uint32_t first, uint32_t end) {
    bool repeats = false;
    for (uint32_t i = first; i < end; i++) {
        sy_slice text = sy_block_text(blocks, &blocks->list.items[i]);
        if (sy_runs_share(story, text) >= 0.6F && (i == first || text.size > MAX_CREDIT_BYTES / 2))
            repeats = true;
        else if (text.size > MAX_CREDIT_BYTES)
            return;
    }
    for (uint32_t i = first; repeats && i < end; i++)
        blocks->list.items[i].kept = false;
}

static void drop_pull_quotes(sy_blocks *blocks, sy_html *html) {
    sy_block *list = blocks->list.items;
    uint32_t count = blocks->list.count, quoted = 0;
    for (uint32_t i = 0; i < count; i++)
        quoted += list[i].kept && list[i].quoted;
    const uint32_t *quotation = quoted ? find_quotations(html) : NULL;
    if (!quotation)
        return;
    sy_map story = {0};
    for (uint32_t i = 0; i < count; i++)
        if (list[i].kept && !list[i].quoted)
            sy_runs_add(&html->arena, &story, sy_block_text(blocks, &list[i]));
    for (uint32_t first = 0, end = 1; first < count; first = end++) {
        uint32_t node = quotation[list[first].first_node];
        while (node && end < count && quotation[list[end].first_node] == node)
            end++;
        if (node && !(html->nodes.items[node].marks & SY_MARK_POST))
            drop_if_pulled(blocks, &story, first, end);
    }
}

void sy_blocks_drop_repeats(sy_blocks *blocks, sy_html *html) {
    drop_pull_quotes(blocks, html);
    sy_map seen = {0};
    for (uint32_t i = 0; i < blocks->list.count; i++) {
        sy_block *block = &blocks->list.items[i];
        sy_slice text = sy_block_text(blocks, block);
        if (!block->kept || text.size < MIN_REPEATED_BYTES)
            continue;
        uint64_t hash = sy_words_hash(text);
        int32_t parent = (int32_t)html->nodes.items[block->owner].parent;
        /* Copies for wide and narrow screens stand in two elements. In one, the writer means it. */
        block->kept = sy_map_get(&seen, hash, parent) == parent;
        if (block->kept)
            sy_map_put(&html->arena, &seen, hash, parent);
    }
}
