#include "archive/sources/lookalikes.h"

#include <string.h>

enum {
    MOST_READ = 200,     /* sources of one key */
    GIVEN_NAME_BYTES = 3 /* that "Jerry" and "Jerrold" have in common */
};

/* Whether the given name in `longer` has one letter more: a doubled one, or an inner vowel. */
static bool adds_a_letter(const char *longer, const char *shorter) {
    size_t size = strcspn(shorter, " "), at = 0;
    while (at < size && longer[at] == shorter[at])
        at++;
    return at >= GIVEN_NAME_BYTES && strcspn(longer, " ") == size + 1 &&
           !memcmp(longer + at + 1, shorter + at, size - at) &&
           (longer[at] == longer[at - 1] || (at < size && strchr("aeiou", longer[at])));
}

/* What else the two have is compared later. */
static sy_name_fit fit_of(const sy_description *described, const sy_lookalike *them) {
    sy_person_name ours = described->name.person, theirs = them->is.name;
    ours.generation = theirs.generation;
    ours.pronoun = ours.count > 1 && theirs.count > 1 ? ours.pronoun : 0;
    if (sy_extends_name(&ours, &theirs) || sy_extends_name(&theirs, &ours))
        ours.middle = 0;
    if (!sy_may_be_one_person(&ours, &theirs)) {
        ours.words[0] = theirs.words[0];
        bool alike = ours.count > 1 && !strncmp(described->wording, them->name, GIVEN_NAME_BYTES);
        return alike && sy_may_be_one_person(&ours, &theirs) ? SY_PART_OF_NAME : SY_OTHER_NAME;
    }
    if (ours.count == 1 || theirs.count == 1)
        return ours.count == theirs.count ? SY_SAME_SURNAME : SY_PART_OF_NAME;
    return ours.words[0] == theirs.words[0] ? SY_SAME_NAME : SY_PART_OF_NAME;
}

static sy_lookalikes with_key(sayso_archive *archive, sayso_kind kind, char type, const char *key) {
    sy_lookalikes all = {0};
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT s.id, coalesce(s.merged_into, s.id), n.count, s.name FROM source_name n "
               "JOIN source s ON s.id = n.source_id WHERE n.key = ? AND s.kind = ? LIMIT ?",
               sy_str(sy_key(archive, type, key)), sy_int(kind), sy_int(MOST_READ));
    while (sy_next(archive, rows)) {
        sy_lookalike them = {.is = {sy_column(rows, 0), sy_column(rows, 2)},
                             .root = sy_column(rows, 1),
                             .name = sy_column_copy(&archive->scratch, rows, 3)};
        if (kind == SAYSO_KIND_PERSON)
            them.is.name = sy_parse_person(archive, them.name);
        if (them.name)
            SY_PUSH(&archive->scratch, all, them);
    }
    return all;
}

static void add(sayso_archive *archive, sy_lookalikes *found, sy_lookalike them) {
    for (uint32_t i = 0; i < found->count; i++) {
        sy_lookalike *known = &found->items[i];
        if (known->is.source == them.is.source) {
            known->is.citations = SY_MAX(known->is.citations, them.is.citations);
            known->fit = SY_MIN(known->fit, them.fit);
            return;
        }
    }
    SY_PUSH(&archive->scratch, *found, them);
}

static void add_by_surname(sayso_archive *archive, sy_lookalikes *found,
                           const sy_description *ours) {
    sy_lookalikes all = with_key(archive, ours->kind, SY_KEY_SURNAME, ours->name.surname);
    for (uint32_t i = 0; i < all.count; i++) {
        sy_lookalike them = all.items[i];
        them.fit = fit_of(ours, &them);
        them.respelt =
            adds_a_letter(ours->wording, them.name) || adds_a_letter(them.name, ours->wording);
        if (them.fit != SY_OTHER_NAME)
            add(archive, found, them);
    }
}

static void add_by_key(sayso_archive *archive, sy_lookalikes *found, const sy_description *ours,
                       char type) {
    sy_lookalikes all = with_key(archive, ours->kind, type, ours->name.key);
    for (uint32_t i = 0; i < all.count; i++)
        add(archive, found, all.items[i]);
}

