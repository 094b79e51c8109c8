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

/* ---- Reading ----
 *
 *     sayso_reader *reader;
 *     if (sayso_reader_open("export.zip", NULL, &reader, &error))
 *         return fprintf(stderr, "%s\n", error.message);
 *     for (const sayso_article *article;;) {
 *         if (sayso_reader_next(reader, &article, &error))
 *             fprintf(stderr, "%s\n", error.message);
 *         else if (article)
 *             puts(article->id);
 *         else
 *             break;
 *     }
 *     sayso_reader_free(reader); */

typedef struct sayso_reader sayso_reader;

/* How to read a date such as 03/04/2024. */
typedef enum {
    SAYSO_DATE_ORDER_UNKNOWN, /* as the file's other dates show, or else left out with a notice */
    SAYSO_DATE_ORDER_DAY_FIRST,
    SAYSO_DATE_ORDER_MONTH_FIRST
} sayso_date_order;

typedef enum {
    SAYSO_NOTICE_REPAIRED, /* damaged bytes or markup were read as well as they could be */
    SAYSO_NOTICE_LEFT_OUT, /* records that are not articles, such as a blog's unpublished posts */
    SAYSO_NOTICE_COUNT,    /* the file states another number of articles than it holds */
    SAYSO_NOTICE_FIELD     /* a date or another field was not understood, and stays unknown */
} sayso_notice_kind;

/* Something that the user should be told, but that is no failure. */
typedef struct {
    sayso_notice_kind kind;
    const char *message; /* names the file; good until the handler returns */
} sayso_notice;

typedef struct {
    const char *format; /* a name from sayso_input_format_name; NULL tells it from the content */
    const char *date;   /* YYYY-MM-DD, for articles that state none */
    /* Each is "FIELD=NAME", and says which column or key holds the article's text, id, title,
     * date, outlet, url, authors or section. */
    const char *const *fields;
    uint32_t field_count;
    sayso_date_order date_order;
    /* Called from within sayso_reader_next. May be NULL. */
    void (*on_notice)(void *context, const sayso_notice *notice);
    void *context;
    const char *encoding; /* such as "macintosh"; NULL for the declared one, or UTF-8 */
    /* Asked about each file found in a folder; true passes over it, uncounted. May be NULL. */
    bool (*skip_file)(void *context, const char *path);
    const char *const *keep; /* columns or keys that each article carries as its `extra` */
    uint32_t keep_count;
} sayso_read_options;

typedef struct {
    uint64_t articles;                /* handed out so far */
    uint64_t skipped;                 /* records or whole inputs that gave an error */
    uint64_t left_out;                /* records passed over on purpose; notices give the reasons */
    uint64_t bytes_read, bytes_total; /* as stored; the total is 0 for a pipe or a folder */
} sayso_read_counts;

/* The names of the input formats, such as "text", "jsonl" and "html". NULL past the last. */
SAYSO_API const char *sayso_input_format_name(uint32_t index);

/* `path` is a file, a folder (read in sorted order, with the folders inside it) or "-" for
 * standard input. `options` is copied and may be NULL; a wrong one gives SAYSO_ERROR_ARGUMENT. */
SAYSO_API sayso_status sayso_reader_open(const char *path, const sayso_read_options *options,
                                         sayso_reader **reader, sayso_error *error);

/* `bytes` must outlive the reader. `name` stands for the file in ids and messages; it may be
 * NULL. */
SAYSO_API sayso_status sayso_reader_open_memory(const void *bytes, size_t size, const char *name,
                                                const sayso_read_options *options,
                                                sayso_reader **reader, sayso_error *error);

/* Sets `*article` to the next article, or to NULL at the end. It belongs to the reader and is good
 * until the next call. It always has an id and a file, and all of it is valid UTF-8.
 * An error means that one record or one input was skipped: call again for the rest. */
SAYSO_API sayso_status sayso_reader_next(sayso_reader *reader, const sayso_article **article,
                                         sayso_error *error);

/* Belongs to the reader, and is kept up to date by it. */
SAYSO_API const sayso_read_counts *sayso_reader_counts(const sayso_reader *reader);

SAYSO_API void sayso_reader_free(sayso_reader *reader);

/* ---- Many articles on many cores ----
 *
 *     for each article:
 *         while (sayso_pool_full(pool))
 *             sayso_pool_next(pool, &result, NULL, &error), use and free the result;
 *         sayso_pool_submit(pool, article, NULL, &error);
 *     while (sayso_pool_pending(pool))
 *         sayso_pool_next(pool, &result, NULL, &error), use and free the result;
 */

typedef struct sayso_pool sayso_pool;

/* `jobs` is the number of threads: 0 for every core that the process may use. With 1, no thread
 * is started and sayso_pool_next does the work. The model must outlive the pool. */
SAYSO_API sayso_status sayso_pool_new(const sayso_model *model, uint32_t jobs, sayso_pool **pool,
                                      sayso_error *error);
/* Waits for the articles that are being analysed, and drops whatever was not taken. */
SAYSO_API void sayso_pool_free(sayso_pool *pool);

/* Whether a result must be taken before the next article is submitted. The pool is bounded in
 * articles and in bytes, which keeps memory flat. */
SAYSO_API bool sayso_pool_full(const sayso_pool *pool);
/* The articles submitted and not yet taken. */
SAYSO_API uint32_t sayso_pool_pending(const sayso_pool *pool);
/* Copies the article. `tag` is the caller's own, and comes back with the result. A full pool
 * gives SAYSO_ERROR_ARGUMENT. */
SAYSO_API sayso_status sayso_pool_submit(sayso_pool *pool, const sayso_article *article, void *tag,
                                         sayso_error *error);
