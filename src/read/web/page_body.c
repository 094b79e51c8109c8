/* Finds the element that holds a page's story.
 *
 * Each block is weighed by how much it reads like prose. Weights add up towards the root, fading
 * at each level where the text forks and stopping at clutter. The best element is the core, which
 * then grows to take in further parts of the story that stand beside it. */
#include "base/hash.h"
#include "read/web/page.h"
#include "read/web/words.h"

enum {
    MIN_PROSE_BYTES = 30,
    LONG_BLOCK_BYTES = 700, /* past this, more text is little more evidence */
    SHORT_STORY_BYTES = 250,
    MAX_GROWTH_FORKS = 4
};

typedef struct {
    float score;                        /* prose, faded by distance */
    float prose;                        /* prose outside clutter */
    float all_prose;                    /* and inside it too */
    float prose_before;                 /* outside clutter, in the page before this node */
    float trust;                        /* lowered by clutter around it */
    uint32_t bytes, link_bytes, blocks; /* outside clutter */
    uint32_t branches;                  /* children and blocks of its own that hold prose */
    uint64_t style;
    bool excluded;
} measure;

typedef struct {
    sy_page *page;
    const sy_html_node *nodes;
    uint32_t count;
    measure *of;
    float *weights; /* of the blocks */
    unsigned excluding_marks;
} finder;

static float prose_weight(const finder *find, const sy_block *block) {
    sy_slice text = sy_block_text(&find->page->blocks, block);
    sy_tag tag = find->nodes[block->owner].tag;
    float plain = (float)(text.size - block->link_bytes);
    if (tag == SY_TAG_H1 || tag == SY_TAG_HEADING || sy_block_is_label(block) ||
        3 * block->link_bytes > 2 * text.size)
        return 0;
    if (plain > LONG_BLOCK_BYTES)
        plain = LONG_BLOCK_BYTES + (plain - LONG_BLOCK_BYTES) / 3;
    if (text.size < MIN_PROSE_BYTES)
        return plain / 10;
    return sy_trails_off(text) ? plain / 4 : sy_ends_sentence(text) ? plain : plain / 2;
}

/* Paragraphs behind a "Read more" button are hidden, but JSON-LD tells that they are the story. */
static void reveal(sy_html_node *nodes, uint32_t node) {
    for (int level = 0; level < 3; level++, node = nodes[node].parent)
        nodes[node].marks &= ~SY_MARK_HIDDEN;
}

static void weigh_blocks(finder *find) {
    sy_page *page = find->page;
    sy_map stated = {0};
    sy_runs_add(&page->html.arena, &stated, page->stated_body);
    for (uint32_t i = 0; i < page->blocks.list.count; i++) {
        const sy_block *block = &page->blocks.list.items[i];
        float weight = prose_weight(find, block);
        if (weight > 0 && sy_runs_share(&stated, sy_block_text(&page->blocks, block)) > 0.7F) {
            weight *= 2;
            if (weight > 4 * MIN_PROSE_BYTES)
                reveal(page->html.nodes.items, block->owner);
        }
        find->weights[i] = weight;
    }
}

/* Parts of one story are set in elements of the same tag and first class name. */
static uint64_t style_of(const sy_html_node *node) {
    sy_slice names = sy_html_attribute(node, SY_ATTRIBUTE_CLASS);
    uint64_t style = sy_hash_step(SY_HASH_START, node->tag);
    size_t letters = 0;
    for (size_t i = 0; i < names.size; i++)
        if (sy_ascii_letter(names.data[i])) {
            style = sy_hash_step(style, (unsigned char)names.data[i]);
            letters++;
        }
    return letters ? style : 0;
}

static bool holds_headline(const finder *find, uint32_t node) {
    return find->page->headline && sy_html_holds(&find->page->html, node, find->page->headline);
}

