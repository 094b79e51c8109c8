/* Reads that a name is withheld, whose it is, and the reason given. */
#include "analyze/entities/entities.h"
#include "syntax/clauses.h"

enum { REACH = 48, LONGEST_REASON = 40, REASON_GAP = 7, BESIDE = 4 };

static uint32_t reason_end(const sy_document *document, uint32_t start) {
    uint32_t limit = sy_around(document, start, LONGEST_REASON).token_end, at = start + 1;
    while (at < limit && !sy_fits(document, SY_REASONS_END, at))
        at++;
    return at;
}

/* The reason that follows the words which withhold a name, or one that stands before them. */
static sy_range reason_for(const sy_document *document, sy_range words) {
    sy_range around = sy_around(document, words.token_start, REACH);
    sy_hit hit;
    for (uint32_t at = words.token_end; at < SY_MIN(around.token_end, words.token_end + REASON_GAP);
         at++) {
        if (sy_match_at(&document->tree, SY_REASONS_START, at, &hit) ||
            (at <= words.token_end + 1 &&
             sy_match_at(&document->tree, SY_REASONS_NEAR_START, at, &hit)))
            return (sy_range){at, reason_end(document, hit.range.token_end - 1)};
        if (sy_role_at(document, at) == SY_ROLE_CUE ? sy_telling_verb_at(document, at)
                                                    : sy_kind_at(document, at, SY_TOKEN_OPEN_QUOTE))
            break;
    }
    for (uint32_t at = around.token_start; at < words.token_start; at++) {
        /* What the source reveals may give someone else's motive. */
        bool news = sy_role_at(document, at) == SY_ROLE_CONTENT &&
                    sy_role_at(document, words.token_start) != SY_ROLE_CONTENT;
        if (!news && sy_fits(document, SY_REASONS_LEADING_START, at))
            return (sy_range){at - sy_is(&document->text, at, "n't"),
                              SY_MIN(reason_end(document, at), words.token_start)};
    }
    return (sy_range){0};
}

static bool is_person(const sy_document *document, uint32_t at) {
    const sy_entity *name = sy_entity_at(document, at);
    return name
               ? name->type == SY_ENTITY_PERSON || name->type == SY_ENTITY_NONE
               : sy_noun_human(sy_read_noun(document, sy_quantified_noun(&document->tree, at))) ||
                     (sy_in(document, SY_LEX_PRONOUNS, at) && !SY_HAS(document, at, PRONOUNS, IT) &&
                      !SY_HAS(document, at, PRONOUNS, FIRST)) ||
                     (sy_in(document, SY_LEX_QUANTITY_WORDS, at) &&
                      !sy_attached_as(&document->tree, at, SY_REL(NUMMOD) | SY_REL(DET))) ||
                     (sy_pos_at(document, at) == SY_POS_NOUN &&
                      (sy_may_be_trade(document, at) ||
                       (sy_read_noun(document, at).class != SY_NOUN_DOCUMENT &&
                        !sy_attached_as(&document->tree, at, SY_REL(POBJ)) &&
                        sy_fits(document, SY_DESCRIPTIONS_HUMAN, at))));
}

/* In "an aide to Ruiz at the port who asked not to be named", the clause may hang from any of the
 * nouns, but it is about the aide. */
static uint32_t outermost_person(const sy_document *document, uint32_t at) {
    const sy_tree *tree = &document->tree;
    sy_relations inside =
        SY_REL(POBJ) | SY_REL(PREP) | SY_REL(AMOD) | SY_REL(ACL) | SY_REL(COMPOUND) | SY_REL(DOBJ);
    uint32_t found = SY_NO_TOKEN;
    for (; at != SY_NO_TOKEN; at = sy_head(tree, at)) {
        const sy_entity *inner = sy_entity_at(document, found);
        if (!sy_is_verb(tree, at) && is_person(document, at) &&
            (found == SY_NO_TOKEN || inner || sy_noun_relation(sy_read_noun(document, at))))
            found = at;
        if (!sy_attached_as(tree, at, inside | SY_REL(RELCL)))
            break;
    }
    return found;
}

