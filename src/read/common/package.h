/* Office documents, which are zip files of XML parts. */
#ifndef SY_PACKAGE_H
#define SY_PACKAGE_H

#include "read/common/format.h"
#include "read/common/xml.h"
#include "read/io/bundle.h"

typedef enum {
    SY_PACKAGE_NONE,
    SY_PACKAGE_WORD,
    SY_PACKAGE_ODT,
    SY_PACKAGE_SHEETS,
    SY_PACKAGE_OTHER
} sy_package_kind;

/* A zip file that is one office document, whose parts are read by name. */
struct sy_package {
    const sy_file *file;
    sy_budget *budget;
    sy_bundle *bundle;
    sy_package_kind kind;
    sy_stream part, decoded;
    uint64_t fault_line;
};

/* SY_PACKAGE_NONE for a zip of ordinary files. Sets `cut` for a package that is cut short. Fails
 * only when memory runs out. */
bool sy_package_identify(const sy_file *file, sy_package_kind *kind, sayso_error *cut);
/* Opens a part of `input->package`, in place of the one before; the caller frees `*xml` first. */
sy_step sy_package_open_part(sy_input *input, const char *path, sy_xml **xml);
void sy_package_close_part(sy_package *package);

typedef void sy_part_reader(sy_xml *xml, void *context);
/* Gives `reader` the part at `path`, unless that is NULL or there is none such. A fault in it is
 * put in `damage`, which is otherwise left as it is. */
void sy_package_read_part(sy_package *package, const char *path, sy_part_reader *reader,
                          void *context, sayso_error *damage);

typedef struct {
    const char *id, *type, *path;
} sy_relationship;

typedef SY_LIST(sy_relationship) sy_relationships;

/* The parts that the part at `path` refers to. The path "" is the package itself. */
sy_relationships sy_package_relationships(sy_package *package, const char *path, sy_arena *arena,
                                          sayso_error *damage);
/* The path of the first of a type such as "styles", or else `usual`. */
const char *sy_relationship_path(sy_relationships list, const char *type, const char *usual);

/* After a start: reads to that element's end, and counts its text as a note that is left out. */
void sy_package_skip_note(sy_input *input, sy_xml *xml, uint32_t depth);

#endif
