/* Reads denials, confirmations and refusals from the words that someone said. */
#include "analyze/stance/content.h"

/* The values of lang/en/stance/stance-words.txt. */
enum {
    FALSE_ITSELF = 1,
    FALSE_OF_CLAIM,
    DENIAL,
    OWN_DENIAL,
    TRUE_OF_CLAIM,
    CONFIRMATION,
    REFUSAL,
    LAST_WORD
};

/* The values of lang/en/stance/stance-selves.txt. */
enum { FIRST_PERSON = 1, THIRD_PERSON, OWN_SIDE };

enum { OPENING_SENTENCES = 3 };

/* Whether the statement is made for a body or a client, whose name it may use for "we". */
static bool speaks_for_another(const sy_document *document, const sy_statement *statement) {
    if (statement->speaker != SAYSO_NONE &&
        document->sources.items[statement->speaker].kind == SAYSO_KIND_ORGANIZATION)
        return true;
    return sy_holds(document, SY_LEX_STANCE_VOICES, sy_opening(statement->source, 16));
}

/* Whether the subject of a verb in the content is the speaker, or the speaker's own side. */
static bool is_self(const sy_document *document, const sy_statement *statement, sy_range subject) {
    if (sy_range_empty(subject))
        return false;
    int self = sy_value_at(document, SY_LEX_STANCE_SELVES, subject.token_end - 1);
    bool quoted = document->text.tokens.items[subject.token_start].quote_depth;
    if (self == FIRST_PERSON || (self == THIRD_PERSON && !quoted) || self == OWN_SIDE)
        return true;
    sy_part_of_speech part = sy_pos_at(document, subject.token_end - 1);
    return part != SY_POS_WH_WORD && part != SY_POS_PREPOSITION && part != SY_POS_DETERMINER &&
           speaks_for_another(document, statement);
}

static bool said_of_self(const sy_document *document, const sy_statement *statement, sy_range part,
                         uint32_t at) {
    uint32_t verb = sy_verb_chain_start(document, part.token_start, at);
    sy_range last = {verb - 1, verb};
    /* Deep in reported speech, "he" is as likely to be someone else. */
    if (!document->text.tokens.items[at].quote_depth && verb > part.token_start + 6)
        return false;
    return verb == part.token_start || sy_kind_at(document, verb - 1, SY_TOKEN_OPEN_QUOTE) ||
           is_self(document, statement, last);
}

bool sy_near_charge(const sy_document *document, const sy_statement *statement) {
    const sy_text *text = &document->text;
    sy_range extent = sy_statement_extent(statement), first = statement->content.items[0];
    uint32_t sentence = text->tokens.items[extent.token_start].sentence;
    uint32_t from = text->sentences.items[sentence ? sentence - 1 : 0].token_start;
    sy_range before = {SY_MAX(from, first.token_start - SY_MIN(first.token_start, SY_CLAUSE_REACH)),
                       first.token_start};
    sy_range after = {first.token_end, sy_sentence_at(document, first.token_end - 1).token_end};
    return sy_holds(document, SY_LEX_STANCE_CHARGES, before) ||
           sy_holds(document, SY_LEX_STANCE_CHARGES, sy_opening(after, SY_CLAUSE_REACH));
}

