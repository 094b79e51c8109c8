/* The files inside a zip or a tar, through libarchive. Nothing is written to disk. */
#ifndef SY_BUNDLE_H
#define SY_BUNDLE_H

#include "read/io/file.h"
#include "read/io/inflate.h"
#include "read/io/xml.h"

typedef struct sy_bundle sy_bundle;

bool sy_is_zip(sy_slice head);
bool sy_is_tar(sy_slice head);

/* The arguments must outlive the bundle. NULL when memory ran out. */
sy_bundle *sy_bundle_open_zip(const sy_file *file, sy_budget *budget);
sy_bundle *sy_bundle_open_tar(sy_stream *source, sy_budget *budget);
void sy_bundle_free(sy_bundle *bundle);

/* Steps to the next file, and makes `member` its bytes; the caller closes it. Gives its path, good
 * until the next call, or NULL at the end. If that is early, `error` says why, naming no file. */
const char *sy_bundle_next(sy_bundle *bundle, sy_stream *member, sayso_error *error);

typedef enum { SY_PACKAGE_NONE, SY_PACKAGE_WORD, SY_PACKAGE_ODT, SY_PACKAGE_OTHER } sy_package_kind;

/* A zip file that is one office document, whose parts are read by name. */
struct sy_package {
    const sy_file *file;
    sy_budget *budget;
    sy_bundle *bundle;
    sy_package_kind kind;
    sy_stream part, decoded;
    sy_repairs repairs;
};

/* SY_PACKAGE_NONE for a zip of ordinary files. Sets `cut` for a package that is cut short. Fails
 * only when memory runs out. */
bool sy_package_identify(const sy_file *file, sy_package_kind *kind, sayso_error *cut);
/* Opens a part, in place of the one before; the caller frees `*xml` first. Gives
 * SAYSO_ERROR_NOT_FOUND when the package is whole and has none such. `error` names no file. */
sayso_status sy_package_open_xml(sy_package *package, const char *path, sy_xml **xml,
                                 sayso_error *error);
void sy_package_close_part(sy_package *package);

#define SY_SPREADSHEET_MESSAGE "the file is a spreadsheet, which is not read; save it as CSV"

#endif
