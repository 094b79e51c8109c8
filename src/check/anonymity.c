/* Rules on anonymous sources: anonymous-no-reason, anonymous-formula and anonymous-lead. */
#include <string.h>

#include "base/utf8.h"
#include "check/draft.h"

enum { LONGEST_HEADLINE = 400 };

/* ---- Who is hidden ---- */

static sy_range introduction(const sy_draft *draft, uint32_t source) {
    const sy_document *document = draft->document;
    const sy_ranges *mentions = &document->sources.items[source].mentions;
    return mentions->count
               ? mentions->items[0]
               : sy_statement_handle(&document->statements.items[draft->speakers[source].first]);
}

/* "Health officials said" is a body speaking in public; "two senior officials said" is not. */
static bool describes_an_insider(const sy_draft *draft, sy_range words) {
    uint32_t head = sy_head_noun(draft, words);
    sy_range before = {words.token_start, head}, after = sy_window(draft, head, 0, 6);
    if (sy_among(draft->document, head, " source sources insider insiders ") ||
        !sy_range_empty(sy_first_phrase(draft, SY_LEX_INSIDER_PHRASES, after)) ||
        sy_any_among(draft, before, " anonymous unnamed unidentified "))
        return true;
    if (sy_noun_in(draft, SY_LEX_BRIEFERS, head) < 0)
        return false;
    if (!sy_is_plural(draft, head))
        return sy_any_among(draft, before, " a an one another ");
    return sy_any_among(draft, before,
                        " two three four five six seven eight multiple several senior former ");
}

void sy_find_hidden_speakers(sy_draft *draft) {
    const sy_document *document = draft->document;
    for (uint32_t i = 0; i < document->sources.count; i++) {
        if (document->sources.items[i].kind != SAYSO_KIND_ANONYMOUS ||
            draft->speakers[i].informing == SAYSO_NONE)
            continue;
        sy_range words = introduction(draft, i);
        draft->speakers[i].hidden =
            sy_source_is_withheld(document, (int32_t)i) ||
            (!sy_source_is_voice(document, (int32_t)i) && describes_an_insider(draft, words));
    }
}

/* ---- Reasons ---- */

static bool is_spokesperson(const sy_draft *draft, uint32_t source) {
    uint32_t head = sy_head_noun(draft, introduction(draft, source));
    return sy_among(draft->document, head, " spokesman spokeswoman spokesperson spokespeople ");
}

/* The sentence at a token, and the next if it goes on about the same people. */
static sy_range passage_at(const sy_draft *draft, uint32_t at) {
    sy_range range = sy_window(draft, at, SY_REACH, SY_REACH);
    if (sy_among(draft->document, range.token_end, " he she they both all each neither none "))
        range.token_end = sy_window(draft, range.token_end, 0, SY_REACH).token_end;
    return range;
}

static bool gives_a_reason(const sy_draft *draft, sy_range phrase) {
    sy_range passage = passage_at(draft, phrase.token_start);
    sy_range next = sy_window(draft, phrase.token_end - 1, 0, 6);
    next.token_start++;
    return !sy_range_empty(sy_first_phrase(draft, SY_LEX_MOTIVES, passage)) ||
           !sy_range_empty(sy_first_house_phrase(draft, SY_WORDS_FORMULAS, passage)) ||
           sy_any_among(draft, next, " because citing ");
}

static void check_formula(sy_draft *draft, sy_range phrase) {
    sy_range passage = passage_at(draft, phrase.token_start);
    sy_range formula = sy_first_house_phrase(draft, SY_WORDS_FORMULAS, passage);
    if (sy_range_empty(formula))
        return;
    for (uint32_t at = phrase.token_end; at < passage.token_end; at++) {
        sy_match motive = sy_phrase_at(draft->document, SY_LEX_MOTIVES, at);
        if (motive.length && !motive.value && !draft->tokens[at].quote_depth)
            return;
    }
    sy_report(draft, SY_RULE_ANONYMOUS_FORMULA, formula,
              "This stock reason tells readers little; say what the source stands to lose by "
              "being named.");
}

/* Notes the nouns of each sentence that explains a withheld name, since one such sentence often
 * covers several sources: "The officials spoke on condition of anonymity because ...". */
static void read_explanations(sy_draft *draft, sy_map *explained, bool *explained_in) {
    for (uint32_t at = 0; at < draft->text->tokens.count; at++) {
        sy_match match = sy_phrase_at(draft->document, SY_LEX_ANONYMITY_PHRASES, at);
        if (!match.length && sy_among(draft->document, at, " authorized authorised ") &&
            sy_is_not(draft, at - 1) &&
            sy_among(draft->document, at + 2, " speak talk discuss comment brief "))
            match.length = 1;
        sy_range phrase = {at, at + match.length};
        if (!match.length || draft->tokens[at].quote_depth || !gives_a_reason(draft, phrase))
            continue;
        sy_range passage = passage_at(draft, at);
        for (uint32_t noun = passage.token_start; noun < at; noun++)
            if (sy_noun_at(draft->document, noun) && sy_is_plural(draft, noun))
                sy_map_put(&draft->scratch, explained, sy_singular(draft, noun), 1);
        explained_in[draft->tokens[at].sentence] = true;
        check_formula(draft, phrase);
        at = passage.token_end - 1;
    }
}

