/* Rules on how claims are attributed: single-source, vague-attribution and loaded-verb. */
#include "check/draft.h"

/* The values of lang/en/check/vague-sources.txt. */
enum { ANYONE = 0, EXPERTS = 1, STUDIES = 2 };

enum { PARAGRAPHS_AHEAD = 2, STATEMENTS_AHEAD = 6 };

static bool is_named(const sy_source *source) {
    return source && source->kind != SAYSO_KIND_ANONYMOUS && source->kind != SAYSO_KIND_GROUP;
}

/* ---- single-source ---- */

/* A body and whoever speaks for it are one source. */
static bool speaks_for(const sy_draft *draft, uint32_t voice, uint32_t body) {
    const sy_ranges *mentions = &draft->document->sources.items[body].mentions;
    const sy_named_party *party =
        mentions->count ? sy_party_at(draft->document, mentions->items[0].token_end - 1) : NULL;
    return party && party->source == (int32_t)body && party->voice == (int32_t)voice;
}

/* A "said" that belongs to no known speaker may be a second source's. */
static bool has_another_voice(sy_draft *draft) {
    const sy_document *document = draft->document;
    bool *known = SY_NEW(&draft->scratch, bool, draft->text->sentences.count);
    for (uint32_t i = 0; known && i < document->statements.count; i++)
        if (document->statements.items[i].speaker != SAYSO_NONE)
            known[draft->tokens[sy_statement_handle(&document->statements.items[i]).token_start]
                      .sentence] = true;
    for (uint32_t at = 0; known && at < draft->text->tokens.count; at++)
        if (!known[draft->tokens[at].sentence] && !draft->tokens[at].quote_depth &&
            sy_among(document, at, " said says told according ") &&
            !sy_among(document, at - 1, " he she "))
            return true;
    return false;
}

static void check_single_source(sy_draft *draft) {
    const sy_document *document = draft->document;
    uint32_t heard[2], count = 0;
    for (uint32_t i = 0; i < document->sources.count; i++) {
        if (draft->speakers[i].informing == SAYSO_NONE)
            continue;
        if (count == 2)
            return;
        heard[count++] = i;
    }
    if (!count || document->result.article.teaser ||
        (count == 2 && !speaks_for(draft, heard[0], heard[1]) &&
         !speaks_for(draft, heard[1], heard[0])))
        return;
    const sy_source *source = &document->sources.items[heard[0]];
    sy_range words =
        sy_statement_handle(&document->statements.items[draft->speakers[heard[0]].informing]);
    uint32_t head = sy_head_noun(draft, words);
    bool several = sy_is_plural(draft, head);
    if (source->kind == SAYSO_KIND_GROUP || (source->kind == SAYSO_KIND_ANONYMOUS && several))
        return;
    if (has_another_voice(draft))
        return;
    bool hidden = draft->speakers[heard[0]].hidden;
    sayso_finding *finding =
        sy_report(draft, SY_RULE_SINGLE_SOURCE, words,
                  "The whole story rests on this one %ssource; look for a second, independent one.",
                  hidden ? "anonymous " : "");
    bool chosen = draft->style && draft->style->chosen[SY_RULE_SINGLE_SOURCE];
    if (finding && hidden && !chosen)
        finding->severity = SAYSO_SEVERITY_WARNING;
}

/* ---- vague-attribution ---- */

static bool is_expert(const sy_draft *draft, sy_range introduction, uint64_t noun) {
    sy_range near = sy_window(draft, introduction.token_end - 1, 8, 14);
    for (uint32_t at = near.token_start; at < near.token_end; at++)
        if (draft->tokens[at].word == noun || sy_noun_in(draft, SY_LEX_EXPERT_NOUNS, at) >= 0)
            return true;
    return false;
}

/* Someone named, and new to the story, is quoted next: an expert, if it is experts who say so. */
static bool is_borne_out(const sy_draft *draft, uint32_t index, uint32_t head, int class) {
    const sy_document *document = draft->document;
    uint32_t end = SY_MIN(index + 1 + STATEMENTS_AHEAD, document->statements.count);
    for (uint32_t i = index + 1; i < end; i++) {
        const sy_statement *next = &document->statements.items[i];
        const sy_source *speaker = sy_speaker_of(draft, next);
        uint32_t start = sy_statement_extent(next).token_start;
        if (draft->tokens[start].paragraph > draft->tokens[head].paragraph + PARAGRAPHS_AHEAD)
            break;
        if (!is_named(speaker) || !sy_informs(next) || next->stance == SAYSO_STANCE_DENIES ||
            !speaker->mentions.count ||
            sy_among(draft->document, sy_window(draft, start, SY_REACH, 0).token_start,
                     " but however yet "))
            continue;
        bool quoted_anew = draft->speakers[next->speaker].informing == (int32_t)i &&
                           next->form != SAYSO_FORM_INDIRECT;
        if (is_expert(draft, speaker->mentions.items[0], sy_singular(draft, head)) ||
            (class == ANYONE && quoted_anew) ||
            (class == STUDIES && speaker->kind != SAYSO_KIND_PERSON))
            return true;
    }
    return false;
}

static bool has_a_name(const sy_draft *draft, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (sy_name_type(draft, at) == SY_ENTITY_PERSON ||
            sy_name_type(draft, at) == SY_ENTITY_ORGANIZATION)
            return true;
    return false;
}

