/* HTML as other formats hold it: in a feed, a table's cell or Markdown. */
#ifndef SY_WEB_H
#define SY_WEB_H

#include "base/slice.h"
#include "sayso.h"

/* Appends the text of an article's body, given as UTF-8 HTML, with a blank line before each
 * paragraph but the first in `out`. Captions, scripts, hidden text and pull quotes that repeat the
 * story are left out. On failure nothing is appended, and running out of memory sets
 * `out->failed`. `error` may be NULL, and names no file. */
sayso_status sy_html_fragment_text(sy_slice source, sy_buffer *out, sayso_error *error);

/* Whether what follows a start tag such as <s> or <span hidden> is never read, up to its end tag,
 * colours aside. Running out of memory sets `*failed`. */
bool sy_html_tag_hides(sy_slice start_tag, bool *failed);

/* Whether what looks like a tag is words in angle brackets, such as <inaudible>. */
bool sy_html_is_bracketed_text(sy_slice tag);

#endif
