/* Keeps track of who is in the reader's mind, and so settles pronouns. */
#include "analyze/coreference/coreference.h"

enum {
    FADING = 20,       /* the prominence lost with each sentence */
    FORGOTTEN = -140,  /* below this, a party is too far back to be meant */
    LAST_SPEAKER = 10, /* someone who is being quoted tends to go on */
    WRITTEN = 5,       /* a document is mentioned for what it says */
    SAME_PARAGRAPH = 20,
    SPOKEN_OF = -50,
    TOO_CLOSE_TO_CALL = 2
};

int sy_prominence(const sy_resolver *resolver, const sy_party *party) {
    if (!party->uses)
        return FORGOTTEN - 1;
    return party->weight - FADING * (int)SY_MIN(resolver->beat - party->beat, 100);
}

void sy_touch(sy_resolver *resolver, sy_party *party, int weight) {
    if (weight >= sy_prominence(resolver, party)) {
        party->weight = weight;
        party->beat = resolver->beat;
    }
    party->uses++;
    if (weight > SY_IN_CONTENT)
        party->seen = resolver->at + 1;
    if (sy_is_individual(party) && weight >= SY_AS_SUBJECT) {
        resolver->sentence.subject = party;
        resolver->sentence.others = 0;
        if (sy_named(party) || weight == SY_AS_SPEAKER)
            resolver->last_subject = party;
    } else if (sy_is_individual(party) && party != resolver->sentence.subject &&
               weight != SY_IN_ROLE) {
        resolver->sentence.others++;
    }
    /* It takes its own place among the recent, or else that of the least prominent. */
    uint32_t place = 0;
    for (uint32_t i = 0; i < SY_RECENT; i++) {
        if (!resolver->recent[i] || resolver->recent[i] == party) {
            place = i;
            break;
        }
        if (sy_prominence(resolver, resolver->recent[i]) <=
            sy_prominence(resolver, resolver->recent[place]))
            place = i;
    }
    memmove(resolver->recent + 1, resolver->recent, place * sizeof *resolver->recent);
    resolver->recent[0] = party;
}

static bool is_main_subject(const sy_tree *tree, uint32_t at) {
    uint32_t verb = sy_head(tree, at);
    /* In "Ruiz had left, police said" the story is still about Ruiz. */
    return sy_attached_as(tree, at, SY_REL(NSUBJ) | SY_REL(NSUBJPASS)) &&
           (sy_attached_as(tree, verb, SY_REL(ROOT)) ||
            (sy_attached_as(tree, verb, SY_REL(CCOMP)) && verb < sy_head(tree, verb)));
}

int sy_weight_of(const sy_document *document, uint32_t head) {
    const sy_tree *tree = &document->tree;
    if (sy_quoted_at(document, head) ||
        sy_mark_at(document, head + 1, "/")) /* a picture's credit */
        return SY_IN_QUOTATION;
    if (sy_role_at(document, head) == SY_ROLE_SOURCE)
        return SY_IN_ROLE;
    uint32_t top = sy_first_appositive(tree, head);
    /* One name does not describe another: the tree has lost a subject. */
    if (sy_entity_at(document, head) && sy_entity_type_at(document, top) == SY_ENTITY_PERSON &&
        sy_party_meant(document, top) != sy_party_meant(document, head))
        return sy_role_at(document, head) ? SY_IN_CONTENT : SY_IN_PASSING;
    top = sy_first_conjunct(tree, top);
    bool subject = sy_attached_as(tree, top, SY_REL(NSUBJ) | SY_REL(NSUBJPASS));
    /* In "Ruiz is accused of lying" she is part of the content, and still the subject. */
    if (sy_role_at(document, head) != SY_ROLE_NONE &&
        !(is_main_subject(tree, top) && sy_role_at(document, sy_head(tree, top)) == SY_ROLE_CUE))
        return SY_IN_CONTENT - 6 * !subject;
    if (sy_fits(document, SY_DESCRIPTIONS_VIEWPOINT, top))
        return SY_AS_VIEWPOINT;
    if (sy_attached_as(tree, top, SY_REL(POSS) | SY_REL(COMPOUND) | SY_REL(NMOD)))
        return is_main_subject(tree, sy_phrase_head(tree, sy_head(tree, top)))
                   ? SY_AS_LESSER_SUBJECT
                   : SY_IN_PASSING - 6;
    /* A name that opens a sentence is its subject even where the tree has lost the verb. */
    if (is_main_subject(tree, top) ||
        (sy_attached_as(tree, top, SY_REL(ROOT)) && sy_entity_at(document, top) &&
         sy_mark_at(document, sy_sentence_at(document, top).token_end - 1, ".") &&
         sy_mark_at(document, top + 1, ",")))
        return SY_AS_SUBJECT;
    return subject || sy_attached_as(tree, top, SY_REL(ROOT)) ? SY_AS_LESSER_SUBJECT
                                                              : SY_IN_PASSING;
}

void sy_lean(sy_party *party, int pronoun) {
    if (party->leaning > -SY_CERTAIN / 2 && party->leaning < SY_CERTAIN / 2)
        party->leaning += sy_leaning(pronoun, SY_HINT);
}

