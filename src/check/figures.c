/* The rule figure-mismatch. Most pairs of numbers count different things, so two are one quantity
 * only where the later repeats what was said of the earlier, or has its digits in another order. */
#include <math.h>

#include "check/quantities.h"

enum { MOST_COMPARED = 32, MOST_TIMES = 3, FEWEST = 4, FEWEST_IF_LONG = 20, STEM = 5 };
enum { SERIES = 3, SERIES_OF_SUMS = 8 };
static const double ROUGH_MARGIN = 0.25; /* of the larger, where one is "about" or "more than" */

typedef struct {
    sy_quantity it;
    bool alone;    /* no other value has been given with its noun */
    bool stranded; /* it is in the headline, and the story never gives it */
    bool serial;   /* the story sets many figures with its noun side by side */
    bool reported;
} figure;

typedef SY_LIST(figure) figures;

/* How many digits, other than 0, have slipped: two from 240 to 420, or from 4.5 to 45 million. */
static int slipped_digits(double a, double b) {
    int digits[10] = {0}, length = 0;
    for (int side = 1; side >= -1; side -= 2)
        for (uint64_t rest = (uint64_t)SY_MIN((side > 0 ? a : b) * 1000, 1e18); rest; rest /= 10) {
            digits[rest % 10] += side;
            length += side > 0 && rest % 10;
        }
    for (int digit = 1; digit < 10; digit++)
        if (digits[digit])
            return 0;
    double powers = fabs(log10(a / b));
    bool shifted = powers > 0.5 && fabs(powers - round(powers)) < 1e-9;
    bool swapped = powers > 0 && floor(log10(a)) == floor(log10(b));
    return length > 1 && (shifted || swapped) ? length : 0;
}

/* "Employs" and "employees" are one word here. */
static bool are_akin(const sy_draft *draft, uint32_t a, uint32_t b) {
    const sy_token *one = &draft->tokens[a], *other = &draft->tokens[b];
    return sy_lemma(draft->tree, a) == sy_lemma(draft->tree, b) ||
           (SY_MIN(one->byte_end - one->byte_start, other->byte_end - other->byte_start) > STEM &&
            sy_word(draft->text->bytes + one->byte_start, STEM) ==
                sy_word(draft->text->bytes + other->byte_start, STEM));
}

static bool has_word(const sy_draft *draft, sy_range range, uint32_t word) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (at != word && are_akin(draft, at, word))
            return true;
    return false;
}

/* How many of the words that describe the later figure were said of the earlier. */
static uint32_t count_echoes(const sy_draft *draft, const sy_quantity *earlier,
                             const sy_quantity *later) {
    sy_range sentence = sy_near(draft, earlier->words.token_start);
    uint32_t count = 0;
    for (uint32_t i = 0; i < later->about.count; i++)
        count += has_word(draft, sentence, later->about.items[i]);
    return count;
}

static bool differ(uint64_t a, uint64_t b) { return a && b && a != b; }

static bool are_apart(const sy_quantity *earlier, const sy_quantity *later) {
    return differ(earlier->place, later->place) || later->of_its_time ||
           (later->dated && !(later->known && earlier->dated)) ||
           (!later->known && (earlier->dated || differ(earlier->actor, later->actor)));
}

static bool are_far(const sy_quantity *a, const sy_quantity *b) {
    return SY_MAX(a->value, b->value) > MOST_TIMES * SY_MIN(a->value, b->value);
}

static bool is_toll(const sy_quantity *it) {
    return it->kind == SY_QUANTITIES_DEAD || it->kind == SY_QUANTITIES_INJURED;
}

/* Two figures seldom have the same digits by chance, so little else need tie them. */
static bool is_slip(const sy_draft *draft, const figure *first, const sy_quantity *later,
                    int digits) {
    const sy_quantity *earlier = &first->it;
    bool money = later->kind == SY_QUANTITIES_MONEY, near = !are_far(earlier, later);
    uint32_t echoes = count_echoes(draft, earlier, later), news = later->about.count - echoes;
    if (money != (earlier->kind == SY_QUANTITIES_MONEY) || later->of_its_time)
        return false;
    if (earlier->noun != later->noun) {
        sy_range before = sy_around(draft->document, earlier->words.token_start, SY_REACH);
        before.token_start -= SY_MIN(before.token_start, SY_REACH / 2);
        return later->known && near && (sy_is_simple(draft) || digits > 2) &&
               (earlier->unit == later->unit || echoes || has_word(draft, before, later->head));
    }
    if (first->stranded)
        return true;
    if (later->known)
        return digits > 2 || echoes + (near ? 1 : 0) >= news + !sy_is_simple(draft) ||
               (sy_is_simple(draft) && (echoes || is_toll(later) || (money && near)));
    if (!sy_is_simple(draft))
        return !are_apart(earlier, later) && is_toll(later);
    return !are_apart(earlier, later) && (echoes || is_toll(later) || (first->alone && near));
}

