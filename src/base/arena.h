/* Memory that is handed out piece by piece and freed at once. */
#ifndef SY_ARENA_H
#define SY_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SY_CACHE_LINE = 64 };

typedef struct sy_arena_block sy_arena_block;

/* Starts from zero. `failed` stays set once an allocation fails, so a stage may just stop
 * early and leave the one check to its caller. */
typedef struct {
    sy_arena_block *block;
    size_t used;
    bool failed;
} sy_arena;

/* Zeroed and aligned for any type. NULL only on failure, also for a count of 0. */
void *sy_arena_alloc(sy_arena *arena, size_t count, size_t item_size);
/* Not zeroed, so that pages cost nothing until they are used, and aligned to a cache line. */
void *sy_arena_scratch(sy_arena *arena, size_t count, size_t item_size);
void *sy_arena_copy(sy_arena *arena, const void *items, size_t count, size_t item_size);
/* A copy that ends in NUL. */
char *sy_arena_text(sy_arena *arena, const char *text, size_t size);
/* NULL gives NULL. */
char *sy_arena_string(sy_arena *arena, const char *string);
void sy_arena_free(sy_arena *arena);

#define SY_NEW(arena, type, count) ((type *)sy_arena_alloc((arena), (count), sizeof(type)))
#define SY_SCRATCH(arena, type, count) ((type *)sy_arena_scratch((arena), (count), sizeof(type)))
#define SY_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SY_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SY_MAX(a, b) ((a) > (b) ? (a) : (b))

/* A growing array in an arena. Starts from zero. */
#define SY_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Appends to a SY_LIST, which may move its items. False when memory ran out. */
#define SY_PUSH(arena, list, ...)                                                                  \
    (((list).count < (list).capacity ||                                                            \
      sy_list_grow((arena), &(list).items, &(list).capacity, sizeof *(list).items))                \
         ? ((list).items[(list).count++] = (__VA_ARGS__), true)                                    \
         : false)

bool sy_list_grow(sy_arena *arena, void *items_address, uint32_t *capacity, size_t item_size);

#endif
