#include "archive/trace/hits.h"

#include "archive/store/store.h"
#include "archive/trace/frames.h"
#include "archive/trace/replies.h"
#include "archive/trace/strikes.h"
#include "base/positions.h"

enum { REPLY_STATEMENTS = 3, REPLY_BYTES = 700 }; /* how far after the claim a reply may stand */

/* The share of what was found of a claim, names aside, that a statement must hold to make it. */
#define HELD_SHARE 0.5F

typedef struct {
    sy_claim *claim;
    sy_arena *arena;
    const sy_query *query;
    sy_map strikes, taken; /* the second: from an article and a statement to its hit */
    float fullest;         /* see fullest_weight */
    int64_t article;
    sayso_result *stored; /* that article's analysis */
    sy_trace_hits hits;
} finding;

/* The tokens of a match's sentence from the first to the last that stand in these spans. */
static sy_range tokens_in(const sy_claim_match *match, sayso_spans spans) {
    const sy_text *text = &match->pairing.sentence->text;
    sy_range range = {0};
    for (uint32_t at = 0, next = 0; at < text->tokens.count; at++) {
        uint32_t byte = match->sentence.span.byte_start + text->tokens.items[at].byte_start;
        while (next < spans.count && spans.items[next].byte_end <= byte)
            next++;
        if (next < spans.count && spans.items[next].byte_start <= byte)
            range = (sy_range){sy_range_empty(range) ? at : range.token_start, at + 1};
    }
    return range;
}

static float weight_in(const sy_pairing *pairing, sy_range range) {
    float weight = 0;
    for (uint32_t i = 0; i < pairing->claim->keyword_count; i++) {
        sy_counterpart other = pairing->alignment.of[i];
        const sy_keyword *keyword = &pairing->claim->keywords[i];
        if (sy_holds(range, other.token) && !keyword->name)
            weight += other.likeness * keyword->weight;
    }
    return weight;
}

/* The weight of the claim that the fullest sure match has. */
static float fullest_weight(const sy_claim_matches *matches) {
    float most = 0;
    for (uint32_t i = 0; i < matches->all.count; i++) {
        const sy_claim_match *match = &matches->all.items[i];
        if (match->certainty == SY_SURE && sy_may_be_a_hit(match))
            most = SY_MAX(most, weight_in(&match->pairing, (sy_range){0, SY_NO_TOKEN}));
    }
    return most;
}

/* In "Voss told Dunn to lie" it is the writer who says so. Voss vouches for nothing. */
static bool reports_an_order(const sy_claim *claim, const sayso_statement *statement) {
    const sy_tree *tree = &claim->document->tree;
    uint32_t verb = claim->keywords[sy_main_keyword(claim)].token;
    return statement->form == SAYSO_FORM_INDIRECT &&
           sy_child(tree, verb, SY_REL(XCOMP)) != SY_NO_TOKEN &&
           sy_child(tree, verb, SY_REL(DOBJ)) != SY_NO_TOKEN;
}

/* In "Voss quit after Lee announced the closure", Lee says nothing of the quitting. */
static bool holds_the_act(const sy_claim_match *match, const sayso_statement *statement) {
    uint32_t act = sy_act_of(&match->pairing);
    return act == SY_NO_TOKEN || sy_holds(tokens_in(match, statement->content), act) ||
           (sy_holds(tokens_in(match, statement->cue), act) &&
            !reports_an_order(match->pairing.claim, statement));
}

/* The innermost of the statements that hold most of the claim, or SAYSO_NONE for the writer. */
static int32_t find_holder(const sayso_result *stored, const sy_claim_match *match) {
    const sy_pairing *pairing = &match->pairing;
    sy_range sentence = {0, pairing->sentence->text.tokens.count};
    float most = HELD_SHARE * weight_in(pairing, sentence);
    int32_t holder = SAYSO_NONE;
    uint32_t shortest = UINT32_MAX;
    for (uint32_t i = 0; i < stored->statement_count; i++) {
        const sayso_statement *statement = &stored->statements[i];
        sy_range said = tokens_in(match, statement->content);
        float weight = weight_in(pairing, said);
        /* "Reports that it sank" has no speaker, and belongs to whoever speaks of them. */
        bool voiced = statement->speaker != SAYSO_NONE && statement->mode == SAYSO_MODE_SAID &&
                      stored->sources[statement->speaker].kind != SAYSO_KIND_DOCUMENT;
        uint32_t length = said.token_end - said.token_start + (voiced ? 0 : sentence.token_end);
        if (!sy_range_empty(said) && holds_the_act(match, statement) &&
            (weight > most || (weight == most && length < shortest))) {
            most = weight;
            shortest = length;
            holder = (int32_t)i;
        }
    }
    return holder;
}

