/* What the network says of each token. train/labels.py has the same lists in the same order. */
#ifndef SY_LABELS_H
#define SY_LABELS_H

typedef enum { SY_ROLE_NONE, SY_ROLE_SOURCE, SY_ROLE_CUE, SY_ROLE_CONTENT, SY_ROLES } sy_role;

typedef enum {
    SY_ENTITY_NONE,
    SY_ENTITY_PERSON,
    SY_ENTITY_ORGANIZATION,
    SY_ENTITY_PLACE,     /* countries, towns and buildings */
    SY_ENTITY_ADJECTIVE, /* made from the name of a country, party or the like: "Iranian" */
    SY_ENTITY_OTHER,     /* a product, event, law or work */
    SY_ENTITY_TYPES
} sy_entity_type;

typedef enum {
    SY_PART_OTHER, /* punctuation, symbols, particles, interjections */
    SY_PART_NOUN,
    SY_PART_PLURAL_NOUN,
    SY_PART_PROPER_NOUN,
    SY_PART_PLURAL_PROPER_NOUN,
    SY_PART_PRONOUN,
    SY_PART_POSSESSIVE_PRONOUN,
    SY_PART_POSSESSIVE_MARK, /* 's */
    SY_PART_DETERMINER,
    SY_PART_ADJECTIVE,
    SY_PART_NUMBER,
    SY_PART_ADVERB,
    SY_PART_PREPOSITION, /* also "that", "because" and the like before a clause */
    SY_PART_CONJUNCTION,
    SY_PART_WH_WORD,
    SY_PART_TO, /* before a verb */
    SY_PART_MODAL,
    SY_PART_VERB_BASE,
    SY_PART_VERB_PRESENT,
    SY_PART_VERB_PAST,
    SY_PART_VERB_PARTICIPLE,
    SY_PART_VERB_ING,
    SY_PARTS
} sy_part_of_speech;

#endif
