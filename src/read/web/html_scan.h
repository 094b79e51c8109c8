/* Finds the tags of HTML in one linear pass, for what must be known before it is parsed. */
#ifndef SY_HTML_SCAN_H
#define SY_HTML_SCAN_H

#include <gumbo.h>

#include "base/slice.h"

typedef enum {
    SY_HTML_TEXT,
    SY_HTML_START,
    SY_HTML_END,
    SY_HTML_COMMENT, /* also a doctype or a processing instruction */
    SY_HTML_CUT      /* a tag that the source ends in */
} sy_html_token_kind;

typedef struct {
    sy_html_token_kind kind;
    GumboTag tag;
    sy_slice name, attributes;
    sy_slice text; /* also of a comment, and of an element such as <script> that holds no tags */
    bool self_closing;
} sy_html_token;

/* Takes the next token off `*rest`. An element that holds no tags is one token. */
bool sy_html_next_token(sy_slice *rest, sy_html_token *token);
/* Takes the next attribute off a token's. Its value is as it was written. */
bool sy_html_next_attribute(sy_slice *rest, sy_slice *name, sy_slice *value);
/* `data` is NULL when the tag has no such attribute. */
sy_slice sy_html_token_attribute(const sy_html_token *token, const char *name);

#endif
