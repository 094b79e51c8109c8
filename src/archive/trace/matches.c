#include "archive/trace/matches.h"

#include <string.h>

#include "archive/trace/echoes.h"
#include "archive/trace/strikes.h"

enum {
    MOST_ENCODED =
        1000, /* sentences, for the claim's own words; a quarter as many after widening */
    MOST_PARSED = 400,
    /* Parsing stops after this many sentences in a row that are doubtful at best. */
    MOST_MISSES = 70
};

/* Of the mean of a sentence's coverage and its passage's cosine. */
#define LEAST_PROMISE 0.38F

typedef struct {
    int64_t id;
    sy_sentence sentence;
    const char *text;
    float promise;
} candidate;

typedef struct {
    sy_claim *claim;
    const sy_query *query;
    const sy_map *struck;
    sy_map parsed;
    sy_echoes echoes;
    float best_chance;
    sy_claim_matches matches;
} finding;

static candidate read_candidate(finding *self, sy_candidate found) {
    sayso_archive *archive = self->claim->archive;
    candidate read = {.id = found.id, .sentence = sy_find_sentence(archive, found.id)};
    read.text = sy_traced_sentence(archive, read.sentence.article, read.sentence.span);
    sy_arena arena = {0};
    sy_text text;
    if (read.text && sy_text_parse(&arena, read.text, (uint32_t)strlen(read.text), &text)) {
        sy_alignment alignment = sy_align(self->claim, &text);
        sy_vector wording = sy_unit_vector(&self->echoes.vector);
        float cosine = SY_MAX(alignment.passage_cosine, sy_dot(&alignment.passage, &wording));
        read.promise =
            alignment.quotes ? 1 : (SY_MAX(alignment.coverage, found.coverage) + cosine) / 2;
    }
    archive->scratch.failed |= arena.failed;
    sy_arena_free(&arena);
    return read;
}

static int by_promise(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return a->promise != b->promise ? SY_COMPARE(b->promise, a->promise) : SY_COMPARE(a->id, b->id);
}

static int by_chance(const void *left, const void *right) {
    const sy_claim_match *a = left, *b = right;
    return a->chance != b->chance ? SY_COMPARE(b->chance, a->chance) : SY_COMPARE(a->id, b->id);
}

static void weigh(finding *self, sy_claim_match *match) {
    sy_hear_echoes(&self->echoes, match);
    sy_weigh_clues(match, self->best_chance);
    if (!match->struck && sy_range_empty(match->other_figure))
        self->best_chance = SY_MAX(self->best_chance, match->chance);
}

static void search(finding *self, const char *words, uint32_t most) {
    sayso_archive *archive = self->claim->archive;
    sy_candidates by_words = sy_best_sentences(archive, self->query, words, most);
    SY_LIST(candidate) promising = {0};
    for (uint32_t i = 0; i < by_words.count && sy_ok(archive); i++) {
        if (sy_map_get(&self->parsed, (uint64_t)by_words.items[i].id, 0))
            continue;
        candidate next = read_candidate(self, by_words.items[i]);
        if (next.promise >= LEAST_PROMISE)
            SY_PUSH(&archive->scratch, promising, next);
    }
    SY_SORT(promising, by_promise);
    for (uint32_t i = 0, misses = 0; i < promising.count && misses < MOST_MISSES; i++) {
        const candidate *next = &promising.items[i];
        sy_claim_match match = {.id = next->id, .sentence = next->sentence};
        self->matches.more = self->matches.all.count == MOST_PARSED;
        if (self->matches.more || !sy_gather_clues(self->claim, next->text, &match))
            return;
        match.struck = sy_is_struck(self->struck, next->sentence.article, next->text);
        weigh(self, &match);
        misses = match.certainty < SY_LIKELY ? misses + 1 : 0;
        sy_map_put(&archive->scratch, &self->parsed, (uint64_t)next->id, 1);
        SY_PUSH(&archive->scratch, self->matches.all, match);
    }
}

/* Learns the wording of the surest matches so far, and weighs all of them again. */
static void widen(finding *self) {
    SY_SORT(self->matches.all, by_chance);
    self->echoes = sy_gather_echoes(self->claim, self->matches.all.items, self->matches.all.count);
    for (uint32_t i = 0; i < self->matches.all.count; i++)
        weigh(self, &self->matches.all.items[i]);
}

sy_claim_matches sy_find_matches(sy_claim *claim, const sy_query *query, const sy_map *struck) {
    finding self = {claim, query, struck, .echoes = sy_gather_echoes(claim, NULL, 0)};
    search(&self, claim->document->text.bytes, MOST_ENCODED);
    widen(&self);
    if (self.echoes.hit_count && !self.matches.more)
        search(&self, self.echoes.text, MOST_ENCODED / 4);
    widen(&self);
    SY_SORT(self.matches.all, by_chance);
    return self.matches;
}
