/* The paragraphs of a word processor's file, which turn out to be one draft or an export of many
 * articles. A format writes paragraphs here, and each article is cut off as its last line comes. */
#ifndef SY_PROSE_H
#define SY_PROSE_H

#include "read/common/color.h"
#include "read/exports/export.h"

typedef enum { SY_ROLE_BODY, SY_ROLE_HEADLINE, SY_ROLE_AUTHOR, SY_ROLE_DATE } sy_role;

/* How a paragraph is set. */
typedef struct {
    sy_role role;
    bool bold;          /* all of it */
    uint32_t font_size; /* the smallest in it, in half points; 0 for the usual size */
} sy_look;

enum { SY_OPENING_PARAGRAPHS = 4 };

/* Starts from zero. */
typedef struct {
    sy_record block; /* since the last article ended: its text, waivers, authors and date */
    sy_offsets bold; /* where wholly bold paragraphs start */
    struct {
        size_t start, size;
        sy_look look;
    } opening[SY_OPENING_PARAGRAPHS];
    size_t paragraph_count, paragraph_start;
    bool in_paragraph;
    sy_look look; /* of the open paragraph */
    sy_color paper;
    uint32_t art_under_story, art_under_boxes; /* for how many more paragraphs */
    /* Wrapped text that was pasted in has a paragraph for each line, and empty ones between. */
    sy_offsets tight; /* where paragraphs start that have no empty one above them */
    bool after_text, has_long_paragraph, has_broken_sentence;
    sy_buffer boxes;   /* the text of text boxes, with a NUL after each paragraph */
    sy_buffer scratch; /* for the format; it is checked and freed with the rest */
    uint64_t line;     /* where the block starts, in a text file */

    sy_export_kind kind;
    bool only_export; /* a file that is no export is an error, not a draft */
    bool only_draft;  /* a line that would end an article stood in what is no export */
    bool complete, ended;
    sy_export_counts counts;
} sy_prose;

void sy_prose_add(sy_prose *prose, sy_slice text);
void sy_prose_end_paragraph(sy_prose *prose, sy_role role);
/* Takes back what was added since the last paragraph ended. */
void sy_prose_drop_paragraph(sy_prose *prose);
/* For a text file: a line as it stands, in place of the calls above. */
void sy_prose_add_line(sy_prose *prose, sy_slice line);
/* Text boxes go after the story, unless they only repeat it. */
void sy_prose_add_box(sy_prose *prose, sy_slice text);
void sy_prose_end_box_paragraph(sy_prose *prose);
/* Tells of a picture or a shape. Where it stands on the page is not worked out, so if it is dark,
 * white text is read in the next few paragraphs' boxes that have no fill, and in those paragraphs
 * if it is behind them. */
void sy_prose_add_art(sy_prose *prose, sy_color fill, bool behind_story);
/* Where the text that is added next will stand. */
size_t sy_prose_offset(const sy_prose *prose);

/* Reads on a little, ending at most one paragraph. SY_STEP_ARTICLE means that there is more. */
typedef sy_step sy_prose_source(sy_input *input, void *state);

/* A format's `next`. */
sy_step sy_prose_next(sy_input *input, sy_prose *prose, sy_prose_source *source, void *state,
                      sy_record *record);
void sy_prose_free(sy_prose *prose);

/* Takes the authors from a paragraph such as "By Ana Ruiz" under a draft's headline. */
void sy_draft_offer_byline(sy_record *record, sy_slice paragraph);

#endif
