/* Telling a stumble, which a quotation may leave out, from something that was said. */
#ifndef SY_TRANSCRIPTS_FALSE_STARTS_H
#define SY_TRANSCRIPTS_FALSE_STARTS_H

#include "transcripts/material.h"

/* Whether these words, which lie between two others of one file, are only fillers, repeats, false
 * starts, and someone else's "right" or "yeah". */
bool sy_is_stumble(const sayso_material *material, sy_run words);

#endif
