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

/* By the house's list, the dateline, or the article's outlet: "Fox News" in "foxnews.com". */
static bool is_own(const sy_draft *draft, sy_range name) {
    const sayso_article *article = &draft->document->result.article;
    name.token_end = SY_MIN(name.token_end, name.token_start + CUE_REACH);
    if (is_in_dateline(draft, name) ||
        !sy_range_empty(sy_first_house_phrase(draft, SY_WORDS_OWN_NAMES, name)) ||
        sy_house_phrase_at(draft, SY_WORDS_OWN_NAMES, name.token_start - 1).length > 1)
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
        if (!sy_among(draft->document, at, " the news "))
            ++*(sy_slice_find(outlet, word) ? &found : &missing);
    }
    return found && !missing;
}

static bool is_other_outlet(const sy_draft *draft, const sy_entity *entity) {
    sy_range name = entity->range;
    if (name.token_end - name.token_start > CUE_REACH)
        return false;
    name.token_start += sy_is(draft->text, name.token_start, "the");
    sy_match listed = sy_house_phrase_at(draft, SY_WORDS_OUTLETS, name.token_start);
    bool known = listed.length && name.token_start + listed.length >= name.token_end;
    bool person = sy_name_type(draft, name.token_start) == SY_ENTITY_PERSON;
    bool told_by_its_name =
        sy_lexicon_word(draft->document->lexicons, SY_LEX_OUTLET_NOUNS,
                        draft->tokens[name.token_end - 1].word) >= 0 ||
        sy_among(draft->document, name.token_end, " newspaper magazine news radio television tv ");
    return !person && (known || told_by_its_name) && !is_own(draft, name);
}

static sy_range outlet_in(const sy_draft *draft, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        const sy_entity *entity = sy_entity_of(draft, at);
        if (entity && entity->range.token_start == at && is_other_outlet(draft, entity))
            return entity->range;
    }
    return (sy_range){0};
}

sy_range sy_outlet_of(const sy_draft *draft, const sy_statement *statement) {
    const sy_source *speaker = sy_speaker_of(draft, statement);
    if (statement->via != SAYSO_NONE) {
        const sy_source *via = &draft->document->sources.items[statement->via];
        bool outlet = via->kind == SAYSO_KIND_ORGANIZATION && via->mentions.count &&
                      !is_own(draft, via->mentions.items[0]);
        return outlet ? via->mentions.items[0] : (sy_range){0};
    }
    /* An outlet that makes a statement is speaking for itself. */
    sy_range after = sy_window(draft, sy_statement_handle(statement).token_end - 1, 0, CUE_REACH);
    if (!speaker || speaker->kind != SAYSO_KIND_ORGANIZATION ||
        sy_any_among(draft, after, " statement "))
        return (sy_range){0};
    return outlet_in(draft, statement->source);
}

/* The attribution up to the outlet's name, but without the speaker, who may be anonymous. */
static sy_range words_of(const sy_draft *draft, const sy_statement *statement, sy_range outlet) {
    sy_range cue = statement->cue;

    sy_range near = sy_window(draft, cue.token_end - 1, sy_length(cue) + CUE_REACH, CUE_REACH);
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
            (!via || (via->mentions.count && is_own(draft, via->mentions.items[0]))))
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
                      sy_draft_words(draft, outlet));
    }
}
