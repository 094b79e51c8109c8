/* The rules no-reply and unattributed-accusation, and the table of accusations. */
#include "base/calendar.h"
#include "check/hearing.h"
#include "text/numbers.h"

/* In a long story, or one crowded with names, an error needs more than the table does. */
static const float SURE_IF_SIMPLE = 0.85F, SURE = 0.96F, SURE_OF_WRITER = 0.8F;
enum { PARAGRAPHS_OF_NEWS = 8, YEARS_OF_NEWS = 2, FEW_MENTIONS = 2, LONGEST_CELL = 240 };

/* ---- What is news, and what is background ---- */

/* "In 1991, Ruiz accused Okafor of theft" is history. */
static bool is_old_news(const sy_draft *draft, uint32_t at) {
    sy_day today;
    sy_range near = sy_near(draft, at);
    near.token_end =
        sy_is_brief(draft) ? at : near.token_end; /* "... abused him in 1991" is news */
    sy_range year = sy_find(draft, SY_REPLIES_YEAR, near);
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
    return is_familiar(accused) || is_old_news(draft, blame->predicate) ||
           (sy_party_at(draft->document, subject) != accused &&
            sy_fits(draft->document, SY_REPLIES_REFERRED_TO, blame->predicate));
}

/* The sentence is the one that first names the party, or comes before that. */
static bool is_brought_in(const sy_draft *draft, const sy_party *party, uint32_t mention) {
    return party->introduced >= sy_near(draft, mention).token_start;
}

static bool is_near_the_top(const sy_draft *draft, uint32_t at) {
    return draft->tokens[at].paragraph <
           draft->tokens[draft->lead.token_start].paragraph + PARAGRAPHS_OF_NEWS;
}

bool sy_is_foreground(const sy_draft *draft, const sy_party *party, uint32_t mention) {
    if (draft->tokens[mention].quote_depth || party->type == SY_ENTITY_PLACE || is_familiar(party))
        return false;
    return is_near_the_top(draft, mention) ||
           (draft->scope <= SY_SCOPE_FULL && is_brought_in(draft, party, mention));
}

bool sy_may_be_queried(const sy_draft *draft, const sy_blame *blame) {
    const sy_party *accused = sy_accused_at(draft, blame->mention);
    return accused && sy_is_verb(draft->tree, blame->predicate) &&
           blame->confidence >= (draft->scope <= SY_SCOPE_FULL ? SURE_IF_SIMPLE : SURE) &&
           !is_taken_as_known(draft, accused, blame);
}

