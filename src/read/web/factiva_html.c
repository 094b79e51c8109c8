/* The format "factiva-html": Factiva's page of articles, saved with or without indexing. */
#include "read/common/keep.h"
#include "read/web/page.h"
#include "read/web/page_file.h"

typedef struct {
    sy_buffer source;
    sy_html html;
    sy_blocks blocks;
    uint32_t node, block; /* how far they have been read */
    uint64_t found;
    bool loaded;
} saved_page;

/* The blocks of one article. */
typedef struct {
    const saved_page *page;
    uint32_t first, end;
} article;

static sy_slice text_of(const article *story, uint32_t index) {
    return sy_block_text(&story->page->blocks, &story->page->blocks.list.items[index]);
}

static const sy_html_node *owner_of(const article *story, uint32_t index) {
    return &story->page->html.nodes.items[story->page->blocks.list.items[index].owner];
}

/* Whether the block's element, or the one around that, has the class. */
static bool has_class(const article *story, uint32_t index, const char *name) {
    const sy_html_node *owner = owner_of(story, index);
    return sy_html_has_word(owner, SY_ATTRIBUTE_CLASS, name) ||
           sy_html_has_word(&story->page->html.nodes.items[owner->parent], SY_ATTRIBUTE_CLASS,
                            name);
}

/* "Document TEST0000020120109e51700030", with the first word in the language of the interface. */
static sy_slice accession_number(sy_slice line) {
    return sy_factiva_number(sy_slice_last(line, ' '));
}

/* Wire copy stands in <pre> with its lines wrapped, which the layout of a text export undoes. */
static void add_body(const article *story, uint32_t first, uint32_t end, sy_record *record) {
    sy_buffer lines = {0};
    for (uint32_t i = first; i < end; i++) {
        const sy_block *block = &story->page->blocks.list.items[i];
        sy_slice text = text_of(story, i);
        if (!block->kept)
            continue;
        sy_buffer_add_string(&lines, block->new_line ? "\n" : "\n\n");
        sy_buffer_add_string(&lines, block->indented ? "    " : "");
        sy_buffer_add(&lines, text.data, text.size);
    }
    sy_export_add_body(record, sy_slice_of_buffer(&lines), SY_LINES_UNKNOWN);
    record->text.failed |= lines.failed;
    sy_buffer_free(&lines);
}

static void read_indexed(const sy_input *input, const article *story, sy_record *record) {
    uint32_t byline = 0, byline_end = 0;
    for (uint32_t first = story->first, end; first < story->end; first = end) {
        sy_slice code = text_of(story, first++);
        for (end = first; end < story->end && !has_class(story, end, "index"); end++) {
            sy_slice text = text_of(story, end);
            sy_keep_field(input, record, code, text);
            sy_field field = sy_factiva_field(code);
            if (field != SY_FIELD_AUTHORS)
                sy_record_set(record, field, field == SY_FIELD_ID ? accession_number(text) : text);
        }
        if (sy_factiva_field(code) == SY_FIELD_TEXT)
            add_body(story, first, end, record);
        if (sy_factiva_field(code) == SY_FIELD_AUTHORS) {
            byline = first;
            byline_end = end;
        }
    }
    for (; byline < byline_end; byline++)
        sy_record_add_byline(record, text_of(story, byline));
}

static bool is_time(sy_slice text) {
    return sy_ascii_digit(text.data[0]) && memchr(text.data, ':', SY_MIN(text.size, 3));
}

/* Without labels: section, headline, byline, word count, date, time, source, and so on. */
static void read_unlabelled_head(const article *story, uint32_t end, sy_record *record) {
    sy_slice byline = sy_slice_of("");
    for (uint32_t i = story->first; i < end; i++) {
        sy_slice text = text_of(story, i);
        if (sy_html_has_word(owner_of(story, i), SY_ATTRIBUTE_ID, "hd")) {
            if (i > story->first && !record->fields[SY_FIELD_TITLE])
                sy_record_set(record, SY_FIELD_SECTION, text_of(story, i - 1));
            sy_record_set(record, SY_FIELD_TITLE, text);
        } else if (has_class(story, i, "author")) {
            byline = text;
        } else if (!record->fields[SY_FIELD_DATE]) {
            if (i > story->first && sy_ascii_digit(text_of(story, i - 1).data[0]))
                sy_page_offer_date(record, text);
        } else if (!is_time(text)) {
            sy_record_set(record, SY_FIELD_OUTLET, text);
        }
    }
    sy_record_add_byline(record, byline);
}