/* Whether "false" or the like is said of a claim: “that is false”, “these false reports”. */
static bool said_of_claim(const sy_document *document, const sy_statement *statement, sy_range part,
                          uint32_t at, sy_match word) {
    uint32_t start = at, floor = SY_MAX(part.token_start, sy_lead_up(document, at, 8).token_start);
    while (start > floor && (sy_pos_at(document, start - 1) == SY_POS_ADVERB ||
                             sy_value_at(document, SY_LEX_STANCE_INTENSIFIERS, start - 1) >= 0 ||
                             sy_kind_at(document, start - 1, SY_TOKEN_OPEN_QUOTE)))
        start--;
    uint32_t after = at + word.length;
    if (sy_is(&document->text, after, "-") && !sy_flag_at(document, after, SY_SPACE_BEFORE))
        return false;
    if (sy_noun_at(document, after) && after < part.token_end)
        return word.value == FALSE_ITSELF &&
               sy_value_at(document, SY_LEX_STANCE_CLAIMS, after) > 0 &&
               (sy_holds(document, SY_LEX_STANCE_DEMONSTRATIVES, sy_lead_up(document, at, 4)) ||
                sy_holds(document, SY_LEX_STANCE_CALLING, statement->cue));
    bool alone = sy_flag_at(document, start, SY_STARTS_SENTENCE) ||
                 (start == part.token_start && (sy_is(&document->text, start - 1, ",") ||
                                                sy_is(&document->text, start - 1, ":")));
    if (alone && word.value == FALSE_ITSELF && !sy_wordlike_at(document, after))
        return true;

    bool copula = sy_verb_value_at(document, SY_LEX_STANCE_COPULAS, start - 1) >= 0;
    if (!copula) { /* called the report "false" */
        return word.value != TRUE_OF_CLAIM &&
               (sy_holds(document, SY_LEX_STANCE_CALLING, statement->cue) ||
                sy_holds(document, SY_LEX_STANCE_CALLING, sy_lead_up(document, start, 6))) &&
               (sy_holds(document, SY_LEX_STANCE_CLAIMS, sy_lead_up(document, start, 8)) ||
                (word.value == FALSE_ITSELF && !sy_wordlike_at(document, after)));
    }
    if (sy_holds(document, SY_LEX_STANCE_CONDITIONS, sy_lead_up(document, start, 8)))
        return false;
    /* It is no denial that "a name can be inaccurate". */
    if (word.value == FALSE_ITSELF)
        return !sy_is(&document->text, start - 1, "be") &&
               (sy_value_at(document, SY_LEX_STANCE_POINTERS,
                            sy_verb_chain_start(document, 0, start - 1) - 1) >= 0 ||
                sy_holds(document, SY_LEX_STANCE_CLAIMS, sy_lead_up(document, at, 30)) ||
                sy_near_charge(document, statement) ||
                sy_verb_chain_start(document, part.token_start, start - 1) <= part.token_start + 4);
    if (word.value == TRUE_OF_CLAIM)
        return sy_holds(document, SY_LEX_STANCE_CLAIMS, sy_lead_up(document, start, 4));
    /* “That is nonsense,” she said of the charge. */
    if (sy_value_at(document, SY_LEX_STANCE_POINTERS, start - 2) >= 0)
        return !sy_wordlike_at(document, after) && sy_near_charge(document, statement);
    sy_match claim = {0};
    sy_find_phrase(document, SY_LEX_STANCE_CLAIMS, sy_lead_up(document, at, 30), &claim);
    return claim.value > 0;
}

static sayso_stance stance_of_word(const sy_document *document, const sy_statement *statement,
                                   sy_range part, uint32_t at) {
    sy_match word = sy_lexicon_match(document->lexicons, SY_LEX_STANCE_WORDS, &document->text,
                                     (sy_range){at, part.token_end});
    if (!word.value || sy_negated(document, at))
        return SAYSO_STANCE_ASSERTS;
    bool holds = !sy_holds(document, SY_LEX_STANCE_CONDITIONS, sy_lead_up(document, at, 5));
    switch (word.value) {
    case FALSE_ITSELF:
    case FALSE_OF_CLAIM:
        holds = said_of_claim(document, statement, part, at, word);
        break;
    case LAST_WORD: /* but not “it has never happened before” */
        holds = holds && !sy_wordlike_at(document, at + word.length) &&
                !sy_is(&document->text, at - 1, "has") && !sy_is(&document->text, at - 1, "'s") &&
                !sy_is(&document->text, at - 1, "have") &&
                /* nor "billed for trips that never took place" */
                !(sy_is(&document->text, at - 1, "that") && sy_noun_at(document, at - 2) &&
                  at > part.token_start + 2 && !document->text.tokens.items[at].quote_depth);
        break;
    case OWN_DENIAL:
        holds = holds && said_of_self(document, statement, part, at);
        break;
    case TRUE_OF_CLAIM:
        return said_of_claim(document, statement, part, at, word) ? SAYSO_STANCE_CONFIRMS
                                                                  : SAYSO_STANCE_ASSERTS;
    case CONFIRMATION:
        return holds ? SAYSO_STANCE_CONFIRMS : SAYSO_STANCE_ASSERTS;
    case REFUSAL:
        return holds && said_of_self(document, statement, part, at) ? SAYSO_STANCE_DECLINES
                                                                    : SAYSO_STANCE_ASSERTS;
    default:
        break;
    }
    return holds ? SAYSO_STANCE_DENIES : SAYSO_STANCE_ASSERTS;
}

