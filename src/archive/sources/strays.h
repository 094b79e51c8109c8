/* Mending what the order of the articles split: "Ruiz" was cited before Ana Ruiz was well known, or
 * "HSB" before any story spelled it out. No source that a correction names is taken apart. */
#ifndef SY_ARCHIVE_STRAYS_H
#define SY_ARCHIVE_STRAYS_H

#include "archive/sources/join.h"

/* Whether a citation that has just been counted makes it worth looking. */
bool sy_may_explain_strays(sayso_archive *archive, int64_t source, const sy_description *described);

/* Call it once all the article's citations are stored. */
void sy_take_in_strays(sayso_archive *archive, const sy_citation *explaining);

#endif
