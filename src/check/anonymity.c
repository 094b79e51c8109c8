/* Rules on anonymous sources: anonymous-no-reason, anonymous-formula and anonymous-lead. */
#include <string.h>

#include "base/utf8.h"
#include "check/draft.h"

enum { LONGEST_HEADLINE = 400 };

static const char ADJECTIVES[] = " anonymous unnamed unidentified ";

/* ---- Who is hidden ---- */

static sy_range introduction(const sy_draft *draft, uint32_t source) {
    const sy_document *document = draft->document;
    const sy_ranges *mentions = &document->sources.items[source].mentions;
    sy_range words =
        sy_statement_handle(&document->statements.items[draft->speakers[source].informing]);
    return mentions->count && mentions->items[0].token_start < words.token_start
               ? mentions->items[0]
               : words;
}

/* "Another Democrat, Senator Ana Ruiz," has a name, whatever the analysis made of it. */
static bool is_named_after_all(const sy_draft *draft, sy_range words) {
    uint32_t head = sy_head_noun(draft, words);
    if (sy_name_type(draft, head) == SY_ENTITY_PERSON)
        return true;
    uint32_t at = head + 2;
    while (at < head + 6 && sy_pos_at(draft->document, at) == SY_POS_PROPER_NOUN &&
           sy_name_type(draft, at) != SY_ENTITY_PERSON)
        at++;
    return sy_is(draft->text, head + 1, ",") && sy_name_type(draft, at) == SY_ENTITY_PERSON;
}

/* "Health officials said" is a body speaking in public; "two senior officials said" is not. */
static bool describes_an_insider(const sy_draft *draft, sy_range words,
                                 const sy_statement *spoken) {
    sy_range cue = spoken->cue;
    uint32_t head = sy_head_noun(draft, words);
    sy_range before = {words.token_start, head}, after = sy_window(draft, head, 0, 6);
    if (sy_among(draft->document, head, " source sources insider insiders ") ||
        !sy_range_empty(sy_first_phrase(draft, SY_LEX_INSIDER_PHRASES, after)) ||
        sy_any_among(draft, before, ADJECTIVES))
        return true;
    /* Those who announce, deny or call for things do so in public. */
    bool briefs =
        sy_length(cue) <= 4 &&
        sy_pos_at(draft->document, spoken->source.token_start) != SY_POS_PRONOUN &&
        sy_any_among(draft, cue,
                     " said say says told tell tells added according confirmed described called ");
    if (!briefs || sy_noun_in(draft, SY_LEX_BRIEFERS, head) < 0 ||
        sy_is(draft->text, head + 1, "who") || sy_possessive_at(draft->document, head + 1))
        return false;
    if (!sy_is_plural(draft, head))
        return sy_any_among(draft, before, " a an one another ");
    return sy_any_among(draft, before,
                        " two three four five six seven eight multiple several senior former ");
}

/* A lead may hold a name back for a paragraph: "A top adviser warned ...", then the adviser. This
 * only keeps the rules quiet, and links nobody. */
static bool is_a_teaser(const sy_draft *draft, uint32_t source, sy_range words) {
    const sy_document *document = draft->document;
    uint32_t head = sy_head_noun(draft, words),
             next = (uint32_t)draft->speakers[source].informing + 1;
    if (!sy_holds(draft->lead, head) || words.token_end - head > 4 ||
        sy_among(document, head, " source sources insider insiders person people ") ||
        sy_any_among(draft, words, " senior familiar anonymous unnamed ") ||
        document->sources.items[source].mentions.count > 1)
        return false;
    for (uint32_t i = next; i < SY_MIN(next + 2, document->statements.count); i++) {
        const sy_source *speaker = sy_speaker_of(draft, &document->statements.items[i]);
        if (speaker && speaker->kind == SAYSO_KIND_PERSON && speaker->mentions.count &&
            speaker->mentions.items[0].token_start >= draft->lead.token_end &&
            words.token_start < document->statements.items[next - 1].cue.token_start &&
            (sy_is(draft->text, words.token_start + 1, "top") ||
             !sy_is(draft->text, head, "official")))
            return true;
    }
    return false;
}

