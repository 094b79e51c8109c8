/* What counts as an answer to an accusation. */
#include "check/answers.h"

/* The chance that a remark needs to count as an answer, by how much else ties it to the accusation.
 * Someone who is heard at length has had their say, on whatever subject, unless the story is brief.
 */
static const float LEAST_CHANCES[] = {0.9F, 0.5F, 0.1F, 0.01F};
enum { MANY_REMARKS = 4, STEM = 4, PARAGRAPHS_TO_ANSWER = 2 };

static bool is_topical(const sy_tree *tree, uint32_t at) {
    return (sy_is_noun(tree, at) || sy_is_verb(tree, at)) && !tree->nodes[at].entity &&
           !sy_match_at(tree, SY_REPLIES_EMPTY_WORD, at, NULL);
}

uint64_t sy_government_key(const sy_draft *draft, uint32_t at) {
    const sy_token *token = &draft->tokens[at];
    sy_match seat = sy_lookup_phrase(SY_LEX_SEATS_OF_POWER, draft->text,
                                     (sy_range){at, sy_near(draft, at).token_end});
    return seat.length ? (uint64_t)seat.value
                       : sy_word(draft->text->bytes + token->byte_start,
                                 SY_MIN(STEM, token->byte_end - token->byte_start));
}

/* What was done says more of the subject than that there is a charge. */
static float weight_of(const sy_draft *draft, const sy_accusation *accusation) {
    if (!accusation)
        return -1;
    float detail = accusation->blame.kind <= SY_BLAME_ALLEGED ? 1 : 0.7F;
    return sy_holds(draft->headline, accusation->blame.mention)
               ? 0
               : detail * accusation->blame.confidence;
}

/* After "Ruiz, who parents say took it," the sentence may go on to her answer. */
static bool has_relative_clause(const sy_tree *tree, uint32_t mention) {
    for (uint32_t at = sy_first_appositive(tree, mention); at != SY_NO_TOKEN;
         at = sy_next_appositive(tree, at))
        if (sy_child(tree, at, SY_REL(RELCL)) != SY_NO_TOKEN)
            return true;
    return false;
}

void sy_note_accusation(sy_hearing *h, const sy_accusation *accusation) {
    sy_draft *draft = h->draft;
    uint32_t index = accusation->accused->index;
    const sy_entity *name = sy_entity_at(draft->document, accusation->blame.mention);
    h->parties[index].accusations++;
    if (weight_of(draft, accusation) > weight_of(draft, h->parties[index].surest))
        h->parties[index].surest = accusation;
    if (!h->parties[index].first && !sy_holds(draft->headline, accusation->blame.mention))
        h->parties[index].first = accusation->blame.mention;
    for (uint32_t i = 0; i <= PARAGRAPHS_TO_ANSWER; i++)
        sy_map_put(&draft->scratch, &h->awaited,
                   sy_hash_join(index, draft->tokens[accusation->blame.mention].paragraph + i),
                   true);
    for (uint32_t at = accusation->blame.predicate; at < accusation->words.token_end; at++)
        if (is_topical(draft->tree, at))
            sy_map_put(&draft->scratch, &h->topics, sy_hash_join(index, sy_lemma(draft->tree, at)),
                       true);
    if (accusation->blame.kind == SY_BLAME_STATED &&
        !has_relative_clause(draft->tree, accusation->blame.mention))
        sy_map_put(&draft->scratch, &h->accused_in,
                   sy_hash_join(index, draft->tokens[accusation->blame.mention].sentence), true);
    /* An accuser does not give the other side, though police may: "he denies it, police said". */
    const sy_statement *said = accusation->statement;
    if (accusation->blame.kind == SY_BLAME_STATED && said && said->speaker != SAYSO_NONE &&
        sy_source_at(draft, said->speaker)->sector != SAYSO_SECTOR_JUSTICE &&
        said == draft->content_of[accusation->blame.predicate])
        sy_map_put(&draft->scratch, &h->accusers, sy_hash_join(index, (uint64_t)said->speaker),
                   true);
    if (name && accusation->accused->type == SY_ENTITY_PLACE)
        sy_map_put(&draft->scratch, &h->governments,
                   sy_government_key(draft, name->range.token_start), (int32_t)index);
    if (accusation->status == SAYSO_ACCUSATION_FINDING) {
        h->parties[index].decided = true;
        h->parties[index].closed = sy_near(draft, accusation->blame.predicate);
    }
}

