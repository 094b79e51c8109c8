#include "read/common/package.h"

#include "base/error.h"

/* Any one of these parts is enough, so that a document that is cut short is not read as loose
 * files, its comments among them. */
static sy_package_kind kind_of_part(sy_slice path) {
    if (sy_slice_starts(path, "word/") && sy_slice_ends(path, ".xml"))
        return SY_PACKAGE_WORD;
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

sayso_status sy_package_open_xml(sy_package *package, const char *path, sy_xml **xml,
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