static void check_vague_source(sy_draft *draft, uint32_t index, sy_map *settled) {
    const sy_statement *statement = &draft->document->statements.items[index];
    const sy_source *speaker = sy_speaker_of(draft, statement);
    if (sy_range_empty(statement->source) || sy_range_empty(statement->cue) ||
        (speaker && speaker->kind == SAYSO_KIND_PERSON))
        return;
    uint32_t head = sy_head_noun(draft, statement->source);
    sy_match vague = sy_house_phrase_at(draft, SY_WORDS_VAGUE_SOURCES, head);
    sy_range after = sy_window(draft, head, 0, 8);
    after.token_end = sy_any_among(draft, after, " including like such ")
                          ? after.token_end
                          : SY_MIN(after.token_end, statement->source.token_end);
    if (sy_among(draft->document, head, " sources insiders ") && sy_length(statement->source) > 1)
        return; /* described, and so a matter for the rules on anonymity */
    bool cites = sy_is_spoken(draft, statement) ||
                 !sy_range_empty(sy_first_phrase(draft, SY_LEX_VAGUE_VERBS, statement->cue));
    if (!vague.length || draft->tokens[head].quote_depth || has_a_name(draft, after) ||
        has_a_name(draft, (sy_range){statement->source.token_start, head}) ||
        sy_among(draft->document, statement->source.token_start, " the these those both ") ||
        !cites || sy_is(draft->text, head + 1, "of") ||
        sy_map_get(settled, draft->tokens[head].word, 0))
        return;
    if (is_borne_out(draft, index, head, vague.value)) {
        sy_map_put(&draft->scratch, settled, draft->tokens[head].word, 1);
        return;
    }
    sy_range words = sy_range_join(statement->source, statement->cue);
    bool apart = words.token_end - words.token_start > SY_REACH / 4;
    sy_report(draft, SY_RULE_VAGUE_ATTRIBUTION, apart ? statement->source : words,
              "Nobody is named to bear this out; name %s, or cut it.",
              vague.value == STUDIES ? "one of them" : "someone who says so");
}

/* A sentence that also has a named source, as in "reportedly ..., according to the Courier". */
static bool *sourced_sentences(sy_draft *draft) {
    bool *sourced = SY_NEW(&draft->scratch, bool, draft->text->sentences.count);
    for (uint32_t at = 0; sourced && at < draft->text->tokens.count; at++) {
        const sy_statement *statement = sy_statement_at(draft, at);
        if (statement && is_named(sy_speaker_of(draft, statement)) &&
            sy_is(draft->text, statement->cue.token_start, "according"))
            sourced[draft->tokens[at].sentence] = true;
    }
    return sourced;
}

static void check_vague_phrases(sy_draft *draft) {
    const bool *sourced = sourced_sentences(draft);
    for (uint32_t at = 0; sourced && at < draft->text->tokens.count; at++) {
        sy_match match = sy_house_phrase_at(draft, SY_WORDS_VAGUE_PHRASES, at);
        const sy_statement *statement = sy_statement_at(draft, at);
        if (!match.length || draft->tokens[at].quote_depth || sourced[draft->tokens[at].sentence] ||
            (statement && is_named(sy_speaker_of(draft, statement))))
            continue;
        sy_report(draft, SY_RULE_VAGUE_ATTRIBUTION, (sy_range){at, at + match.length},
                  "This does not say whose word it is; name the source, or cut it.");
        at += match.length - 1;
    }
}

/* ---- loaded-verb ---- */

/* The values of lang/en/check/loaded-verbs.txt. */
static const char *const leanings[] = {
    "takes sides; “said” is neutral",
    "casts doubt on the speaker; “said” is neutral",
    "implies guilt or reluctance; “said” is neutral",
    "declares the other side disproved; “denied” or “rejected” is neutral",
    "vouches for what is said; “said” is neutral",
    "judges the speaker's manner; “said” is neutral"};

static bool is_speech(const sy_draft *draft, const sy_statement *statement, sy_range verb) {
    uint32_t at = verb.token_start;
    sy_range after = sy_window(draft, verb.token_end - 1, 0, 5);
    bool noun = sy_noun_at(draft->document, at) ||
                sy_pos_at(draft->document, at - 1) == SY_POS_DETERMINER ||
                sy_pos_at(draft->document, at - 1) == SY_POS_POSSESSIVE_MARK ||
                sy_pos_at(draft->document, at - 1) == SY_POS_POSSESSIVE_PRONOUN;
    bool another_sense = sy_among(draft->document, after.token_start + 1,
                                  " responsibility victory credit asylum defeat ") ||
                         (sy_any_among(draft, after, " lives life goal goals penalty wickets ") &&
                          !sy_any_among(draft, after, " that the his her their "));
    return !noun && !another_sense && !draft->tokens[at].quote_depth && statement->content.count &&
           !sy_is(draft->text, at - 1, "to") && !sy_is_not(draft, at - 1);
}

static void check_loaded_verb(sy_draft *draft, const sy_statement *statement) {
    sy_range verb = sy_first_house_phrase(draft, SY_WORDS_LOADED_VERBS, statement->cue);
    if (sy_range_empty(verb) || !is_speech(draft, statement, verb))
        return;
    size_t leaning =
        (size_t)sy_house_phrase_at(draft, SY_WORDS_LOADED_VERBS, verb.token_start).value;
    /* In a plea, an admission is a fact. */
    if (leaning == 2 && sy_any_among(draft, sy_window(draft, verb.token_start, SY_REACH, SY_REACH),
                                     " pleaded pled plea pleading charges counts "))
        return;
    sy_report(draft, SY_RULE_LOADED_VERB, verb, "“%s” %s.", sy_draft_words(draft, verb),
              leanings[leaning < SY_COUNT(leanings) ? leaning : 0]);
}

void sy_check_attribution(sy_draft *draft) {
    sy_map settled = {0};
    check_single_source(draft);
    check_vague_phrases(draft);
    for (uint32_t i = 0; i < draft->document->statements.count; i++) {
        check_vague_source(draft, i, &settled);
        check_loaded_verb(draft, &draft->document->statements.items[i]);
    }
}