static void add_to_parent(finder *find, uint32_t node) {
    measure *own = &find->of[node], *parent = &find->of[find->nodes[node].parent];
    unsigned marks = find->nodes[node].marks;
    own->excluded = marks & find->excluding_marks;
    parent->all_prose += own->all_prose;
    if (own->excluded)
        return;
    /* A wrapper around one paragraph, or around one other element, adds no distance. */
    bool wrapper = own->blocks == 1 || (own->branches == 1 && own->score < own->prose);
    sy_tag tag = find->nodes[node].tag;
    bool in_flow =
        tag == SY_TAG_P || tag == SY_TAG_QUOTE || (tag == SY_TAG_LIST && !own->link_bytes);
    parent->score += wrapper || in_flow ? own->score : own->score * 0.45F;
    parent->prose += own->prose;
    parent->bytes += own->bytes;
    parent->link_bytes += own->link_bytes;
    parent->blocks += own->blocks;
    parent->branches += own->prose > 0;
}

static float own_trust(const finder *find, uint32_t node) {
    unsigned marks = find->nodes[node].marks & find->excluding_marks;
    if (!marks || (holds_headline(find, node) && find->nodes[node].tag != SY_TAG_HEADER))
        return 1;
    if (find->nodes[node].marks & SY_MARK_BODY && !(marks & (SY_MARK_HIDDEN | SY_MARK_COMMENTS)))
        return 0.8F;
    /* Only a wrapper that says what it holds is taken to be hidden until a script shows it. */
    if (marks & SY_MARK_HIDDEN && !(find->nodes[node].marks & SY_MARK_BODY) &&
        find->nodes[node].tag != SY_TAG_NOSCRIPT)
        return 0;
    if (marks & SY_MARK_COMMENTS)
        return 0.03F;
    return marks & (SY_MARK_CLUTTER | SY_MARK_HIDDEN | SY_MARK_CAPTION) ? 0.15F : 0.5F;
}

static void measure_nodes(finder *find) {
    const sy_blocks *blocks = &find->page->blocks;
    memset(find->of, 0, find->count * sizeof *find->of);
    for (uint32_t i = 0; i < blocks->list.count; i++) {
        const sy_block *block = &blocks->list.items[i];
        measure *owner = &find->of[block->owner];
        owner->all_prose = owner->prose = owner->score += find->weights[i];
        owner->bytes += block->byte_end - block->byte_start;
        owner->link_bytes += block->link_bytes;
        owner->blocks++;
        owner->branches += find->weights[i] > 0;
    }
    for (uint32_t i = find->count; i-- > 1;)
        add_to_parent(find, i);
    find->of[0].trust = 1;
    float before = 0;
    for (uint32_t i = 1, block = 0; i < find->count; i++) {
        measure *own = &find->of[i];
        own->trust = SY_MIN(find->of[find->nodes[i].parent].trust, own_trust(find, i));
        if (find->nodes[i].marks == SY_MARK_BODY &&
            sy_html_has_word(&find->nodes[i], SY_ATTRIBUTE_ITEMPROP, "articleBody"))
            own->trust = SY_MAX(own->trust, 0.7F);
        own->style = own->blocks ? style_of(&find->nodes[i]) : 0;
        own->prose_before = before;
        for (; block < blocks->list.count && blocks->list.items[block].first_node == i; block++)
            before += own->trust * own->trust * find->weights[block];
    }
}

/* A story starts soon after its headline; comments and further stories come later. */
static float nearness(const finder *find, uint32_t node) {
    uint32_t headline = find->page->headline;
    if (!headline)
        return 1 - 0.3F * (float)node / (float)find->count;
    if (find->nodes[node].end <= headline)
        return 0.3F;
    float between = find->of[node].prose_before - find->of[headline].prose_before;
    return between <= 400 ? 1 : 0.2F + 0.8F * 800 / (400 + between);
}

/* The <article> around the headline, if it holds enough to be a story; otherwise the root. */
static uint32_t headlined_article(const finder *find) {
    uint32_t at = find->page->headline;
    while (at && find->nodes[at].tag != SY_TAG_ARTICLE)
        at = find->nodes[at].parent;
    return find->of[at].prose >= 2 * SHORT_STORY_BYTES ? at : 0;
}

