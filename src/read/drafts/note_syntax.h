/* The ways in which writers mark comments and deletions in text and Markdown. */
#ifndef SY_NOTE_SYNTAX_H
#define SY_NOTE_SYNTAX_H

#include "base/slice.h"

typedef struct {
    size_t size; /* 0 for no note */
    sy_slice content;
    const char *missing; /* the mark that should close it, when that never comes; or NULL */
    bool leaves_gap;     /* false for a mark that stands against the words it belongs to */
} sy_note;

/* The note that starts `text`. `before` is all that comes before it. Sets `*failed` when memory
 * runs out. */
sy_note sy_note_at(sy_slice before, sy_slice text, bool markdown, bool *failed);

/* For a line of Markdown from which the references to footnotes have been taken. */
bool sy_starts_footnote(sy_slice line);
/* Whether the line is indented within any block quotation. */
bool sy_is_indented(sy_slice line);

#endif