/* The story brings the party in to tell what it did. */
static bool is_new_deed(const sy_draft *draft, const sy_accusation *accusation) {
    const sy_blame *blame = &accusation->blame;
    return blame->confidence >= SURE_IF_SIMPLE && blame->kind <= SY_BLAME_ALLEGED &&
           is_brought_in(draft, accusation->accused, blame->mention) &&
           accusation->accused->short_uses <= FEW_MENTIONS &&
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

static bool is_sure(const sy_draft *draft, const sy_accusation *accusation,
                    const sy_standing *standing) {
    const sy_blame *blame = &accusation->blame;
    const sy_party *accused = accusation->accused;
    bool told = sy_is_verb(draft->tree, blame->predicate);
    bool plain = told && !draft->crowded && is_brought_in(draft, accused, blame->mention);
    if (is_unanswerable(draft, accusation) || is_taken_as_known(draft, accused, blame))
        return false;
    if (sy_is_brief(draft) && !draft->crowded && (plain || blame->confidence >= SURE_IF_SIMPLE))
        return accused->type == SY_ENTITY_PERSON || accused->type == SY_ENTITY_ORGANIZATION ||
               sy_attached_as(draft->tree, blame->mention,
                              SY_REL(NSUBJ) | SY_REL(NSUBJPASS) | SY_REL(DOBJ));
    if (!told || accused->type == SY_ENTITY_PLACE ||
        (accused->type == SY_ENTITY_PERSON && accused->plural))
        return false;
    bool column = draft->commentary && !sy_is_brief(draft);
    if (!column && draft->scope <= SY_SCOPE_FULL && is_new_deed(draft, accusation))
        return true;
    if (accused->type == SY_ENTITY_OTHER)
        return false;
    if (column || !sy_is_simple(draft))
        return is_the_story(draft, blame, standing);
    plain &= !draft->tokens[blame->mention].quote_depth && !has_one_name(accused);
    return blame->confidence >= (plain ? SURE_IF_SIMPLE : SURE);
}

/* ---- The table and the findings ---- */

/* An old conviction does not answer a new charge. */
static bool is_closed(const sy_draft *draft, const sy_accusation *accusation,
                      const sy_standing *standing) {
    uint32_t verb = accusation->blame.predicate;
    sy_range words = {sy_verb_group_of(draft->tree, verb).range.token_start,
                      accusation->words.token_end};
    bool fresh = standing->decided && accusation->status != SAYSO_ACCUSATION_FINDING &&
                 (sy_contains(draft, SY_REPLIES_FRESH, words) ||
                  (!sy_holds(standing->closed, verb) &&
                   sy_contains(draft, SY_REPLIES_OTHER_CASE, standing->closed)));
    return !sy_range_empty(standing->closed) && !fresh;
}

static void add_row(sy_draft *draft, const sy_accusation *accusation, const sy_standing *standing,
                    bool closed) {
    sayso_span span = sy_range_span(draft->text, accusation->words);
    bool found = closed && standing->decided && accusation->status == SAYSO_ACCUSATION_ASSERTION;
    sayso_accusation row = {sy_draft_name(draft, accusation->accused->name),
                            span,
                            sy_place_of_span(&draft->lines, &draft->document->result, span),
                            sy_draft_words(draft, accusation->words, LONGEST_CELL),
                            accusation->accuser,
                            found ? SAYSO_ACCUSATION_FINDING : accusation->status,
                            !standing->reply && closed ? SAYSO_REPLY_NOT_NEEDED : standing->reply};
    if (row.reply) {
        sy_range words = standing->reply ? standing->reply_words : standing->closed;
        row.reply_span = sy_range_span(draft->text, words);
        row.reply_words = sy_draft_words(draft, words, LONGEST_CELL);
    }
    SY_PUSH(&draft->kept, draft->table, row);
}

/* What the writer says in passing, of someone who is charged or as the cause of something else,
 * rests on the case that the story reports. */
static bool is_asserted(const sy_draft *draft, const sy_accusation *accusation) {
    const sy_blame *blame = &accusation->blame;
    if (accusation->status != SAYSO_ACCUSATION_ASSERTION ||
        sy_fits(draft->document, SY_REPLIES_IN_PASSING, blame->predicate))
        return false;
    if (sy_is_simple(draft) || is_new_deed(draft, accusation))
        return blame->confidence >= SURE_OF_WRITER;
    return blame->confidence >= SURE && sy_fits(draft->document, SY_REPLIES_DEED, blame->predicate);
}

/* An attribution carries on through its paragraph, and one finding serves for it. */
static bool is_covered(const sy_draft *draft, const sy_accusation *accusation) {
    const sy_accusation *last = accusation > draft->accusations.items ? accusation - 1 : NULL;
    return last && last->accused == accusation->accused && last->blame.kind == SY_BLAME_STATED &&
           (last->status != SAYSO_ACCUSATION_ASSERTION || is_asserted(draft, last)) &&
           draft->tokens[last->blame.mention].paragraph ==
               draft->tokens[accusation->blame.mention].paragraph;
}

/* One finding serves for a party. It goes on the first plain accusation, where the party is known
 * already, and not on the headline. */
static float plainness(const sy_draft *draft, const sy_accusation *accusation) {
    uint32_t at = accusation->blame.mention;
    bool named = accusation->accused->introduced < sy_near(draft, at).token_end;
    return sy_holds(draft->headline, at) ? 0 : accusation->blame.confidence + (float)named;
}

static bool is_plainer(const sy_draft *draft, const sy_accusation *next,
                       const sy_accusation *known) {
    static const float MARGIN = 0.35F;
    return !known || plainness(draft, next) > plainness(draft, known) + MARGIN;
}

void sy_check_accusations(sy_draft *draft) {
    uint32_t count = sy_party_count(draft->document);
    sy_standing *parties = draft->accusations.count ? sy_hear_parties(draft) : NULL;
    const sy_accusation **unanswered = SY_NEW(&draft->scratch, const sy_accusation *, count);
    if (!parties || !unanswered)
        return;
    for (uint32_t i = 0; i < draft->accusations.count; i++) {
        const sy_accusation *accusation = &draft->accusations.items[i];
        const sy_standing *standing = &parties[accusation->accused->index];
        const sy_accusation **known = &unanswered[accusation->accused->index];
        if (!standing->reply && !is_closed(draft, accusation, standing) &&
            is_sure(draft, accusation, standing) && is_plainer(draft, accusation, *known))
            *known = accusation;
    }
    for (uint32_t party = 0; party < count; party++) {
        if (unanswered[party])
            sy_search_for_reply(draft, parties, unanswered[party]->accused);
        if (unanswered[party] && !parties[party].reply)
            sy_report(draft, SY_RULE_NO_REPLY, unanswered[party]->words,
                      "%s is accused of wrongdoing and %s; add a reply, or say how one was sought.",
                      sy_draft_name(draft, unanswered[party]->accused->name),
                      parties[party].remarks ? "is heard only on something else"
                                             : "is not heard from");
    }
    for (uint32_t i = 0; i < draft->accusations.count; i++) {
        const sy_accusation *accusation = &draft->accusations.items[i];
        uint32_t party = accusation->accused->index;
        bool closed = is_closed(draft, accusation, &parties[party]);
        if (!draft->without_table)
            add_row(draft, accusation, &parties[party], closed);
        if (!closed && is_sure(draft, accusation, &parties[party]) &&
            is_asserted(draft, accusation) && !is_covered(draft, accusation))
            sy_report(draft, SY_RULE_UNATTRIBUTED_ACCUSATION, accusation->words,
                      "This says in the writer's own voice that %s did wrong; say who alleges it, "
                      "or cite the finding.",
                      sy_draft_name(draft, accusation->accused->name));
    }
}