/* “We deny it”, "said it would not comment" */
static sayso_stance stance_of_act(const sy_document *document, const sy_statement *statement,
                                  sy_range part, uint32_t at) {
    sy_refusal refusal;
    sy_match verb = sy_phrase_at(document, SY_LEX_STANCE_VERBS, at);
    if (verb.value && verb.value <= CONFIRM && !sy_is_passive(document, at) &&
        sy_pos_at(document, at) != SY_POS_VERB_ING &&
        (!sy_noun_at(document, at) || sy_value_at(document, SY_LEX_STANCE_NOUN_FORMS, at) < 0) &&
        !sy_is(&document->text, at - 1, "to") && at > part.token_start &&
        sy_wordlike_at(document, at - 1) && said_of_self(document, statement, part, at) &&
        (verb.value != CONFIRM ||
         sy_value_at(document, SY_LEX_STANCE_SELVES,
                     sy_verb_chain_start(document, part.token_start, at) - 1) == FIRST_PERSON))
        return sy_stance_of_verb(document, at, sy_rest_of_clause(document, at + verb.length));
    if (!sy_read_refusal(document, at, &refusal) || refusal.stance != SAYSO_STANCE_DECLINES ||
        !refusal.party_acts)
        return SAYSO_STANCE_ASSERTS;
    /* A document or an outlet that tells of a refusal does not make it. */
    sayso_kind kind = statement->speaker == SAYSO_NONE
                          ? SAYSO_KIND_PERSON
                          : document->sources.items[statement->speaker].kind;
    uint32_t before = refusal.cue.token_start - 1;
    if (sy_value_at(document, SY_LEX_STANCE_SELVES, before) < 0 &&
        (kind == SAYSO_KIND_DOCUMENT ||
         sy_holds(document, SY_LEX_REFUSAL_NEWSROOMS, sy_opening(statement->source, 4))))
        return SAYSO_STANCE_ASSERTS;
    return said_of_self(document, statement, part, refusal.cue.token_start) ? SAYSO_STANCE_DECLINES
                                                                            : SAYSO_STANCE_ASSERTS;
}

sayso_stance sy_stance_of_content(const sy_document *document, const sy_statement *statement) {
    const sy_token *tokens = document->text.tokens.items;
    sayso_stance stance = SAYSO_STANCE_ASSERTS;
    uint32_t sentences = 0;
    for (uint32_t i = 0; i < statement->content.count; i++) {
        sy_range part = statement->content.items[i];
        for (uint32_t at = part.token_start; at < part.token_end; at++) {
            sentences += (tokens[at].flags & SY_STARTS_SENTENCE) != 0;
            if (tokens[at].kind != SY_TOKEN_WORD)
                continue;
            sayso_stance found = stance_of_word(document, statement, part, at);
            if (!found)
                found = stance_of_act(document, statement, part, at);
            /* “We can't discuss the case, but the claim is false” is a denial above all. */
            if (found == SAYSO_STANCE_DENIES && sentences <= 2 * OPENING_SENTENCES)
                return found;
            if (!stance && sentences <= OPENING_SENTENCES)
                stance = found;
        }
    }
    return stance;
}

bool sy_opens_with_no(const sy_document *document, const sy_statement *statement) {
    if (!statement->content.count)
        return false;
    sy_range part = statement->content.items[0];
    while (part.token_start < part.token_end && (!sy_wordlike_at(document, part.token_start) ||
                                                 sy_is(&document->text, part.token_start, "that")))
        part.token_start++;
    return sy_lexicon_match(document->lexicons, SY_LEX_STANCE_FLAT_NOES, &document->text, part)
               .length != 0;
}
