/* Reads what each element's tag, role, style and class names say about its part in the page. */
#include "base/asset.h"
#include "base/hash.h"
#include "read/web/html.h"
#include "read/web/words.h"

SY_ASSET(sy_page_class_words);

enum {
    STATE = 1 << 15,
    UNLISTED = -1,
    MIN_AFFIX_BYTES = 3,
    MAX_WORD_BYTES = 40,
    MIN_FOLDED_BYTES = 30
};

typedef struct {
    sy_map words, starts, ends; /* `ends` is keyed by the letters backwards */
    sy_map names;               /* the marks of attribute values already seen */
} class_words;

static int section_marks(sy_slice heading) {
    static const struct {
        const char *heading;
        int marks;
    } sections[] = {{"[comments]", SY_MARK_COMMENTS},
                    {"[clutter]", SY_MARK_CLUTTER},
                    {"[doubtful]", SY_MARK_DOUBTFUL},
                    {"[caption]", SY_MARK_CAPTION},
                    {"[hidden]", SY_MARK_HIDDEN},
                    {"[pull quote]", SY_MARK_PULL_QUOTE},
                    {"[post]", SY_MARK_POST},
                    {"[byline]", SY_MARK_BYLINE},
                    {"[date]", SY_MARK_DATE},
                    {"[body]", SY_MARK_BODY},
                    {"[private]", SY_MARK_PRIVATE},
                    {"[folded]", SY_MARK_FOLDED},
                    {"[state]", STATE}};
    for (size_t i = 0; i < SY_COUNT(sections); i++)
        if (sy_slice_is(heading, sections[i].heading))
            return sections[i].marks;
    return 0;
}

static uint64_t hash_letter(uint64_t hash, char letter) {
    return sy_hash_step(hash, (unsigned char)sy_ascii_lower(letter));
}

static uint64_t hash_word(uint64_t hash, sy_slice word) {
    for (size_t i = 0; i < word.size; i++)
        hash = hash_letter(hash, word.data[i]);
    return hash;
}

static void add_entry(sy_arena *arena, class_words *list, sy_slice entry, int marks) {
    bool start = entry.data[entry.size - 1] == '*', end = entry.data[0] == '*';
    sy_slice word = {entry.data + end, entry.size - start - end};
    sy_map_put(arena, &list->words, hash_word(SY_HASH_START, word), marks);
    if (start)
        sy_map_put(arena, &list->starts, hash_word(SY_HASH_START, word), marks);
    uint64_t backwards = SY_HASH_START;
    for (size_t i = word.size; i-- > 0;)
        backwards = hash_letter(backwards, word.data[i]);
    if (end)
        sy_map_put(arena, &list->ends, backwards, marks);
}

/* Takes the next run of anything but space off `*rest`. */
static bool next_name(sy_slice *rest, sy_slice *name) {
    size_t start = 0;
    while (start < rest->size && sy_ascii_space(rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->size && !sy_ascii_space(rest->data[end]))
        end++;
    *name = (sy_slice){rest->data + start, end - start};
    *rest = sy_slice_from(*rest, end);
    return name->size;
}

static void load_words(sy_arena *arena, class_words *list) {
    sy_slice rest = {sy_page_class_words, sy_page_class_words_size}, line, entry;
    for (int marks = 0; sy_list_line(&rest, &line);) {
        if (line.data[0] == '[')
            marks = section_marks(line);
        else
            while (next_name(&line, &entry))
                add_entry(arena, list, entry, marks);
    }
}

static bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }

/* "ArticleBody__text2" has the words Article, Body and text. */
static bool next_word(sy_slice *rest, sy_slice *word) {
    size_t start = 0;
    while (start < rest->size && !sy_ascii_letter(rest->data[start]))
        start++;
    size_t end = start + (start < rest->size);
    while (end < rest->size && sy_ascii_letter(rest->data[end]) &&
           (!is_capital(rest->data[end]) || is_capital(rest->data[end - 1])))
        end++;
    *word = (sy_slice){rest->data + start, end - start};
    *rest = sy_slice_from(*rest, end);
    return word->size;
}

