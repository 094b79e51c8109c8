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