/* "..., who asked not to be named, said" needs no model to be understood. */
static void find_unplaced(sy_draft *draft) {
    const sy_document *document = draft->document;
    bool *placed = SY_NEW(&draft->scratch, bool, draft->text->sentences.count + 1);
    for (uint32_t i = 0; placed && i < document->sources.count; i++) {
        const sy_source *source = &document->sources.items[i];
        for (uint32_t k = 0; k < source->mentions.count; k++) {
            uint32_t sentence = draft->tokens[source->mentions.items[k].token_start].sentence;
            bool known = draft->speakers[i].hidden;
            placed[sentence] |= known;
            placed[sentence + 1] |= known;
        }
    }
    for (uint32_t at = 0; placed && at < draft->text->tokens.count; at++) {
        sy_match match = sy_phrase_at(document, SY_LEX_ANONYMITY_PHRASES, at);
        if (!match.length || placed[draft->tokens[at].sentence] || draft->tokens[at].quote_depth ||
            (sy_among(document, at, ADJECTIVES) && !sy_is(draft->text, at - 1, "remain")))
            continue;
        sy_range sentence = sy_window(draft, at, SY_REACH, SY_REACH),
                 before = sy_window(draft, at, 6, 0);
        if (!sy_any_among(draft, before, " who speaking asking ") ||
            sy_any_among(draft, sentence, " spokesman spokeswoman spokesperson ") ||
            !sy_any_among(draft, sentence, " said says told added called described according "))
            continue;
        placed[draft->tokens[at].sentence] = true;
        SY_PUSH(&draft->scratch, draft->unplaced, (sy_range){at, at + match.length});
    }
}

void sy_find_hidden_speakers(sy_draft *draft) {
    const sy_document *document = draft->document;
    for (uint32_t i = 0; i < document->sources.count; i++) {
        if (document->sources.items[i].kind != SAYSO_KIND_ANONYMOUS ||
            draft->speakers[i].informing == SAYSO_NONE)
            continue;
        sy_range words = introduction(draft, i);
        bool speaks = draft->speakers[i].spoken != SAYSO_NONE;
        bool asked = sy_source_is_withheld(document, (int32_t)i) &&
                     (speaks || !sy_any_among(draft, words, ADJECTIVES));
        draft->speakers[i].hidden =
            asked || (speaks && !sy_source_is_voice(document, (int32_t)i) &&
                      describes_an_insider(
                          draft, words, &document->statements.items[draft->speakers[i].spoken]) &&
                      !is_named_after_all(draft, words) && !is_a_teaser(draft, i, words));
    }
    find_unplaced(draft);
}

/* A source's words without the clauses that trail them. */
static sy_range description_in(const sy_draft *draft, sy_range words) {
    for (uint32_t at = sy_head_noun(draft, words) + 1; at < words.token_end; at++)
        if (sy_is(draft->text, at, ","))
            words.token_end = at;
    return words;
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

/* "to protect sales" may be part of what the source reveals. Only what they say of themselves, as
 * in "saying she feared the sack", can be their reason. */
static bool is_part_of_news(const sy_draft *draft, sy_range phrase, uint32_t at) {
    const sy_statement *statement = sy_statement_at(draft, at);
    for (uint32_t i = 0; statement && i < statement->content.count; i++) {
        sy_range content = statement->content.items[i];
        if (!sy_holds(content, at) || sy_holds(content, phrase.token_start))
            continue;
        uint32_t first = content.token_start;
        first += !sy_wordlike_at(draft->document, first) || sy_is(draft->text, first, "that");
        return first < at &&
               !sy_among(draft->document, first,
                         " he she they i we his her their my our it doing speaking being because ");
    }
    return false;
}

/* Whether a range holds a motive for hiding; if `strong`, one that outweighs a formula. */
static bool has_motive(const sy_draft *draft, sy_range phrase, sy_range range, bool strong) {
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        sy_match motive = sy_phrase_at(draft->document, SY_LEX_MOTIVES, at);
        if (motive.length && !is_part_of_news(draft, phrase, at) &&
            !(strong && (motive.value || draft->tokens[at].quote_depth)))
            return true;
    }
    return false;
}

static bool gives_a_reason(const sy_draft *draft, sy_range phrase) {
    sy_range passage = passage_at(draft, phrase.token_start);
    sy_range next = sy_window(draft, phrase.token_end - 1, 0, 6);
    next.token_start++;
    return has_motive(draft, phrase, passage, false) ||
           !sy_range_empty(sy_first_house_phrase(draft, SY_WORDS_FORMULAS, passage)) ||
           sy_any_among(draft, next, " because citing ") ||
           (sy_among(draft->document, phrase.token_end, " as since given ") &&
            !sy_among(draft->document, phrase.token_end - 1, " only identified "));
}