/* False if the query leaves the statement out. */
static bool load_statement(finding *self, int32_t position, sy_trace_hit *hit) {
    sayso_archive *archive = self->claim->archive;
    sqlite3_stmt *row = SY_SQL(
        archive,
        "SELECT " SY_WANTED_COLUMNS ", s.id, s.speaker, c.people FROM article a JOIN statement s "
        "ON s.id BETWEEN a.first_statement AND a.last_statement LEFT JOIN citation c "
        "ON c.article_id = a.id AND c.position = s.speaker WHERE a.id = ? AND s.position = ?",
        sy_int(self->article), sy_int(position));
    if (!sy_next(archive, row) || !sy_statement_wanted(self->query, row))
        return false;
    hit->speaker = sy_column_index(row, 4);
    hit->people = SY_MAX((uint32_t)sy_column(row, 5), 1);
    hit->is.row = sy_load_row(archive, self->arena, sy_column(row, 3));
    return true;
}

static uint64_t key_of(const finding *self, int32_t position) {
    return sy_hash_join((uint64_t)self->article, (uint64_t)position);
}

static void take(finding *self, sy_trace_hit hit, uint32_t byte) {
    sayso_archive *archive = self->claim->archive;
    hit.story = SY_NUMBER(archive, "SELECT story FROM article WHERE id = ?", sy_int(self->article));
    hit.is.sentence = sy_span_index(self->stored->sentences, byte);
    hit.is.wording = SAYSO_NONE;
    if (hit.is.row.statement != SAYSO_NONE)
        sy_map_put(&archive->scratch, &self->taken, key_of(self, hit.is.row.statement),
                   (int32_t)self->hits.count);
    if (hit.is.row.text && !self->arena->failed)
        SY_PUSH(&archive->scratch, self->hits, hit);
}

static float share_held(const finding *self, const sy_pairing *pairing, sy_voice_span voice) {
    float held = weight_in(pairing, voice.said) + weight_in(pairing, voice.cue);
    return held < self->fullest && !pairing->alignment.quotes ? held / self->fullest : 1;
}

static void judge(const finding *self, sy_trace_hit *hit, sy_voice_span voice) {
    const sayso_row *row = &hit->is.row;
    sy_frame frame = sy_claim_frame(&hit->match->pairing, voice);
    /* The stance tells of denials that the frames do not know. But a quotation can make the claim
     * in one breath and deny something else in the next. */
    if (!frame.negations && row->stance == SAYSO_STANCE_DENIES &&
        (row->form != SAYSO_FORM_DIRECT || !hit->match->pairing.alignment.quotes))
        frame.negations = 1;
    hit->said = voice.said;
    hit->held = share_held(self, &hit->match->pairing, voice);
    hit->is.sure =
        hit->match->certainty == SY_SURE && !(frame.unclear && row->stance == SAYSO_STANCE_ASSERTS);
    hit->is.attitude = frame.attitude;
    hit->is.relation = row->stance >= SAYSO_STANCE_DECLINES ? SAYSO_RELATION_RESPONSE
                       : (frame.negations + frame.claim_negations) % 2
                           ? SAYSO_RELATION_CONTRADICTION
                       : hit->match->pairing.alignment.quotes ? SAYSO_RELATION_QUOTATION
                                                              : SAYSO_RELATION_PARAPHRASE;
}

/* Where the claim stands in words that were only thought or never said, the voice is the writer's,
 * who vouches for no more than the thought. */
static void add_writers_voice(finding *self, sy_trace_hit hit, sy_range unvoiced_cue) {
    const sy_claim_match *match = hit.match;
    hit.is.row =
        sy_load_passage(self->claim->archive, self->arena, self->article, match->sentence.span);
    judge(self, &hit, (sy_voice_span){.said = {0, match->pairing.sentence->text.tokens.count}});
    if (!sy_range_empty(unvoiced_cue) && weight_in(&match->pairing, unvoiced_cue) == 0 &&
        hit.is.attitude == SAYSO_ATTITUDE_VOUCHES)
        hit.is.attitude = SAYSO_ATTITUDE_SUPPOSES;
    if (sy_allows(self->query->is.stances, SAYSO_STANCE_ASSERTS))
        take(self, hit, match->sentence.span.byte_start);
}

