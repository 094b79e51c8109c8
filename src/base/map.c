#include "base/map.h"

static sy_map_slot *find(const sy_map *map, uint64_t key) {
    uint32_t mask = map->capacity - 1;
    uint32_t at = (uint32_t)((key * UINT64_C(0x9E3779B97F4A7C15)) >> 32) & mask;
    while (map->slots[at].used && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

int32_t sy_map_get(const sy_map *map, uint64_t key, int32_t missing) {
    const sy_map_slot *slot = map->capacity ? find(map, key) : NULL;
    return slot && slot->used ? slot->value : missing;
}

static bool grow(sy_arena *arena, sy_map *map) {
    sy_map larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 4 : 16};
    larger.slots = SY_NEW(arena, sy_map_slot, larger.capacity);
    if (!larger.slots)
        return false;
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->slots[i].used)
            *find(&larger, map->slots[i].key) = map->slots[i];
    *map = larger;
    return true;
}

bool sy_map_put(sy_arena *arena, sy_map *map, uint64_t key, int32_t value) {
    if (map->count >= map->capacity / 2 && !grow(arena, map))
        return false;
    sy_map_slot *slot = find(map, key);
    map->count += !slot->used;
    *slot = (sy_map_slot){key, value, true};
    return true;
}
