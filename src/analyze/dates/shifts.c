/* Reads phrases that count from another time: "last week", "two days later", "that year". */
#include "analyze/dates/phrase.h"

/* The values of lang/en/dates/date-pointers.txt. */
enum { LAST = 1, THIS, NEXT, PREVIOUS, THAT, FOLLOWING, END_OF, NO_DATE };

/* The values of lang/en/dates/date-directions.txt. */
enum { AGO = 1, FROM_NOW, EARLIER, LATER, BEFORE, AFTER };

static sy_match pointer_before(const sy_document *document, uint32_t at) {
    sy_match pointer = sy_phrase_before(document, SY_LEX_DATE_POINTERS, at);
    if (pointer.length > at - sy_sentence_at(document, at).token_start)
        return (sy_match){0};
    uint32_t before = at - pointer.length - 1;
    /* "her last day", "the party's next year" */
    if ((pointer.value == LAST || pointer.value == NEXT) &&
        (sy_pos_at(document, before) == SY_POS_POSSESSIVE_PRONOUN ||
         sy_is(&document->text, before, "'s")) &&
        sy_pos_at(document, before) != SY_POS_VERB_PRESENT)
        pointer.value = NO_DATE;
    return pointer;
}

void sy_read_pointer(const sy_document *document, sy_date_phrase *phrase) {
    uint32_t at = phrase->range.token_start;
    sy_match pointer = pointer_before(document, at);
    /* "said that March was wet" */
    if (pointer.value == THAT && pointer.length == 1 &&
        sy_pos_at(document, at - 1) != SY_POS_DETERMINER)
        return;
    if (pointer.value == NO_DATE) {
        /* "on a Monday" is no one day, but "a Monday statement" is. */
        uint32_t end = phrase->range.token_end;
        end += sy_date_word_at(document, end).class == SY_DATE_WORD_DAY_PART;
        if (!sy_is(&document->text, at - 1, "a") ||
            !(sy_noun_at(document, end) || sy_pos_at(document, end) == SY_POS_ADJECTIVE))
            phrase->grain = SY_GRAIN_NONE;
    } else if (pointer.length && pointer.value != END_OF) {
        phrase->range.token_start -= pointer.length;
        phrase->origin = pointer.value <= NEXT ? SY_ORIGIN_NOW : SY_ORIGIN_STORY;
        phrase->lean = (sy_lean)((pointer.value - 1) % 3 + 1);
    }
}

/* "two days before the vote" counts from an event, which has no date that we know. */
static bool takes_object(const sy_document *document, uint32_t at) {
    sy_part_of_speech part = sy_pos_at(document, at);
    if (sy_kind_at(document, at, SY_TOKEN_OPEN_QUOTE))
        return true;
    return sy_wordlike_at(document, at) && !sy_flag_at(document, at, SY_STARTS_SENTENCE) &&
           part != SY_POS_PREPOSITION && part != SY_POS_CONJUNCTION && part != SY_POS_WH_WORD &&
           !sy_finite_verb_at(document, at);
}

/* "three weeks ago", "a day later", "the year before" */
static bool read_counted(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    sy_match direction = sy_phrase_at(document, SY_LEX_DATE_DIRECTIONS, at + 1);
    uint32_t start, end = at + 1 + direction.length;
    if (!direction.length || (direction.value >= BEFORE && takes_object(document, end)) ||
        sy_is(text, end, "than"))
        return false;
    int count = sy_count_before(document, at, &start);
    if (!count && direction.value >= BEFORE && sy_is(text, at - 1, "the"))
        count = 1;
    if (!count && sy_date_word_at(document, at).class != SY_DATE_WORD_UNITS)
        return false;
    /* "half a year ago", "two or three days later", "some 200 years ago" */
    uint32_t ignored;
    if (!count || (count >= 100 && count % 50 == 0) || sy_is(text, start - 1, "half") ||
        ((sy_is(text, start - 1, "or") || sy_is(text, start - 1, "to") ||
          sy_is(text, start - 1, "-")) &&
         sy_count_before(document, start - 1, &ignored)))
        phrase->grain = SY_GRAIN_NONE;
    phrase->range = (sy_range){count ? start : at, end};
    phrase->origin = direction.value <= FROM_NOW ? SY_ORIGIN_NOW : SY_ORIGIN_STORY;
    phrase->shift *= direction.value % 2 ? -count : count;
    return true;
}

