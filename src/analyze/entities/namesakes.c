/* Settles which of the people who share it a lone surname or first name means. */
#include "analyze/entities/entities.h"

enum { NAMESAKE_REACH = 20 };

/* Beside "a cleaner", the first name "Ana" brings in someone new, and not the mayor Ana Ruiz. */
static bool is_namesake(const sy_document *document, const sy_entity *name, const sy_party *party) {
    const sy_token *tokens = document->text.tokens.items;
    const sy_entity *full = sy_entity_at(document, party->introduced);
    sy_range around = sy_around(document, name->start, NAMESAKE_REACH);
    if (!full || (sy_range_empty(full->title) && sy_range_empty(full->role)) || party->short_uses ||
        sy_length(party->words) < 2 || sy_holds(around, party->introduced) ||
        tokens[name->start].word != tokens[party->words.token_start].word ||
        !sy_in(document, SY_LEX_GIVEN_NAMES, name->start))
        return false;
    for (uint32_t at = around.token_start; at < around.token_end; at++)
        if (sy_one_human(sy_read_noun(document, at)) &&
            sy_fits(document, SY_DESCRIPTIONS_NEWCOMER, at))
            return true;
    return false;
}

/* "President Okafor" is not the "Ada Okafor" who comes later with a role of her own. */
static bool is_someone_else(const sy_document *document, const sy_entity *name,
                            const sy_party *party) {
    const sy_entity *full = sy_entity_at(document, party->introduced);
    if (party->introduced < name->start || !full || sy_quoted_at(document, party->introduced))
        return false;
    if (sy_range_empty(name->title)) /* "said Ahmed, a driver" comes before "Ahmed Karim" */
        return sy_role_at(document, name->start) == SY_ROLE_SOURCE &&
               sy_role_at(document, name->range.token_end + 1) != SY_ROLE_CONTENT &&
               sy_mark_at(document, name->range.token_end, ",(") &&
               document->text.tokens.items[name->start].word ==
                   document->text.tokens.items[party->words.token_start].word;
    if (sy_range_empty(full->title))
        return !sy_range_empty(full->role) ||
               sy_role_at(document, party->introduced) == SY_ROLE_SOURCE ||
               party->leaning * name->leaning < 0;
    return sy_noun_sense(sy_read_noun(document, full->title.token_end - 1)) !=
           sy_noun_sense(sy_read_noun(document, name->title.token_end - 1));
}

/* Of those who share a surname, it usually means whoever had it to themselves before. */
static int fit(const sy_document *document, const sy_entity *name, const sy_filing *filing,
               bool latest) {
    const sy_token *tokens = document->text.tokens.items;
    const sy_party *party = filing->party;
    int score = 10 * filing->rank + 4 * (int)SY_MIN(party->short_uses, 3) + 3 * latest +
                2 * (int)SY_MIN(party->full_uses, 4);
    const sy_entity *full = sy_entity_at(document, party->introduced);
    if (full && !sy_range_empty(full->title) &&
        sy_in(document, SY_LEX_OFFICE_NOUNS, full->title.token_end - 1))
        score += 6;
    if (party->introduced > name->start)
        return score - 25;
    bool relative = full && sy_read_noun(document, full->title.token_end - 1).class == SY_NOUN_KIN;
    bool just_spoke = sy_role_at(document, party->introduced) == SY_ROLE_SOURCE &&
                      tokens[party->introduced].paragraph + 1 >= tokens[name->start].paragraph;
    return score - 5 * relative +
           6 * (just_spoke && sy_role_at(document, name->start) == SY_ROLE_SOURCE);
}

sy_party *sy_bearer_of(const sy_document *document, const sy_entity *name,
                       const sy_person_name *words, sy_party **clashed) {
    sy_filing found[SY_FILINGS_SEARCHED];
    /* "Patrick" is more likely a surname than a form of "Pat". */
    uint64_t word = document->text.tokens.items[words->last].word;
    uint32_t count = sy_filed(document, sy_hash_join(SY_BY_WORD, word), found);
    int form = sy_lookup(SY_LEX_SHORT_NAMES, word);
    if (!count && form > 0)
        count = sy_filed(document, sy_hash_join(SY_BY_WORD, (uint64_t)form), found);
    sy_party *best = NULL;
    int best_score = 0, leaning = name->leaning
                                      ? name->leaning
                                      : sy_map_get(&document->index->pronoun_votes, word, 0);
    for (uint32_t i = 0; i < count; i++) {
        sy_party *party = found[i].party;
        bool vouched = name->leaning || party->introduced > name->start || count > 1 ||
                       !sy_range_empty(name->title);
        if ((vouched && sy_opposed(leaning, party->leaning)) ||
            is_someone_else(document, name, party) || is_namesake(document, name, party)) {
            *clashed = party;
            continue;
        }
        int score = fit(document, name, &found[i], !i) + 20 * (leaning * party->leaning > 0);
        if (count > 1 &&
            sy_person_name_in(&document->text, party->words).generation != words->generation)
            score -= 20;
        if (!best || score > best_score) {
            best = party;
            best_score = score;
        }
    }
    return best;
}

/* "Okafor said he would go" counts against "Okafor" being the "Ada Okafor" named further down. */
void sy_vote_by_pronoun(sy_document *document, const sy_entity *name) {
    uint32_t last = name->range.token_end - 1, end = sy_around(document, last, 8).token_end;
    if (name->leaning || sy_quoted_at(document, last) || sy_noun_at(document, last + 1) ||
        sy_possessive_at(document, last + 1) ||
        sy_pos_at(document, name->start - 1) >= SY_POS_PREPOSITION)
        return;
    for (uint32_t at = last + 1;
         at < end && !sy_entity_at(document, at) && !sy_quoted_at(document, at); at++) {
        int pronoun = SY_HAS(document, at, PRONOUNS, OBJECT) ? 0 : sy_pronoun_at(document, at);
        if (!pronoun)
            continue;
        uint64_t word = document->text.tokens.items[last].word;
        int votes =
            sy_map_get(&document->index->pronoun_votes, word, 0) + sy_leaning(pronoun, SY_HINT);
        sy_map_put(&document->arena, &document->index->pronoun_votes, word,
                   SY_MAX(-SY_CERTAIN, SY_MIN(SY_CERTAIN, votes)));
        return;
    }
}
