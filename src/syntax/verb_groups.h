/* A verb with its auxiliaries: voice, negation, modality and tense. */
#ifndef SY_VERB_GROUPS_H
#define SY_VERB_GROUPS_H

#include "syntax/tree.h"

typedef enum { SY_TENSE_NONE, SY_TENSE_PAST, SY_TENSE_PRESENT, SY_TENSE_FUTURE } sy_tense;

typedef enum {
    SY_MODALITY_NONE,
    SY_MODALITY_FUTURE,      /* will, shall */
    SY_MODALITY_CONDITIONAL, /* would */
    SY_MODALITY_POSSIBLE,    /* can, could, may, might */
    SY_MODALITY_NECESSARY    /* must, should, ought */
} sy_modality;

/* A verb that is conjoined to another and has no subject or auxiliary of its own shares the
 * other's: in "was not arrested or charged", both are passive and negated. */
typedef struct {
    uint32_t verb;
    sy_range range;    /* from its own first auxiliary to the verb */
    uint32_t negation; /* "not", "never", "no longer" or the like; or SY_NO_TOKEN */
    sy_tense tense;    /* of its finite verb, so none for "to say" and "saying" */
    sy_modality modality;
    bool passive, perfect, progressive, infinitive;
} sy_verb_group;

/* `at` is the main verb or one of its auxiliaries. */
sy_verb_group sy_verb_group_of(const sy_tree *tree, uint32_t at);

#endif
