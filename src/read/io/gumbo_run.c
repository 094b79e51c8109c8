/* Gumbo does not check its allocations and has no limits, so its allocator has both. Everything
 * that it holds is in the arena, which makes it safe to jump out of it. */
#include "read/io/gumbo_run.h"

#include <time.h>

#include "read/io/limit.h"

enum {
    ROOM_BYTES = 128 * 1024,
    BASE_BUDGET = 16 * SY_MIB,
    BUDGET_PER_BYTE = 8,
    BUDGET_PER_TAG = 512,
    BUDGET_PER_SECOND = 160 * SY_MIB
};

static double thread_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static _Noreturn void give_up(sy_gumbo_run *run, sayso_status status) {
    run->status = status;
    longjmp(run->escape, 1);
}

/* Every tag allocates, so this also comes by often enough to watch the clock. */
static void add_room(sy_gumbo_run *run, size_t size) {
    double now = thread_seconds();
    if (!run->arena.block)
        run->deadline = now + 1 + (double)run->budget / BUDGET_PER_SECOND;
    run->room_size = SY_MAX(size, (size_t)ROOM_BYTES);
    if (run->room_size > run->budget || now > run->deadline)
        give_up(run, SAYSO_ERROR_LIMIT);
    run->budget -= run->room_size;
    if (!(run->room = SY_NEW(&run->arena, char, run->room_size)))
        give_up(run, SAYSO_ERROR_MEMORY);
}

static void *allocate(void *context, size_t size) {
    sy_gumbo_run *run = context;
    size = (size + alignof(void *) - 1) & ~(alignof(void *) - 1);
    if (size > run->room_size)
        add_room(run, size);
    run->room += size;
    run->room_size -= size;
    return run->room - size;
}

static void leave_allocated(void *context, void *memory) { (void)context, (void)memory; }

sayso_status sy_gumbo_parse(sy_gumbo_run *run, sy_slice markup, size_t tags,
                            const GumboNode **body) {
    run->arena = (sy_arena){0};
    run->room = run->first_room;
    run->room_size = sizeof run->first_room;
    run->budget = BASE_BUDGET + BUDGET_PER_BYTE * markup.size + BUDGET_PER_TAG * tags;
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = leave_allocated;
    options.userdata = run;
    options.max_errors = 0;
    if (setjmp(run->escape))
        return run->status;
    const GumboOutput *output = gumbo_parse_with_options(&options, markup.data, markup.size);
    const GumboVector *parts = &output->root->v.element.children;
    *body = parts->data[parts->length - 1];
    return SAYSO_OK;
}
