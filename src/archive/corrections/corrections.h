/* Corrections to sources. They are a log: merges, names and tags are worked out by replaying the
 * entries that stand, so any one of them can be undone. A split also moves citations. */
#ifndef SY_ARCHIVE_CORRECTIONS_H
#define SY_ARCHIVE_CORRECTIONS_H

#include "archive/db.h"

/* One correction, or with 0 all of them, the latest first. */
sayso_corrections sy_read_corrections(sayso_archive *archive, sy_arena *arena, int64_t only);
/* In `scratch`. */
const char *sy_summarize_correction(sayso_archive *archive, const sayso_correction *entry);

/* Sets the articles that a split takes, by its own and its text, and makes their new source. */
void sy_prepare_split(sayso_archive *archive, sayso_correction *split);
void sy_carry_out_split(sayso_archive *archive, const sayso_correction *split);
/* Articles that came to the new source later go to the one that it was split from. */
void sy_take_back_split(sayso_archive *archive, const sayso_correction *split);

/* Takes out of the sources and the corrections every name that no article gives any more. */
void sy_forget_uncited_names(sayso_archive *archive);

#endif
