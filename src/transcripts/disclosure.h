/* The only way out for anything that the material holds: its words, labels, times and names of
 * files. A transcript names people whom the draft does not, so:
 *
 * - Of an unnamed source's quotation, nothing is shown but which of the draft's words differ.
 * - In a draft that has any unnamed source, no label and no file's name is shown at all, since to
 *   leave out only some would point at them. A named source's passage is shown only in a voice
 *   that the draft names, and without any sentence that lies near an unnamed source's quotation,
 *   resembles what such a source says, or has a name that the draft lacks. */
#ifndef SY_TRANSCRIPTS_DISCLOSURE_H
#define SY_TRANSCRIPTS_DISCLOSURE_H

#include "transcripts/quotes.h"

typedef struct {
    const sy_comparison *c;
    sy_arena *kept;
    bool guarded;       /* the draft has an unnamed source */
    bool *near_unnamed; /* for each word of the material */
    /* The words of the draft, of its unnamed sources, and of the material's labels. */
    sy_map drafted, confided, labels;
} sy_disclosure;

/* All three leave a failure in `kept`, which owns the strings, or in the comparison's arena. */
sy_disclosure sy_disclosure_of(const sy_comparison *c, sy_arena *kept);
/* All but its place. */
sayso_quotation sy_disclose_quotation(const sy_disclosure *d, const sy_quote *quote);
/* Some words of the quotation's passage, or NULL where they may not be shown. */
const char *sy_disclose_words(const sy_disclosure *d, const sy_quote *quote, sy_run said);

/* The draft's own words, on one line. */
const char *sy_quoted_words(const sy_disclosure *d, sy_run quoted);

#endif
