/* What tells two people of one name apart. A new description does not: people are described in
 * many ways and change jobs. It takes two things that cannot both be true. */
#include "archive/sources/namesakes.h"

#include <string.h>

#include "archive/words.h"
#include "lang/archive.h"

enum {
    FIELDS = ~(SY_OCCUPATIONS_SOLE | SY_OCCUPATIONS_LOCAL | SY_OCCUPATIONS_TRADE),
    /* Even a much-quoted name is another person's when it comes with such a job. */
    PRIVATE_FIELDS = SY_OCCUPATIONS_TRADE | SY_OCCUPATIONS_SCHOOL | SY_OCCUPATIONS_SPORT
};

/* Some of a source's words of one type. */
static sqlite3_stmt *words_of(sayso_archive *archive, int64_t source, char type) {
    return SY_SQL(archive,
                  "SELECT substr(key, 2) FROM source_word "
                  "WHERE source_id = ?1 AND key > char(?2) AND key < char(?2 + 1) LIMIT 32",
                  sy_int(source), sy_int(type));
}

static bool they_have(sayso_archive *archive, int64_t source, char type) {
    return sy_next(archive, words_of(archive, source, type));
}

static bool we_have(const sy_description *ours, char type) {
    for (uint32_t i = 0; i < ours->words.count; i++)
        if (ours->words.items[i][0] == type)
            return true;
    return false;
}

/* In these two, the features that a list gives the words of one type. */
static int their_features(sayso_archive *archive, int64_t source, char type, sy_lexicon_name list) {
    int features = 0;
    for (sqlite3_stmt *rows = words_of(archive, source, type); sy_next(archive, rows);) {
        int value = sy_in_list(list, sy_column_text(rows, 0));
        features |= SY_MAX(value, 0);
    }
    return features;
}

static int our_features(const sy_description *ours, char type, sy_lexicon_name list) {
    int features = 0;
    for (uint32_t i = 0; i < ours->words.count; i++) {
        const char *word = ours->words.items[i];
        int value = word[0] == type ? sy_in_list(list, word + 1) : 0;
        features |= SY_MAX(value, 0);
    }
    return features;
}

typedef struct {
    sayso_archive *archive;
    const sy_description *ours;
    const sy_namesake *them;
} pair;

static bool share(const pair *self, char type, char their_type) {
    for (uint32_t i = 0; i < self->ours->words.count; i++) {
        const char *word = self->ours->words.items[i];
        if (word[0] == type &&
            SY_NUMBER(self->archive, "SELECT 1 FROM source_word WHERE source_id = ? AND key = ?",
                      sy_int(self->them->source),
                      sy_str(sy_key(self->archive, their_type, word + 1))))
            return true;
    }
    return false;
}

static bool differ(const pair *self, char type) {
    return we_have(self->ours, type) && they_have(self->archive, self->them->source, type) &&
           !share(self, type, type);
}

/* A bare "Mr. Vale" is only ever someone who is known to be called so, or who has his role. */
static bool titles_conflict(const pair *self) {
    const sy_person_name *name = &self->ours->name.person, *their_name = &self->them->name;
    int ours =
        name->pronoun ? name->pronoun : our_features(self->ours, SY_KEY_TITLE, SY_LEX_HONORIFICS);
    if (!ours || (name->count > 1 && their_name->count > 1))
        return false;
    int theirs = their_name->pronoun ? their_name->pronoun
                                     : their_features(self->archive, self->them->source,
                                                      SY_KEY_TITLE, SY_LEX_HONORIFICS);
    if (theirs)
        return !(ours & theirs);
    return name->count == 1 && their_name->count > 1 && !share(self, SY_KEY_ROLE, SY_KEY_ROLE);
}

/* "Tom Vale Jr." is written to tell him from his father, unless both have the very same role. In
 * "Tom H. Vale Jr." it is more often a formal style, and only a role can tell against that. */
static bool generations_conflict(const pair *self, sy_agreement roles) {
    const sy_person_name *ours = &self->ours->name.person, *theirs = &self->them->name;
    if (ours->generation == theirs->generation || ours->count == 1)
        return false;
    if (ours->generation && theirs->generation)
        return true;
    if (!(ours->generation ? ours : theirs)->middle)
        return !share(self, SY_KEY_WHOLE_ROLE, SY_KEY_WHOLE_ROLE);
    return roles == SY_UNTOLD && differ(self, SY_KEY_ROLE);
}

