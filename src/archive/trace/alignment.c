#include "archive/trace/alignment.h"

#include <math.h>

#include "analyze/tokens.h"
#include "lang/archive.h"

/* The cosines of words that merely share a sentence, and of the closest synonyms. */
#define UNRELATED 0.15F
#define SYNONYMOUS 0.65F

/* How far two figures may differ when one is rounded, and when one is called rough. */
#define ROUNDING 0.03
#define ROUGH 0.07
/* The share of a sentence's weight that a run must have to quote it: stock phrases are long too. */
#define QUOTED_SHARE 0.6F

enum { QUOTED_RUN = 8, EXTRA_PASSAGE_TOKENS = 3, FIRST_YEAR = 1800, LAST_YEAR = 2100 };

static bool is_rough(const sy_text *text, uint32_t at) {
    at -= at && text->tokens.items[at - 1].kind == SY_TOKEN_SYMBOL; /* "about $5" */
    return at && sy_has_feature(SY_LEX_CLAIM_HEDGES, text->tokens.items[at - 1].word,
                                SY_CLAIM_HEDGES_ROUGH);
}

/* Whether it has two significant digits at most. */
static bool is_round(double value) {
    while (value >= 100 && fmod(value, 10) == 0)
        value /= 10;
    return value < 100 && value == floor(value);
}

static bool is_year(const sy_token *token, double value) {
    return token->byte_end - token->byte_start == 4 && value >= FIRST_YEAR && value <= LAST_YEAR;
}

static bool is_same_figure(const sy_claim *claim, const sy_keyword *keyword, const sy_text *text,
                           uint32_t at, double value) {
    const sy_text *claimed = &claim->document->text;
    double own = keyword->figure.value;
    double margin = is_rough(claimed, keyword->token) || is_rough(text, at) ? ROUGH
                    : is_year(&claimed->tokens.items[keyword->token], own)  ? 0
                    : is_round(own) || is_round(value)                      ? ROUNDING
                                                                            : 0;
    return fabs(own - value) <= margin * SY_MAX(own, value);
}

typedef struct {
    sy_claim *claim;
    const sy_text *text;
    uint32_t count;
    const uint64_t *stems;
    float closeness[SY_MOST_KEYWORDS]; /* of each counterpart so far */
} aligning;

/* Of several uses of a keyword, the one in the likest context is its counterpart. */
static void offer(aligning *self, uint32_t at, sy_number figure, sy_counterpart *counterparts) {
    const sy_claim *claim = self->claim;
    const sy_token *token = &self->text->tokens.items[at];
    sy_vector vector = sy_unit_vector(&claim->vectors[at]);
    bool can_stand_in = self->stems[at] && !figure.length &&
                        sy_map_get(&claim->keyword_index, self->stems[at], SAYSO_NONE) < 0 &&
                        sy_knows_meaning(&claim->encoder, token);
    for (uint32_t i = 0; i < claim->keyword_count; i++) {
        const sy_keyword *keyword = &claim->keywords[i];
        bool same =
            keyword->figure.length
                ? figure.length && is_same_figure(claim, keyword, self->text, at, figure.value)
                : self->stems[at] == keyword->stem ||
                      (token->word == keyword->acronym && token->flags & SY_ALL_CAPITALS);
        if (!same && (!can_stand_in || keyword->literal || keyword->figure.length))
            continue;
        float cosine = sy_dot(&keyword->vector, &vector), closeness = cosine + (same ? 2.0F : 0);
        if (closeness <= SY_MAX(self->closeness[i], UNRELATED))
            continue;
        self->closeness[i] = closeness;
        float likeness = (cosine - UNRELATED) / (SYNONYMOUS - UNRELATED);
        counterparts[i] =
            (sy_counterpart){at, same ? 1 : SY_MIN(likeness, 1) * SY_SYNONYM_LIKENESS};
    }
}

static void find_counterparts(aligning *self, sy_alignment *alignment) {
    const sy_claim *claim = self->claim;
    for (uint32_t i = 0; i < claim->keyword_count; i++)
        alignment->of[i].token = SY_NO_TOKEN;
    for (uint32_t at = 0; at < self->count;) {
        sy_number figure = sy_number_at(self->text, (sy_range){at, self->count});
        if (self->stems[at] || figure.length)
            offer(self, at, figure, alignment->of);
        at += SY_MAX(figure.length, 1U);
    }
    for (uint32_t i = 0; i < claim->keyword_count; i++)
        alignment->coverage +=
            alignment->of[i].likeness * claim->keywords[i].weight / claim->weight;
}

