/* A word processor's named styles, as far as they hide text, change it or mark a headline. */
#ifndef SY_STYLES_H
#define SY_STYLES_H

#include "base/map.h"
#include "read/common/fonts.h"

#include "read/drafts/prose.h"

typedef enum { SY_INHERITED, SY_OFF, SY_ON } sy_switch;

typedef enum {
    SY_SCRIPT_INHERITED,
    SY_SCRIPT_LEVEL,
    SY_SCRIPT_RAISED,
    SY_SCRIPT_LOWERED
} sy_script;

/* Text that is moved up by this many half points is a superscript. Converters nudge it by less. */
enum { SY_LEAST_RAISE = 5 };

typedef struct {
    sy_role role;
    sy_font font;
    sy_script script;
    sy_switch hidden, struck, bold;
    sy_switch behind_story; /* of an ODT's shape */
    uint32_t dark_parts;    /* of a DOCX's table, as sy_table_part bits */
    sy_colors colors;
    uint32_t font_size; /* in half points; 0 is inherited */
    uint64_t parent;    /* the sy_style_key of the style it is based on, or 0 */
} sy_style;

/* Starts from zero. */
typedef struct {
    sy_arena arena;
    SY_LIST(sy_style) list;
    sy_map indices;
    bool too_many;
} sy_styles;

/* 0 for NULL. `family` keeps apart styles that share a name. */
uint64_t sy_style_key(const char *family, const char *id);
sy_role sy_style_role(const char *name);
void sy_styles_add(sy_styles *styles, uint64_t key, sy_style style);
/* Fills what `style` leaves open from `base`. */
sy_style sy_style_over(sy_style style, sy_style base);
/* The same for styles of two kinds, such as a run's and its paragraph's: the first cannot bring
 * back what the second hides. */
sy_style sy_style_within(sy_style style, sy_style outer);
/* The same from the named style and those that it is based on. */
sy_style sy_styles_resolve(const sy_styles *styles, uint64_t key);
/* Gives SY_STEP_FAILED if some styles could not be kept, since they might hide text. */
sy_step sy_styles_check(const sy_styles *styles, sy_input *input);

/* The text as a reader sees it, with symbols and superscripts as characters of their own. It is
 * put in `shown`, which still holds the text before it. */
sy_slice sy_style_render(sy_style style, sy_slice text, sy_buffer *shown);

/* Whether a reader would see the text, were it added next. */
bool sy_prose_shows(const sy_prose *prose, sy_style style, sy_slice text, bool in_box);
/* Adds a run that shows, and gives it as it was added. */
sy_slice sy_prose_add_run(sy_prose *prose, sy_style style, sy_slice text, bool in_box);

#endif
