/* Reads the plainest forms of attribution by rule, where the network missed or garbled them:
 * "X said Y", "Y, X said", "Y, according to X" and "X was quoted as saying Y". */
#include "analyze/sources/uncued.h"

enum { LONGEST_SENTENCE = 120, NEEDS_THAT = 1, TAKES_LISTENER = 2, TAKES_ACCUSED = 3 };

static const float PLAIN_CONFIDENCE = 0.6F, QUOTED_CONFIDENCE = 0.85F;

static bool is_break(const sy_document *document, uint32_t at) {
    return sy_kind_at(document, at, SY_TOKEN_CLOSE_QUOTE)
               ? sy_among(document, at - 1, " , ? ! ")
               : SY_IS(document, at, ",") && !sy_quoted_at(document, at);
}

/* The token after the last break in a range, or its start. */
static uint32_t last_part(const sy_document *document, sy_range range) {
    uint32_t at = range.token_end;
    while (at > range.token_start && !is_break(document, at - 1))
        at--;
    return at;
}

/* The first comma or quotation in a range, or its end. */
static uint32_t first_pause(const sy_document *document, sy_range range) {
    uint32_t at = range.token_start;
    while (at < range.token_end && !sy_among(document, at, " , : ; ") &&
           !sy_quoted_at(document, at))
        at++;
    return at;
}

static bool is_dash(const sy_document *document, uint32_t at) {
    return sy_kind_at(document, at, SY_TOKEN_PUNCTUATION) && !sy_hyphen_at(document, at) &&
           !sy_among(document, at, " , . ; : ? ! ( ) [ ] / & ... ");
}

sy_range sy_sentence_body(const sy_document *document, sy_range sentence) {
    sy_range body = sentence;
    for (uint32_t at = sentence.token_start;
         at < SY_MIN(sentence.token_end, sentence.token_start + 12); at++) {
        if (sy_finite_verb_at(document, at) && !sy_capital_at(document, at))
            break;
        if (is_dash(document, at) &&
            (sy_capital_at(document, at + 1) || sy_quoted_at(document, at)) &&
            (sy_flag_at(document, at - 1, SY_ALL_CAPITALS) || SY_IS(document, at - 1, ")")))
            body.token_start = at + 1;
    }
    if (!sy_range_empty(body) && SY_IS(document, body.token_end - 1, "."))
        body.token_end--;
    return body;
}

static sy_range trimmed(const sy_document *document, sy_range range) {
    while (!sy_range_empty(range) && sy_among(document, range.token_start, " , : "))
        range.token_start++;
    while (!sy_range_empty(range) && SY_IS(document, range.token_end - 1, ","))
        range.token_end--;
    return range;
}

/* Whether a range has a main verb: one outside any clause that opens with "who" or the like. */
static bool has_clause(const sy_document *document, sy_range range) {
    bool relative = false;
    for (uint32_t at = range.token_start; at < range.token_end; at++) {
        if (sy_quoted_at(document, at) && at == range.token_start)
            return true;
        if (sy_pos_at(document, at) == SY_POS_WH_WORD || SY_IS(document, at, "because"))
            relative = at > range.token_start;
        else if (SY_IS(document, at, ","))
            relative = false;
        else if (!relative && sy_finite_verb_at(document, at) && !sy_quoted_at(document, at) &&
                 !sy_capital_at(document, at) &&
                 !sy_phrase_at(document, SY_LEX_INSIDER_PHRASES, at).length)
            return true;
    }
    return false;
}

/* Whether a range opens with words for someone or something that can be a source. */
static bool can_speak(const sy_document *document, sy_range range) {
    for (uint32_t at = range.token_start; at < SY_MIN(range.token_end, range.token_start + 8);
         at++) {
        if (sy_read_noun(document, at).class || sy_entity_type_at(document, at) ||
            sy_among(document, at, " he she they ") ||
            (sy_capital_at(document, at) && sy_noun_at(document, at) && !sy_opens_at(document, at)))
            return true;
        if (sy_pos_at(document, at) == SY_POS_WH_WORD || sy_pos_at(document, at) == SY_POS_PRONOUN)
            return false;
    }
    return false;
}

