#include "read/web/message.h"

#include "base/arena.h"

bool sy_message_head(sy_slice *rest, sy_slice *head) {
    size_t limit = SY_MIN(rest->size, (size_t)SY_MAX_HEADER_BYTES);
    for (size_t at = 0; at < limit;) {
        const char *end = memchr(rest->data + at, '\n', limit - at);
        if (!end)
            break;
        size_t size = (size_t)(end - rest->data) - at;
        at += size + 1;
        if (!size || (size == 1 && end[-1] == '\r')) {
            *head = (sy_slice){rest->data, at};
            *rest = sy_slice_from(*rest, at);
            return true;
        }
    }
    return false;
}

sy_slice sy_message_header(sy_slice head, const char *name) {
    for (sy_slice value; sy_slice_line(&head, &value);) {
        if (!sy_slice_take(&value, name) || !sy_slice_take(&value, ":"))
            continue;
        for (sy_slice more; head.size && (head.data[0] == ' ' || head.data[0] == '\t') &&
                            sy_slice_line(&head, &more);)
            value.size = (size_t)(more.data - value.data) + more.size;
        return sy_slice_trim(value);
    }
    return sy_slice_of("");
}

sy_slice sy_message_parameter(sy_slice header, const char *name) {
    for (const char *found; (found = sy_slice_find(header, name));) {
        header = sy_slice_trim(sy_slice_from(header, (size_t)(found - header.data) + strlen(name)));
        if (!sy_slice_take(&header, "="))
            continue;
        header = sy_slice_trim(header);
        const char *ends = sy_slice_take(&header, "\"")  ? "\""
                           : sy_slice_take(&header, "'") ? "'"
                                                         : "; \t\r\n";
        size_t size = 0;
        while (size < header.size && !strchr(ends, header.data[size]))
            size++;
        return (sy_slice){header.data, size};
    }
    return sy_slice_of("");
}
