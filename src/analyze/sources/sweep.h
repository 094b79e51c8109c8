/* What the sweep knows of the sentence that it is in. */
#ifndef SY_SWEEP_H
#define SY_SWEEP_H

#include "analyze/sources/cast.h"

typedef struct {
    sy_cast *cast;
    sy_party *interviewee;
    uint32_t interview_start; /* 0 where the text is no interview */
    sy_party *subject;        /* of the current sentence, where that is one person */
    uint32_t others;          /* the people mentioned since that subject */
    uint32_t role_end;        /* where the role of the last person ends */
    bool sentence_counted;    /* in the cast's `beat` */
} sy_sweeper;

/* ---- sweep.c ---- */

void sy_sweeper_touch(sy_sweeper *s, sy_party *party, int weight);
void sy_note_mention(sy_cast *cast, sy_party *party, sy_range range);
/* Takes a pronoun as a hint of which pronouns go with the party. */
void sy_lean(sy_party *party, int pronoun);

/* ---- speakers.c ---- */

/* Who a statement's source means, or NULL. */
sy_party *sy_meet_source(sy_sweeper *s, const sy_statement *statement);
/* Who speaks where the words on the page do not say. */
sy_party *sy_unstated_speaker(sy_sweeper *s, const sy_statement *statement, uint32_t at);
/* In "The group was accused of fraud", the words tagged as the source are not the speaker. */
bool sy_is_spoken_of(const sy_document *document, const sy_statement *statement);

#endif
