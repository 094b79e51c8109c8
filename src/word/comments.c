/* sayso_findings_docx: replaces sayso's comments in a document, or in a plain new one. */
#include <stdio.h>
#include <stdlib.h>

#include "base/hand_over.h"
#include "base/hash.h"
#include "base/map.h"
#include "text/excerpt.h"
#include "word/marks.h"
#include "word/origins.h"

#define AUTHOR "sayso"
#define WORD_SPACE "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
#define WORD_TYPE(name)                                                                            \
    "application/vnd.openxmlformats-officedocument.wordprocessingml." name "+xml"
#define RELATIONSHIP(name)                                                                         \
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships/" name
#define STRICT_COMMENTS "http://purl.oclc.org/ooxml/officeDocument/relationships/comments"

enum { MOST_ID = 1000 * 1000 * 1000 };

typedef struct {
    sy_origin origin;
    const char *id;
    bool is_end;
} pending_mark;

typedef struct {
    sy_word_package package;
    sy_origins origins;
    mxml_node_t *document, *comments;
    SY_LIST(mxml_node_t *) elements; /* of the document as it was, by ordinal less one */
    sy_map removed;                  /* the ids of old comments, and of their paragraphs */
    uint64_t next_id;
    SY_LIST(mxml_node_t *) old_marks;
    SY_LIST(pending_mark) marks;
} annotator;

/* ---- The parts ---- */

/* New elements have the prefix "w", whatever the part's own. Returns its namespace. */
static const char *declare_prefix(mxml_node_t *root) {
    char attribute[64];
    const char *name = root ? mxmlGetElement(root) : "", *colon = strchr(name, ':');
    snprintf(attribute, sizeof attribute, colon ? "xmlns:%.*s" : "xmlns",
             colon ? (int)(colon - name) : 0, name);
    const char *space = mxmlElementGetAttr(root, attribute);
    space = space ? space : WORD_SPACE;
    if (!mxmlElementGetAttr(root, "xmlns:w"))
        mxmlElementSetAttr(root, "xmlns:w", space);
    return space;
}

static void open_parts(annotator *a, const char *main_path) {
    sy_word_package *package = &a->package;
    a->document = sy_word_made(package, sy_word_open_part(package, main_path));
    for (mxml_node_t *node = a->document; node; node = sy_word_next(node, a->document))
        if (sy_word_is_element(node))
            SY_PUSH(&package->arena, a->elements, node);
    const char *space = declare_prefix(a->document);
    const char *path = sy_word_related_part(package, main_path, "/comments");
    path = path ? path : sy_word_path_beside(package, main_path, "comments.xml");
    a->comments = sy_word_need_part(package, path, "w:comments", space);
    declare_prefix(a->comments);
    sy_word_register_part(package, path, WORD_TYPE("comments"), main_path,
                          strcmp(space, WORD_SPACE) ? STRICT_COMMENTS : RELATIONSHIP("comments"));
}

/* ---- The old comments ---- */

static uint64_t key_of(mxml_node_t *node, const char *attribute, char kind) {
    sy_slice value = sy_slice_of(sy_word_attribute(node, attribute));
    return value.size ? sy_hash_bytes((uint64_t)kind, value.data, value.size) : 0;
}

static bool was_removed(const annotator *a, uint64_t key) {
    return key && sy_map_get(&a->removed, key, 0);
}

/* One in which someone has typed a waiver is theirs now. */
static bool is_own(mxml_node_t *comment) {
    for (mxml_node_t *node = comment; node; node = sy_word_next(node, comment))
        if (sy_slice_starts(sy_slice_of(mxmlGetOpaque(node)), "sayso-"))
            return false;
    return sy_slice_is(sy_slice_of(sy_word_attribute(comment, "author")), AUTHOR);
}

static void notice_id(annotator *a, mxml_node_t *node) {
    sy_slice text = sy_slice_of(sy_word_attribute(node, "id"));
    uint64_t id;
    if (sy_slice_number(&text, &id) && id < MOST_ID)
        a->next_id = SY_MAX(a->next_id, id + 1);
}

