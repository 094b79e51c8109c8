/* libsayso: who said what in a news story, and on whose say-so it rests.
 *
 *     sayso_error error;
 *     sayso_model *model;
 *     sayso_analyzer *analyzer;
 *     sayso_result *result;
 *     sayso_article article = {.text = text, .text_size = strlen(text)};
 *     if (sayso_model_builtin(&model, &error) || sayso_analyzer_new(model, &analyzer, &error) ||
 *         sayso_analyze(analyzer, &article, &result, &error))
 *         return fprintf(stderr, "%s\n", error.message);
 *     for (uint32_t i = 0; i < result->statement_count; i++)
 *         if (result->statements[i].speaker != SAYSO_NONE)
 *             puts(result->sources[result->statements[i].speaker].name);
 *
 * A call that can fail returns a status and fills `error`, which may be NULL. Freeing NULL is
 * fine. Strings are UTF-8. The library never prints, exits, aborts or uses the network.
 * A model may be shared between threads; every other handle belongs to one thread at a time.
 * Structs gain fields at the end only: start the ones that you fill from zero. */
#ifndef SAYSO_H
#define SAYSO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SAYSO_API __attribute__((visibility("default")))

#define SAYSO_VERSION "0.2.0"
#define SAYSO_SCHEMA 1  /* of the JSON record */
#define SAYSO_NONE (-1) /* an index that points at nothing */

/* ---- Errors ---- */

typedef enum {
    SAYSO_OK = 0,
    SAYSO_ERROR_MEMORY,
    SAYSO_ERROR_ARGUMENT, /* the call is wrong */
    SAYSO_ERROR_IO,
    SAYSO_ERROR_INPUT, /* the data is damaged, or not what it should be */
    SAYSO_ERROR_LIMIT, /* the data is past a documented limit */
    SAYSO_ERROR_MODEL,
    SAYSO_ERROR_ARCHIVE,
    SAYSO_ERROR_BUSY, /* another writer holds the archive */
    SAYSO_ERROR_NOT_FOUND
} sayso_status;

typedef struct {
    sayso_status status;
    char message[1024]; /* names the file, the line and the cause, where they are known */
} sayso_error;

/* The version of the library that is linked, which may be newer than SAYSO_VERSION. */
SAYSO_API const char *sayso_version(void);

/* ---- Articles ---- */

/* A half-open range of bytes in an article's text. */
typedef struct {
    uint32_t byte_start, byte_end;
} sayso_span;

typedef struct {
    const sayso_span *items; /* in order of position */
    uint32_t count;
} sayso_spans;

/* From `byte_offset` to the next anchor, the text runs as it does in the user's file from
 * `line` and `column`. Both count from 1, columns in code points. */
typedef struct {
    uint32_t byte_offset, line, column;
} sayso_anchor;

/* A draft's `sayso-ignore RULE` comment. No other part of any comment is kept. */
typedef struct {
    uint32_t byte_offset; /* where the comment stood in the text */
    const char *rule;
} sayso_waiver;

/* A column or key of the input that the user asked to keep. */
typedef struct {
    const char *name;
    const char *value; /* NULL where the record has none */
} sayso_extra;

/* Only `text` is needed: whatever is unknown is NULL or zero. */
typedef struct {
    const char *text; /* may hold NUL bytes */
    size_t text_size;
    const char *id, *title, *outlet, *url, *section;
    const char *date; /* YYYY-MM-DD */
    const char *const *authors;
    uint32_t author_count;
    bool teaser; /* the text is only the opening of the story */

    const char *file;            /* where it was read from, for messages */
    uint64_t line;               /* where its record starts in that file */
    const sayso_anchor *anchors; /* ascending; none where the format has no useful lines */
    uint32_t anchor_count;
    const sayso_waiver *waivers;
    uint32_t waiver_count;
    const sayso_extra *extra;
    uint32_t extra_count;
} sayso_article;

/* ---- Results ---- */

typedef enum {
    SAYSO_KIND_PERSON,
    SAYSO_KIND_ORGANIZATION,
    SAYSO_KIND_DOCUMENT,
    SAYSO_KIND_ANONYMOUS, /* particular people whose names are withheld or not given */
    SAYSO_KIND_GROUP      /* a general class: "experts" */
} sayso_kind;

typedef enum { SAYSO_FORM_DIRECT, SAYSO_FORM_INDIRECT, SAYSO_FORM_MIXED } sayso_form;

typedef enum {
    SAYSO_MODE_SAID,
    SAYSO_MODE_THOUGHT,
    SAYSO_MODE_UNSAID /* negated, supposed, still to come or misquoted; or an act, not speech */
} sayso_mode;

typedef enum {
    SAYSO_STANCE_ASSERTS,
    SAYSO_STANCE_CONFIRMS,
    SAYSO_STANCE_DENIES,
    SAYSO_STANCE_DECLINES,
    SAYSO_STANCE_UNREACHABLE
} sayso_stance;

