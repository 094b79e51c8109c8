/* What a page says about its story in JSON-LD, in schema.org's terms. */
#include <errno.h>
#include <jansson.h>

#include "base/map.h"
#include "read/web/page.h"

enum { MAX_SCRIPT_BYTES = 4 * SY_MIB, MAX_SCRIPTS = 64 };

typedef struct {
    sy_page *page;
    sy_record *record;
    SY_LIST(const json_t *) things;
    sy_map by_id; /* things that others refer to by "@id" */
} graph;

static sy_slice string_of(const json_t *value) {
    return sy_slice_of(json_string_value(json_is_array(value) ? json_array_get(value, 0) : value));
}

static sy_slice member(const json_t *thing, const char *key) {
    return string_of(json_object_get(thing, key));
}

static uint64_t id_hash(const json_t *thing) {
    sy_slice id = member(thing, "@id");
    return id.size ? sy_slice_hash(id) : 0;
}

/* Sites escape these strings for HTML although a script needs none of that. */
static sy_slice unescaped(graph *all, sy_slice text) {
    return sy_html_unescape(&all->page->html, text);
}

static sy_slice name_of(graph *all, const json_t *thing) {
    if (json_is_string(thing))
        return unescaped(all, string_of(thing));
    int32_t known = sy_map_get(&all->by_id, id_hash(thing), -1);
    if (!member(thing, "name").size && known >= 0)
        thing = all->things.items[known];
    return unescaped(all, member(thing, "name"));
}

static void add_thing(graph *all, const json_t *thing) {
    sy_arena *arena = &all->page->html.arena;
    if (json_is_object(thing) && SY_PUSH(arena, all->things, thing) && id_hash(thing) &&
        member(thing, "name").size)
        sy_map_put(arena, &all->by_id, id_hash(thing), (int32_t)all->things.count - 1);
}

static void add_things(graph *all, const json_t *value) {
    add_thing(all, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        add_thing(all, json_array_get(value, i));
}

/* Jansson is strict, and sites leave line breaks in strings and comments around the value. */
static json_t *parse_script(sy_arena *arena, sy_slice script) {
    size_t start = 0;
    if (sy_slice_find((sy_slice){script.data, SY_MIN(script.size, 40)}, "<![CDATA["))
        start = (size_t)(sy_slice_find(script, "<![CDATA[") - script.data) + strlen("<![CDATA[");
    while (start < script.size && script.data[start] != '{' && script.data[start] != '[')
        start++;
    script = sy_slice_from(script, start);
    sy_buffer clean = {0};
    bool in_string = false, escaped = false;
    long depth = 0;
    for (size_t i = 0; i < script.size && depth <= SY_MAX_NESTING; i++) {
        char byte = script.data[i];
        if (in_string && byte == '\n' && !escaped)
            sy_buffer_add_string(&clean, "\\n");
        else
            sy_buffer_add_byte(&clean, (unsigned char)byte < ' ' ? ' ' : byte);
        depth += in_string ? 0 : (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
        in_string ^= byte == '"' && !escaped;
        escaped = byte == '\\' && !escaped;
    }
    errno = 0;
    json_t *value = json_loadb(sy_buffer_string(&clean), clean.size,
                               JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, NULL);
    arena->failed |= clean.failed || (!value && errno == ENOMEM);
    sy_buffer_free(&clean);
    return value;
}

/* 2 for an article, 1 for the page as a whole, 0 for anything else. */
static int rank_of(const json_t *thing) {
    const json_t *types = json_object_get(thing, "@type");
    int rank = 0;
    for (size_t i = 0; i < SY_MAX(json_array_size(types), 1) && rank < 2; i++) {
        sy_slice type = string_of(json_is_array(types) ? json_array_get(types, i) : types);
        if (sy_slice_ends(type, "Article") || sy_slice_ends(type, "BlogPosting") ||
            sy_slice_is(type, "Report") || sy_slice_is(type, "Review"))
            rank = 2;
        else if (sy_slice_is(type, "WebPage"))
            rank = 1;
    }
    return rank;
}

static void read_authors(graph *all, const json_t *authors) {
    for (size_t i = 0; i < SY_MAX(json_array_size(authors), 1) && i < SY_MAX_AUTHORS; i++) {
        const json_t *author = json_is_array(authors) ? json_array_get(authors, i) : authors;
        sy_page_offer_byline(all->record, name_of(all, author));
    }
}

static void read_article(graph *all, const json_t *article) {
    sy_page *page = all->page;
    sy_record *record = all->record;
    const json_t *publisher = json_object_get(article, "publisher");
    const json_t *is_free = json_object_get(article, "isAccessibleForFree");
    page->title = unescaped(all, member(article, "headline"));
    page->stated_body = unescaped(all, member(article, "articleBody"));
    page->paywalled = json_is_false(is_free) || sy_slice_is(string_of(is_free), "false");
    page->stated_url = unescaped(all, member(article, "url"));
    sy_page_offer_date(record, member(article, "datePublished"));
    sy_page_offer_date(record, member(article, "dateCreated"));
    sy_record_set(
        record, SY_FIELD_OUTLET,
        name_of(all, json_is_array(publisher) ? json_array_get(publisher, 0) : publisher));
    sy_record_set(record, SY_FIELD_SECTION, unescaped(all, member(article, "articleSection")));
    read_authors(all, json_object_get(article, "author"));
}

void sy_page_read_linked_data(sy_page *page, sy_record *record) {
    graph all = {.page = page, .record = record};
    json_t *scripts[MAX_SCRIPTS];
    size_t count = SY_MIN(page->html.linked_data.count, (size_t)MAX_SCRIPTS), bytes = 0;
    for (size_t i = 0; i < count; i++) {
        sy_slice script = page->html.linked_data.items[i];
        bytes += script.size;
        scripts[i] = bytes <= MAX_SCRIPT_BYTES ? parse_script(&page->html.arena, script) : NULL;
        add_things(&all, scripts[i]);
    }
    for (uint32_t i = 0, outermost = all.things.count; i < outermost; i++) {
        add_things(&all, json_object_get(all.things.items[i], "@graph"));
        add_things(&all, json_object_get(all.things.items[i], "mainEntity"));
    }
    for (uint32_t i = 0; i < all.things.count; i++)
        if (rank_of(all.things.items[i]) == 2) {
            read_article(&all, all.things.items[i]);
            break;
        }
    for (uint32_t i = 0; i < all.things.count; i++)
        if (rank_of(all.things.items[i]) == 1)
            sy_page_offer_date(record, member(all.things.items[i], "datePublished"));
    for (size_t i = 0; i < count; i++)
        json_decref(scripts[i]);
}