static void remove_own_comments(annotator *a) {
    for (mxml_node_t *comment = mxmlGetFirstChild(a->comments), *next; comment; comment = next) {
        next = mxmlGetNextSibling(comment);
        notice_id(a, comment);
        if (!is_own(comment))
            continue;
        sy_map_put(&a->package.arena, &a->removed, key_of(comment, "id", 'c'), 1);
        for (mxml_node_t *node = comment; node; node = sy_word_next(node, comment))
            sy_map_put(&a->package.arena, &a->removed, key_of(node, "paraId", 'p'), 1);
        mxmlDelete(comment);
    }
}

/* Word lists comments again in other parts. A reply to a removed one stays, by itself. */
static void remove_listings(annotator *a, const char *main_path, const char *relationship) {
    mxml_node_t *root =
        sy_word_open_part(&a->package, sy_word_related_part(&a->package, main_path, relationship));
    for (mxml_node_t *node = mxmlGetFirstChild(root), *next; node; node = next) {
        next = mxmlGetNextSibling(node);
        if (was_removed(a, key_of(node, "paraId", 'p')))
            mxmlDelete(node);
        else if (was_removed(a, key_of(node, "paraIdParent", 'p')))
            mxmlElementDeleteAttr(node, "w15:paraIdParent");
    }
}

static bool is_mark(mxml_node_t *node) {
    return sy_word_is(node, "commentRangeStart|commentRangeEnd|commentReference");
}

/* They are taken out last, as the origins count them among the elements. */
static void find_old_marks(annotator *a) {
    for (uint32_t i = 0; i < a->elements.count; i++) {
        mxml_node_t *node = a->elements.items[i];
        notice_id(a, node);
        if (is_mark(node) && !mxmlGetFirstChild(node) && was_removed(a, key_of(node, "id", 'c')))
            SY_PUSH(&a->package.arena, a->old_marks, node);
    }
}

/* ---- The new comments ---- */

static void add_paragraph(annotator *a, mxml_node_t *comment, const char *bold, const char *rest) {
    mxml_node_t *paragraph = sy_word_add(&a->package, comment, "w:p", NULL, NULL);
    if (bold)
        sy_word_add_run(&a->package, paragraph, sy_slice_of(bold), true);
    sy_word_add_run(&a->package, paragraph, sy_slice_of(rest), false);
}

static void add_comment(annotator *a, const sayso_finding *finding) {
    sy_origin_range range = sy_origins_find(&a->origins, finding->span);
    if (!range.start.element || range.end.element > a->elements.count)
        return;
    char text[128];
    snprintf(text, sizeof text, "%u", (unsigned)a->next_id++);
    const char *id = sy_arena_string(&a->package.arena, text);
    mxml_node_t *comment = sy_word_add(&a->package, a->comments, "w:comment", "w:id", id);
    mxmlElementSetAttr(comment, "w:author", AUTHOR);
    mxmlElementSetAttr(comment, "w:initials", AUTHOR);
    snprintf(text, sizeof text, " (%s, %s)", finding->rule->name,
             sayso_severity_name(finding->severity));
    add_paragraph(a, comment, finding->rule->heading, text);
    mxml_node_t *first = a->elements.items[range.start.element - 1];
    if (!range.exact || sy_word_holder_of(first) != mxmlGetParent(first))
        add_paragraph(a, comment, "At: ", finding->words);
    add_paragraph(a, comment, NULL, finding->message);
    SY_PUSH(&a->package.arena, a->marks, (pending_mark){range.start, id, false});
    SY_PUSH(&a->package.arena, a->marks, (pending_mark){range.end, id, true});
}

static int from_last(const void *left, const void *right) {
    const pending_mark *a = left, *b = right;
    if (a->origin.element != b->origin.element)
        return a->origin.element > b->origin.element ? -1 : 1;
    if (a->origin.code_point != b->origin.code_point)
        return a->origin.code_point > b->origin.code_point ? -1 : 1;
    return a->is_end != b->is_end ? a->is_end - b->is_end : strcmp(b->id, a->id);
}

