/* One file of the material, as what was said, by whom and when. */
#ifndef SY_TRANSCRIPTS_TRANSCRIPT_H
#define SY_TRANSCRIPTS_TRANSCRIPT_H

#include "base/arena.h"
#include "base/slice.h"
#include "sayso.h"

typedef struct {
    sy_slice text;
    sy_slice label;        /* empty where the file gives none */
    int32_t seconds;       /* or SAYSO_NONE */
    bool carried;          /* the label is only that of an earlier paragraph */
    bool starts_paragraph; /* whether or not the label changes */
} sy_utterance;

/* Starts from zero but for the arena, where failures are left. It points into what it was read
 * from, and into the arena. */
typedef struct {
    sy_arena *arena;
    SY_LIST(sy_utterance) utterances;
} sy_transcript;

/* Lines that may start with a time and a label, as people type them and as Otter, Zoom, Teams, Rev
 * and Whisper export them. Any other text is one speaker's with no label. */
void sy_read_labelled_text(sy_slice text, sy_transcript *transcript);

/* Whisper's JSON and TSV. False, with nothing read, for any other text. */
bool sy_read_whisper(sy_slice text, sy_transcript *transcript);

#endif
