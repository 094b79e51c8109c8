/* The elements that are open where HTML's tags come a few at a time, as in Markdown, and whether
 * their colours or a style sheet hide the text. */
#ifndef SY_OPEN_TAGS_H
#define SY_OPEN_TAGS_H

#include "read/common/format.h"
#include "read/web/css.h"

enum { SY_MOST_OPEN_TAGS = 32 };

/* Starts from zero. The caller checks and frees `sheets.arena`. */
typedef struct {
    sy_html_node nodes[SY_MOST_OPEN_TAGS + 1]; /* by depth, each inside the one before */
    struct {
        sy_html_pair attributes[SY_ATTRIBUTE_COUNT];
        sy_colors colors;
        bool hidden;
    } of[SY_MOST_OPEN_TAGS + 1];
    uint32_t depth;
    sy_html sheets;
    sy_css_rules rules;
} sy_open_tags;

/* Follows the tags of `html`, which must outlive them. Appends all but the text that they hide to
 * `shown`, unless that is NULL. */
void sy_open_tags_follow(sy_open_tags *tags, sy_input *input, sy_slice html, sy_buffer *shown);
bool sy_open_tags_hide(const sy_open_tags *tags);

#endif