/* Whom the words at this token are said of. */
static uint32_t owner_of(const sy_document *document, const sy_hit *hit) {
    const sy_tree *tree = &document->tree;
    uint32_t at = hit->range.token_end - 1, stated = sy_captured(hit, SY_ANONYMITY_OWNER);
    /* In "a deckhand, who would not give his name", the pronoun need not be settled. */
    uint32_t subject = sy_subject(tree, sy_clause_verb(tree, at));
    if (stated != SY_NO_TOKEN &&
        !(sy_in(document, SY_LEX_PRONOUNS, stated) && !sy_entity_at(document, subject) &&
          sy_fits(document, SY_DESCRIPTIONS_HUMAN, subject)))
        return stated;
    for (uint32_t above = at; above != SY_NO_TOKEN; above = sy_head(tree, above)) {
        uint32_t found = sy_is_verb(tree, above) ? sy_subject(tree, above) : above;
        if (sy_holds(hit->range, found) || sy_fits(document, SY_ENTITIES_NAME_ITSELF, found))
            found = sy_relative_antecedent(tree, sy_child(tree, found, SY_REL(POSS)));
        if ((found = outermost_person(document, found)) != SY_NO_TOKEN)
            return found;
    }
    return SY_NO_TOKEN;
}

/* "The Courier is using only her first name" is about the lone name, or the description, before.
 * "(not her real name)" is about any name that it stands beside. */
static uint32_t name_before(const sy_document *document, uint32_t start) {
    for (uint32_t at = start; at-- > start - SY_MIN(start, 2 * REACH);) {
        const sy_entity *name = sy_entity_at(document, at);
        if (name &&
            ((start - at <= BESIDE && !sy_wordlike_at(document, at + 1)) ||
             (name->type == SY_ENTITY_PERSON && sy_length(name->range) == 1 &&
              sy_role_at(document, at) != SY_ROLE_CONTENT)) &&
            (sy_length(name->range) == 1 || name->type == SY_ENTITY_PERSON))
            return at;
        if (sy_role_at(document, at) == SY_ROLE_SOURCE && !name &&
            sy_noun_human(sy_read_noun(document, at)) && !sy_mark_at(document, at - 2, ","))
            break;
    }
    return SY_NO_TOKEN;
}

static void file_owner(sy_document *document, uint32_t owner) {
    struct sy_entity_index *index = document->index;
    int32_t last = (int32_t)index->withholdings.count - 1;
    int32_t known = sy_map_get(&index->withholding_of, sy_hash_join(owner, 0), SAYSO_NONE);
    if (known == SAYSO_NONE || sy_range_empty(index->withholdings.items[known].reason))
        sy_map_put(&document->arena, &index->withholding_of, sy_hash_join(owner, 0), last);
}

/* A lone first name is no real name once the rest is withheld, and nor is one said to be false. */
static void mark_pseudonym(sy_document *document, uint32_t at, const sy_hit *hit) {
    sy_entity *name = sy_entity_at(document, at);
    if (!name || hit->pattern == SY_ANONYMITY_UNNAMED ||
        (name->type != SY_ENTITY_PERSON && sy_length(name->range) > 1) ||
        (sy_length(name->range) > 1 && hit->pattern != SY_ANONYMITY_CHANGED) ||
        (sy_length(name->range) == 1 && hit->pattern == SY_ANONYMITY_WITHHELD &&
         sy_map_get(&document->index->name_words, document->text.tokens.items[at].word, false)))
        return;
    name->type = SY_ENTITY_PERSON;
    name->pseudonym = true;
    file_owner(document, name->range.token_end - 1);
}

