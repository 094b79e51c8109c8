/* A named source as the keys by which it is joined across articles. */
#ifndef SY_ARCHIVE_NAMES_H
#define SY_ARCHIVE_NAMES_H

#include "archive/db.h"

/* Strings are folded, and in `scratch`. */
typedef struct {
    const char *key;      /* without middle initials, "the" or "Inc."; NULL if this is no name */
    const char *surname;  /* a person's, where the name has more than that */
    const char *initials; /* the middle ones, or NULL */
} sy_name;

sy_name sy_parse_name(sayso_archive *archive, sayso_kind kind, const char *name);

/* The first letter of a row's key in source_name, and then in source_word. */
enum { SY_KEY_NAME = 'n', SY_KEY_ALIAS = 'a', SY_KEY_SURNAME = 's' };
enum {
    SY_KEY_ROLE = 'r',
    SY_KEY_ORGANIZATION = 'o',
    SY_KEY_WHOLE_ORGANIZATION = 'w',
    SY_KEY_WALK = 'l',
    SY_KEY_INITIALS = 'i'
};

/* Never NULL. */
const char *sy_key(sayso_archive *archive, char type, const char *text);

typedef struct {
    sayso_kind kind;
    sy_name name;
    sy_strings aliases; /* keys */
    sy_strings words;   /* rows for source_word */
    unsigned walks;     /* bits, as in lang/en/archive/walks-of-life.txt */
    bool has_role, has_organization;
} sy_description;

/* `name.key` is NULL for any source but a named person or organization. */
sy_description sy_describe(sayso_archive *archive, const sayso_source *source);

#endif
