/* Rules on how claims are attributed: single-source, vague-attribution and loaded-verb. */
#include "check/draft.h"

enum { PARAGRAPHS_AHEAD = 2, SENTENCES_AHEAD = 8, LONGEST_ATTRIBUTION = 15 };

static bool is_named(const sy_draft *draft, const sy_statement *statement) {
    const sy_source *source = statement ? sy_source_at(draft, statement->speaker) : NULL;
    return source && source->kind != SAYSO_KIND_ANONYMOUS && source->kind != SAYSO_KIND_GROUP;
}

/* ---- single-source ---- */

/* A body and whoever speaks for it are one source. */
static bool speaks_for(const sy_draft *draft, uint32_t voice, uint32_t body) {
    const sy_party *party = sy_party_at(draft->document, draft->speakers[body].head);
    return party && party->source == (int32_t)body && party->voice == (int32_t)voice;
}

/* A "said" that belongs to no known speaker may be a second source's. */
static bool has_another_voice(const sy_draft *draft) {
    for (uint32_t i = 0; i < draft->text->sentences.count; i++)
        if ((!draft->cited_in[i] || draft->cited_in[i]->speaker == SAYSO_NONE) &&
            sy_contains(draft, SY_ATTRIBUTION_OTHER_VOICE, draft->text->sentences.items[i]))
            return true;
    return false;
}

/* Whoever is heard only through another source is no second one. */
static bool is_heard_directly(const sy_draft *draft, uint32_t source) {
    const sy_statement *first = draft->speakers[source].first;
    return first && (first->via == SAYSO_NONE || !draft->speakers[first->via].first ||
                     draft->document->sources.items[source].mentions.count > 1);
}

/* A column or an analysis may cite one source in passing, and rest on none. */
static bool is_mostly_sourced(const sy_draft *draft) {
    enum { LEAST_PERCENT = 25 };
    uint64_t sourced = 0;
    for (uint32_t at = 0; at < draft->tree->count; at++)
        sourced += draft->content_of[at] != NULL;
    return sy_is_brief(draft) || sourced * 100 >= (uint64_t)draft->tree->count * LEAST_PERCENT;
}

static void check_single_source(sy_draft *draft) {
    const sy_document *document = draft->document;
    uint32_t heard[2], count = 0;
    for (uint32_t i = 0; i < document->sources.count; i++) {
        if (!is_heard_directly(draft, i))
            continue;
        if (count == 2)
            return;
        heard[count++] = i;
    }
    if (!count || document->result.article.teaser ||
        (count == 2 && !speaks_for(draft, heard[0], heard[1]) &&
         !speaks_for(draft, heard[1], heard[0])))
        return;
    const sy_speaker *speaker = &draft->speakers[heard[0]];
    sayso_kind kind = document->sources.items[heard[0]].kind;
    if (kind == SAYSO_KIND_GROUP || has_another_voice(draft) || !is_mostly_sourced(draft) ||
        (kind == SAYSO_KIND_ANONYMOUS && sy_noun_phrase_of(draft->tree, speaker->head).plural))
        return;
    sayso_finding *finding =
        sy_report(draft, SY_RULE_SINGLE_SOURCE, sy_statement_handle(speaker->first),
                  "The whole story rests on this one %ssource; look for a second, independent one.",
                  speaker->hidden ? "anonymous " : "");
    bool chosen = draft->style && draft->style->chosen[SY_RULE_SINGLE_SOURCE];
    if (finding && speaker->hidden && !chosen)
        finding->severity = SAYSO_SEVERITY_WARNING;
}

/* ---- vague-attribution ---- */

/* Whether the sentences of two tokens have a noun in common. */
static bool share_a_noun(const sy_draft *draft, uint32_t one, uint32_t other) {
    sy_range first = sy_near(draft, one), second = sy_near(draft, other);
    for (uint32_t a = first.token_start; a < first.token_end; a++)
        for (uint32_t b = second.token_start; sy_is_noun(draft->tree, a) && b < second.token_end;
             b++)
            if (sy_lemma(draft->tree, a) == sy_lemma(draft->tree, b))
                return true;
    return false;
}