static uint32_t find_core(const finder *find) {
    uint32_t article = headlined_article(find);
    uint32_t best = 0;
    float best_score = 0;
    for (uint32_t i = 0; i < find->count; i++) {
        const measure *own = &find->of[i];
        if (own->score <= 0 || own->trust <= 0)
            continue;
        float score = own->score * own->trust * nearness(find, i);
        score *= 1 - (float)own->link_bytes / (float)own->bytes;
        if (find->nodes[i].marks & SY_MARK_BODY)
            score *= 1.5F;
        if (!sy_html_holds(&find->page->html, article, i))
            score *= 0.5F;
        if (score >= best_score) {
            best = i;
            best_score = score;
        }
    }
    sy_tag tag = find->nodes[best].tag;
    bool part = tag == SY_TAG_P || tag == SY_TAG_QUOTE || tag == SY_TAG_LIST || tag == SY_TAG_PRE;
    return part ? find->nodes[best].parent : best;
}

typedef struct {
    uint32_t root;
    uint32_t first, end; /* the nodes inside the root that the story spans */
} extent;

/* The prose under `node` that is set in elements of this style. */
static float prose_in_style(const finder *find, uint32_t node, uint64_t style) {
    float prose = 0;
    for (uint32_t i = node; style && i < find->nodes[node].end;) {
        bool same = find->of[i].style == style;
        bool barred =
            find->nodes[i].marks & (SY_MARK_COMMENTS | SY_MARK_CLUTTER | SY_MARK_HIDDEN) ||
            find->nodes[i].tag == SY_TAG_ARTICLE;
        if (same && !barred && 2 * find->of[i].link_bytes <= find->of[i].bytes)
            prose += find->of[i].prose;
        i = same || barred ? find->nodes[i].end : i + 1;
    }
    return prose;
}

/* The style of the core's longest paragraph. */
static uint64_t paragraph_style(const finder *find, uint32_t core) {
    uint32_t best = core;
    for (uint32_t i = core + 1; i < find->nodes[core].end; i = find->nodes[i].end)
        if (!find->of[i].excluded && find->of[i].blocks == 1 &&
            (best == core || find->of[i].prose > find->of[best].prose))
            best = i;
    return best == core ? 0 : find->of[best].style;
}

static bool continues_story(const finder *find, uint32_t sibling, uint32_t core, uint64_t paragraph,
                            int forks) {
    const measure *own = &find->of[sibling];
    if (own->all_prose < MIN_PROSE_BYTES)
        return false;
    float alike = SY_MAX(prose_in_style(find, sibling, find->of[core].style),
                         prose_in_style(find, sibling, paragraph));
    if (alike >= MIN_PROSE_BYTES && alike >= 0.5F * own->prose)
        return true;
    if (forks > 1 || own->excluded || find->nodes[sibling].tag == SY_TAG_ARTICLE ||
        own->prose < 0.6F * (float)own->bytes)
        return false;
    return (find->nodes[sibling].tag == SY_TAG_P && own->prose >= 80) ||
           (own->blocks > 1 && own->prose >= 0.25F * find->of[core].prose &&
            own->score >= 0.5F * own->prose);
}

/* A live report is a run of <article> elements under one headline. */
static bool is_entry(const finder *find, uint32_t node) {
    const sy_html_node *nodes = find->nodes;
    if (nodes[node].tag != SY_TAG_ARTICLE || !find->page->headline || find->page->headline > node)
        return false;
    for (uint32_t i = node; i < nodes[node].end; i++)
        if (nodes[i].tag == SY_TAG_H1)
            return false;
    return true;
}

