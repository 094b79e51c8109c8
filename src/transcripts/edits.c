/* Says of each place where a quotation leaves its passage whether that is fair. */
#include "text/lexicon.h"
#include "transcripts/false_starts.h"
#include "transcripts/quotes.h"
#include "transcripts/sounds.h"

enum {
    LONGEST_CUT = 60,        /* further apart than this, two passages are joined */
    LONGEST_REPLACED = 6,    /* words that an insertion in brackets may stand for */
    LONGEST_NEGATED_CUT = 3, /* an ellipsis that hides little but "not" reverses the sense */
    LONGEST_MISHEARD = 8,
    LONGEST_SPELLING = 96
};

/* What one side has between two matched words. */
typedef struct {
    uint32_t solid, slight, function, names, asides, negations, numbers;
    bool unheard;
    char spelling[LONGEST_SPELLING], digits[LONGEST_SPELLING]; /* run together */
    sy_sound_key sound;
} summary;

static void append(char *to, const char *more) {
    strncat(to, more, LONGEST_SPELLING - 1 - strlen(to));
}

static summary summarize(const sy_spellings *spellings, const sy_spoken_word *words, sy_run run,
                         bool with_asides) {
    summary s = {0};
    for (uint32_t i = run.start; i < run.end; i++) {
        const sy_spoken_word *word = &words[i];
        bool aside = word->flags & SY_WORD_ASIDE;
        s.asides += aside;
        s.unheard |= word->flags & SY_WORD_UNHEARD;
        if (!sy_is_solid(word) && !(aside && with_asides))
            continue;
        s.negations += !!(word->flags & SY_WORD_NEGATION);
        s.numbers += !!(word->flags & SY_WORD_NUMBER);
        append(s.digits, word->flags & SY_WORD_NUMBER ? word->spelling : "");
        if (aside)
            continue;
        s.solid++;
        s.slight += !!(word->flags & SY_WORD_SLIGHT);
        s.function += !!(word->flags & SY_WORD_FUNCTION);
        s.names += sy_is_content(word) && word->flags & SY_WORD_CAPITALIZED &&
                   !(word->flags & SY_WORD_STARTS_SENTENCE);
        append(s.spelling, word->spelling);
        sy_add_sounds(spellings, word, &s.sound);
    }
    return s;
}

/* "legal" and "illegal" */
static bool is_opposite(const char *word, const char *other) {
    size_t size = strlen(word), other_size = strlen(other);
    return other_size > 2 && size > other_size && !strcmp(word + size - other_size, other) &&
           sy_lookup(SY_LEX_NEGATING_PREFIXES, sy_word(word, size - other_size)) >= 0;
}

/* "fifteen" and "fifty" */
static bool is_teen_of(const char *teen, const char *ten) {
    return teen[0] == '1' && teen[1] >= '3' && teen[1] == ten[0] && ten[1] == '0' &&
           !strcmp(teen + 2, ten + 2);
}

static bool may_be_misheard(const sy_material_file *file, const summary *quoted,
                            const summary *said) {
    if (!file->spoken || SY_MAX(quoted->solid, said->solid) > LONGEST_MISHEARD)
        return false;
    if (!file->by_machine)
        return sy_sound_alike(&quoted->sound, &said->sound, SY_SLIP_BY_PERSON);
    uint32_t words = quoted->solid + said->solid, slight = quoted->slight + said->slight;
    if ((slight == words && words <= 3) || (words == 1 && quoted->function + said->function == 1))
        return true;
    bool garbled = quoted->names && said->names < said->solid;
    return sy_sound_alike(&quoted->sound, &said->sound,
                          garbled ? SY_SLIP_IN_NAME : SY_SLIP_BY_MACHINE);
}

