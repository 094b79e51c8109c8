#include "word/package.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>

#include "base/error.h"
#include "read/io/bundle.h"
#include "read/io/charset.h"
#include "read/io/limit.h"

#define RELATIONSHIPS "http://schemas.openxmlformats.org/package/2006/relationships"
#define CONTENT_TYPES "http://schemas.openxmlformats.org/package/2006/content-types"

enum { ZIP_EPOCH = 315576000 }; /* a fixed date, so that equal copies have equal bytes */

/* ---- The zip ---- */

void sy_word_unzip(sy_word_package *package, sy_slice zip) {
    sy_file file = sy_file_of_memory(zip);
    sy_budget budget = {.stored = zip.size};
    sy_bundle *bundle = sy_bundle_open_zip(&file, &budget);
    size_t room = 2 * (size_t)SY_MAX_DOCUMENT_BYTES;
    sy_stream member;
    package->arena.failed |= !bundle;
    for (const char *path; !package->failure.status && !package->arena.failed &&
                           (path = sy_bundle_next(bundle, &member, &package->failure));) {
        sy_word_part part = {sy_arena_string(&package->arena, path)};
        room -= sy_stream_read(&member, room, &part.bytes);
        package->failure = member.failure;
        if (!room)
            sy_error_set(&package->failure, SAYSO_ERROR_LIMIT, "the document is too large to copy");
        package->arena.failed |= part.bytes.failed;
        if (package->arena.failed || !SY_PUSH(&package->arena, package->parts, part))
            sy_buffer_free(&part.bytes);
        sy_stream_close(&member);
    }
    sy_bundle_free(bundle);
    if (package->arena.failed)
        (void)sy_out_of_memory(&package->failure);
}

/* Mini-XML leaves line ends raw in an attribute, where the next reader would take them for blanks.
 * It escapes every quotation mark but those around a value. */
static void save_tree(sy_word_part *part) {
    mxmlSetWrapMargin(0);
    char *xml = mxmlSaveAllocString(part->tree, MXML_NO_CALLBACK);
    sy_buffer_truncate(&part->bytes, 0);
    part->bytes.failed |= !xml;
    bool in_value = false;
    for (const char *at = xml; at && *at; at++) {
        in_value = *at != '>' && in_value != (*at == '"');
        if (in_value && (unsigned char)*at < ' ')
            sy_buffer_format(&part->bytes, "&#%d;", *at);
        else
            sy_buffer_add_byte(&part->bytes, *at);
    }
    free(xml);
}

static la_ssize_t on_write(struct archive *archive, void *zip, const void *bytes, size_t size) {
    (void)archive;
    sy_buffer_add(zip, bytes, size);
    return (la_ssize_t)size;
}

static bool write_part(struct archive *archive, sy_word_part *part) {
    if (part->tree)
        save_tree(part);
    struct archive_entry *entry = part->bytes.failed ? NULL : archive_entry_new();
    if (!entry)
        return false;
    archive_entry_set_pathname(entry, part->path);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_mtime(entry, ZIP_EPOCH, 0);
    archive_entry_set_size(entry, (la_int64_t)part->bytes.size);
    bool written =
        archive_write_header(archive, entry) >= ARCHIVE_WARN &&
        archive_write_data(archive, sy_buffer_string(&part->bytes), part->bytes.size) >= 0;
    archive_entry_free(entry);
    return written;
}

void sy_word_zip(sy_word_package *package, sy_buffer *zip) {
    if (package->failure.status)
        return;
    struct archive *archive = package->arena.failed ? NULL : archive_write_new();
    bool written = archive && !archive_write_set_format_zip(archive) &&
                   !archive_write_set_bytes_in_last_block(archive, 1) &&
                   !archive_write_open(archive, zip, NULL, on_write, NULL);
    for (uint32_t i = 0; written && i < package->parts.count; i++)
        written = write_part(archive, &package->parts.items[i]);
    if (archive_write_free(archive) || !written || zip->failed)
        (void)sy_out_of_memory(&package->failure);
}

void sy_word_package_free(sy_word_package *package) {
    for (uint32_t i = 0; i < package->parts.count; i++) {
        sy_buffer_free(&package->parts.items[i].bytes);
        mxmlDelete(package->parts.items[i].tree);
    }
    sy_arena_free(&package->arena);
}

/* ---- Parts ---- */

static void keep_quiet(const char *message) { (void)message; }

/* It is saved as UTF-8, so its own declaration goes. */
static void load_tree(sy_word_package *package, sy_word_part *part) {
    sy_buffer text = {0};
    part->tree = sy_word_made(package, mxmlNewXML("1.0"));
    if (part->bytes.size > SY_MAX_RECORD_BYTES) {
        sy_error_set(&package->failure, SAYSO_ERROR_LIMIT, "the document is too large to copy");
        return;
    }
    bool decoded = !sy_charset_decode(sy_slice_of_buffer(&part->bytes), NULL, &text);
    const char *xml = sy_buffer_string(&text);
    const char *end = strncmp(xml, "<?xml", strlen("<?xml")) ? NULL : strstr(xml, "?>");
    mxmlSetErrorCallback(keep_quiet);
    if (text.failed)
        sy_word_made(package, NULL);
    else if (part->tree &&
             (!decoded || !mxmlLoadString(part->tree, end ? end + 2 : xml, MXML_OPAQUE_CALLBACK)))
        sy_error_set(&package->failure, SAYSO_ERROR_INPUT,
                     "the document's part %s is damaged; saving the file in Word mends that",
                     part->path);
    sy_buffer_free(&text);
}

