/* One story on its way into a report, and the sections that are written about it. */
#ifndef SY_STORY_H
#define SY_STORY_H

#include "base/positions.h"
#include "report/html.h"
#include "write/voices.h"

typedef struct {
    sy_buffer *out;
    sy_arena arena;
    const sayso_result *result;
    const sayso_findings *findings; /* NULL: not checked */
    bool thoughts;
    uint32_t number; /* from 1; the ids of its elements start with it */
    const char *name;
    sayso_shares shares;
    sy_voice *voices; /* only those with statements; voice i wears the number i + 1 */
    uint32_t voice_count;
    int32_t *voice_of; /* each statement's first speaker's, or SAYSO_NONE where it is left out */
} sy_story;

/* Writes the whole <article>; `entry`, its row in the list of a report's stories; and its `name`,
 * unless that is NULL. */
void sy_story_write(sy_story *story, sy_buffer *entry, sy_buffer *name);

/* ---- Sections ---- */

void sy_story_summary(sy_story *story);
void sy_story_strip(sy_story *story);
void sy_story_sources(sy_story *story);
void sy_story_text(sy_story *story);
void sy_story_accusations(sy_story *story);
void sy_story_quotations(sy_story *story);
void sy_story_stances(sy_story *story);
void sy_story_timeline(sy_story *story);

/* ---- Pieces that sections share ---- */

/* The class and data-voice attributes that give an element a voice's colour and pattern. */
void sy_story_voice_attributes(sy_story *story, int32_t voice, const char *classes);
const char *sy_story_voice_name(const sy_story *story, int32_t voice);
/* A voice's number and name. */
void sy_story_voice_label(sy_story *story, int32_t voice);
/* The label of a statement's first speaker, and the rest of its chain. */
void sy_story_speaker_label(sy_story *story, uint32_t statement);
/* "Furness, according to police", which lasts as long as the story. */
const char *sy_story_chain(sy_story *story, uint32_t statement);
/* 0 is the headline. */
void sy_story_paragraph_link(sy_story *story, uint32_t paragraph);
/* A link to a statement, which shows its paragraph. */
void sy_story_statement_link(sy_story *story, uint32_t statement);
/* The words of a span; a long run is cut short. */
void sy_story_excerpt(sy_story *story, sayso_span span);
/* "denies", "declines" and so on. */
const char *sy_story_stance_label(const sayso_statement *statement);
/* A finding's letter: a to z, then aa. */
void sy_story_finding_letter(sy_story *story, uint32_t finding);
uint32_t sy_story_count_quotations(const sy_story *story, sayso_verdict verdict);
/* "2 errors, 1 warning", or that there is nothing to query. */
void sy_story_finding_counts(sy_buffer *out, const sayso_findings *findings);

#endif
