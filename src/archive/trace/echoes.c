#include "archive/trace/echoes.h"

#include <stdlib.h>

#include "archive/store/store.h"
#include "nn/decode.h"

enum {
    SUREST_HITS = 8,
    HALF_A_WEEK = 4,
    LONG_BEFORE = 60 /* days, past which earlier is no less likely */
};

/* 0 for an undated one. */
static int64_t day_of(const sy_claim_match *match) {
    return match->id < sy_first_id_of_day("0001-01-01") ? 0 : match->id / SY_IDS_A_DAY;
}

static sy_terms distinct_terms(sayso_archive *archive, sy_arena *arena, const sy_text *text) {
    sy_terms terms = sy_index_terms(archive, arena, text->bytes, text->size);
    sy_map seen = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < terms.count; i++)
        if (!sy_is_filler(terms.items[i].exact) && !sy_map_get(&seen, terms.items[i].stem, 0) &&
            sy_map_put(arena, &seen, terms.items[i].stem, 1))
            terms.items[kept++] = terms.items[i];
    terms.count = kept;
    return terms;
}

static void add_words(sayso_archive *archive, sy_echoes *echoes, const sy_text *text,
                      sy_buffer *repeated) {
    sy_terms terms = distinct_terms(archive, &archive->scratch, text);
    for (uint32_t i = 0; i < terms.count; i++) {
        const sy_term *term = &terms.items[i];
        uint32_t at = (uint32_t)sy_map_get(&echoes->word_index, term->stem, SAYSO_NONE);
        if (at >= echoes->words.count) {
            sy_map_put(&archive->scratch, &echoes->word_index, term->stem,
                       (int32_t)echoes->words.count);
            SY_PUSH(&archive->scratch, echoes->words, (sy_echo){term->stem, 0, 1});
        } else if (++echoes->words.items[at].uses == 2) {
            echoes->words.items[at].weight = sy_weight_of_term(archive, term);
            sy_buffer_format(repeated, " %.*s", (int)(term->byte_end - term->byte_start),
                             text->bytes + term->byte_start);
        }
    }
}

sy_echoes sy_gather_echoes(const sy_claim *claim, const sy_claim_match *matches, uint32_t count) {
    sayso_archive *archive = claim->archive;
    sy_echoes echoes = {.vector = claim->vector};
    sy_buffer repeated = {0};
    sy_map dated = {0};
    /* Twice, so that the claim's own words are echoes from the start. */
    add_words(archive, &echoes, &claim->document->text, &repeated);
    add_words(archive, &echoes, &claim->document->text, &repeated);
    for (uint32_t i = 0; i < count; i++) {
        const sy_claim_match *match = &matches[i];
        const sy_text *text = &match->pairing.sentence->text;
        if (match->certainty != SY_SURE || match->struck || !sy_range_empty(match->other_figure))
            continue;
        if (day_of(match) && !sy_map_get(&dated, (uint64_t)match->sentence.article, 0))
            SY_PUSH(&archive->scratch, echoes.dates,
                    (sy_echo_date){match->sentence.article, day_of(match)});
        sy_map_put(&archive->scratch, &dated, (uint64_t)match->sentence.article, 1);
        if (echoes.hit_count == SUREST_HITS ||
            sy_map_get(&echoes.hits, sy_fold_hash(text->bytes), 0))
            continue;
        sy_map_put(&archive->scratch, &echoes.hits, sy_fold_hash(text->bytes), 1);
        if (!echoes.hit_count++)
            echoes.surest = match->pairing.alignment;
        sy_add_vector(&echoes.vector, &match->pairing.alignment.passage, 1);
        add_words(archive, &echoes, text, &repeated);
    }
    echoes.text = sy_keep_buffer(&archive->scratch, &repeated);
    return echoes;
}

/* A word counts by its rarity, and by the uses that bear out its first. `own` has the words that
 * the match itself brought in, if it is one of the hits. */
static float share_of_words(const sy_echoes *echoes, const sy_map *stems, const sy_map *own) {
    float all = 0, found = 0;
    for (uint32_t i = 0; i < echoes->words.count; i++) {
        sy_echo echo = echoes->words.items[i];
        float weight = echo.weight * ((float)echo.uses - 1 - (float)sy_map_get(own, echo.stem, 0));
        all += weight;
        found += sy_map_get(stems, echo.stem, 0) ? weight : 0;
    }
    return all > 0 ? found / all : 0;
}

static void compare_days(const sy_echoes *echoes, sy_claim_match *match) {
    int64_t day = day_of(match), lead = LONG_BEFORE;
    uint32_t others = 0, same_week = 0;
    for (uint32_t i = 0; day && i < echoes->dates.count; i++) {
        sy_echo_date other = echoes->dates.items[i];
        if (other.article == match->sentence.article)
            continue;
        others++;
        same_week += llabs(other.day - day) <= HALF_A_WEEK;
        lead = SY_MIN(lead, other.day - day);
    }
    match->clues[SY_CLUE_SAME_WEEK] =
        same_week > 1 ? sy_log((float)SY_MIN(same_week, (uint32_t)SUREST_HITS)) : 0;
    match->clues[SY_CLUE_TOO_EARLY] = others && lead > 1 ? sy_log((float)lead) : 0;
}

/* A word that the press never uses for the claim is no loss, but "in a fistfight" is its point. */
static float missing_point(const sy_echoes *echoes, const sy_pairing *pairing) {
    const sy_claim *claim = pairing->claim;
    float missing = 0;
    for (uint32_t i = 0; i < claim->keyword_count; i++) {
        float gap = echoes->surest.of[i].likeness - pairing->alignment.of[i].likeness;
        if (!claim->keywords[i].name && gap > 0)
            missing += gap * claim->keywords[i].weight / claim->weight;
    }
    return missing;
}

void sy_hear_echoes(const sy_echoes *echoes, sy_claim_match *match) {

    bool is_hit = sy_map_get(&echoes->hits, sy_fold_hash(match->pairing.sentence->text.bytes), 0);
    const sy_map *own = is_hit ? &match->stems : &(sy_map){0};

    match->clues[SY_CLUE_ECHO_WORDS] = share_of_words(echoes, &match->stems, own);
    match->clues[SY_CLUE_ECHO_STORY] = share_of_words(echoes, &match->story_stems, own);
    match->clues[SY_CLUE_ECHO_TITLE] = share_of_words(echoes, &match->title_stems, own);
    match->clues[SY_CLUE_MISSING_POINT] = missing_point(echoes, &match->pairing);
    compare_days(echoes, match);
}
