/* Web addresses that are relative to another. */
#ifndef SY_ADDRESS_H
#define SY_ADDRESS_H

#include "base/arena.h"
#include "base/slice.h"

/* `reference` resolved against `base`, which may be NULL, as RFC 3986 does it. In the arena. */
const char *sy_address_resolve(sy_arena *arena, const char *base, sy_slice reference);

#endif
