/* The formatting of RTF text: its groups, and the fonts, colours and styles that they name. */
#ifndef SY_RTF_FORMAT_H
#define SY_RTF_FORMAT_H

#include "read/drafts/rtf_words.h"
#include "read/drafts/styles.h"

typedef enum {
    SY_TO_STORY,
    SY_TO_BOX,
    SY_TO_NOWHERE,
    SY_TO_NOTE, /* nowhere, but counted */
    SY_TO_COMMENT,
    SY_TO_FIELD,
    SY_TO_FONTS,
    SY_TO_COLORS,
    SY_TO_MAC_COLORS,
    SY_TO_STYLES,
    SY_TO_SHAPE,
    SY_TO_OLD_READERS
} sy_rtf_destination;

typedef struct {
    sy_rtf_destination destination;
    sy_style style;                     /* as set directly */
    sy_style named[SY_RTF_STYLE_KINDS]; /* as its named styles have it */
    int32_t number;                     /* of the font or style that is being defined */
    sy_color paragraph_shading;
    uint32_t table_depth;
    bool deleted, raised, is_paper;
    bool result_given;      /* in a field whose code was enough to show it */
    uint32_t fallback_size; /* characters after \u that repeat it for old readers */
    uint32_t code_page;     /* of the font; 0 for the document's */
} sy_rtf_group;

/* Starts from zero. */
typedef struct {
    sy_styles styles;
    sy_map fonts, pages; /* the sy_font and the code page of each font */
    uint32_t code_page;  /* of the document; 0 is Western */
    int32_t default_font;
    sy_map colors;
    sy_color next_color; /* that is being defined */
    int32_t mac_color;   /* the number of the one that is being described again */
    bool from_mac;
} sy_rtf_tables;

enum { SY_RTF_MOST_CELLS = 64 }; /* Word allows 63 */

typedef struct {
    sy_color shading;
    bool covered; /* by a neighbour that it is merged with */
} sy_rtf_cell;

/* The open row of a table. Starts from zero. */
typedef struct {
    sy_rtf_cell cells[SY_RTF_MOST_CELLS];
    uint32_t defined, ended; /* how many of them */
} sy_rtf_row;

/* The latest shape. Its properties come as text: a name, and then a value. */
typedef struct {
    sy_color fill;
    bool unfilled, behind_story;
    enum { SY_RTF_OTHER, SY_RTF_FILL_COLOR, SY_RTF_FILL_TYPE, SY_RTF_FILLED } property;
} sy_rtf_shape;

void sy_rtf_follow_row(sy_rtf_row *row, const sy_rtf_tables *tables, sy_rtf_word word,
                       int32_t number);
/* The cell that the group's text is in. */
sy_rtf_cell sy_rtf_open_cell(const sy_rtf_row *row, const sy_rtf_group *group);
void sy_rtf_follow_shape(sy_rtf_shape *shape, sy_slice text);

/* Obeys a word that sets or defines formatting in `group`, which is inside `outer`. */
void sy_rtf_set_format(sy_rtf_tables *tables, sy_rtf_group *group, const sy_rtf_group *outer,
                       sy_rtf_word word, int32_t number);
void sy_rtf_name_font(sy_rtf_tables *tables, const sy_rtf_group *group, const char *name);
void sy_rtf_define_color(sy_rtf_tables *tables);
void sy_rtf_define_style(sy_rtf_tables *tables, const sy_rtf_group *group);
/* Gives `group` the default font and paragraph style, once the tables have them. */
void sy_rtf_use_defaults(const sy_rtf_tables *tables, sy_rtf_group *group);

/* How text in the group looks. */
sy_style sy_rtf_style(const sy_rtf_group *group);

#endif
