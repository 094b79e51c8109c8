/* Which source a citation belongs to: one of the same name whose roles do not conflict with it. */
#include "archive/sources/join.h"

#include <string.h>

#include "archive/words.h"

enum {
    MOST_CANDIDATES = 16,
    READ_PER_KEY = 6,
    MOST_NAMESAKES = 100,
    DOMINANCE = 4,     /* times as often cited as the next of that name */
    KNOWN_SURNAME = 5, /* citations before a bare surname is taken for its best-known bearer */
    WELL_KNOWN = 10,   /* citations; such a source is described in too many ways to list */
    CONTEXT_BYTES = 64 * 1024,
    PUBLIC_LIFE = 1,
    PARTY_POLITICS = 2
};

typedef enum { CONFLICTS, UNTOLD, AGREES, MATCHES } agreement;

typedef struct {
    int64_t source, root, count;
    bool by_surname; /* only the surnames are the same */

    bool described;
    agreement agrees;
} candidate;

typedef struct {
    sayso_archive *archive;
    const sy_description *ours;
    const sayso_article *article;
    candidate candidates[MOST_CANDIDATES];
    uint32_t count;
} joining;

static void gather(joining *self, char type, const char *name, bool by_surname, bool fuller) {
    sayso_archive *archive = self->archive;
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT s.id, coalesce(s.merged_into, s.id), n.count, s.name FROM source_name n "
               "JOIN source s ON s.id = n.source_id WHERE n.key = ? AND s.kind = ?",
               sy_str(sy_key(archive, type, name)), sy_int(self->ours->kind));
    uint32_t first = self->count;
    while (sy_next(archive, rows)) {
        candidate found = {.source = sy_column(rows, 0),
                           .root = sy_column(rows, 1),
                           .count = sy_column(rows, 2),
                           .by_surname = by_surname};
        if (fuller) { /* "ABA" takes one full name, not that of every body so abbreviated */
            sy_name theirs = sy_parse_name(archive, self->ours->kind, sy_column_text(rows, 3));
            if (!theirs.key || strcmp(theirs.key, name))
                continue;
        }
        uint32_t at = 0, least = first;
        for (; at < self->count && self->candidates[at].source != found.source; at++)
            if (at > first && self->candidates[at].count < self->candidates[least].count)
                least = at;
        if (at < self->count)
            self->candidates[at].count += found.count;
        else if (self->count < SY_MIN(first + READ_PER_KEY, MOST_CANDIDATES))
            self->candidates[self->count++] = found;
        else if (least < self->count && self->candidates[least].count < found.count)
            self->candidates[least] = found;
    }
}

static uint32_t words_in(const char *key) {
    uint32_t count = 1;
    for (; (key = strchr(key, ' ')); key++)
        count++;
    return count;
}

/* "Chuck Vale" may be "Charles Vale", and "Ana Maria Ruiz" may be "Ana Ruiz". */
static void gather_other_forms(joining *self) {
    sayso_archive *archive = self->archive;
    const sy_name *ours = &self->ours->name;
    uint64_t given =
        sy_fold_hash(sy_arena_text(&archive->scratch, ours->key, strcspn(ours->key, " ")));
    int family = sy_lookup(SY_LEX_SHORT_NAMES, given);
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT s.id, coalesce(s.merged_into, s.id), n.count, s.name, "
               "substr(s.name, 1, instr(s.name, ' ')) FROM source_name n "
               "JOIN source s ON s.id = n.source_id WHERE n.key = ? LIMIT ?",
               sy_str(sy_key(archive, SY_KEY_SURNAME, ours->surname)), sy_int(MOST_NAMESAKES));
    while (self->count < READ_PER_KEY && sy_next(archive, rows)) {
        uint64_t theirs = sy_fold_hash(sy_column_text(rows, 4));
        if (theirs != given && (family < 0 || sy_lookup(SY_LEX_SHORT_NAMES, theirs) != family))
            continue;
        const char *key = sy_parse_name(archive, SAYSO_KIND_PERSON, sy_column_text(rows, 3)).key;
        if (key && (words_in(key) == 2 || words_in(ours->key) == 2))
            self->candidates[self->count++] = (candidate){.source = sy_column(rows, 0),
                                                          .root = sy_column(rows, 1),
                                                          .count = sy_column(rows, 2),
                                                          .by_surname = true};
    }
}