/* The subject of the verb that ends a range, and in `*content` whatever comes before it. */
static sy_range subject_of(const sy_document *document, sy_range before, sy_range *content) {
    while (!sy_range_empty(before) &&
           (sy_pos_at(document, before.token_end - 1) == SY_POS_ADVERB ||
            sy_among(document, before.token_end - 1, " has have had was were is been ")))
        before.token_end--;
    bool apposition = !sy_range_empty(before) && SY_IS(document, before.token_end - 1, ",");
    sy_range subject = before = trimmed(document, before);
    uint32_t part = last_part(document, before);
    if (apposition && part > before.token_start)
        part = last_part(document, (sy_range){before.token_start, part - 1});
    sy_range earlier = trimmed(document, (sy_range){before.token_start, part});
    *content = (sy_range){0};
    if (has_clause(document, earlier)) {
        *content = earlier;
        subject.token_start = part;
        return has_clause(document, subject) ? (sy_range){0} : subject;
    }
    sy_part_of_speech opener = sy_pos_at(document, before.token_start);
    uint32_t pause = first_pause(document, before);
    if (pause < before.token_end && (opener == SY_POS_PREPOSITION || opener == SY_POS_ADVERB ||
                                     opener >= SY_POS_VERB_PARTICIPLE))
        subject.token_start = pause + 1; /* "On Monday, …" */
    subject.token_start += sy_among(document, subject.token_start, " but and yet ");
    return has_clause(document, subject) ? (sy_range){0} : subject;
}

/* Passes over who was told, when and where: "reporters on Monday". */
static uint32_t after_setting(const sy_document *document, sy_range rest, bool listener) {
    uint32_t at = rest.token_start;
    for (uint32_t that = at; that < SY_MIN(rest.token_end, at + 10); that++) {
        if (SY_IS(document, that, "that") || SY_IS(document, that, ":"))
            return listener || sy_pos_at(document, at) == SY_POS_PREPOSITION ? that : at;
        if (sy_finite_verb_at(document, that) || sy_quoted_at(document, that))
            break;
    }
    if (listener) {
        at += sy_pos_at(document, at) == SY_POS_DETERMINER;
        bool named = sy_capital_at(document, at++);
        while (named && at < rest.token_end && sy_capital_at(document, at) &&
               document->entity_at[at] == document->entity_at[at - 1])
            at++;
    }
    uint32_t day = at + SY_IS(document, at, "on");
    if (sy_in(document, SY_LEX_CALENDAR_WORDS, day) && !SY_IS(document, day, "i"))
        at = day + 1;
    return SY_MIN(at, rest.token_end);
}

static bool is_tag(const sy_document *document, uint32_t at) {
    return !sy_quoted_at(document, at) && sy_among(document, at, " said says told added wrote ");
}

static bool names_outlet(const sy_document *document, sy_range source) {
    for (uint32_t at = source.token_start; at < SY_MIN(source.token_end, source.token_start + 12);
         at++)
        if (sy_in(document, SY_LEX_OUTLET_NOUNS, at) || SY_IS(document, at, "agency") ||
            sy_phrase_at(document, SY_LEX_KNOWN_OUTLETS, at).length)
            return true;
    return false;
}

static bool add(sy_coverage *coverage, sy_range source, sy_range cue, sy_range content,
                float confidence) {
    const sy_document *document = coverage->document;
    source = trimmed(document, source);
    content = trimmed(document, content);
    if (sy_range_empty(source) || sy_length(content) < 2 || sy_range_empty(content) ||
        !can_speak(document, source))
        return false;
    bool may_relay = content.token_start < cue.token_start ||
                     (sy_among(document, cue.token_start, " according reported ") &&
                      names_outlet(document, source));
    for (uint32_t at = content.token_start; at < content.token_end && may_relay; at++)
        if (coverage->roles[at] == SY_ROLE_CUE && is_tag(document, at) &&
            !sy_range_empty(sy_owner_at(coverage, at)->source))
            return false; /* someone else speaks, and this only passes it on */
    sy_drop_statements(coverage, source);
    sy_drop_statements(coverage, cue);
    sy_give_content(coverage, sy_add_statement(coverage, source, cue, confidence), content);
    return true;
}

