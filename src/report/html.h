/* Writing HTML in which article text stays text, and the parts that every report has. */
#ifndef SY_HTML_H
#define SY_HTML_H

#include "base/buffer.h"
#include "sayso.h"

/* Appends the markup in `format`. Whatever %s and %.*s give is escaped, so it is safe between tags
 * and in a quoted attribute, and NULL adds nothing. The others are %u, %lld (with commas between
 * thousands), %.Nf (without trailing zeros, in any locale) and %%. */
void sy_html(sy_buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

typedef enum { SY_REPORT_STORIES, SY_REPORT_AUDIT } sy_report_kind;

/* Up to and including the opening of <main>. `title` may be NULL. */
void sy_html_begin(sy_buffer *out, sy_report_kind kind, const char *title);
/* `model` is the hash of the weights, or NULL. */
void sy_html_end(sy_buffer *out, sy_report_kind kind, const char *model);

/* An ISO 8601 date or period as a reader would write it: "6 November 2023", "Summer 2023". */
void sy_html_period(sy_buffer *out, const char *value);

/* Charts are SVG, which prints in full and needs no inline styles. Inside one, this draws a block
 * from `start` to `end` (0 to 1) in the current colour, with the pattern that its class sets. */
void sy_html_block(sy_buffer *out, double start, double end);
/* A key to such blocks, for a legend. */
void sy_html_swatch(sy_buffer *out);

static inline const char *sy_html_plural(int64_t count) { return count == 1 ? "" : "s"; }

#endif
