/* Finds the phrases that name a time. Each is read outwards from its head word. */
#include "analyze/dates/phrase.h"

enum { LONGEST_NAME_LEAD = 3, LONGEST_SHIFT = 4 };

/* A value of lang/en/dates/date-lookalikes.txt. */
enum { ANY_CASE = 1 };

/* The first token after a comma, an "of" or the like at `at`. */
static uint32_t past_joint(const sy_text *text, uint32_t at) {
    return at + (sy_is(text, at, ",") || sy_is(text, at, "of"));
}

static bool same_sentence(const sy_document *document, uint32_t first, uint32_t second) {
    const sy_text *text = &document->text;
    return first < text->tokens.count && second < text->tokens.count &&
           text->tokens.items[first].sentence == text->tokens.items[second].sentence;
}

/* Takes in the "of that year" of "November of that year", or "last week" after "Monday". */
static bool read_frame(const sy_document *document, sy_grain unit, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    uint32_t end = phrase->range.token_end;
    uint32_t start = end + (sy_is(text, end, "of") || sy_is(text, end, "in"));
    for (uint32_t at = start + 1; at < start + LONGEST_SHIFT; at++) {
        sy_date_phrase frame;
        if (!same_sentence(document, end - 1, at) || !sy_read_shift(document, at, &frame))
            continue;
        if (frame.range.token_start != start || frame.grain != unit)
            return false;
        phrase->range.token_end = frame.range.token_end;
        phrase->origin = frame.origin;
        phrase->unit = unit;
        phrase->shift = frame.shift;
        return true;
    }
    return false;
}

/* Takes in whatever settles the year of a month, a day, a season or a quarter. */
static void read_year(const sy_document *document, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    uint32_t end = phrase->range.token_end, at = past_joint(text, end);
    if (sy_is(text, end, "-") && !sy_flag_at(document, end, SY_SPACE_BEFORE))
        at = end + 1;
    int year = same_sentence(document, end - 1, at) ? sy_year_at(document, at) : 0;
    /* "In March, 2000 workers left." */
    bool counts = sy_is(text, end, ",") && year % 50 == 0 &&
                  sy_pos_at(document, at + 1) == SY_POS_PLURAL_NOUN;
    sy_date_phrase number;
    if (sy_kind_at(document, at, SY_TOKEN_NUMBER) && sy_read_digits(document, at, &number) &&
        number.ancient) {
        phrase->grain = SY_GRAIN_NONE;
    } else if (year && !counts) {
        phrase->day.year = year;
        phrase->range.token_end = at + 1;
    } else if (!read_frame(document, SY_GRAIN_YEAR, phrase)) {
        sy_read_pointer(document, phrase);
    }
}

/* "Black Friday", "the Sunday Times", "Arab Spring" */
static bool in_fixed_name(const sy_document *document, uint32_t at) {
    for (uint32_t back = 0; back <= SY_MIN(at, LONGEST_NAME_LEAD); back++) {
        sy_match name = sy_phrase_at(document, SY_LEX_DATE_LOOKALIKES, at - back);
        if (name.length > back &&
            (name.value == ANY_CASE ||
             (sy_flag_at(document, at - back + name.length - 1, SY_CAPITALIZED) &&
              sy_flag_at(document, at - back, SY_CAPITALIZED))))
            return true;
    }
    return false;
}

static bool in_name(const sy_document *document, uint32_t at) {
    if (in_fixed_name(document, at))
        return true;
    if (!sy_flag_at(document, at, SY_CAPITALIZED) || document->entity_at[at] == SAYSO_NONE)
        return false;
    /* The tagger may stretch a name over a weekday that follows it: "told Radio Nord Monday". */
    const sy_entity *entity = &document->entities.items[document->entity_at[at]];
    if (entity->range.token_end > at + 1)
        return true;
    if (sy_date_word_at(document, at).class == SY_DATE_WORD_WEEKDAY)
        return entity->range.token_start < at && sy_kind_at(document, at + 1, SY_TOKEN_CLOSE_QUOTE);
    return entity->range.token_start < at || entity->type == SY_ENTITY_PERSON;
}

