/* Rules on anonymous sources: anonymous-no-reason, anonymous-formula and anonymous-lead. */
#include <string.h>

#include "analyze/entities/entities.h"
#include "base/utf8.h"
#include "check/draft.h"
#include "text/excerpt.h"

enum { LONGEST_TITLE = 400, STATEMENTS_AHEAD = 2 };

/* ---- Who is hidden ---- */

/* The two have one employer, or one sector where the lead opens on the official. */
static bool is_alike(const sy_source *official, const sy_statement *said, const sy_source *named) {
    bool opens = sy_statement_extent(said).token_start == said->source.token_start;
    return (opens && named->sector == official->sector) ||
           (named->organization && official->organization &&
            strstr(named->organization, official->organization));
}

/* "A top adviser warned ...", and then the adviser by name. A plain "official" is held back only if
 * the one who is named has the same line of work. This only keeps the rules quiet, and links
 * nobody. */
static bool is_held_back(const sy_draft *draft, const sy_source *source,
                         const sy_speaker *speaker) {
    const sy_document *document = draft->document;
    if (!sy_holds(draft->lead, speaker->head) || source->mentions.count > 1 ||
        (speaker->head > speaker->first->cue.token_start &&
         !sy_fits(document, SY_HIDDEN_FORMER, speaker->head)) ||
        !sy_fits(draft->document, SY_HIDDEN_HELD_BACK, speaker->head))
        return false;
    bool plain = sy_fits(document, SY_HIDDEN_PLAIN_OFFICIAL, speaker->head);
    uint32_t next = (uint32_t)(speaker->first - document->statements.items) + 1;
    for (uint32_t i = next; i < SY_MIN(next + STATEMENTS_AHEAD, document->statements.count); i++) {
        const sy_source *named = sy_source_at(draft, document->statements.items[i].speaker);
        if (named && named->kind == SAYSO_KIND_PERSON && named->mentions.count &&
            named->mentions.items[0].token_start >= draft->lead.token_end &&
            (!plain || is_alike(source, speaker->first, named)))
            return true;
    }
    return false;
}

static bool is_briefing(const sy_draft *draft, const sy_source *source, const sy_speaker *speaker) {
    return sy_fits(draft->document, SY_HIDDEN_BRIEFER, speaker->head) &&
           (source->anonymity == SAYSO_ANONYMITY_INSIDER ||
            sy_fits(draft->document, SY_HIDDEN_SINGLED_OUT, speaker->head)) &&
           (speaker->first->form == SAYSO_FORM_DIRECT ||
            sy_contains(draft, SY_HIDDEN_BRIEFING, speaker->first->cue)) &&
           !sy_contains(draft, SY_HIDDEN_IN_PUBLIC, sy_near(draft, speaker->head)) &&
           !sy_contains(draft, SY_HIDDEN_NO_COMMENT, sy_near(draft, speaker->head)) &&
           !is_held_back(draft, source, speaker);
}

static bool is_hidden(const sy_draft *draft, const sy_source *source, const sy_speaker *speaker) {
    if (source->kind != SAYSO_KIND_ANONYMOUS)
        return sy_fits(draft->document, SY_HIDDEN_CIRCLE, speaker->head);
    return !sy_fits(draft->document, SY_HIDDEN_SPOKESPERSON, speaker->head) &&
           (source->anonymity == SAYSO_ANONYMITY_GRANTED ||
            sy_fits(draft->document, SY_HIDDEN_INSIDER, speaker->head) ||
            is_briefing(draft, source, speaker));
}

void sy_find_hidden_speakers(sy_draft *draft) {
    for (uint32_t i = 0; i < draft->document->sources.count; i++) {
        sy_speaker *speaker = &draft->speakers[i];
        speaker->hidden =
            speaker->first && is_hidden(draft, &draft->document->sources.items[i], speaker);
    }
}

static sy_range description_of(const sy_draft *draft, const sy_speaker *speaker) {
    return sy_noun_phrase_of(draft->tree, speaker->head).range;
}

/* ---- Reasons ---- */

/* The sentence at a token, and the next if it goes on about the same people. */
static sy_range passage_at(const sy_draft *draft, uint32_t at) {
    sy_range range = sy_near(draft, at);
    if (sy_fits(draft->document, SY_HIDDEN_SAME_PEOPLE, range.token_end))
        range.token_end = sy_near(draft, range.token_end).token_end;
    return range;
}

/* "To protect sales" may be a part of what the source reveals. */
static bool is_news(const sy_draft *draft, sy_range withheld, uint32_t at) {
    const sy_statement *statement = draft->content_of[at];
    for (uint32_t i = 0; statement && i < statement->content.count; i++) {
        sy_range content = statement->content.items[i];
        if (sy_holds(content, at) && !sy_holds(content, withheld.token_start))
            return content.token_start < at &&
                   !sy_fits(draft->document, SY_HIDDEN_OF_THEMSELVES, content.token_start);
    }
    return false;
}

