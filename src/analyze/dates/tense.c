/* What a date's sentence says of it: whether it is past or to come, and whether it is an aside. */
#include "analyze/dates/phrase.h"

/* How far from a date its verb is looked for, which keeps the work linear. */
enum { REACH = 30 };

/* The values of lang/en/dates/date-tense-leads.txt. */
enum { LEAD_PAST = 1, LEAD_FUTURE, LEAD_LIMIT };

/* The values of lang/en/dates/date-tense-words.txt. */
enum { WILL = 1, PLANNED, PUT_OFF, STATE, BE, PAST_FORM, TIMETABLE };

static int tense_word(const sy_document *document, uint32_t at) {
    return sy_verb_value_at(document, SY_LEX_DATE_TENSE_WORDS, at);
}

/* The tagger's part of speech, unless the word after a subject is plainly a verb. */
static sy_part_of_speech part_of(const sy_document *document, uint32_t at) {
    sy_part_of_speech part = sy_pos_at(document, at), before = sy_pos_at(document, at - 1);
    if (!sy_kind_at(document, at, SY_TOKEN_WORD) || sy_flag_at(document, at, SY_CAPITALIZED) ||
        part == SY_POS_VERB_PARTICIPLE ||
        !(sy_noun_at(document, at - 1) || before == SY_POS_PRONOUN || before == SY_POS_WH_WORD))
        return part;
    const sy_token *token = &document->text.tokens.items[at];
    const char *end = document->text.bytes + token->byte_end;
    int word = tense_word(document, at);
    if ((word == PAST_FORM && part != SY_POS_NOUN) ||
        (token->byte_end - token->byte_start > 4 && end[-1] == 'd' && end[-2] == 'e' &&
         end[-3] != 'e'))
        return SY_POS_VERB_PAST;
    return word == TIMETABLE && end[-1] == 's' && sy_pos_at(document, at - 1) != SY_POS_NOUN
               ? SY_POS_VERB_PRESENT
               : part;
}

/* The token before `at`, leaving out adverbs. */
static uint32_t word_before(const sy_document *document, uint32_t at) {
    uint32_t before = at - 1;
    while (at - before < 4 && sy_pos_at(document, before) == SY_POS_ADVERB)
        before--;
    return before;
}

/* "is due", as against "was due", which may or may not be over. */
static sy_date_tense tense_of_plan(const sy_document *document, uint32_t at) {
    uint32_t before = word_before(document, at);
    if (sy_is(&document->text, before, "been"))
        before = word_before(document, before);
    return sy_pos_at(document, before) == SY_POS_VERB_PAST ||
                   sy_pos_at(document, at) == SY_POS_VERB_PAST
               ? SY_WHEN_LIKELY_FUTURE
               : SY_WHEN_FUTURE;
}

/* False when the token settles nothing, and the search must go on to the verb that governs it. */
static bool read_verb(const sy_document *document, uint32_t at, sy_date_tense *tense) {
    const sy_text *text = &document->text;
    sy_part_of_speech part = part_of(document, at);
    int word = tense_word(document, at);
    uint32_t before = word_before(document, at);
    if (word == PLANNED &&
        (part == SY_POS_VERB_PRESENT || sy_is(text, at + 1, "to") || sy_is(text, at + 1, "for") ||
         (part != SY_POS_VERB_PAST && tense_word(document, before) == BE))) {
        *tense = tense_of_plan(document, at);
    } else if (part == SY_POS_MODAL || sy_is(text, at, "'ll")) {
        *tense = word == WILL ? SY_WHEN_FUTURE : SY_WHEN_LIKELY_FUTURE;
        if (sy_is(text, at + 1, "have") ||
            (sy_is(text, at, "could") &&
             (sy_is(text, at + 1, "not") || sy_is(text, at + 1, "n't"))))
            *tense = SY_WHEN_LIKELY_PAST;
    } else if (part == SY_POS_VERB_PAST) {
        *tense = sy_is(text, at, "had") && sy_pos_at(document, at + 1) >= SY_POS_VERB_PAST
                     ? SY_WHEN_PLUPERFECT
                     : SY_WHEN_PAST;
    } else if (part == SY_POS_VERB_PARTICIPLE) {
        if (sy_is(text, before, "be") || sy_is(text, before, "being") ||
            sy_is(text, before, "is") || sy_is(text, before, "are"))
            return false;
        if (sy_is(text, before, "been"))
            before = word_before(document, before);
        *tense = sy_is(text, before, "had") ? SY_WHEN_PLUPERFECT : SY_WHEN_PAST;
    } else if (part == SY_POS_VERB_PRESENT && sy_pos_at(document, at - 1) != SY_POS_ADJECTIVE &&
               sy_pos_at(document, at - 1) != SY_POS_POSSESSIVE_PRONOUN) {
        /* Any other present form is as often a noun that the tagger mistook. */
        if (word != STATE && word != BE && word != TIMETABLE)
            return false;
        *tense = word == TIMETABLE ? SY_WHEN_LIKELY_FUTURE : SY_WHEN_UNKNOWN;
        if (word == BE && (sy_is(text, at + 1, "to") || sy_is(text, at + 1, "on")))
            *tense = SY_WHEN_FUTURE;
    } else {
        return false;
    }
    return true;
}

