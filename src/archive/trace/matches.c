#include "archive/trace/matches.h"

#include <string.h>

#include "archive/trace/feedback.h"
#include "archive/trace/scorers.h"
#include "archive/trace/strikes.h"
#include "nn/decode.h"

enum {
    MOST_ENCODED = 1000, /* sentences, for the claim's own words */
    MOST_WIDENED = 250,  /* for the words of its hits, */
    MOST_EARLY = 150,    /* and for those up to the day of the first */
    MOST_PARSED = 400,
    /* A search stops after this many sentences in a row that are hardly the claim. */
    MOST_MISSES = 50
};

/* Of the mean of a sentence's coverage and its passage's cosine. */
#define LEAST_PROMISE 0.36F

#define MISS_CHANCE 0.15F
#define DOUBTFUL_CHANCE 0.04F
/* By cross-validation, `first` is right most often with this. */
#define SURE_CHANCE 0.45F
/* A sentence that plainly says the claim is an appearance, even where nothing bears it out. */
#define LIKELY_OWN_CHANCE 0.55F
/* No context outweighs this: a rumour can be printed long before it spreads. */
#define CERTAIN_OWN_CHANCE 0.9F
#define QUOTED_CHANCE 0.95F
#define SAME_SUBJECT_CHANCE 0.75F
/* Where the archive has the claim's very words, a match in other words mostly shares its topic. */
#define REWORDED_CHANCE 0.65F
#define EXPLICIT_BESIDE_BEST 0.75F
#define SEVERAL_HITS 1.4F /* over three sure ones, as SY_CLUE_HITS counts them */
#define SOME_DETAILS 0.1F

static const sy_wording_shares NEARLY_VERBATIM = {.words = 0.9F, .pairs = 0.55F};
static const sy_wording_shares MOSTLY_VERBATIM = {.words = 0.75F, .pairs = 0.4F};
static const sy_wording_shares PARTLY_VERBATIM = {.pairs = 0.3F};

enum { WIDE_LOG_ODDS = 4 }; /* brings them to the scale of the other clues */

typedef struct {
    int64_t id;
    sy_sentence sentence;
    const char *text;
    float promise;
} candidate;

typedef struct {
    sy_claim *claim;
    const sy_map *struck;
    sy_map parsed;
    sy_vector wording; /* of the claim and its hits so far */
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
        float cosine = SY_MAX(alignment.passage_cosine, sy_dot(&alignment.passage, &self->wording));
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

static float chance_of(const sy_claim_match *match, float log_odds) {
    float chance = match->ruled_out ? 0 : 1 / (1 + sy_exp(-log_odds));
    if (match->subject == SY_SAME_SUBJECT &&
        match->clues.of[SY_CLUE_COVERAGE] >= SY_SYNONYM_LIKENESS)
        chance = SY_MAX(chance, SAME_SUBJECT_CHANCE);
    return match->pairing.alignment.quotes ? SY_MAX(chance, QUOTED_CHANCE) : chance;
}

/* Adds the matches among the best sentences for these words, and sorts all by their own chance. */
static void search(finding *self, const sy_query *query, const char *words, uint32_t most) {
    sayso_archive *archive = self->claim->archive;
    sy_candidates by_words = sy_best_sentences(archive, query, words, most);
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
            break;
        match.struck = sy_is_struck(self->struck, next->sentence.article, next->text);
        float log_odds = sy_log_odds(SY_SENTENCE_SCORER, &match.clues);
        match.chance = match.own_chance = chance_of(&match, log_odds);
        match.clues.of[SY_CLUE_CHANCE] = match.chance;
        match.clues.of[SY_CLUE_ODDS] = log_odds / WIDE_LOG_ODDS;
        misses = match.chance < MISS_CHANCE ? misses + 1 : 0;
        sy_map_put(&archive->scratch, &self->parsed, (uint64_t)next->id, 1);
        SY_PUSH(&archive->scratch, self->matches.all, match);
    }
    SY_SORT(self->matches.all, by_chance);
}

/* The first report of a thing lacks the words that it comes to be known by, and would be crowded
 * out by the later ones. So the days up to the first hit have a search of their own. */
static void widen(finding *self, const sy_query *query) {
    sy_feedback feedback =
        sy_gather_feedback(self->claim, self->matches.all.items, self->matches.all.count);
    self->wording = sy_unit_vector(&feedback.vector);
    if (feedback.first_date && feedback.text && !self->matches.more) {
        sayso_query early = query->is;
        early.until = feedback.first_date;
        sy_query checked = sy_check_query(self->claim->archive, &early, 0);
        search(self, &checked, feedback.text, MOST_EARLY);
    }
    if (feedback.hits.count && feedback.text && !self->matches.more)
        search(self, query, feedback.text, MOST_WIDENED);
}