/* A short story turns to another matter with each paragraph, unless that brings in a new voice. */
static bool keeps_to_the_point(const sy_draft *draft, const sy_statement *next, uint32_t noun,
                               int class) {
    uint32_t at = sy_statement_handle(next).token_start;
    uint32_t paragraphs = draft->tokens[at].paragraph - draft->tokens[noun].paragraph;
    return !sy_is_simple(draft) || !paragraphs || share_a_noun(draft, noun, at) ||
           (paragraphs == 1 && !(class & SY_VAGUE_SOURCES_STUDIES) &&
            draft->speakers[next->speaker].first == next &&
            sy_source_at(draft, next->speaker)->kind == SAYSO_KIND_PERSON &&
            next->form != SAYSO_FORM_INDIRECT);
}

static bool bears_out(const sy_draft *draft, const sy_statement *next, uint32_t noun, int class) {
    const sy_source *source = sy_source_at(draft, next->speaker);
    const sy_speaker *speaker = &draft->speakers[next->speaker];
    sy_range near = sy_around(draft->document, speaker->head, LONGEST_ATTRIBUTION);
    for (uint32_t at = near.token_start; at < near.token_end; at++)
        if (at != noun && sy_lemma(draft->tree, at) == sy_lemma(draft->tree, noun))
            return true;
    if (class & SY_VAGUE_SOURCES_STUDIES && source->kind == SAYSO_KIND_DOCUMENT)
        return true;
    return class ? source->sector == SAYSO_SECTOR_EXPERT ||
                       sy_contains(draft, SY_ATTRIBUTION_EXPERT, next->source) ||
                       sy_contains(draft, SY_ATTRIBUTION_EXPERT, source->party->role)
                 : speaker->first == next && next->form != SAYSO_FORM_INDIRECT;
}

/* Someone named is heard next: an expert, if it is experts who say so. */
static bool is_borne_out(const sy_draft *draft, uint32_t noun, int class) {
    uint32_t first = draft->tokens[noun].sentence;
    for (uint32_t i = first; i < SY_MIN(first + SENTENCES_AHEAD, draft->text->sentences.count);
         i++) {
        const sy_statement *next = draft->cited_in[i];
        uint32_t start = draft->text->sentences.items[i].token_start;
        if (draft->tokens[start].paragraph > draft->tokens[noun].paragraph + PARAGRAPHS_AHEAD)
            break;
        if (is_named(draft, next) && sy_informs(next) && next->stance != SAYSO_STANCE_DENIES &&
            !sy_holds(next->source, noun) &&
            !sy_fits(draft->document, SY_ATTRIBUTION_CONTRAST, start) &&
            bears_out(draft, next, noun, class) && keeps_to_the_point(draft, next, noun, class))
            return true;
    }
    return false;
}

/* Any class that the sector's classifier takes for experts or campaigners: "hydrologists say". A
 * rare one that opens a sentence is taken for a name, and has no sector. Other classes are vague
 * in a short story if they are a trade or are said to believe a thing, unless they are the
 * authorities. */
static bool is_profession(const sy_draft *draft, uint32_t noun) {
    const sy_party *party = sy_party_meant(draft->document, noun);
    const sy_source *source = party ? sy_source_at(draft, party->source) : NULL;
    if (!source || !sy_fits(draft->document, SY_ATTRIBUTION_PROFESSION, noun))
        return false;
    sayso_sector sector = source->sector;
    if (sector == SAYSO_SECTOR_EXPERT || sector == SAYSO_SECTOR_ADVOCACY ||
        (source->kind == SAYSO_KIND_PERSON && party->uses <= 1))
        return true;
    return sector != SAYSO_SECTOR_JUSTICE && sector != SAYSO_SECTOR_GOVERNMENT &&
           sy_is_simple(draft) &&
           ((sector == SAYSO_SECTOR_BUSINESS && !sy_named(party)) ||
            sy_fits(draft->document, SY_ATTRIBUTION_MIND_READ, noun));
}

