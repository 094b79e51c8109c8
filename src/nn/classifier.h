/* The one small classifier behind every learned decision: see docs/classifiers.md.
 *
 * An example is a few slots, each a sum of the encoder's states or word embeddings, and a set of
 * hashed features. A head, models/NAME.head, turns it into calibrated probabilities. It is built
 * into the program as `SY_ASSET(sy_NAME_head)` and used where it lies. */
#ifndef SY_CLASSIFIER_H
#define SY_CLASSIFIER_H

#include "nn/model.h"

enum {
    SY_SLOTS = 12,
    SY_SLOT_WIDTH = 128,    /* that of the built-in encoder */
    SY_MOST_FEATURES = 256, /* of an example; further ones are left out */
    SY_MOST_CLASSES = 16,
    SY_WIDEST_HEAD = 256
};

typedef struct {
    const sayso_model *encoder; /* the built-in model */
    sy_rows states;             /* the encoder's, one for each token */

    float slots[SY_SLOTS][SY_SLOT_WIDTH];
    bool filled[SY_SLOTS];
    uint32_t features[SY_MOST_FEATURES], feature_count;
} sy_example;

void sy_example_start(sy_example *example, const sayso_model *encoder, sy_rows states);

/* These add to a slot. Only the direction of its sum counts. A token outside the text, and a word
 * that the encoder does not know, add nothing. `word` is a token's hash or a lemma. */
void sy_add_state(sy_example *example, uint32_t slot, uint32_t at);
void sy_add_embedding(sy_example *example, uint32_t slot, uint64_t word);

/* A feature is a name, which is a literal, and a value: a lemma, a constant, a truth value, or two
 * of those through sy_hash_join. Adding it twice is the same as adding it once. */
#define SY_FEATURE(example, name, value) sy_add_feature((example), sy_literal(name), (value))
void sy_add_feature(sy_example *example, uint64_t name, uint64_t value);

/* A slot as the classifier reads it: quantised, with the scale that is returned. */
float sy_slot_levels(const sy_example *example, uint32_t slot, uint8_t levels[SY_SLOT_WIDTH]);

/* Fills a probability for each class, in the order of the head's classes.txt, and returns the
 * likeliest. */
uint32_t sy_predict(const char *head, size_t size, const sy_example *example,
                    float probabilities[SY_MOST_CLASSES]);

#endif
