#include "check/accusations.h"

#include "analyze/dates/phrase.h"
#include "base/calendar.h"

/* The values of lang/en/check/accusing-phrases.txt add up from these. */
enum { ACCUSED_FOLLOWS = 1, ACCUSED_PRECEDES = 2, NEEDS_DEED = 4, ONLY_ON_TOP = 8 };
/* Those of wrongdoing.txt. */
enum { ACCUSES_ALONE = 0, AFTER_ACCUSING = 1, AFTER_BE = 2 };

/* Those of suspect-verbs.txt. */
enum { NEEDS_TELLTALE = 0, ORDERS = 1, ORDERED = 2 };

enum { DEED_REACH = 24, LEAD_IN_REACH = 8, PROMINENT_PARAGRAPHS = 3 };
enum { FEW_NAMES = 8, YEARS_OF_NEWS = 2 };

typedef struct {
    sy_draft *draft;
    sy_accusations found;
} finder;

static bool is_a_court(const sy_draft *draft, const sy_statement *statement) {
    sy_range source = statement->source, cue = statement->cue;
    const sy_source *speaker = sy_speaker_of(draft, statement);
    if (speaker && speaker->mentions.count && source.token_end - source.token_start <= 2) {
        source = speaker->mentions.items[0];
        source.token_start = sy_window(draft, source.token_start, 2, 0).token_start;
    }
    source.token_end = SY_MIN(source.token_end, source.token_start + SY_REACH);
    cue.token_end = SY_MIN(cue.token_end, cue.token_start + SY_REACH);
    return sy_any_among(draft, cue, " ruled rules ") ||
           (sy_any_among(draft, source,
                         " judge judges justices jury jurors court tribunal magistrate "
                         "magistrates coroner ruling verdict judgment judgement ") &&
            !sy_any_among(draft, source, " documents papers filing filings records filed "));
}

static bool is_supposed(const sy_draft *draft, sy_range words) {
    sy_range before = sy_window(draft, words.token_start, 3, 0);
    sy_range sentence = sy_window(draft, words.token_start, 0, SY_REACH);
    sy_range earlier = sy_window(draft, words.token_start, 16, 0);
    bool unproved =
        sy_any_among(draft, earlier, " no not never without zero little ") &&
        sy_any_among(draft, sy_window(draft, words.token_start, 8, 0),
                     " evidence proof sign signs indication suggestion establish allege ");
    uint32_t opener = words.token_start - 1;
    while (words.token_start - opener < 4 && (sy_is(draft->text, opener, "the") ||
                                              sy_noun_in(draft, SY_LEX_PERSON_NOUNS, opener) >= 0))
        opener--;
    bool rejected =
        sy_among(draft->document, opener, " that denied denies ") &&
        sy_any_among(
            draft, sy_window(draft, opener, 3, 0),
            " lie lies myth false falsely baseless debunked discredited denied denies deny ");
    bool dropped = sy_any_among(draft, sy_window(draft, words.token_start, 4, 0),
                                " drop drops dropped dropping dismissed withdrew ");
    return unproved || rejected || dropped ||
           sy_any_among(draft, before, " if whether unless no nor neither ") ||
           sy_is(draft->text, sentence.token_end - 1, "?");
}

static bool is_on_top(const sy_draft *draft, uint32_t at) {
    return draft->tokens[at].paragraph <
           draft->tokens[draft->lead.token_start].paragraph + PROMINENT_PARAGRAPHS;
}

/* "In 1991, Ruiz accused Okafor of theft" is history. */
static bool is_old_news(const sy_draft *draft, sy_range words) {
    const sy_document *document = draft->document;
    sy_day today;
    if (!sy_day_parse(document->result.article.date, &today))
        return false;
    for (uint32_t at = sy_window(draft, words.token_start, SY_REACH, 0).token_start;
         at < words.token_start; at++) {
        int year = sy_year_at(document, at);
        if (year > 1800 && year + YEARS_OF_NEWS < today.year)
            return !is_on_top(draft, at);
    }
    return false;
}

/* Once many have been named, "he" or "the company" is too easily the wrong one. */
static bool is_crowded(const sy_draft *draft, uint32_t at) {
    return draft->names.count > FEW_NAMES && draft->names.items[FEW_NAMES].range.token_start < at;
}

