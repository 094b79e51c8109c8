#include "transcripts/sounds.h"

#include "text/characters.h"

enum { LONGEST_WORD = 40, SHORT_KEY = 3 };

static void add_sound(sy_sound_key *key, char sound) {
    if (sound != '-' && key->count < SY_MOST_SOUNDS &&
        (!key->count || key->sounds[key->count - 1] != sound))
        key->sounds[key->count++] = sound;
}

void sy_add_sounds(const sy_spellings *spellings, const sy_spoken_word *word, sy_sound_key *key) {
    char letters[LONGEST_WORD + 2] = "^";
    size_t size = 1;
    for (size_t at = 0; at < word->size && size <= LONGEST_WORD;) {
        uint32_t character = sy_fold(sy_next_character(word->text, word->size, &at));
        if (character < 0x80 && sy_is_alphanumeric(sy_class_of(character)))
            letters[size++] = (char)character;
    }
    letters[size++] = '$';
    for (sy_slice rest = {letters, size}; rest.size;) {
        sy_rewrite rule = {{rest.data, 1}, {rest.data, !strchr("^$", *rest.data)}};
        for (uint32_t i = spellings->sounds.count; i--;) {
            sy_slice from = spellings->sounds.items[i].from;
            if (from.size <= rest.size && !memcmp(from.data, rest.data, from.size))
                rule = spellings->sounds.items[i];
        }
        for (size_t i = 0; i < rule.to.size; i++)
            add_sound(key, rule.to.data[i]);
        rest = sy_slice_from(rest, rule.from.size);
    }
}

static uint32_t edit_distance(const sy_sound_key *a, const sy_sound_key *b) {
    uint32_t row[SY_MOST_SOUNDS + 1];
    for (uint32_t k = 0; k <= b->count; k++)
        row[k] = k;
    for (uint32_t i = 1; i <= a->count; i++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t k = 1; k <= b->count; k++) {
            uint32_t replaced = diagonal + (a->sounds[i - 1] != b->sounds[k - 1]);
            diagonal = row[k];
            row[k] = SY_MIN(replaced, SY_MIN(row[k], row[k - 1]) + 1);
        }
    }
    return row[b->count];
}

bool sy_sound_alike(const sy_sound_key *a, const sy_sound_key *b, sy_slip slip) {
    uint32_t longer = SY_MAX(a->count, b->count);
    if (!a->count || !b->count || longer == SY_MOST_SOUNDS)
        return false;
    /* "Good" and "bad" are one sound apart. */
    if ((longer <= SHORT_KEY || slip == SY_SLIP_BY_PERSON) && a->sounds[0] != b->sounds[0])
        return false;
    return edit_distance(a, b) * 100 <= longer * slip;
}