/* Whether both have one job that nobody has in two places, like the mayors of two towns. Most
 * organizations tell nothing: one has many names, and people belong to several. */
static bool hold_one_post(const pair *self, int shared_job) {
    if (shared_job & SY_OCCUPATIONS_LOCAL)
        return share(self, SY_KEY_OCCUPATION, SY_KEY_OCCUPATION);
    return shared_job && !(shared_job & (SY_OCCUPATIONS_POLITICS | SY_OCCUPATIONS_SOLE)) &&
           share(self, SY_KEY_WHOLE_ROLE, SY_KEY_WHOLE_ROLE);
}

/* One stray initial among many citations is a slip. In "Honest Tom Vale" the T is none at all,
 * whether that is our name or has been one of theirs. */
static bool initials_conflict(const pair *self) {
    const sy_person_name *theirs = &self->them->name;
    if (sy_extends_name(&self->ours->name.person, theirs) || !differ(self, SY_KEY_MIDDLE_INITIALS))
        return false;
    uint32_t first = theirs->initials & ~theirs->middle;
    return SY_NUMBER(self->archive,
                     "SELECT 1 FROM source_word WHERE source_id = ?1 AND key > char(?2) "
                     "AND key < char(?2 + 1) AND key != char(?2, ?3) AND count > ?4",
                     sy_int(self->them->source), sy_int(SY_KEY_MIDDLE_INITIALS),
                     sy_int(first ? 'a' + __builtin_ctz(first) : 0),
                     sy_int(self->them->citations >= SY_WELL_KNOWN));
}

static sy_agreement compare_roles(const pair *self) {
    sayso_archive *archive = self->archive;
    int64_t source = self->them->source;
    if (share(self, SY_KEY_ORGANIZATION, SY_KEY_ORGANIZATION) ||
        share(self, SY_KEY_ORGANIZATION, SY_KEY_ROLE) ||
        share(self, SY_KEY_ROLE, SY_KEY_ORGANIZATION))
        return SY_AGREES;
    bool well_known = self->them->citations >= SY_WELL_KNOWN;
    if (well_known && share(self, SY_KEY_ROLE, SY_KEY_ROLE))
        return SY_AGREES;
    int our_job = our_features(self->ours, SY_KEY_OCCUPATION, SY_LEX_OCCUPATIONS);
    int ours = our_job | our_features(self->ours, SY_KEY_BACKGROUND, SY_LEX_OCCUPATIONS);
    int their_job =
        ours ? their_features(archive, source, SY_KEY_OCCUPATION, SY_LEX_OCCUPATIONS) : 0;
    int theirs =
        their_job |
        (ours ? their_features(archive, source, SY_KEY_BACKGROUND, SY_LEX_OCCUPATIONS) : 0);
    if (differ(self, SY_KEY_ORGANIZATION) && hold_one_post(self, our_job & their_job))
        return SY_CONFLICTS;
    if (share(self, SY_KEY_ROLE, SY_KEY_ROLE))
        return SY_AGREES;
    if (ours & theirs & FIELDS)
        return SY_RELATED;
    bool exclusive = (our_job & their_job & SY_OCCUPATIONS_SOLE) ||
                     (our_job && their_job && ((our_job | their_job) & SY_OCCUPATIONS_TRADE));
    return exclusive && (!well_known || (our_job & PRIVATE_FIELDS)) ? SY_CONFLICTS : SY_UNTOLD;
}

sy_agreement sy_compare_namesake(sayso_archive *archive, const sy_description *ours,
                                 const sy_namesake *them) {
    pair self = {archive, ours, them};
    if (ours->kind != SAYSO_KIND_PERSON)
        return SY_UNTOLD;
    if (initials_conflict(&self) || titles_conflict(&self))
        return SY_CONFLICTS;
    sy_agreement roles = compare_roles(&self);
    return generations_conflict(&self, roles) ? SY_CONFLICTS : roles;
}

bool sy_is_described(sayso_archive *archive, int64_t source) {
    return they_have(archive, source, SY_KEY_ROLE) ||
           they_have(archive, source, SY_KEY_ORGANIZATION);
}

bool sy_names_organization_of(sayso_archive *archive, const char *text, int64_t source) {
    sqlite3_stmt *rows = words_of(archive, source, SY_KEY_WHOLE_ORGANIZATION);
    while (sy_next(archive, rows)) {
        const char *organization = sy_column_text(rows, 0);
        if (organization && strstr(text, organization))
            return true;
    }
    return false;
}
