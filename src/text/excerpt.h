/* Words fit to show in a message. */
#ifndef SY_EXCERPT_H
#define SY_EXCERPT_H

#include "base/arena.h"

/* The text on one line, with its middle cut out past about `most` bytes. "" when memory ran out. */
const char *sy_excerpt_of(sy_arena *arena, const char *text, size_t size, size_t most);

#endif
