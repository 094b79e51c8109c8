/* Comparing texts by their words, whatever their case, spacing and punctuation. */
#ifndef SY_WEB_WORDS_H
#define SY_WEB_WORDS_H

#include "base/map.h"
#include "base/slice.h"

/* Takes the next word off `*rest` and gives its hash. False when there is none. */
bool sy_words_next(sy_slice *rest, uint64_t *hash);
/* A hash of all the words, in order. */
uint64_t sy_words_hash(sy_slice text);

/* Adds every run of three words in `text` to the set. */
void sy_runs_add(sy_arena *arena, sy_map *runs, sy_slice text);
/* The share of the text's runs that are in the set: 0 for fewer than three words. */
float sy_runs_share(const sy_map *runs, sy_slice text);

/* Takes the next line that is neither empty nor a # comment off a built-in list. */
bool sy_list_line(sy_slice *rest, sy_slice *line);

#endif
