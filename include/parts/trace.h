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
    const sayso_appearance *first; /* the earliest sure match; NULL if there is none */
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
