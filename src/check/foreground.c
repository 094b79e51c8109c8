#include "check/foreground.h"

#include "base/calendar.h"
#include "text/numbers.h"

/* In a long story, or one crowded with names, an error needs more than the table does. */
static const float SURE_IF_SIMPLE = 0.85F, SURE = 0.96F, CERTAIN = 0.98F, SURE_OF_WRITER = 0.8F;
enum { PARAGRAPHS_OF_NEWS = 8, YEARS_OF_NEWS = 2, FEW_MENTIONS = 2 };

/* "In 1991, Ruiz accused Okafor of theft" is history. */
static bool is_old_news(const sy_draft *draft, uint32_t at) {
    sy_day today;
    sy_range near = sy_near(draft, at), year = sy_find(draft, SY_REPLIES_YEAR, near);
    return sy_fits(draft->document, SY_REPLIES_LOOKING_BACK, near.token_start) ||
           (!sy_range_empty(year) && sy_day_parse(draft->document->result.article.date, &today) &&
            sy_number_at(draft->text, year).value + YEARS_OF_NEWS <= today.year);
}

static bool has_one_name(const sy_party *party) {
    return party->type == SY_ENTITY_PERSON && !party->full_uses;
}

/* A running story goes on about "Mr. Ruiz", and never says who that is. */
static bool is_familiar(const sy_party *party) {
    return has_one_name(party) && party->short_uses > FEW_MENTIONS;
}

/* A case that readers know already is referred to, in a sentence about something else. */
static bool is_taken_as_known(const sy_draft *draft, const sy_party *accused,
                              const sy_blame *blame) {
    uint32_t subject = sy_subject(draft->tree, sy_root(draft->tree, blame->predicate));
    if (is_familiar(accused))
        return true;
    return !sy_is_close_knit(draft) &&
           (is_old_news(draft, blame->predicate) ||
            (sy_party_at(draft->document, subject) != accused &&
             sy_fits(draft->document, SY_REPLIES_REFERRED_TO, blame->predicate)));
}

/* The sentence is the one that first names the party, or comes before that. */
static bool is_brought_in(const sy_draft *draft, const sy_party *party, uint32_t mention) {
    return party->introduced >= sy_near(draft, mention).token_start;
}

static bool is_near_the_top(const sy_draft *draft, uint32_t at) {
    return draft->tokens[at].paragraph <
           draft->tokens[draft->lead.token_start].paragraph + PARAGRAPHS_OF_NEWS;
}

/* Deep in a long story, only a person who is named in full, in order to tell what they did. */
static bool may_be_new(const sy_draft *draft, const sy_party *party, uint32_t mention) {
    if (!is_brought_in(draft, party, mention) || party->short_uses > FEW_MENTIONS ||
        draft->commentary)
        return false;
    return draft->scope <= SY_SCOPE_FULL ||
           (party->type == SY_ENTITY_PERSON && party->full_uses &&
            party->introduced < sy_near(draft, mention).token_end &&
            sy_attached_as(draft->tree, sy_first_appositive(draft->tree, mention), SY_REL(NSUBJ)));
}

static float least_confidence(const sy_draft *draft) {
    return draft->scope <= SY_SCOPE_FULL ? SURE_IF_SIMPLE : SURE;
}

bool sy_is_foreground(const sy_draft *draft, const sy_party *party, uint32_t mention) {
    if (draft->tokens[mention].quote_depth || party->type == SY_ENTITY_PLACE || is_familiar(party))
        return false;
    return is_near_the_top(draft, mention) || may_be_new(draft, party, mention);
}

bool sy_may_be_queried(const sy_draft *draft, const sy_blame *blame) {
    const sy_party *accused = sy_accused_at(draft, blame->mention);
    return accused && sy_is_verb(draft->tree, blame->predicate) &&
           blame->confidence >= least_confidence(draft) &&
           !is_taken_as_known(draft, accused, blame);
}

/* The story brings the party in to tell what it did. */
static bool is_new_deed(const sy_draft *draft, const sy_accusation *accusation) {
    const sy_blame *blame = &accusation->blame;
    return blame->confidence >= least_confidence(draft) && blame->kind <= SY_BLAME_ALLEGED &&
           may_be_new(draft, accusation->accused, blame->mention) &&
           sy_fits(draft->document, SY_REPLIES_TOLD_DEED, blame->predicate);
}