/* The tense of the first main verb after the date. */
static sy_date_tense tense_ahead(const sy_document *document, uint32_t from, uint32_t end) {
    sy_date_tense tense = SY_WHEN_UNKNOWN;
    bool relative = false;
    for (uint32_t at = from; at < end; at++) {
        if (at == from && (sy_is(&document->text, at, "and") || sy_is(&document->text, at, "but")))
            break;
        if (sy_is(&document->text, at, ","))
            relative = sy_pos_at(document, at + 1) == SY_POS_WH_WORD;
        sy_part_of_speech part = part_of(document, at);
        if (!relative && part == SY_POS_VERB_PARTICIPLE && sy_noun_at(document, at - 1) &&
            !sy_wordlike_at(document, at + 1))
            return SY_WHEN_PAST;
        if (relative || (part != SY_POS_VERB_PAST && !sy_finite_verb_at(document, at)) ||
            !read_verb(document, at, &tense))
            continue;
        /* "On Monday she vowed to" */
        if (part == SY_POS_VERB_PAST && tense == SY_WHEN_LIKELY_FUTURE)
            return SY_WHEN_PAST;
        for (uint32_t next = at + 1; tense == SY_WHEN_UNKNOWN && next < SY_MIN(end, at + 3); next++)
            read_verb(document, next, &tense);
        break;
    }
    return tense;
}

/* "Tuesday's vote", "the Nov. 6 election" */
static bool modifies_noun(const sy_document *document, sy_range phrase) {
    sy_part_of_speech before = sy_pos_at(document, phrase.token_start - 1);
    if (sy_is(&document->text, phrase.token_end, "'s"))
        return true;
    return (before == SY_POS_DETERMINER || before == SY_POS_POSSESSIVE_PRONOUN ||
            before == SY_POS_POSSESSIVE_MARK) &&
           sy_wordlike_at(document, phrase.token_end);
}

/* `*remote` is set when an infinitive or another clause lies between the verb and the date. */
static sy_date_tense tense_of_clause(const sy_document *document, sy_range phrase, bool *remote) {
    const sy_text *text = &document->text;
    const sy_token *tokens = text->tokens.items;
    sy_range sentence = sy_sentence_at(document, phrase.token_start);
    uint32_t start = phrase.token_start - SY_MIN(phrase.token_start - sentence.token_start, REACH);
    uint32_t end = SY_MIN(sentence.token_end, phrase.token_end + REACH);
    uint8_t depth = tokens[phrase.token_start].quote_depth;
    sy_date_tense tense = SY_WHEN_UNKNOWN;
    for (uint32_t at = phrase.token_start; at-- > start;) {
        if (tokens[at].quote_depth > depth)
            continue;
        /* A date that opens a clause belongs to the verb after it: "…, but on Friday it will". */
        bool opens = phrase.token_start - at <= 3 &&
                     (sy_is(text, at, "but") || sy_is(text, at, ";") ||
                      (sy_is(text, at, "that") && sy_pos_at(document, at) == SY_POS_PREPOSITION));
        if (opens || (tokens[at].quote_depth < depth && !sy_wordlike_at(document, at)))
            break;
        if (read_verb(document, at, &tense)) {
            /* "said the vote on Friday would go ahead" */
            uint32_t next = phrase.token_end + sy_is(text, phrase.token_end, "'s");
            next += sy_pos_at(document, next) == SY_POS_NOUN && modifies_noun(document, phrase);
            bool in_subject = sy_value_at(document, SY_LEX_DATE_SPEECH_WORDS, at) >= 0 &&
                              sy_pos_at(document, next) == SY_POS_MODAL;
            return in_subject ? SY_WHEN_LIKELY_FUTURE : tense;
        }
        *remote |=
            sy_pos_at(document, at) == SY_POS_TO ||
            (at + 2 < phrase.token_start &&
             (sy_is(text, at, "when") || sy_is(text, at, "until") || sy_is(text, at, "before")));
    }
    tense = tense_ahead(document, phrase.token_end, end);
    /* Far into its sentence, the date belongs to a noun rather than to the verb ahead. */
    if (phrase.token_start - start > 6 && !sy_is(text, phrase.token_start - 2, "but") &&
        tense == SY_WHEN_LIKELY_FUTURE)
        return SY_WHEN_UNKNOWN;
    return tense;
}