static sy_edit_kind compare_words(const sy_comparison *c, const sy_material_file *file,
                                  sy_run quoted_run, sy_run said_run) {
    const sy_spellings *spellings = &c->material->spellings;
    summary quoted = summarize(spellings, c->words.items, quoted_run, true);
    summary said = summarize(spellings, c->material->words.items, said_run, false);
    if (said.unheard && quoted.solid && said.solid <= quoted.solid)
        return SY_EDIT_ALIKE;
    if (!quoted.asides && !strcmp(quoted.spelling, said.spelling) &&
        quoted.solid <= LONGEST_MISHEARD)
        return SY_EDIT_FAIR;
    if (file->spoken && !quoted.asides && !(quoted.numbers && said.numbers) &&
        sy_sound_alike(&quoted.sound, &said.sound, SY_SLIP_NONE))
        return SY_EDIT_ALIKE; /* even "no" for "know" */
    if (!quoted.negations != !said.negations || is_opposite(quoted.spelling, said.spelling) ||
        is_opposite(said.spelling, quoted.spelling))
        return SY_EDIT_NEGATION;
    if (quoted.numbers && said.numbers && strcmp(quoted.digits, said.digits) != 0)
        return file->by_machine && (is_teen_of(quoted.digits, said.digits) ||
                                    is_teen_of(said.digits, quoted.digits))
                   ? SY_EDIT_ALIKE
                   : SY_EDIT_NUMBER;
    if (quoted.asides && !quoted.solid && said.solid <= LONGEST_REPLACED)
        return SY_EDIT_FAIR;
    return may_be_misheard(file, &quoted, &said) ? SY_EDIT_ALIKE : SY_EDIT_WORDS;
}

static uint32_t count_solid(const sy_spoken_word *words, sy_run run) {
    uint32_t count = 0;
    for (uint32_t i = run.start; i < run.end; i++)
        count += sy_is_solid(&words[i]);
    return count;
}

static bool has_ellipsis(const sy_comparison *c, sy_run quoted) {
    for (uint32_t i = quoted.start; i <= quoted.end; i++)
        if (c->words.items[i].flags & SY_WORD_AFTER_ELLIPSIS)
            return true;
    return false;
}

/* The words before a passage's first match, or after its last, against as many of the material's
 * as suit them best. */
static sy_edit compare_end(const sy_comparison *c, sy_run quoted, uint32_t match, bool before) {
    const sy_material_file *file = sy_file_at(c->material, match);
    uint32_t room = before ? match - file->words.start : file->words.end - match - 1;
    uint32_t solid = count_solid(c->words.items, quoted), even = SY_MIN(solid, room);
    sy_edit best = {SY_EDIT_NEGATION};
    for (uint32_t size = SY_MIN(SY_MIN(solid, LONGEST_MISHEARD) + 2, room) + 2; size--;) {
        uint32_t tried = size ? size - 1 : even; /* the even size comes last, to win a tie */
        sy_run said =
            before ? (sy_run){match - tried, match} : (sy_run){match + 1, match + 1 + tried};
        sy_edit_kind kind = compare_words(c, file, quoted, said);
        if (kind <= SY_EDIT_ALIKE ? kind <= best.kind : !size && best.kind > SY_EDIT_ALIKE)
            best = (sy_edit){kind, quoted, said};
    }
    return best;
}

static void add_edit(sy_comparison *c, sy_quote *quote, sy_edit edit) {
    if (quote->edits.count && edit.kind == SY_EDIT_SAME) {
        sy_edit *last = &quote->edits.items[quote->edits.count - 1];
        if (last->kind == SY_EDIT_SAME && last->said.end == edit.said.start) {
            last->quoted.end = edit.quoted.end;
            last->said.end = edit.said.end;
            return;
        }
    }
    if (sy_run_size(edit.quoted) || sy_run_size(edit.said) || edit.kind == SY_EDIT_JOIN)
        SY_PUSH(c->arena, quote->edits, edit);
}

/* The words on each side of an ellipsis are the ends of two passages. */
static void compare_cut(sy_comparison *c, sy_quote *quote, sy_run quoted, uint32_t from,
                        uint32_t to) {
    uint32_t cut = quoted.start;
    while (!(c->words.items[cut].flags & SY_WORD_AFTER_ELLIPSIS))
        cut++;
    sy_edit left = compare_end(c, (sy_run){quoted.start, cut}, from, false);
    sy_edit right = compare_end(c, (sy_run){cut, quoted.end}, to, true);
    sy_edit middle = {SY_EDIT_FAIR, {cut, cut}, {left.said.end, right.said.start}};
    middle.said.end = SY_MAX(middle.said.start, middle.said.end);
    if (sy_run_size(middle.said) <= LONGEST_NEGATED_CUT &&
        !sy_is_stumble(c->material, middle.said) &&
        compare_words(c, sy_file_at(c->material, to), middle.quoted, middle.said) ==
            SY_EDIT_NEGATION)
        middle.kind = SY_EDIT_NEGATION;
    add_edit(c, quote, left);
    add_edit(c, quote, middle);
    add_edit(c, quote, right);
}

