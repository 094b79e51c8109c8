/* The article that a format is building. The reader empties it before each step. */
#ifndef SY_RECORD_H
#define SY_RECORD_H

#include "base/arena.h"
#include "read/common/cut.h"
#include "sayso.h"

typedef enum {
    SY_FIELD_ID,
    SY_FIELD_TITLE,
    SY_FIELD_OUTLET,
    SY_FIELD_URL,
    SY_FIELD_SECTION,
    SY_FIELD_DATE, /* in any spelling: the reader parses it, and tells the user if it cannot */
    SY_FIELD_AUTHORS,
    SY_FIELD_TEXT,
    SY_FIELD_COUNT
} sy_field;

/* The reader checks for failed allocations, size and valid UTF-8, so a format need not. */
typedef struct {
    sy_buffer text;                       /* the body; may also be written directly */
    const char *fields[SY_FIELD_AUTHORS]; /* NULL while unknown */
    SY_LIST(const char *) authors;
    SY_LIST(sayso_anchor) anchors;
    SY_LIST(sayso_waiver) waivers;
    sayso_extra *extra; /* one for each name that the user keeps; NULL until one is set */
    uint64_t line;      /* where the record starts; 0 where the format has no lines */
    bool teaser;
    bool verbatim;    /* the text is as the user gave it, and stands even when empty */
    bool too_long;    /* text past SY_MAX_ARTICLE_BYTES was turned away */
    bool undecodable; /* a field held bytes that are not UTF-8 */
    sy_arena arena;
} sy_record;

/* Sets a field before SY_FIELD_AUTHORS, trimmed and with each run of white space as one space.
 * The first value that is not empty stays, so offer the best one first. */
void sy_record_set(sy_record *record, sy_field field, sy_slice value);
/* Adds one name, unless it is empty or already there. */
void sy_record_add_author(sy_record *record, sy_slice name);
/* Adds the names in "By Ana Ruiz and Tom Vale, Staff Writers". */
void sy_record_add_byline(sy_record *record, sy_slice byline);

/* Appends to the text as it is. */
void sy_record_add_text(sy_record *record, sy_slice text);
/* Appends a trimmed paragraph, with a blank line before it. An empty one adds nothing. */
void sy_record_add_paragraph(sy_record *record, sy_slice paragraph);

/* Says that the text appended next stands at this place in the user's file. */
void sy_record_anchor(sy_record *record, uint64_t line, uint64_t column);
/* Keeps the rule names of a `sayso-ignore RULE` comment, and nothing of any other. */
void sy_record_add_comment(sy_record *record, size_t byte_offset, sy_slice comment);

/* Empties it for another article. */
void sy_record_clear(sy_record *record);
void sy_record_free(sy_record *record);

#endif
