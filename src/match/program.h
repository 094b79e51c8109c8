/* Patterns as lang/compiler/ writes them: programs for a backtracking machine that has a cursor
 * on the tokens, and registers. */
#ifndef SY_PROGRAM_H
#define SY_PROGRAM_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
    /* These consume tokens, or fail. */
    SY_OP_WORD,  /* `word`, as written or as the lemma */
    SY_OP_EXACT, /* `word` as written */
    SY_OP_SET,   /* the same as SY_OP_WORD for any entry of the nameless list whose key is `word` */
    SY_OP_NUMBER, /* digits worth from `a` to `b`, and then the letters `word` */
    SY_OP_CLASS,  /* the sy_token_class `a` */
    SY_OP_LIST,   /* an entry of list `a` with any feature of `b`; as written if `word` */
    /* These do not. */
    SY_OP_MOVE, /* to each token on the sy_axis `a`, by the relations `word` or up to `b` tokens */
    SY_OP_FORK, /* go on, and after a failure try from `b` */
    SY_OP_JUMP, /* to `b` */
    SY_OP_SAVE, /* the cursor in register `a` */
    SY_OP_ARRIVE, /* fail unless the cursor is at register `a` */
    SY_OP_ENTER,  /* a condition: keep the cursor and the number of open choices in register `a` and
                     the next, and go to register `b` */
    SY_OP_LEAVE,  /* the condition at `a`: take the cursor back, and drop the choices made in it */
    SY_OP_ZERO,   /* register `a` */
    SY_OP_COUNT,  /* add one to register `a`, or fail if it has reached `b` */
    SY_OP_FAIL,
    SY_OP_ACCEPT
} sy_operation;

typedef struct {
    uint8_t operation;
    uint16_t a;
    uint32_t b;
    uint64_t word;
    uint64_t
        openers; /* has the sy_opener_bit of each word with which a match can go on from here */
} sy_instruction;

#define SY_ANY_OPENER UINT64_MAX
#define SY_NUMBER_OPENER ((uint64_t)1) /* any number in digits has this bit too */

static inline uint64_t sy_opener_bit(uint64_t word) { return (uint64_t)1 << word % 64; }

// clang-format off
#define SY_EACH_TOKEN_CLASS(X) \
    X(ANY) X(NOUN) X(PROPER) X(PLURAL) X(PRONOUN) X(POSSESSIVE) X(DET) X(ADJ) X(NUM) X(ADV) \
    X(PREP) X(CONJ) X(WH) X(TO) X(MODAL) X(VERB) X(FINITE) X(BASE) X(PRESENT) X(PAST) \
    X(PARTICIPLE) X(ING) \
    X(NAME) X(PERSON) X(ORG) X(PLACE) X(NATIONALITY) \
    X(WORD) X(DIGITS) X(PUNCT) X(SYMBOL) X(OPEN_QUOTE) X(CLOSE_QUOTE) \
    X(CAPITAL) X(ALL_CAPS) X(JOINED) X(FIRST) X(LINE_START) X(QUOTED) X(ROOT) X(DEFINITE) \
    X(PASSIVE) X(PERFECT) X(PROGRESSIVE) X(INFINITIVE) \
    X(PAST_TENSE) X(PRESENT_TENSE) X(FUTURE_TENSE) X(NEGATED) X(QUESTION) X(CONDITIONAL)

#define SY_EACH_AXIS(X) \
    X(CHILD, "child") X(HEAD, "head") X(ABOVE, "above") X(BELOW, "below") \
    X(SUBJECT, "subject") X(ACTOR, "actor") X(PATIENT, "patient") X(CLAUSE, "clause") \
    X(PHRASE, "phrase") X(PREV, "prev") X(NEXT, "next") X(EARLIER, "earlier") X(LATER, "later")
// clang-format on

#define SY_CLASS_CONSTANT(name) SY_CLASS_##name,
typedef enum { SY_EACH_TOKEN_CLASS(SY_CLASS_CONSTANT) SY_TOKEN_CLASSES } sy_token_class;
#define SY_AXIS_CONSTANT(constant, name) SY_AXIS_##constant,
typedef enum { SY_EACH_AXIS(SY_AXIS_CONSTANT) SY_AXES } sy_axis;

enum {
    SY_MOST_CAPTURES = 24, /* in one file */
    SY_MOST_RULES = 64,    /* in one file, so that a set of them is one word */
    SY_NAME_BITS = 8, /* a pattern's constant is its file's index above the number of its name */
    SY_REGISTERS = 2 * SY_MOST_CAPTURES + 80,
    SY_ANCHOR_FILTER = 16384,
    SY_PATTERN_REACH = 48 /* tokens, for a gap, a repetition, earlier() and later() */
};

/* One `pattern` block. */
typedef struct {
    const char *name;
    int pattern, line;
    uint32_t start; /* in sy_pattern_code */
} sy_rule;

/* The rules that can start with a word, or with a class of token. */
typedef struct {
    uint64_t key, rules;
} sy_anchor;

typedef struct {
    const char *path;
    const sy_rule *rules;
    const uint64_t *named;       /* the rules of each name; the first is all of them */
    const char *const *captures; /* ends in NULL */
    const sy_anchor *words;      /* open addressing; an empty slot has no rules */
    uint32_t word_mask;
    const uint64_t *filter;   /* has the sy_anchor_bit of each word and name: most are unset */
    const sy_anchor *classes; /* ends in one with no rules */
    uint64_t class_rules;     /* all of theirs */
} sy_pattern_file;

extern const sy_instruction sy_pattern_code[];
extern const sy_pattern_file sy_pattern_files[]; /* ends in one with no path */

static inline uint32_t sy_anchor_slot(uint64_t word) { return (uint32_t)(word ^ word >> 32); }

/* `name` is the index in `named` of some rules that can start with the word. */
static inline uint32_t sy_anchor_bit(uint64_t word, uint32_t name) {
    return (sy_anchor_slot(word) + name) % SY_ANCHOR_FILTER;
}

#endif