static void read_unlabelled(const article *story, sy_record *record) {
    uint32_t first = story->end, end = story->end;
    for (uint32_t i = story->first; i < story->end; i++)
        if (has_class(story, i, "articleParagraph") || owner_of(story, i)->tag == SY_TAG_PRE) {
            first = SY_MIN(first, i);
            end = i + 1;
        }
    read_unlabelled_head(story, first, record);
    add_body(story, first, end, record);
    for (uint32_t i = end; i < story->end; i++)
        sy_record_set(record, SY_FIELD_ID, accession_number(text_of(story, i)));
}

/* class="article enArticle", where "en" is the article's language. */
static bool is_article(const sy_html_node *node) {
    sy_slice names = sy_html_attribute(node, SY_ATTRIBUTE_CLASS);
    return names.size > strlen("article Article") && sy_slice_ends(names, "Article") &&
           sy_html_has_word(node, SY_ATTRIBUTE_CLASS, "article");
}

static bool find_article(saved_page *self, article *story) {
    const sy_html_node *nodes = self->html.nodes.items;
    const sy_block *blocks = self->blocks.list.items;
    while (self->node < self->html.nodes.count && !is_article(&nodes[self->node]))
        self->node++;
    if (self->node == self->html.nodes.count)
        return false;
    while (self->block < self->blocks.list.count && blocks[self->block].first_node < self->node)
        self->block++;
    *story = (article){self, self->block, 0};
    /* An element that a story leaves open makes the next article a part of this one. */
    uint32_t end = nodes[self->node++].end;
    while (self->node < end && !is_article(&nodes[self->node]))
        self->node++;
    while (self->block < self->blocks.list.count && blocks[self->block].first_node < self->node)
        self->block++;
    story->end = self->block;
    return true;
}

static sy_step load(saved_page *self, sy_input *input) {
    sayso_error error;
    self->loaded = true;
    if (sy_page_load(input, &self->source) != SY_STEP_ARTICLE)
        return SY_STEP_FAILED;
    if (sy_html_parse(&self->html, sy_slice_of_buffer(&self->source), &error))
        return sy_input_fail(input, error.status, 0, "%s", error.message);
    sy_blocks_split(&self->blocks, &self->html);
    sy_blocks_keep_unmarked(&self->blocks, &self->html, SY_MARK_HIDDEN);
    return self->html.arena.failed ? sy_input_out_of_memory(input) : SY_STEP_ARTICLE;
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    saved_page *self = state;
    if (!self->loaded && load(self, input) == SY_STEP_FAILED)
        return SY_STEP_FAILED;
    article story = {0};
    bool found = find_article(self, &story), indexed = false;
    for (uint32_t i = story.first; i < story.end && !indexed; i++)
        indexed = has_class(&story, i, "index");
    if (indexed)
        read_indexed(input, &story, record);
    else if (found)
        read_unlabelled(&story, record);
    /* Every whole article ends with its number. */
    if (self->html.cut_short && self->node == self->html.nodes.count &&
        !record->fields[SY_FIELD_ID])
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                             "the file is cut short after %llu articles",
                             (unsigned long long)self->found);
    if (!found && !self->found)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                             "this page holds no Factiva articles; save them as full articles, not "
                             "as headlines");
    self->found += found;
    return found ? SY_STEP_ARTICLE : SY_STEP_END;
}

static void close_page(void *state) {
    saved_page *self = state;
    sy_buffer_free(&self->source);
    sy_buffer_free(&self->blocks.text);
    sy_html_free(&self->html);
}

static bool sniff_page(sy_slice head) {
    return sy_page_sniff(head) &&
           (sy_slice_find(head, "<title>Factiva</title>") ||
            (sy_slice_find(head, "\"articleParagraph ") && sy_slice_find(head, "\"article ") &&
             sy_slice_find(head, "Article\">")));
}

const sy_format sy_format_factiva_html = {.name = "factiva-html",
                                          .sniff = sniff_page,
                                          .raw = true,
                                          .state_size = sizeof(saved_page),
                                          .next = next_article,
                                          .close = close_page};
