/* The rule figure-mismatch. Most pairs of numbers count different things, so two are compared only
 * where they have one unit, and the later says nothing much that would make it another quantity. */
#include <math.h>

#include "check/quantities.h"

enum { MOST_COMPARED = 12, MOST_TIMES = 3, FEWEST = 4, FEWEST_IF_LONG = 20, STEM = 5 };
static const double ROUGH_MARGIN = 0.25; /* of the larger, where one is "about" or "more than" */

typedef struct {
    sy_quantity it;
    bool alone;    /* no other value has been given with its noun */
    bool stranded; /* it is in the headline, and the story never gives it */
    bool reported;
    int32_t previous; /* the last figure with its unit */
} figure;

typedef SY_LIST(figure) figures;

/* 240 for 420, and 4.5 million for 45 million. */
static bool is_slip(double a, double b) {
    int digits[10] = {0}, length = 0;
    for (int side = 1; side >= -1; side -= 2)
        for (uint64_t rest = (uint64_t)SY_MIN((side > 0 ? a : b) * 1000, 1e18); rest; rest /= 10) {
            digits[rest % 10] += side;
            length += side > 0 && rest % 10;
        }
    for (int digit = 1; digit < 10; digit++)
        if (digits[digit])
            return false;
    double powers = fabs(log10(a / b));
    return length > 1 && (powers < 1 || fabs(powers - round(powers)) < 1e-9);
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
    return differ(earlier->place, later->place) || later->dated ||
           (!later->known && (earlier->dated || differ(earlier->actor, later->actor)));
}

static bool are_one_quantity(const sy_draft *draft, const figure *first, const sy_quantity *later) {
    const sy_quantity *earlier = &first->it;
    if (later->kind == SY_QUANTITIES_AGE)
        return true;
    bool slip = is_slip(earlier->value, later->value), money = later->kind == SY_QUANTITIES_MONEY;
    bool toll = later->kind == SY_QUANTITIES_DEAD || later->kind == SY_QUANTITIES_INJURED;
    bool far =
        SY_MAX(earlier->value, later->value) > MOST_TIMES * SY_MIN(earlier->value, later->value);
    bool apart = are_apart(earlier, later);
    uint32_t echoes = count_echoes(draft, earlier, later), news = later->about.count - echoes;
    if (earlier->noun != later->noun)
        return slip && later->known && !far && sy_is_simple(draft);
    if (first->stranded && (slip || (!far && (echoes || !money))))
        return !later->dated;
    if (slip && !sy_is_simple(draft))
        return !apart && (toll || (later->known && echoes > news));
    /* Two sums seldom have the same digits by chance. */
    if (slip && later->known && !later->dated)
        return echoes || !news || toll || (money && !far);
    if (slip)
        return !apart && (echoes || toll || (first->alone && !far));
    /* Small numbers count many things, and more so in a long story. */
    if (far || apart || (!toll && later->value < (sy_is_simple(draft) ? FEWEST : FEWEST_IF_LONG)))
        return false;
    if (!sy_is_simple(draft))
        return later->known && !money && first->alone && echoes && !news;
    if (later->known)
        return news <= echoes + toll && (echoes || first->alone);
    return sy_is_brief(draft) && first->alone && !news && (echoes || toll);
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
    int32_t i = later->previous;
    for (int tried = 0; i != SAYSO_NONE && tried < MOST_COMPARED;
         tried++, i = all->items[i].previous) {
        figure *earlier = &all->items[i];
        /* A value that was given before, or beside the other, is meant. "40 of the 210" is no such
         * pair. */
        if (agree(&earlier->it, &later->it) ||
            (earlier->it.noun == later->it.noun && !(earlier->it.explained && later->it.known) &&
             draft->tokens[earlier->it.words.token_start].sentence == sentence))
            return;
        if (!earlier->it.explained && !earlier->reported &&
            are_one_quantity(draft, earlier, &later->it))
            rival = earlier;
    }
    if (!rival || later->it.explained)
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

void sy_check_figures(sy_draft *draft) {
    figures all = {0};
    sy_map last = {0}, nouns = {0};
    figure next = {0};
    for (uint32_t at = 0; sy_next_quantity(draft, &at, &next.it);) {
        next.previous = sy_map_get(&last, next.it.unit, SAYSO_NONE);
        uint32_t like = (uint32_t)sy_map_get(&nouns, next.it.noun, SAYSO_NONE);
        next.alone =
            like >= all.count || (all.items[like].alone && agree(&all.items[like].it, &next.it));
        if (!sy_map_put(&draft->scratch, &nouns, next.it.noun, (int32_t)all.count) ||
            !sy_map_put(&draft->scratch, &last, next.it.unit, (int32_t)all.count) ||
            !SY_PUSH(&draft->scratch, all, next))
            return;
    }
    for (uint32_t i = 0; i < all.count; i++) {
        all.items[i].stranded = is_stranded(draft, &all, i);
        compare(draft, &all, &all.items[i]);
    }
}
