/* The parts of a DOCX that its text depends on: where it is, its styles and its waivers. */
#ifndef SY_DOCX_PARTS_H
#define SY_DOCX_PARTS_H

#include "read/common/xml.h"
#include "read/drafts/styles.h"

/* The parts of a table that its style may shade, with the bits that w:tblLook has for them. */
typedef enum {
    SY_TABLE_BODY = 1,
    SY_TABLE_FIRST_ROW = 0x20,
    SY_TABLE_LAST_ROW = 0x40,
    SY_TABLE_FIRST_COLUMN = 0x80,
    SY_TABLE_LAST_COLUMN = 0x100
} sy_table_part;

/* Starts from zero. */
typedef struct {
    sy_arena arena;
    const char *main_path;
    sy_input *input;
    sy_styles styles;
    sy_style defaults;                   /* of the whole document */
    uint64_t paragraph_style, run_style; /* for those that name none */
    SY_LIST(const char *) waivers;       /* comments that start "sayso-ignore"; no other is kept */
    sy_map waiver_indices;               /* by sy_style_key of the comment's id */
    sayso_error damage;                  /* why one of these parts could not be read */
} sy_docx_parts;

void sy_docx_read_parts(sy_input *input, sy_docx_parts *parts);
void sy_docx_parts_free(sy_docx_parts *parts);

/* Reads one child of w:rPr, or any w:shd, into `style`. A w:rStyle becomes its `parent`. */
void sy_docx_read_property(const sy_xml_event *event, sy_style *style);

#endif
