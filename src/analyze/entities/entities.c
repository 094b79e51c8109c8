/* The stage that finds names and gathers them into parties, and the keys that those are filed
 * under. */
#include "analyze/entities/entities.h"

#include "analyze/stages.h"

sy_party *sy_new_party(sy_document *document, sayso_kind kind, sy_range words) {
    sy_party *party = SY_NEW(&document->arena, sy_party, 1);
    if (!party || !SY_PUSH(&document->arena, document->parties, party))
        return NULL;
    *party = (sy_party){.kind = kind,
                        .words = words,
                        .index = document->parties.count - 1,
                        .introduced = words.token_start,
                        .source = SAYSO_NONE,
                        .voice = SAYSO_NONE};
    return party;
}

sy_party *sy_party_meant(const sy_document *document, uint32_t at) {
    if (at >= document->tree.count)
        return NULL;
    const sy_entity *name = sy_entity_at(document, at);
    name = name ? name : sy_role_holder(document, at);
    return document->referents[at] ? document->referents[at] : name ? name->party : NULL;
}

sy_party *sy_antecedent_meant(const sy_document *document, uint32_t at) {
    const sy_tree *tree = &document->tree;
    bool human = SY_SMALL(document, at, WHO);
    uint32_t noun = sy_relative_antecedent(tree, at);
    uint32_t before = at - 1 - sy_mark_at(document, at - 1, ",");
    bool surer = human && sy_entity_type_at(document, before) == SY_ENTITY_PERSON &&
                 !sy_party_meant(document, noun);
    noun = noun == SY_NO_TOKEN || surer ? before : noun;
    /* "The head of the port, who said": the clause may hang from the wrong noun. */
    for (; noun < tree->count && !sy_is_verb(tree, noun); noun = sy_head(tree, noun)) {
        sy_party *party = sy_party_meant(document, noun);
        bool person = party && party->kind != SAYSO_KIND_DOCUMENT &&
                      (party->kind != SAYSO_KIND_ORGANIZATION || party->plural);
        if (party && person == human)
            return party;
        if (!party && sy_is_noun(tree, noun) &&
            (!human || sy_noun_human(sy_read_noun(document, noun))))
            break;
    }
    return NULL;
}

void sy_file(sy_document *document, uint64_t key, sy_party *party, int rank) {
    int32_t latest = sy_map_get(&document->index->latest_filing, key, SAYSO_NONE), *link = &latest;
    /* A party that is already filed moves to the front. */
    for (uint32_t i = 0; *link != SAYSO_NONE && i < SY_FILINGS_SEARCHED; i++) {
        int32_t index = *link;
        sy_filing *filing = &document->index->filings.items[index];
        if (filing->party == party) {
            filing->rank = SY_MAX(filing->rank, rank);
            if (!i)
                return;
            *link = filing->next;
            filing->next = latest;
            sy_map_put(&document->arena, &document->index->latest_filing, key, index);
            return;
        }
        link = &filing->next;
    }
    if (SY_PUSH(&document->arena, document->index->filings, (sy_filing){party, latest, rank}))
        sy_map_put(&document->arena, &document->index->latest_filing, key,
                   (int32_t)document->index->filings.count - 1);
}

uint32_t sy_filed(const sy_document *document, uint64_t key, sy_filing found[SY_FILINGS_SEARCHED]) {
    uint32_t count = 0;
    for (int32_t at = sy_map_get(&document->index->latest_filing, key, SAYSO_NONE);
         at != SAYSO_NONE && count < SY_FILINGS_SEARCHED;
         at = document->index->filings.items[at].next)
        found[count++] = document->index->filings.items[at];
    return count;
}

sy_party *sy_last_filed(const sy_document *document, uint64_t key) {
    int32_t at = sy_map_get(&document->index->latest_filing, key, SAYSO_NONE);
    return at == SAYSO_NONE ? NULL : document->index->filings.items[at].party;
}

static void find_datelines(sy_document *document) {
    const sy_ranges *sentences = &document->text.sentences;
    uint32_t *starts = SY_NEW(&document->arena, uint32_t, sentences->count);
    for (uint32_t i = 0; starts && i < sentences->count; i++) {
        sy_hit hit;
        starts[i] = sentences->items[i].token_start;
        if (sy_match_at(&document->tree, SY_REPORTS_DATELINE, starts[i], &hit))
            starts[i] = hit.range.token_end;
    }
    document->index->story_starts = starts;
}

/* Patterns read a token's type from the tree. */
static void mark_types(sy_document *document) {
    for (uint32_t at = 0; at < document->tree.count; at++) {
        const sy_entity *name = sy_entity_at(document, at);
        document->tree.nodes[at].entity = (uint8_t)(!name         ? SY_ENTITY_NONE
                                                    : name->party ? name->party->type
                                                                  : name->type);
    }
}

void sy_find_entities(sy_document *document) {
    static void (*const STEPS[])(sy_document *) = {
        sy_mark_roles,    find_datelines,          sy_find_names, sy_type_names,
        mark_types,       sy_find_withholdings,    sy_find_roles, sy_find_aliases,
        sy_gather_people, sy_gather_organizations, mark_types};
    uint32_t count = document->tree.count;
    document->index = SY_NEW(&document->arena, struct sy_entity_index, 1);
    document->roles = SY_NEW(&document->arena, uint8_t, count);
    document->entity_at = SY_NEW(&document->arena, int32_t, count);
    document->referents = SY_NEW(&document->arena, sy_party *, count);
    for (size_t i = 0; i < SY_COUNT(STEPS) && !document->arena.failed; i++)
        STEPS[i](document);
}