static void add(finder *f, sy_referent accused, sy_range words) {
    const sy_draft *draft = f->draft;
    const sy_statement *statement = sy_statement_at(draft, words.token_end - 1);
    if (!accused.party || accused.party->type == SY_ENTITY_ADJECTIVE ||
        (statement &&
         (is_a_court(draft, statement) ||
          sy_any_among(draft, statement->cue, " admitted admits admitting confessed "))))
        return;
    bool by_name = sy_holds(accused.words, accused.name) && accused.party->type != SY_ENTITY_OTHER;
    if (!by_name && (!is_on_top(draft, words.token_start) || is_crowded(draft, words.token_start)))
        return;
    if (accused.party->type == SY_ENTITY_PLACE && sy_length(accused.words) == 1 &&
        !(sy_any_among(draft, words, " accuse accuses accused accusing ") &&
          is_on_top(draft, words.token_start)))
        return;
    uint32_t before = accused.words.token_start - 1;
    before -= sy_is(draft->text, before, "the");
    if (accused.party->type == SY_ENTITY_PLACE &&
        sy_among(draft->document, before, " in of from at to "))
        return;
    words = sy_range_join(words, accused.words);
    if (!is_supposed(draft, words) && !is_old_news(draft, words))
        SY_PUSH(&f->draft->scratch, f->found,
                (sy_accusation){accused, words, statement ? statement->speaker : SAYSO_NONE});
}

/* What follows a token, up to the end of its clause. */
static sy_range clause_after(const sy_draft *draft, uint32_t last) {
    sy_range rest = sy_window(draft, last, 0, DEED_REACH);
    rest.token_start++;
    bool aside = sy_is(draft->text, last + 1, ","), listing = false;
    for (uint32_t at = rest.token_start + aside; at < rest.token_end; at++) {
        if (aside) {
            aside = !sy_is(draft->text, at, ",") ||
                    !sy_among(draft->document, at + 1, " of with for over ");
            rest.token_start = aside ? rest.token_start : at;
        } else if (sy_among(draft->document, at,
                            " ; : ) but who while until as said whether would ") ||
                   (sy_is(draft->text, at, ",") &&
                    sy_pos_at(draft->document, at + 1) != SY_POS_VERB_ING &&
                    !sy_noun_at(draft->document, at + 1)) ||
                   (listing && sy_finite_verb_at(draft->document, at))) {
            rest.token_end = at;
        } else {
            listing |= sy_is(draft->text, at, ",") && sy_noun_at(draft->document, at + 1);
        }
    }
    return rest;
}

/* "Accused" is also the word of political quarrels. Without a listed wrong it counts only at the
 * top of a story, and not for a mere criticism. */
static bool names_a_wrong(const sy_draft *draft, uint32_t last, int kind, sy_range *words) {
    if (kind & ONLY_ON_TOP && !is_on_top(draft, last))
        return false;
    sy_range rest = clause_after(draft, last);
    sy_range deed = sy_first_house_phrase(draft, SY_WORDS_WRONGDOING, rest);
    sy_range criticism = sy_first_phrase(draft, SY_LEX_CRITICISMS, rest);
    if (!sy_range_empty(deed) &&
        sy_among(draft->document, deed.token_start - 1, " been was were ") &&
        sy_pos_at(draft->document, deed.token_start) != SY_POS_VERB_ING &&
        sy_draft_verb_at(draft, deed.token_start))
        return false; /* "believed to have been shot" */
    bool mild = !sy_range_empty(criticism) && criticism.token_start <= rest.token_start + 3;
    if (!sy_range_empty(deed) && !(mild && criticism.token_end < deed.token_start)) {
        /* "sexual" + "assault" */
        deed.token_end += sy_house_phrase_at(draft, SY_WORDS_WRONGDOING, deed.token_end).length;
        words->token_end = SY_MAX(words->token_end, deed.token_end);
        return true;
    }
    sy_range before = {sy_window(draft, words->token_start, 2, 0).token_start, words->token_start};
    if (kind & ONLY_ON_TOP &&
        !sy_range_empty(sy_first_house_phrase(draft, SY_WORDS_WRONGDOING, before)))
        return true; /* "fraud charges against" */
    bool of_something = !sy_is(draft->text, words->token_start, "accused") ||
                        sy_any_among(draft, sy_window(draft, last, 1, DEED_REACH / 2), " of ");
    mild |= sy_is(draft->text, rest.token_start + 1, "not"); /* "of not listening" */
    return !(kind & NEEDS_DEED) && !mild && of_something && is_on_top(draft, last);
}

