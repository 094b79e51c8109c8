/* A pattern between its text and its program. */
#ifndef LANG_EXPRESSIONS_H
#define LANG_EXPRESSIONS_H

#include "compiler.h"
#include "match/program.h"
#include "nn/labels.h"

typedef enum {
    TOKEN,    /* `instruction` consumes it */
    SEQUENCE, /* `left`, then `right` */
    EITHER,   /* `left`, or else `right` */
    REPEAT,   /* `left`, as often as it can up to `count` times */
    GAP,      /* as few tokens as it can, up to `count` */
    CAPTURE,  /* `left`, kept as capture number `count` */
    PROVIDED, /* `left`, if the condition `right` holds of its first token */
    HOLDS,    /* `left` matches here; nothing is consumed */
    FAILS,    /* it does not */
    MOVE      /* `left` matches where `instruction` leads from the token under a condition */
} expression_kind;

typedef struct expression {
    expression_kind kind;
    const struct expression *left, *right;
    uint32_t count;
    sy_instruction instruction;
} expression;

/* A `let` or a `pattern`. The source has the line on which it starts, and the rest is its body. */
typedef struct {
    source body;
    const char *name;
    bool used;
    SY_LIST(source) examples; /* the rest of each starts with "yes:" or "no:" */
} block;

typedef SY_LIST(block) blocks;

typedef struct {
    source file;
    blocks definitions, rules;
    strings names, captures;
} pattern_file;

typedef struct {
    compiler *c;
    SY_LIST(pattern_file) files;
    SY_LIST(sy_instruction) code;
} pattern_set;

/* parse.c: adds any new captures to the file's. */
const expression *parse_pattern(pattern_set *set, pattern_file *file, source body);

/* generate.c */
typedef SY_LIST(sy_anchor) anchors;
/* Appends a pattern's program to the set's code. */
void generate(pattern_set *set, const source *where, const expression *pattern);
/* Notes for `rule` each word and class that can open it. True if it can match no tokens. */
bool find_anchors(compiler *c, const expression *e, uint64_t rule, anchors *words,
                  anchors *classes);

/* patterns.c */
void read_patterns(pattern_set *set, source text);
void emit_patterns(pattern_set *set);

#endif
