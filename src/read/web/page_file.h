/* From the bytes of a saved page to its articles. */
#ifndef SY_PAGE_FILE_H
#define SY_PAGE_FILE_H

#include "read/exports/export.h"

/* Whether the first bytes of a file are those of an HTML document. */
bool sy_page_sniff(sy_slice head);

/* Writes a page to the empty `out` as UTF-8, and returns the line of the first undecodable byte,
 * or 0. `content_type` is the header that came with it. A page that was cut may end inside a
 * character. */
uint64_t sy_page_decode(const sy_input *input, sy_slice bytes, sy_slice content_type,
                        sy_buffer *out);
/* The same for a page that is a whole file. Gives SY_STEP_ARTICLE, or the failure. */
sy_step sy_page_decode_file(sy_input *input, sy_slice bytes, sy_slice content_type,
                            sy_buffer *page);
/* The same for all of `input`. */
sy_step sy_page_load(sy_input *input, sy_buffer *page);

/* A format's state. */
typedef struct {
    bool loaded;
    sy_export_kind kind;
    sy_buffer export; /* the page's text, when it is one */
    sy_slice rest;
    sy_export_counts counts;
} sy_page_file;

/* Like sy_page_load, and may set fields that came with the page. */
typedef sy_step sy_page_loader(sy_input *input, sy_buffer *page, sy_record *record);

/* A format's `next` and `close`. */
sy_step sy_page_file_next(sy_page_file *file, sy_input *input, sy_page_loader *load,
                          sy_record *record);
void sy_page_file_close(void *file);

#endif
