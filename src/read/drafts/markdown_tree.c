#include "read/drafts/markdown_tree.h"

#include <cmark-gfm-core-extensions.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdalign.h>

#include "base/arena.h"
#include "read/io/limit.h"

typedef struct {
    jmp_buf escape;
    sy_arena arena;
    size_t total;
    sayso_status status;
} session;

/* cmark-gfm changes global tables as it parses, and its allocator takes no context, so one call
 * runs at a time. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static session *running;

typedef struct {
    alignas(max_align_t) size_t size;
} header;

static void *allocate(size_t count, size_t item_size) {
    size_t size;
    bool allowed = !__builtin_mul_overflow(count, item_size, &size) &&
                   size <= SY_MAX_MARKDOWN_TREE_BYTES &&
                   (running->total += size + sizeof(header)) <= SY_MAX_MARKDOWN_TREE_BYTES;
    header *block = allowed ? sy_arena_alloc(&running->arena, 1, sizeof *block + size) : NULL;
    if (!block) {
        running->status = allowed ? SAYSO_ERROR_MEMORY : SAYSO_ERROR_LIMIT;
        longjmp(running->escape, 1);
    }
    block->size = size;
    return block + 1;
}

static void *reallocate(void *old, size_t size) {
    size_t old_size = old ? ((header *)old)[-1].size : 0;
    if (old && size <= old_size)
        return old;
    void *larger = allocate(1, size);
    return old ? memcpy(larger, old, old_size) : larger;
}

static void release(void *block) { (void)block; }

static void run(session *current, sy_slice source, void (*visit)(cmark_node *, void *),
                void *context) {
    cmark_mem memory = {allocate, reallocate, release};
    if (setjmp(current->escape))
        return;
    cmark_parser *parser = cmark_parser_new_with_mem(CMARK_OPT_FOOTNOTES, &memory);
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("strikethrough"));
    cmark_parser_feed(parser, source.data, source.size);
    visit(cmark_parser_finish(parser), context);
}

/* At each link, cmark-gfm goes back over all the paragraph's brackets that are still open. */
static bool opens_too_many_brackets(sy_slice source) {
    size_t open = 0;
    for (size_t at = 0; at < source.size && open <= SY_MAX_NESTING; at++) {
        char byte = source.data[at];
        open = byte == '\n' && at && source.data[at - 1] == '\n'
                   ? 0
                   : open + (byte == '[') - (byte == ']' && open);
        at += byte == '\\';
    }
    return open > SY_MAX_NESTING;
}

sayso_status sy_markdown_parse(sy_slice source, void (*visit)(cmark_node *root, void *context),
                               void *context) {
    if (opens_too_many_brackets(source))
        return SAYSO_ERROR_LIMIT;
    session current = {0};
    pthread_mutex_lock(&lock);
    running = &current;
    run(&current, source, visit, context);
    running = NULL;
    pthread_mutex_unlock(&lock);
    sy_arena_free(&current.arena);
    return current.status;
}
