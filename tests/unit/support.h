/* What every C test needs: cmocka, and allocations that fail on demand. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Lets `count` of the project's allocations succeed and fails the next one. */
void fail_allocation_after(long count);

/* Whether that failure has happened. Allocations succeed again after this call. */
bool allocation_failed(void);

#endif
