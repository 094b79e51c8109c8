/* Whether a sentence has a claim's actors, and has them in the same roles. */
#ifndef SY_ARCHIVE_ROLES_H
#define SY_ARCHIVE_ROLES_H

#include "archive/trace/pairing.h"

/* Whether those who act in the claim are acted on in the sentence, or the other way round. */
bool sy_roles_swapped(const sy_pairing *pairing);

/* Of those who act or are acted on in the claim: the share that has the same role here, and the
 * share whose role goes to someone else of a name. */
typedef struct {
    float kept, taken;
} sy_role_agreement;

sy_role_agreement sy_compare_roles(const sy_pairing *pairing);

/* A claim such as "Voss resigned" or "Voss has pneumonia" says one word of its subject. That leaves
 * the scorers too little to weigh, so the parse decides where it can. */
typedef enum { SY_SUBJECT_UNTOLD, SY_SAME_SUBJECT, SY_OTHER_SUBJECT } sy_subject_agreement;

sy_subject_agreement sy_compare_short_claim(const sy_pairing *pairing);

/* What stands in the sentence where a keyword stands in the claim. Both hold where that is a
 * counterpart but another word: "the flood" for "the explosion". */
typedef struct {
    bool kept;     /* its counterpart */
    bool replaced; /* another word of its kind: "the school" for "the bridge" */
} sy_place;

sy_place sy_compare_place(const sy_pairing *pairing, uint32_t keyword);

#endif
