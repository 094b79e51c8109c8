/* The sources of one analysis as rows of citations. */
#include <string.h>

#include "archive/sources/strays.h"
#include "archive/sources/wording.h"
#include "archive/store/store.h"
#include "archive/words.h"
#include "base/hash.h"

/* "At least two officials" are two. */
static int count_people(sayso_archive *archive, const sayso_source *source) {
    enum { OPENING_WORDS = 3 };
    if (source->kind != SAYSO_KIND_ANONYMOUS)
        return 1;
    sy_strings words = sy_folded_words(archive, source->name);
    for (uint32_t i = 0; i < words.count && i < OPENING_WORDS; i++) {
        int count = sy_in_list(SY_LEX_HEAD_COUNTS, words.items[i]);
        if (count)
            return SY_MAX(count, 1);
    }
    return 1;
}

static uint64_t name_hash(const sy_description *described, const char *name) {
    return sy_hash_bytes(SY_HASH_START + described->kind, name, strlen(name));
}

/* From each name, and each surname that only one source had, to its index in `before`. */
static sy_map index_names(sayso_archive *archive, sy_citations before) {
    enum { UNSEEN = -2 };
    sy_map names = {0};
    for (uint32_t i = 0; i < before.count; i++) {
        const sy_description *described = &before.items[i].described;
        const char *forms[] = {described->name.key, described->name.surname};
        for (size_t k = 0; k < SY_COUNT(forms) && forms[k]; k++) {
            uint64_t hash = name_hash(described, forms[k]);
            int32_t other = sy_map_get(&names, hash, UNSEEN);
            bool alone = other == UNSEEN ||
                         (other >= 0 && before.items[other].source == before.items[i].source);
            sy_map_put(&archive->scratch, &names, hash, alone ? (int32_t)i : SAYSO_NONE);
        }
    }
    return names;
}

static int64_t source_before(sy_citations before, const sy_map *names, const sy_description *now) {
    int32_t index = sy_map_get(names, name_hash(now, now->name.key), SAYSO_NONE);
    for (uint32_t i = 0; index == SAYSO_NONE && i < now->aliases.count; i++)
        index = sy_map_get(names, name_hash(now, now->aliases.items[i]), SAYSO_NONE);
    if (index == SAYSO_NONE && now->name.surname) { /* the name was only a surname before */
        index = sy_map_get(names, name_hash(now, now->name.surname), SAYSO_NONE);
        if (index != SAYSO_NONE && before.items &&
            before.items[index].described.name.person.count > 1)
            index = SAYSO_NONE;
    }
    return index != SAYSO_NONE && before.items ? before.items[index].source : 0;
}

/* A corrected source keeps its articles, which is how a split outlives a new analysis. Any other
 * is joined afresh, and keeps its number if it stays alone. */
static int64_t find_source(sayso_archive *archive, const sayso_source *source,
                           const sy_description *described, int64_t before,
                           const sayso_article *article) {
    if (before && sy_is_corrected(archive, before))
        return before;
    int64_t joined = sy_join(archive, described, article, 0);
    if (joined) {
        sy_offer_name(archive, joined, described);
        return joined;
    }
    bool reused = before && !sy_is_cited(archive, before);
    SY_RUN(archive, "INSERT OR REPLACE INTO source (id, kind, name) VALUES (?, ?, ?)",
           sy_int_unless(reused ? before : 0, 0), sy_int(source->kind), sy_str(source->name));
    return sqlite3_last_insert_rowid(archive->db);
}

static const char *alias_lines(sayso_archive *archive, const sayso_source *source) {
    sy_buffer lines = {0};
    for (uint32_t i = 0; i < source->alias_count; i++)
        sy_buffer_format(&lines, "%s%s", i ? "\n" : "", source->aliases[i]);
    return source->alias_count ? sy_keep_buffer(&archive->scratch, &lines) : NULL;
}

typedef struct {
    uint32_t said, joint, stances[SAYSO_STANCES];
    bool told;
} share;

/* Each source's part in the first-hand statements. NULL when memory ran out. */
static share *count_shares(sayso_archive *archive, const sayso_result *result) {
    share *shares = SY_NEW(&archive->scratch, share, result->source_count);
    for (uint32_t i = 0; shares && i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        if (statement->speaker == SAYSO_NONE || !sy_is_first_hand(statement))
            continue;
        for (uint32_t k = 0; k <= statement->co_speaker_count; k++) {
            share *speaker = &shares[k ? statement->co_speakers[k - 1] : statement->speaker];
            speaker->said++;
            speaker->joint += k > 0;
            speaker->stances[statement->stance]++;
            speaker->told |= !sy_is_refusal(statement);
        }
    }
    return shares;
}

void sy_store_citations(sayso_archive *archive, int64_t article, const sayso_result *result,
                        sy_citations before) {
    const share *shares = count_shares(archive, result);
    sy_map names = index_names(archive, before);
    sy_citations explaining = {0};
    for (uint32_t i = 0; shares && i < result->source_count && sy_ok(archive); i++) {
        sayso_source filed = sy_filed_source(archive, result->sources[i], &result->article);
        const sayso_source *source = &filed;
        sy_description described = sy_describe(archive, source);
        int64_t joined = described.name.key ? find_source(archive, source, &described,
                                                          source_before(before, &names, &described),
                                                          &result->article)
                                            : 0;
        sy_count_description(archive, joined, &described, 1);
        if (joined && sy_may_explain_strays(archive, joined, &described))
            SY_PUSH(&archive->scratch, explaining, (sy_citation){article, i, joined, described});
        const uint32_t *stances = shares[i].stances;
        SY_RUN(archive,
               "INSERT INTO citation VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               sy_int(article), sy_int(i), sy_int_unless(joined, 0), sy_int(source->kind),
               sy_int(shares[i].told ? count_people(archive, source) : 0), sy_int(shares[i].said),
               sy_int(stances[1]), sy_int(stances[2]), sy_int(stances[3]), sy_int(stances[4]),
               sy_str(source->name ? source->name : ""), sy_str(source->role),
               sy_str(source->organization), sy_str(source->anonymity_reason),
               sy_str(alias_lines(archive, source)), sy_int(shares[i].joint),
               sy_int(source->sector), sy_int(source->anonymity));
    }
    for (uint32_t i = 0; i < explaining.count; i++)
        sy_take_in_strays(archive, &explaining.items[i]);
}