/* "in two weeks' time" */
static bool read_time_ahead(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    uint32_t start, time = at + 1 + (sy_is(text, at + 1, "'") || sy_is(text, at + 1, "'s"));
    int count = sy_count_before(document, at, &start);
    if (!count || !sy_is(text, start - 1, "in"))
        return false;
    bool timed = sy_is(text, time, "time");
    sy_range range = {start - 1, timed ? time + 1 : at + 1};
    /* Without "time" it is as often a length: "the worst flood in ten years". */
    if (!timed &&
        (sy_pos_at(document, start - 2) < SY_POS_VERB_BASE || sy_wordlike_at(document, at + 1) ||
         sy_tense_of(document, range) != SY_WHEN_FUTURE))
        return false;
    phrase->range = range;
    phrase->origin = SY_ORIGIN_NOW;
    phrase->shift *= count;
    return true;
}

static bool read_pointed(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    sy_match pointer = pointer_before(document, at);
    bool day_part = sy_date_word_at(document, at).class == SY_DATE_WORD_DAY_PART;
    /* "the last year of the war", "this year-long study", "over the next month" */
    if (!pointer.length || pointer.value == NO_DATE ||
        (sy_is(text, at + 1, "-") && !sy_flag_at(document, at + 1, SY_SPACE_BEFORE)) ||
        (pointer.value == END_OF && sy_is(text, at + 1, "of")) ||
        (sy_is(text, at - 2, "the") && sy_is(text, at - 1, "next") &&
         (sy_is(text, at + 1, "or") || sy_value_at(document, SY_LEX_DATE_SPAN_LEADS, at - 3) >= 0)))
        return false;
    /* "last day", "to this day" and "the end of the day" name no day, but "last night" does. */
    if (phrase->unit == SY_GRAIN_DAY &&
        (pointer.value == END_OF || (pointer.value <= THIS && !day_part)))
        return false;
    phrase->range.token_start = at - pointer.length;
    phrase->shift = pointer.value == END_OF ? 0 : (pointer.value - 1) % 3 - 1;
    phrase->origin = pointer.value <= NEXT ? SY_ORIGIN_NOW : SY_ORIGIN_STORY;
    if (pointer.value == END_OF)
        phrase->origin = SY_ORIGIN_OPEN;
    if (pointer.value == NEXT && phrase->unit == SY_GRAIN_DAY) /* "Next morning, he left." */
        phrase->origin = SY_ORIGIN_STORY;
    return true;
}

/* "by year's end" */
static bool read_close(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    uint32_t end = at + 1 + (sy_is(text, at + 1, "'s") || sy_is(text, at + 1, "-"));
    phrase->range.token_end = end + 1;
    phrase->shift = 0;
    return phrase->unit >= SY_GRAIN_WEEK && sy_is(text, end, "end") &&
           sy_pos_at(document, at - 1 - sy_is(text, at - 1, "the")) == SY_POS_PREPOSITION;
}

bool sy_read_shift(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    sy_date_word word = sy_date_word_at(document, at);
    *phrase = (sy_date_phrase){.range = {at, at + 1}, .unit = word.number, .shift = 1};
    if (word.class == SY_DATE_WORD_FORTNIGHT)
        phrase->shift = 2;
    else if (word.class != SY_DATE_WORD_UNIT && word.class != SY_DATE_WORD_UNITS &&
             word.class != SY_DATE_WORD_DAY_PART)
        return false;
    phrase->grain = phrase->unit;
    if (read_counted(document, at, phrase) || read_time_ahead(document, at, phrase))
        return true;
    return word.class != SY_DATE_WORD_UNITS && word.class != SY_DATE_WORD_FORTNIGHT &&
           (read_pointed(document, at, phrase) || read_close(document, at, phrase));
}
