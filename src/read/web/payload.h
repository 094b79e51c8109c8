/* The body of an HTTP response, as a crawler stored it. */
#ifndef SY_PAYLOAD_H
#define SY_PAYLOAD_H

#include "base/slice.h"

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