/* Waits at most this long for the oldest article. True: call sayso_pool_next now. */
SAYSO_API bool sayso_pool_wait(sayso_pool *pool, uint32_t milliseconds);
/* Waits for the oldest article, and returns what sayso_analyze gave for it: one that fails does
 * not affect the others. The caller frees `*result`. `tag` may be NULL. */
SAYSO_API sayso_status sayso_pool_next(sayso_pool *pool, sayso_result **result, void **tag,
                                       sayso_error *error);

/* ---- Writing results ---- */

typedef enum {
    SAYSO_WRITE_JSON,  /* the article's record, on one line */
    SAYSO_WRITE_CSV,   /* a row for each statement */
    SAYSO_WRITE_TEXT,  /* the sourcing sheet */
    SAYSO_WRITE_CONLLU /* the parse, which a result that was read back lacks */
} sayso_write_format;

typedef struct {
    sayso_write_format format;
    bool thoughts;     /* text: also beliefs and plans, which JSON and CSV always hold */
    bool timeline;     /* text and CSV: the dated sentences instead; JSON: those as well */
    bool without_text; /* JSON and CSV: offsets, labels and counts, and none of the words */
    bool color;        /* text: with a terminal's colour codes */
    uint32_t width;    /* text: the columns to wrap at; 0 for 80 */
} sayso_write_options;

/* `options` may be NULL for JSON. `*bytes` ends in a NUL that `*size` does not count; the
 * caller frees it with free(). */
SAYSO_API sayso_status sayso_write(const sayso_result *result, const sayso_write_options *options,
                                   char **bytes, size_t *size, sayso_error *error);
/* What stands once before the first result: CSV's row of column names, otherwise "". An article's
 * `extra` values end each of its rows, so add a name for each of those. */
SAYSO_API const char *sayso_write_header(const sayso_write_options *options);

/* Reads back one JSON record, without analysing its text again. A record that has no text, is
 * of a newer schema or contradicts itself gives SAYSO_ERROR_INPUT. The caller frees `*result`. */
SAYSO_API sayso_status sayso_result_from_json(const char *json, size_t size, sayso_result **result,
                                              sayso_error *error);

/* ---- What a story rests on, and when things happened ---- */

/* The words of a story by what they rest on. The last four add up to `words`. */
typedef struct {
    uint32_t words;
    uint32_t named;     /* in statements by a person, an organization or a document */
    uint32_t anonymous; /* in statements by an anonymous source */
    uint32_t vague;     /* in statements by a group ("experts"), or by nobody that the text names */
    uint32_t unsourced; /* the writer's own */
} sayso_shares;

/* Beliefs and plans count only with `thoughts`; a failed attempt to reach someone never does.
 * `source_words` is NULL, or has room for the count of each of the result's sources. */
SAYSO_API sayso_status sayso_result_shares(const sayso_result *result, bool thoughts,
                                           sayso_shares *shares, uint32_t *source_words,
                                           sayso_error *error);

/* A sentence that holds a date. It gives an event for each different date, up to eight. */
typedef struct {
    uint32_t date; /* an index into the result's dates */
    sayso_span sentence;
    int32_t statement; /* the `said` statement that carries it, or SAYSO_NONE for the writer */
} sayso_event;

/* The events in order of time; a period comes before what lies within it. The caller frees
 * `*events` with free(). */
SAYSO_API sayso_status sayso_result_timeline(const sayso_result *result, sayso_event **events,
                                             uint32_t *count, sayso_error *error);

/* ---- Checking a draft: rules ---- */

typedef enum {
    SAYSO_SEVERITY_OFF,
    SAYSO_SEVERITY_SUGGESTION,
    SAYSO_SEVERITY_WARNING,
    SAYSO_SEVERITY_ERROR
} sayso_severity;

/* "off", "suggestion", "warning" or "error". NULL past the last value. */
SAYSO_API const char *sayso_severity_name(sayso_severity severity);

typedef struct {
    const char *name;        /* such as "no-reply" */
    sayso_severity severity; /* unless a house style says otherwise */
    const char *summary;     /* when it fires, in one sentence */
    const char *reason;      /* why an editor would ask */
    const char *example;     /* a passage on which it fires */
    const char *mended;      /* the same passage put right */
    const char *after;       /* the newsrooms whose policy it follows, or NULL */
    const char *heading;     /* the fault in a few plain words: "No reply from the accused" */
} sayso_rule;

/* Rules are constant and never freed. NULL past the last, or for an unknown name. */
SAYSO_API const sayso_rule *sayso_rule_at(uint32_t index);
SAYSO_API const sayso_rule *sayso_rule_named(const char *name);

/* ---- Checking a draft: house style ---- */

/* Severities and word lists. It never changes once made, so threads may share it. Wherever a
 * style is asked for, NULL stands for the defaults. */
typedef struct sayso_style sayso_style;

/* From the JSON of a .sayso.json file. `name` stands for it in messages, and may be NULL. An
 * unknown key, rule or severity gives SAYSO_ERROR_INPUT and is named. The caller frees `*style`. */
SAYSO_API sayso_status sayso_style_parse(const char *json, size_t size, const char *name,
                                         sayso_style **style, sayso_error *error);
SAYSO_API sayso_status sayso_style_load(const char *path, sayso_style **style, sayso_error *error);
/* Loads the nearest .sayso.json or sayso.json in or above `start`, which is a draft or a folder.
 * Where there is none it succeeds, and sets `*style` to NULL. */
SAYSO_API sayso_status sayso_style_find(const char *start, sayso_style **style, sayso_error *error);
SAYSO_API void sayso_style_free(sayso_style *style);

/* The file that it came from, or NULL. */
SAYSO_API const char *sayso_style_path(const sayso_style *style);
SAYSO_API sayso_severity sayso_style_severity(const sayso_style *style, const sayso_rule *rule);

/* ---- Checking a draft: findings ---- */

