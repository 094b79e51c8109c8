/* The rule second-hand: words taken from another outlet, or relayed by a third party. */
#include <string.h>

#include "base/slice.h"
#include "check/draft.h"

enum { LONGEST_OUTLET = 120, CUE_REACH = 8 };

/* "LONDON (Reuters) -" */
static bool is_in_dateline(const sy_draft *draft, sy_range name) {
    for (uint32_t at = 1; at < SY_MIN(draft->text->tokens.count, SY_REACH); at++)
        if (draft->tokens[at].word == draft->tokens[name.token_start].word &&
            sy_is(draft->text, at - 1, "(") && sy_is(draft->text, at + sy_length(name), ")"))
            return true;
    return false;
}

/* "This newspaper", or by the house's list, the dateline, or the article's outlet: "Fox News" in
 * "foxnews.com". */
static bool is_own(const sy_draft *draft, sy_range name) {
    const sayso_article *article = &draft->document->result.article;
    name.token_end = SY_MIN(name.token_end, name.token_start + CUE_REACH);
    sy_range with_article = {name.token_start - (name.token_start > 0), name.token_end};
    if (is_in_dateline(draft, name) ||
        !sy_range_empty(
            sy_find_in_style(draft, SY_ATTRIBUTION_OWN_NEWSROOM, SY_WORDS_OWN_NAMES, with_article)))
        return true;
    if (!article->outlet)
        return false;
    sy_slice outlet = {article->outlet, strnlen(article->outlet, LONGEST_OUTLET)};
    uint32_t missing = 0, found = 0;
    for (uint32_t at = name.token_start; at < name.token_end; at++) {
        const sy_token *token = &draft->tokens[at];
        char word[32] = {0};
        memcpy(word, draft->text->bytes + token->byte_start,
               SY_MIN(sizeof word - 1, token->byte_end - token->byte_start));
        if (!sy_fits(draft->document, SY_ATTRIBUTION_GENERIC, at))
            ++*(sy_slice_find(outlet, word) ? &found : &missing);
    }
    return found && !missing;
}

static bool is_other_outlet(const sy_draft *draft, const sy_entity *entity) {
    sy_range name = entity->range;
    name.token_start += sy_pos(draft->tree, name.token_start) == SY_POS_DETERMINER;
    sy_match listed =
        sy_house_entry(draft, SY_LEX_KNOWN_OUTLETS, SY_WORDS_OUTLETS, name.token_start);
    bool known = listed.length && name.token_start + listed.length >= name.token_end;
    return entity->type != SY_ENTITY_PERSON && sy_length(name) <= CUE_REACH &&
           (known || sy_fits(draft->document, SY_ATTRIBUTION_OUTLET, name.token_end - 1)) &&
           !is_own(draft, name);
}

static sy_range outlet_in(const sy_draft *draft, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        const sy_entity *entity = sy_entity_at(draft->document, at);
        if (entity && entity->range.token_start == at && is_other_outlet(draft, entity))
            return entity->range;
    }
    return (sy_range){0};
}

sy_range sy_outlet_of(const sy_draft *draft, const sy_statement *statement) {
    const sy_source *speaker = sy_source_at(draft, statement->speaker);
    if (statement->via != SAYSO_NONE) {
        const sy_source *via = &draft->document->sources.items[statement->via];
        bool outlet = via->kind == SAYSO_KIND_ORGANIZATION && via->mentions.count &&
                      (via->sector == SAYSO_SECTOR_MEDIA ||
                       !sy_range_empty(outlet_in(draft, via->mentions.items[0]))) &&
                      !is_own(draft, via->mentions.items[0]);
        return outlet ? via->mentions.items[0] : (sy_range){0};
    }
    /* An outlet that makes a statement is speaking for itself. */
    sy_range after =
        sy_around(draft->document, sy_statement_handle(statement).token_end - 1, CUE_REACH);
    if (!speaker || speaker->kind != SAYSO_KIND_ORGANIZATION ||
        sy_contains(draft, SY_ATTRIBUTION_OWN_STATEMENT, after))
        return (sy_range){0};
    return outlet_in(draft, statement->source);
}

/* The attribution up to the outlet's name, but without the speaker, who may be anonymous. */
static sy_range words_of(const sy_draft *draft, const sy_statement *statement, sy_range outlet) {
    sy_range cue = statement->cue;
    sy_range near = sy_around(draft->document, cue.token_end - 1, CUE_REACH + 1);
    sy_range both = sy_range_join(cue, outlet);
    bool beside = !sy_range_empty(outlet) && sy_holds(near, outlet.token_start) &&
                  (statement->via == SAYSO_NONE || !sy_holds(both, statement->source.token_start));
    return beside ? both : cue;
}

/* One finding for each outlet or go-between. */
void sy_check_second_hand(sy_draft *draft) {
    const sy_document *document = draft->document;
    sy_map reported = {0};
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        if (!sy_informs(statement) || sy_range_empty(statement->cue) ||
            draft->tokens[statement->cue.token_start].quote_depth)
            continue;
        sy_range outlet = sy_outlet_of(draft, statement);
        const sy_source *via =
            statement->via == SAYSO_NONE ? NULL : &document->sources.items[statement->via];
        if (sy_range_empty(outlet) &&
            (!via || sy_source_is_voice(document, statement->via) ||
             (via->mentions.count && is_own(draft, via->mentions.items[0]))))
            continue;
        uint64_t key = sy_range_empty(outlet) ? (uint64_t)statement->via
                                              : draft->tokens[outlet.token_end - 1].word;
        if (sy_map_get(&reported, key, 0))
            continue;
        sy_map_put(&draft->scratch, &reported, key, 1);
        if (sy_range_empty(outlet))
            sy_report(draft, SY_RULE_SECOND_HAND, words_of(draft, statement, outlet),
                      "These words come through a third party; confirm them with the speaker.");
        else
            sy_report(draft, SY_RULE_SECOND_HAND, words_of(draft, statement, outlet),
                      "This is taken from %s; confirm it yourself, or say that you could not.",
                      sy_draft_words(draft, outlet, SY_FEW_WORDS));
    }
}
