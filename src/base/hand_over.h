/* Giving what was written in a buffer to a caller of the public interface. */
#ifndef SY_HAND_OVER_H
#define SY_HAND_OVER_H

#include "base/buffer.h"
#include "base/error.h"

/* `*bytes` ends in a NUL, and is the caller's to free(). The buffer is left empty either way. */
static inline sayso_status sy_buffer_hand_over(sy_buffer *out, char **bytes, size_t *size,
                                               sayso_error *error) {
    if (!sy_buffer_reserve(out, 0))
        sy_buffer_free(out);
    *bytes = out->data;
    *size = out->size;
    *out = (sy_buffer){0};
    return *bytes ? SAYSO_OK : sy_out_of_memory(error);
}

#endif
