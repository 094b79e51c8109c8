/* A named source as the keys by which it is joined across articles. */
#ifndef SY_ARCHIVE_NAMES_H
#define SY_ARCHIVE_NAMES_H

#include "archive/words.h"
#include "text/person_names.h"

enum { SY_MOST_NAME_BYTES = 300 };

/* Strings are folded, and in `scratch`. */
typedef struct {
    const char *key;       /* without marks, "the" or "Inc."; NULL if this is no name */
    const char *surname;   /* a person's, also where that is all of the name */
    sy_person_name person; /* its `pronoun` also follows from the given name */
} sy_name;

sy_name sy_parse_name(sayso_archive *archive, sayso_kind kind, const char *name);
/* Only the parts of a person's name. */
sy_person_name sy_parse_person(sayso_archive *archive, const char *name);

/* Whether a word has any of these features in lang/en/archive/organization-name-words.txt. */
static inline bool sy_is_name_word(const char *word, int features) {
    return sy_has_feature(SY_LEX_ORGANIZATION_NAME_WORDS, sy_fold_hash(word), features);
}

/* Whether `longer` has words before the given name of `shorter`. */
static inline bool sy_extends_name(const sy_person_name *longer, const sy_person_name *shorter) {
    return shorter->count > 1 && longer->count > shorter->count &&
           longer->words[longer->count - shorter->count] == shorter->words[0];
}

/* "The ferry company" and "the Ohio senator" describe a party, and do not name one. */
bool sy_is_only_described(sayso_archive *archive, sayso_kind kind, const char *name);

/* The first letter of a row's key in source_name, and then in source_word. */
enum { SY_KEY_NAME = 'n', SY_KEY_ALIAS = 'a', SY_KEY_SURNAME = 's' };
enum {
    SY_KEY_ROLE = 'r', /* a stem */
    SY_KEY_WHOLE_ROLE = 'f',
    SY_KEY_ORGANIZATION = 'o', /* a stem */
    SY_KEY_WHOLE_ORGANIZATION = 'w',
    SY_KEY_OCCUPATION = 'c', /* a word of lang/en/archive/occupations.txt, held now */
    SY_KEY_BACKGROUND = 'b', /* the same, in a former role or an organization's name */
    SY_KEY_MIDDLE_INITIALS = 'i',
    SY_KEY_TITLE = 't' /* "mr" */
};

/* Never NULL. */
const char *sy_key(sayso_archive *archive, char type, const char *text);

typedef struct {
    sayso_kind kind;
    const char *wording; /* of the name */
    sy_name name;
    sy_strings aliases; /* keys */
    bool spells_out;    /* it is an organization with aliases, and all of them are abbreviations */
    sy_strings words;   /* rows for source_word */
} sy_description;

/* `name.key` is NULL for any source but a named person or organization. */
sy_description sy_describe(sayso_archive *archive, const sayso_source *source);

#endif
