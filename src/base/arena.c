#include "base/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SY_SANITIZED
#endif
#endif

/* Under a sanitizer each piece is its own block, so that an overrun is seen. */
#if defined(__SANITIZE_ADDRESS__) || defined(SY_SANITIZED)
enum { BLOCK_BYTES = 0 };
#else
enum { BLOCK_BYTES = 64 * 1024 };
#endif

struct sy_arena_block {
    sy_arena_block *previous;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
};

static void *fail(sy_arena *arena) {
    arena->failed = true;
    return NULL;
}

static void *take(sy_arena *arena, size_t count, size_t item_size, bool zeroed) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        return fail(arena);
    size_t start = (arena->used + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (arena->block && start + size <= arena->block->size) {
        arena->used = start + size;
        return memset(arena->block->bytes + start, 0, zeroed ? size : 0);
    }
    bool alone = size > BLOCK_BYTES / 4 || !BLOCK_BYTES;
    size_t capacity = alone ? size : BLOCK_BYTES;
    /* Unlike memset, calloc leaves fresh pages untouched. */
    sy_arena_block *block =
        alone && zeroed ? calloc(1, sizeof *block + size) : malloc(sizeof *block + capacity);
    if (!block)
        return fail(arena);
    block->size = capacity;
    if (alone && arena->block) { /* keep filling the current block */
        block->previous = arena->block->previous;
        arena->block->previous = block;
    } else {
        block->previous = arena->block;
        arena->block = block;
        arena->used = size;
    }
    return memset(block->bytes, 0, zeroed && !alone ? size : 0);
}

void *sy_arena_alloc(sy_arena *arena, size_t count, size_t item_size) {
    return take(arena, count, item_size, true);
}

void *sy_arena_scratch(sy_arena *arena, size_t count, size_t item_size) {
    char *items = take(arena, count + SY_CACHE_LINE / item_size + 1, item_size, false);
    return items ? items + -(uintptr_t)items % SY_CACHE_LINE : NULL;
}

void *sy_arena_copy(sy_arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = take(arena, count, item_size, false);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

char *sy_arena_text(sy_arena *arena, const char *text, size_t size) {
    char *copy = take(arena, size + 1, 1, false);
    if (!copy)
        return NULL;
    if (size)
        memcpy(copy, text, size);
    copy[size] = '\0';
    return copy;
}

char *sy_arena_string(sy_arena *arena, const char *string) {
    return string ? sy_arena_text(arena, string, strlen(string)) : NULL;
}

void sy_arena_free(sy_arena *arena) {
    for (sy_arena_block *block = arena->block, *previous; block; block = previous) {
        previous = block->previous;
        free(block);
    }
    *arena = (sy_arena){0};
}

bool sy_list_grow(sy_arena *arena, void *items_address, uint32_t *capacity, size_t item_size) {
    if (*capacity > UINT32_MAX / 2)
        return fail(arena);
    uint32_t larger = *capacity ? *capacity * 2 : 4;
    void *old, *items = take(arena, larger, item_size, false);
    if (!items)
        return false;
    memcpy(&old, items_address, sizeof old);
    if (*capacity)
        memcpy(items, old, *capacity * item_size);
    memcpy(items_address, &items, sizeof items);
    *capacity = larger;
    return true;
}