static void gather_all(joining *self) {
    const sy_description *ours = self->ours;
    gather(self, SY_KEY_NAME, ours->name.key, false, false);
    gather(self, SY_KEY_ALIAS, ours->name.key, false, false);
    if (ours->kind == SAYSO_KIND_PERSON && !strchr(ours->name.key, ' '))
        gather(self, SY_KEY_SURNAME, ours->name.key, true, false);
    for (uint32_t i = 0; i < ours->aliases.count; i++)
        gather(self, SY_KEY_NAME, ours->aliases.items[i], false, true);
    if (!self->count && ours->name.surname)
        gather_other_forms(self);
    if (!self->count && ours->name.surname)
        gather(self, SY_KEY_NAME, ours->name.surname, true, true);
}

static bool has_word(joining *self, int64_t source, char type, const char *word) {
    return SY_NUMBER(self->archive, "SELECT 1 FROM source_word WHERE source_id = ? AND key = ?",
                     sy_int(source), sy_str(sy_key(self->archive, type, word)));
}

/* The first few words of one type. */
static sqlite3_stmt *words_of(joining *self, int64_t source, char type) {
    return SY_SQL(self->archive,
                  "SELECT substr(key, 2) FROM source_word "
                  "WHERE source_id = ?1 AND key > char(?2) AND key < char(?2 + 1) LIMIT 16",
                  sy_int(source), sy_int(type));
}

static bool has_any(joining *self, int64_t source, char type) {
    return sy_next(self->archive, words_of(self, source, type));
}

static unsigned walks_of(joining *self, int64_t source) {
    unsigned walks = 0;
    for (sqlite3_stmt *rows = words_of(self, source, SY_KEY_WALK); sy_next(self->archive, rows);) {
        const char *letter = sy_column_text(rows, 0);
        walks |= letter ? 1U << ((letter[0] - 'a') & 15) : 0;
    }
    return walks;
}

/* Whether one of our words of a type is in any role or organization of theirs. */
static bool shares_word(joining *self, int64_t source, char type, char their_type) {
    for (uint32_t i = 0; i < self->ours->words.count; i++) {
        const char *word = self->ours->words.items[i];
        if (word[0] == type && has_word(self, source, their_type, word + 1))
            return true;
    }
    return false;
}

static bool article_names_their_organization(joining *self, int64_t source) {
    if (self->article->text_size > CONTEXT_BYTES)
        return false;
    sqlite3_stmt *rows = words_of(self, source, SY_KEY_WHOLE_ORGANIZATION);
    while (sy_next(self->archive, rows)) {
        const char *organization = sy_column_text(rows, 0);
        if (organization && strstr(self->article->text, organization))
            return true;
    }
    return false;
}

static agreement compare_organizations(joining *self, const candidate *them, unsigned walks) {
    unsigned ours = self->ours->walks;
    /* A politician belongs to a party, a chamber, a committee and a state. */
    if ((ours & walks & PUBLIC_LIFE) && ((ours | walks) & PARTY_POLITICS))
        return AGREES;
    if (them->count >= WELL_KNOWN && (ours & walks))
        return UNTOLD;
    return CONFLICTS;
}

static agreement compare(joining *self, candidate *them) {
    const sy_description *ours = self->ours;
    int64_t source = them->source;
    if (ours->name.initials && has_any(self, source, SY_KEY_INITIALS) &&
        !has_word(self, source, SY_KEY_INITIALS, ours->name.initials))
        return CONFLICTS;
    bool role = has_any(self, source, SY_KEY_ROLE);
    bool organization = has_any(self, source, SY_KEY_ORGANIZATION);
    them->described = role || organization;
    if (!them->described)
        return UNTOLD;
    if (!ours->has_role && !ours->has_organization)
        return self->count > 1 && article_names_their_organization(self, source) ? AGREES : UNTOLD;
    if (shares_word(self, source, SY_KEY_ORGANIZATION, SY_KEY_ORGANIZATION))
        return AGREES;
    unsigned walks = walks_of(self, source);
    if (ours->has_organization && organization)
        return compare_organizations(self, them, walks);
    if ((ours->walks & walks) || shares_word(self, source, SY_KEY_ROLE, SY_KEY_ROLE) ||
        shares_word(self, source, SY_KEY_ROLE, SY_KEY_ORGANIZATION) ||
        shares_word(self, source, SY_KEY_ORGANIZATION, SY_KEY_ROLE))
        return AGREES;
    if (!ours->has_role || !role || (them->count >= WELL_KNOWN && !ours->walks) ||
        article_names_their_organization(self, source))
        return UNTOLD;
    return CONFLICTS;
}

