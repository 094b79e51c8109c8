/* The parts of an XLSX that its cells depend on: its sheets, shared strings and date formats. */
#ifndef SY_WORKBOOK_H
#define SY_WORKBOOK_H

#include "read/common/package.h"

typedef struct {
    const char *name, *path;
    bool hidden;
} sy_sheet;

typedef enum { SY_SHOWS_NUMBER, SY_SHOWS_TIME, SY_SHOWS_DATE } sy_number_format;

/* Starts from zero. */
typedef struct {
    sy_arena arena;
    sy_relationships parts;
    SY_LIST(sy_sheet) sheets;
    sy_buffer strings;
    SY_LIST(uint32_t) string_ends;
    SY_LIST(sy_number_format) formats; /* by a cell's style number */
    bool from_1904;                    /* days count from then, as on old Macs */
    sayso_error damage;
} sy_workbook;

/* Returns the status of `book->damage`. */
sayso_status sy_workbook_read(sy_package *package, sy_workbook *book);
void sy_workbook_free(sy_workbook *book);

/* After the start of a string item or a cell at `depth`: appends the text of its runs, or its
 * value, without phonetic guides. False when it is longer than an article may be. */
bool sy_workbook_read_text(sy_xml *xml, uint32_t depth, sy_buffer *text);
/* False when there is no such string. */
bool sy_workbook_string(const sy_workbook *book, sy_slice index, sy_slice *string);
/* Appends a number to the 15 digits that a spreadsheet shows, or as an ISO date or time if the
 * cell's style shows it so. */
void sy_workbook_add_number(const sy_workbook *book, sy_slice number, uint64_t style,
                            sy_buffer *out);

#endif