/* "3-4" for "three to four" */
static bool is_range(const sayso_material *material, sy_run said) {
    const sy_spoken_word *word = &material->words.items[said.start];
    return sy_run_size(said) == 1 && word->flags & SY_WORD_SLIGHT &&
           word[-1].flags & word[1].flags & SY_WORD_NUMBER;
}

/* `from` and `to` are the matches on either side of `quoted`. */
static void compare_gap(sy_comparison *c, sy_quote *quote, sy_run quoted, uint32_t from,
                        uint32_t to) {
    const sayso_material *material = c->material;
    const sy_material_file *file = sy_file_at(material, from);
    bool onward = to > from && file == sy_file_at(material, to);
    bool one_voice = file->unsteady || sy_voice_at(material, from) == sy_voice_at(material, to);
    sy_run said = {from + 1, to};
    if (onward && one_voice && has_ellipsis(c, quoted))
        compare_cut(c, quote, quoted, from, to);
    else if (!onward || !one_voice || sy_run_size(said) > sy_run_size(quoted) + LONGEST_CUT)
        add_edit(c, quote, (sy_edit){SY_EDIT_JOIN, quoted, {to, to}});
    else if (!sy_run_size(quoted) && (sy_is_stumble(material, said) || is_range(material, said)))
        add_edit(c, quote, (sy_edit){SY_EDIT_FAIR, quoted, said});
    else
        add_edit(c, quote, (sy_edit){compare_words(c, file, quoted, said), quoted, said});
}

/* “I did” from "I did not", and “everyone agreed” from "not everyone agreed". */
static void notice_negation(sy_comparison *c, sy_quote *quote, uint32_t quoted, uint32_t match,
                            bool before) {
    const sy_spoken_word *words = c->material->words.items;
    sy_run file = sy_file_at(c->material, match)->words;
    uint32_t beside = before ? match - 1 : match + 1;
    if (beside >= file.start && beside < file.end && words[beside].flags & SY_WORD_NEGATION &&
        !(words[SY_MIN(match, beside)].flags & SY_WORD_BEFORE_PAUSE) &&
        (before
             ? !quote->negated
             : words[match].flags & SY_WORD_FUNCTION || words[beside].flags & SY_WORD_BEFORE_PAUSE))
        add_edit(c, quote, (sy_edit){SY_EDIT_NEGATION, {quoted, quoted}, {beside, beside + 1}});
}

void sy_find_edits(sy_comparison *c, sy_quote *quote) {
    uint32_t start = quote->words.start, end = quote->words.end, next = start, last = 0;
    for (uint32_t i = start; i < end; i++) {
        if (c->matches[i] == SAYSO_NONE)
            continue;
        uint32_t match = (uint32_t)c->matches[i];
        if (i == start)
            notice_negation(c, quote, start, match, true);
        else if (next == start)
            add_edit(c, quote, compare_end(c, (sy_run){start, i}, match, true));
        else
            compare_gap(c, quote, (sy_run){next, i}, last, match);
        const sy_spoken_word *quoted = &c->words.items[i], *said = &c->material->words.items[match];
        bool other_currency =
            quoted->flags & said->flags & SY_WORD_PRICE && quoted[1].key != said[1].key;
        add_edit(c, quote,
                 (sy_edit){other_currency ? SY_EDIT_NUMBER : SY_EDIT_SAME,
                           {i, i + 1},
                           {match, match + 1}});
        next = i + 1;
        last = match;
    }
    if (next == end)
        notice_negation(c, quote, end, last, false);
    else
        add_edit(c, quote, compare_end(c, (sy_run){next, end}, last, false));
}