static bool follows_time_word(const sy_document *document, uint32_t at) {
    return sy_phrase_before(document, SY_LEX_DATE_MONTH_LEADS, at).length != 0;
}

static int day_before_month(const sy_document *document, uint32_t at, uint32_t *start) {
    const sy_text *text = &document->text;
    bool of = sy_is(text, at - 1, "of");
    bool hyphen = sy_is(text, at - 1, "-") && sy_is(text, at + 1, "-"); /* "14-Mar-2024" */
    *start = at - 1 - (of || hyphen);
    if (!same_sentence(document, *start, at))
        return 0;
    int day = of ? sy_ordinal_at(document, *start) : sy_day_of_month_at(document, *start);
    return day <= 31 ? day : 0;
}

static int day_after_month(const sy_document *document, uint32_t at, uint32_t *end) {
    const sy_text *text = &document->text;
    uint32_t next = at + 1 + sy_is(text, at + 1, "the");
    *end = next + 1;
    if (!same_sentence(document, at, next) || sy_measure_at(document, next))
        return 0;
    if (next > at + 1) /* "March the 3rd", but "in March the 3rd Army" */
        return sy_ordinal_at(document, next) && !sy_noun_at(document, next + 1)
                   ? sy_day_of_month_at(document, next)
                   : 0;
    return sy_day_of_month_at(document, next);
}

/* "today's ruling", "May's special election" */
static bool owns_event(const sy_document *document, uint32_t at) {
    return sy_value_at(document, SY_LEX_DATE_EVENTS, at + 2) >= 0 ||
           sy_value_at(document, SY_LEX_DATE_EVENTS, at + 3) >= 0;
}

static bool read_month(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    if (!sy_flag_at(document, at, SY_CAPITALIZED))
        return false;
    uint32_t start, end;
    int before = day_before_month(document, at, &start),
        after = day_after_month(document, at, &end);
    phrase->day.day = after ? after : before;
    phrase->grain = phrase->day.day ? SY_GRAIN_DAY : SY_GRAIN_MONTH;
    phrase->range = after ? (sy_range){at, end} : (sy_range){before ? start : at, at + 1};
    if (before && sy_is(text, start - 1, "the") && sy_ordinal_at(document, start))
        phrase->range.token_start -= !after;
    read_year(document, phrase);
    if (phrase->day.day || phrase->day.year || phrase->unit)
        return phrase->day.year || !in_fixed_name(document, at);
    if (in_name(document, at))
        return false;
    if (sy_value_at(document, SY_LEX_DATE_DOUBTFUL_MONTHS, at) < 0 || phrase->lean)
        return true;
    /* "May", "March" and "June" are also people and verbs. */
    if (sy_is(text, at + 1, "'s"))
        return owns_event(document, at);
    bool opens = sy_flag_at(document, at, SY_STARTS_SENTENCE) || sy_is(text, at, "may");
    return follows_time_word(document, at) ||
           sy_date_word_at(document, at - 2).class == SY_DATE_WORD_MONTH ||
           sy_date_word_at(document, at + 2).class == SY_DATE_WORD_MONTH ||
           ((!opens || sy_pos_at(document, at - 1) == SY_POS_DETERMINER) &&
            !sy_flag_at(document, at + 1, SY_CAPITALIZED) &&
            (sy_noun_at(document, at + 1) || sy_pos_at(document, at + 1) == SY_POS_ADJECTIVE));
}

static bool read_weekday(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    if (!sy_flag_at(document, at, SY_CAPITALIZED) || in_name(document, at))
        return false;
    phrase->grain = SY_GRAIN_DAY;
    if (!read_frame(document, SY_GRAIN_WEEK, phrase))
        sy_read_pointer(document, phrase);
    /* "the Friday before the vote" */
    const sy_text *text = &document->text;
    if (sy_is(text, at - 1, "the") &&
        (sy_is(text, at + 1, "before") || sy_is(text, at + 1, "after")))
        phrase->grain = SY_GRAIN_NONE;
    return true;
}

