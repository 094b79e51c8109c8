/* The rule second-hand: words taken from another outlet, or relayed by a third party. */
#include "check/draft.h"
#include "lang/sources.h"

enum { CUE_REACH = 8 };

static bool is_own(const sy_draft *draft, const sy_party *party) {
    sy_range name = party->words;
    name.token_start -= name.token_start > 0; /* for a house that lists "The Marsh Gazette" */
    name.token_end = SY_MIN(name.token_end, name.token_start + CUE_REACH);
    return party->own || !sy_range_empty(sy_find_in_style(draft, SY_ATTRIBUTION_OWN_NEWSROOM,
                                                          SY_WORDS_OWN_NAMES, name));
}

static bool is_other_outlet(const sy_draft *draft, const sy_party *party) {
    sy_range name = party->words;
    uint32_t first =
        name.token_start + (sy_pos(draft->tree, name.token_start) == SY_POS_DETERMINER);
    bool outlet = party->outlet ||
                  (!sy_named(party) && sy_contains(draft, SY_RELAYS_MEDIA, name)) ||
                  sy_style_adds(draft->style, SY_WORDS_OUTLETS, draft->text, first);
    /* "Its website" and "the firm's newsletter" are where a party speaks for itself. */
    bool channel =
        !sy_named(party) &&
        sy_noun_phrase_of(draft->tree, sy_range_head(draft->tree, name)).determiner == SY_POSSESSED;
    return outlet && !sy_style_removes(draft->style, SY_WORDS_OUTLETS, draft->text, name) &&
           !is_own(draft, party) && !channel;
}

const sy_party *sy_outlet_of(const sy_draft *draft, const sy_statement *statement) {
    const sy_source *source =
        sy_source_at(draft, statement->via != SAYSO_NONE ? statement->via : statement->speaker);
    /* An outlet that makes a statement is speaking for itself. */
    sy_range near =
        sy_around(draft->document, sy_statement_handle(statement).token_end - 1, CUE_REACH);
    bool for_itself =
        statement->via == SAYSO_NONE && sy_contains(draft, SY_ATTRIBUTION_OWN_STATEMENT, near);
    return source && !for_itself && is_other_outlet(draft, source->party) ? source->party : NULL;
}

/* A spokesman's "the mayor believes" is the mayor's own word, and an order that someone recalls
 * is a deed rather than a statement. */
static bool is_relayed(const sy_draft *draft, const sy_statement *statement) {
    const sy_source *via = sy_source_at(draft, statement->via);
    const sy_source *speaker = sy_source_at(draft, statement->speaker);
    return via && speaker && sy_named(speaker->party) && speaker->kind != SAYSO_KIND_DOCUMENT &&
           speaker->kind != SAYSO_KIND_GROUP &&
           sy_is_verb(draft->tree, sy_range_head(draft->tree, statement->cue)) &&
           !is_own(draft, via->party) &&
           !(via->party->represents && via->party->principal == speaker->party) &&
           !sy_contains(draft, SY_ATTRIBUTION_ORDER, statement->cue);
}

/* The cue and an outlet beside it, but never the speaker, who may be anonymous. */
static sy_range words_of(const sy_draft *draft, const sy_statement *statement,
                         const sy_party *outlet) {
    sy_range words = statement->cue;
    sy_range near = sy_around(draft->document, words.token_end, CUE_REACH + 1);
    for (uint32_t at = near.token_start; outlet && at < near.token_end; at++) {
        sy_range both = sy_range_join(words, (sy_range){at, at + 1});
        if (sy_party_meant(draft->document, at) == outlet &&
            (statement->via == SAYSO_NONE || !sy_holds(both, statement->source.token_start)))
            words = both;
    }
    return words;
}

/* One finding for each outlet or go-between. */
void sy_check_second_hand(sy_draft *draft) {
    const sy_document *document = draft->document;
    bool *reported = SY_NEW(&draft->scratch, bool, document->sources.count);
    for (uint32_t i = 0; reported && i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        int32_t carrier = statement->via != SAYSO_NONE ? statement->via : statement->speaker;
        if (!sy_informs(statement) || sy_range_empty(statement->cue) || carrier == SAYSO_NONE ||
            reported[carrier] || draft->tokens[statement->cue.token_start].quote_depth)
            continue;
        if (statement->via == SAYSO_NONE && !sy_has_telling_verb(document, statement->cue) &&
            !sy_contains(draft, SY_ATTRIBUTION_REPORTING, statement->cue))
            continue;
        const sy_party *outlet = sy_outlet_of(draft, statement);
        reported[carrier] = outlet || is_relayed(draft, statement);
        if (outlet)
            sy_report(draft, SY_RULE_SECOND_HAND, words_of(draft, statement, outlet),
                      "This is taken from %s; confirm it yourself, or say that you could not.",
                      sy_draft_name(draft, outlet->name));
        else if (reported[carrier])
            sy_report(draft, SY_RULE_SECOND_HAND, statement->cue,
                      "These words come through a third party; confirm them with the speaker.");
    }
}
