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

/* What may stand before a line's text: its indent, and the marks of quotations and lists. */
static inline bool sy_is_block_marker(char byte) {
    return sy_ascii_digit(byte) || (byte && strchr(" \t>-*+.)", byte));
}

#endif
