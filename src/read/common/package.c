#include "read/common/package.h"

#include <stdio.h>

#include "base/error.h"

enum { LONGEST_PATH = 256, MOST_RELATIONSHIPS = 100000 };

/* Any one of these parts is enough, so that a document that is cut short is not read as loose
 * files, its comments among them. */
static sy_package_kind kind_of_part(sy_slice path) {
    if (sy_slice_starts(path, "word/") && sy_slice_ends(path, ".xml"))
        return SY_PACKAGE_WORD;
    if (sy_slice_starts(path, "xl/") && sy_slice_ends(path, ".xml"))
        return SY_PACKAGE_SHEETS;
    if (sy_slice_among(path, "content.xml|META-INF/manifest.xml"))
        return SY_PACKAGE_ODT;
    if (sy_slice_among(path, "[Content_Types].xml|_rels/.rels|mimetype|Index/Document.iwa"))
        return SY_PACKAGE_OTHER;
    return SY_PACKAGE_NONE;
}

bool sy_package_identify(const sy_file *file, sy_package_kind *kind, sayso_error *cut) {
    enum { MOST_PARTS_SEEN = 1000 };
    sy_file uncounted = *file;
    uncounted.bytes_read = NULL;
    sy_bundle *bundle = sy_bundle_open_zip(&uncounted, NULL);
    sayso_error error = {0};
    sy_stream member;
    const char *path;
    *kind = SY_PACKAGE_NONE;
    for (int i = 0;
         bundle && i < MOST_PARTS_SEEN && (path = sy_bundle_next(bundle, &member, &error)); i++) {
        sy_package_kind shown = kind_of_part(sy_slice_of(path));
        if (shown && (*kind = shown) != SY_PACKAGE_OTHER)
            break;
    }
    if (*kind)
        sy_bundle_check_zip_end(bundle, cut);
    bool worked = bundle && error.status != SAYSO_ERROR_MEMORY;
    sy_bundle_free(bundle);
    return worked;
}

void sy_package_close_part(sy_package *package) {
    sy_stream_close(&package->decoded);
    sy_stream_close(&package->part);
    sy_bundle_free(package->bundle);
    package->bundle = NULL;
}

/* Gives SAYSO_ERROR_NOT_FOUND when the package is whole and has no such part. */
static sayso_status open_xml(sy_package *package, const char *path, sy_xml **xml,
                             sayso_error *error) {
    sy_package_close_part(package);
    package->bundle = sy_bundle_open_zip(package->file, package->budget);
    if (!package->bundle)
        return sy_out_of_memory(error);
    for (const char *found; (found = sy_bundle_next(package->bundle, &package->part, error));) {
        if (!sy_slice_is(sy_slice_of(found), path))
            continue;
        bool opened =
            sy_charset_open(&package->decoded, &package->part, NULL, &package->fault_line) &&
            (*xml = sy_xml_open_stream(&package->decoded));
        return opened ? SAYSO_OK : sy_out_of_memory(error);
    }
    if (error->status)
        return error->status;
    return sy_fail(error, SAYSO_ERROR_NOT_FOUND, "the document has no part %s", path);
}

sy_step sy_package_open_part(sy_input *input, const char *path, sy_xml **xml) {
    sayso_error error;
    sayso_status status = open_xml(input->package, path, xml, &error);
    return status
               ? sy_input_fail(input, status == SAYSO_ERROR_NOT_FOUND ? SAYSO_ERROR_INPUT : status,
                               0, "%s", error.message)
               : SY_STEP_ARTICLE;
}

void sy_package_read_part(sy_package *package, const char *path, sy_part_reader *reader,
                          void *context, sayso_error *damage) {
    sayso_error error = {0};
    sy_xml *xml = NULL;
    if (!path || damage->status == SAYSO_ERROR_LIMIT)
        return;
    if (!open_xml(package, path, &xml, &error)) {
        reader(xml, context);
        while (damage->status != SAYSO_ERROR_LIMIT && sy_xml_next(xml))
            continue;
        error = *sy_xml_fault(xml);
    }
    if (error.status && error.status != SAYSO_ERROR_NOT_FOUND)
        *damage = error;
    sy_xml_free(xml);
}

typedef struct {
    sy_relationships list;
    sy_arena *arena;
    sy_slice folder; /* with its slash */
} relationship_reader;

static void read_relationships(sy_xml *xml, void *context) {
    relationship_reader *self = context;
    for (const sy_xml_event *event;
         self->list.count < MOST_RELATIONSHIPS && (event = sy_xml_next(xml));) {
        const char *type = strrchr(sy_xml_value(event, "Type").data, '/');
        sy_slice id = sy_xml_value(event, "Id"), folder = self->folder,
                 target = sy_xml_value(event, "Target");
        if (!type || sy_slice_is(sy_xml_value(event, "TargetMode"), "External") ||
            strlen(type) + id.size + target.size >= LONGEST_PATH)
            continue;
        if (sy_slice_take(&target, "/") || sy_slice_take(&target, "../"))
            folder.size = 0;
        sy_slice_take(&target, "./");
        char path[2 * LONGEST_PATH];
        snprintf(path, sizeof path, "%.*s%s", (int)folder.size, folder.data, target.data);
        (void)SY_PUSH(self->arena, self->list,
                      (sy_relationship){sy_arena_string(self->arena, id.data),
                                        sy_arena_string(self->arena, type + 1),
                                        sy_arena_string(self->arena, path)});
    }
}

sy_relationships sy_package_relationships(sy_package *package, const char *path, sy_arena *arena,
                                          sayso_error *damage) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    relationship_reader self = {.arena = arena, .folder = {path, (size_t)(name - path)}};
    char own_path[3 * LONGEST_PATH];
    snprintf(own_path, sizeof own_path, "%.*s_rels/%s.rels", (int)self.folder.size, path, name);
    sy_package_read_part(package, own_path, read_relationships, &self, damage);
    return arena->failed ? (sy_relationships){0} : self.list;
}

const char *sy_relationship_path(sy_relationships list, const char *type, const char *usual) {
    for (uint32_t i = 0; i < list.count; i++)
        if (!strcmp(list.items[i].type, type))
            return list.items[i].path;
    return usual;
}

void sy_package_skip_note(sy_input *input, sy_xml *xml, uint32_t depth) {
    for (const sy_xml_event *event;
         (event = sy_xml_next(xml)) && (event->kind != SY_XML_END || event->depth > depth);)
        sy_input_count_note(input, event->text);
}
