/* Which source a citation belongs to: the one of its name, unless the two conflict. */
#include "archive/sources/join.h"

#include <string.h>

#include "archive/sources/lookalikes.h"
#include "archive/sources/wording.h"
#include "archive/words.h"

enum {
    MOST_COMPARED = 6, /* of each fit, the most cited */
    IN_THE_NEWS_DAYS = 90,
    ALWAYS_IN_THE_NEWS = 1000 /* citations, which are too many to read the dates of */
};

typedef struct {
    sayso_archive *archive;
    const sy_description *ours;
    const sayso_article *article;
    int64_t except;
    sy_lookalikes found;
} joining;

/* The most cited first. */
static sy_lookalikes without_conflicts(joining *self, sy_name_fit fit) {
    sy_lookalikes kept = {0};
    for (uint32_t i = 0, compared = 0; i < self->found.count && compared < MOST_COMPARED; i++) {
        sy_lookalike them = self->found.items[i];
        if (them.fit != fit || them.is.source == self->except)
            continue;
        compared++;
        them.agrees = sy_compare_namesake(self->archive, self->ours, &them.is);
        if (them.agrees != SY_CONFLICTS)
            SY_PUSH(&self->archive->scratch, kept, them);
    }
    return kept;
}

static bool was_split(sayso_archive *archive, const sy_lookalike *them) {
    return SY_NUMBER(archive,
                     "SELECT 1 FROM correction WHERE action = 'split' AND NOT undone "
                     "AND (?1 IN (source_id, target_id) OR ?2 IN (source_id, target_id))",
                     sy_int(them->root), sy_int(them->is.source));
}

/* Whether some are different people. If not, they are one whom an earlier release split. */
static bool are_namesakes(sayso_archive *archive, sy_lookalikes all) {
    for (const sy_lookalike *one = all.items + 1; one < all.items + all.count; one++) {
        sy_description typical = sy_typical_description(archive, one->is.source);
        for (const sy_lookalike *other = all.items; other < one; other++)
            if (one->root != other->root &&
                (was_split(archive, one) || was_split(archive, other) ||
                 sy_compare_namesake(archive, &typical, &other->is) == SY_CONFLICTS))
                return true;
    }
    return false;
}

/* The one that agrees best, unless another agrees as well and is cited nearly as often. */
static const sy_lookalike *find_outstanding(sy_lookalikes all) {
    const sy_lookalike *best = all.items;
    for (uint32_t i = 1; i < all.count; i++)
        if (all.items[i].agrees > best->agrees)
            best = &all.items[i];
    for (uint32_t i = 0; i < all.count; i++) {
        const sy_lookalike *other = &all.items[i];
        if (other->root != best->root && other->agrees == best->agrees &&
            best->is.citations < SY_DOMINANCE * other->is.citations)
            return NULL;
    }
    return best;
}

static const sy_lookalike *choose_by_name(joining *self, sy_lookalikes all) {
    sayso_archive *archive = self->archive;
    uint32_t generation = self->ours->name.person.generation;
    for (uint32_t i = 1; generation && !self->ours->name.person.middle && i < all.count; i++)
        if (all.items[i].is.name.generation == generation && !all.items->is.name.generation)
            return &all.items[i]; /* the son, though the role may be misread as his father's */
    if (all.count < 2 || !are_namesakes(archive, all))
        return all.items;
    const sy_lookalike *best = find_outstanding(all);
    for (sy_lookalike *them = all.items; !best && them < all.items + all.count; them++)
        if (them->agrees == SY_UNTOLD &&
            sy_names_organization_of(archive, sy_searchable_text(self->article), them->is.source))
            them->agrees = SY_RELATED;
    best = find_outstanding(all);
    /* It could be any of them, so it goes with the others of its name that could be. */
    for (const sy_lookalike *them = all.items; !best && them < all.items + all.count; them++)
        if (them->agrees == SY_AGREES || !sy_is_described(archive, them->is.source))
            best = them;
    return best;
}