/* A long sentence says more than the claim, so each stretch of it is compared too. */
static void compare_passages(const sy_claim *claim, uint32_t count, sy_alignment *alignment) {
    uint32_t width = claim->document->text.tokens.count * 5 / 4 + EXTRA_PASSAGE_TOKENS;
    sy_vector whole = {{0}}, passage = {{0}};
    for (uint32_t at = 0; at < count; at++) {
        sy_add_vector(&whole, &claim->vectors[at], 1);
        sy_add_vector(&passage, &claim->vectors[at], 1);
        if (at >= width)
            sy_add_vector(&passage, &claim->vectors[at - width], -1);
        if (at + 1 < SY_MIN(width, count))
            continue;
        sy_vector unit = sy_unit_vector(&passage);
        float cosine = sy_dot(&unit, &claim->vector);
        if (cosine > alignment->passage_cosine) {
            alignment->passage_cosine = cosine;
            alignment->passage = unit;
        }
    }
    whole = sy_unit_vector(&whole);
    alignment->sentence_cosine = sy_dot(&whole, &claim->vector);
}

static bool is_word(const sy_token *token) { return token->kind <= SY_TOKEN_NUMBER; }

static float weight_in(const sy_claim *claim, sy_range range) {
    float weight = 0;
    for (const sy_keyword *at = claim->keywords; at < claim->keywords + claim->keyword_count; at++)
        weight += sy_holds(range, at->token) ? at->weight : 0;
    return weight;
}

static void compare_runs(const sy_claim *claim, const sy_text *sentence, uint32_t count,
                         sy_arena *arena, sy_alignment *alignment) {
    const sy_text *text = &claim->document->text;
    SY_LIST(uint32_t) words = {0};
    for (uint32_t at = 0; at < SY_MIN(text->tokens.count, (uint32_t)SY_WINDOW); at++)
        if (is_word(&text->tokens.items[at]))
            SY_PUSH(arena, words, at);
    uint32_t *runs = SY_NEW(arena, uint32_t, words.count + 1), longest = 0, end = 0;
    bool *paired = SY_NEW(arena, bool, words.count + 1);
    for (const sy_token *at = sentence->tokens.items; runs && paired && count--; at++)
        for (uint32_t i = is_word(at) ? words.count : 0; i; i--) {
            runs[i] = text->tokens.items[words.items[i - 1]].word == at->word ? runs[i - 1] + 1 : 0;
            alignment->pairs += runs[i] > 1 && !paired[i] ? 1 / (float)(words.count - 1) : 0;
            paired[i] |= runs[i] > 1;
            end = runs[i] > longest ? i : end;
            longest = SY_MAX(longest, runs[i]);
        }
    if (!longest || longest < SY_MIN(words.count, (uint32_t)QUOTED_RUN))
        return;
    sy_range run = {words.items[end - longest], words.items[end - 1] + 1};
    sy_range whole = text->sentences.items[text->tokens.items[run.token_start].sentence];
    alignment->quotes = weight_in(claim, run) >= QUOTED_SHARE * weight_in(claim, whole);
}

sy_alignment sy_align(sy_claim *claim, const sy_text *sentence) {
    sy_arena arena = {0};
    sy_alignment alignment = {0};
    aligning self = {claim,
                     sentence,
                     SY_MIN(sentence->tokens.count, (uint32_t)SY_WINDOW),
                     sy_token_stems(claim->archive, &arena, sentence),
                     {0}};
    self.count = self.stems ? self.count : 0;
    sy_encode_meaning(&claim->encoder, sentence->tokens.items, self.count, claim->vectors);
    find_counterparts(&self, &alignment);
    compare_passages(claim, self.count, &alignment);
    compare_runs(claim, sentence, self.count, &arena, &alignment);
    claim->archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
    return alignment;
}

uint32_t sy_counterpart_of(const sy_claim *claim, const sy_alignment *alignment, uint32_t at) {
    for (uint32_t i = 0; i < claim->keyword_count; i++)
        if (claim->keywords[i].token == at && alignment->of[i].likeness >= SY_STANDS_FOR)
            return alignment->of[i].token;
    return SY_NO_TOKEN;
}

bool sy_is_counterpart(const sy_claim *claim, const sy_alignment *alignment, uint32_t at) {
    for (uint32_t i = 0; i < claim->keyword_count; i++)
        if (alignment->of[i].token == at && alignment->of[i].likeness >= SY_STANDS_FOR)
            return true;
    return false;
}
