#include "base/url.h"

#include <string.h>

#include "base/hash.h"

uint64_t sy_url_key(const char *url) {
    if (!url || !*url)
        return 0;
    const char *scheme = strstr(url, "://");
    url = scheme ? scheme + 3 : url;
    url += strncmp(url, "www.", 4) ? 0 : 4;
    size_t size = strcspn(url, "?#");
    const char *rest = url + size;
    uint64_t hash = sy_hash_bytes(SY_HASH_START, url, size);
    uint64_t bare = sy_hash_bytes(SY_HASH_START, url, size - (size && rest[-1] == '/'));
    char separator = '?';
    for (; *rest && *rest != '#'; rest += size) {
        size = strcspn(++rest, "&#");
        if (!strncmp(rest, "utm_", 4))
            continue;
        hash = sy_hash_step(hash, (unsigned char)separator);
        bare = sy_hash_bytes(hash, rest, size - (size && rest[size - 1] == '/'));
        hash = sy_hash_bytes(hash, rest, size);
        separator = '&';
    }
    return bare;
}
