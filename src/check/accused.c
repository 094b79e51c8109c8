/* Which named party a mention means, where something is held against it. */
#include "check/draft.h"

enum { PARAGRAPHS_TO_NAME = 2 };

/* "A teacher was charged ... Gregory Halvorsen, 44, ...": the next of that kind to be brought in,
 * as the subject of a sentence, unless as a victim or a source. Below the top of the story only
 * for a particular person, "its owner", and the very next name. Never for an anonymous source, nor
 * among the many names of a long story. */
static const sy_party *named_later(const sy_draft *draft, uint32_t mention) {
    const sy_tree *tree = draft->tree;
    const sy_party *unnamed = sy_party_meant(draft->document, mention);
    uint32_t paragraph = draft->tokens[mention].paragraph;
    bool on_top = paragraph <= draft->tokens[draft->lead.token_start].paragraph + 1;
    if ((unnamed && (unnamed->source != SAYSO_NONE || unnamed->withheld)) || !sy_is_simple(draft) ||
        (!on_top && sy_noun_phrase_of(tree, mention).determiner != SY_POSSESSED) ||
        !sy_fits(draft->document, SY_REPLIES_UNNAMED, mention))
        return NULL;
    bool personal = !sy_fits(draft->document, SY_REPLIES_BUSINESS, mention);
    uint32_t last = paragraph + (on_top ? PARAGRAPHS_TO_NAME : 1);
    uint32_t end = SY_MIN(tree->count, mention + 3 * SY_REACH);
    for (uint32_t at = mention; at < end && draft->tokens[at].paragraph <= last; at++) {
        const sy_party *party = sy_party_at(draft->document, at);
        if (!party || !sy_entity_at(draft->document, at) ||
            (party->type == SY_ENTITY_PERSON) != personal || party->type == SY_ENTITY_PLACE ||
            party->introduced < mention)
            continue;
        uint32_t head = sy_first_appositive(tree, sy_phrase_head(tree, at));
        if (sy_fits(draft->document, SY_REPLIES_BROUGHT_IN, head))
            return party;
        if (!on_top)
            break;
    }
    return NULL;
}

/* The analysis would rather leave "the company" open than put words in the wrong mouth. A question
 * about an accusation costs less, so it goes to the organization that was named last. */
static const sy_party *named_earlier(const sy_draft *draft, uint32_t mention) {
    const sy_statement *statement = draft->content_of[mention];
    for (uint32_t at = mention; at-- > mention - SY_MIN(mention, 2 * SY_REACH);) {
        const sy_party *party = sy_party_at(draft->document, at);
        bool speaks = party && statement && party->source != SAYSO_NONE &&
                      party->source == statement->speaker;
        if (party && !party->outlet && !speaks && party->sort != SY_SORT_PUBLIC &&
            !sy_fits(draft->document, SY_REPLIES_LOCALITY, at) &&
            (party->type == SY_ENTITY_ORGANIZATION ||
             sy_fits(draft->document, SY_REPLIES_EMPLOYER, at)))
            return party;
    }
    return NULL;
}

/* In "the contractor, Safeway Transit" and "a GP, Anil Mehta" it is the name that counts. */
static const sy_party *party_in_apposition(const sy_draft *draft, uint32_t mention) {
    const sy_party *described = NULL;
    for (uint32_t at = sy_first_appositive(draft->tree, mention); at != SY_NO_TOKEN;
         at = sy_next_appositive(draft->tree, at)) {
        const sy_party *party = sy_party_at(draft->document, at);
        if (!party || at < sy_story_start(draft, at) ||
            (at != mention && party->type == SY_ENTITY_PLACE))
            continue;
        if (sy_entity_at(draft->document, at) &&
            sy_noun_phrase_of(draft->tree, at).determiner != SY_INDEFINITE)
            return party;
        described = described ? described : party;
    }
    return described;
}

const sy_party *sy_accused_at(const sy_draft *draft, uint32_t mention) {
    const sy_tree *tree = draft->tree;
    const sy_party *party = party_in_apposition(draft, mention);
    if (party)
        return party->type != SY_ENTITY_ADJECTIVE && party->kind != SAYSO_KIND_DOCUMENT ? party
                                                                                        : NULL;
    sy_hit staff;
    if (sy_match_at(tree, SY_REPLIES_STAFF, mention, &staff))
        return sy_party_at(draft->document, sy_captured(&staff, SY_REPLIES_OWNER));
    const sy_party *earlier = sy_fits(draft->document, SY_REPLIES_THE_FIRM, mention)
                                  ? named_earlier(draft, mention)
                                  : NULL;
    return earlier ? earlier : named_later(draft, mention);
}
