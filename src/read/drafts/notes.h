/* Taking a writer's comments and deletions out of a text or Markdown draft. */
#ifndef SY_NOTES_H
#define SY_NOTES_H

#include "read/common/format.h"

/* Reads the whole input into `record`, with LF line endings, without notes, and with anchors and
 * waivers. Gives SY_STEP_ARTICLE, or SY_STEP_FAILED. */
sy_step sy_read_without_notes(sy_input *input, bool markdown, sy_record *record);

#endif
