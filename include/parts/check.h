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
