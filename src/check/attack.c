/* The rule anonymous-attack. Its finding names neither the source nor the target. */
#include "check/draft.h"

static const float SURE_IF_CLOSE_KNIT = 0.5F, SURE_IF_SIMPLE = 0.8F, SURE = 0.93F;

/* Someone whose words a named person recalls is no source of the story's. */
static bool is_unnamed(const sy_draft *draft, const sy_statement *statement) {
    const sy_source *source = statement ? sy_source_at(draft, statement->speaker) : NULL;
    const sy_source *via = source ? sy_source_at(draft, statement->via) : NULL;
    return source && source->kind == SAYSO_KIND_ANONYMOUS && sy_informs(statement) &&
           !(statement->nested && via && via->kind == SAYSO_KIND_PERSON);
}

/* Besides the hidden, "a neighbour" who is quoted is just as unseen. */
static bool is_unseen(const sy_draft *draft, const sy_statement *statement) {
    if (!is_unnamed(draft, statement))
        return false;
    const sy_source *source = sy_source_at(draft, statement->speaker);
    const sy_speaker *speaker = &draft->speakers[statement->speaker];
    if (speaker->hidden)
        return true;
    if (statement->form == SAYSO_FORM_INDIRECT ||
        source->anonymity == SAYSO_ANONYMITY_SPOKESPERSON ||
        !(sy_is_close_knit(draft) || sy_contains(draft, SY_HIDDEN_BRIEFING, statement->cue)))
        return false;
    return source->anonymity == SAYSO_ANONYMITY_INSIDER ||
           sy_noun_phrase_of(draft->tree, speaker->head).determiner == SY_INDEFINITE ||
           sy_fits(draft->document, SY_HIDDEN_ONE_OF_THEM, statement->source.token_start);
}

/* Which of several named people a quoted "he" means does not matter here. */
static bool is_target(const sy_draft *draft, uint32_t mention, bool quoted) {
    const sy_party *party = sy_party_at(draft->document, mention);
    if (party)
        return party->type == SY_ENTITY_PERSON ||
               (party->type == SY_ENTITY_ORGANIZATION && sy_is_simple(draft));
    bool may_be_the_speaker = !quoted && sy_attached_as(draft->tree, mention, SY_REL(NSUBJ));
    if (may_be_the_speaker || !sy_fits(draft->document, SY_HIDDEN_SOMEONE, mention))
        return false;
    uint32_t end = sy_near(draft, mention).token_end;
    for (uint32_t at = mention - SY_MIN(mention, 2 * SY_REACH); at < end; at++)
        if (sy_entity_type_at(draft->document, at) == SY_ENTITY_PERSON)
            return true;
    return false;
}

bool sy_may_be_attacked(const sy_draft *draft, uint32_t mention) {
    return (is_unnamed(draft, draft->content_of[mention]) ||
            is_unnamed(draft, draft->cited_in[draft->tokens[mention].sentence])) &&
           is_target(draft, mention, true);
}

/* The statement that holds a judgement, or whose cue it is: "One aide called her a fool". */
static const sy_statement *statement_of(const sy_draft *draft, const sy_blame *blame) {
    const sy_statement *cited = draft->cited_in[draft->tokens[blame->predicate].sentence];
    return cited && sy_holds(cited->cue, blame->predicate) ? cited
                                                           : draft->content_of[blame->predicate];
}

/* What the statement says within the sentence, on this side of its source. */
static sy_range attacking_words(const sy_draft *draft, const sy_statement *statement,
                                const sy_blame *blame) {
    sy_range near = sy_near(draft, blame->predicate), source = statement->source;
    sy_range words = {blame->predicate, blame->predicate + 1};
    bool cue = sy_holds(statement->cue, blame->predicate);
    while (!cue && words.token_start > near.token_start &&
           draft->content_of[words.token_start - 1] == statement)
        words.token_start--;
    while (words.token_end < near.token_end && !sy_holds(source, words.token_end) &&
           (cue || draft->content_of[words.token_end] == statement))
        words.token_end++;
    return words;
}

