/* Files built into the binary: see sayso_embed in cmake/embed.cmake. */
#ifndef SY_ASSET_H
#define SY_ASSET_H

#include <stddef.h>

/* Declares `name`, the file's bytes and a NUL, and `name##_size`, which leaves the NUL out. */
#define SY_ASSET(name)                                                                             \
    extern const char name[];                                                                      \
    extern const size_t name##_size

#endif