/* "X was quoted by the Courier as saying Y", and "the Courier quoted X as saying Y". */
static bool read_quoted(sy_coverage *coverage, sy_range body, uint32_t verb) {
    const sy_document *document = coverage->document;
    uint32_t as = verb + 1;
    while (as + 1 < body.token_end &&
           !(SY_IS(document, as, "as") && sy_among(document, as + 1, " saying telling writing ")))
        as++;
    if (as + 1 >= body.token_end)
        return false;
    sy_range content, source = subject_of(document, (sy_range){body.token_start, verb}, &content);
    sy_range cue = {verb, as + 2}, rest = {as + 2, body.token_end};
    if (as == verb + 1 || sy_among(document, verb + 1, " by in on ")) {
        while (cue.token_start > source.token_end && sy_wordlike_at(document, cue.token_start - 1))
            cue.token_start--;
        cue.token_end = as == verb + 1 ? cue.token_end : verb + 1;
    } else {
        source = (sy_range){verb + 1, as};
        cue.token_start = as;
    }
    bool listener = SY_IS(document, as + 1, "telling") || SY_IS(document, as + 2, "by");
    rest.token_start += SY_IS(document, as + 2, "by");
    if (sy_range_empty(content))
        content = (sy_range){after_setting(document, rest, listener), body.token_end};
    if (sy_range_empty(source) || !can_speak(document, source))
        return false;
    sy_drop_statements(coverage, (sy_range){verb, as + 2});
    return add(coverage, source, cue, content, QUOTED_CONFIDENCE);
}

static bool read_according(sy_coverage *coverage, sy_range body, uint32_t at) {
    const sy_document *document = coverage->document;
    sy_range cue = {at, at + 2}, rest = {at + 2, body.token_end};
    if (sy_range_empty(rest))
        return false;
    if (at > body.token_start)
        return is_break(document, at - 1) &&
               has_clause(document, (sy_range){body.token_start, at}) &&
               add(coverage, rest, cue, (sy_range){body.token_start, at}, PLAIN_CONFIDENCE);
    uint32_t pause = first_pause(document, rest);
    return add(coverage, (sy_range){rest.token_start, pause}, cue,
               (sy_range){pause, body.token_end}, PLAIN_CONFIDENCE);
}

/* "Said a spokesman, “…”", and "…, said two officials". */
static bool read_inverted(sy_coverage *coverage, sy_range body, uint32_t verb) {
    const sy_document *document = coverage->document;
    sy_range cue = {verb, verb + 1}, rest = {verb + 1, body.token_end};
    uint32_t quotation = rest.token_start;
    while (quotation < rest.token_end && !sy_quoted_at(document, quotation))
        quotation++;
    sy_range source = {rest.token_start, quotation};
    if (has_clause(document, source))
        return false;
    if (verb == body.token_start)
        return sy_among(document, quotation - 1, " , : ") &&
               add(coverage, source, cue, (sy_range){quotation, body.token_end}, QUOTED_CONFIDENCE);
    sy_range content = {body.token_start, verb};
    return has_clause(document, content) && add(coverage, source, cue, content, PLAIN_CONFIDENCE);
}

static bool read_plain(sy_coverage *coverage, sy_range body, uint32_t verb, int form) {
    const sy_document *document = coverage->document;
    if (form < TAKES_LISTENER && (verb == body.token_start || is_break(document, verb - 1)) &&
        read_inverted(coverage, body, verb))
        return true;
    if (sy_among(document, verb - 1, " was were is are been be being not n't to and "))
        return false;
    sy_range content, source = subject_of(document, (sy_range){body.token_start, verb}, &content);
    sy_range rest = {verb + 1, body.token_end};
    if (form == TAKES_ACCUSED)
        return sy_range_empty(content) &&
               (sy_capital_at(document, verb + 1) || SY_IS(document, verb + 1, "the")) &&
               add(coverage, source, (sy_range){verb, verb + 1}, rest, PLAIN_CONFIDENCE);
    if (!sy_range_empty(content)) {
        sy_range trailing = {rest.token_start, first_pause(document, rest)};
        bool ends = form == TAKES_LISTENER || sy_range_empty(trailing) ||
                    sy_pos_at(document, verb + 1) == SY_POS_PREPOSITION ||
                    sy_in(document, SY_LEX_CALENDAR_WORDS, verb + 1);
        return ends && !has_clause(document, trailing) &&
               add(coverage, source, (sy_range){verb, verb + 1}, content, PLAIN_CONFIDENCE);
    }
    content = (sy_range){after_setting(document, rest, form == TAKES_LISTENER), body.token_end};
    sy_range opening = trimmed(document, content);
    bool reported =
        !sy_range_empty(opening) && (SY_IS(document, opening.token_start, "that") ||
                                     sy_quoted_at(document, opening.token_start) ||
                                     (form != NEEDS_THAT && has_clause(document, opening)));
    bool withheld = !sy_range_empty(source) && sy_withholds_name(document, source);
    return (reported || withheld) &&
           add(coverage, source, (sy_range){verb, verb + 1}, content, PLAIN_CONFIDENCE);
}

