/* The rest of a story that is hidden behind "Read more". */
#ifndef SY_HTML_FOLDS_H
#define SY_HTML_FOLDS_H

#include "read/web/class_words.h"

/* For a tree that has its other marks. */
void sy_html_unfold(sy_html *html, sy_class_words *list);

#endif