static void read_objects(finder *f, sy_range phrase, int kind) {
    const sy_draft *draft = f->draft;
    sy_helper_verbs group = sy_verb_group_before(draft, phrase.token_start);
    if (group.doubted || sy_among(draft->document, group.start - 1, " to ") ||
        (sy_is(draft->text, phrase.token_start, "accuse") &&
         sy_is(draft->text, group.start - 1, ",")) ||
        (sy_is(draft->text, phrase.token_start, "accused") &&
         sy_among(draft->document, phrase.token_start - 1, " the an ")))
        return;
    sy_referent first = sy_object_at(draft, phrase.token_end), second = {0};
    /* In "accused smuggler Ana Ruiz" the word is an adjective, and the charge is background. */
    bool adjective =
        sy_is(draft->text, phrase.token_start, "accused") &&
        !sy_any_among(draft,
                      sy_window(draft, SY_MAX(first.words.token_end, 1) - 1, 0, DEED_REACH / 2),
                      " of ");
    if (sy_range_empty(first.words) ||
        (adjective && sy_pos_at(draft->document, phrase.token_end) == SY_POS_NOUN))
        return;
    if (sy_is(draft->text, first.words.token_end, "and"))
        second = sy_object_at(draft, first.words.token_end + 1);
    if (!sy_among(draft->document, second.words.token_end, " of with over for "))
        second = (sy_referent){0};
    uint32_t last = SY_MAX(first.words.token_end, second.words.token_end) - 1;
    if (!names_a_wrong(draft, last, kind, &phrase))
        return;
    add(f, first, phrase);
    add(f, second, phrase);
}

/* "Kestrel sued for damages", "the cases that Ruiz investigated for fraud". A headline leaves out
 * the "is". */
static bool is_active(const sy_draft *draft, uint32_t verb, sy_helper_verbs group) {
    return !group.passive && verb >= draft->headline.token_end &&
           sy_among(draft->document, verb,
                    " investigated sued charged arrested detained indicted ") &&
           !sy_among(draft->document, verb - 1, " , and ") && !sy_is(draft->text, verb + 1, "by") &&
           sy_name_type(draft, verb - 1) != SY_ENTITY_NONE && !sy_is(draft->text, verb + 1, "with");
}

/* "The man who killed Ana Ruiz has been charged" */
static bool ends_relative_clause(const sy_draft *draft, sy_referent subject) {
    uint32_t verb = subject.words.token_start - 1;
    return sy_draft_verb_at(draft, verb) && !sy_in(draft->document, SY_LEX_TELLING_VERBS, verb) &&
           sy_verb_group_before(draft, verb).relative &&
           !sy_is(draft->text, subject.words.token_end, ",");
}

static void read_subject(finder *f, sy_range phrase, int kind) {
    const sy_draft *draft = f->draft;
    sy_helper_verbs group = sy_verb_group_before(draft, phrase.token_start);
    /* "Ruiz was allegedly assaulted" makes her the victim. */
    bool victim = sy_is(draft->text, phrase.token_start, "allegedly") && group.passive &&
                  sy_pos_at(draft->document, phrase.token_end) != SY_POS_VERB_ING &&
                  !sy_among(draft->document, phrase.token_end, " involved engaged caught behind ");
    sy_referent subject = sy_subject_before(draft, phrase.token_start);
    /* "what Ruiz is accused of" leaves the wrong unsaid. */
    bool stranded = sy_is(draft->text, phrase.token_end - 1, "of") &&
                    (!(sy_wordlike_at(draft->document, phrase.token_end) ||
                       sy_kind_at(draft->document, phrase.token_end, SY_TOKEN_OPEN_QUOTE)) ||
                     sy_pos_at(draft->document, phrase.token_end) == SY_POS_PREPOSITION);
    if (!group.doubted && !victim && !stranded && !is_active(draft, phrase.token_start, group) &&
        !ends_relative_clause(draft, subject) &&
        names_a_wrong(draft, phrase.token_end - 1, kind, &phrase))
        add(f, subject, phrase);
}