/* "was put off until Friday" */
static bool was_put_off(const sy_document *document, uint32_t lead) {
    uint32_t start = sy_sentence_at(document, lead).token_start;
    for (uint32_t at = lead; at-- > start && lead - at < REACH / 2;)
        if (sy_phrase_at(document, SY_LEX_DATE_TENSE_WORDS, at).value == PUT_OFF)
            return true;
    return false;
}

/* "speech", "Gallup poll": a noun for words that were given out before they were reported. */
static bool names_words_spoken(const sy_document *document, uint32_t at) {
    at += sy_is(&document->text, at, "'s");
    return sy_value_at(document, SY_LEX_DATE_SPEECH_WORDS, at) >= 0 ||
           (sy_noun_at(document, at + 1) &&
            sy_value_at(document, SY_LEX_DATE_SPEECH_WORDS, at + 1) >= 0);
}

sy_date_tense sy_tense_of(const sy_document *document, sy_range phrase) {
    bool modifies = modifies_noun(document, phrase);
    uint32_t start =
        phrase.token_start - (modifies && !sy_is(&document->text, phrase.token_end, "'s"));
    sy_match lead = sy_phrase_before(document, SY_LEX_DATE_TENSE_LEADS, start);
    if (lead.value == LEAD_PAST)
        return SY_WHEN_PAST;
    if (lead.value == LEAD_FUTURE)
        return SY_WHEN_LIKELY_FUTURE;
    if (lead.value == LEAD_LIMIT && was_put_off(document, start - lead.length))
        return SY_WHEN_FUTURE;
    /* "a judge on Friday ordered" */
    uint32_t next = phrase.token_end +
                    (sy_date_word_at(document, phrase.token_end).class == SY_DATE_WORD_DAY_PART);
    if (!modifies && sy_is(&document->text, phrase.token_start - 1, "on") &&
        sy_noun_at(document, phrase.token_start - 2) &&
        sy_pos_at(document, next) == SY_POS_VERB_PAST && tense_word(document, next) != BE &&
        !sy_is(&document->text, next, "said"))
        return SY_WHEN_PAST;
    if (modifies && names_words_spoken(document, next))
        return tense_of_clause(document, phrase, &(bool){false}) == SY_WHEN_FUTURE
                   ? SY_WHEN_UNKNOWN
                   : SY_WHEN_LIKELY_PAST;
    bool remote = false, limit = lead.value == LEAD_LIMIT && !modifies;
    sy_date_tense tense = tense_of_clause(document, phrase, &remote);
    if (tense == SY_WHEN_UNKNOWN)
        return limit || remote ? SY_WHEN_LIKELY_FUTURE : tense;
    if (tense == SY_WHEN_PAST && (limit || remote))
        return limit && remote ? SY_WHEN_UNKNOWN : SY_WHEN_LIKELY_PAST;
    if (!modifies)
        return tense;
    return tense == SY_WHEN_FUTURE || tense == SY_WHEN_LIKELY_FUTURE ? SY_WHEN_LIKELY_FUTURE
                                                                     : SY_WHEN_LIKELY_PAST;
}

bool sy_in_passing(const sy_document *document, sy_range phrase) {
    const sy_text *text = &document->text;
    uint32_t start = sy_sentence_at(document, phrase.token_start).token_start;
    if (modifies_noun(document, phrase) ||
        sy_phrase_before(document, SY_LEX_DATE_ASIDE_LEADS, phrase.token_start).length)
        return true;
    for (uint32_t at = phrase.token_start; at-- > start && phrase.token_start - at < REACH;) {
        if (sy_is(text, at, "("))
            return true;
        if (sy_is(text, at, ",") || sy_is(text, at, ")"))
            return sy_is(text, at + 1, "who") || sy_is(text, at + 1, "which") ||
                   sy_is(text, at + 1, "whose") ||
                   sy_pos_at(document, at + 1) == SY_POS_VERB_PARTICIPLE;
    }
    return false;
}

bool sy_dates_speech(const sy_document *document, sy_range phrase) {
    sy_range sentence = sy_sentence_at(document, phrase.token_start);
    if (modifies_noun(document, phrase))
        return names_words_spoken(document, phrase.token_end);
    for (uint32_t at = phrase.token_start; at > sentence.token_start; at--) {
        if (phrase.token_start - at > REACH)
            return false;
        if (sy_pos_at(document, at - 1) >= SY_POS_MODAL)
            return sy_value_at(document, SY_LEX_DATE_SPEECH_WORDS, at - 1) >= 0;
    }
    for (uint32_t at = phrase.token_end; at < SY_MIN(sentence.token_end, phrase.token_end + REACH);
         at++)
        if (sy_finite_verb_at(document, at))
            return sy_value_at(document, SY_LEX_DATE_SPEECH_WORDS, at) >= 0;
    return false;
}
