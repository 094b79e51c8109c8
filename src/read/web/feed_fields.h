/* The elements of a feed and of its items, in each dialect. */
#ifndef SY_FEED_FIELDS_H
#define SY_FEED_FIELDS_H

#include "base/map.h"
#include "read/web/versions.h"

typedef struct {
    const char *left_out; /* the reason */
    const char *local_date, *updated, *guid_link;
    const char *base, *source_author;
    bool atom;
} sy_feed_notes;

typedef struct {
    sy_xml *xml;
    sy_versions versions;
    sy_feed_notes notes;
    sy_buffer scratch, markup;
    sy_buffer content, summary; /* the item's, as HTML */
    sy_arena arena;
    const char *title, *author, *base; /* the feed's own */
    SY_LIST(const char *) names;
    sy_map logins; /* to indices of `names` */
    sy_map seen;   /* the ids so far */
    bool wordpress;
} sy_feed;

/* After the start of an element that is no item. */
void sy_feed_read_own_field(sy_feed *self, const sy_xml_event *event);
/* After an item's start: fills the record's fields, `notes`, `content` and `summary`. */
void sy_feed_read_item(sy_feed *self, const sy_input *input, const sy_xml_event *start,
                       sy_record *record);

#endif