static bool has_motive(const sy_draft *draft, int motives, sy_range withheld, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++)
        if (sy_fits(draft->document, motives, at) && !is_news(draft, withheld, at))
            return true;
    return false;
}

/* Reports the reason if it is only a formula. */
static bool weigh_reason(sy_draft *draft, sy_range withheld, sy_range passage) {
    sy_range formula = sy_find_in_style(draft, SY_HIDDEN_FORMULA, SY_WORDS_FORMULAS, passage);
    bool at_stake = has_motive(draft, SY_HIDDEN_STAKE, withheld, passage);
    if (!sy_range_empty(formula) && !at_stake)
        sy_report(draft, SY_RULE_ANONYMOUS_FORMULA, formula,
                  "This stock reason tells readers little; say what the source stands to lose by "
                  "being named.");
    return at_stake || !sy_range_empty(formula) ||
           has_motive(draft, SY_HIDDEN_PURPOSE, withheld, passage) ||
           sy_fits(draft->document, SY_HIDDEN_REASON_FOLLOWS, withheld.token_end);
}

/* The sentences that explain a withheld name, and their plural nouns, since one often covers
 * several sources: "The officials spoke on condition of anonymity because ...". */
typedef struct {
    bool *sentences;
    sy_map nouns;
} explanations;

static void read_explanations(sy_draft *draft, explanations *given) {
    for (uint32_t at = 0; at < draft->tree->count; at++) {
        const sy_withholding *said = sy_withholding_in(draft->document, (sy_range){at, at + 1});
        sy_range withheld =
            said ? said->words : sy_find(draft, SY_HIDDEN_NOT_AUTHORIZED, (sy_range){at, at + 1});
        if (sy_range_empty(withheld) || !weigh_reason(draft, withheld, passage_at(draft, at)))
            continue;
        sy_range passage = passage_at(draft, at);
        for (uint32_t noun = passage.token_start; noun < at; noun++)
            if (sy_pos(draft->tree, noun) == SY_POS_PLURAL_NOUN)
                sy_map_put(&draft->scratch, &given->nouns, sy_lemma(draft->tree, noun), true);
        given->sentences[draft->tokens[at].sentence] = true;
        at = passage.token_end - 1;
    }
}

static bool is_explained(const sy_draft *draft, const sy_source *source, uint32_t head,
                         const explanations *given) {
    if (source->anonymity_reason || sy_fits(draft->document, SY_HIDDEN_WITH_A_MOTIVE, head) ||
        sy_map_get(&given->nouns, sy_lemma(draft->tree, head), false))
        return true;
    for (uint32_t i = 0; i < source->mentions.count; i++)
        if (given->sentences[draft->tokens[source->mentions.items[i].token_start].sentence])
            return true;
    uint32_t next = draft->tokens[head].sentence + 1;
    return next < draft->text->sentences.count && given->sentences[next] &&
           sy_fits(draft->document, SY_HIDDEN_KNOWN_PEOPLE,
                   draft->text->sentences.items[next].token_start);
}

/* The same for descriptions that differ only in their small words. */
static uint64_t wording_of(const sy_draft *draft, uint32_t head) {
    uint64_t key = sy_lemma(draft->tree, head);
    for (uint32_t at = sy_noun_phrase_of(draft->tree, head).core.token_start; at < head; at++)
        key = sy_is_noun(draft->tree, at) ? sy_hash_join(key, sy_lemma(draft->tree, at)) : key;
    return key;
}

/* Sources who are described alike and not said to have asked for anonymity share one finding. A
 * headline has no room for a reason, and its sources come again in the story. */
static void check_reasons(sy_draft *draft) {
    explanations given = {SY_NEW(&draft->scratch, bool, draft->text->sentences.count)};
    sy_map reported = {0};
    if (!given.sentences)
        return;
    read_explanations(draft, &given);
    for (uint32_t i = 0; i < draft->document->sources.count; i++) {
        const sy_source *source = &draft->document->sources.items[i];
        const sy_speaker *speaker = &draft->speakers[i];
        if (!speaker->hidden || sy_outlet_of(draft, speaker->first) ||
            sy_fits(draft->document, SY_HIDDEN_BY_OTHERS, speaker->head) ||
            (sy_fits(draft->document, SY_HIDDEN_WHOLE_CLASS, speaker->head) &&
             !sy_holds(draft->lead, speaker->head)) ||
            (sy_holds(draft->headline, speaker->head) && source->mentions.count < 2) ||
            is_explained(draft, source, speaker->head, &given))
            continue;
        uint64_t wording = wording_of(draft, speaker->head);
        bool met_before = sy_map_get(&reported, wording, false) ||
                          sy_noun_phrase_of(draft->tree, speaker->head).determiner == SY_DEFINITE;
        if (met_before && source->anonymity != SAYSO_ANONYMITY_GRANTED)
            continue;
        sy_map_put(&draft->scratch, &reported, wording, true);
        sy_map_put(&draft->scratch, &reported, sy_lemma(draft->tree, speaker->head), true);
        sy_report(
            draft, SY_RULE_ANONYMOUS_NO_REASON, description_of(draft, speaker),
            "Readers are not told why this source goes unnamed; give the reason, or the name.");
    }
}