/* A place in the user's own file where `in_file` is set, as for plain text and Markdown, and
 * otherwise in the article's text. All count from 1, columns in code points. */
typedef struct {
    uint32_t line, column;
    uint32_t end_line, end_column; /* just past the last character */
    uint32_t paragraph;            /* result->paragraphs.items[paragraph - 1]; 0 is the title */
    bool in_file;
} sayso_place;

typedef struct {
    const sayso_rule *rule;
    sayso_severity severity;
    sayso_span span; /* empty for a finding in the title */
    sayso_place place;
    const char *words;   /* the words in question, on one line; a long run is cut short */
    const char *message; /* one sentence: why, and what would mend it */
} sayso_finding;

typedef enum {
    SAYSO_ACCUSATION_ASSERTION,  /* the writer states it as fact */
    SAYSO_ACCUSATION_ALLEGATION, /* someone says so, sues or investigates */
    SAYSO_ACCUSATION_CHARGE,     /* an arrest, a charge or a trial */
    SAYSO_ACCUSATION_FINDING     /* a conviction, a ruling, a penalty or an admission */
} sayso_accusation_status;

typedef enum {
    SAYSO_REPLY_NONE,
    SAYSO_REPLY_SOUGHT, /* the party was asked, or could not be reached */
    SAYSO_REPLY_DECLINED,
    SAYSO_REPLY_ANSWERED,
    SAYSO_REPLY_NOT_NEEDED /* the case is decided, or the party is past asking */
} sayso_reply;

/* The names in the JSON: "assertion", "not-needed" and so on. NULL past the last value. */
SAYSO_API const char *sayso_accusation_status_name(sayso_accusation_status status);
SAYSO_API const char *sayso_reply_name(sayso_reply reply);

/* One sentence's charge of wrongdoing against one named party. */
typedef struct {
    const char *accused; /* the party's fullest name */
    sayso_span span;     /* of the accusing words */
    sayso_place place;
    const char *words;   /* on one line; a long run is cut short */
    const char *accuser; /* as the article calls them; NULL where it does not say */
    sayso_accusation_status status;
    sayso_reply reply;
    sayso_span reply_span;   /* the sentence that shows the reply; empty for SAYSO_REPLY_NONE */
    const char *reply_words; /* NULL for SAYSO_REPLY_NONE */
} sayso_accusation;

/* Owns everything it points to. */
typedef struct {
    const sayso_finding *items; /* in order of position */
    uint32_t count;
    uint32_t errors, warnings, suggestions;
    uint32_t waived; /* findings that the draft's comments waived; they are not in `items` */
    /* The draft's waivers that waived nothing: `words` is the name that each gives, and `rule`
     * is NULL where no rule has that name. */
    const sayso_finding *idle_waivers;
    uint32_t idle_waiver_count;
    const sayso_accusation *accusations; /* in order of position, whatever the style and waivers */
    uint32_t accusation_count;
    const struct sayso_quotation *quotations; /* only from sayso_check_against; in order */
    uint32_t quotation_count;
} sayso_findings;

/* `result` must come from sayso_analyze or a pool, and its model must still be alive. One that
 * was read back from JSON or an archive gives SAYSO_ERROR_ARGUMENT: analyse its article first.
 * The caller frees `*findings`. */
SAYSO_API sayso_status sayso_check(const sayso_result *result, const sayso_style *style,
                                   sayso_findings **findings, sayso_error *error);
SAYSO_API void sayso_findings_free(sayso_findings *findings);

/* JSON Lines, a line for each finding: "id", "file", "rule", "severity", "span" (in code points),
 * "line", "column", "end_line", "end_column", "paragraph", "in_file", "heading", "words" and
 * "message". `*bytes` ends in a NUL that `*size` does not count; the caller frees it with free().
 */
SAYSO_API sayso_status sayso_findings_json(const sayso_result *result,
                                           const sayso_findings *findings, char **bytes,
                                           size_t *size, sayso_error *error);
/* One line with one object: "id", "file", "findings" (as above) and "accusations", each with
 * "accused", "words", "accuser", "status", "reply", "reply_words", "reply_span" and its place. */
SAYSO_API sayso_status sayso_check_json(const sayso_result *result, const sayso_findings *findings,
                                        char **bytes, size_t *size, sayso_error *error);

/* ---- How the sourcing changed between two versions ---- */

typedef enum {
    SAYSO_CHANGE_SOURCE_ADDED,
    SAYSO_CHANGE_SOURCE_DROPPED,
    SAYSO_CHANGE_QUOTE_CHANGED,
    SAYSO_CHANGE_SPEAKER_CHANGED,
    SAYSO_CHANGE_ATTRIBUTION_REMOVED,
    SAYSO_CHANGE_ATTRIBUTION_ADDED,
    SAYSO_CHANGE_HEDGE_REMOVED,
    SAYSO_CHANGE_HEDGE_ADDED,
    SAYSO_CHANGE_DENIAL_ADDED,
    SAYSO_CHANGE_DENIAL_REMOVED,
    SAYSO_CHANGE_STANCE_CHANGED,
    SAYSO_CHANGE_STATEMENT_ADDED,
    SAYSO_CHANGE_STATEMENT_REMOVED,
    SAYSO_CHANGE_NUMBER_CHANGED,
    SAYSO_CHANGE_NAME_CHANGED,
    SAYSO_CHANGE_DATE_CHANGED,
    SAYSO_CHANGE_NEGATION_CHANGED
} sayso_change_kind;

/* "source-added" and so on. NULL past the last value. */
SAYSO_API const char *sayso_change_name(sayso_change_kind kind);

/* What one version has of a change. */
typedef struct {
    const char *text;    /* on one line; NULL, with the rest zero, where it has nothing to show */
    const char *speaker; /* or NULL */
    sayso_span span;
    sayso_place place;
} sayso_change_side;

