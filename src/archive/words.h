/* Text as the archive compares it. */
#ifndef SY_ARCHIVE_WORDS_H
#define SY_ARCHIVE_WORDS_H

#include "archive/db.h"
#include "text/lexicon.h"

/* Appends text without case or accents, and with each run of white space as one blank. */
void sy_add_folded(sy_buffer *out, const char *text, size_t size);
/* The hash of that. NULL and blank text give 0. */
uint64_t sy_fold_hash(const char *string);
/* The runs of letters and digits in a string, folded, in `scratch`. */
sy_strings sy_folded_words(sayso_archive *archive, const char *string);

/* Appends text without the invisible characters that would cut a word in two for the index. */
void sy_add_visible(sy_buffer *out, const char *text, size_t size);

/* A word's value in a list, or -1. */
static inline int sy_in_list(sy_lexicon_name list, const char *word) {
    return sy_lookup(list, sy_fold_hash(word));
}

/* A word as the full-text index cuts it. */
typedef struct {
    uint64_t stem, exact; /* hashes; `exact` is folded only */
    const char *term;     /* the stem as the index spells it */
    uint32_t byte_start, byte_end;
} sy_term;

typedef SY_LIST(sy_term) sy_terms;

sy_terms sy_index_terms(sayso_archive *archive, sy_arena *arena, const char *text, size_t size);
/* Whether `part` stands in `whole` word for word. */
bool sy_terms_hold(sy_terms whole, sy_terms part);

/* Appends a blank and the word that stands in the index for an outlet ('o'), a section ('e') or
 * an author ('b'). Nothing for NULL. */
void sy_add_label(sy_buffer *labels, char type, const char *name);

#endif
