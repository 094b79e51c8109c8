/* The build's compiler of word lists and patterns. It stops at the first mistake. */
#ifndef LANG_COMPILER_H
#define LANG_COMPILER_H

#include <stdio.h>

#include "base/map.h"
#include "text/text.h"

typedef SY_LIST(const char *) strings;

/* A file of lang/, read a line at a time. */
typedef struct {
    const char *path, *folder, *name;
    char *rest;
    int line;
} source;

typedef struct {
    uint64_t first_word;
    int value;
} entry;

typedef struct {
    source file;
    strings features;
    SY_LIST(entry) entries;
    uint32_t longest; /* in tokens */
} word_list;

typedef struct {
    const char *name;
    SY_LIST(char) bytes;
} output;

typedef struct {
    sy_arena arena;
    SY_LIST(output) outputs;
    SY_LIST(word_list) lists;
    SY_LIST(uint64_t) keys; /* of `phrases`, in the order in which they came */
    sy_map phrases;
} compiler;

/* files.c */
_Noreturn void fail(const source *file, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
char *format_string(compiler *c, const char *format, ...) __attribute__((format(printf, 2, 3)));
source open_source(compiler *c, const char *path);
/* The next line that is neither blank nor a comment, less the blanks at its end; or NULL. */
char *next_line(source *file);
/* Cuts the next run of characters other than blanks from `*rest`; NULL at its end. */
char *next_word(char **rest);
/* Fails unless the name, which may be NULL, can be part of a constant. */
void check_name(const source *file, const char *name);
/* The index of a string, or -1. */
int find_string(const strings *list, const char *string);
sy_text tokenize(compiler *c, const char *words);
/* Appends to an output file, which is named with its extension. */
void emit(compiler *c, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* "SY_SOME_LIST_RARE" from "SY", "some-list" and "rare", which may be NULL. */
const char *constant(compiler *c, const char *prefix, const char *name, const char *part);
/* The header that holds the constants of a file's folder. */
const char *header_of(compiler *c, const source *file);
/* Writes the files that changed, so that the build leaves alone what includes the others. */
void write_outputs(compiler *c, const char *folder);

/* lists.c */
void add_key(compiler *c, uint64_t key, int value);
void read_list(compiler *c, source file);
void emit_lists(compiler *c);

#endif
