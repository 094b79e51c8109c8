/* Finding the statements that repeat a claim, and the replies that follow them. */
#include <string.h>

#include "archive/trace/claim.h"

enum {
    MOST_POSTINGS = 250000, /* the commonest words of a claim are not looked up past this */
    MOST_CANDIDATES = 3000,
    REPLY_STATEMENTS = 3, /* how far after the claim a reply may stand */
    REPLY_BYTES = 700,
    SHORT_CLAIM_IDEAS = 6,
    MOST_OTHER_WORDS = 3 /* in a reply that only points back */
};

/* Shares of a claim's weight. A paraphrase's is found in the statement, its speaker's name and, at
 * half weight, its sentences. Most talk of a negated claim's subject has no negation, so to
 * contradict one takes more. */
#define PARAPHRASE 0.62
#define IN_ITS_OWN_WORDS 0.3
#define IN_A_REPLY 0.3
#define IN_A_CONFIRMATION 0.5
#define IN_A_CONTRADICTION 0.85

typedef struct {
    int64_t id;
    uint64_t keywords;
    double coverage;
} candidate;

typedef struct {
    sayso_archive *archive;
    sy_arena *arena;
    const sy_query *query;
    const sy_claim *claim;
    sy_filter filter;
    SY_LIST(candidate) candidates;
    sy_map candidate_index, taken;
    sy_hits hits;
} finding;

static void look_up(finding *self, const char *words, size_t size, uint64_t keywords, bool adds) {
    sayso_archive *archive = self->archive;
    sy_buffer match = {0};
    sy_buffer_add_string(&match, "text : ");
    sy_add_phrase(&match, words, size);
    sy_buffer_add_string(&match, self->filter.match);
    sqlite3_stmt *rows =
        SY_SQL(archive, "SELECT rowid FROM statement_index(?) WHERE rowid BETWEEN ? AND ? LIMIT ?",
               sy_str(sy_keep_buffer(&archive->scratch, &match)), sy_int(self->filter.least_id),
               sy_int(self->filter.most_id), sy_int(MOST_POSTINGS));
    while (sy_next(archive, rows)) {
        int64_t id = sy_column(rows, 0);
        int32_t at = sy_map_get(&self->candidate_index, (uint64_t)id, SAYSO_NONE);
        if ((uint32_t)at < self->candidates.count)
            self->candidates.items[at].keywords |= keywords;
        else if (adds && SY_PUSH(&archive->scratch, self->candidates, (candidate){id, keywords, 0}))
            sy_map_put(&archive->scratch, &self->candidate_index, (uint64_t)id,
                       (int32_t)self->candidates.count - 1);
    }
}

/* Rarest first. Returns the keywords that were too common to look up. */
static uint64_t look_up_keywords(finding *self) {
    const sy_claim *claim = self->claim;
    uint64_t left = claim->keyword_count ? UINT64_MAX >> (64 - claim->keyword_count) : 0;
    for (int64_t postings = 0; left;) {
        int rarest = __builtin_ctzll(left);
        for (int i = rarest; i < (int)claim->keyword_count; i++)
            if (left >> i & 1 && claim->keywords[i].statements < claim->keywords[rarest].statements)
                rarest = i;
        const sy_keyword *keyword = &claim->keywords[rarest];
        if (postings && postings + keyword->statements > MOST_POSTINGS)
            break;
        postings += keyword->statements;
        /* A statement with none of the rarer words cannot be close enough. */
        bool adds = sy_coverage(claim, left) >= IN_A_REPLY;
        look_up(self, claim->text + keyword->term.byte_start,
                keyword->term.byte_end - keyword->term.byte_start, UINT64_C(1) << rarest, adds);
        if (*keyword->acronym)
            look_up(self, keyword->acronym, strlen(keyword->acronym), UINT64_C(7) << rarest, true);
        left &= ~(UINT64_C(1) << rarest);
    }
    return left;
}

static int by_promise(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return a->coverage != b->coverage ? SY_COMPARE(b->coverage, a->coverage)
                                      : SY_COMPARE(a->id, b->id);
}

