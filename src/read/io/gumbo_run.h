/* Runs Gumbo, the HTML parser, within a budget of memory and time. */
#ifndef SY_GUMBO_RUN_H
#define SY_GUMBO_RUN_H

#include <gumbo.h>
#include <setjmp.h>
#include <stdalign.h>

#include "base/arena.h"
#include "base/slice.h"
#include "sayso.h"

typedef struct {
    sy_arena arena; /* holds the tree: free it also after a failure */
    char *room;
    size_t room_size, budget;
    double deadline;
    sayso_status status;
    jmp_buf escape;
    alignas(void *) char first_room[4096]; /* enough that a few words need no allocation */
} sy_gumbo_run;

/* Parses `markup`, which has `tags` tags, and gives its <body>. SAYSO_ERROR_LIMIT means that it
 * took many times the memory or the time that markup of its size needs. */
sayso_status sy_gumbo_parse(sy_gumbo_run *run, sy_slice markup, size_t tags,
                            const GumboNode **body);

#endif
