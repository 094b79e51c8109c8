/* Reading one web page: what it says about itself, and which of its text is the story. */
#ifndef SY_PAGE_H
#define SY_PAGE_H

#include "read/common/format.h"
#include "read/common/sentence.h"
#include "read/web/html.h"

/* Starts from zero. All but the blocks' text is in the tree's arena. */
typedef struct {
    sy_html html;
    sy_blocks blocks;
    sy_slice title, stated_url;
    sy_slice stated_body; /* JSON-LD's articleBody */
    bool paywalled;
    uint32_t headline; /* the element that shows the title; 0 for none */
    uint32_t root;     /* the element that holds the story */
} sy_page;

/* Parses a page in UTF-8 and splits its text. Close it also after a failure. */
sayso_status sy_page_open(sy_page *page, sy_slice source, sayso_error *error);
/* Fills `record`. Fields that are set already stay. A page with no story leaves the text empty. */
sayso_status sy_page_read(sy_page *page, sy_record *record, sayso_error *error);
void sy_page_close(sy_page *page);

/* ---- The steps, in order. Each leaves a failed allocation in the tree's arena. ---- */

void sy_page_read_linked_data(sy_page *page, sy_record *record);
/* From <meta> tags and the headline. */
void sy_page_read_meta(sy_page *page, sy_record *record);
/* Sets the root, and keeps the blocks in it that may be the story. */
void sy_page_find_body(sy_page *page);
/* Stops keeping boxes of pictures, links and controls inside the story. */
void sy_page_drop_boxes(sy_page *page);
/* Stops keeping links, notices and other furniture inside the story. */
void sy_page_clean_body(sy_page *page);
/* The authors and date that the page shows beside the story, where nothing else gave them. */
void sy_page_read_byline(sy_page *page, sy_record *record);

/* Whether it is a short line that is mostly a byline, a date, a button or the like. */
bool sy_block_is_label(const sy_block *block);
/* Whether it ends in an ellipsis, as the opening of a longer story does. */
bool sy_trails_off(sy_slice text);
/* Sets the date, unless the text is no date. */
void sy_page_offer_date(sy_record *record, sy_slice text);
/* Adds the authors, unless the text is an address or a number. */
void sy_page_offer_byline(sy_record *record, sy_slice byline);

#endif