static void add(sy_document *document, const sy_hit *hit) {
    const sy_tree *tree = &document->tree;
    sy_withholding it = {.words = hit->range,
                         .owner = owner_of(document, hit),
                         .partial = hit->pattern == SY_ANONYMITY_PARTIAL ||
                                    hit->pattern == SY_ANONYMITY_CHANGED};
    bool terms = hit->pattern == SY_ANONYMITY_UNNAMED && sy_length(hit->range) > 1;
    if (terms &&
        (it.owner == SY_NO_TOKEN || sy_entity_at(document, it.owner) ||
         sy_quoted_at(document, it.owner) || sy_quoted_at(document, hit->range.token_start)))
        return;
    if (hit->pattern != SY_ANONYMITY_UNNAMED)
        it.reason = reason_for(document, hit->range);
    else if (terms && sy_fits(document, SY_REASONS_LEADING_START, hit->range.token_start))
        it.reason =
            (sy_range){hit->range.token_start, reason_end(document, hit->range.token_start)};
    uint32_t alias = sy_captured(hit, SY_ANONYMITY_ALIAS);
    if (it.partial && alias == SY_NO_TOKEN &&
        (it.owner == SY_NO_TOKEN || sy_in(document, SY_LEX_PRONOUNS, it.owner))) {
        uint32_t name = name_before(document, hit->range.token_start);
        it.owner = name == SY_NO_TOKEN ? it.owner : name;
    }
    if (!SY_PUSH(&document->arena, document->index->withholdings, it))
        return;
    /* "Maria, a nurse, who…" and "an aide and a lawyer, who…" */
    for (uint32_t at = sy_first_appositive(tree, it.owner); at != SY_NO_TOKEN;
         at = sy_next_appositive(tree, at)) {
        file_owner(document, at);
        mark_pseudonym(document, at, hit);
    }
    for (uint32_t at = sy_first_conjunct(tree, it.owner);
         at != SY_NO_TOKEN && hit->pattern != SY_ANONYMITY_UNNAMED && at <= it.words.token_start;
         at = sy_next_conjunct(tree, at))
        file_owner(document, at);
    sy_entity *given = sy_entity_at(document, alias);
    if (given) {
        mark_pseudonym(document, alias, hit);
        if (given->pseudonym && !sy_entity_at(document, it.owner) && sy_noun_at(document, it.owner))
            sy_map_put(&document->arena, &document->index->described, sy_hash_join(it.owner, 0),
                       document->entity_at[alias]);
    }
}

/* "Some names have been changed" may mean anyone who is brought in by a first name alone. */
static void mark_first_names(sy_document *document, const sy_hit *hit) {
    for (uint32_t i = 0; i < document->entities.count; i++) {
        sy_range name = document->entities.items[i].range;
        if (sy_length(name) == 1 && document->entities.items[i].type == SY_ENTITY_PERSON &&
            !sy_map_get(&document->index->name_words,
                        document->text.tokens.items[name.token_start].word, false) &&
            sy_mark_at(document, name.token_end, ",*(") &&
            sy_role_at(document, name.token_start) == SY_ROLE_SOURCE)
            mark_pseudonym(document, name.token_start, hit);
    }
}

void sy_find_withholdings(sy_document *document) {
    bool marked = false;
    for (uint32_t at = 0; at < document->tree.count; at++) {
        sy_hit hit;
        if (sy_match_at(&document->tree, SY_ANONYMITY, at, &hit)) {
            add(document, &hit);
            bool several = hit.pattern == SY_ANONYMITY_CHANGED && sy_read_noun(document, at).plural;
            if (several && !marked)
                mark_first_names(document, &hit);
            marked |= several;
            at = hit.range.token_end - 1;
        }
    }
}

const sy_withholding *sy_withholding_of(const sy_document *document, const sy_mention *mention) {
    const struct sy_entity_index *index = document->index;
    int32_t found = sy_map_get(&index->withholding_of, sy_hash_join(mention->top, 0), SAYSO_NONE);
    found = sy_map_get(&index->withholding_of, sy_hash_join(mention->head, 0), found);
    return found == SAYSO_NONE ? NULL : &index->withholdings.items[found];
}

const sy_withholding *sy_withholding_in(const sy_document *document, sy_range range) {
    const sy_withholding *all = document->index->withholdings.items;
    uint32_t low = 0, count = document->index->withholdings.count;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (all[middle].words.token_start < range.token_start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && all[low].words.token_start < range.token_end ? &all[low] : NULL;
}
