/* Which of the material's voices is which of the draft's named sources: by its label, or else, for
 * "Speaker 2", by the quotations that agree. Unnamed sources take no part, so none is ever matched
 * to a voice. */
#ifndef SY_TRANSCRIPTS_VOICES_H
#define SY_TRANSCRIPTS_VOICES_H

#include "text/person_names.h"
#include "transcripts/quotes.h"

typedef enum {
    SY_LABEL_NONE, /* or "Unknown speaker" */
    SY_LABEL_ROLE, /* "Speaker 2", "Q", or one word that names nobody in the draft */
    SY_LABEL_NAME
} sy_label_kind;

/* A label, or a source's name, without any words in brackets. */
typedef struct {
    sy_spoken_words words;
    sy_person_name parts;
} sy_voice_name;

typedef struct {
    sy_voice_name label;
    sy_label_kind kind;
    int32_t leader, lead; /* the one source with most quotations in this voice, and how many */
} sy_voice_evidence;

typedef struct {
    sy_comparison *c;
    sy_voice_evidence *voices;
    sy_voice_name *names; /* of the named sources that are quoted; empty for the rest */
    sy_map votes;         /* quotations, by source and voice */
    sy_map most_votes;    /* for any one voice, by source and file */
    sy_map labelled;      /* by source and file */
} sy_voices;

/* Sets the owners of the voices whose labels name a quoted source. */
sy_voices sy_voices_of(sy_comparison *c);
/* Counts a quotation that was surely found. */
void sy_voices_vote(sy_voices *voices, const sy_quote *quote);
/* Sets the owners of the other voices, once the votes are in. */
void sy_voices_settle(sy_voices *voices);

/* Whether the voice that says a quotation is known not to be its speaker's. */
bool sy_is_another_voice(const sy_voices *voices, const sy_quote *quote);
/* Whether a file has a label for a source, or has the source's surname in its name or heading. */
bool sy_file_names_source(const sy_voices *voices, uint32_t file, int32_t source);

#endif
