/* The layout of the table of word lists, which lang/compiler/ writes.
 *
 * A phrase's key is its list and its words, joined in turn. Each opening part of it has a key too,
 * so that a match can stop at the first word that leads nowhere. */
#ifndef SY_LEXICON_TABLE_H
#define SY_LEXICON_TABLE_H

#include <stdint.h>

enum {
    SY_MOST_FEATURES = 22,
    SY_VALUE_BITS = (1 << SY_MOST_FEATURES) - 1,
    SY_IS_ENTRY = 1 << SY_MOST_FEATURES,
    SY_GOES_ON = SY_IS_ENTRY << 1,
    SY_KEY_SHIFT = SY_MOST_FEATURES + 2, /* a slot holds the top of its key above those bits */
    SY_FILTER_BITS = 18
};

/* Open addressing from the key's low bits; 0 is an empty slot. */
extern const uint64_t sy_lexicon_slots[], sy_lexicon_mask;
/* A bit for each key's top bits. Most look-ups fail, and this keeps them in the cache. */
extern const uint64_t sy_lexicon_filter[];

static inline uint32_t sy_filter_bit(uint64_t key) { return key >> (64 - SY_FILTER_BITS); }

/* The value and flags of a key, or 0. */
static inline int sy_lexicon_get(uint64_t key) {
    if (!(sy_lexicon_filter[sy_filter_bit(key) / 64] >> sy_filter_bit(key) % 64 & 1))
        return 0;
    for (uint64_t at = key, slot; (slot = sy_lexicon_slots[at & sy_lexicon_mask]); at++)
        if (slot >> SY_KEY_SHIFT == key >> SY_KEY_SHIFT)
            return (int)(slot & ((1 << SY_KEY_SHIFT) - 1));
    return 0;
}

#endif
