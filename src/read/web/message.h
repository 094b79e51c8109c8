/* Headers, as WARC, HTTP and MIME all write them. */
#ifndef SY_MESSAGE_H
#define SY_MESSAGE_H

#include "base/slice.h"

enum { SY_MAX_HEADER_BYTES = 256 * 1024 };

/* Takes the lines up to and with the first blank one off `*rest`. False when there is none within
 * SY_MAX_HEADER_BYTES. */
bool sy_message_head(sy_slice *rest, sy_slice *head);
/* The value of a header, with any lines that continue it. Empty when there is none. */
sy_slice sy_message_header(sy_slice head, const char *name);
/* The value of `name` in a header such as `text/html; charset="utf-8"`. Empty when there is none.
 */
sy_slice sy_message_parameter(sy_slice header, const char *name);

#endif
