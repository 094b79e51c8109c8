/* 64-bit hashes. Models and archives store them, so their values never change. */
#ifndef SY_HASH_H
#define SY_HASH_H

#include <stddef.h>
#include <stdint.h>

#define SY_HASH_START UINT64_C(0xCBF29CE484222325)

/* One step of FNV-1a. */
static inline uint64_t sy_hash_step(uint64_t hash, uint32_t value) {
    return (hash ^ value) * UINT64_C(0x100000001B3);
}

static inline uint64_t sy_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = sy_hash_step(hash, ((const unsigned char *)bytes)[i]);
    return hash;
}

/* Joins two hashes in order, and spreads the result over every bit. */
static inline uint64_t sy_hash_join(uint64_t first, uint64_t second) {
    uint64_t hash = (first ^ first >> 29) * UINT64_C(0x9E3779B97F4A7C15) + second;
    hash = (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 32;
}

#endif