/* The capacity in which a source speaks, by the article's own words. */
typedef enum {
    SAYSO_SECTOR_NONE, /* the article gives none */
    SAYSO_SECTOR_GOVERNMENT,
    SAYSO_SECTOR_POLITICS,
    SAYSO_SECTOR_JUSTICE,
    SAYSO_SECTOR_BUSINESS,
    SAYSO_SECTOR_EXPERT,
    SAYSO_SECTOR_ADVOCACY,
    SAYSO_SECTOR_MEDIA,
    SAYSO_SECTOR_CULTURE,
    SAYSO_SECTOR_PUBLIC
} sayso_sector;

/* Why an anonymous source has no name. */
typedef enum {
    SAYSO_ANONYMITY_NONE,         /* it is of another kind */
    SAYSO_ANONYMITY_GRANTED,      /* the story says that the name is withheld or changed */
    SAYSO_ANONYMITY_INSIDER,      /* "officials", "people familiar", with no such statement */
    SAYSO_ANONYMITY_SPOKESPERSON, /* speaks openly for an organization */
    SAYSO_ANONYMITY_INCIDENTAL    /* merely not named: "a judge", "a passer-by" */
} sayso_anonymity;

/* The names used in the JSON record, such as "person". NULL for none, and past the last value. */
SAYSO_API const char *sayso_sector_name(sayso_sector sector);
SAYSO_API const char *sayso_anonymity_name(sayso_anonymity anonymity);
SAYSO_API const char *sayso_kind_name(sayso_kind kind);
SAYSO_API const char *sayso_form_name(sayso_form form);
SAYSO_API const char *sayso_mode_name(sayso_mode mode);
SAYSO_API const char *sayso_stance_name(sayso_stance stance);

typedef struct {
    const char *name; /* the fullest name without titles, or else the fullest description */
    sayso_kind kind;
    const char *const *aliases;
    uint32_t alias_count;
    const char *role, *organization, *anonymity_reason; /* NULL where the text gives none */
    sayso_spans mentions;
    sayso_sector sector;
    sayso_anonymity anonymity;
} sayso_source;

typedef struct {
    sayso_spans source, cue, content; /* the words on the page; any may be empty */
    int32_t speaker, via;             /* indices of sources, or SAYSO_NONE */
    sayso_form form;
    sayso_mode mode;
    sayso_stance stance;
    float confidence; /* the calibrated chance that this party said this */
    /* The earlier statement whose content holds this one, or SAYSO_NONE. Its speaker is `via`. */
    int32_t within;
    const int32_t *co_speakers; /* the further sources of "A and B said" */
    uint32_t co_speaker_count;
} sayso_statement;

typedef struct {
    sayso_span span;
    char value[16]; /* ISO 8601 as in TIMEX3, only as exact as the words */
} sayso_date;

/* A result owns everything it points to, a copy of the article included. */
typedef struct {
    sayso_article article; /* its text ends in a NUL that `text_size` does not count */
    const char *model;     /* a hash of the weights */
    bool english;          /* false: plainly another language, so nothing was analysed */
    sayso_spans paragraphs, sentences;
    const sayso_source *sources;
    uint32_t source_count;
    const sayso_statement *statements; /* in order of position */
    uint32_t statement_count;
    const sayso_date *dates; /* in order of position */
    uint32_t date_count;
    const char *release; /* of the sayso that analysed it */
} sayso_result;

SAYSO_API void sayso_result_free(sayso_result *result);

/* The number of code points before `byte_offset`, which is the offset in the JSON record and in
 * a Python string. Takes constant time. */
SAYSO_API uint32_t sayso_result_code_point(const sayso_result *result, uint32_t byte_offset);

/* ---- Analysis ---- */

typedef struct sayso_model sayso_model;
typedef struct sayso_analyzer sayso_analyzer;

SAYSO_API sayso_status sayso_model_builtin(sayso_model **model, sayso_error *error);
/* A damaged file, or one trained on other features, gives SAYSO_ERROR_MODEL and the reason. */
SAYSO_API sayso_status sayso_model_load(const char *path, sayso_model **model, sayso_error *error);
SAYSO_API const char *sayso_model_hash(const sayso_model *model);
SAYSO_API void sayso_model_free(sayso_model *model);

/* The fastest kernel that the processor has is chosen for you, and all give the same bytes.
 * To choose "scalar", "avx2", "vnni", "neon" or "dotprod", do so before making an analyzer. */
SAYSO_API sayso_status sayso_model_use_kernel(sayso_model *model, const char *name,
                                              sayso_error *error);
SAYSO_API const char *sayso_model_kernel(const sayso_model *model);

/* An analyzer holds scratch memory. The model must outlive it. */
SAYSO_API sayso_status sayso_analyzer_new(const sayso_model *model, sayso_analyzer **analyzer,
                                          sayso_error *error);
SAYSO_API void sayso_analyzer_free(sayso_analyzer *analyzer);

/* The caller frees `*result`. Text that is not valid UTF-8 gives SAYSO_ERROR_INPUT. */
SAYSO_API sayso_status sayso_analyze(sayso_analyzer *analyzer, const sayso_article *article,
                                     sayso_result **result, sayso_error *error);

#include "parts/read.h"

#include "parts/write.h"

#include "parts/check.h"

#include "parts/diff.h"

#include "parts/archive.h"

#include "parts/trace.h"

#include "parts/audit.h"

#include "parts/report.h"

#ifdef __cplusplus
}
#endif

#endif
