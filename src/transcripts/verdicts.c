/* Decides whether each quotation was found, and whether its speaker is in the material at all. */
#include "transcripts/voices.h"

/* Shorter runs of words than these are often equal by chance. */
enum { FEWEST_EXACT = 4, FEWEST_SURE = 6 };

/* What the material has of a source. */
enum { SPEECH = 1, WRITING = 2 };

/* It is this passage, whoever is said to have spoken. */
static bool is_sure(const sy_quote *quote) {
    return quote->matched >= FEWEST_SURE && quote->matched_content >= 2 &&
           quote->matched * 10 >= quote->solid * 7;
}

static bool is_exact(const sy_quote *quote) {
    return quote->matched == quote->solid && quote->matched >= FEWEST_EXACT;
}

/* It is this passage, given that the speaker is the same. */
static bool is_likely(const sy_quote *quote) {
    if (quote->matched == quote->solid && quote->matched_content)
        return true;
    return quote->matched >= 3 && quote->matched * 2 >= quote->solid &&
           quote->matched_content >= (quote->matched * 4 >= quote->solid * 3 ? 1 : 2);
}

static uint8_t presence_in(const sayso_material *material, uint32_t file) {
    const sy_material_file *own = &material->files.items[file];
    bool labelled =
        own->voices.end > own->voices.start && material->voices.items[own->voices.end - 1].label;
    return labelled || own->by_machine ? SPEECH : SPEECH | WRITING;
}

/* "Residents" may be other people each time, so a group is never present. */
static uint8_t *find_presence(const sy_voices *voices) {
    const sy_comparison *c = voices->c;
    uint8_t *presence = SY_NEW(c->arena, uint8_t, c->result->source_count);
    for (int32_t source = 0; presence && source < (int32_t)c->result->source_count; source++)
        for (uint32_t file = 0;
             voices->names[source].words.count && file < c->material->files.count; file++)
            if (sy_file_names_source(voices, file, source))
                presence[source] |= presence_in(c->material, file);
    for (uint32_t i = 0; presence && i < c->quotes.count; i++) {
        const sy_quote *quote = &c->quotes.items[i];
        if (quote->source != SAYSO_NONE && is_sure(quote) && !sy_is_another_voice(voices, quote) &&
            c->result->sources[quote->source].kind != SAYSO_KIND_GROUP &&
            quote->unnamed != sy_is_named(&c->result->sources[quote->source]))
            presence[quote->source] |=
                presence_in(c->material, c->material->voices.items[quote->voice].file);
    }
    return presence;
}

static sy_edit_kind gravest_edit(const sy_quote *quote) {
    sy_edit_kind gravest = SY_EDIT_SAME;
    for (uint32_t i = 0; i < quote->edits.count; i++)
        gravest = SY_MAX(gravest, quote->edits.items[i].kind);
    return gravest;
}

static sayso_verdict verdict_of(sy_voices *voices, sy_quote *quote, bool present) {
    sayso_verdict missing = present ? SAYSO_VERDICT_NOT_FOUND : SAYSO_VERDICT_UNCHECKED;
    if (!quote->matched)
        return quote->solid ? missing : SAYSO_VERDICT_UNCHECKED;
    sy_find_edits(voices->c, quote);
    sy_edit_kind gravest = gravest_edit(quote);
    if (sy_is_another_voice(voices, quote))
        return is_sure(quote) || (present && is_exact(quote)) ? SAYSO_VERDICT_OTHER_SPEAKER
                                                              : missing;
    if (gravest > SY_EDIT_ALIKE)
        return is_sure(quote) || (present && is_likely(quote)) ? SAYSO_VERDICT_ALTERED : missing;
    if (!present && quote->matched < FEWEST_EXACT)
        return missing;
    return gravest == SY_EDIT_ALIKE ? SAYSO_VERDICT_LISTEN : SAYSO_VERDICT_FAITHFUL;
}

void sy_judge_quotes(sy_comparison *c) {
    sy_voices voices = sy_voices_of(c);
    for (uint32_t i = 0; i < c->quotes.count && !c->arena->failed; i++) {
        sy_align_quote(c, &c->quotes.items[i]);
        if (is_sure(&c->quotes.items[i]) || is_exact(&c->quotes.items[i]))
            sy_voices_vote(&voices, &c->quotes.items[i]);
    }
    if (c->arena->failed)
        return;
    sy_voices_settle(&voices);
    const uint8_t *presence = find_presence(&voices);
    for (uint32_t i = 0; i < c->quotes.count && !c->arena->failed; i++) {
        sy_quote *quote = &c->quotes.items[i];
        /* Two people may say the same, and only now is it known which of them is the speaker. */
        if (quote->matched && !quote->unnamed && c->owners[quote->voice] != quote->source)
            sy_align_quote(c, quote);
        bool present = quote->source != SAYSO_NONE && !quote->unsaid &&
                       presence[quote->source] & (quote->written ? WRITING : SPEECH);
        quote->verdict = verdict_of(&voices, quote, present);
        if (quote->verdict == SAYSO_VERDICT_NOT_FOUND || quote->verdict == SAYSO_VERDICT_UNCHECKED)
            quote->edits.count = 0;
    }
}
