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
