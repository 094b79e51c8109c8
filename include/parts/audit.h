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