static bool is_adverb(const sy_draft *draft, uint32_t at, sy_match deed) {
    return deed.length == 1 && deed.value != AFTER_BE &&
           draft->text->bytes[draft->tokens[at].byte_end - 1] == 'y';
}

sy_referent sy_wrongdoer_at(const sy_draft *draft, uint32_t at, sy_match deed) {
    uint32_t verb = at;
    if (deed.value == AFTER_BE)
        verb -= sy_pos_at(draft->document, at - 1) == SY_POS_ADJECTIVE;
    if (deed.value == AFTER_BE)
        verb -= sy_among(draft->document, verb - 1, " a an ");
    sy_helper_verbs group = sy_verb_group_before(draft, verb);
    if (deed.value == AFTER_ACCUSING || group.doubted || (deed.value == AFTER_BE && !group.passive))
        return (sy_referent){0};
    bool adverb = is_adverb(draft, at, deed);
    bool under_way = draft->text->bytes[draft->tokens[at].byte_end - 1] == 'g'; /* "stealing" */
    if (sy_entity_of(draft, at) ||
        (adverb && (sy_pos_at(draft->document, at + 1) < SY_POS_VERB_PAST ||
                    sy_is(draft->text, at + 1, "being"))) ||
        (under_way && !group.passive))
        return (sy_referent){0};

    if (sy_is(draft->text, at - 1, ",") && sy_is(draft->text, at + deed.length, "by"))
        return (sy_referent){0}; /* "The Senate, intimidated by the lobby, ..." */
    if (deed.value == AFTER_BE || !group.passive || under_way ||
        (adverb && sy_pos_at(draft->document, at + 1) == SY_POS_VERB_ING))
        return sy_subject_before(draft, verb);
    sy_range rest = sy_window(draft, at + deed.length - 1, 0, 4);
    for (uint32_t by = rest.token_start; by < rest.token_end; by++)
        if (sy_is(draft->text, by, "by"))
            return sy_object_at(draft, by + 1);
    return (sy_referent){0};
}

/* Countries are said to cheat and steal every day, so only "accused" and the like count. */
static bool is_a_country(const sy_draft *draft, sy_referent referent) {
    return referent.party->type == SY_ENTITY_PLACE &&
           (sy_length(referent.words) == 1 ||
            sy_phrase_at(draft->document, SY_LEX_SEATS_OF_POWER, referent.words.token_start)
                .length);
}

static bool is_alleged(const sy_draft *draft, uint32_t at) {
    return sy_any_among(draft, sy_window(draft, at, DEED_REACH, 0),
                        " say says said claim claims claimed allege alleges alleged alleging "
                        "allegation allegations accusation "
                        "accusations ");
}

/* Whether the wrong is the point of what is said: the wrongdoer opens the clause that follows the
 * verb of speech, and does not stand in "a baseless story that ..." or "Ruiz, who stole ...". */
static bool is_asserted(const sy_draft *draft, sy_referent wrongdoer, uint32_t deed) {
    const sy_document *document = draft->document;
    const sy_statement *statement = sy_statement_at(draft, deed);
    uint32_t start = SY_MIN(wrongdoer.words.token_start, deed);
    sy_range lead_in = {sy_window(draft, start, LEAD_IN_REACH, 0).token_start, start};
    for (uint32_t at = lead_in.token_start; at < deed; at++)
        if (sy_is_not(draft, at) ||
            sy_among(document, at, " no nobody none never whether if baseless false "))
            return false;
    if (sy_verb_group_before(draft, deed).relative ||
        (sy_is(draft->text, deed - 1, ",") && !sy_finite_verb_at(document, deed)))
        return false;
    if (is_on_top(draft, deed))
        return true;
    if (!statement || statement->speaker == SAYSO_NONE || !sy_is_spoken(draft, statement))
        return false;
    for (uint32_t at = start;
         at-- > lead_in.token_start && sy_statement_at(draft, at) == statement;)
        if (sy_draft_verb_at(draft, at))
            return false;
    return true;
}