/* No change pairs an anonymous source with a named one. Where an anonymous source's words leave
 * while a named one's arrive, or the reverse, its change has neither side. */
typedef struct {
    sayso_change_kind kind;
    sayso_change_side before, after;
    const char *message;
} sayso_change;

/* Owns everything it points to. */
typedef struct {
    const sayso_change *items; /* by kind, and then in order of position */
    uint32_t count;
} sayso_changes;

/* Either result may have been read back from JSON or an archive. The caller frees `*changes`. */
SAYSO_API sayso_status sayso_diff(const sayso_result *before, const sayso_result *after,
                                  sayso_changes **changes, sayso_error *error);
SAYSO_API void sayso_changes_free(sayso_changes *changes);

/* JSON Lines, a line for each change: "id", "change", "message", "old" and "new". A side is null,
 * or has "speaker", "text", "span" (in code points), "line", "column" and "paragraph".
 * `*bytes` ends in a NUL that `*size` does not count; the caller frees it with free(). */
SAYSO_API sayso_status sayso_changes_json(const sayso_result *before, const sayso_result *after,
                                          const sayso_changes *changes, char **bytes, size_t *size,
                                          sayso_error *error);

/* ---- Checking quotations against the reporter's material ---- */

/* Transcripts, notes and documents. Once it is filled, threads may share it. */
typedef struct sayso_material sayso_material;

SAYSO_API sayso_status sayso_material_new(sayso_material **material, sayso_error *error);
/* `path` is a file or a folder, and `options` may be NULL. It stops at the first file that cannot
 * be read, since a quotation from that file would be queried wrongly. Notices name no file. */
SAYSO_API sayso_status sayso_material_add(sayso_material *material, const char *path,
                                          const sayso_read_options *options, sayso_error *error);
/* `name` stands for the file, and may be NULL. Neither it nor `bytes` is needed afterwards. */
SAYSO_API sayso_status sayso_material_add_memory(sayso_material *material, const void *bytes,
                                                 size_t size, const char *name,
                                                 const sayso_read_options *options,
                                                 sayso_error *error);
SAYSO_API void sayso_material_free(sayso_material *material);

typedef enum {
    SAYSO_VERDICT_FAITHFUL,
    SAYSO_VERDICT_LISTEN, /* it differs only as a transcriber might have misheard */
    SAYSO_VERDICT_ALTERED,
    SAYSO_VERDICT_OTHER_SPEAKER,
    SAYSO_VERDICT_NOT_FOUND,
    SAYSO_VERDICT_UNCHECKED /* its speaker is not in the material */
} sayso_verdict;

/* "faithful", "listen", "altered", "other-speaker", "not-found" or "unchecked". NULL past those. */
SAYSO_API const char *sayso_verdict_name(sayso_verdict verdict);

typedef enum {
    SAYSO_MARK_SAME,
    SAYSO_MARK_FAIR,    /* a filler, a marked cut, another spelling */
    SAYSO_MARK_ALIKE,   /* words that sound alike */
    SAYSO_MARK_CHANGED, /* words that the other side lacks */
    SAYSO_MARK_CONTEXT  /* the sentences around a passage */
} sayso_mark;

/* "same", "fair", "alike", "changed" or "context". NULL past those. */
SAYSO_API const char *sayso_mark_name(sayso_mark mark);

/* A stretch of words on one line. Put end to end, with nothing between, they give the whole. */
typedef struct {
    const char *text;
    sayso_mark mark;
} sayso_stretch;

/* All of it is fit to show: what could tie an unnamed source to a name was never put in. */
typedef struct sayso_quotation {
    sayso_span span;
    sayso_place place;
    const char *speaker; /* as the draft calls them, or NULL */
    sayso_verdict verdict;
    const sayso_stretch *quoted; /* the draft's words */
    uint32_t quoted_count;
    const sayso_stretch *passage; /* the material's; none where they are not found, or withheld */
    uint32_t passage_count;
    bool withheld;       /* the passage was found, and is kept back to protect a source */
    const char *said_by; /* who speaks in the passage. These three are NULL if unknown or unsafe */
    const char *file;
    const char *time; /* "4:07" or "1:04:07" */
} sayso_quotation;

/* sayso_check, with the three rules that compare quotations, and with the findings' `quotations`
 * filled. With a NULL `material` it is just sayso_check. The findings do not point into it. */
SAYSO_API sayso_status sayso_check_against(const sayso_result *result, const sayso_style *style,
                                           const sayso_material *material,
                                           sayso_findings **findings, sayso_error *error);

/* ---- Findings as comments in a Word document ---- */

typedef struct {
    const sayso_result *result;
    const sayso_findings *findings;
} sayso_checked;

/* `original` is the file that `articles` were read from, in their order. Where it is a DOCX, this
 * gives a copy with a comment for each finding in place of sayso's earlier ones. The copy still
 * holds the draft's notes and deleted text. For any other file, or NULL, it gives a plain new
 * document. The caller frees `*bytes` with free(). */
SAYSO_API sayso_status sayso_findings_docx(const void *original, size_t original_size,
                                           const sayso_checked *articles, uint32_t count,
                                           char **bytes, size_t *size, sayso_error *error);

/* ---- The archive ---- */

/* One SQLite file. Each call is one transaction: it happens whole or not at all, and holds no
 * lock afterwards. Open a handle for each thread; readers never wait for a writer. Articles,
 * sources and corrections are numbered from 1, a number is never reused, and 0 means none. */
typedef struct sayso_archive sayso_archive;

#define SAYSO_ARCHIVE_FORMAT 2

typedef enum {
    SAYSO_ARCHIVE_READ,
    SAYSO_ARCHIVE_WRITE,
    SAYSO_ARCHIVE_CREATE /* write, and make the archive if the file is missing or empty */
} sayso_archive_mode;

