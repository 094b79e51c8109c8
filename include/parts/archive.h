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
