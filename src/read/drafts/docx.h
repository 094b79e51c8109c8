/* Following the DOCX reader through a file, for those who write to a copy of it. */
#ifndef SY_DOCX_H
#define SY_DOCX_H

#include "base/slice.h"
#include "sayso.h"

/* `element` is the ordinal of the main part's latest start tag, which holds `text`. */
typedef void sy_docx_listener(void *context, uint64_t element, sy_slice text, bool in_box);

/* Tells `listener` of all the text that shows, in the document's order, and appends the main part's
 * path to `main_path`. Gives SAYSO_ERROR_NOT_FOUND where the bytes are no DOCX. */
sayso_status sy_docx_listen(sy_slice file, sy_docx_listener *listener, void *context,
                            sy_buffer *main_path, sayso_error *error);

#endif
