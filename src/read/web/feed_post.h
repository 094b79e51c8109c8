/* The body of a feed's item or a blog's post. */
#ifndef SY_FEED_POST_H
#define SY_FEED_POST_H

#include "read/common/record.h"

/* Appends a post's body as HTML. Blogs store it with blank lines for paragraphs, and with
 * [shortcodes] for captions and players, which are left out. */
void sy_post_markup(sy_slice body, bool lines_break, sy_buffer *html);

/* Takes a feed's own "Continue reading" and "The post … appeared first on …" off the text, and
 * marks a teaser. `summary` says that the text came from the field for summaries. */
void sy_post_finish(sy_record *record, bool summary);

#endif
