/* A hash table from 64-bit hashes to numbers, in an arena. */
#ifndef SY_MAP_H
#define SY_MAP_H

#include "base/arena.h"

typedef struct {
    uint64_t key;
    int32_t value;
    bool used;
} sy_map_slot;

/* Starts from zero. */
typedef struct {
    sy_map_slot *slots;
    uint32_t count, capacity;
} sy_map;

int32_t sy_map_get(const sy_map *map, uint64_t key, int32_t missing);
/* Adds or replaces. False when memory ran out. */
bool sy_map_put(sy_arena *arena, sy_map *map, uint64_t key, int32_t value);

#endif