static void find_candidates(finding *self) {
    const sy_claim *claim = self->claim;
    uint64_t unread = look_up_keywords(self);
    if (!claim->keyword_count)
        look_up(self, claim->text, strlen(claim->text), 0, true);
    /* A short quotation can be a small part of a long claim. */
    double least = SY_MIN(IN_ITS_OWN_WORDS, 22 / SY_MAX(claim->weight, 1));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->candidates.count; i++) {
        candidate next = self->candidates.items[i];
        next.coverage = claim->keyword_count ? sy_coverage(claim, next.keywords | unread) : 1;
        if (next.coverage >= least)
            self->candidates.items[kept++] = next;
    }
    self->candidates.count = kept;
    SY_SORT(self->candidates, by_promise);
}

/* "Ruiz says the ferry is safe" is repeated by "the ferry is safe" from Ruiz. */
static double similarity(finding *self, const sy_likeness *own, const sayso_row *row) {
    const sy_claim *claim = self->claim;
    uint64_t named = own->keywords, near = named;
    if (own->coverage < 1) {
        named |= sy_compare_with_claim(self->archive, claim, row->speaker).keywords;
        near = named | sy_compare_with_claim(self->archive, claim, row->context).keywords;
    }
    /* "The school will close in June" is not "the bridge will close in June". */
    if (sy_count_ideas(claim, near) < SY_MIN(claim->idea_count, 3))
        return 0;
    double scattered = own->quotes ? 0 : SY_MAX(own->spread - 1.5, 0) / 10;
    return (sy_coverage(claim, named) + sy_coverage(claim, near)) / 2 - scattered;
}

static sayso_relation relation_of(const sy_claim *claim, const sy_likeness *own,
                                  const sayso_row *row) {
    sayso_stance stance = row->stance;
    if (stance == SAYSO_STANCE_DECLINES || stance == SAYSO_STANCE_UNREACHABLE)
        return SAYSO_RELATION_RESPONSE;
    /* A quotation can make the claim in one breath and deny something else in the next. */
    bool denies = stance == SAYSO_STANCE_DENIES &&
                  (row->form != SAYSO_FORM_DIRECT || !own->quotes || own->calls_it_false);
    /* Whoever denies a thing makes the claim that it did not happen. */
    if (claim->negated ? own->drops_negation && !denies
                       : !claim->is_denial && (denies || own->negated))
        return SAYSO_RELATION_CONTRADICTION;
    return own->quotes ? SAYSO_RELATION_QUOTATION : SAYSO_RELATION_PARAPHRASE;
}

static void take(finding *self, sy_hit hit) {
    sayso_archive *archive = self->archive;
    sqlite3_stmt *row = SY_SQL(archive,
                               "SELECT a.story, s.speaker, c.people FROM statement s "
                               "JOIN article a ON a.id = s.article_id LEFT JOIN citation c "
                               "ON c.article_id = a.id AND c.position = s.speaker WHERE s.id = ?",
                               sy_int(hit.id));
    if (!sy_next(archive, row) || !hit.is.row.text || self->arena->failed)
        return;
    hit.story = sy_column(row, 0);
    hit.speaker = sy_column_index(row, 1);
    hit.people = SY_MAX((uint32_t)sy_column(row, 2), 1);
    hit.is.wording = SAYSO_NONE;
    sy_map_put(&archive->scratch, &self->taken, (uint64_t)hit.id, 1);
    SY_PUSH(&archive->scratch, self->hits, hit);
}

