#include "support.h"

#include <stdatomic.h>

static atomic_long allowance = -1;
static atomic_bool failed;

void fail_allocation_after(long count) {
    failed = false;
    allowance = count;
}

bool allocation_failed(void) {
    allowance = -1;
    return atomic_exchange(&failed, false);
}

static bool fails_now(void) {
    if (allowance < 0 || allowance-- != 0)
        return false;
    failed = true;
    return true;
}

/* The linker's --wrap fixes these names. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) { return fails_now() ? NULL : __real_malloc(size); }

void *__wrap_calloc(size_t count, size_t size) {
    return fails_now() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return fails_now() ? NULL : __real_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */
