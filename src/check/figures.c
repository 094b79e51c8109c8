/* The rule figure-mismatch. Most pairs of numbers count different things, so two are compared only
 * where they have one unit, nothing sets them apart, and something says that they are the same. */
#include <math.h>

#include "check/draft.h"
#include "text/numbers.h"

enum { MOST_WORDS = 8, MOST_COMPARED = 12, MOST_TIMES = 3, FEWEST = 4 };
static const double ROUGH_MARGIN = 0.25; /* of the larger, where one is "about" or "more than" */

typedef struct {
    uint64_t items[MOST_WORDS];
    uint32_t count;
} word_set;

typedef struct {
    sy_range words;
    double value;
    int kind; /* its pattern */
    uint64_t unit;
    uint64_t noun;         /* what it counts, where all people are one unit */
    word_set topic;        /* the verb and nouns that it belongs to */
    word_set modifiers;    /* which ones it counts: "temporary", "in Leeds" */
    uint64_t actor, place; /* who raised, cut or stole it, and where; or 0 */
    bool rough, known, alone, dated, explained, reported;
    int32_t previous; /* the last figure with its unit */
} figure;

typedef SY_LIST(figure) figures;

/* ---- Reading a figure ---- */

static void add_word(word_set *set, const sy_draft *draft, uint32_t at) {
    if (at < draft->tree->count && set->count < MOST_WORDS &&
        sy_fits(draft->document, SY_FIGURES_TELLING_WORD, at))
        set->items[set->count++] = sy_lemma(draft->tree, at);
}

static uint32_t shared(const word_set *a, const word_set *b) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t k = 0; k < b->count; k++)
            count += a->items[i] == b->items[k];
    return count;
}

/* The same for every mention of one party, and otherwise the lemma. */
static uint64_t identity_of(const sy_draft *draft, uint32_t at) {
    const sy_party *party = sy_party_meant(draft->document, at);
    return party ? party->index + 1U : sy_lemma(draft->tree, at);
}

/* The words around a sum say what it is for, and those around a count say which ones it counts. */
static void read_context(const sy_draft *draft, uint32_t head, figure *f) {
    const sy_tree *tree = draft->tree;
    bool money = f->kind == SY_QUANTITIES_MONEY;
    SY_EACH_CHILD (child, tree, head,
                   SY_REL(AMOD) | SY_REL(COMPOUND) | SY_REL(ACL) | SY_REL(PREP)) {
        bool phrase = sy_attached_as(tree, child, SY_REL(PREP));
        add_word(money ? &f->topic : &f->modifiers, draft,
                 phrase ? sy_child(tree, child, SY_REL(POBJ)) : child);
    }
    uint32_t governor = sy_head(tree, head), verb = sy_clause_verb(tree, head);
    uint32_t subject = sy_subject(tree, verb);
    add_word(&f->topic, draft,
             sy_attached_as(tree, head, SY_REL(POBJ)) ? sy_head(tree, governor) : governor);
    if (money && sy_fits(draft->document, SY_FIGURES_WORTH, verb))
        add_word(&f->topic, draft, subject);
    else if (subject != head && f->kind != SY_QUANTITIES_DEAD)
        f->actor = identity_of(draft, subject);
    sy_range near = sy_near(draft, head);
    for (uint32_t at = near.token_start; !money && !f->place && at < near.token_end; at++)
        if (sy_entity_type_at(draft->document, at) == SY_ENTITY_PLACE)
            f->place = identity_of(draft, at);
}

/* False where the number counts nothing that could be given twice. */
static bool read_figure(const sy_draft *draft, uint32_t at, sy_number number, figure *f) {
    const sy_tree *tree = draft->tree;
    sy_hit hit;
    if (number.ordinal || !sy_match_at(tree, SY_QUANTITIES, at, &hit))
        return false;
    uint32_t unit = sy_captured(&hit, SY_QUANTITIES_UNIT);
    int synonyms = sy_lookup(SY_LEX_UNITS, sy_lemma(tree, unit));
    *f = (figure){{SY_MIN(unit, at), at + number.length},
                  number.value,
                  hit.pattern,
                  sy_hash_join((uint64_t)hit.pattern,
                               synonyms > 0 ? (uint64_t)synonyms : sy_lemma(tree, unit))};
    f->noun = f->unit;
    if (hit.pattern == SY_QUANTITIES_COUNT && sy_fits(draft->document, SY_FIGURES_PEOPLE, unit))
        f->unit = sy_literal("people");
    if (hit.pattern == SY_QUANTITIES_AGE) {
        const sy_party *party =
            sy_party_at(draft->document, sy_captured(&hit, SY_QUANTITIES_PARTY));
        f->noun = f->unit = sy_hash_join(f->unit, party ? party->index : 0);
        f->explained = sy_contains(draft, SY_FIGURES_OTHER_AGE, sy_near(draft, at));
        bool by_name = sy_entity_at(draft->document, sy_captured(&hit, SY_QUANTITIES_PARTY));
        return party && party->type == SY_ENTITY_PERSON && (by_name || sy_is_simple(draft));
    }
    f->rough = sy_fits(draft->document, SY_FIGURES_ROUGH, at);
    f->dated = sy_contains(draft, SY_FIGURES_DATED, sy_near(draft, at));
    f->known = sy_fits(draft->document, SY_FIGURES_KNOWN, at);
    f->explained = sy_fits(draft->document, SY_FIGURES_PARTIAL, at) ||
                   sy_contains(draft, SY_FIGURES_EXPLAINED, sy_near(draft, at));
    read_context(draft,
                 hit.pattern == SY_QUANTITIES_COUNT && unit > at
                     ? unit
                     : sy_phrase_head(tree, f->words.token_end - 1),
                 f);
    return true;
}

/* ---- Comparing two ---- */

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
    return length > 1;
}

static bool differ(uint64_t a, uint64_t b) { return a && b && a != b; }

static bool are_one_quantity(const sy_draft *draft, const figure *earlier, const figure *later) {
    if (later->kind == SY_QUANTITIES_AGE)
        return true;
    bool slip = is_slip(earlier->value, later->value);
    bool toll = later->kind == SY_QUANTITIES_DEAD || later->kind == SY_QUANTITIES_INJURED;
    bool topic = !toll && shared(&earlier->topic, &later->topic) > 0;
    bool apart = shared(&earlier->modifiers, &later->modifiers) <
                     SY_MIN(earlier->modifiers.count, later->modifiers.count) ||
                 (differ(earlier->actor, later->actor) && !later->known) ||
                 differ(earlier->place, later->place) || (earlier->dated && !later->known) ||
                 later->dated;
    bool far =
        SY_MAX(earlier->value, later->value) > MOST_TIMES * SY_MIN(earlier->value, later->value);
    if (earlier->noun != later->noun)
        return slip && later->known && !far && sy_is_simple(draft);
    if (!sy_is_simple(draft))
        return slip && !apart && (toll || (topic && later->known));
    /* Small numbers count many things, and only a brief story has no room for two like sums. */
    if (!slip && (far || apart || (!toll && (later->value < FEWEST || !sy_is_brief(draft)))))
        return false;
    if (far && !topic && !later->known && !toll)
        return false;
    return slip + toll + topic + later->known + earlier->alone >= 2;
}

static bool agree(const figure *a, const figure *b) {
    /* "$2.4 million" may be "$2,430,000". */
    static const double ROUNDING = 0.02;
    double larger = SY_MAX(a->value, b->value);
    double margin = a->rough || b->rough                           ? ROUGH_MARGIN
                    : fmod(a->value, 1000) && fmod(b->value, 1000) ? 0
                                                                   : ROUNDING;
    return (a->rough && b->rough) || fabs(a->value - b->value) <= margin * larger;
}

static void compare(sy_draft *draft, figures *all, uint32_t index) {
    figure *later = &all->items[index], *rival = NULL;
    uint32_t sentence = draft->tokens[later->words.token_start].sentence;
    int32_t i = later->previous;
    for (int tried = 0; i != SAYSO_NONE && tried < MOST_COMPARED;
         tried++, i = all->items[i].previous) {
        figure *earlier = &all->items[i];
        /* A value that was given before, or beside the other, is meant. */
        if (agree(earlier, later) ||
            (earlier->noun == later->noun &&
             draft->tokens[earlier->words.token_start].sentence == sentence))
            return;
        if (!earlier->explained && !earlier->reported && are_one_quantity(draft, earlier, later))
            rival = earlier;
    }
    if (!rival || later->explained)
        return;
    rival->reported = later->reported = true;
    sy_report(
        draft, SY_RULE_FIGURE_MISMATCH, later->words,
        "This is %s here and %s in paragraph %u; check which is right, or explain the difference.",
        sy_draft_words(draft, later->words, SY_FEW_WORDS),
        sy_draft_words(draft, rival->words, SY_FEW_WORDS),
        draft->tokens[rival->words.token_start].paragraph + 1);
}

void sy_check_figures(sy_draft *draft) {
    figures all = {0};
    sy_map last = {0}, nouns = {0};
    for (uint32_t at = 0; at < draft->tree->count; at++) {
        sy_number number = sy_number_at(draft->text, (sy_range){at, sy_near(draft, at).token_end});
        figure f;
        if (number.length && read_figure(draft, at, number, &f)) {
            f.previous = sy_map_get(&last, f.unit, SAYSO_NONE);
            f.alone = !sy_map_get(&nouns, f.noun, false);
            if (!sy_map_put(&draft->scratch, &nouns, f.noun, true) ||
                !sy_map_put(&draft->scratch, &last, f.unit, (int32_t)all.count) ||
                !SY_PUSH(&draft->scratch, all, f))
                return;
            compare(draft, &all, all.count - 1);
        }
        at += number.length ? number.length - 1 : 0;
    }
}