/* Much of a long story is background. What it is about stands near the top, and comes up again. */
static bool is_the_story(const sy_draft *draft, const sy_blame *blame,
                         const sy_standing *standing) {
    return blame->confidence >= SURE && standing->accusations > 1 &&
           !draft->tokens[blame->mention].quote_depth && is_near_the_top(draft, blame->mention);
}

/* Nobody could be asked to answer it, or it is no part of this story. */
static bool is_unanswerable(const sy_draft *draft, const sy_accusation *accusation) {
    return sy_fits(draft->document, SY_REPLIES_BARE_SUIT, accusation->blame.predicate) ||
           sy_contains(draft, SY_REPLIES_BENCH, accusation->accused->words) ||
           sy_contains(draft, SY_REPLIES_CROSS_REFERENCE,
                       sy_near(draft, accusation->blame.mention));
}

/* Real charges are told in set words, which leave no doubt, and a participle mostly describes. A
 * writer seldom turns on one of the story's own speakers, once, with no word of a source. */
static bool is_likely_misread(const sy_draft *draft, const sy_accusation *accusation,
                              const sy_standing *standing) {
    const sy_blame *blame = &accusation->blame;
    if (blame->kind == SY_BLAME_CHARGED ||
        sy_attached_as(draft->tree, blame->predicate, SY_REL(ACL)))
        return blame->confidence < SURE_IF_SIMPLE;
    return accusation->status == SAYSO_ACCUSATION_ASSERTION && standing->accusations == 1 &&
           standing->remarks && !is_brought_in(draft, accusation->accused, blame->mention) &&
           blame->confidence < CERTAIN;
}

bool sy_is_worth_a_finding(const sy_draft *draft, const sy_accusation *accusation,
                           const sy_standing *standing) {
    const sy_blame *blame = &accusation->blame;
    const sy_party *accused = accusation->accused;
    bool told = sy_is_verb(draft->tree, blame->predicate);
    bool plain = told && !draft->crowded && is_brought_in(draft, accused, blame->mention);
    if (is_unanswerable(draft, accusation) || is_taken_as_known(draft, accused, blame) ||
        is_likely_misread(draft, accusation, standing))
        return false;
    if (sy_is_brief(draft) && !draft->crowded && (plain || blame->confidence >= SURE_IF_SIMPLE))
        return accused->type == SY_ENTITY_PERSON || accused->type == SY_ENTITY_ORGANIZATION ||
               sy_attached_as(draft->tree, blame->mention,
                              SY_REL(NSUBJ) | SY_REL(NSUBJPASS) | SY_REL(DOBJ));
    if (!told || accused->type == SY_ENTITY_PLACE ||
        (accused->type == SY_ENTITY_PERSON && accused->plural))
        return false;
    if (is_new_deed(draft, accusation) &&
        (draft->scope < SY_SCOPE_LONG || standing->accusations > 1 || blame->confidence >= CERTAIN))
        return true;
    if (accused->type == SY_ENTITY_OTHER)
        return false;
    if (draft->commentary) /* a column answers only for what it asserts itself */
        return accusation->status == SAYSO_ACCUSATION_ASSERTION &&
               is_the_story(draft, blame, standing);
    if (!sy_is_simple(draft))
        return is_the_story(draft, blame, standing);
    plain &= !draft->tokens[blame->mention].quote_depth && !has_one_name(accused);
    return blame->confidence >= (plain ? SURE_IF_SIMPLE : SURE);
}

/* What the writer says in passing, of someone who is charged or as the cause of something else,
 * rests on the case that the story reports. */
bool sy_is_asserted(const sy_draft *draft, const sy_accusation *accusation) {
    const sy_blame *blame = &accusation->blame;
    if (accusation->status != SAYSO_ACCUSATION_ASSERTION ||
        sy_fits(draft->document, SY_REPLIES_IN_PASSING, blame->predicate))
        return false;
    if (sy_is_simple(draft) || is_new_deed(draft, accusation))
        return blame->confidence >= SURE_OF_WRITER;
    return blame->confidence >= SURE && sy_fits(draft->document, SY_REPLIES_DEED, blame->predicate);
}