/* "Ruiz said that Kestrel had falsified the records." */
static void read_deed(finder *f, uint32_t at, sy_match deed) {
    const sy_draft *draft = f->draft;
    if (deed.value == AFTER_ACCUSING ||
        (deed.value == AFTER_BE && !draft->tokens[at].quote_depth && !is_on_top(draft, at)) ||
        (!sy_statement_at(draft, at) && !is_alleged(draft, at)))
        return;
    sy_referent wrongdoer = sy_wrongdoer_at(draft, at, deed);
    bool adverb = is_adverb(draft, at, deed);
    if (wrongdoer.party && !is_a_country(draft, wrongdoer) && is_asserted(draft, wrongdoer, at))
        add(f, wrongdoer, (sy_range){at, at + deed.length + adverb});
}

/* "The suit alleges that Kestrel ...", with the wrong anywhere after. */
static void read_allegation(finder *f, uint32_t verb) {
    const sy_draft *draft = f->draft;
    sy_referent subject = sy_object_at(draft, verb + 1 + sy_is(draft->text, verb + 1, "that"));
    if (!subject.party || is_a_country(draft, subject))
        return;
    uint32_t next = subject.words.token_end;
    sy_range words = subject.words;
    if ((sy_draft_verb_at(draft, next) || sy_pos_at(draft->document, next) == SY_POS_ADVERB) &&
        !sy_any_among(draft, sy_window(draft, next - 1, 0, 2), " was were been is ") &&
        names_a_wrong(draft, next - 1, NEEDS_DEED, &words) &&
        (is_on_top(draft, verb) || words.token_end <= next + 3))
        add(f, subject, words);
}

/* "hid the crack from inspectors", "ordered him to falsify it". Empty if it is no such wrong. */
static sy_match implied_deed(const sy_draft *draft, uint32_t verb) {
    enum { REACH = 5 };
    const sy_document *document = draft->document;
    int kind = sy_value_at(document, SY_LEX_SUSPECT_VERBS, verb);
    if (kind != NEEDS_TELLTALE && kind != ORDERS)
        return (sy_match){0};
    uint32_t end = sy_window(draft, verb, 0, REACH).token_end;
    for (uint32_t at = verb + 1; at < end && !sy_among(document, at, " , that not and "); at++)
        if (kind == ORDERS ? sy_is(draft->text, at - 1, "to") &&
                                 sy_value_at(document, SY_LEX_SUSPECT_VERBS, at) == ORDERED
                           : sy_in(document, SY_LEX_TELLTALES, at))
            return (sy_match){.length = at + 1 - verb, .value = ACCUSES_ALONE};
    return (sy_match){0};
}

/* Below a story's own headline, capitals mark a link to another story. */
static bool is_in_a_link(const sy_draft *draft, uint32_t at) {
    return at >= draft->headline.token_end && sy_capital_at(draft->document, at) &&
           !sy_opens_at(draft->document, at);
}

sy_accusations sy_find_accusations(sy_draft *draft) {
    finder f = {.draft = draft};
    for (uint32_t at = 0; at < draft->text->tokens.count; at++) {
        if (is_in_a_link(draft, at))
            continue;
        sy_match match = sy_phrase_at(draft->document, SY_LEX_ACCUSING_PHRASES, at);
        sy_range phrase = {at, at + match.length};
        if (match.value & ACCUSED_FOLLOWS)
            read_objects(&f, phrase, match.value);
        if (match.value & ACCUSED_PRECEDES)
            read_subject(&f, phrase, match.value);
        if (match.length)
            continue;
        sy_match deed = sy_house_phrase_at(draft, SY_WORDS_WRONGDOING, at);
        if (!deed.length || deed.value == AFTER_ACCUSING) {
            sy_match implied = implied_deed(draft, at);
            deed = implied.length ? implied : deed;
        }
        if (deed.length)
            read_deed(&f, at, deed);
        else if (sy_among(draft->document, at,
                          " allege alleges alleged alleging allegations accusations "))
            read_allegation(&f, at);
    }
    return f.found;
}