/* A wrong that is reported as news is a fact that the source knows, and no opinion. */
static float chance_of_attack(const sy_draft *draft, const sy_statement *statement,
                              const sy_blame *blame) {
    uint8_t depth = draft->tokens[blame->predicate].quote_depth;
    bool reported = !depth && !sy_holds(statement->cue, blame->predicate);
    bool subject = sy_subject(draft->tree, blame->predicate) == blame->mention;
    if (depth > 1 || (reported && !(subject && sy_is_simple(draft))) ||
        sy_holds(statement->source, blame->mention) || !is_target(draft, blame->mention, depth) ||
        sy_fits(draft->document, SY_HIDDEN_OTHERS_OPINION, blame->predicate))
        return 0;
    return depth && sy_is_simple(draft) && blame->kind == SY_BLAME_STATED ? sy_hostility(blame)
                                                                          : blame->criticism;
}

static void report_attack(sy_draft *draft, const sy_statement *statement, const sy_blame *blame,
                          bool *reported) {
    reported[statement - draft->document->statements.items] = true;
    draft->speakers[statement->speaker].hidden = true;
    sy_report(draft, SY_RULE_ANONYMOUS_ATTACK, attacking_words(draft, statement, blame),
              "An anonymous source passes judgement on someone named; get it on the record, or "
              "cut it.");
}

/* Several doubtful slights in one statement add up to an attack. */
static void check_slights(sy_draft *draft, bool *reported) {
    const sy_statement *current = NULL;
    float harmless = 1;
    for (uint32_t i = 0; i < draft->blames.count; i++) {
        const sy_blame *blame = &draft->blames.items[i];
        const sy_statement *statement = statement_of(draft, blame);
        if (!is_unseen(draft, statement) || reported[statement - draft->document->statements.items])
            continue;
        harmless =
            (statement == current ? harmless : 1) * (1 - chance_of_attack(draft, statement, blame));
        current = statement;
        if (1 - harmless >= (sy_is_close_knit(draft) ? SURE_IF_CLOSE_KNIT
                             : sy_is_simple(draft)   ? SURE_IF_SIMPLE
                                                     : SURE))
            report_attack(draft, statement, blame, reported);
    }
}

/* To say what sort of person someone is gives an opinion, whatever the words. A neighbour's tribute
 * is no attack, though. */
static void check_verdict(sy_draft *draft, uint32_t at, bool *reported) {
    sy_hit hit;
    if (!sy_match_at(draft->tree, SY_HIDDEN_VERDICT, at, &hit))
        return;
    sy_blame blame = {sy_captured(&hit, SY_HIDDEN_TARGET), at};
    const sy_statement *statement = statement_of(draft, &blame);
    const sy_party *target = sy_party_at(draft->document, blame.mention);
    if (!is_unseen(draft, statement) || reported[statement - draft->document->statements.items] ||
        (target ? target->type != SY_ENTITY_PERSON : !is_target(draft, blame.mention, true)) ||
        sy_style_removes(draft->style, SY_WORDS_OPINIONS, draft->text, sy_subtree(draft->tree, at)))
        return;
    const sy_speaker *speaker = &draft->speakers[statement->speaker];
    if (!speaker->hidden && (sy_fits(draft->document, SY_HIDDEN_BYSTANDER, speaker->head) ||
                             !sy_contains(draft, SY_HIDDEN_BRIEFING, statement->cue)))
        return;
    report_attack(draft, statement, &blame, reported);
}

/* Whoever makes an attack is no passer-by, so this runs before the other rules on anonymity. */
void sy_check_attacks(sy_draft *draft) {
    bool *reported = SY_NEW(&draft->scratch, bool, draft->document->statements.count);
    if (!reported)
        return;
    check_slights(draft, reported);
    for (uint32_t at = 0; sy_is_simple(draft) && at < draft->tree->count; at++)
        check_verdict(draft, at, reported);
}
