/* Where in a DOCX each character of its articles stands. The reader says which element holds each
 * piece of the text that shows, and an article's lines are laid along those pieces in order. */
#ifndef SY_WORD_ORIGINS_H
#define SY_WORD_ORIGINS_H

#include "base/arena.h"
#include "base/slice.h"
#include "sayso.h"

/* A place between two characters of the main part. */
typedef struct {
    uint64_t element;    /* the ordinal of its start tag; 0 in a document with no text */
    uint32_t code_point; /* in that element's text */
} sy_origin;

typedef struct {
    sy_origin start, end;
    bool exact; /* false where the words could not be found, and this is only near them */
} sy_origin_range;

typedef struct {
    uint32_t offset; /* in `text` */
    sy_origin origin;
} sy_shown_word;

/* Text without its white space, which the reader tidies. */
typedef struct {
    sy_buffer text;
    SY_LIST(sy_shown_word) words;
} sy_shown_text;

/* Starts from zero but for the arena, where failures are left. */
typedef struct {
    sy_arena *arena;
    sy_buffer main_path;
    sy_shown_text shown, boxes; /* the text boxes are put after the rest, as the reader does */
    sy_origin next;
    uint32_t cursor, misses;
    const sayso_article *article;
    uint32_t *offsets; /* for each byte of that article */
    uint32_t article_start;
} sy_origins;

/* SAYSO_ERROR_NOT_FOUND where the file is no DOCX. */
sayso_status sy_origins_read(sy_origins *origins, sy_slice docx, sayso_error *error);
/* Moves on to the file's next article. */
void sy_origins_follow(sy_origins *origins, const sayso_article *article);
/* An empty span stands for the headline. */
sy_origin_range sy_origins_find(const sy_origins *origins, sayso_span span);
void sy_origins_free(sy_origins *origins);

#endif