/* ---- The top of the story ---- */

static sy_match headline_word(const sy_text *text, uint32_t at, uint32_t end, int feature) {
    sy_match match = sy_lookup_phrase(SY_LEX_HEADLINE_WORDS, text, (sy_range){at, end});
    return match.value & feature ? match : (sy_match){0};
}

/* "Sources say ...", "Sources: ..." and "..., say sources". */
static sy_range sourcing_in(const sy_text *text, sy_range range) {
    uint32_t end = range.token_end;
    for (uint32_t at = range.token_start; at < end; at++) {
        uint32_t source = at + headline_word(text, at, end, SY_HEADLINE_WORDS_CITES).length;
        uint32_t after = source + headline_word(text, source, end, SY_HEADLINE_WORDS_SOURCE).length;
        uint32_t last = after + headline_word(text, after, end, SY_HEADLINE_WORDS_CITES).length;
        if (after > source && (last > after || (source > at && after == end)))
            return (sy_range){at, last};
    }
    return (sy_range){0};
}

static void check_headline(sy_draft *draft) {
    static const char message[] = "The headline rests on anonymous sources; get it on the record, "
                                  "or have a senior editor approve them.";
    sy_range words = sourcing_in(draft->text, draft->headline);
    if (!sy_range_empty(words)) {
        sy_report(draft, SY_RULE_ANONYMOUS_LEAD, words, message);
        return;
    }
    const char *title = draft->document->result.article.title;
    size_t size = title ? strlen(title) : 0;
    sy_text text = {0};
    if (!size || size > LONGEST_TITLE || sy_utf8_valid_size(title, size) < size ||
        !sy_text_parse(&draft->scratch, title, (uint32_t)size, &text) ||
        sy_range_empty(sourcing_in(&text, (sy_range){0, text.tokens.count})))
        return;
    sayso_finding *finding = sy_report(draft, SY_RULE_ANONYMOUS_LEAD, (sy_range){0}, message);
    if (finding)
        finding->words = sy_excerpt_of(&draft->kept, title, size, LONGEST_TITLE);
}

/* Not so someone under a changed name, who is the story's subject, or officials who "reaffirmed"
 * something in the open and are anonymous only further down. */
static bool reads_as_anonymous(const sy_draft *draft, const sy_statement *statement,
                               uint32_t head) {
    return sy_entity_type_at(draft->document, head) != SY_ENTITY_PERSON &&
           (sy_contains(draft, SY_HIDDEN_BRIEFING, statement->cue) ||
            sy_fits(draft->document, SY_HIDDEN_INSIDER, head) ||
            sy_withholding_in(draft->document, draft->lead));
}

/* A lead that opens with a named source does not rest on an anonymous one who follows. */
static sy_range anonymous_lead(const sy_draft *draft) {
    uint32_t named_in = UINT32_MAX;
    for (uint32_t i = 0; i < draft->document->statements.count; i++) {
        const sy_statement *statement = &draft->document->statements.items[i];
        const sy_source *source = sy_source_at(draft, statement->speaker);
        uint32_t start = sy_statement_handle(statement).token_start;
        if (!source || !sy_informs(statement) || !sy_holds(draft->lead, start) ||
            draft->tokens[start].sentence > named_in)
            continue;
        const sy_speaker *speaker = &draft->speakers[statement->speaker];
        if (speaker->hidden && sy_holds(draft->lead, speaker->head) &&
            reads_as_anonymous(draft, statement, speaker->head))
            return description_of(draft, speaker);
        if (source->kind == SAYSO_KIND_PERSON)
            named_in = draft->tokens[start].sentence;
    }
    return sy_find(draft, SY_HIDDEN_LEARNT_FROM, draft->lead);
}

void sy_check_anonymity(sy_draft *draft) {
    check_reasons(draft);
    sy_range lead = anonymous_lead(draft);
    if (sy_range_empty(lead))
        check_headline(draft);
    else
        sy_report(draft, SY_RULE_ANONYMOUS_LEAD, lead,
                  "The story opens on an anonymous source; get it on the record, or have a senior "
                  "editor approve the source.");
}