static bool read_season(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    phrase->grain = SY_GRAIN_SEASON;
    if (in_name(document, at))
        return false;
    read_year(document, phrase);
    if (phrase->day.year || phrase->unit || phrase->lean)
        return !sy_is(text, at - 1, "that") || sy_noun_at(document, at);
    /* "the fall of the city", "summer camp", and the habit of "it floods in winter" */
    if (sy_is(text, at + 1, "of") || sy_is(text, at + 1, "in") || sy_is(text, at + 1, "-") ||
        sy_noun_at(document, at + 1))
        return false;
    bool article = sy_is(text, at - 1, "the");
    if (sy_is(text, at - 1, "in") || (sy_is(text, at, "fall") && sy_is(text, at - 1, "to")))
        return false;
    phrase->range.token_start -= article;
    return follows_time_word(document, at - article) && sy_noun_at(document, at);
}

/* "the third quarter of 2012", "the second half of last year", "the 19th century" */
static bool read_numbered(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    sy_grain grain = sy_date_word_at(document, at).number;
    uint32_t start = at - 1 - sy_is(text, at - 1, "-");
    int place = sy_ordinal_at(document, start), parts = grain == SY_GRAIN_HALF ? 2 : 4;
    if (sy_is(text, start, "latter") || sy_is(text, start, "final") ||
        (sy_is(text, start, "last") && sy_is(text, start - 1, "the")))
        place = grain == SY_GRAIN_CENTURY ? 0 : parts;
    *phrase = (sy_date_phrase){{start - sy_is(text, start - 1, "the"), at + 1}, grain};
    if (grain == SY_GRAIN_CENTURY) {
        phrase->day.year = (place - 1) * 100;
        return place >= 2 && place <= 22 && !sy_measure_at(document, at) && !in_name(document, at);
    }
    if ((grain != SY_GRAIN_QUARTER && grain != SY_GRAIN_HALF) || !place || place > parts)
        return false;
    phrase->day.month = (place - 1) * 12 / parts + 1;
    read_year(document, phrase);
    if (phrase->day.year || phrase->unit)
        return true;
    /* A match has halves and quarters too. */
    sy_range sentence = sy_sentence_at(document, at);
    uint32_t from = at - SY_MIN(at - sentence.token_start, 25);
    for (uint32_t near = from; near < SY_MIN(sentence.token_end, at + 25); near++)
        if (sy_value_at(document, SY_LEX_DATE_BUSINESS_WORDS, near) >= 0)
            return !sy_is(text, at + 1, "of") && !sy_is(text, start - 1, "fiscal");
    return false;
}

static bool read_near_day(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    int shift = sy_date_word_at(document, at).number - 1;
    if (sy_is(text, at - 2, "day") && sy_is(text, at - 1, "before") && shift < 0)
        shift = -2;
    if (sy_is(text, at - 2, "day") && sy_is(text, at - 1, "after") && shift > 0)
        shift = 2;
    *phrase = (sy_date_phrase){.range = {shift % 2 == 0 && shift ? at - 2 : at, at + 1},
                               .grain = SY_GRAIN_DAY,
                               .origin = SY_ORIGIN_NOW,
                               .unit = SY_GRAIN_DAY,
                               .shift = shift};
    bool opens = sy_flag_at(document, at, SY_STARTS_SENTENCE) || !sy_wordlike_at(document, at - 1);
    /* A programme's name: on NBC's "Today." */
    bool titled = sy_kind_at(document, at + 1, SY_TOKEN_CLOSE_QUOTE) ||
                  (sy_kind_at(document, at - 1, SY_TOKEN_OPEN_QUOTE) &&
                   !sy_flag_at(document, at - 1, SY_STARTS_SENTENCE) &&
                   sy_kind_at(document, at + 2, SY_TOKEN_CLOSE_QUOTE));
    if (sy_flag_at(document, at, SY_CAPITALIZED) && (!opens || titled))
        return false;
    if (in_fixed_name(document, at))
        return false;
    if (!sy_is(text, at, "today"))
        return true;
    /* In "the town has 40 shops today" it means "nowadays". */
    if (sy_is(text, at + 1, "'s"))
        return owns_event(document, at);
    return sy_tense_of(document, phrase->range) != SY_WHEN_UNKNOWN;
}

