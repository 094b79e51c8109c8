/* Telling when two web addresses are the same page. */
#ifndef SY_URL_H
#define SY_URL_H

#include <stdint.h>

/* A hash of the address without its scheme, "www.", fragment, campaign parameters and closing
 * slash; 0 for NULL or "". Archives store it, so it never changes. */
uint64_t sy_url_key(const char *url);

#endif
