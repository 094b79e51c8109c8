/* Wrapped and coloured text for a terminal. */
#ifndef SY_PAGE_H
#define SY_PAGE_H

#include "base/buffer.h"

typedef enum {
    SY_STYLE_PLAIN,
    SY_STYLE_BOLD,
    SY_STYLE_DIM,
    SY_STYLE_RED,
    SY_STYLE_GREEN,
    SY_STYLE_YELLOW,
    SY_STYLE_BLUE,
    SY_STYLE_MAGENTA,
    SY_STYLE_CYAN
} sy_style;

/* Set `width` and `color`, and start the rest from zero. */
typedef struct {
    sy_buffer out;
    uint32_t width; /* 0 never wraps */
    bool color;

    sy_buffer scratch;
    uint32_t column, hang;
    bool blank_due, started;
    size_t word_byte; /* the last word, which a later piece may lengthen past the margin */
    uint32_t word_column;
} sy_page;

/* Begins a paragraph `indent` columns in, whose further lines start `hang` columns in. */
void sy_page_begin(sy_page *page, uint32_t indent, uint32_t hang);
/* Adds text, made safe as by sy_terminal_text, and wraps it at blanks. */
void sy_page_text(sy_page *page, sy_style style, const char *text, size_t size);
/* NULL adds nothing. */
void sy_page_string(sy_page *page, sy_style style, const char *string);
/* Not for %f or %g: see sy_buffer_format. */
void sy_page_format(sy_page *page, sy_style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Moves on to `column`, or by one blank where the line has reached it. */
void sy_page_tab(sy_page *page, uint32_t column);
/* Ends the line. Twice gives an empty one. */
void sy_page_end(sy_page *page);
void sy_page_free(sy_page *page);

/* The columns that text takes on a terminal. */
size_t sy_columns(const char *text, size_t size);

#endif
