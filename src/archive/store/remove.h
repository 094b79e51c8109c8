/* Removals that were cut short. */
#ifndef SY_ARCHIVE_REMOVE_H
#define SY_ARCHIVE_REMOVE_H

#include "sayso.h"

/* Whether an article with this id, URL or file, or for NULL any article, has left the archive while
 * its words may still be in the file. sayso_archive_remove finishes that, even of no articles. */
bool sy_removal_is_unfinished(sayso_archive *archive, const char *name);

#endif
