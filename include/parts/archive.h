/* ---- The archive ---- */

/* One SQLite file. Each call is one transaction: it happens whole or not at all, and holds no
 * lock afterwards. Open a handle for each thread; readers never wait for a writer. Articles,
 * sources and corrections are numbered from 1, a number is never reused, and 0 means none. */
typedef struct sayso_archive sayso_archive;

#define SAYSO_ARCHIVE_FORMAT 1

typedef enum {
    SAYSO_ARCHIVE_READ,
    SAYSO_ARCHIVE_WRITE,
    SAYSO_ARCHIVE_CREATE /* write, and make the archive if the file is missing or empty */
} sayso_archive_mode;

/* A missing file gives SAYSO_ERROR_NOT_FOUND. One that is no archive, or of a newer format, gives
 * SAYSO_ERROR_ARCHIVE and is left untouched. */
SAYSO_API sayso_status sayso_archive_open(const char *path, sayso_archive_mode mode,
                                          sayso_archive **archive, sayso_error *error);
SAYSO_API void sayso_archive_close(sayso_archive *archive);

/* How long a change waits for another writer before SAYSO_ERROR_BUSY. At first 30 seconds. */
SAYSO_API void sayso_archive_set_wait(sayso_archive *archive, uint32_t milliseconds);

/* Checks the file, its index and its counts. Damage gives SAYSO_ERROR_ARCHIVE. Needs to write. */
SAYSO_API sayso_status sayso_archive_verify(sayso_archive *archive, sayso_error *error);

/* Rewrites the file without what removed articles left in it. */
SAYSO_API sayso_status sayso_archive_compact(sayso_archive *archive, sayso_error *error);

/* ---- The archive: articles ---- */

/* Whether adding this article would change nothing, so that it need not be analysed. */
SAYSO_API sayso_status sayso_archive_has(sayso_archive *archive, const sayso_article *article,
                                         bool *stored, sayso_error *error);

typedef struct {
    int64_t article;
    uint32_t version; /* from 1; more where the article changed */
    bool added;       /* false: it was there already */
    bool copy;        /* another article has the same text, or nearly */
} sayso_stored;

/* Stores `count` results, and fills as many `outcomes` unless that is NULL. A hundred a call are
 * several times as fast as one a call. */
SAYSO_API sayso_status sayso_archive_add(sayso_archive *archive, const sayso_result *const *results,
                                         size_t count, sayso_stored *outcomes, sayso_error *error);

/* Removes every version of these articles. An unknown one gives SAYSO_ERROR_NOT_FOUND. */
SAYSO_API sayso_status sayso_archive_remove(sayso_archive *archive, const int64_t *articles,
                                            size_t count, sayso_error *error);

/* An article as it was analysed. Version 0 is the latest. The caller frees `*result`. */
SAYSO_API sayso_status sayso_archive_article(sayso_archive *archive, int64_t article,
                                             uint32_t version, sayso_result **result,
                                             sayso_error *error);

typedef struct {
    uint32_t jobs; /* 0: every core */
    bool all;      /* also the articles that this model has analysed already */
    /* May be NULL. Called on the caller's thread; false stops the work. */
    bool (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
} sayso_reanalysis;

/* Analyses again the latest version of each article that another model analysed, and keeps the
 * corrections. It commits as it goes, so a later call carries on. `options` may be NULL. */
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
    SAYSO_BY_TAG
} sayso_grouping;

/* Starts from zero, which asks for everything, as does a NULL query. Strings are borrowed. */
typedef struct sayso_query {
    const char *text;

    /* Which articles. Names match whole, in any case. */
    const char *outlet, *section, *author;
    const char *since, *until; /* inclusive: YYYY, YYYY-Qn, YYYY-MM or YYYY-MM-DD */
    const char *id;            /* an article's own id, its URL or its file */

    /* Which statements. An audit heeds only `tag`. */
    const char *speaker; /* a name, surname or alias; failing that, words of a description */
    int64_t source;
    const char *tag;
    uint32_t kinds, stances; /* bits: 1 << SAYSO_KIND_PERSON */
    bool thoughts;           /* also beliefs, wishes and plans */

    sayso_grouping by;
    const char *group;   /* for evidence: a group's name; NULL or "" is the one without a name */
    const char *measure; /* for evidence */

    uint32_t limit, offset; /* a limit of 0 is the call's default, UINT32_MAX is none */
} sayso_query;

/* Sets a field from text, as a command line or a URL gives it. The names are the fields' own,
 * but "kind" and "stance", which add to a list ("denies,declines"); "date" sets both `since` and
 * `until`. An empty value does nothing. A wrong name or value gives SAYSO_ERROR_ARGUMENT. */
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
    int32_t statement; /* index in the article; SAYSO_NONE in evidence of an article with none */
    const char *speaker, *role, *organization, *via;
    int64_t source; /* only named people and organizations have a number */
    int32_t kind;   /* a sayso_kind, or SAYSO_NONE where nobody is credited */
    sayso_form form;
    sayso_mode mode;
    sayso_stance stance;
    float confidence;
    const char *text;    /* what was said */
    const char *context; /* the sentences that hold it */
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

typedef struct {
    int64_t article, copy_of;
    uint32_t version;
    const char *id, *title, *outlet, *date, *section, *url, *file, *model;
    uint32_t statements;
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

typedef struct {
    sayso_row row; /* in JSON its fields stand beside the others */
    sayso_relation relation;
    float similarity;  /* 0 to 1 */
    const char *cites; /* the outlet that this one has it from */
    int32_t wording;   /* index in `wordings`, or SAYSO_NONE */
} sayso_appearance;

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
    const char *added, *dropped; /* words, against the first wording */
    uint32_t appearance;         /* index of the earliest */
    uint32_t articles;
} sayso_wording;

typedef struct {
    const char *claim;
    const sayso_appearance *first; /* the earliest that makes the claim; NULL if none was found */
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
} sayso_trace;

/* Follows the claim in `text` through the articles that the query chooses. */
SAYSO_API sayso_status sayso_archive_trace(sayso_archive *archive, const sayso_query *query,
                                           sayso_trace **trace, sayso_error *error);

/* ---- The archive: audits ---- */

enum { SAYSO_KINDS = 5, SAYSO_STANCES = 5 };

typedef struct {
    int64_t source;
    const char *name;
    sayso_kind kind;
    int64_t statements, articles;
} sayso_quoted;

/* Copies count once in a group. Each count's comment opens with its `measure` for evidence.
 * JSON adds sources_per_story, shares (of statements, by kind and "unattributed"),
 * single_source_rate, anonymous_lead_rate and replies_sought_rate. */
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
} sayso_audit_group;

typedef struct sayso_audit {
    sayso_grouping by;
    sayso_audit_group whole;
    const sayso_audit_group *groups; /* periods in order, others the largest first; none if whole */
    uint32_t group_count;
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
} sayso_profile;

typedef struct {
    const sayso_profile *sources;
    uint32_t source_count;
    int64_t total;
} sayso_profiles;

/* The most quoted first, 50 by default. `text` is part of a name; `speaker` is a whole name or
 * alias. `kinds`, `tag` and the choice of articles count too. */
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
