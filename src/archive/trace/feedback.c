#include "archive/trace/feedback.h"

#include <math.h>
#include <stdlib.h>

#include "archive/store/store.h"
#include "nn/decode.h"

enum {
    SAME_DAYS = 2,
    SAME_WEEKS = 14,
    LONG_BEFORE = 60 /* days, past which earlier is no less likely */
};

#define HIT_CHANCE 0.15F /* from which a match is a hit */
#define CLEAR_HIT_CHANCE 0.5F

/* 0 for an undated one. */
static int64_t day_of(const sy_claim_match *match) {
    return match->id < sy_first_id_of_day("0001-01-01") ? 0 : match->id / SY_IDS_A_DAY;
}

/* Many doubtful hits say less than one sure one. */
static float weight_of_hit(const sy_claim_match *hit) { return hit->own_chance * hit->own_chance; }

static uint32_t surest_count(const sy_feedback *feedback) {
    return SY_MIN(feedback->hits.count, (uint32_t)SY_SUREST_HITS);
}

static void gather_words(const sy_claim *claim, sy_feedback *feedback) {
    sayso_archive *archive = claim->archive;
    sy_map seen = {0};
    sy_buffer shared = {0};
    sy_buffer_add_string(&shared, claim->document->text.bytes);
    for (uint32_t i = 0; i < surest_count(feedback); i++) {
        const sy_claim_match *hit = feedback->hits.items[i];
        const sy_text *text = &hit->pairing.sentence->text;
        sy_add_vector(&feedback->vector, &hit->pairing.alignment.passage, weight_of_hit(hit));
        sy_terms terms = sy_index_terms(archive, &archive->scratch, text->bytes, text->size);
        for (uint32_t at = 0; at < terms.count; at++) {
            const sy_term *term = &terms.items[at];
            if (sy_is_filler(term->exact) ||
                sy_map_get(&claim->keyword_index, term->stem, SAYSO_NONE) != SAYSO_NONE ||
                !sy_first_time(archive, &seen, term->stem))
                continue;
            SY_PUSH(&archive->scratch, feedback->words,
                    (sy_feedback_word){term->stem, sy_weight_of_term(archive, term)});
            bool again = false;
            for (uint32_t k = i + 1; k < surest_count(feedback); k++)
                again |= sy_map_get(&feedback->hits.items[k]->stems, term->stem, 0) > 0;
            if (again)
                sy_buffer_format(&shared, " %.*s", (int)(term->byte_end - term->byte_start),
                                 text->bytes + term->byte_start);
        }
    }
    feedback->text = sy_keep_buffer(&archive->scratch, &shared);
}

static void count_story_words(sayso_archive *archive, const sy_claim_match *match,
                              sy_feedback *feedback) {
    const sy_map *stems = &match->story_stems;
    for (uint32_t i = 0; i < stems->capacity; i++)
        if (stems->slots[i].used)
            sy_map_put(&archive->scratch, &feedback->stories_with, stems->slots[i].key,
                       sy_map_get(&feedback->stories_with, stems->slots[i].key, 0) + 1);
    feedback->story_count++;
}

sy_feedback sy_gather_feedback(const sy_claim *claim, const sy_claim_match *matches,
                               uint32_t count) {
    sayso_archive *archive = claim->archive;
    sy_feedback feedback = {.vector = claim->vector};
    sy_map seen = {0};
    const sy_claim_match *first = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const sy_claim_match *match = &matches[i];
        uint64_t article = (uint64_t)match->sentence.article;
        if (!sy_may_be_a_hit(match) || !sy_first_time(archive, &seen, article))
            continue;
        count_story_words(archive, match, &feedback);
        if (match->own_chance < HIT_CHANCE)
            continue;
        if (sy_first_time(archive, &seen, match->wording))
            SY_PUSH(&archive->scratch, feedback.hits, match);
        if (day_of(match) &&
            (!first || (match->own_chance >= CLEAR_HIT_CHANCE && match->id < first->id)))
            first = match;
    }
    if (first)
        feedback.first_date =
            sy_load_passage(archive, &archive->scratch, first->sentence.article, (sayso_span){0})
                .date;
    gather_words(claim, &feedback);
    return feedback;
}

typedef struct {
    const sy_claim_match *hits[SY_SUREST_HITS];
    uint32_t count;
    float weight;
} other_hits;

/* The share of the other hits that has a word. */
static float support_of(const other_hits *others, uint64_t stem) {
    float support = 0;
    for (uint32_t i = 0; i < others->count; i++)
        support +=
            sy_map_get(&others->hits[i]->stems, stem, 0) ? weight_of_hit(others->hits[i]) : 0;
    return support / others->weight;
}

/* A word counts by its rarity, and by the square of its support. */
static void compare_words(const sy_feedback *feedback, const other_hits *others,
                          sy_claim_match *match) {
    float all = 0, own = 0, story = 0;
    for (uint32_t i = 0; i < feedback->words.count; i++) {
        sy_feedback_word word = feedback->words.items[i];
        float support = support_of(others, word.stem), weight = word.weight * support * support;
        all += weight;
        own += sy_map_get(&match->stems, word.stem, 0) ? weight : 0;
        story += sy_map_get(&match->story_stems, word.stem, 0) ? weight : 0;
    }
    match->clues.of[SY_CLUE_HITS_WORDS] = own / SY_MAX(all, 1);
    match->clues.of[SY_CLUE_HITS_DETAILS] = story / SY_MAX(all, 1);
}

/* The weight of the words that two stories share. Those that most matches have tell little. */
static float shared_weight(const sy_feedback *feedback, const sy_map *one, const sy_map *other) {
    float sum = 0;
    for (uint32_t i = 0; i < one->capacity; i++) {
        if (!one->slots[i].used || !sy_map_get(other, one->slots[i].key, 0))
            continue;
        int stories = SY_MAX(sy_map_get(&feedback->stories_with, one->slots[i].key, 0), 2);
        float rarity = sy_log((float)(feedback->story_count + 2) / (float)stories);
        sum += rarity * rarity;
    }
    return sum;
}

/* The root spreads out shares that are mostly small. */
static void compare_stories(const sy_feedback *feedback, const other_hits *others,
                            sy_claim_match *match) {
    const sy_map *own = &match->story_stems;
    float size = shared_weight(feedback, own, own);
    for (uint32_t i = 0; i < others->count; i++) {
        const sy_map *other = &others->hits[i]->story_stems;
        float share = shared_weight(feedback, own, other) / (1 + size);
        match->clues.of[SY_CLUE_SAME_STORY] +=
            2 * sqrtf(share) * weight_of_hit(others->hits[i]) / others->weight;
    }
}

static uint64_t counterpart_lemma(const sy_claim_match *match, uint32_t keyword) {
    uint32_t at = match->pairing.alignment.of[keyword].token;
    return at == SY_NO_TOKEN ? 0 : sy_lemma(&match->pairing.sentence->tree, at);
}

static void compare_keywords(const other_hits *others, sy_claim_match *match) {
    sy_clues *clues = &match->clues;
    for (uint32_t i = 0; i < others->count; i++) {
        const sy_claim_match *hit = others->hits[i];
        float share = weight_of_hit(hit) / others->weight;
        for (uint32_t k = 0; k < clues->keyword_count; k++) {
            uint64_t lemma = counterpart_lemma(match, k);
            float *own = clues->keywords[k].of;
            own[SY_KEYWORD_IN_HITS] += share * hit->clues.keywords[k].of[SY_KEYWORD_LIKENESS];
            own[SY_KEYWORD_AS_IN_HITS] += lemma && lemma == counterpart_lemma(hit, k) ? share : 0;
        }
    }
}

static bool is_other(const sy_claim_match *hit, const sy_claim_match *match) {
    return hit->sentence.article != match->sentence.article && hit->wording != match->wording;
}

static void compare_days(const sy_feedback *feedback, sy_claim_match *match) {
    float all = 0, days = 0, weeks = 0, ahead = 0;
    for (uint32_t i = 0; day_of(match) && i < feedback->hits.count; i++) {
        const sy_claim_match *hit = feedback->hits.items[i];
        if (!day_of(hit) || !is_other(hit, match))
            continue;
        int64_t after = day_of(hit) - day_of(match);
        float weight = weight_of_hit(hit);
        all += weight;
        days += llabs(after) <= SAME_DAYS ? weight : 0;
        weeks += llabs(after) <= SAME_WEEKS ? weight : 0;
        ahead += after > 1 ? weight * sy_log((float)SY_MIN(after, LONG_BEFORE)) : 0;
    }
    float *clues = match->clues.of;
    clues[SY_CLUE_DATED] = day_of(match) > 0;
    clues[SY_CLUE_SAME_DAYS] = sy_log(1 + days);
    clues[SY_CLUE_SAME_WEEKS] = sy_log(1 + weeks);
    clues[SY_CLUE_TOO_EARLY] = ahead / (1 + all) / sy_log(LONG_BEFORE);
}

void sy_add_feedback_clues(const sy_feedback *feedback, sy_claim_match *match) {
    other_hits others = {0};
    float all = 0;
    for (uint32_t i = 0; i < feedback->hits.count; i++) {
        const sy_claim_match *hit = feedback->hits.items[i];
        if (!is_other(hit, match))
            continue;
        all += weight_of_hit(hit);
        if (i < SY_SUREST_HITS) {
            others.hits[others.count++] = hit;
            others.weight += weight_of_hit(hit);
        }
    }
    if (others.count) {
        match->clues.of[SY_CLUE_BEST_HIT] = others.hits[0]->own_chance;
        match->clues.of[SY_CLUE_HITS] = sy_log(1 + all);
        compare_words(feedback, &others, match);
        compare_stories(feedback, &others, match);
        compare_keywords(&others, match);
    }
    compare_days(feedback, match);
}