mxml_node_t *sy_word_open_part(sy_word_package *package, const char *path) {
    for (uint32_t i = 0; path && !package->failure.status && i < package->parts.count; i++) {
        sy_word_part *part = &package->parts.items[i];
        if (!sy_slice_is(sy_slice_of(part->path), path))
            continue;
        if (!part->tree)
            load_tree(package, part);
        mxml_node_t *root = package->failure.status ? NULL : mxmlGetFirstChild(part->tree);
        while (root && !sy_word_is_element(root))
            root = mxmlGetNextSibling(root);
        return root;
    }
    return NULL;
}

mxml_node_t *sy_word_need_part(sy_word_package *package, const char *path, const char *root,
                               const char *space) {
    mxml_node_t *found = sy_word_open_part(package, path);
    if (found || package->failure.status)
        return found;
    sy_word_part part = {path, .tree = mxmlNewXML("1.0")};
    if (!path || !SY_PUSH(&package->arena, package->parts, part)) {
        mxmlDelete(part.tree);
        return sy_word_made(package, NULL);
    }
    return sy_word_add(package, part.tree, root, strchr(root, ':') ? "xmlns:w" : "xmlns", space);
}

static const char *joined(sy_word_package *package, sy_slice start, const char *middle,
                          const char *end) {
    sy_buffer text = {0};
    sy_buffer_format(&text, "%.*s%s%s", (int)start.size, start.data, middle, end);
    const char *kept = text.failed ? NULL : sy_arena_string(&package->arena, text.data);
    sy_buffer_free(&text);
    if (!kept)
        sy_word_made(package, NULL);
    return kept ? kept : "";
}

static sy_slice folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return (sy_slice){path, slash ? (size_t)(slash + 1 - path) : 0};
}

const char *sy_word_path_beside(sy_word_package *package, const char *path, const char *name) {
    return *name == '/' ? name + 1 : joined(package, folder_of(path), name, "");
}

static const char *relationships_of(sy_word_package *package, const char *path) {
    sy_slice folder = folder_of(path);
    return joined(package, folder, "_rels/",
                  joined(package, sy_slice_of(path + folder.size), ".rels", ""));
}

const char *sy_word_related_part(sy_word_package *package, const char *from, const char *type_end) {
    mxml_node_t *root = sy_word_open_part(package, relationships_of(package, from));
    for (mxml_node_t *node = mxmlGetFirstChild(root); node; node = mxmlGetNextSibling(node)) {
        const char *target = sy_word_attribute(node, "Target");
        if (target && sy_slice_ends(sy_slice_of(sy_word_attribute(node, "Type")), type_end))
            return sy_word_path_beside(package, from, target);
    }
    return NULL;
}

static mxml_node_t *child_with(mxml_node_t *root, const char *attribute, const char *value) {
    mxml_node_t *node = mxmlGetFirstChild(root);
    while (node && !sy_slice_is(sy_slice_of(sy_word_attribute(node, attribute)), value))
        node = mxmlGetNextSibling(node);
    return node;
}

/* In the namespace of its parent, whose prefix may be anything. */
static mxml_node_t *add_entry(sy_word_package *package, mxml_node_t *root, const char *name,
                              const char *attribute, const char *value) {
    const char *own = root ? mxmlGetElement(root) : "", *colon = strchr(own, ':');
    sy_slice prefix = {own, colon ? (size_t)(colon + 1 - own) : 0};
    return sy_word_add(package, root, joined(package, prefix, name, ""), attribute, value);
}

void sy_word_register_part(sy_word_package *package, const char *path, const char *content_type,
                           const char *from, const char *relationship) {
    const char *name = joined(package, sy_slice_of("/"), path, "");
    mxml_node_t *types = sy_word_need_part(package, "[Content_Types].xml", "Types", CONTENT_TYPES);
    if (!child_with(types, "Extension", "rels"))
        mxmlElementSetAttr(add_entry(package, types, "Default", "Extension", "rels"), "ContentType",
                           "application/vnd.openxmlformats-package.relationships+xml");
    if (!child_with(types, "PartName", name))
        mxmlElementSetAttr(add_entry(package, types, "Override", "PartName", name), "ContentType",
                           content_type);
    if (sy_word_related_part(package, from, strrchr(relationship, '/')))
        return;
    mxml_node_t *links =
        sy_word_need_part(package, relationships_of(package, from), "Relationships", RELATIONSHIPS);
    mxml_node_t *link = add_entry(package, links, "Relationship", "Id", "rIdSayso");
    mxmlElementSetAttr(link, "Type", relationship);
    mxmlElementSetAttr(link, "Target", path + folder_of(from).size);
}
