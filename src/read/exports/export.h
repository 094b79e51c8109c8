/* The layouts of Nexis and Factiva exports, whether they came as DOCX, RTF, PDF or text. */
#ifndef SY_EXPORT_H
#define SY_EXPORT_H

#include "read/common/format.h"

typedef enum {
    SY_EXPORT_NONE,
    SY_EXPORT_NEXIS,     /* each article ends in "End of Document" */
    SY_EXPORT_OLD_NEXIS, /* each starts with "1 of 10 DOCUMENTS" */
    SY_EXPORT_FACTIVA    /* each ends in "Document" and its number */
} sy_export_kind;

/* What a body's line endings are known to mean. */
typedef enum { SY_LINES_UNKNOWN, SY_LINES_WRAPPED, SY_LINES_WHOLE } sy_export_lines;

enum { SY_WIDEST_WRAPPED_LINE = 120 };

typedef SY_LIST(uint32_t) sy_offsets;

/* The lines up to a boundary and that line too, or up to the end of the file. */
typedef struct {
    sy_slice text;
    const sy_offsets *bold; /* where wholly bold paragraphs start */
    bool bounded;
} sy_export_block;

typedef struct {
    uint64_t stated, found;
    bool started; /* the cover has been passed */
} sy_export_counts;

/* The kind of export in which this line stands between articles. */
sy_export_kind sy_export_boundary(sy_slice line);
/* The kind of export whose article heading this text holds. */
sy_export_kind sy_export_kind_of(sy_slice text);
/* Whether it is only the list of results that comes with a Nexis download. */
bool sy_export_is_cover(sy_slice text);
/* Gives SY_STEP_END for a block that holds no article. */
sy_step sy_export_read(sy_input *input, sy_export_kind kind, sy_export_block block,
                       sy_export_counts *counts, sy_record *record);

/* ---- Shared by the layouts ---- */

/* Takes the next line that is not blank off `*rest`, trimmed. */
bool sy_export_line(sy_slice *rest, sy_slice *line);
/* Whether the line is "1,234 words". */
bool sy_export_is_word_count(sy_slice line);
/* Sets a field, or adds a byline, with character references undone. */
void sy_export_set(sy_record *record, sy_field field, sy_slice value);
/* Whether no small letter stands before the line's first colon. */
bool sy_export_opens_in_capitals(sy_slice line);
/* Adds the paragraphs of `body`, joining its lines if they are known or seen to be wrapped.
 * Captions, an abstract and lists of other stories are left out. */
void sy_export_add_body(sy_record *record, sy_slice body, sy_export_lines lines);

sy_export_kind sy_nexis_boundary(sy_slice line);
sy_export_kind sy_nexis_kind_of(sy_slice text);
sy_step sy_nexis_read(sy_input *input, sy_export_block block, sy_export_counts *counts,
                      sy_record *record);
sy_step sy_old_nexis_read(sy_input *input, sy_export_block block, sy_export_counts *counts,
                          sy_record *record);

/* What a code such as "HD" stands for; SY_FIELD_COUNT for one that is not read. */
sy_field sy_factiva_field(sy_slice code);
/* The word if it is an accession number, or else the empty slice. */
sy_slice sy_factiva_number(sy_slice word);
bool sy_factiva_is_boundary(sy_slice line);
bool sy_factiva_has_heading(sy_slice text);
sy_step sy_factiva_read(sy_input *input, sy_export_block block, sy_record *record);

#endif