static extent add_entries(const finder *find, extent story, uint32_t entry) {
    const sy_html_node *nodes = find->nodes;
    uint32_t parent = nodes[entry].parent;
    for (uint32_t i = parent + 1; i < nodes[parent].end; i = nodes[i].end) {
        const measure *own = &find->of[i];
        if (i != entry && own->style == find->of[entry].style && !own->excluded &&
            own->prose > 0.6F * (float)own->bytes && is_entry(find, i))
            story = (extent){parent, SY_MIN(story.first, SY_MIN(i, entry)),
                             SY_MAX(story.end, SY_MAX(nodes[i].end, nodes[entry].end))};
    }
    return story;
}

static extent grow(finder *find, uint32_t core) {
    const sy_html_node *nodes = find->nodes;
    extent story = {core, core, nodes[core].end};
    uint64_t paragraph = paragraph_style(find, core);
    int forks = 0;
    uint32_t at = core;
    for (; at && nodes[at].tag != SY_TAG_ARTICLE && nodes[at].tag != SY_TAG_MAIN;
         at = nodes[at].parent) {
        uint32_t parent = nodes[at].parent;
        if (find->of[parent].all_prose < find->of[at].all_prose + MIN_PROSE_BYTES)
            continue;
        if (++forks > MAX_GROWTH_FORKS)
            break;
        for (uint32_t i = parent + 1; i < nodes[parent].end; i = nodes[i].end) {
            if (i == at || !continues_story(find, i, core, paragraph, forks))
                continue;
            story = (extent){parent, SY_MIN(story.first, i), SY_MAX(story.end, nodes[i].end)};
        }
    }
    return is_entry(find, at) ? add_entries(find, story, at) : story;
}

/* Returns the bytes kept. */
static size_t keep_blocks(finder *find, extent story, uint32_t core) {
    /* Whatever is set like the core's own wrappers is a wrapper of the story too. */
    sy_map wrappers = {0};
    for (uint32_t at = core; at != story.root; at = find->nodes[at].parent)
        sy_map_put(&find->page->html.arena, &wrappers, style_of(&find->nodes[at]), 1);
    find->of[story.root].excluded = false;
    for (uint32_t i = story.root + 1; i < find->nodes[story.root].end; i++) {
        measure *own = &find->of[i];
        bool wrapper =
            sy_html_holds(&find->page->html, i, core) ||
            (own->excluded && !(find->nodes[i].marks & SY_MARK_HIDDEN) &&
             style_of(&find->nodes[i]) && sy_map_get(&wrappers, style_of(&find->nodes[i]), 0));
        own->excluded = (own->excluded && !wrapper) || find->of[find->nodes[i].parent].excluded;
    }
    size_t bytes = 0;
    for (uint32_t i = 0; i < find->page->blocks.list.count; i++) {
        sy_block *block = &find->page->blocks.list.items[i];
        block->kept = block->first_node >= story.first && block->first_node < story.end &&
                      !(sy_html_holds(&find->page->html, story.root, block->owner) &&
                        find->of[block->owner].excluded);
        bytes += block->kept ? block->byte_end - block->byte_start - block->link_bytes : 0;
    }
    return bytes;
}

static size_t try_with(finder *find, unsigned excluding_marks) {
    find->excluding_marks = excluding_marks;
    measure_nodes(find);
    uint32_t core = find_core(find);
    extent story = grow(find, core);
    find->page->root = story.root;
    return keep_blocks(find, story, core);
}

void sy_page_find_body(sy_page *page) {
    sy_html *html = &page->html;
    finder find = {.page = page, .nodes = html->nodes.items, .count = html->nodes.count};
    find.of = SY_NEW(&html->arena, measure, find.count);
    find.weights = SY_NEW(&html->arena, float, page->blocks.list.count);
    if (!find.of || !find.weights)
        return;
    weigh_blocks(&find);
    size_t strict = try_with(&find, SY_MARKS_NOT_STORY);
    if (strict >= SHORT_STORY_BYTES)
        return;
    size_t lenient = try_with(&find, SY_MARK_HIDDEN | SY_MARK_CLUTTER | SY_MARK_COMMENTS);
    if (lenient < 3 * strict)
        try_with(&find, SY_MARKS_NOT_STORY);
}
