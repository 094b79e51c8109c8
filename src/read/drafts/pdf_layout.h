/* Making paragraphs of a PDF's lines, from where they stand on the page. */
#ifndef SY_PDF_LAYOUT_H
#define SY_PDF_LAYOUT_H

#include "base/map.h"
#include "read/drafts/prose.h"

/* In tenths of a point, from the top left of the page. */
typedef struct {
    int32_t left, top, right, bottom;
} sy_box;

typedef struct {
    sy_slice text;
    sy_box box;
    sy_box block; /* around the lines that stand close above and below it */
    int32_t first_word_width, page_width, page_height;
    int32_t font_height; /* of its widest word, since one symbol can stretch the line */
    uint32_t page;
    bool starts_raised;
    bool furniture, note; /* a running header or a page number; a note of any kind */
} sy_pdf_line;

/* Small type above the line, which may refer to a note. */
typedef struct {
    sy_slice printed;
    uint32_t line;
    size_t offset, size; /* in the line's text */
    bool noted;          /* its note was found */
} sy_pdf_mark;

typedef struct {
    sy_arena arena;
    SY_LIST(sy_pdf_line) lines; /* in reading order */
    SY_LIST(sy_pdf_mark) marks; /* likewise, until the notes are dropped */
    uint32_t page_count;

    sy_map words;            /* every word of the document, to judge a hyphen by */
    sy_map margins;          /* the right edge of the widest line that starts at about each place */
    int32_t leading_percent; /* from one line of a paragraph to the next, of the font's height */
    bool justified;
    uint32_t next;
} sy_pdf_layout;

bool sy_pdf_stands_in_margin(const sy_pdf_line *line);
/* Call once, when `lines` is whole. */
void sy_pdf_find_furniture(sy_pdf_layout *layout);
/* Call once, when only the story's lines are left. */
void sy_pdf_measure(sy_pdf_layout *layout);
/* Writes the next paragraph. False when there is none. */
bool sy_pdf_write_paragraph(sy_pdf_layout *layout, sy_prose *prose);

#endif
