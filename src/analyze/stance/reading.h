/* A possible refusal while it is being read, and the rules that read it. */
#ifndef SY_READING_H
#define SY_READING_H

#include "analyze/stance/refusal.h"

/* The values of lang/en/stance/refusal-heads.txt, which has an example of each. */
enum {
    DECLINE = 1,
    REFUSE,
    COMMENT,
    TELL,
    RESPOND,
    REACHED,
    UNAVAILABLE,
    REACH,
    UNANSWERED,
    NO_COMMENT,
    NO_REPLY,
    APPROACH,
    REFER,
    DODGE,
    SILENT,
    WALK_OFF,
    REJECT_REQUEST
};

/* The values of refusal-attempts.txt and refusal-seeking.txt. */
enum { MESSAGE = 1, QUESTION, EFFORT };
enum { FOR_COMMENT = 1, IN_PERSON };

typedef struct {
    const sy_document *document;
    uint32_t head;
    bool negated, unwilling, passive; /* by the verbs before the head: "not", "would", "be" */
    bool asked;                       /* the sentence says that comment was sought */
    bool nobody;                      /* the subject is a bare "no one" */
    sy_found_subject subject;
    sy_refusal *refusal;
} sy_reading;

/* ---- parties.c: each sy_by_ function settles the refusal's party and stance, or gives false ----
 */

bool sy_by_subject(sy_reading *r, sayso_stance stance);
bool sy_by_attempt(sy_reading *r, sayso_stance stance);
bool sy_by_object(sy_reading *r, uint32_t start);
bool sy_by_earlier_object(sy_reading *r);
bool sy_by_place(sy_reading *r);
int sy_attempt_in(const sy_document *document, sy_range range, uint32_t *at);
bool sy_can_be_asked(const sy_document *document, sy_range range);

/* ---- declines.c and unreached.c: each gives false when the words are no refusal ---- */

bool sy_read_decline(sy_reading *r, int kind);
bool sy_read_tell(sy_reading *r);
bool sy_read_dodge(sy_reading *r, int kind);
bool sy_read_respond(sy_reading *r);
bool sy_read_unreached(sy_reading *r, int kind);
bool sy_read_reach(sy_reading *r);
bool sy_read_nothing(sy_reading *r, int kind);
bool sy_read_approach(sy_reading *r);

#endif