static void add_match(finding *self, const sy_claim_match *match) {
    sy_trace_hit hit = {.is.similarity = match->chance,
                        .match = match,
                        .speaker = SAYSO_NONE,
                        .people = 1,
                        .struck = match->struck};
    if (!sy_range_empty(match->other_figure))
        hit.is.figure =
            sy_range_string(self->arena, &match->pairing.sentence->text, match->other_figure);
    int32_t holder = find_holder(self->stored, match);
    const sayso_statement *statement = holder < 0 ? NULL : &self->stored->statements[holder];
    sy_range cue = statement ? tokens_in(match, statement->cue) : (sy_range){0};
    int32_t taken = sy_map_get(&self->taken, key_of(self, holder), SAYSO_NONE);
    if ((uint32_t)taken < self->hits.count) { /* by a likelier sentence of the same quotation */
        self->hits.items[taken].struck |= match->struck;
    } else if (statement && load_statement(self, holder, &hit)) {
        bool named = hit.is.row.speaker && hit.is.row.kind != SAYSO_KIND_DOCUMENT;
        judge(self, &hit,
              (sy_voice_span){tokens_in(match, statement->content), named ? cue : (sy_range){0},
                              statement->form == SAYSO_FORM_DIRECT});
        take(self, hit, match->sentence.span.byte_start);
    } else if (!statement || statement->mode != SAYSO_MODE_SAID) {
        add_writers_voice(self, hit, cue);
    }
}

static uint32_t start_of(const sayso_statement *statement) {
    sayso_spans first = statement->cue.count ? statement->cue : statement->content;
    return first.count ? first.items[0].byte_start : 0;
}

static void add_reply(finding *self, const sy_trace_hit *claimed, uint32_t position, bool denied) {
    sy_trace_hit hit = {.is = {.relation = SAYSO_RELATION_RESPONSE, .sure = true},
                        .match = claimed->match};
    if (!load_statement(self, (int32_t)position, &hit) ||
        !sy_is_reply(self->claim, &hit.is.row, denied, &hit.is.similarity))
        return;
    uint32_t byte = start_of(&self->stored->statements[position]);
    sayso_span span = self->stored->sentences.items[sy_span_index(self->stored->sentences, byte)];
    hit.struck = sy_is_struck(&self->strikes, self->article,
                              sy_traced_sentence(self->claim->archive, self->article, span));
    take(self, hit, byte);
}

static void add_replies(finding *self, sy_trace_hit claimed) {
    sayso_span after = claimed.match->sentence.span;
    bool denied = false;
    for (uint32_t i = 0, read = 0; i < self->stored->statement_count && read < REPLY_STATEMENTS;
         i++) {
        const sayso_statement *statement = &self->stored->statements[i];
        uint32_t byte = start_of(statement);
        if (byte < after.byte_start || (int32_t)i <= claimed.is.row.statement)
            continue;
        if (byte > after.byte_end + REPLY_BYTES)
            return;
        read++;
        bool same_speaker = statement->speaker == claimed.speaker && claimed.speaker != SAYSO_NONE;
        if (statement->stance != SAYSO_STANCE_ASSERTS && !same_speaker &&
            sy_map_get(&self->taken, key_of(self, (int32_t)i), SAYSO_NONE) == SAYSO_NONE)
            add_reply(self, &claimed, i, denied);
        denied = statement->stance == SAYSO_STANCE_DENIES;
    }
}

/* What follows a denial agrees with it as often as not. */
static bool invites_replies(const sy_trace_hit *hit) {
    return sy_hit_repeats(hit) && hit->is.row.stance != SAYSO_STANCE_DENIES && !hit->struck &&
           !hit->is.figure && sy_hit_is_plain(hit);
}

static int by_article(const void *left, const void *right) {
    const sy_claim_match *a = left, *b = right;
    if (a->sentence.article != b->sentence.article)
        return SY_COMPARE(a->sentence.article, b->sentence.article);
    if (a->certainty != b->certainty)
        return SY_COMPARE(b->certainty, a->certainty);
    return a->chance != b->chance ? SY_COMPARE(b->chance, a->chance) : SY_COMPARE(b->id, a->id);
}

sy_trace_hits sy_find_hits(sy_claim *claim, sy_arena *arena, const sy_query *query, bool *more) {
    sayso_archive *archive = claim->archive;
    finding self = {claim, arena, query, .strikes = sy_load_strikes(archive, query->is.text)};
    sy_claim_matches matches = sy_find_matches(claim, query, &self.strikes);
    *more = matches.more;
    self.fullest = fullest_weight(&matches);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < matches.all.count; i++)
        if (matches.all.items[i].certainty != SY_NO_MATCH)
            matches.all.items[kept++] = matches.all.items[i];
    matches.all.count = kept;
    SY_SORT(matches.all, by_article);
    for (uint32_t next = 0; next < matches.all.count && sy_ok(archive);) {
        self.article = matches.all.items[next].sentence.article;
        self.stored = sy_load_result(archive, self.article, 0);
        uint32_t first_hit = self.hits.count;
        for (; self.stored && next < matches.all.count &&
               matches.all.items[next].sentence.article == self.article;
             next++)
            add_match(&self, &matches.all.items[next]);
        for (uint32_t i = first_hit, end = self.hits.count; self.stored && i < end; i++)
            if (invites_replies(&self.hits.items[i]))
                add_replies(&self, self.hits.items[i]);
        sayso_result_free(self.stored);
    }
    return self.hits;
}
