/* The reporter's files as one run of words, with who spoke each and when, and an index of them. */
#ifndef SY_TRANSCRIPTS_MATERIAL_H
#define SY_TRANSCRIPTS_MATERIAL_H

#include "sayso.h"
#include "transcripts/transcript.h"
#include "transcripts/words.h"

enum { SY_MAX_MATERIAL_WORDS = 10 * 1000 * 1000, SY_MAX_VOICES = 20000 };

typedef struct {
    const char *name;
    sy_run words, voices;
    bool spoken;     /* it may be the record of speech, and so have been misheard */
    bool by_machine; /* as far as its form shows */
    bool unsteady;   /* its labels often change within a sentence, so they prove nothing */
} sy_material_file;

/* One label in one file. What has no label is a voice too. */
typedef struct {
    const char *label; /* or NULL */
    uint32_t file;
} sy_voice_label;

/* A paragraph, or a subtitle. */
typedef struct {
    uint32_t voice;
    int32_t seconds; /* or SAYSO_NONE */
    bool carried;    /* its voice is only that of an earlier paragraph */
} sy_turn;

/* Where a word, or a pair of words, stands. */
typedef struct {
    uint32_t word, count; /* `count` is of this posting and those after it */
    int32_t next;
} sy_posting;

struct sayso_material {
    sy_arena arena; /* owns the material */
    sy_spellings spellings;
    SY_LIST(sy_material_file) files;
    SY_LIST(sy_voice_label) voices;
    SY_LIST(sy_turn) turns;
    sy_spoken_words words;
    sy_map index; /* the first posting of a solid word's key, or of the join of two in a row */
    SY_LIST(sy_posting) postings;
};

/* `may_be_speech` is for a file with no labels and no times. `error` names no file. */
sayso_status sy_material_add_transcript(sayso_material *material, const sy_transcript *transcript,
                                        const char *name, bool may_be_speech, sayso_error *error);

static inline const sy_turn *sy_turn_at(const sayso_material *material, uint32_t word) {
    return &material->turns.items[material->words.items[word].turn];
}

static inline uint32_t sy_voice_at(const sayso_material *material, uint32_t word) {
    return sy_turn_at(material, word)->voice;
}

static inline const sy_material_file *sy_file_at(const sayso_material *material, uint32_t word) {
    return &material->files.items[material->voices.items[sy_voice_at(material, word)].file];
}

#endif