sy_party *sy_subject_meant(const sy_resolver *resolver, uint32_t at) {
    sy_party *subject = resolver->sentence.subject;
    int pronoun = sy_pronoun_at(resolver->document, at);
    return pronoun && subject && subject != resolver->ruled_out &&
                   !sy_is_topic(resolver, subject) && !resolver->sentence.others &&
                   !SY_HAS(resolver->document, at, PRONOUNS, OBJECT) &&
                   sy_leaning(pronoun, 1) * subject->leaning >= 0
               ? subject
               : NULL;
}

/* Someone who is only described, and has not spoken, is seldom what a pronoun goes back to. */
static int standing(const sy_resolver *resolver, const sy_party *party, bool speaking) {
    int score = sy_prominence(resolver, party) + SPOKEN_OF * sy_is_topic(resolver, party) +
                SAME_PARAGRAPH *
                    (party->seen > sy_paragraph_at(resolver->document, resolver->at).token_start);
    if (!sy_named(party) && !party->spoke && !party->withheld)
        score -= 30;
    if (speaking)
        score += LAST_SPEAKER * (party == resolver->last_speaker) + 6 * party->spoke +
                 12 * (party == resolver->last_subject && party != resolver->last_speaker);
    return score;
}

sy_party *sy_person_meant(const sy_resolver *resolver, int leaning, bool speaking) {
    const sy_document *document = resolver->document;
    uint32_t sentence = sy_sentence_at(document, resolver->at).token_start;
    bool nearer = false, passed_over = false;
    sy_party *best = NULL;
    int best_score = FORGOTTEN, second_score = FORGOTTEN - TOO_CLOSE_TO_CALL;
    for (uint32_t i = 0; i < SY_RECENT && resolver->recent[i]; i++) {
        sy_party *party = resolver->recent[i];
        int agreement = leaning > 0 ? party->leaning : leaning < 0 ? -party->leaning : 0;
        if (!sy_is_individual(party) || party == resolver->ruled_out ||
            agreement <= -SY_CERTAIN + SY_LIKELY)
            continue;
        passed_over |= party->spoke && sy_is_topic(resolver, party);
        nearer |= party->seen > sentence && agreement >= 0;
        int score = standing(resolver, party, speaking) + (agreement < 0 ? 32 * agreement
                                                           : agreement   ? 6
                                                                         : 0);
        /* An unnamed source keeps its pronouns until someone else takes the floor. */
        if (speaking && party == resolver->last_speaker && party->kind == SAYSO_KIND_ANONYMOUS &&
            resolver->last_subject == party)
            score += 2 * FADING;
        if (score > best_score) {
            second_score = best_score;
            best_score = score;
            best = party;
        } else if (score > second_score) {
            second_score = score;
        }
    }
    /* "It aired an interview with a father, in which he said": a lesser clause looks close by. */
    if (nearer && best && best->seen <= sentence &&
        sy_fits(document, SY_DESCRIPTIONS_SUBORDINATE, resolver->at))
        return NULL;
    /* Some do speak of themselves by name, so a bystander does not get their words. */
    if (passed_over && best && !best->spoke && best->weight < SY_AS_LESSER_SUBJECT)
        return NULL;
    bool settled = best_score - second_score >= TOO_CLOSE_TO_CALL || best == resolver->last_speaker;
    return settled ? best : NULL;
}

sy_party *sy_thing_meant(const sy_resolver *resolver, bool plural, bool speaking) {
    sy_party *best = NULL;
    int best_score = speaking ? 0 : SY_IN_CONTENT;
    for (uint32_t i = 0; i < SY_RECENT && resolver->recent[i]; i++) {
        sy_party *party = resolver->recent[i];
        int score =
            sy_prominence(resolver, party) + LAST_SPEAKER * (party == resolver->last_speaker);
        if (sy_is_individual(party)) { /* "A Norrowfield spokesman said… It added" */
            if (!party->represents || !party->principal || sy_is_individual(party->principal))
                continue;
            party = party->principal;
            score -= 2 * FADING;
        }
        if (party->plural ? !plural : plural && speaking && !party->spoke)
            continue;
        if (speaking && party->kind == SAYSO_KIND_DOCUMENT) /* "a suit against Acme. It claims" */
            score += WRITTEN;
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

sy_party *sy_pronoun_meant(const sy_resolver *resolver, uint32_t at, bool speaking) {
    sy_document *document = resolver->document;
    int pronoun = sy_pronoun_at(document, at);
    if (pronoun)
        return sy_person_meant(resolver, sy_leaning(pronoun, 1), speaking);
    if (SY_HAS(document, at, PRONOUNS, IT))
        return sy_thing_meant(resolver, false, speaking);
    if (!SY_HAS(document, at, PRONOUNS, THEY))
        return NULL;
    /* "They" hides whether an unnamed source is a man or a woman. */
    sy_party *last = resolver->last_speaker;
    if (speaking && last && last->kind == SAYSO_KIND_ANONYMOUS &&
        sy_prominence(resolver, last) >= SY_AS_SPEAKER - FADING)
        return last;
    return sy_thing_meant(resolver, true, speaking);
}
