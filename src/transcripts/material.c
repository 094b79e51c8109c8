#include "transcripts/material.h"

#include "base/error.h"

/* Where more of its changes of voice than this fall inside a sentence, of 100, a file's labels are
 * a machine's poor guesses. */
enum { MOST_MID_SENTENCE = 25, FEWEST_CHANGES = 8 };

sayso_status sayso_material_new(sayso_material **material, sayso_error *error) {
    if (!material)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_material_new was given NULL");
    sy_arena arena = {0};
    *material = SY_NEW(&arena, sayso_material, 1);
    if (*material)
        sy_spellings_load(&arena, &(*material)->spellings);
    if (!*material || arena.failed) {
        *material = NULL;
        sy_arena_free(&arena);
        return sy_out_of_memory(error);
    }
    (*material)->arena = arena;
    return SAYSO_OK;
}

void sayso_material_free(sayso_material *material) {
    if (!material)
        return;
    sy_arena arena = material->arena;
    sy_arena_free(&arena);
}

typedef struct {
    sayso_material *material;
    sy_arena *scratch;
    sy_material_file file;
    sy_map voices;             /* by label */
    sy_buffer text;            /* without labels and times */
    SY_LIST(size_t) turn_ends; /* in that text */
} filler;

static uint32_t voice_of(filler *f, sy_slice label) {
    sayso_material *material = f->material;
    uint64_t key = sy_word(label.data, label.size);
    int32_t voice = sy_map_get(&f->voices, key, (int32_t)material->voices.count);
    if (voice == (int32_t)material->voices.count) {
        const char *kept =
            label.size ? sy_arena_text(&material->arena, label.data, label.size) : NULL;
        SY_PUSH(&material->arena, material->voices, (sy_voice_label){kept, material->files.count});
        sy_map_put(f->scratch, &f->voices, key, voice);
        /* People write names, and machines number what they hear. */
        f->file.by_machine |= label.size && sy_ascii_digit(label.data[label.size - 1]);
    }
    return (uint32_t)voice;
}

static void add_turns(filler *f, const sy_transcript *transcript) {
    sayso_material *material = f->material;
    for (uint32_t i = 0, last = 0; i < transcript->utterances.count; i++) {
        const sy_utterance *utterance = &transcript->utterances.items[i];
        uint32_t voice = voice_of(f, utterance->label);
        sy_buffer_add_string(&f->text, utterance->starts_paragraph || voice != last ? "\n\n" : " ");
        sy_buffer_add(&f->text, utterance->text.data, utterance->text.size);
        SY_PUSH(f->scratch, f->turn_ends, f->text.size);
        SY_PUSH(&material->arena, material->turns,
                (sy_turn){voice, utterance->seconds, utterance->carried});
        f->file.spoken |= utterance->label.size || utterance->seconds != SAYSO_NONE;
        f->file.by_machine |= utterance->seconds != SAYSO_NONE;
        last = voice;
    }
}

static void add_words(filler *f) {
    sayso_material *material = f->material;
    const char *bytes = sy_arena_text(&material->arena, sy_buffer_string(&f->text), f->text.size);
    sy_text text;
    if (!bytes || !sy_text_parse(f->scratch, bytes, (uint32_t)f->text.size, &text))
        return;
    sy_add_spoken_words(&material->arena, &material->spellings, &text,
                        (sy_range){0, text.tokens.count}, &material->words);
    for (uint32_t i = f->file.words.start, turn = 0; i < material->words.count; i++) {
        sy_spoken_word *word = &material->words.items[i];
        while (turn + 1 < f->turn_ends.count &&
               (size_t)(word->text - bytes) > f->turn_ends.items[turn])
            turn++;
        word->turn = material->turns.count - f->turn_ends.count + turn;
    }
}

static void add_posting(sayso_material *material, uint64_t key, uint32_t word) {
    int32_t next = sy_map_get(&material->index, key, SAYSO_NONE);
    uint32_t count = next == SAYSO_NONE ? 1 : material->postings.items[next].count + 1;
    if (SY_PUSH(&material->arena, material->postings, (sy_posting){word, count, next}))
        sy_map_put(&material->arena, &material->index, key, (int32_t)material->postings.count - 1);
}

static void index_words(sayso_material *material, sy_run words) {
    uint64_t previous = 0;
    for (uint32_t i = words.start; i < words.end; i++) {
        const sy_spoken_word *word = &material->words.items[i];
        add_posting(material, word->key, i);
        add_posting(material, sy_hash_join(previous, word->key), i);
        previous = sy_is_solid(word) ? word->key : previous;
    }
}

static bool is_unsteady(const sayso_material *material, sy_run words) {
    uint64_t changes = 0, inside = 0;
    for (uint32_t i = words.start + 1; i < words.end; i++) {
        if (sy_voice_at(material, i) == sy_voice_at(material, i - 1))
            continue;
        const sy_spoken_word *before = &material->words.items[i - 1];
        changes++;
        inside += before->text[before->size] == '\n' && !(before[1].flags & SY_WORD_CAPITALIZED);
    }
    return changes >= FEWEST_CHANGES && inside * 100 > changes * MOST_MID_SENTENCE;
}

sayso_status sy_material_add_transcript(sayso_material *material, const sy_transcript *transcript,
                                        const char *name, bool may_be_speech, sayso_error *error) {
    filler f = {material,
                transcript->arena,
                {sy_arena_string(&material->arena, name),
                 {material->words.count},
                 {material->voices.count}}};
    add_turns(&f, transcript);
    if (!f.text.failed && !f.scratch->failed && !material->arena.failed)
        add_words(&f);
    bool failed = f.text.failed || f.scratch->failed || material->arena.failed;
    sy_buffer_free(&f.text);
    f.file.words.end = material->words.count;
    f.file.voices.end = material->voices.count;
    if (failed || f.file.words.end > SY_MAX_MATERIAL_WORDS || f.file.voices.end > SY_MAX_VOICES) {
        material->words.count = f.file.words.start;
        material->voices.count = f.file.voices.start;
        return failed ? sy_out_of_memory(error)
                      : sy_fail(error, SAYSO_ERROR_LIMIT,
                                "the material is past the limit of %d words or %d speakers",
                                SY_MAX_MATERIAL_WORDS, SY_MAX_VOICES);
    }
    f.file.spoken |= may_be_speech;
    f.file.unsteady = is_unsteady(material, f.file.words);
    f.file.by_machine |= f.file.unsteady;
    if (SY_PUSH(&material->arena, material->files, f.file))
        index_words(material, f.file.words);
    return material->arena.failed ? sy_out_of_memory(error) : SAYSO_OK;
}
