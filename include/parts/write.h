/* ---- Writing results ---- */

typedef enum {
    SAYSO_WRITE_JSON, /* the article's record, on one line */
    SAYSO_WRITE_CSV,  /* a row for each statement */
    SAYSO_WRITE_TEXT  /* the sourcing sheet */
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
/* What stands once before the first result: CSV's row of column names, otherwise "". */
SAYSO_API const char *sayso_write_header(const sayso_write_options *options);

/* Reads back one JSON record, without analysing its text again. A record that has no text, is
 * of a newer schema or contradicts itself gives SAYSO_ERROR_INPUT. The caller frees `*result`. */
SAYSO_API sayso_status sayso_result_from_json(const char *json, size_t size, sayso_result **result,
                                              sayso_error *error);
