/* Where a draft accuses someone named of wrongdoing. */
#ifndef SY_ACCUSATIONS_H
#define SY_ACCUSATIONS_H

#include "check/referents.h"

typedef struct {
    sy_referent accused;
    sy_range words;  /* the accused and the accusing words, but never the accuser */
    int32_t accuser; /* a source, or SAYSO_NONE */
} sy_accusation;

typedef SY_LIST(sy_accusation) sy_accusations;

/* In order of position. */
sy_accusations sy_find_accusations(sy_draft *draft);

/* Whom a word of wrongdoing at this token is said of: "Ruiz had stolen", "was cheated by Ruiz". */
sy_referent sy_wrongdoer_at(const sy_draft *draft, uint32_t at, sy_match deed);

#endif