/* Where a person has split two namesakes apart, the very words of the role decide between them. */
static bool matches_after_split(joining *self, const candidate *them) {
    return self->count > 1 && them->agrees == AGREES &&
           SY_NUMBER(self->archive,
                     "SELECT 1 FROM correction WHERE action = 'split' AND NOT undone "
                     "AND ? IN (source_id, target_id)",
                     sy_int(them->root)) &&
           (shares_word(self, them->source, SY_KEY_ROLE, SY_KEY_ROLE) ||
            shares_word(self, them->source, SY_KEY_ORGANIZATION, SY_KEY_ORGANIZATION));
}

static int by_fit(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->agrees != b->agrees)
        return SY_COMPARE(b->agrees, a->agrees);
    return a->count != b->count ? SY_COMPARE(b->count, a->count) : SY_COMPARE(a->source, b->source);
}

static bool stands_out(const joining *self, const candidate *best) {
    for (const candidate *other = best + 1; other < self->candidates + self->count; other++)
        if (other->root != best->root && other->agrees == best->agrees &&
            best->count < DOMINANCE * other->count)
            return false;
    return true;
}

static const candidate *choose(joining *self) {
    for (candidate *them = self->candidates; them < self->candidates + self->count; them++) {
        them->agrees = compare(self, them);
        if (matches_after_split(self, them))
            them->agrees = MATCHES;
    }
    sy_sort(self->candidates, self->count, sizeof(candidate), by_fit);
    const candidate *best = self->candidates;
    if (!self->count || best->agrees == CONFLICTS)
        return NULL;
    if (best->agrees >= AGREES && (!best->by_surname || stands_out(self, best)))
        return best;
    if (stands_out(self, best) &&
        (!best->by_surname || (!self->ours->name.surname && best->count >= KNOWN_SURNAME)))
        return best;
    /* It could be any of them, so it goes with the others of its name that could be. */
    for (const candidate *other = best; other < self->candidates + self->count; other++)
        if (other->agrees != CONFLICTS && !other->by_surname &&
            (!other->described || other->agrees >= AGREES))
            return other;
    return NULL;
}

static int64_t uses_of(sayso_archive *archive, int64_t source, const char *name) {
    return SY_NUMBER(archive, "SELECT count FROM source_name WHERE key = ? AND source_id = ?",
                     sy_str(sy_key(archive, SY_KEY_NAME, name)), sy_int(source));
}

/* A source goes by its commonest name, but never by one word where it has a full name. */
static void update_name(sayso_archive *archive, int64_t source, const char *name,
                        const sy_description *described) {
    sqlite3_stmt *row = SY_SQL(archive, "SELECT name FROM source WHERE id = ? AND name != ?",
                               sy_int(source), sy_str(name));
    const char *old = sy_next(archive, row) ? sy_column_copy(&archive->scratch, row, 0) : NULL;
    const char *key = sy_parse_name(archive, described->kind, old).key;
    if (!old || !key || !strchr(name, ' '))
        return;
    bool better =
        !strcmp(key, described->name.key)
            ? strlen(name) < strlen(old) && !strcmp(old + strlen(old) - strlen(name), name)
            : uses_of(archive, source, described->name.key) >= uses_of(archive, source, key);
    if (better || !strchr(old, ' '))
        SY_RUN(archive, "UPDATE source SET name = ? WHERE id = ?", sy_str(name), sy_int(source));
}

int64_t sy_join(sayso_archive *archive, const sayso_source *source, const sy_description *described,
                const sayso_article *article) {
    joining self = {.archive = archive, .ours = described, .article = article};
    gather_all(&self);
    const candidate *chosen = choose(&self);
    if (!chosen) {
        SY_RUN(archive, "INSERT INTO source (kind, name) VALUES (?, ?)", sy_int(source->kind),
               sy_str(source->name));
        return sqlite3_last_insert_rowid(archive->db);
    }
    update_name(archive, chosen->source, source->name, described);
    return chosen->source;
}
