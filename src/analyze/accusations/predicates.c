/* Which words can be accused, and where a sentence says something of them. */
#include "analyze/accusations/predicates.h"

#include "analyze/parties.h"
#include "lang/accusations.h"
#include "match/patterns.h"
#include "syntax/clauses.h"
#include "syntax/noun_phrases.h"

enum { PREDICATE_REACH = 40 };

/* The phrase whose place in the sentence a mention shares: "the coach, Ana Ruiz, and Tom Finch". */
static uint32_t anchor_of(const sy_tree *tree, uint32_t at) {
    while (sy_attached_as(tree, at, SY_REL(APPOS) | SY_REL(CONJ)) &&
           !sy_is_verb(tree, sy_head(tree, at)))
        at = sy_head(tree, at);
    return at;
}

/* "against" leads on to "allegations". */
static uint32_t governor_of(const sy_tree *tree, uint32_t anchor) {
    uint32_t head = sy_head(tree, anchor);
    if (sy_attached_as(tree, anchor, SY_REL(POBJ)) && sy_head(tree, head) != SY_NO_TOKEN)
        return sy_head(tree, head);
    return head;
}

sy_predicates sy_predicates_of(const sy_document *document, uint32_t mention) {
    const sy_tree *tree = &document->tree;
    sy_predicates found = {0};
    if (sy_phrase_head(tree, mention) != mention ||
        !(sy_party_at(document, mention) || sy_match_at(tree, SY_MENTIONS_PARTY, mention, NULL)))
        return found;
    uint32_t anchor = anchor_of(tree, mention);
    uint32_t governor = governor_of(tree, anchor);
    if (governor != SY_NO_TOKEN)
        found.items[found.count++] = governor;
    sy_range piece = sy_subtree(tree, sy_root(tree, mention));
    uint32_t end = SY_MIN(piece.token_end, mention + PREDICATE_REACH);
    for (uint32_t at = piece.token_start; at < end && found.count < SY_MOST_PREDICATES; at++) {
        /* In "denied stealing" the second verb is a part of the first's predicate. */
        if (at == governor || sy_clause_verb(tree, at) != at ||
            sy_attached_as(tree, sy_first_conjunct(tree, at), SY_REL(XCOMP) | SY_REL(PCOMP)))
            continue;
        if (anchor_of(tree, sy_subject(tree, at)) == anchor)
            found.items[found.count++] = at;
    }
    return found;
}

sy_range sy_frame_of(const sy_document *document, uint32_t predicate) {
    const sy_tree *tree = &document->tree;
    sy_hit hit;
    if (sy_match_at(tree, SY_MENTIONS_ORDER, predicate, &hit))
        return hit.range;
    SY_EACH_CHILD (verb, tree, predicate, SY_REL(ADVCL))
        if (sy_match_at(tree, SY_MENTIONS_MEANWHILE, verb, NULL))
            return sy_subtree(tree, verb);
    return (sy_range){0};
}
