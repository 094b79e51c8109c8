/* Headers and encoded payloads, as WARC, HTTP and MIME all write them. */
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

typedef enum {
    SY_PAYLOAD_WHOLE,
    SY_PAYLOAD_CUT, /* it ends early or is damaged; what came before is there */
    SY_PAYLOAD_TOO_LARGE,
    SY_PAYLOAD_UNKNOWN /* compressed in a way that is not read here */
} sy_payload_status;

/* Undoes HTTP's chunks and compression, as far as the bytes really have them. Afterwards
 * `*payload` may point into either buffer, and the caller checks both for failure. */
sy_payload_status sy_payload_decode(sy_slice head, sy_slice *payload, sy_buffer scratch[2]);

#endif
