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