/* Whether the source is cited near the article's date, or dates cannot tell. */
static bool is_in_the_news(const joining *self, const sy_lookalike *them) {
    return them->is.citations >= ALWAYS_IN_THE_NEWS ||
           SY_NUMBER(self->archive,
                     "SELECT 1 FROM citation c JOIN article a ON a.id = c.article_id "
                     "WHERE c.source_id = ? AND coalesce(abs(julianday(a.date) - julianday(?)), 0) "
                     "<= ? ORDER BY c.article_id DESC",
                     sy_int(them->is.source), sy_str(self->article->date),
                     sy_int(IN_THE_NEWS_DAYS));
}

/* Whether readers would take the name for this source's with no more said. It takes a household
 * name to overrule a spelling, or a source that the citation already has. */
static bool goes_without_saying(const joining *self, const sy_lookalike *them) {
    const sy_person_name *ours = &self->ours->name.person;
    bool household = them->is.citations >= SY_HOUSEHOLD_NAME;
    if (them->is.citations < SY_WELL_KNOWN || them->is.name.count < 2)
        return false;
    if (ours->count > them->is.name.count) /* "John Tom Vale" is another man */
        return !ours->pronoun || !sy_extends_name(ours, &them->is.name);
    if (ours->count > 1)
        return them->respelt && household &&
               (them->agrees == SY_RELATED || !self->ours->words.count) &&
               is_in_the_news(self, them);
    bool anyone = /* "Thomas" */
        sy_in_list(SY_LEX_GIVEN_NAMES, self->ours->name.key) >= 0 &&
        !sy_names_organization_of(self->archive, sy_searchable_text(self->article),
                                  them->is.source);
    return !anyone && (household || !self->except) && is_in_the_news(self, them);
}

/* A part of a name takes the same role, the whole name nearby, or one much-quoted bearer. */
static const sy_lookalike *choose_by_part(joining *self, sy_lookalikes all) {
    const char *title = self->article->title;
    for (sy_lookalike *them = all.items; them < all.items + all.count; them++)
        if (them->is.name.count > self->ours->name.person.count &&
            (strstr(sy_searchable_text(self->article), them->name) ||
             (title && strstr(title, them->name))))
            them->agrees = SY_AGREES;
    const sy_lookalike *best = all.count ? find_outstanding(all) : NULL;
    return best && (best->agrees == SY_AGREES || goes_without_saying(self, best)) ? best : NULL;
}

/* A misspelling or a nickname may have made a small source beside the one that is meant. */
static bool outweighs(const joining *self, const sy_lookalike *near, const sy_lookalike *same) {
    return near->is.name.count > 1 && near->is.citations >= SY_WELL_KNOWN &&
           near->is.citations >= SY_DOMINANCE * same->is.citations &&
           !was_split(self->archive, same);
}

/* Now and then a story is read as if a well-known person were an organization, or the reverse. One
 * word takes more, since a firm is often called after its founder. */
static const sy_lookalike *find_in_other_kind(const joining *self) {
    const sy_description *ours = self->ours;
    bool one_word = !strchr(ours->wording, ' ');
    if (one_word && ours->words.count)
        return NULL;
    int64_t least =
        one_word && ours->kind == SAYSO_KIND_ORGANIZATION ? SY_HOUSEHOLD_NAME : SY_WELL_KNOWN;
    sy_lookalikes all = sy_find_in_other_kind(self->archive, ours);
    return all.count && all.items->is.citations >= least ? all.items : NULL;
}

int64_t sy_join(sayso_archive *archive, const sy_description *described,
                const sayso_article *article, int64_t except) {
    sy_arena outer = sy_enter_scratch(archive);
    joining self = {archive, described, article, except,
                    sy_find_lookalikes(archive, described, except)};
    const sy_lookalike *chosen = choose_by_name(&self, without_conflicts(&self, SY_SAME_NAME));
    const sy_lookalike *near = choose_by_part(&self, without_conflicts(&self, SY_PART_OF_NAME));
    if (near && (!chosen || outweighs(&self, near, chosen)))
        chosen = near;
    if (!chosen)
        chosen = choose_by_name(&self, without_conflicts(&self, SY_SAME_SURNAME));
    const sy_lookalike *other = chosen && chosen == near ? NULL : find_in_other_kind(&self);
    if (other && (!chosen || (other->is.citations >= SY_DOMINANCE * chosen->is.citations &&
                              !sy_is_corrected(archive, chosen->is.source))))
        chosen = other;
    int64_t source = chosen ? chosen->is.source : 0;
    sy_leave_scratch(archive, outer);
    return source;
}
