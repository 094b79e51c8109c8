/* Finding sources by what a user types. The lists are in `scratch`. */
#ifndef SY_ARCHIVE_LOOKUP_H
#define SY_ARCHIVE_LOOKUP_H

#include "archive/db.h"

/* The sources, after merges, that have this whole name or alias or, if `surnames`, surname. */
sy_numbers sy_sources_called(sayso_archive *archive, const char *name, bool surnames);
/* Those with a name that holds this text; if `whole_words`, not in the middle of a word. */
sy_numbers sy_sources_holding(sayso_archive *archive, const char *text, bool whole_words);
sy_numbers sy_sources_tagged(sayso_archive *archive, const char *tag);

#endif