/* A missing file gives SAYSO_ERROR_NOT_FOUND. One that is no archive, or of a newer format, gives
 * SAYSO_ERROR_ARCHIVE and is left untouched. An older format is upgraded in one transaction, in any
 * mode; where that cannot be done, SAYSO_ARCHIVE_READ reads the archive as it is. */
SAYSO_API sayso_status sayso_archive_open(const char *path, sayso_archive_mode mode,
                                          sayso_archive **archive, sayso_error *error);
SAYSO_API void sayso_archive_close(sayso_archive *archive);

/* How long a change waits for another writer before SAYSO_ERROR_BUSY. At first 30 seconds. */
SAYSO_API void sayso_archive_set_wait(sayso_archive *archive, uint32_t milliseconds);

/* Checks the file, its index and its counts. Damage gives SAYSO_ERROR_ARCHIVE. */
SAYSO_API sayso_status sayso_archive_verify(sayso_archive *archive, sayso_error *error);

/* Rewrites the file with nothing in it but what it holds now. Fails as sayso_archive_remove does.
 */
SAYSO_API sayso_status sayso_archive_compact(sayso_archive *archive, sayso_error *error);

/* ---- The archive: articles ---- */

/* Whether adding this article would change nothing, so that it need not be analysed. */
SAYSO_API sayso_status sayso_archive_has(sayso_archive *archive, const sayso_article *article,
                                         bool *stored, sayso_error *error);

/* As sayso_archive_has, but the handle also remembers the article for sayso_archive_settle. Offer
 * every article of an ingest, in order. */
SAYSO_API sayso_status sayso_archive_offer(sayso_archive *archive, const sayso_article *article,
                                           bool *stored, sayso_error *error);

/* Ends an ingest, once all that was offered to this handle is stored. A story that was last offered
 * in an earlier version gets that text as a new version, and counts in `reverted`. Only the end
 * tells a story that went back from an ingest that is being repeated. */
SAYSO_API sayso_status sayso_archive_settle(sayso_archive *archive, uint64_t *reverted,
                                            sayso_error *error);

typedef struct {
    int64_t article;
    uint32_t version; /* from 1; more where the article changed */
    bool added;       /* false: it was there already */
    bool copy;        /* another article has the same text, or nearly */
} sayso_stored;

/* Stores `count` results, and fills as many `outcomes` unless that is NULL. A hundred a call are
 * several times as fast as one a call. Of one that is there already, only `extra` is taken. */
SAYSO_API sayso_status sayso_archive_add(sayso_archive *archive, const sayso_result *const *results,
                                         size_t count, sayso_stored *outcomes, sayso_error *error);

/* Removes every version of these articles, and rewrites the archive so that their words are in none
 * of its files. An unknown one gives SAYSO_ERROR_NOT_FOUND, and nothing is removed. If the rewrite
 * is cut short, or a reader holds it up (SAYSO_ERROR_BUSY), the same call finishes it. */
SAYSO_API sayso_status sayso_archive_remove(sayso_archive *archive, const int64_t *articles,
                                            size_t count, sayso_error *error);

/* An article as it was analysed. Version 0 is the latest. The caller frees `*result`. */
SAYSO_API sayso_status sayso_archive_article(sayso_archive *archive, int64_t article,
                                             uint32_t version, sayso_result **result,
                                             sayso_error *error);

