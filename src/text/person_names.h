/* The parts of a person's name, as a story or a stored source gives it. */
#ifndef SY_PERSON_NAMES_H
#define SY_PERSON_NAMES_H

#include "text/text.h"

enum { SY_NAME_WORDS = 8 };

typedef struct {
    /* The words that tell people apart: no titles, initials, particles or marks. Forms of one
     * given name ("Bill", "William") are equal. The last is the surname, as sy_word() hashes it. */
    uint64_t words[SY_NAME_WORDS];
    uint32_t count;
    uint32_t last;       /* the token of the surname */
    uint32_t initials;   /* a bit for the first letter of each initial and given name */
    uint32_t middle;     /* the same, for all but the first */
    uint32_t generation; /* "Jr.", "III"; or 0 */
    int pronoun;         /* SY_HONORIFICS_HE or _SHE, where a title tells; never output */
} sy_person_name;

/* `range` holds a name and no titles. */
sy_person_name sy_person_name_in(const sy_text *text, sy_range range);
/* "SEN. Ana M. Ruiz". Sets `scratch->failed` when memory runs out. */
sy_person_name sy_person_name_of(sy_arena *scratch, const char *string);

static inline uint64_t sy_surname(const sy_person_name *name) {
    return name->count ? name->words[name->count - 1] : 0;
}

/* Whether one name's words hold the other's, and no initial, title or generation conflicts. */
bool sy_may_be_one_person(const sy_person_name *a, const sy_person_name *b);

#endif
