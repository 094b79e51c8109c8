/* Which source a citation belongs to: the one of its name, unless the two conflict. */
#include "archive/sources/join.h"

#include <string.h>

#include "archive/sources/namesakes.h"

enum {
    MOST_READ = 200,      /* sources of one key */
    MOST_COMPARED = 6,    /* of each fit, the most cited */
    DOMINANCE = 4,        /* times as often cited as the next of that name */
    GIVEN_NAME_BYTES = 3, /* that "Jerry" and "Jerrold" have in common */
    CONTEXT_BYTES = 64 * 1024
};

typedef enum {
    SAME_NAME,    /* or an alias, or another form of the given name */
    PART_OF_NAME, /* one name is a part of the other, or the given names open alike */
    SAME_SURNAME, /* both have only that */
    FITS
} name_fit;

typedef struct {
    sy_namesake is;
    int64_t root;
    const char *name;
    name_fit fit;
    sy_agreement agrees;
} candidate;

typedef SY_LIST(candidate) candidates;

typedef struct {
    sayso_archive *archive;
    const char *name;
    const sy_description *ours;
    const sayso_article *article;
    candidates found;
} joining;

/* FITS where the names are not one person's. What else the two have is compared later. */
static name_fit fit_of(const joining *self, const char *their_name, sy_person_name theirs) {
    sy_person_name ours = self->ours->name.person;
    ours.generation = theirs.generation;
    ours.pronoun = ours.count > 1 && theirs.count > 1 ? ours.pronoun : 0;
    if (!sy_may_be_one_person(&ours, &theirs)) {
        ours.words[0] = theirs.words[0];
        bool alike = ours.count > 1 && !strncmp(self->name, their_name, GIVEN_NAME_BYTES);
        return alike && sy_may_be_one_person(&ours, &theirs) ? PART_OF_NAME : FITS;
    }
    if (ours.count == 1 || theirs.count == 1)
        return ours.count == theirs.count ? SAME_SURNAME : PART_OF_NAME;
    return ours.words[0] == theirs.words[0] ? SAME_NAME : PART_OF_NAME;
}

static void add_candidate(joining *self, candidate found) {
    for (uint32_t i = 0; i < self->found.count; i++) {
        candidate *known = &self->found.items[i];
        if (known->is.source == found.is.source) {
            known->is.citations = SY_MAX(known->is.citations, found.is.citations);
            known->fit = SY_MIN(known->fit, found.fit);
            return;
        }
    }
    SY_PUSH(&self->archive->scratch, self->found, found);
}

/* With `only_called_so`, "HSB" takes one full name, not that of everything so abbreviated. */
static void gather(joining *self, char type, const char *key, bool only_called_so) {
    sayso_archive *archive = self->archive;
    const sy_description *ours = self->ours;
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT s.id, coalesce(s.merged_into, s.id), n.count, s.name FROM source_name n "
               "JOIN source s ON s.id = n.source_id WHERE n.key = ? AND s.kind = ? LIMIT ?",
               sy_str(sy_key(archive, type, key)), sy_int(ours->kind), sy_int(MOST_READ));
    while (sy_next(archive, rows)) {
        const char *name = sy_column_text(rows, 3);
        const char *their_key = only_called_so ? sy_parse_name(archive, ours->kind, name).key : key;
        candidate found = {.is = {sy_column(rows, 0), sy_column(rows, 2)},
                           .root = sy_column(rows, 1)};
        if (ours->kind == SAYSO_KIND_PERSON)
            found.is.name = sy_parse_person(archive, name);
        if (name && type == SY_KEY_SURNAME)
            found.fit = fit_of(self, name, found.is.name);
        if (name && their_key && !strcmp(their_key, key) && found.fit != FITS &&
            (found.name = sy_arena_string(&archive->scratch, name)))
            add_candidate(self, found);
    }
}

static int by_citations(const void *left, const void *right) {
    const sy_namesake *a = &((const candidate *)left)->is, *b = &((const candidate *)right)->is;
    return a->citations != b->citations ? SY_COMPARE(b->citations, a->citations)
                                        : SY_COMPARE(a->source, b->source);
}