static void consider(finding *self, int64_t id) {
    sayso_archive *archive = self->archive;
    sqlite3_stmt *found = SY_SQL(
        archive, "SELECT " SY_WANTED_COLUMNS ", text FROM statement s WHERE id = ?", sy_int(id));
    if (!sy_next(archive, found) || !sy_statement_wanted(self->query, found))
        return;
    sy_likeness own = sy_compare_with_claim(archive, self->claim, sy_column_text(found, 3));
    if (!own.quotes && (own.coverage < IN_ITS_OWN_WORDS || self->claim->keyword_count < 2))
        return;
    sy_hit hit = {
        .id = id, .is.row = sy_load_row(archive, self->arena, id), .passage = own.passage};
    hit.is.similarity = (float)similarity(self, &own, &hit.is.row);
    hit.is.relation = relation_of(self->claim, &own, &hit.is.row);
    bool affirmative = self->claim->negated && !own.negated &&
                       hit.is.row.stance != SAYSO_STANCE_DENIES &&
                       (own.drops_negation || self->claim->idea_count <= SHORT_CLAIM_IDEAS);
    if (own.quotes ||
        (affirmative ? own.drops_negation && own.coverage >= IN_A_CONTRADICTION && own.spread <= 1.3
                     : hit.is.similarity >= PARAPHRASE))
        take(self, hit);
}

static bool is_reply(const sy_claim *claim, const sy_likeness *own, int64_t stance) {
    /* To confirm a part of the claim is not to confirm the claim. */
    double least = stance == SAYSO_STANCE_CONFIRMS ? IN_A_CONFIRMATION : IN_A_REPLY;
    if (own->coverage >= least && sy_count_ideas(claim, own->keywords) >= 2)
        return true;
    if (stance >= SAYSO_STANCE_DECLINES) /* its text also names whoever was asked */
        return true;
    return own->other_words <= (own->points_back ? MOST_OTHER_WORDS : own->coverage >= IN_A_REPLY);
}

/* Ids fall as the story goes on. */
static void find_replies(finding *self, sy_hit claimed) {
    sayso_archive *archive = self->archive;
    sqlite3_stmt *rows =
        SY_SQL(archive,
               "SELECT " SY_WANTED_COLUMNS ", s.text, s.speaker, s.id "
               "FROM statement c JOIN statement s "
               "ON s.id BETWEEN c.id - ?2 AND c.id - 1 AND s.article_id = c.article_id "
               "WHERE c.id = ?1 AND s.byte_start <= c.byte_end + ?3 ORDER BY s.id DESC",
               sy_int(claimed.id), sy_int(REPLY_STATEMENTS), sy_int(REPLY_BYTES));
    while (sy_next(archive, rows)) {
        int64_t id = sy_column(rows, 5), stance = sy_column(rows, 1);
        bool same_speaker = sy_column_index(rows, 4) == claimed.speaker;
        if (stance == SAYSO_STANCE_ASSERTS || same_speaker ||
            sy_map_get(&self->taken, (uint64_t)id, 0) || !sy_statement_wanted(self->query, rows))
            continue;
        sy_likeness own = sy_compare_with_claim(archive, self->claim, sy_column_text(rows, 3));
        if (is_reply(self->claim, &own, stance))
            take(self, (sy_hit){.id = id,
                                .is = {.row = sy_load_row(archive, self->arena, id),
                                       .relation = SAYSO_RELATION_RESPONSE,
                                       .similarity = (float)own.coverage}});
    }
}

sy_hits sy_find_hits(sayso_archive *archive, sy_arena *arena, const sy_query *query,
                     const sy_claim *claim, bool *more) {
    finding self = {.archive = archive,
                    .arena = arena,
                    .query = query,
                    .claim = claim,
                    .filter = sy_make_filter(archive, query)};
    if (claim->terms.count)
        find_candidates(&self);
    for (uint32_t i = 0; i < self.candidates.count && i < MOST_CANDIDATES; i++)
        consider(&self, self.candidates.items[i].id);
    *more = self.candidates.count > MOST_CANDIDATES &&
            self.candidates.items[MOST_CANDIDATES].coverage >= PARAPHRASE;
    /* What follows a denial agrees with it as often as not. */
    for (uint32_t i = 0, count = self.hits.count; i < count; i++)
        if (sy_hit_repeats(&self.hits.items[i]) &&
            self.hits.items[i].is.row.stance != SAYSO_STANCE_DENIES)
            find_replies(&self, self.hits.items[i]);
    return self.hits;
}
