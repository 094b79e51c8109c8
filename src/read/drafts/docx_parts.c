#include "read/drafts/docx_parts.h"

#include <stdio.h>

#include "base/error.h"
#include "read/common/package.h"

enum { LONGEST_PATH = 256, LONGEST_WAIVER = 400, MOST_WAIVERS = 100000 };

typedef struct {
    const char *styles, *comments;
    sy_slice folder; /* of the main part, with its slash */
} part_paths;

typedef void part_reader(sy_xml *xml, sy_docx_parts *parts, part_paths *paths);

static sy_switch read_switch(const sy_xml_event *event) {
    return sy_slice_among(sy_slice_of(sy_xml_attribute(event, "val")), "0|false|off") ? SY_OFF
                                                                                      : SY_ON;
}

void sy_docx_read_property(const sy_xml_event *event, sy_style *style) {
    sy_slice value = sy_slice_of(sy_xml_attribute(event, "val"));
    uint64_t size;
    if (sy_xml_is(event, "vanish"))
        style->hidden = read_switch(event);
    else if (sy_xml_is(event, "strike|dstrike") && style->struck != SY_ON)
        style->struck = read_switch(event);
    else if (sy_xml_is(event, "b"))
        style->bold = read_switch(event);
    else if (sy_xml_is(event, "sz") && sy_slice_number(&value, &size))
        style->font_size = (uint32_t)SY_MIN(size, 1000) * (sy_slice_is(value, "pt") ? 2 : 1);
    else if (sy_xml_is(event, "rStyle"))
        style->parent = sy_style_key("", value.data);
}

static const char *resolve_path(sy_docx_parts *parts, sy_slice folder, const char *target) {
    char path[2 * LONGEST_PATH];
    if (!target || strlen(target) >= LONGEST_PATH)
        return NULL;
    bool absolute = target[0] == '/';
    snprintf(path, sizeof path, "%.*s%s", absolute ? 0 : (int)folder.size, folder.data,
             target + absolute);
    return sy_arena_string(&parts->arena, path);
}

static void read_relationships(sy_xml *xml, sy_docx_parts *parts, part_paths *paths) {
    for (const sy_xml_event *event; (event = sy_xml_next(xml));) {
        sy_slice type = sy_slice_of(sy_xml_attribute(event, "Type"));
        const char **path = sy_slice_ends(type, "/officeDocument") ? &parts->main_path
                            : sy_slice_ends(type, "/styles")       ? &paths->styles
                            : sy_slice_ends(type, "/comments")     ? &paths->comments
                                                                   : NULL;
        if (path && !*path)
            *path = resolve_path(parts, paths->folder, sy_xml_attribute(event, "Target"));
    }
}

static void read_styles(sy_xml *xml, sy_docx_parts *parts, part_paths *paths) {
    (void)paths;
    sy_xml_next(xml);
    for (const sy_xml_event *event; (event = sy_xml_child(xml, 1));) {
        uint64_t key = sy_style_key("", sy_xml_attribute(event, "styleId"));
        sy_style style = {0};
        while ((event = sy_xml_child(xml, 2))) {
            if (sy_xml_is(event, "name"))
                style.role = sy_style_role(sy_xml_attribute(event, "val"));
            else if (sy_xml_is(event, "basedOn"))
                style.parent = sy_style_key("", sy_xml_attribute(event, "val"));
            else if (sy_xml_is(event, "rPr"))
                while ((event = sy_xml_child(xml, 3)))
                    sy_docx_read_property(event, &style);
        }
        sy_styles_add(&parts->styles, key, style);
    }
}

/* The comment's first paragraph that is a waiver, or the empty slice. */
static sy_slice read_comment(sy_xml *xml, char line[LONGEST_WAIVER]) {
    size_t size = 0;
    bool in_text = false;
    for (const sy_xml_event *event; (event = sy_xml_next(xml)) && event->depth > 2;) {
        if (event->kind == SY_XML_TEXT && in_text) {
            size_t piece = SY_MIN(event->text.size, LONGEST_WAIVER - size);
            memcpy(line + size, event->text.data, piece);
            size += piece;
        } else if (sy_xml_is(event, "t")) {
            in_text = event->kind == SY_XML_START;
        } else if (sy_xml_is(event, "p|br") && event->kind == SY_XML_END) {
            if (sy_slice_starts(sy_slice_trim((sy_slice){line, size}), "sayso-ignore"))
                return (sy_slice){line, size};
            size = 0;
        }
    }
    return sy_slice_of(NULL);
}

static void read_comments(sy_xml *xml, sy_docx_parts *parts, part_paths *paths) {
    (void)paths;
    sy_xml_next(xml);
    for (const sy_xml_event *event; (event = sy_xml_child(xml, 1));) {
        char line[LONGEST_WAIVER];
        uint64_t key = sy_style_key("", sy_xml_attribute(event, "id"));
        sy_slice waiver = read_comment(xml, line);
        if (waiver.size && parts->waivers.count < MOST_WAIVERS &&
            SY_PUSH(&parts->arena, parts->waivers,
                    sy_arena_text(&parts->arena, waiver.data, waiver.size)))
            sy_map_put(&parts->arena, &parts->waiver_indices, key,
                       (int32_t)parts->waivers.count - 1);
    }
}

static void read_part(sy_input *input, const char *path, part_reader *reader, sy_docx_parts *parts,
                      part_paths *paths) {
    sayso_error error = {0};
    sy_xml *xml = NULL;
    if (!path || parts->damage.status == SAYSO_ERROR_LIMIT)
        return;
    if (!sy_package_open_xml(input->package, path, &xml, &error)) {
        reader(xml, parts, paths);
        while (sy_xml_next(xml))
            continue;
        error = *sy_xml_fault(xml);
    }
    if (error.status && error.status != SAYSO_ERROR_NOT_FOUND)
        parts->damage = error;
    sy_xml_free(xml);
}

void sy_docx_read_parts(sy_input *input, sy_docx_parts *parts) {
    part_paths paths = {.folder = sy_slice_of(NULL)};
    read_part(input, "_rels/.rels", read_relationships, parts, &paths);
    if (!parts->main_path)
        parts->main_path = "word/document.xml";
    const char *slash = strrchr(parts->main_path, '/');
    paths.folder = sy_slice_between(parts->main_path, slash ? slash + 1 : parts->main_path);
    char path[3 * LONGEST_PATH];
    snprintf(path, sizeof path, "%.*s_rels/%s.rels", (int)paths.folder.size, paths.folder.data,
             parts->main_path + paths.folder.size);
    read_part(input, path, read_relationships, parts, &paths);
    if (!paths.styles)
        paths.styles = resolve_path(parts, paths.folder, "styles.xml");
    if (!paths.comments)
        paths.comments = resolve_path(parts, paths.folder, "comments.xml");
    read_part(input, paths.styles, read_styles, parts, &paths);
    read_part(input, paths.comments, read_comments, parts, &paths);
    if (parts->arena.failed)
        sy_error_set(&parts->damage, SAYSO_ERROR_MEMORY, "out of memory");
}

void sy_docx_parts_free(sy_docx_parts *parts) {
    sy_arena_free(&parts->arena);
    sy_arena_free(&parts->styles.arena);
}
