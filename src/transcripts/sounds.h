/* Whether a listener, or a machine, might take some words for others. */
#ifndef SY_TRANSCRIPTS_SOUNDS_H
#define SY_TRANSCRIPTS_SOUNDS_H

#include "transcripts/words.h"

enum { SY_MOST_SOUNDS = 48 };

/* A rough phonetic key, in the manner of Metaphone. Starts from zero. */
typedef struct {
    char sounds[SY_MOST_SOUNDS];
    uint32_t count;
} sy_sound_key;

void sy_add_sounds(const sy_spellings *spellings, const sy_spoken_word *word, sy_sound_key *key);

/* The share of sounds that may be misheard, of 100. A machine does worst with a name that it does
 * not know, and makes other words of it. */
typedef enum {
    SY_SLIP_NONE = 0,
    SY_SLIP_BY_PERSON = 20,
    SY_SLIP_BY_MACHINE = 40,
    SY_SLIP_IN_NAME = 60
} sy_slip;

bool sy_sound_alike(const sy_sound_key *a, const sy_sound_key *b, sy_slip slip);

#endif
