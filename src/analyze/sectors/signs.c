/* What the word lists in lang/en/sectors say of a source. After a change here, run `make heads`. */
#include "analyze/parties.h"
#include "analyze/sectors/sectors.h"
#include "match/lemmas.h"

/* Where a sign stands. From BESIDE on, it is no longer the source's own description. */
typedef enum { ROLE, ORGANIZATION, TITLE, DESCRIPTION, BESIDE, SENTENCES, OPENING, PLACES } place;

enum {
    SECTORS = SAYSO_SECTOR_PUBLIC,
    MENTIONS = 6,
    TITLED_MENTIONS = 32,
    LONGEST_RANGE = 80, /* tokens; the rest is not read */
    BESIDE_REACH = 5
};

static const sy_lexicon_name LISTS[] = {SY_LEX_SECTOR_NAMES, SY_LEX_CALLINGS, SY_LEX_SECTOR_WORDS};

typedef struct {
    uint32_t length;  /* in tokens */
    uint32_t sectors; /* a bit for each */
    uint32_t list;    /* an index into LISTS */
} sign;

typedef struct {
    const sy_tree *tree;
    sy_example *example;
    uint32_t first[PLACES], last[PLACES]; /* the sectors of those signs */
    sy_sector_votes votes[PLACES];
} tally;

/* The longest entry of any list. A name needs its capital, which tells "WHO" from "who". */
static sign sign_at(const sy_tree *tree, uint32_t at) {
    bool proper = (tree->text->tokens.items[at].flags & SY_CAPITALIZED) &&
                  (sy_is_noun(tree, at) || tree->nodes[at].entity);
    sign found = {0};
    for (uint32_t list = !proper; list < SY_COUNT(LISTS); list++) {
        sy_match match = sy_lookup_inflected(LISTS[list], tree, at);
        if (match.length > found.length)
            found = (sign){match.length, (uint32_t)match.value, list};
    }
    return found;
}

static void read_signs(tally *signs, place where, sy_range range) {
    uint32_t end = SY_MIN(range.token_end, range.token_start + LONGEST_RANGE);
    for (uint32_t at = range.token_start; at < end; at++) {
        /* A person's name is not read, but titles and organizations get tagged as one. */
        if (signs->tree->nodes[at].entity == SY_ENTITY_PERSON && where != ORGANIZATION &&
            where != TITLE)
            continue;
        sign found = sign_at(signs->tree, at);
        if (!found.length)
            continue;
        if (where <= BESIDE)
            SY_FEATURE(signs->example, "sign",
                       sy_hash_join(sy_hash_join(where, found.list), found.sectors));
        for (uint32_t sector = 0; sector < SECTORS; sector++)
            signs->votes[where].of[sector] += found.sectors >> sector & 1;
        if (!signs->first[where])
            signs->first[where] = found.sectors;
        signs->last[where] = found.sectors;
        at += found.length - 1;
    }
}

/* Staff share the sector of whom they work for. */
static void read_party(tally *signs, const sy_party *party) {
    if (party->kind == SAYSO_KIND_ORGANIZATION)
        read_signs(signs, ORGANIZATION, party->words);
    else if (party->kind != SAYSO_KIND_PERSON)
        read_signs(signs, ROLE, party->words);
    read_signs(signs, ROLE, party->role);
    read_signs(signs, ORGANIZATION, party->affiliation);
    if (!party->principal)
        return;
    /* A "person" with one name in the whole story is often a company: "a spokesman for Ford". */
    sy_range name = party->principal->words;
    if (party->principal->kind != SAYSO_KIND_PERSON || name.token_end == name.token_start + 1)
        read_signs(signs, ORGANIZATION, name);
    read_signs(signs, ORGANIZATION, party->principal->role);
}

/* A title may come at any mention, and the party keeps only one role. */
static void read_titles(tally *signs, const sy_document *document, const sy_ranges *mentions) {
    for (uint32_t i = 0; i < SY_MIN(mentions->count, (uint32_t)TITLED_MENTIONS); i++) {
        const sy_entity *name = sy_entity_at(document, mentions->items[i].token_end - 1);
        if (name && name->type == SY_ENTITY_PERSON) {
            read_signs(signs, TITLE, (sy_range){name->start, name->range.token_start});
            read_signs(signs, ROLE, name->role);
            read_signs(signs, ORGANIZATION, name->employer);
        }
    }
}

static void read_mention(tally *signs, sy_range mention, bool with_context) {
    const sy_tree *tree = signs->tree;
    uint32_t head = sy_range_head(tree, mention);
    if (head == SY_NO_TOKEN)
        return;
    sy_range sentence = tree->text->sentences.items[tree->text->tokens.items[head].sentence];
    if (with_context)
        read_signs(signs, SENTENCES, sentence);
    if (sy_pos(tree, head) == SY_POS_PRONOUN)
        return;
    read_signs(signs, DESCRIPTION, sy_description_of(tree, head));
    if (with_context)
        read_signs(signs, BESIDE, sy_part_near(sentence, head, BESIDE_REACH));
}

/* The sector with most votes in a place, or SECTORS where it has no sign. */
static uint32_t leader_of(sy_sector_votes votes) {
    uint32_t best = 0;
    for (uint32_t sector = 1; sector < SECTORS; sector++)
        best = votes.of[sector] > votes.of[best] ? sector : best;
    return votes.of[best] ? best : SECTORS;
}

sy_sector_votes sy_opening_votes(const sy_document *document) {
    tally signs = {.tree = &document->tree};
    read_signs(&signs, OPENING, (sy_range){0, document->tree.count});
    return signs.votes[OPENING];
}

bool sy_describe_signs(const sy_document *document, const sy_source *source,
                       sy_sector_votes opening, sy_example *example) {
    tally signs = {.tree = &document->tree, .example = example};
    bool with_context = source->kind != SAYSO_KIND_ANONYMOUS;
    read_party(&signs, source->party);
    if (source->kind == SAYSO_KIND_PERSON)
        read_titles(&signs, document, &source->mentions);
    for (uint32_t i = 0; i < SY_MIN(source->mentions.count, (uint32_t)MENTIONS); i++)
        read_mention(&signs, source->mentions.items[i], with_context);
    if (with_context)
        signs.votes[OPENING] = opening;

    /* A place counts for more when none that is closer to the source has a sign. */
    bool closer = false;
    for (place where = ROLE; where < PLACES; where++) {
        uint64_t rank = sy_hash_join(where, closer);
        SY_FEATURE(example, "leading sign", sy_hash_join(rank, leader_of(signs.votes[where])));
        for (uint32_t sector = 0; sector < SECTORS; sector++)
            if (signs.votes[where].of[sector] && (!closer || where <= DESCRIPTION))
                SY_FEATURE(example, "sector with a sign", sy_hash_join(rank, sector));
        closer |= where <= DESCRIPTION && signs.first[where];
    }
    for (place where = ROLE; where <= TITLE; where++) {
        SY_FEATURE(example, "first sign", sy_hash_join(where, signs.first[where]));
        SY_FEATURE(example, "last sign", sy_hash_join(where, signs.last[where]));
    }
    SY_FEATURE(example, "role and organization",
               sy_hash_join(leader_of(signs.votes[ROLE]), leader_of(signs.votes[ORGANIZATION])));
    return closer;
}