static bool is_restated(const sy_draft *draft, const figure *first, const sy_quantity *later) {
    const sy_quantity *earlier = &first->it;
    bool toll = is_toll(later), money = later->kind == SY_QUANTITIES_MONEY;
    uint32_t echoes = count_echoes(draft, earlier, later), news = later->about.count - echoes;
    if (first->stranded && (echoes || !money))
        return !later->dated;
    /* Small numbers count many things, and more so in a long story. */
    double fewest = toll ? 0 : sy_is_simple(draft) ? FEWEST : FEWEST_IF_LONG;
    if (are_apart(earlier, later) || SY_MIN(earlier->value, later->value) < fewest)
        return false;
    if (!sy_is_simple(draft))
        return later->known && !money && first->alone && echoes && !news;
    if (later->known)
        return news <= echoes + toll && (echoes || (first->alone && !earlier->part));
    return sy_is_brief(draft) && first->alone && !news && !earlier->part && (echoes || toll);
}

static bool are_one_quantity(const sy_draft *draft, const figure *first, const sy_quantity *later) {
    const sy_quantity *earlier = &first->it;
    if (earlier->kind == SY_QUANTITIES_AGE || later->kind == SY_QUANTITIES_AGE)
        return earlier->noun == later->noun;
    int digits = slipped_digits(earlier->value, later->value);
    if (first->serial && !first->stranded && !(digits && later->known && sy_is_simple(draft)))
        return false;
    if (digits)
        return is_slip(draft, first, later, digits);
    return earlier->noun == later->noun && later->kind != SY_QUANTITIES_OTHER &&
           !are_far(earlier, later) && is_restated(draft, first, later);
}

static bool agree(const sy_quantity *a, const sy_quantity *b) {
    /* "$2.4 million" may be "$2,430,000". */
    static const double ROUNDING = 0.02;
    double larger = SY_MAX(a->value, b->value);
    double margin = a->rough || b->rough                           ? ROUGH_MARGIN
                    : fmod(a->value, 1000) && fmod(b->value, 1000) ? 0
                                                                   : ROUNDING;
    return (a->rough && b->rough) || fabs(a->value - b->value) <= margin * larger;
}

static void compare(sy_draft *draft, figures *all, figure *later) {
    figure *rival = NULL;
    uint32_t sentence = draft->tokens[later->it.words.token_start].sentence;
    for (figure *earlier = later; earlier > all->items && later - earlier < MOST_COMPARED;) {
        earlier--;
        /* A value that was given before, or beside the other, is meant. "40 of the 210" is no such
         * pair. */
        bool beside = draft->tokens[earlier->it.words.token_start].sentence == sentence;
        if (earlier->it.unit == later->it.unit && agree(&earlier->it, &later->it))
            return;
        if (beside && earlier->it.noun == later->it.noun && !earlier->it.part &&
            !earlier->it.explained)
            return;
        if (!beside && !earlier->it.explained && !earlier->reported &&
            are_one_quantity(draft, earlier, &later->it))
            rival = earlier;
    }
    if (!rival || later->it.explained || (later->it.part && !later->it.known))
        return;
    rival->reported = later->reported = true;
    sy_report(
        draft, SY_RULE_FIGURE_MISMATCH, later->it.words,
        "This is %s here and %s in paragraph %u; check which is right, or explain the difference.",
        sy_draft_words(draft, later->it.words, SY_FEW_WORDS),
        sy_draft_words(draft, rival->it.words, SY_FEW_WORDS),
        draft->tokens[rival->it.words.token_start].paragraph + 1);
}

static bool is_stranded(const sy_draft *draft, const figures *all, uint32_t index) {
    const sy_quantity *it = &all->items[index].it;
    if (index >= MOST_COMPARED || !sy_holds(draft->headline, it->words.token_start))
        return false;
    for (uint32_t i = index + 1; i < all->count; i++)
        if (agree(it, &all->items[i].it))
            return false;
    return true;
}

static bool is_serial(const figures *all, uint32_t index) {
    const sy_quantity *it = &all->items[index].it;
    uint32_t others = 0, end = SY_MIN(all->count, index + MOST_COMPARED);
    for (uint32_t i = index - SY_MIN(index, MOST_COMPARED); i < end; i++)
        others += all->items[i].it.noun == it->noun && !agree(it, &all->items[i].it);
    return others >= (it->kind == SY_QUANTITIES_MONEY ? SERIES_OF_SUMS : SERIES);
}

void sy_check_figures(sy_draft *draft) {
    figures all = {0};
    sy_map nouns = {0};
    figure next = {0};
    for (uint32_t at = 0; sy_next_quantity(draft, &at, &next.it);) {
        uint32_t like = (uint32_t)sy_map_get(&nouns, next.it.noun, SAYSO_NONE);
        next.alone =
            like >= all.count || (all.items[like].alone && agree(&all.items[like].it, &next.it));
        if (!sy_map_put(&draft->scratch, &nouns, next.it.noun, (int32_t)all.count) ||
            !SY_PUSH(&draft->scratch, all, next))
            return;
    }
    for (uint32_t i = 0; i < all.count; i++) {
        all.items[i].stranded = is_stranded(draft, &all, i);
        all.items[i].serial = is_serial(&all, i);
        compare(draft, &all, &all.items[i]);
    }
}
