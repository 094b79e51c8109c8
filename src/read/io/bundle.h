/* The files inside a zip or a tar, through libarchive. Nothing is written to disk. */
#ifndef SY_BUNDLE_H
#define SY_BUNDLE_H

#include "read/io/budget.h"
#include "read/io/file.h"

typedef struct sy_bundle sy_bundle;

bool sy_is_zip(sy_slice head);
bool sy_is_tar(sy_slice head);

/* The arguments must outlive the bundle. NULL when memory ran out. */
sy_bundle *sy_bundle_open_zip(const sy_file *file, sy_budget *budget);
sy_bundle *sy_bundle_open_tar(sy_stream *source, sy_budget *budget);
void sy_bundle_free(sy_bundle *bundle);

/* Steps to the next file, and makes `member` its bytes; the caller closes it. Gives its path, good
 * until the next call, or NULL at the end or with `error`, which names no file. After an error
 * there may be more. */
const char *sy_bundle_next(sy_bundle *bundle, sy_stream *member, sayso_error *error);

/* Makes `stream` what one of libarchive's filters makes of `source`. False when memory ran out. */
bool sy_bundle_open_filter(sy_stream *stream, sy_stream *source, int filter, sy_budget *budget);

/* A zip that is cut between two files reads without a fault, but lacks its closing record. Sets
 * `error` for that. */
void sy_bundle_check_zip_end(sy_bundle *bundle, sayso_error *error);

#endif