static void check_formula(sy_draft *draft, sy_range phrase) {
    sy_range passage = passage_at(draft, phrase.token_start);
    sy_range formula = sy_first_house_phrase(draft, SY_WORDS_FORMULAS, passage);
    if (sy_range_empty(formula) || sy_is(draft->text, phrase.token_start, "off") ||
        has_motive(draft, phrase, (sy_range){phrase.token_end, passage.token_end}, true))
        return;
    sy_report(draft, SY_RULE_ANONYMOUS_FORMULA, formula,
              "This stock reason tells readers little; say what the source stands to lose by "
              "being named.");
}

/* "Who was not authorized to speak" says both that a name is withheld and why. */
static bool is_not_authorized(const sy_draft *draft, uint32_t at) {
    const sy_document *document = draft->document;
    return (sy_among(document, at, " unauthorized unauthorised ") ||
            (sy_is_not(draft, at - 1) && sy_among(document, at, " authorized authorised "))) &&
           sy_among(document, at + 2, " speak talk discuss comment brief ");
}

/* Notes the nouns of each sentence that explains a withheld name, since one such sentence often
 * covers several sources: "The officials spoke on condition of anonymity because ...". */
static void read_explanations(sy_draft *draft, sy_map *explained, bool *explained_in) {
    for (uint32_t at = 0; at < draft->text->tokens.count; at++) {
        sy_match match = sy_phrase_at(draft->document, SY_LEX_ANONYMITY_PHRASES, at);
        if (!match.length && is_not_authorized(draft, at))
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
    static const char message[] =
        "Readers are not told why this source goes unnamed; give the reason, or the name.";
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
        uint32_t head = sy_head_noun(draft, words);
        uint64_t noun = sy_singular(draft, head);
        bool met_before =
            sy_map_get(&reported, noun, 0) ||
            sy_any_among(draft, (sy_range){words.token_start, head}, " the these those ");
        if (met_before && !sy_source_is_withheld(draft->document, (int32_t)i))
            continue;
        sy_map_put(&draft->scratch, &reported, noun, 1);
        sy_report(draft, SY_RULE_ANONYMOUS_NO_REASON, description_in(draft, words), message);
    }
    for (uint32_t i = 0; i < draft->unplaced.count; i++)
        if (!explained_in[draft->tokens[draft->unplaced.items[i].token_start].sentence])
            sy_report(draft, SY_RULE_ANONYMOUS_NO_REASON, draft->unplaced.items[i], message);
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

static void check_headline(sy_draft *draft) {
    static const char message[] = "The headline rests on anonymous sources; get it on the record, "
                                  "or have a senior editor approve them.";
    sy_range words = sourcing_in_headline(draft, draft->text, draft->headline);
    if (!sy_range_empty(words)) {
        sy_report(draft, SY_RULE_ANONYMOUS_LEAD, words, message);
        return;
    }
    const char *title = draft->document->result.article.title;
    size_t size = title ? strlen(title) : 0;
    sy_text text = {0};
    if (!size || size > LONGEST_HEADLINE || sy_utf8_valid_size(title, size) < size ||
        !sy_text_parse(&draft->scratch, title, (uint32_t)size, &text) ||
        sy_range_empty(sourcing_in_headline(draft, &text, (sy_range){0, text.tokens.count})))
        return;
    sayso_finding *finding = sy_report(draft, SY_RULE_ANONYMOUS_LEAD, (sy_range){0}, message);
    if (finding)
        finding->words = sy_excerpt(&draft->kept, title, size, LONGEST_HEADLINE);
}

/* A lead that opens with a named source does not rest on an anonymous one who follows. */
static sy_range anonymous_lead(const sy_draft *draft) {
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
            !is_spokesperson(draft, (uint32_t)statement->speaker) &&
            sy_pos_at(document, words.token_start) != SY_POS_PRONOUN &&
            sy_pos_at(document, words.token_start) != SY_POS_WH_WORD)
            return description_in(draft, words);
        if (speaker->kind == SAYSO_KIND_PERSON)
            named_in = draft->tokens[words.token_start].sentence;
    }
    bool unplaced = named_in == UINT32_MAX && draft->unplaced.count &&
                    sy_holds(draft->lead, draft->unplaced.items[0].token_start);
    return unplaced ? draft->unplaced.items[0] : (sy_range){0};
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