static bool read_holiday(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    sy_match holiday = sy_phrase_at(document, SY_LEX_DATE_HOLIDAYS, at);
    uint32_t end = at + holiday.length;
    if (!holiday.length || !sy_flag_at(document, at, SY_CAPITALIZED) ||
        (holiday.length == 1 && (sy_noun_at(document, end) || !follows_time_word(document, at)) &&
         !sy_year_at(document, end)))
        return false;
    *phrase =
        (sy_date_phrase){{at, end}, SY_GRAIN_DAY, {0, holiday.value / 100, holiday.value % 100}};
    read_year(document, phrase);
    return true;
}

/* "Q3 2012" */
static bool read_short_quarter(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    phrase->grain = SY_GRAIN_QUARTER;
    read_year(document, phrase);
    return sy_flag_at(document, at, SY_CAPITALIZED) && (phrase->day.year || phrase->unit);
}

static bool read_word(const sy_document *document, uint32_t at, sy_date_phrase *phrase) {
    sy_date_word word = sy_date_word_at(document, at);
    if (!word.class)
        return false;
    *phrase = (sy_date_phrase){.range = {at, at + 1}, .day.month = word.number};
    switch (word.class) {
    case SY_DATE_WORD_MONTH:
        return read_month(document, at, phrase);
    case SY_DATE_WORD_WEEKDAY:
        *phrase = (sy_date_phrase){.range = phrase->range, .weekday = word.number};
        return read_weekday(document, at, phrase);
    case SY_DATE_WORD_SEASON:
        return read_season(document, at, phrase);
    case SY_DATE_WORD_QUARTER:
        return read_short_quarter(document, at, phrase);
    case SY_DATE_WORD_NEAR_DAY:
        return read_near_day(document, at, phrase);
    case SY_DATE_WORD_HOLIDAY:
        return read_holiday(document, at, phrase);
    default:
        if (word.class == SY_DATE_WORD_UNIT && read_numbered(document, at, phrase))
            return true;
        /* Capitals make a title: "This Week". */
        return word.number != SY_GRAIN_HALF && sy_read_shift(document, at, phrase) &&
               (!sy_flag_at(document, at, SY_CAPITALIZED) ||
                sy_flag_at(document, at, SY_ALL_CAPITALS)) &&
               !in_fixed_name(document, at);
    }
}

static bool joins_days(const sy_document *document, uint32_t at) {
    const sy_text *text = &document->text;
    return sy_range_mark_at(document, at) || sy_is(text, at, "and") || sy_is(text, at, "to") ||
           sy_is(text, at, "or") || sy_is(text, at, "through");
}

/* A day whose month is elsewhere: "3 to 5 May", "May 3-5", "on the 20th". */
static bool read_lone_day(const sy_document *document, uint32_t at, const sy_date_phrase *last,
                          sy_date_phrase *phrase) {
    const sy_text *text = &document->text;
    int day = sy_day_of_month_at(document, at);
    uint32_t month = at + 1 + sy_is(text, at + 1, "of");
    if (!day || sy_date_word_at(document, month).class == SY_DATE_WORD_MONTH)
        return false;
    *phrase = (sy_date_phrase){{at, at + 1}, SY_GRAIN_DAY, {.day = day}};
    month = at + 3 + sy_is(text, at + 3, "of");
    if (joins_days(document, at + 1) && sy_day_of_month_at(document, at + 2) > day &&
        sy_date_word_at(document, month).class == SY_DATE_WORD_MONTH) {
        phrase->day.month = sy_date_word_at(document, month).number;
        return sy_flag_at(document, month, SY_CAPITALIZED);
    }
    if (last && last->day.month && last->day.day && last->day.day < day && !last->day.year &&
        last->range.token_end + 1 == at && sy_day_of_month_at(document, at - 2) &&
        joins_days(document, at - 1) && !sy_measure_at(document, at) &&
        (sy_range_mark_at(document, at - 1) || !sy_noun_at(document, at + 1))) {
        phrase->day.month = last->day.month;
        read_year(document, phrase);
        return true;
    }
    if (!sy_ordinal_at(document, at) || !sy_is(text, at - 1, "the"))
        return false;
    phrase->range.token_start--;
    if (read_frame(document, SY_GRAIN_MONTH, phrase))
        return true;
    return (sy_is(text, at - 2, "on") || sy_is(text, at - 2, "by") ||
            sy_is(text, at - 2, "until")) &&
           (!sy_wordlike_at(document, at + 1) || sy_pos_at(document, at + 1) == SY_POS_DETERMINER ||
            sy_pos_at(document, at + 1) == SY_POS_PRONOUN) &&
           !sy_is(text, at + 1, "-");
}