static int word_marks(const class_words *list, sy_slice word) {
    int marks = sy_map_get(&list->words, hash_word(SY_HASH_START, word), UNLISTED);
    if (marks != UNLISTED)
        return marks;
    marks = 0;
    uint64_t forwards = SY_HASH_START, backwards = SY_HASH_START;
    for (size_t i = 0; i < word.size && i < MAX_WORD_BYTES; i++) {
        forwards = hash_letter(forwards, word.data[i]);
        backwards = hash_letter(backwards, word.data[word.size - 1 - i]);
        if (i >= MIN_AFFIX_BYTES)
            marks |= sy_map_get(&list->starts, forwards, 0) | sy_map_get(&list->ends, backwards, 0);
    }
    return marks;
}

static int name_marks(const class_words *list, sy_slice name) {
    /* Utility classes such as "md:ad-0" and "[&_figcaption]:mt-2" describe other things. */
    if (memchr(name.data, ':', name.size) || memchr(name.data, '[', name.size))
        return 0;
    int marks = 0;
    uint64_t previous = SY_HASH_START;
    for (sy_slice rest = name, word; next_word(&rest, &word);) {
        /* Generated names such as "css-1ad4x" hold short words by chance. */
        bool beside_digit = (word.data > name.data && sy_ascii_digit(word.data[-1])) ||
                            (rest.size > 1 && sy_ascii_digit(rest.data[0]));
        int own = word.size <= 3 && beside_digit ? 0 : word_marks(list, word);
        if (own == STATE && (word.data == name.data || sy_slice_is(word, "with") ||
                             sy_slice_is(word, "has") || sy_slice_is(word, "no")))
            break;
        marks |= own | sy_map_get(&list->words, hash_word(previous, word), 0) *
                           (previous != SY_HASH_START);
        previous = hash_word(SY_HASH_START, word);
    }
    return marks & ~STATE;
}

static int value_marks(sy_arena *arena, class_words *list, sy_slice value) {
    if (!list->words.count)
        load_words(arena, list);
    uint64_t key = sy_hash_bytes(SY_HASH_START, value.data, value.size);
    int marks = sy_map_get(&list->names, key, UNLISTED);
    if (marks != UNLISTED)
        return marks;
    marks = 0;
    for (sy_slice name; next_name(&value, &name);)
        marks |= name_marks(list, name);
    sy_map_put(arena, &list->names, key, marks);
    return marks;
}

/* "hidden-xs" and "hidden md:block" hide it on small screens only. */
static bool class_hides(const sy_html_node *node) {
    sy_slice names = sy_html_attribute(node, SY_ATTRIBUTE_CLASS);
    return (sy_html_has_word(node, SY_ATTRIBUTE_CLASS, "hidden") ||
            sy_html_has_word(node, SY_ATTRIBUTE_CLASS, "hide")) &&
           !memchr(names.data, ':', names.size);
}

static int role_marks(sy_slice role) {
    static const char *const clutter[] = {"navigation",  "complementary", "contentinfo", "dialog",
                                          "alertdialog", "menu",          "menubar",     "search",
                                          "toolbar",     "tooltip",       "banner"};
    for (size_t i = 0; i < SY_COUNT(clutter); i++)
        if (sy_slice_is(role, clutter[i]))
            return SY_MARK_CLUTTER;
    return sy_slice_among(role, "deletion|doc-footnote|doc-endnote|doc-endnotes|doc-noteref")
               ? SY_MARK_PRIVATE
               : 0;
}

static int tag_marks(sy_tag tag) {
    switch (tag) {
    case SY_TAG_ASIDE:
        return SY_MARK_CLUTTER;
    case SY_TAG_HEADER:
    case SY_TAG_FORM:
        return SY_MARK_DOUBTFUL;
    case SY_TAG_FIGURE:
    case SY_TAG_CAPTION:
        return SY_MARK_CAPTION;
    case SY_TAG_TIME:
        return SY_MARK_DATE;
    case SY_TAG_NOSCRIPT:
        return SY_MARK_HIDDEN;
    default:
        return 0;
    }
}

static int attribute_marks(sy_html *html, class_words *list, const sy_html_node *node,
                           const sy_html_pair *pair) {
    switch (pair->name) {
    case SY_ATTRIBUTE_ID:
        /* A heading's id is made from its words. */
        if (node->tag == SY_TAG_HEADING)
            return 0;
        return value_marks(&html->arena, list, pair->value);
    case SY_ATTRIBUTE_CLASS:
    case SY_ATTRIBUTE_ITEMPROP:
    case SY_ATTRIBUTE_TEST_ID:
    case SY_ATTRIBUTE_COMPONENT:
        return value_marks(&html->arena, list, pair->value);
    case SY_ATTRIBUTE_ROLE:
        return role_marks(pair->value);
    default:
        return 0;
    }
}