static void gather_all(joining *self) {
    const sy_description *ours = self->ours;
    if (ours->name.surname)
        gather(self, SY_KEY_SURNAME, ours->name.surname, false);
    if (ours->name.person.count != 1) {
        gather(self, SY_KEY_NAME, ours->name.key, false);
        gather(self, SY_KEY_ALIAS, ours->name.key, false);
    }
    for (uint32_t i = 0; i < ours->aliases.count; i++)
        gather(self, SY_KEY_NAME, ours->aliases.items[i], true);
    SY_SORT(self->found, by_citations);
}

/* The most cited first. */
static candidates without_conflicts(joining *self, name_fit fit) {
    candidates kept = {0};
    for (uint32_t i = 0, compared = 0; i < self->found.count && compared < MOST_COMPARED; i++) {
        candidate them = self->found.items[i];
        if (them.fit != fit)
            continue;
        compared++;
        them.agrees = sy_compare_namesake(self->archive, self->ours, &them.is);
        if (them.agrees != SY_CONFLICTS)
            SY_PUSH(&self->archive->scratch, kept, them);
    }
    return kept;
}

static bool was_split(sayso_archive *archive, const candidate *them) {
    return SY_NUMBER(archive,
                     "SELECT 1 FROM correction WHERE action = 'split' AND NOT undone "
                     "AND (?1 IN (source_id, target_id) OR ?2 IN (source_id, target_id))",
                     sy_int(them->root), sy_int(them->is.source));
}

/* Whether some are different people. If not, they are one whom an earlier release split. */
static bool are_namesakes(sayso_archive *archive, candidates all) {
    for (const candidate *one = all.items + 1; one < all.items + all.count; one++) {
        sy_description typical = sy_typical_description(archive, one->is.source);
        for (const candidate *other = all.items; other < one; other++)
            if (one->root != other->root &&
                (was_split(archive, one) || was_split(archive, other) ||
                 sy_compare_namesake(archive, &typical, &other->is) == SY_CONFLICTS))
                return true;
    }
    return false;
}

/* The one that agrees best, unless another agrees as well and is cited nearly as often. */
static const candidate *find_outstanding(candidates all) {
    const candidate *best = all.items;
    for (uint32_t i = 1; i < all.count; i++)
        if (all.items[i].agrees > best->agrees)
            best = &all.items[i];
    for (uint32_t i = 0; i < all.count; i++) {
        const candidate *other = &all.items[i];
        if (other->root != best->root && other->agrees == best->agrees &&
            best->is.citations < DOMINANCE * other->is.citations)
            return NULL;
    }
    return best;
}

static const char *context_of(const joining *self) {
    return self->article->text_size > CONTEXT_BYTES ? "" : self->article->text;
}

static const candidate *choose_by_name(joining *self, candidates all) {
    sayso_archive *archive = self->archive;
    uint32_t generation = self->ours->name.person.generation;
    for (uint32_t i = 1; generation && !self->ours->name.person.middle && i < all.count; i++)
        if (all.items[i].is.name.generation == generation && !all.items->is.name.generation)
            return &all.items[i]; /* the son, though the role may be misread as his father's */
    if (all.count < 2 || !are_namesakes(archive, all))
        return all.items;
    const candidate *best = find_outstanding(all);
    for (candidate *them = all.items; !best && them < all.items + all.count; them++)
        if (them->agrees == SY_UNTOLD &&
            sy_names_organization_of(archive, context_of(self), them->is.source))
            them->agrees = SY_RELATED;
    best = find_outstanding(all);
    /* It could be any of them, so it goes with the others of its name that could be. */
    for (const candidate *them = all.items; !best && them < all.items + all.count; them++)
        if (them->agrees == SY_AGREES || !sy_is_described(archive, them->is.source))
            best = them;
    return best;
}

