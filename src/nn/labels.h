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
    SY_POS_OTHER, /* punctuation, symbols, particles, interjections */
    SY_POS_NOUN,
    SY_POS_PLURAL_NOUN,
    SY_POS_PROPER_NOUN,
    SY_POS_PLURAL_PROPER_NOUN,
    SY_POS_PRONOUN,
    SY_POS_POSSESSIVE_PRONOUN,
    SY_POS_POSSESSIVE_MARK, /* 's */
    SY_POS_DETERMINER,
    SY_POS_ADJECTIVE,
    SY_POS_NUMBER,
    SY_POS_ADVERB,
    SY_POS_PREPOSITION, /* also "that", "because" and the like before a clause */
    SY_POS_CONJUNCTION,
    SY_POS_WH_WORD,
    SY_POS_TO, /* before a verb */
    SY_POS_MODAL,
    SY_POS_VERB_BASE,
    SY_POS_VERB_PRESENT,
    SY_POS_VERB_PAST,
    SY_POS_VERB_PARTICIPLE,
    SY_POS_VERB_ING,
    SY_POS_COUNT
} sy_part_of_speech;

/* The relations of spaCy's English models, as in train/parser/labels.py. */
// clang-format off
#define SY_EACH_RELATION(X) \
    X(DEP, "dep") X(ROOT, "ROOT") X(ACL, "acl") X(ACOMP, "acomp") X(ADVCL, "advcl") \
    X(ADVMOD, "advmod") X(AGENT, "agent") X(AMOD, "amod") X(APPOS, "appos") X(ATTR, "attr") \
    X(AUX, "aux") X(AUXPASS, "auxpass") X(CASE, "case") X(CC, "cc") X(CCOMP, "ccomp") \
    X(COMPOUND, "compound") X(CONJ, "conj") X(CSUBJ, "csubj") X(CSUBJPASS, "csubjpass") \
    X(DATIVE, "dative") X(DET, "det") X(DOBJ, "dobj") X(EXPL, "expl") X(INTJ, "intj") \
    X(MARK, "mark") X(META, "meta") X(NEG, "neg") X(NMOD, "nmod") X(NPADVMOD, "npadvmod") \
    X(NSUBJ, "nsubj") X(NSUBJPASS, "nsubjpass") X(NUMMOD, "nummod") X(OPRD, "oprd") \
    X(PARATAXIS, "parataxis") X(PCOMP, "pcomp") X(POBJ, "pobj") X(POSS, "poss") \
    X(PRECONJ, "preconj") X(PREDET, "predet") X(PREP, "prep") X(PRT, "prt") X(PUNCT, "punct") \
    X(QUANTMOD, "quantmod") X(RELCL, "relcl") X(XCOMP, "xcomp")
// clang-format on

enum { SY_LONGEST_PARSE = 160 }; /* tokens */

#define SY_RELATION_CONSTANT(constant, name) SY_REL_##constant,
typedef enum { SY_EACH_RELATION(SY_RELATION_CONSTANT) SY_RELATIONS } sy_relation;

#endif