static void annotate(annotator *a, sy_slice docx, const sayso_checked *articles, uint32_t count) {
    const char *main_path = sy_buffer_string(&a->origins.main_path);
    sy_word_unzip(&a->package, docx);
    open_parts(a, main_path);
    remove_own_comments(a);
    if (a->removed.count) {
        remove_listings(a, main_path, "/commentsExtended");
        remove_listings(a, main_path, "/commentsIds");
    }
    find_old_marks(a);
    for (uint32_t i = 0; i < count && !a->package.failure.status; i++) {
        sy_origins_follow(&a->origins, &articles[i].result->article);
        for (uint32_t k = 0; k < articles[i].findings->count; k++)
            add_comment(a, &articles[i].findings->items[k]);
    }
    if (a->package.arena.failed)
        return;
    if (a->marks.count)
        qsort(a->marks.items, a->marks.count, sizeof(pending_mark), from_last);
    for (uint32_t i = 0; i < a->marks.count && !a->package.failure.status; i++) {
        pending_mark mark = a->marks.items[i];
        sy_word_add_mark(&a->package, a->elements.items[mark.origin.element - 1],
                         mark.origin.code_point, mark.id, mark.is_end);
    }
    for (uint32_t i = 0; i < a->old_marks.count; i++)
        sy_word_remove_mark(a->old_marks.items[i]);
}

/* ---- The whole ---- */

static void add_plain_paragraph(sy_word_package *package, mxml_node_t *body, const char *words,
                                bool bold) {
    mxml_node_t *paragraph = sy_word_add(package, body, "w:p", NULL, NULL);
    mxml_node_t *properties = sy_word_add(package, paragraph, "w:pPr", NULL, NULL);
    sy_word_add(package, properties, "w:spacing", "w:after", "160");
    sy_word_add_run(package, paragraph, sy_slice_of(words), bold);
}

static void add_article(sy_word_package *package, mxml_node_t *body, const sayso_result *result) {
    const char *title = result->article.title;
    for (uint32_t i = 0; i < result->paragraphs.count; i++) {
        sayso_span span = result->paragraphs.items[i];
        size_t size = span.byte_end - span.byte_start;
        const char *words =
            sy_excerpt_of(&package->arena, result->article.text + span.byte_start, size, size);
        bool is_title = !i && title && !strcmp(words, title);
        if (!i && title && !is_title)
            add_plain_paragraph(package, body, title, true);
        add_plain_paragraph(package, body, words, is_title);
    }
}

static sayso_status write_plain(const sayso_checked *articles, uint32_t count, sy_buffer *docx,
                                sayso_error *error) {
    static const char path[] = "word/document.xml";
    sy_word_package package = {0};
    sy_word_register_part(&package, path, WORD_TYPE("document.main"), "",
                          RELATIONSHIP("officeDocument"));
    mxml_node_t *root = sy_word_need_part(&package, path, "w:document", WORD_SPACE);
    mxml_node_t *body = sy_word_add(&package, root, "w:body", NULL, NULL);
    for (uint32_t i = 0; i < count; i++)
        add_article(&package, body, articles[i].result);
    sy_word_zip(&package, docx);
    sy_word_package_free(&package);
    *error = package.failure;
    return error->status;
}

sayso_status sayso_findings_docx(const void *original, size_t original_size,
                                 const sayso_checked *articles, uint32_t count, char **bytes,
                                 size_t *size, sayso_error *error) {
    bool given = bytes && size && (articles || !count);
    for (uint32_t i = 0; given && i < count; i++)
        given = articles[i].result && articles[i].findings;
    if (!given)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_findings_docx was given NULL");
    *bytes = NULL;
    annotator a = {.origins = {&a.package.arena}};
    sayso_error cause = {0};
    sy_buffer plain = {0}, copy = {0};
    sy_slice docx = original ? (sy_slice){original, original_size} : sy_slice_of(NULL);
    sayso_status status = sy_origins_read(&a.origins, docx, &cause);
    if (status == SAYSO_ERROR_NOT_FOUND &&
        !(status = write_plain(articles, count, &plain, &cause))) {
        docx = sy_slice_of_buffer(&plain);
        status = sy_origins_read(&a.origins, docx, &cause);
    }
    if (!status) {
        annotate(&a, docx, articles, count);
        sy_word_zip(&a.package, &copy);
        cause = a.package.failure;
        status = cause.status;
    }
    status = status ? sy_fail(error, status, "%s", cause.message)
                    : sy_buffer_hand_over(&copy, bytes, size, error);
    sy_origins_free(&a.origins);
    sy_word_package_free(&a.package);
    sy_buffer_free(&plain);
    sy_buffer_free(&copy);
    return status;
}