uint32_t sy_accusations_before(const sy_draft *draft, uint32_t at) {
    uint32_t low = 0;
    for (uint32_t high = draft->accusations.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (draft->accusations.items[middle].blame.mention < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const sy_accusation *sy_just_made(const sy_draft *draft, uint32_t at) {
    uint32_t count = at < draft->tree->count ? sy_accusations_before(draft, at) : 0;
    const sy_accusation *last = count ? &draft->accusations.items[count - 1] : NULL;
    return last && draft->tokens[at].sentence <= draft->tokens[last->blame.mention].sentence + 1
               ? last
               : NULL;
}

/* A remark is tied to an accusation by standing soon after it, by running straight on from it, and
 * by taking up one of its words. A long story may put the answer anywhere. */
static uint32_t count_ties(const sy_hearing *h, uint32_t party, sy_range sentence) {
    const sy_draft *draft = h->draft;
    const sy_token *start = &draft->tokens[sentence.token_start];
    const sy_accusation *last = sy_just_made(draft, sentence.token_start);
    bool runs_on = last && last->accused->index == party && !(start->flags & SY_STARTS_PARAGRAPH);
    last = sy_just_made(draft, sentence.token_end - 1);
    runs_on |= last && last->accused->index == party && last->blame.kind == SY_BLAME_STATED &&
               sy_holds(sentence, last->blame.mention);
    bool on_topic = false;
    for (uint32_t at = sentence.token_start; at < sentence.token_end; at++)
        on_topic |= sy_map_get(&h->topics, sy_hash_join(party, sy_lemma(draft->tree, at)), false);
    bool awaited = sy_map_get(&h->awaited, sy_hash_join(party, start->paragraph), false);
    return (uint32_t)(awaited || !sy_is_simple(draft)) + 2 * runs_on + (on_topic && !runs_on);
}

/* A short story does not give the answer before the accusation. */
static bool is_too_soon(const sy_hearing *h, uint32_t party, sy_range sentence) {
    return sy_is_simple(h->draft) && sentence.token_end <= h->parties[party].first;
}

/* A paragraph keeps to its subject and its occasion. */
static bool goes_on(const sy_hearing *h, uint32_t party, sy_range sentence) {
    return h->parties[party].remarks && h->parties[party].remark_end == sentence.token_start &&
           !(h->draft->tokens[sentence.token_start].flags & SY_STARTS_PARAGRAPH);
}

static bool answers(const sy_hearing *h, uint32_t party, sy_range sentence) {
    const sy_draft *draft = h->draft;
    if (sy_map_get(&h->accused_in,
                   sy_hash_join(party, draft->tokens[sentence.token_start].sentence), false))
        return false;
    if (sy_contains(draft, SY_REPLIES_ABOUT_THE_CASE, sentence))
        return true;
    if (goes_on(h, party, sentence) || is_too_soon(h, party, sentence) ||
        sy_contains(draft, SY_REPLIES_ELSEWHERE, sentence))
        return false;
    return 1 - sy_weigh_response(draft->reader, h->parties[party].surest->blame.mention, sentence)
                   .other >=
           LEAST_CHANCES[count_ties(h, party, sentence)];
}

void sy_hear(sy_hearing *h, uint32_t party, sy_response given) {
    sy_standing *standing = &h->parties[party];
    if (!standing->accusations || given.reply <= standing->reply ||
        (h->speaker != SAYSO_NONE &&
         sy_map_get(&h->accusers, sy_hash_join(party, (uint64_t)h->speaker), false)))
        return;
    /* In "Profits will rise, he said. He declined to give a figure" the refusal is beside the
     * point. */
    given.remark |= given.reply != SAYSO_REPLY_SOUGHT && sy_is_simple(h->draft) &&
                    goes_on(h, party, given.words) &&
                    !sy_contains(h->draft, SY_REPLIES_COMMENT, given.words);
    if (given.remark && !answers(h, party, given.words)) {
        standing->remarks += standing->remark_end != given.words.token_end;
        standing->remark_end = given.words.token_end;
        if (standing->remarks < MANY_REMARKS || sy_is_brief(h->draft))
            return;
    }
    standing->reply = given.reply;
    standing->reply_words = given.words;
}