/* Whether the network's statement with its cue here cannot be right as it stands. */
static bool is_garbled(const sy_coverage *coverage, uint32_t at) {
    const sy_document *document = coverage->document;
    const sy_statement *statement = sy_owner_at(coverage, at);
    if (sy_is_refusal(statement) || sy_length(statement->cue) > 1)
        return false;
    sy_range source = statement->source;
    if (sy_range_empty(source) || !sy_holds(sy_sentence_at(document, at), source.token_end - 1))
        return true;
    if (source.token_start > at)
        return sy_value_at(document, SY_LEX_REPORTING_VERBS, at) >= TAKES_LISTENER;
    /* "The officials, who spoke because they were angry, said": "they" is not the subject. */
    return sy_length(source) == 1 && !sy_capital_at(document, source.token_start) &&
           SY_IS(document, at - 1, ",") && sy_finite_verb_at(document, source.token_end);
}

/* In "…, the governor said, the Courier reported", the Courier only passes the words on. The
 * network gives it the whole sentence. */
static void read_relayed(sy_coverage *coverage, sy_range body, uint32_t cue) {
    const sy_document *document = coverage->document;
    const sy_statement *outer = sy_owner_at(coverage, cue);
    bool outlet =
        sy_holds(body, outer->source.token_start) && names_outlet(document, outer->source);
    if (!outer->content.count || !sy_holds(body, outer->content.items[0].token_start))
        return;
    sy_range inner = outer->content.items[0];
    if (!outlet && !(sy_quoted_at(document, inner.token_start) && inner.token_start < cue))
        return;
    inner.token_end = SY_MIN(inner.token_end, body.token_end);
    if (cue == body.token_start) /* "According to the Courier, …" */
        inner = trimmed(document, (sy_range){outer->source.token_end, body.token_end});
    inner.token_start += SY_IS(document, inner.token_start, "that");
    for (uint32_t at = inner.token_start; at < inner.token_end; at++) {
        if (!is_tag(document, at))
            continue;
        if (read_plain(coverage, inner, at, sy_value_at(document, SY_LEX_REPORTING_VERBS, at)))
            sy_drop_statements(coverage, (sy_range){cue, cue + 1});
        return;
    }
}

static void read_sentence(sy_coverage *coverage, sy_range body) {
    const sy_document *document = coverage->document;
    for (uint32_t at = body.token_start; at < body.token_end; at++) {
        if (sy_quoted_at(document, at))
            continue;
        if ((SY_IS(document, at, "quoted") || SY_IS(document, at, "quotes") ||
             SY_IS(document, at, "cited")) &&
            read_quoted(coverage, body, at))
            return;
        if (coverage->roles[at] == SY_ROLE_CUE &&
            (SY_IS(document, at, "reported") || SY_IS(document, at, "reports") ||
             SY_IS(document, at, "according")))
            read_relayed(coverage, body, at);
    }
    for (uint32_t at = body.token_start; at < body.token_end; at++) {
        int form =
            sy_quoted_at(document, at) ? -1 : sy_value_at(document, SY_LEX_REPORTING_VERBS, at);
        if (form < 0 || (sy_capital_at(document, at) && at > body.token_start) ||
            (coverage->roles[at] &&
             !(coverage->roles[at] == SY_ROLE_CUE && is_garbled(coverage, at))))
            continue;
        if (SY_IS(document, at, "according")
                ? SY_IS(document, at + 1, "to") && read_according(coverage, body, at)
                : read_plain(coverage, body, at, form))
            return;
    }
}

void sy_add_plain_reports(sy_coverage *coverage) {
    const sy_document *document = coverage->document;
    for (uint32_t i = 0; i < document->text.sentences.count; i++)
        if (sy_length(document->text.sentences.items[i]) <= LONGEST_SENTENCE)
            read_sentence(coverage, sy_sentence_body(document, document->text.sentences.items[i]));
}