/* Whether `next` is a day of the month that `last` gives the weekday of: "Monday, March 11". */
static bool names_its_day(const sy_document *document, const sy_date_phrase *last,
                          const sy_date_phrase *next) {
    uint32_t gap = last->range.token_end;
    gap += sy_date_word_at(document, gap).class == SY_DATE_WORD_DAY_PART;
    gap += sy_is(&document->text, gap, ",") || sy_is(&document->text, gap, "(");
    return last->weekday && !last->day.day && next->day.day && next->range.token_start == gap;
}

static void add(const sy_document *document, sy_arena *arena, sy_date_phrases *phrases,
                sy_date_phrase phrase) {
    sy_date_phrase *last = phrases->count ? &phrases->items[phrases->count - 1] : NULL;
    uint32_t floor = last ? last->range.token_end : 0;
    if (last && names_its_day(document, last, &phrase)) {
        phrase.range.token_start = last->range.token_start;
        phrase.weekday = last->weekday;
        *last = phrase;
        return;
    }
    phrase.range.token_start -=
        sy_phrase_before(document, SY_LEX_DATE_MODIFIERS, phrase.range.token_start).length;
    floor = SY_MAX(floor, sy_sentence_at(document, phrase.range.token_end - 1).token_start);
    phrase.range.token_start = SY_MAX(phrase.range.token_start, floor);
    SY_PUSH(arena, *phrases, phrase);
}

/* The first date of "from March to June 2015" takes its year from the second. */
static void share_years(const sy_document *document, sy_date_phrases *phrases) {
    for (uint32_t i = phrases->count; i > 1; i--) {
        sy_date_phrase *first = &phrases->items[i - 2], *second = &phrases->items[i - 1];
        uint32_t gap = first->range.token_end;
        bool listed = sy_is(&document->text, gap, ",") && first->grain == second->grain;
        if (!first->day.month || first->day.year || first->origin || !second->day.month ||
            !(second->day.year || second->unit) || gap + 1 != second->range.token_start ||
            !(listed || joins_days(document, gap) || sy_is(&document->text, gap, "until")))
            continue;
        bool wraps = first->day.month > second->day.month;
        first->day.year = second->day.year ? second->day.year - wraps : 0;
        first->origin = second->origin;
        first->unit = second->unit;
        first->shift = second->shift - wraps;
    }
}

sy_date_phrases sy_find_date_phrases(const sy_document *document, sy_arena *arena) {
    sy_date_phrases phrases = {0};
    const sy_token *tokens = document->text.tokens.items;
    for (uint32_t at = 0; at < document->text.tokens.count && !arena->failed; at++) {
        const sy_date_phrase *last = phrases.count ? &phrases.items[phrases.count - 1] : NULL;
        sy_date_phrase phrase;
        if (tokens[at].kind == SY_TOKEN_WORD ? read_word(document, at, &phrase)
                                             : tokens[at].kind == SY_TOKEN_NUMBER &&
                                                   (sy_read_digits(document, at, &phrase) ||
                                                    read_lone_day(document, at, last, &phrase))) {
            add(document, arena, &phrases, phrase);
            at = phrase.range.token_end - 1;
        }
    }
    share_years(document, &phrases);
    return phrases;
}
