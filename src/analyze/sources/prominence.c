/* Keeps track of who is in the reader's mind, and so settles pronouns. */
#include <string.h>

#include "analyze/sources/cast.h"

enum {
    FADING = 20,       /* the prominence lost with each sentence */
    FORGOTTEN = -140,  /* below this, a party is too far back to be meant */
    LAST_SPEAKER = 10, /* someone who is being quoted tends to go on */
    TOO_CLOSE_TO_CALL = 2
};

int sy_prominence(const sy_cast *cast, const sy_party *party) {
    if (!party->uses)
        return FORGOTTEN - 1;
    return party->weight - FADING * (int)SY_MIN(cast->beat - party->beat, 100);
}

void sy_touch(sy_cast *cast, sy_party *party, int weight) {
    if (weight >= sy_prominence(cast, party)) {
        party->weight = weight;
        party->beat = cast->beat;
    }
    party->uses++;
    /* It takes its own place among the recent, or else that of the least prominent. */
    uint32_t place = 0;
    for (uint32_t i = 0; i < SY_RECENT; i++) {
        if (!cast->recent[i] || cast->recent[i] == party) {
            place = i;
            break;
        }
        if (sy_prominence(cast, cast->recent[i]) <= sy_prominence(cast, cast->recent[place]))
            place = i;
    }
    memmove(cast->recent + 1, cast->recent, place * sizeof *cast->recent);
    cast->recent[0] = party;
}

static bool verb_before(const sy_cast *cast, uint32_t at) {
    const sy_document *document = cast->document;
    for (uint32_t earliest = sy_around(document, at, 40).token_start; at-- > earliest;)
        if (sy_finite_verb_at(document, at) && !sy_quoted_at(document, at))
            return true;
    return false;
}

int sy_weight_of(const sy_cast *cast, sy_range mention) {
    const sy_document *document = cast->document;
    uint32_t start = mention.token_start, end = mention.token_end;
    if (sy_quoted_at(document, start) || SY_IS(document, end, "/")) /* a picture's credit */
        return SY_IN_QUOTATION;
    if (sy_role_at(cast, start) == SY_ROLE_SOURCE)
        return SY_IN_ROLE;
    sy_part_of_speech before = sy_pos_at(document, start - 1);
    bool object = !sy_flag_at(document, start, SY_STARTS_SENTENCE) &&
                  (before == SY_POS_PREPOSITION || before >= SY_POS_TO) &&
                  !sy_finite_verb_at(document, end);
    bool modifies = sy_possessive_at(document, end) || sy_hyphen_at(document, end) ||
                    (sy_noun_at(document, end) && !sy_in(document, SY_LEX_CALENDAR_WORDS, end));
    if (sy_role_at(cast, start) != SY_ROLE_NONE)
        return SY_IN_CONTENT - 6 * (object || modifies);
    if (SY_IS(document, start - 1, "for") && !modifies && SY_IS(document, end, ",") &&
        (sy_flag_at(document, start - 1, SY_STARTS_SENTENCE) || SY_IS(document, start - 2, "but")))
        return SY_AS_VIEWPOINT; /* "For Ana Ruiz, the delay was no surprise." */
    if (object)
        return SY_IN_PASSING - 6 * modifies;
    if (verb_before(cast, start))
        return sy_finite_verb_at(document, end) ? SY_AS_LESSER_SUBJECT : SY_IN_PASSING;
    return modifies ? SY_AS_LESSER_SUBJECT : SY_AS_SUBJECT;
}

int sy_pronoun_at(const sy_document *document, uint32_t at) {
    if (SY_IS(document, at, "he") || SY_IS(document, at, "his") || SY_IS(document, at, "him"))
        return SY_HE;
    return SY_IS(document, at, "she") || SY_IS(document, at, "her") ? SY_SHE : 0;
}

static bool is_individual(const sy_party *party) {
    return !party->plural &&
           (party->kind == SAYSO_KIND_PERSON || party->kind == SAYSO_KIND_ANONYMOUS);
}

/* Someone who is only described, and has not spoken, is seldom what a pronoun goes back to. */
static int standing(const sy_cast *cast, const sy_party *party, bool speaking) {
    int score = sy_prominence(cast, party);
    if (!sy_named(party) && !party->spoke && !party->withheld)
        score -= 30;
    if (speaking)
        score += LAST_SPEAKER * (party == cast->last_speaker) + 6 * party->spoke +
                 12 * (party == cast->last_subject && party != cast->last_speaker);
    return score;
}

sy_party *sy_person_meant(const sy_cast *cast, int leaning, bool speaking) {
    sy_party *best = NULL;
    int best_score = FORGOTTEN, second_score = FORGOTTEN - TOO_CLOSE_TO_CALL;
    for (uint32_t i = 0; i < SY_RECENT && cast->recent[i]; i++) {
        sy_party *party = cast->recent[i];
        int agreement = leaning > 0 ? party->leaning : leaning < 0 ? -party->leaning : 0;
        if (!is_individual(party) || agreement <= -SY_CERTAIN + SY_LIKELY)
            continue;
        int score = standing(cast, party, speaking) + (agreement < 0 ? 32 * agreement
                                                       : agreement   ? 6
                                                                     : 0);
        /* An unnamed source keeps its pronouns until someone else takes the floor. */
        if (speaking && party == cast->last_speaker && party->kind == SAYSO_KIND_ANONYMOUS &&
            cast->last_subject == party)
            score += 2 * FADING;
        if (score > best_score) {
            second_score = best_score;
            best_score = score;
            best = party;
        } else if (score > second_score) {
            second_score = score;
        }
    }
    bool settled = best_score - second_score >= TOO_CLOSE_TO_CALL || best == cast->last_speaker;
    return settled ? best : NULL;
}

static sy_party *thing_meant(const sy_cast *cast, bool plural, bool speaking) {
    sy_party *best = NULL;
    int best_score = speaking ? 0 : SY_IN_CONTENT;
    for (uint32_t i = 0; i < SY_RECENT && cast->recent[i]; i++) {
        sy_party *party = cast->recent[i];
        int score = sy_prominence(cast, party) + LAST_SPEAKER * (party == cast->last_speaker);
        if (is_individual(party)) { /* "A Norrowfield spokesman said… It added" */
            if (!party->voice || !party->principal || is_individual(party->principal))
                continue;
            party = party->principal;
            score -= 2 * FADING;
        }
        if (party->plural && !plural)
            continue;
        if (!party->plural && plural)
            score -= party->kind == SAYSO_KIND_ORGANIZATION ? 2 * FADING : 5 * FADING;
        if (sy_named(party) && party->type != SY_ENTITY_ORGANIZATION && !party->spoke)
            score -= 3 * FADING;
        if (score > best_score) {
            best_score = score;
            best = party;
        }
    }
    return best;
}

sy_party *sy_pronoun_meant(const sy_cast *cast, uint32_t at, bool speaking) {
    const sy_document *document = cast->document;
    int pronoun = sy_pronoun_at(document, at);
    if (pronoun)
        return sy_person_meant(cast, sy_leaning(pronoun, 1), speaking);
    if (sy_among(document, at, " it its "))
        return thing_meant(cast, false, speaking);
    if (!sy_among(document, at, " they their them "))
        return NULL;
    /* "They" hides whether an unnamed source is a man or a woman. */
    sy_party *last = cast->last_speaker;
    if (speaking && last && last->kind == SAYSO_KIND_ANONYMOUS &&
        sy_prominence(cast, last) >= SY_AS_SPEAKER - FADING)
        return last;
    return thing_meant(cast, true, speaking);
}