static bool is_explained(const sy_draft *draft, uint32_t index, const sy_map *explained,
                         const bool *explained_in) {
    const sy_source *source = &draft->document->sources.items[index];
    uint32_t head = sy_head_noun(draft, introduction(draft, index));
    if (source->anonymity_reason || sy_map_get(explained, sy_singular(draft, head), 0))
        return true;
    for (uint32_t i = 0; i < source->mentions.count; i++)
        if (explained_in[draft->tokens[source->mentions.items[i].token_start].sentence])
            return true;
    uint32_t next = draft->tokens[head].sentence + 1;
    return next < draft->text->sentences.count && explained_in[next] &&
           sy_among(draft->document, draft->text->sentences.items[next].token_start,
                    " the he she they both all ");
}

/* Sources who are described alike and not said to have asked for anonymity share one finding. */
static void check_reasons(sy_draft *draft) {
    sy_map explained = {0}, reported = {0};
    bool *explained_in = SY_NEW(&draft->scratch, bool, draft->text->sentences.count);
    if (!explained_in)
        return;
    read_explanations(draft, &explained, explained_in);
    for (uint32_t i = 0; i < draft->document->sources.count; i++) {
        if (!draft->speakers[i].hidden || draft->speakers[i].borrowed ||
            is_spokesperson(draft, i) || is_explained(draft, i, &explained, explained_in))
            continue;
        sy_range words = introduction(draft, i);
        uint64_t noun = sy_singular(draft, sy_head_noun(draft, words));
        if (sy_map_get(&reported, noun, 0) && !sy_source_is_withheld(draft->document, (int32_t)i))
            continue;
        sy_map_put(&draft->scratch, &reported, noun, 1);
        sy_report(draft, SY_RULE_ANONYMOUS_NO_REASON, words,
                  "Readers are not told why this source goes unnamed; give the reason, or the "
                  "name.");
    }
}

/* ---- The top of the story ---- */

static sy_range sourcing_in_headline(const sy_draft *draft, const sy_text *text, sy_range range) {
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_match match = sy_lexicon_match(draft->document->lexicons, SY_LEX_HEADLINE_SOURCES, text,
                                          (sy_range){at, range.token_end});
        bool at_an_end = at == range.token_start || at + match.length == range.token_end;
        if (match.length && (!match.value || at_an_end))
            return (sy_range){at, at + match.length};
    }
    return (sy_range){0};
}

static bool check_headline(sy_draft *draft) {
    static const char message[] = "The headline rests on anonymous sources; get it on the record, "
                                  "or have a senior editor approve them.";
    sy_range words = sourcing_in_headline(draft, draft->text, draft->headline);
    if (!sy_range_empty(words))
        return sy_report(draft, SY_RULE_ANONYMOUS_LEAD, words, message) != NULL;
    const char *title = draft->document->result.article.title;
    size_t size = title ? strlen(title) : 0;
    sy_text text = {0};
    if (!size || size > LONGEST_HEADLINE || sy_utf8_valid_size(title, size) < size ||
        !sy_text_parse(&draft->scratch, title, (uint32_t)size, &text) ||
        sy_range_empty(sourcing_in_headline(draft, &text, (sy_range){0, text.tokens.count})))
        return false;
    sayso_finding *finding = sy_report(draft, SY_RULE_ANONYMOUS_LEAD, (sy_range){0}, message);
    if (finding)
        finding->words = sy_excerpt(draft->kept, title, size, LONGEST_HEADLINE);
    return true;
}

/* A lead that opens with a named source does not rest on an anonymous one who follows. */
static bool check_lead(sy_draft *draft) {
    const sy_document *document = draft->document;
    uint32_t named_in = UINT32_MAX;
    for (uint32_t i = 0; i < document->statements.count; i++) {
        const sy_statement *statement = &document->statements.items[i];
        const sy_source *speaker = sy_speaker_of(draft, statement);
        sy_range words = sy_statement_handle(statement);
        if (!speaker || !sy_informs(statement) || words.token_start < draft->lead.token_start)
            continue;
        if (words.token_start >= draft->lead.token_end ||
            draft->tokens[words.token_start].sentence > named_in)
            break;
        if (draft->speakers[statement->speaker].hidden &&
            !is_spokesperson(draft, (uint32_t)statement->speaker))
            return sy_report(draft, SY_RULE_ANONYMOUS_LEAD, words,
                             "The story opens on an anonymous source; get it on the record, or "
                             "have a senior editor approve the source.") != NULL;
        if (speaker->kind == SAYSO_KIND_PERSON)
            named_in = draft->tokens[words.token_start].sentence;
    }
    return false;
}

void sy_check_anonymity(sy_draft *draft) {
    check_reasons(draft);
    if (!check_lead(draft))
        check_headline(draft);
}
