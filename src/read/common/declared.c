#include "read/common/declared.h"

#include "read/io/charset.h"

bool sy_charset_label(sy_slice name, char label[SY_CHARSET_LABEL_BYTES]) {
    name = sy_slice_trim(name);
    if (!name.size || name.size >= SY_CHARSET_LABEL_BYTES)
        return false;
    memcpy(label, name.data, name.size);
    label[name.size] = '\0';
    return sy_charset_known(label);
}

bool sy_charset_declared(sy_slice name, char label[SY_CHARSET_LABEL_BYTES]) {
    bool wide = sy_slice_starts(name, "utf-16") || sy_slice_starts(name, "utf-32") ||
                sy_slice_among(name, "unicode|ucs-2");
    return sy_charset_label(wide ? sy_slice_of("UTF-8") : name, label);
}

sy_slice sy_xml_encoding(sy_slice head) {
    head = sy_slice_trim(head);
    const char *end = sy_slice_starts(head, "<?xml") ? sy_slice_find(head, "?>") : NULL;
    const char *at = end ? sy_slice_find((sy_slice){head.data, end - head.data}, "encoding") : NULL;
    if (!at)
        return sy_slice_of("");
    for (at += strlen("encoding"); at < end && !sy_ascii_letter(*at);)
        at++;
    return (sy_slice){at, strcspn(at, "\"' ?")};
}
