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
