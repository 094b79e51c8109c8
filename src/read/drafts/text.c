/* Plain text: the file is one article. */
#include "read/common/input.h"
#include "read/drafts/notes.h"

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    (void)state;
    return input->whole_file ? SY_STEP_END : sy_read_without_notes(input, false, record);
}

const sy_format sy_format_text = {.name = "text", .next = next_article};
