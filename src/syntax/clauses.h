/* Clauses: who does what to whom, and how one clause hangs from another. */
#ifndef SY_CLAUSES_H
#define SY_CLAUSES_H

#include "syntax/verb_groups.h"

typedef enum {
    SY_CLAUSE_MAIN,
    SY_CLAUSE_COMPLEMENT, /* "said that it sank", "refused to go", "accused of lying" */
    SY_CLAUSE_ADVERBIAL,
    SY_CLAUSE_RELATIVE /* also "the man arrested on Monday" */
} sy_clause_kind;

/* Tokens are heads of phrases, or SY_NO_TOKEN. */
typedef struct {
    sy_verb_group group;
    sy_range range;
    sy_clause_kind kind; /* a conjoined clause has that of the first */
    uint32_t governor;   /* the verb or noun that it hangs from */
    uint32_t marker;     /* "that", "if", "because", or the preposition before "-ing" */
    uint32_t subject;    /* as sy_subject gives it */
    uint32_t agent;      /* who acts: the subject, or in the passive the phrase after "by" */
    uint32_t patient;    /* the object, or in the passive the subject */
    uint32_t complement; /* the verb of the clause that it reports or controls */
    bool negated;        /* by its verb group, its subject ("nobody") or its object ("no plan") */
    bool question;       /* it is itself asked: "Did she say so?" */
    bool conditional;    /* "if she says so" */
} sy_clause;

sy_clause sy_clause_of(const sy_tree *tree, uint32_t verb);

/* The verb of the smallest clause that holds the token, which may be the token itself. */
uint32_t sy_clause_verb(const sy_tree *tree, uint32_t at);

/* A verb's subject, stated or understood: that of the verb that it is conjoined to or controlled
 * by ("Ruiz left, saying", "asked Ruiz to say"), or the noun that its relative clause describes. */
uint32_t sy_subject(const sy_tree *tree, uint32_t verb);

#endif