typedef struct {
    uint32_t jobs; /* 0: every core */
    bool all;      /* also the articles that this model and release have analysed already */
    /* May be NULL. Called on the caller's thread; false stops the work. */
    bool (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
} sayso_reanalysis;

/* Analyses again the latest version of each article that another model or release analysed, and
 * keeps the corrections. It commits as it goes, so a later call carries on. `options` may be NULL.
 */
SAYSO_API sayso_status sayso_archive_reanalyze(sayso_archive *archive, const sayso_model *model,
                                               const sayso_reanalysis *options, uint64_t *count,
                                               sayso_error *error);

/* ---- The archive: questions ---- */

typedef enum {
    SAYSO_BY_NOTHING,
    SAYSO_BY_OUTLET,
    SAYSO_BY_SECTION,
    SAYSO_BY_AUTHOR,
    SAYSO_BY_MONTH,
    SAYSO_BY_QUARTER,
    SAYSO_BY_TAG,
    SAYSO_BY_SECTOR,
    SAYSO_BY_ANONYMITY,
    SAYSO_BY_EXTRA /* the query's `column` */
} sayso_grouping;

/* Starts from zero, which asks for everything, as does a NULL query. Strings are borrowed. */
typedef struct {
    const char *text;

    /* Which articles. Names match whole, in any case. */
    const char *outlet, *section, *author;
    const char *since, *until; /* inclusive: YYYY, YYYY-Qn, YYYY-MM or YYYY-MM-DD */
    const char *id;            /* an article's own id, its URL or its file */

    /* Which statements. An audit heeds only `tag`, `sectors` and `anonymities`. */
    const char *speaker; /* a name, surname or alias; failing that, words of a description */
    int64_t source;
    const char *tag;
    uint32_t kinds, stances; /* bits: 1 << SAYSO_KIND_PERSON */
    bool thoughts;           /* also beliefs, wishes and plans */

    sayso_grouping by;
    const char *group;   /* for evidence: a group's name; NULL or "" is the one without a name */
    const char *measure; /* for evidence */

    uint32_t limit, offset; /* a limit of 0 is the call's default, UINT32_MAX is none */

    uint32_t sectors, anonymities; /* bits: 1 << SAYSO_SECTOR_JUSTICE */
    bool first_hand;               /* no statement that stands within another */
    bool sentences;                /* search: every sentence, the writer's own too */
    bool oldest_first;             /* search */
    const char *column;            /* for SAYSO_BY_EXTRA */
    uint64_t seed;                 /* of a sample, and of an audit's intervals */
} sayso_query;

/* Sets a field from text, as a command line or a URL gives it. The names are the fields' own,
 * but "kind", "stance", "sector" and "anonymity", which add to a list ("denies,declines"); "date"
 * sets both `since` and `until`, and "by" also takes "extra.COLUMN". An empty value does nothing.
 * A wrong name or value gives SAYSO_ERROR_ARGUMENT. */
SAYSO_API sayso_status sayso_query_set(sayso_query *query, const char *name, const char *value,
                                       sayso_error *error);

/* Each call below hands back an answer, which owns all that it points to and outlives the
 * archive. Unknown strings are NULL. */
SAYSO_API void sayso_answer_free(const void *answer);

/* An answer as one JSON object, which the answer owns; NULL when memory ran out. Its keys are the
 * fields' names. An array has no `_count`, enumerations are names, arrays by kind or stance are
 * objects, and NULL, SAYSO_NONE and the number 0 of an article or source are null. */
SAYSO_API const char *sayso_answer_json(const void *answer);

/* One statement, with its article. */
typedef struct {
    int64_t article;
    int64_t copy_of; /* the earliest article with this text, if that is another */
    const char *id, *title, *outlet, *date, *section, *url;
    int32_t statement; /* index in the article; SAYSO_NONE for words that are no statement */
    const char *speaker, *role, *organization, *via;
    int64_t source; /* only named people and organizations have a number */
    int32_t kind;   /* a sayso_kind, or SAYSO_NONE where nobody is credited */
    sayso_form form;
    sayso_mode mode;
    sayso_stance stance;
    float confidence;
    const char *text;    /* what was said */
    const char *context; /* the sentences that hold it */
    sayso_sector sector;
    sayso_anonymity anonymity;
    int32_t within; /* the statement that relays this one, whose speaker is `via`; or SAYSO_NONE */
    const char *const *co_speakers;
    uint32_t co_speaker_count;
} sayso_row;

typedef struct {
    const sayso_row *rows;
    uint32_t row_count;
    bool more;     /* there are rows past the limit */
    int64_t total; /* SAYSO_NONE where they were not counted */
} sayso_rows;

/* Statements with all the words and "quoted phrases" of `text`, newest first, 50 by default.
 * Any text is valid. With none, the filters alone choose. */
SAYSO_API sayso_status sayso_archive_search(sayso_archive *archive, const sayso_query *query,
                                            sayso_rows **rows, sayso_error *error);

/* `limit` statements, 50 by default, drawn evenly from all that the search would find. The same
 * `seed` draws the same ones, and a larger sample begins with the smaller. */
SAYSO_API sayso_status sayso_archive_sample(sayso_archive *archive, const sayso_query *query,
                                            sayso_rows **rows, sayso_error *error);

typedef struct {
    int64_t article, copy_of;
    uint32_t version;
    const char *id, *title, *outlet, *date, *section, *url, *file, *model;
    uint32_t statements;
    const char *release; /* of the sayso that analysed it */
    bool analyzed;       /* false for text in another language */
} sayso_entry;

typedef struct {
    const sayso_entry *articles;
    uint32_t article_count;
    int64_t total;
} sayso_entries;

/* The articles that a query chooses, newest first, 50 by default. */
SAYSO_API sayso_status sayso_archive_list(sayso_archive *archive, const sayso_query *query,
                                          sayso_entries **entries, sayso_error *error);

typedef struct {
    const char *name;
    int64_t count;
} sayso_tally;

typedef struct {
    const sayso_tally *items; /* the largest first; in JSON, just the array */
    uint32_t count;
} sayso_tallies;

/* What an archive holds, copies included. */
typedef struct {
    int64_t articles, statements, sources;
    const char *first_date, *last_date;
    sayso_tallies outlets, sections, models; /* counting articles */
    sayso_tallies tags;                      /* counting sources */
    sayso_tallies columns;                   /* of `extra`, counting articles */
    int64_t outdated; /* articles that another release analysed: see sayso_archive_reanalyze */
} sayso_overview;

SAYSO_API sayso_status sayso_archive_overview(sayso_archive *archive, sayso_overview **overview,
                                              sayso_error *error);

/* ---- The archive: tracing a claim ---- */

typedef enum {
    SAYSO_RELATION_QUOTATION,     /* the claim's own words, or a long run of them */
    SAYSO_RELATION_PARAPHRASE,    /* close to them */
    SAYSO_RELATION_CONTRADICTION, /* close to them, but negated */
    SAYSO_RELATION_RESPONSE       /* a confirmation, denial or refusal that follows it */
} sayso_relation;

SAYSO_API const char *sayso_relation_name(sayso_relation relation);

/* What the speaker, or else the writer, does with the claim. Only who vouches is an origin. */
typedef enum {
    SAYSO_ATTITUDE_VOUCHES, /* for the claim, or in a contradiction for its opposite */
    SAYSO_ATTITUDE_PASSES_ON,
    SAYSO_ATTITUDE_SUPPOSES,
    SAYSO_ATTITUDE_ASKS,
    SAYSO_ATTITUDE_REACTS,
    SAYSO_ATTITUDE_MOCKS
} sayso_attitude;

SAYSO_API const char *sayso_attitude_name(sayso_attitude attitude);

typedef struct {
    sayso_row row; /* in JSON its fields stand beside the others */
    sayso_relation relation;
    float similarity;  /* 0 to 1 */
    const char *cites; /* the outlet that this one has it from */
    int32_t wording;   /* index in `wordings`, or SAYSO_NONE */
    sayso_attitude attitude;
    bool sure;          /* that it is this claim; only then can it be `first` or an origin */
    uint32_t sentence;  /* index in the article */
    const char *figure; /* in `other_figures`: the one that it gives */
} sayso_appearance;

typedef struct {
    const sayso_appearance *items; /* by date, the undated last; in JSON, just the array */
    uint32_t count;
} sayso_appearances;

/* Someone who is credited. Unnamed sources of different stories are always listed apart. */
typedef struct {
    const char *name;
    int64_t source;
    int32_t kind;
    uint32_t appearance; /* index of the earliest */
    uint32_t stories;
} sayso_voice;

typedef struct {
    const sayso_voice *items; /* the earliest first; in JSON, just the array */
    uint32_t count;
} sayso_voices;

typedef struct {
    const char *outlet, *cites;
    uint32_t articles;
} sayso_link;

typedef struct {
    const char *text;
    const char *added, *dropped; /* phrases, against the first wording */
    uint32_t appearance;         /* index of the earliest */
    uint32_t articles;
} sayso_wording;

typedef struct {
    const char *claim;
    const sayso_appearance *first;       /* the earliest sure match; NULL if there is none */
    const sayso_appearance *appearances; /* by date, the undated last */
    uint32_t appearance_count;
    uint32_t articles, stories; /* a story is an article and its copies */
    uint32_t undated;           /* articles, any of which may be earlier than `first` */
    uint32_t origins[2];        /* the least and the most independent sources */
    sayso_voices credited, confirmed, denied, declined;
    const sayso_link *links;
    uint32_t link_count;
    const sayso_wording *wordings; /* in order of first appearance */
    uint32_t wording_count;
    bool more; /* the claim is so common that only the closest matches were read */
    sayso_voices passed_on, supposed, asked, reacted, mocked;
    /* These are no appearances, and count in no figure. */
    sayso_appearances possibly_earlier; /* doubtful matches before `first`, or without one */
    sayso_appearances other_figures;    /* the same claim with another figure */
    sayso_appearances struck;
} sayso_trace;

/* Follows the claim in `text` through the articles that the query chooses. */
SAYSO_API sayso_status sayso_archive_trace(sayso_archive *archive, const sayso_query *query,
                                           sayso_trace **trace, sayso_error *error);

/* Strikes a sentence of an article from every later trace of the claim, or with `struck` false
 * takes that back. A `sentence` of SAYSO_NONE is the whole article. */
SAYSO_API sayso_status sayso_archive_strike(sayso_archive *archive, const char *claim,
                                            int64_t article, int32_t sentence, bool struck,
                                            sayso_error *error);

/* ---- The archive: audits ---- */

enum { SAYSO_KINDS = 5, SAYSO_STANCES = 5, SAYSO_SECTORS = 10, SAYSO_ANONYMITIES = 5 };

/* The middle 95% of a rate over 1,000 resamples of the group's stories. */
typedef struct {
    double low, high;
} sayso_interval;

/* In JSON each is [low, high], under the name of its rate and in the same nesting. */
typedef struct {
    sayso_interval sources_per_story;
    sayso_interval kinds[SAYSO_KINDS], unattributed; /* these and the next: shares of statements */
    sayso_interval sectors[SAYSO_SECTORS], anonymities[SAYSO_ANONYMITIES];
    sayso_interval stances[SAYSO_STANCES];
    sayso_interval single_source, anonymous_lead, replies_sought;
} sayso_intervals;

typedef struct {
    int64_t source;
    const char *name;
    sayso_kind kind;
    int64_t statements, articles;
} sayso_quoted;

/* Copies count once in a group. Each count's comment opens with its `measure` for evidence.
 * JSON adds sources_per_story, shares (of statements, by kind and "unattributed"),
 * sector_shares, anonymity_shares, stance_shares, single_source_rate, anonymous_lead_rate and
 * replies_sought_rate.
 */
typedef struct {
    const char *group;               /* NULL: the whole, or those with no outlet, date, tag... */
    int64_t articles;                /* "articles" */
    int64_t copies;                  /* "copies": further articles, counted nowhere else */
    int64_t statements;              /* "statements" */
    int64_t sources;                 /* "sources": a named one counts once in the group */
    int64_t citations;               /* "citations": each story's sources, added up */
    int64_t kinds[SAYSO_KINDS];      /* "person"...: statements by their speaker's kind */
    int64_t unattributed;            /* "unattributed": statements with no speaker */
    int64_t stances[SAYSO_STANCES];  /* "denies"...: statements */
    int64_t single_source;           /* "single_source": stories */
    int64_t anonymous_lead;          /* "anonymous_lead": stories */
    int64_t replies_sought;          /* "replies_sought": stories with a denial or no comment */
    const sayso_quoted *most_quoted; /* "statements", with the query's `source` */
    uint32_t most_quoted_count;

    int64_t sectors[SAYSO_SECTORS];         /* "no_sector", "government"...: credited statements */
    int64_t anonymities[SAYSO_ANONYMITIES]; /* "granted"...: statements; the first is not used */
    int64_t second_hand; /* "second_hand": statements within another, counted nowhere else */
    int64_t unanalyzed;  /* "unanalyzed": articles in another language, counted nowhere else */
    bool too_small;      /* it has too few stories to be ranked against others */
    sayso_intervals intervals;
} sayso_audit_group;

typedef struct {
    sayso_grouping by;
    sayso_audit_group whole;
    const sayso_audit_group *groups; /* periods in order, others the largest first; none if whole */
    uint32_t group_count;
    const char *grouping; /* `by` as a query gives it: "outlet", "extra.desk"; in JSON it is "by" */
} sayso_audit;

/* "outlet" and so on; NULL for SAYSO_BY_NOTHING. */
SAYSO_API const char *sayso_grouping_name(sayso_grouping by);

/* `limit` is the length of each `most_quoted`, 10 by default. */
SAYSO_API sayso_status sayso_archive_audit(sayso_archive *archive, const sayso_query *query,
                                           sayso_audit **audit, sayso_error *error);

/* The sentences behind a number. Take the audit's query and set `measure` and `group`, or for the
 * whole clear `by`. There is a row for each thing counted, so `total` is that number. */
SAYSO_API sayso_status sayso_archive_evidence(sayso_archive *archive, const sayso_query *query,
                                              sayso_rows **rows, sayso_error *error);

/* ---- The archive: sources and corrections ---- */

/* A named person or organization. No other source is ever joined across articles, or numbered. */
typedef struct {
    int64_t source;
    const char *name, *role, *organization; /* the last two as most often given */
    sayso_kind kind;
    const char *const *tags;
    uint32_t tag_count;
    int64_t statements, articles; /* copies included, as in a search */
    sayso_sector sector;          /* as most often given */
} sayso_profile;

typedef struct {
    const sayso_profile *sources;
    uint32_t source_count;
    int64_t total;
} sayso_profiles;

/* The most quoted first, 50 by default. `text` is part of a name; `speaker` is a whole name or
 * alias. `kinds`, `sectors`, `tag` and the choice of articles count too. */
SAYSO_API sayso_status sayso_archive_sources(sayso_archive *archive, const sayso_query *query,
                                             sayso_profiles **profiles, sayso_error *error);

/* For its statements, search with the query's `source`. */
typedef struct {
    sayso_profile profile; /* in JSON its fields stand beside the others */
    const char *first_date, *last_date;
    sayso_tallies names, roles, organizations, outlets; /* counting articles */
    sayso_tallies months;                               /* likewise, but in order of time */
} sayso_source_page;

/* The number of a source that was merged leads to the one that it was merged into. */
SAYSO_API sayso_status sayso_archive_source(sayso_archive *archive, int64_t source,
                                            sayso_source_page **page, sayso_error *error);

typedef struct {
    const char *name_as_given; /* by the article */
    int64_t source;
    const char *name; /* in the archive */
} sayso_citation;

typedef struct {
    int64_t article;
    const sayso_citation *citations;
    uint32_t citation_count;
} sayso_citations;

/* The numbered sources in the latest version of the article that was stored with this text and
 * these fields. Where none was, SAYSO_ERROR_NOT_FOUND. */
SAYSO_API sayso_status sayso_archive_citations(sayso_archive *archive, const sayso_article *article,
                                               sayso_citations **citations, sayso_error *error);

typedef enum {
    SAYSO_ACTION_MERGE,  /* `source` becomes part of `target` */
    SAYSO_ACTION_SPLIT,  /* a new source takes `articles`, and those that give `text` as the name,
                            role or organization */
    SAYSO_ACTION_RENAME, /* to `text` */
    SAYSO_ACTION_TAG,    /* with `text` */
    SAYSO_ACTION_UNTAG
} sayso_action;

/* "merge" and so on. NULL past the last value. */
SAYSO_API const char *sayso_action_name(sayso_action action);

typedef struct {
    sayso_action action;
    int64_t source, target;
    const char *text;
    const int64_t *articles;
    uint32_t article_count;

    /* Filled in answers only, as is the `target` that a split made. */
    int64_t correction;
    const char *summary; /* in words */
    const char *time;    /* UTC, ISO 8601 */
    bool undone;
} sayso_correction;

typedef struct {
    const sayso_correction *corrections; /* the latest first */
    uint32_t correction_count;
} sayso_corrections;

/* The answer, unless `made` is NULL, holds the one correction. */
SAYSO_API sayso_status sayso_archive_correct(sayso_archive *archive,
                                             const sayso_correction *correction,
                                             sayso_corrections **made, sayso_error *error);

/* Undoes a correction, or with 0 the latest that stands. `undone` is as `made` above. */
SAYSO_API sayso_status sayso_archive_undo(sayso_archive *archive, int64_t correction,
                                          sayso_corrections **undone, sayso_error *error);

SAYSO_API sayso_status sayso_archive_corrections(sayso_archive *archive,
                                                 sayso_corrections **corrections,
                                                 sayso_error *error);

/* ---- Reports in HTML ----
 *
 * A report is one file that loads nothing and can be read with scripts off. */

typedef struct {
    bool thoughts; /* also mark ascribed beliefs and plans */
} sayso_report_options;

/* The report on one story. `findings` is NULL for a story that was not checked, and `options` may
 * be NULL. `*bytes` ends in a NUL that `*size` does not count; the caller frees it with free(). */
SAYSO_API sayso_status sayso_report_html(const sayso_result *result, const sayso_findings *findings,
                                         const sayso_report_options *options, char **bytes,
                                         size_t *size, sayso_error *error);

/* A report on any number of stories, handed out piece by piece so that it need not fit in memory.
 * Write out what each sayso_report_add gives, and then what sayso_report_finish gives. A piece may
 * be empty; it belongs to the report and is good until the next call. */
typedef struct sayso_report sayso_report;

SAYSO_API sayso_status sayso_report_new(const sayso_report_options *options, sayso_report **report,
                                        sayso_error *error);
SAYSO_API sayso_status sayso_report_add(sayso_report *report, const sayso_result *result,
                                        const sayso_findings *findings, const char **bytes,
                                        size_t *size, sayso_error *error);
SAYSO_API sayso_status sayso_report_finish(sayso_report *report, const char **bytes, size_t *size,
                                           sayso_error *error);
SAYSO_API void sayso_report_free(sayso_report *report);

/* An audit with charts. `query` is the one that gave it, whose filters the report states; it may be
 * NULL. The caller frees `*bytes` with free(). */
SAYSO_API sayso_status sayso_audit_html(const sayso_audit *audit, const sayso_query *query,
                                        char **bytes, size_t *size, sayso_error *error);

#ifdef __cplusplus
}
#endif

#endif
