/* The archive's format, and the way to it from older ones. */
#ifndef SY_ARCHIVE_FORMAT_H
#define SY_ARCHIVE_FORMAT_H

#include "archive/db.h"

/* Makes the views and whatever tables are missing, in the caller's transaction. */
void sy_create_schema(sayso_archive *archive);

/* Brings an archive of format 1 up to date in one transaction. A reader that cannot, because the
 * file is read-only or busy or the disk is full, gets it to read as it is, as does one that asks
 * to. */
void sy_upgrade(sayso_archive *archive, bool as_it_is);

/* Call before reading the sentences or their index. */
void sy_need_sentences(sayso_archive *archive);

#endif
