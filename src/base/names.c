/* The public names of the library's version and enumerations. */
#include "base/arena.h"
#include "sayso.h"

#define NAME_OF(names, value) ((size_t)(value) < SY_COUNT(names) ? (names)[value] : NULL)

const char *sayso_version(void) { return SAYSO_VERSION; }

const char *sayso_kind_name(sayso_kind kind) {
    static const char *const names[] = {"person", "organization", "document", "anonymous", "group"};
    return NAME_OF(names, kind);
}

const char *sayso_form_name(sayso_form form) {
    static const char *const names[] = {"direct", "indirect", "mixed"};
    return NAME_OF(names, form);
}

const char *sayso_mode_name(sayso_mode mode) {
    static const char *const names[] = {"said", "thought", "unsaid"};
    return NAME_OF(names, mode);
}

const char *sayso_stance_name(sayso_stance stance) {
    static const char *const names[] = {"asserts", "confirms", "denies", "declines", "unreachable"};
    return NAME_OF(names, stance);
}

const char *sayso_sector_name(sayso_sector sector) {
    static const char *const names[] = {NULL,     "government", "politics", "justice", "business",
                                        "expert", "advocacy",   "media",    "culture", "public"};
    return NAME_OF(names, sector);
}

const char *sayso_anonymity_name(sayso_anonymity anonymity) {
    static const char *const names[] = {NULL, "granted", "insider", "spokesperson", "incidental"};
    return NAME_OF(names, anonymity);
}