static void check_vague_source(sy_draft *draft, uint32_t noun, sy_map *settled) {
    sy_match vague = sy_house_entry(draft, SY_LEX_VAGUE_SOURCES, SY_WORDS_VAGUE_SOURCES, noun);
    if (!vague.length && sy_fits(draft->document, SY_ATTRIBUTION_STUDY, noun))
        vague = (sy_match){1, SY_VAGUE_SOURCES_STUDIES};
    if (!vague.length && sy_fits(draft->document, SY_ATTRIBUTION_CROWD, noun))
        vague.length = 1;
    if (!vague.length && is_profession(draft, noun))
        vague = (sy_match){1, SY_VAGUE_SOURCES_EXPERTS};
    sy_hit hit;
    uint64_t lemma = sy_lemma(draft->tree, noun);
    if (!vague.length || !sy_match_at(draft->tree, SY_ATTRIBUTION_CITED, noun, &hit) ||
        is_named(draft, draft->content_of[noun]) || sy_map_get(settled, lemma, false))
        return;
    sy_range phrase = sy_noun_phrase_of(draft->tree, noun).range;
    if (sy_length(phrase) > 1 && sy_fits(draft->document, SY_HIDDEN_INSIDER, noun))
        return; /* described, and so a matter for the rules on anonymity */
    if (is_borne_out(draft, noun, vague.value)) {
        sy_map_put(&draft->scratch, settled, lemma, true);
        return;
    }
    sy_range words = sy_range_join(phrase, hit.captures[SY_ATTRIBUTION_VERB]);
    sy_report(draft, SY_RULE_VAGUE_ATTRIBUTION,
              sy_length(words) > LONGEST_ATTRIBUTION ? phrase : words,
              "Nobody is named to bear this out; name %s, or cut it.",
              vague.value & SY_VAGUE_SOURCES_STUDIES ? "the study" : "someone who says so");
}

static void check_vague_phrases(sy_draft *draft) {
    for (sy_range rest = {0, draft->tree->count};;) {
        sy_range words =
            sy_find_in_style(draft, SY_ATTRIBUTION_VAGUE_PHRASE, SY_WORDS_VAGUE_PHRASES, rest);
        if (sy_range_empty(words))
            return;
        if (!draft->tokens[words.token_start].quote_depth &&
            !is_named(draft, draft->content_of[words.token_end - 1]))
            sy_report(draft, SY_RULE_VAGUE_ATTRIBUTION, words,
                      "This does not say whose word it is; name the source, or cut it.");
        rest.token_start = words.token_end;
    }
}

/* ---- loaded-verb ---- */

static const char *leaning_of(int features) {
    switch (features) {
    case SY_LOADED_VERBS_DOUBT:
        return "casts doubt on the speaker; “said” is neutral";
    case SY_LOADED_VERBS_GUILT:
        return "implies guilt or reluctance; “said” is neutral";
    case SY_LOADED_VERBS_VICTORY:
        return "declares the other side disproved; “denied” or “rejected” is neutral";
    case SY_LOADED_VERBS_TRUTH:
        return "vouches for what is said; “said” is neutral";
    case SY_LOADED_VERBS_MANNER:
        return "judges the speaker's manner; “said” is neutral";
    default:
        return "takes sides; “said” is neutral";
    }
}

static void check_loaded_verb(sy_draft *draft, const sy_statement *statement) {
    for (uint32_t at = statement->cue.token_start; at < statement->cue.token_end; at++) {
        sy_match verb = sy_house_entry(draft, SY_LEX_LOADED_VERBS, SY_WORDS_LOADED_VERBS, at);
        /* In a plea, an admission is a fact. */
        if (!verb.length || sy_fits(draft->document, SY_ATTRIBUTION_OTHER_SENSE, at) ||
            (verb.value & SY_LOADED_VERBS_GUILT &&
             sy_contains(draft, SY_ATTRIBUTION_PLEA, sy_near(draft, at))))
            continue;
        sy_range words = {at, at + verb.length};
        sy_report(draft, SY_RULE_LOADED_VERB, words, "“%s” %s.",
                  sy_draft_words(draft, words, SY_FEW_WORDS), leaning_of(verb.value));
        return;
    }
}

void sy_check_attribution(sy_draft *draft) {
    sy_map settled = {0};
    check_single_source(draft);
    check_vague_phrases(draft);
    for (uint32_t at = 0; at < draft->tree->count; at++)
        check_vague_source(draft, at, &settled);
    for (uint32_t i = 0; i < draft->document->statements.count; i++) {
        const sy_statement *statement = &draft->document->statements.items[i];
        if (statement->mode != SAYSO_MODE_UNSAID && statement->content.count)
            check_loaded_verb(draft, statement);
    }
}
