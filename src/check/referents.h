/* Who is being talked about: the subject or object of a verb, by name, role or pronoun. */
#ifndef SY_REFERENTS_H
#define SY_REFERENTS_H

#include "check/draft.h"

typedef struct {
    const sy_named_party *party; /* NULL where the words mean nobody named */
    sy_range words;              /* empty where there are none */
    uint32_t name;               /* a token of the name that the words lead to */
} sy_referent;

/* What stands between a subject and its verb. */
typedef struct {
    uint32_t start; /* of the auxiliaries and adverbs */
    bool passive;   /* a form of "be" */
    bool doubted;   /* "not", "never", "would", "if" */
    bool relative;  /* "who", "which" */
} sy_helper_verbs;

sy_helper_verbs sy_verb_group_before(const sy_draft *draft, uint32_t verb);

/* "Ana Ruiz, the port's director, has been" before `verb` gives Ana Ruiz. */
sy_referent sy_subject_before(const sy_draft *draft, uint32_t verb);
/* "her former employer, Kestrel Haulage," from `at` on gives Kestrel Haulage. */
sy_referent sy_object_at(const sy_draft *draft, uint32_t at);
/* What one token means, as a name, a pronoun or the noun of "the mayor". */
sy_referent sy_referent_at(const sy_draft *draft, uint32_t at);

#endif