/* A part of a name takes the same role, the whole name nearby, or one much-quoted bearer. */
static const candidate *choose_by_part(joining *self, candidates all) {
    const char *title = self->article->title;
    for (candidate *them = all.items; them < all.items + all.count; them++)
        if (them->is.name.count > self->ours->name.person.count &&
            (strstr(context_of(self), them->name) || (title && strstr(title, them->name))))
            them->agrees = SY_AGREES;
    const candidate *best = all.count ? find_outstanding(all) : NULL;
    bool known =
        best && best->is.citations >= SY_WELL_KNOWN && best->is.name.count > 1 &&
        (self->ours->name.person.count == 1 || best->is.name.count < self->ours->name.person.count);
    return known || (best && best->agrees == SY_AGREES) ? best : NULL;
}

static int64_t uses_of(sayso_archive *archive, int64_t source, const char *name) {
    return SY_NUMBER(archive, "SELECT count FROM source_name WHERE key = ? AND source_id = ?",
                     sy_str(sy_key(archive, SY_KEY_NAME, name)), sy_int(source));
}

/* A source goes by its commonest name, in the shortest wording. A person never goes by one word
 * who has a full name, and an organization only once that word is much the commoner. */
static bool is_better_name(const joining *self, int64_t source, const char *old) {
    const char *key = self->ours->name.key, *name = self->name;
    const char *old_key = sy_parse_name(self->archive, self->ours->kind, old).key;
    bool is_full = strchr(name, ' '), was_full = strchr(old, ' ');
    if (!old_key || (self->ours->kind == SAYSO_KIND_PERSON && is_full != was_full))
        return is_full;
    if (!strcmp(old_key, key))
        return strlen(name) + 1 < strlen(old) && strstr(old, name);
    int64_t uses = uses_of(self->archive, source, key) + 1;
    int64_t old_uses = uses_of(self->archive, source, old_key);
    if (is_full == was_full)
        return uses > old_uses;
    return is_full ? old_uses <= SY_WELL_KNOWN * uses : uses > SY_WELL_KNOWN * old_uses;
}

/* A misspelling or a nickname may have made a small source beside the one that is meant. */
static bool outweighs(const joining *self, const candidate *near, const candidate *same) {
    return near->is.name.count > 1 && near->is.citations >= SY_WELL_KNOWN &&
           near->is.citations >= DOMINANCE * same->is.citations && !was_split(self->archive, same);
}

/* Now and then a story is read as if a well-known person were an organization, or the reverse. */
static int64_t find_in_other_kind(const joining *self) {
    sayso_kind kind =
        self->ours->kind == SAYSO_KIND_PERSON ? SAYSO_KIND_ORGANIZATION : SAYSO_KIND_PERSON;
    sy_description other = {.kind = kind, .name = sy_parse_name(self->archive, kind, self->name)};
    joining again = {.archive = self->archive, .name = self->name, .ours = &other};
    if (other.name.key)
        gather(&again, SY_KEY_NAME, other.name.key, true);
    for (uint32_t i = 0; i < again.found.count; i++) {
        const candidate *them = &again.found.items[i];
        if (them->is.citations >= SY_WELL_KNOWN && !strcmp(them->name, self->name))
            return them->is.source;
    }
    return 0;
}

int64_t sy_join(sayso_archive *archive, const char *name, const sy_description *described,
                const sayso_article *article) {
    sy_arena outer = sy_enter_scratch(archive);
    joining self = {.archive = archive, .name = name, .ours = described, .article = article};
    gather_all(&self);
    const candidate *chosen = choose_by_name(&self, without_conflicts(&self, SAME_NAME));
    const candidate *near = choose_by_part(&self, without_conflicts(&self, PART_OF_NAME));
    if (near && (!chosen || outweighs(&self, near, chosen)))
        chosen = near;
    if (!chosen)
        chosen = choose_by_name(&self, without_conflicts(&self, SAME_SURNAME));
    int64_t source = chosen ? chosen->is.source : find_in_other_kind(&self);
    if (chosen && strcmp(name, chosen->name) && is_better_name(&self, source, chosen->name))
        SY_RUN(archive, "UPDATE source SET name = ? WHERE id = ?", sy_str(name), sy_int(source));
    sy_leave_scratch(archive, outer);
    return source;
}
