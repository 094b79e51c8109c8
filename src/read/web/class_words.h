/* What the words in a class name or an id say of an element, by class-words.txt. */
#ifndef SY_CLASS_WORDS_H
#define SY_CLASS_WORDS_H

#include "base/map.h"
#include "read/web/html.h"

/* Starts from zero, and is filled when first asked. */
typedef struct {
    sy_map words, starts, ends; /* `ends` is keyed by the letters backwards */
    sy_map names;               /* the marks of attribute values already seen */
} sy_class_words;

/* For an attribute's value, which may hold several names. */
int sy_class_marks(sy_arena *arena, sy_class_words *list, sy_slice value);
/* For the words that the text on a button starts with. */
int sy_phrase_marks(sy_arena *arena, sy_class_words *list, sy_slice phrase);
/* Takes the next run of anything but space off `*rest`. */
bool sy_next_class(sy_slice *rest, sy_slice *name);

#endif
