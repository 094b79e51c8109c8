/* What the tests of the readers need: all that a reader says, as one string, and files to give it.
 */
#ifndef TEST_READING_H
#define TEST_READING_H

#include "base/slice.h"
#include "sayso.h"
#include "support.h"

/* A literal, which may hold NUL bytes. */
#define BYTES(literal) ((sy_slice){literal, sizeof literal - 1})

/* Reads `bytes` as the file "in". An article is "[field=value ...|text]", with only the fields that
 * the file gave; an error is "!message" and a notice "?message". Each ends in a newline. */
void transcribe(sy_slice bytes, sayso_read_options options, sy_buffer *out);

/* `expected` is a transcript in which * stands for any part of a line. */
#define assert_reads(literal, expected)                                                            \
    assert_reads_with(BYTES(literal), (sayso_read_options){0}, expected)
void assert_reads_with(sy_slice bytes, sayso_read_options options, const char *expected);
/* The same, and frees `file`. */
void assert_file_reads(sy_buffer file, const char *expected);

/* A failed allocation is told, or else changes nothing. Frees `file`. */
void assert_survives_failures(sy_buffer file);

/* The caller frees each of these. */
sy_buffer file_contents(const char *path);
sy_buffer repeated(const char *before, const char *unit, size_t count, const char *after);
sy_buffer gzipped(sy_slice bytes);

typedef struct {
    const char *path;
    sy_slice bytes;
} member;

/* `members` ends with a NULL path. `format` is "zip" or "ustar". */
sy_buffer bundled(const char *format, const member *members);
/* A DOCX with this in its w:body. `styles` and `comments` may be NULL. */
sy_buffer word_file(const char *body, const char *styles, const char *comments);

#endif
