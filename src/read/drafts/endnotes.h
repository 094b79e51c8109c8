/* The comments and footnotes that a text download from Google Docs lists after the story, as pandoc
 * does its footnotes. Their marks stand in the story as [a], [b] and [1], [2]. */
#ifndef SY_ENDNOTES_H
#define SY_ENDNOTES_H

#include "base/slice.h"

/* Each takes its list off the end of `*story`, which has LF line endings; or gives nothing. */
sy_slice sy_take_docs_comments(sy_slice *story);
sy_slice sy_take_footnotes(sy_slice *story);

/* Whether `text` starts with the mark of the first note in `*list`. If so, takes that note off the
 * list, and gives the mark's size and the note's first line. `before` is what precedes `text`. */
size_t sy_take_endnote(sy_slice before, sy_slice text, sy_slice *list, sy_slice *note);

#endif
