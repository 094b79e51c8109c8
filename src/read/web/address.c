#include "read/web/address.h"

static bool has_scheme(sy_slice address) {
    size_t at = 0;
    while (at < address.size && !strchr(":/?#", address.data[at]))
        at++;
    return at && at < address.size && address.data[at] == ':';
}

/* Back to just after the last slash before `end`, but no further than `root`. */
static size_t folder_size(const char *base, size_t root, size_t end) {
    while (end > root && base[end - 1] != '/')
        end--;
    return end;
}

/* How much of `base` stands before the reference, whose leading "../" are taken off. */
static size_t inherited_size(const char *base, const char *host, sy_slice *reference) {
    size_t root = (size_t)(host - base) + strcspn(host, "/?#"), path_end = strcspn(base, "?#");
    if (sy_slice_starts(*reference, "/"))
        return sy_slice_starts(*reference, "//") ? (size_t)(host - base) - strlen("//") : root;
    if (!reference->size || reference->data[0] == '#')
        return strcspn(base, "#");
    if (reference->data[0] == '?')
        return path_end;
    size_t size = folder_size(base, root, path_end);
    for (;;)
        if (sy_slice_take(reference, "../"))
            size = size > root + 1 ? folder_size(base, root, size - 1) : size;
        else if (!sy_slice_take(reference, "./"))
            return size;
}

const char *sy_address_resolve(sy_arena *arena, const char *base, sy_slice reference) {
    const char *slashes = base ? strstr(base, "://") : NULL;
    if (!slashes || has_scheme(reference))
        return sy_arena_text(arena, reference.data, reference.size);
    sy_buffer address = {0};
    size_t size = inherited_size(base, slashes + strlen("://"), &reference);
    sy_buffer_add(&address, base, size);
    if (reference.size && !strchr("/?#", reference.data[0]) && size && base[size - 1] != '/')
        sy_buffer_add_byte(&address, '/');
    sy_buffer_add(&address, reference.data, reference.size);
    arena->failed |= address.failed;
    const char *whole = sy_arena_string(arena, sy_buffer_string(&address));
    sy_buffer_free(&address);
    return whole;
}