/* Google Docs saves a comment as <div><p><a href="#cmnt_ref1">, and its place as a link to
 * "#cmnt1". A footnote has "#ftnt". */
static void mark_exported_comment(sy_html_node *nodes, sy_html_node *link) {
    sy_slice target = sy_html_attribute(link, SY_ATTRIBUTE_HREF);
    if (!sy_slice_take(&target, "#cmnt") && !sy_slice_take(&target, "#ftnt"))
        return;
    link->marks |= SY_MARK_PRIVATE;
    if (sy_slice_starts(target, "_ref")) {
        uint32_t outer = nodes[link->parent].parent;
        nodes[outer > 1 ? outer : link->parent].marks |= SY_MARK_PRIVATE;
    }
}

/* A figure or an embed that holds a quotation or a table is part of the story, not a picture. */
static void clear_wrappers(sy_html_node *nodes, const sy_html_node *inner) {
    bool post = inner->marks & SY_MARK_POST;
    if (!post && inner->tag != SY_TAG_QUOTE && inner->tag != SY_TAG_TABLE &&
        inner->tag != SY_TAG_PRE)
        return;
    uint32_t at = inner->parent;
    for (int level = 0; level < 3 && at; level++, at = nodes[at].parent) {
        if (nodes[at].tag == SY_TAG_FIGURE)
            nodes[at].marks &= ~SY_MARK_CAPTION;
        if (post)
            nodes[at].marks &= ~SY_MARK_DOUBTFUL;
    }
}

typedef struct {
    uint32_t plain, linked;
} text_bytes;

/* "Read more" wraps either the rest of the story, hidden until a click, or links to other ones. */
static void settle_folds(sy_html *html) {
    sy_html_node *nodes = html->nodes.items;
    text_bytes *of = SY_NEW(&html->arena, text_bytes, html->nodes.count);
    for (uint32_t i = html->nodes.count; of && i-- > 1;) {
        if (nodes[i].tag == SY_TAG_TEXT)
            of[i].plain = (uint32_t)sy_slice_trim(nodes[i].text).size;
        if (nodes[i].tag == SY_TAG_LINK)
            of[i] = (text_bytes){0, of[i].plain + of[i].linked};
        if (nodes[i].tag == SY_TAG_UNREAD)
            continue;
        of[nodes[i].parent].plain += of[i].plain;
        of[nodes[i].parent].linked += of[i].linked;
    }
    for (uint32_t i = 1; of && i < html->nodes.count; i++) {
        uint32_t parent = nodes[i].parent;
        bool named = nodes[i].marks & SY_MARK_FOLDED;
        bool content = nodes[parent].marks & SY_MARK_FOLDED &&
                       of[parent].plain - of[i].plain < MIN_FOLDED_BYTES;
        if ((named || content) && of[i].plain >= MIN_FOLDED_BYTES && of[i].plain > 4 * of[i].linked)
            nodes[i].marks = (nodes[i].marks | SY_MARK_FOLDED) & ~SY_MARK_HIDDEN;
        else if (named)
            nodes[i].marks = (nodes[i].marks | SY_MARK_CLUTTER) & ~SY_MARK_FOLDED;
    }
}

void sy_html_mark(sy_html *html) {
    class_words list = {0};
    sy_html_node *nodes = html->nodes.items;
    for (uint32_t i = 0; i < html->nodes.count; i++) {
        sy_html_node *node = &nodes[i];
        int marks = tag_marks(node->tag);
        for (uint16_t k = 0; k < node->attribute_count; k++)
            marks |= attribute_marks(html, &list, node, &node->attributes[k]);
        if (class_hides(node))
            marks |= SY_MARK_HIDDEN;
        /* A row of class "player" is one of a team, and a "section-header" a subheading. */
        if (node->tag == SY_TAG_ROW || node->tag == SY_TAG_HEADING)
            marks &= ~SY_MARK_DOUBTFUL;
        node->marks |= (uint16_t)(marks & SY_MARK_POST ? SY_MARK_POST : marks);
        if (node->tag == SY_TAG_LINK)
            mark_exported_comment(nodes, node);
        clear_wrappers(nodes, node);
    }
    settle_folds(html);
}