static void weigh_in_context(sy_claim_matches *matches, const sy_feedback *feedback,
                             sy_claim_match *match) {
    for (uint32_t i = 0; i < matches->all.count; i++) {
        const sy_claim_match *fellow = &matches->all.items[i];
        if (fellow != match && fellow->sentence.article == match->sentence.article)
            sy_add_fellow_match(match, fellow);
    }
    sy_add_feedback_clues(feedback, match);
    match->chance = chance_of(match, sy_log_odds(SY_CONTEXT_SCORER, &match->clues));
    if (match->own_chance >= CERTAIN_OWN_CHANCE)
        match->chance = SY_MAX(match->chance, match->own_chance);
}

/* Several other reports tell the claim, and its story has their details. */
static bool is_borne_out(const sy_claim_match *match) {
    const float *clues = match->clues.of;
    return clues[SY_CLUE_HITS] >= SEVERAL_HITS && clues[SY_CLUE_HITS_DETAILS] >= SOME_DETAILS;
}

static sy_certainty certainty_of(const sy_claim_match *match) {
    sy_certainty doubt = match->chance >= DOUBTFUL_CHANCE ? SY_DOUBTFUL : SY_NO_MATCH;
    bool probable = match->chance >= SURE_CHANCE;
    /* The difference may be a loose synonym or a wrong parse. */
    if (sy_differs_in_a_part(match))
        return probable && is_borne_out(match) ? SY_LIKELY : doubt;
    if (probable)
        return SY_SURE;
    bool same_words =
        doubt == SY_DOUBTFUL && is_borne_out(match) && sy_keeps_wording(match, MOSTLY_VERBATIM);
    return same_words || match->own_chance >= LIKELY_OWN_CHANCE ? SY_LIKELY : doubt;
}

/* What the context says is of the article, so only its likeliest sentence gains by it. */
static void grade(sayso_archive *archive, sy_claim_matches *matches) {
    sy_map seen = {0};
    float best = 0;
    for (uint32_t i = 0; i < matches->all.count; i++)
        if (sy_may_be_a_hit(&matches->all.items[i]))
            best = SY_MAX(best, matches->all.items[i].own_chance);
    for (uint32_t i = 0; i < matches->all.count; i++) {
        sy_claim_match *match = &matches->all.items[i];
        uint64_t article = (uint64_t)match->sentence.article;
        if (!sy_range_empty(match->other_figure) || !sy_first_time(archive, &seen, article))
            match->chance = SY_MIN(match->chance, match->own_chance);
        match->explicit = match->own_chance >= EXPLICIT_BESIDE_BEST * best;
        match->unaided = match->explicit || match->own_chance >= SURE_CHANCE;
        match->certainty = certainty_of(match);
    }
}

static bool is_quoted(const sy_claim_matches *matches) {
    for (uint32_t i = 0; i < matches->all.count; i++) {
        const sy_claim_match *match = &matches->all.items[i];
        if (match->certainty == SY_SURE && sy_may_be_a_hit(match) &&
            sy_keeps_wording(match, NEARLY_VERBATIM))
            return true;
    }
    return false;
}

static void doubt_other_words(sy_claim_matches *matches) {
    for (uint32_t i = 0; i < matches->all.count; i++) {
        sy_claim_match *match = &matches->all.items[i];
        if (match->chance < REWORDED_CHANCE && !sy_keeps_wording(match, PARTLY_VERBATIM))
            match->certainty = SY_MIN(match->certainty, SY_DOUBTFUL);
    }
}

sy_claim_matches sy_find_matches(sy_claim *claim, const sy_query *query, const sy_map *struck) {
    finding self = {claim, struck, .wording = claim->vector};
    search(&self, query, claim->document->text.bytes, MOST_ENCODED);
    widen(&self, query);
    sy_feedback feedback =
        sy_gather_feedback(claim, self.matches.all.items, self.matches.all.count);
    for (uint32_t i = 0; i < self.matches.all.count; i++)
        weigh_in_context(&self.matches, &feedback, &self.matches.all.items[i]);
    SY_SORT(self.matches.all, by_chance);
    grade(claim->archive, &self.matches);
    if (is_quoted(&self.matches))
        doubt_other_words(&self.matches);
    return self.matches;
}
