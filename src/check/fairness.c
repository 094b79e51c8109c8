/* The rules no-reply and unattributed-accusation, and the table of accusations. */
#include "check/foreground.h"

enum { LONGEST_CELL = 240 };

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

/* "Sources said Ruiz was in debt. She took the money." */
static bool runs_on_from_a_source(const sy_draft *draft, const sy_accusation *accusation) {
    uint32_t at = accusation->blame.mention, start = sy_near(draft, at).token_start;
    if (sy_pos(draft->tree, at) != SY_POS_PRONOUN || !start ||
        draft->tokens[start].flags & SY_STARTS_PARAGRAPH)
        return false;
    for (uint32_t i = sy_near(draft, start - 1).token_start; i < start; i++)
        if (draft->content_of[i] && draft->content_of[i]->speaker != accusation->accused->source &&
            !draft->tokens[i].quote_depth && sy_party_at(draft->document, i) == accusation->accused)
            return true;
    return false;
}

/* An attribution carries on through its paragraph, and one finding serves for it. */
static bool is_covered(const sy_draft *draft, const sy_accusation *accusation) {
    const sy_accusation *last = accusation > draft->accusations.items ? accusation - 1 : NULL;
    return runs_on_from_a_source(draft, accusation) ||
           (last && last->accused == accusation->accused && last->blame.kind == SY_BLAME_STATED &&
            (last->status != SAYSO_ACCUSATION_ASSERTION || sy_is_asserted(draft, last)) &&
            draft->tokens[last->blame.mention].paragraph ==
                draft->tokens[accusation->blame.mention].paragraph);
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
            sy_is_worth_a_finding(draft, accusation, standing) &&
            is_plainer(draft, accusation, *known))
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
        if (!closed && sy_is_worth_a_finding(draft, accusation, &parties[party]) &&
            sy_is_asserted(draft, accusation) && !is_covered(draft, accusation))
            sy_report(draft, SY_RULE_UNATTRIBUTED_ACCUSATION, accusation->words,
                      "This says in the writer's own voice that %s did wrong; say who alleges it, "
                      "or cite the finding.",
                      sy_draft_name(draft, accusation->accused->name));
    }
}