static bool has_key(sayso_archive *archive, int64_t source, char type, const char *key) {
    return SY_NUMBER(archive, "SELECT 1 FROM source_name WHERE key = ? AND source_id = ?",
                     sy_str(sy_key(archive, type, key)), sy_int(source));
}

/* Whether one of a source's names, other than the alias, opens `key` or is opened by it. */
static bool has_like_name(sayso_archive *archive, int64_t source, const char *key,
                          const char *alias) {
    return SY_NUMBER(archive,
                     "SELECT 1 FROM source_name WHERE key BETWEEN substr(?1, 1, 4) AND ?1 || '~' "
                     "AND source_id = ?2 AND key != ?3 AND 1 IN (instr(key, ?1), instr(?1, key))",
                     sy_str(sy_key(archive, SY_KEY_NAME, key)), sy_int(source),
                     sy_str(sy_key(archive, SY_KEY_NAME, alias)));
}

static bool goes_by(sayso_archive *archive, const sy_lookalike *person, const char *key) {
    const char *own = sy_parse_name(archive, SAYSO_KIND_PERSON, person->name).key;
    return own && !strcmp(own, key);
}

/* "HSB" takes one full name and its longer or shorter forms, not that of everything so abbreviated.
 * One story may be misread, so it is not enough to give a much-cited source a quite new name. */
static bool may_have_alias(sayso_archive *archive, const sy_description *ours, const char *alias,
                           const sy_lookalike *them, bool cited_before) {
    if (ours->kind == SAYSO_KIND_PERSON)
        return goes_by(archive, them, alias) &&
               (cited_before || them->is.citations < SY_WELL_KNOWN ||
                (ours->name.surname && strstr(alias, ours->name.surname)));
    if (has_key(archive, them->is.source, SY_KEY_ALIAS, alias))
        return has_like_name(archive, them->is.source, ours->name.key, alias);
    return cited_before || them->is.citations < SY_HOUSEHOLD_NAME;
}

static void add_by_alias(sayso_archive *archive, sy_lookalikes *found, const sy_description *ours,
                         const char *alias, bool cited_before) {
    sy_lookalikes all = with_key(archive, ours->kind, SY_KEY_NAME, alias);
    for (uint32_t i = 0; i < all.count; i++)
        if (may_have_alias(archive, ours, alias, &all.items[i], cited_before))
            add(archive, found, all.items[i]);
}

static int by_citations(const void *left, const void *right) {
    const sy_namesake *a = &((const sy_lookalike *)left)->is;
    const sy_namesake *b = &((const sy_lookalike *)right)->is;
    return a->citations != b->citations ? SY_COMPARE(b->citations, a->citations)
                                        : SY_COMPARE(a->source, b->source);
}

sy_lookalikes sy_find_by_name(sayso_archive *archive, const sy_description *ours, int64_t except) {
    sy_lookalikes found = {0};
    if (ours->name.surname)
        add_by_surname(archive, &found, ours);
    if (ours->name.person.count != 1)
        add_by_key(archive, &found, ours, SY_KEY_NAME);
    bool cited_before = found.count > 1 || (found.count && found.items->is.source != except);
    for (uint32_t i = 0; i < ours->aliases.count; i++)
        add_by_alias(archive, &found, ours, ours->aliases.items[i], cited_before);
    SY_SORT(found, by_citations);
    return found;
}

sy_lookalikes sy_find_lookalikes(sayso_archive *archive, const sy_description *ours,
                                 int64_t except) {
    sy_lookalikes found = sy_find_by_name(archive, ours, except);
    if (ours->name.person.count != 1)
        add_by_key(archive, &found, ours, SY_KEY_ALIAS);
    SY_SORT(found, by_citations);
    return found;
}

sy_lookalikes sy_find_in_other_kind(sayso_archive *archive, const sy_description *ours) {
    sayso_kind kind = ours->kind == SAYSO_KIND_PERSON ? SAYSO_KIND_ORGANIZATION : SAYSO_KIND_PERSON;
    const char *key = sy_parse_name(archive, kind, ours->wording).key;
    sy_lookalikes found = key ? with_key(archive, kind, SY_KEY_NAME, key) : (sy_lookalikes){0};
    SY_SORT(found, by_citations);
    return found;
}
