#include "transcripts/disclosure.h"

#include <stdio.h>

#include "text/excerpt.h"

enum {
    NEAR_IN_OWN_VOICE = 60, /* words */
    NEAR_IN_ANY_VOICE = 12,
    CONTEXT_WORDS = 45, /* at most, on each side */
    LONGEST_SHOWN = 400,
    FEWEST_CONFIDED = 3 /* words in common that make a sentence resemble an unnamed source's */
};

#define GAP " … "

/* ---- What is secret ---- */

static void add_keys(const sy_comparison *c, sy_map *keys, const char *bytes, size_t size) {
    sy_arena scratch = {0};
    sy_spoken_words words =
        sy_spoken_words_of(&scratch, &c->material->spellings, (sy_slice){bytes, size});
    for (uint32_t i = 0; i < words.count; i++)
        sy_map_put(c->arena, keys, words.items[i].key, 1);
    c->arena->failed |= scratch.failed;
    sy_arena_free(&scratch);
}

static bool was_found(const sy_quote *quote) { return quote->edits.count > 0; }

static void notice_statements(sy_disclosure *d) {
    const sayso_result *result = d->c->result;
    for (uint32_t i = 0; i < result->source_count; i++)
        d->guarded |= result->sources[i].kind == SAYSO_KIND_ANONYMOUS;
    for (uint32_t i = 0; i < result->statement_count; i++) {
        const sayso_statement *statement = &result->statements[i];
        if (statement->speaker != SAYSO_NONE && sy_is_named(&result->sources[statement->speaker]))
            continue;
        for (uint32_t k = 0; k < statement->content.count; k++) {
            sayso_span span = statement->content.items[k];
            add_keys(d->c, &d->confided, result->article.text + span.byte_start,
                     span.byte_end - span.byte_start);
        }
    }
}

static void notice_unnamed_quote(sy_disclosure *d, const sy_quote *quote) {
    const sayso_material *material = d->c->material;
    d->guarded = true;
    for (uint32_t i = quote->words.start; i < quote->words.end; i++) {
        if (d->c->matches[i] == SAYSO_NONE)
            continue;
        uint32_t match = (uint32_t)d->c->matches[i];
        sy_run file = sy_file_at(material, match)->words;
        for (uint32_t at = match - SY_MIN(NEAR_IN_OWN_VOICE, match - file.start);
             at < SY_MIN(match + NEAR_IN_OWN_VOICE, file.end); at++)
            d->near_unnamed[at] |= SY_MAX(at, match) - SY_MIN(at, match) <= NEAR_IN_ANY_VOICE ||
                                   sy_voice_at(material, at) == sy_voice_at(material, match);
    }
}

sy_disclosure sy_disclosure_of(const sy_comparison *c, sy_arena *kept) {
    sy_disclosure d = {c, kept, .near_unnamed = SY_NEW(c->arena, bool, c->material->words.count)};
    notice_statements(&d);
    for (uint32_t i = 0; d.near_unnamed && i < c->quotes.count; i++)
        if (c->quotes.items[i].unnamed && was_found(&c->quotes.items[i]))
            notice_unnamed_quote(&d, &c->quotes.items[i]);
    if (!d.guarded)
        return d;
    add_keys(c, &d.drafted, c->result->article.text, c->result->article.text_size);
    for (uint32_t i = 0; i < c->material->voices.count; i++) {
        sy_slice label = sy_slice_of(c->material->voices.items[i].label);
        add_keys(c, &d.labels, label.data, label.size);
    }
    return d;
}

static bool is_strange_name(const sy_disclosure *d, const sy_spoken_word *word) {
    return word->flags & SY_WORD_CAPITALIZED && sy_is_content(word) &&
           !sy_map_get(&d->drafted, word->key, 0) &&
           (!(word->flags & SY_WORD_STARTS_SENTENCE) || sy_map_get(&d->labels, word->key, 0));
}

static bool is_secret(const sy_disclosure *d, const sy_quote *quote, sy_run said) {
    const sayso_material *material = d->c->material;
    uint32_t content = 0, confided = 0;
    for (uint32_t i = said.start; d->guarded && i < said.end; i++) {
        const sy_spoken_word *word = &material->words.items[i];
        if (d->near_unnamed[i] || sy_voice_at(material, i) != quote->voice ||
            is_strange_name(d, word))
            return true;
        content += sy_is_content(word);
        confided += sy_is_content(word) && sy_map_get(&d->confided, word->key, 0);
    }
    return confided >= FEWEST_CONFIDED || (confided > 1 && confided * 2 >= content);
}

/* A "she said" in someone else's voice may have meant the unnamed source after all. */
static bool is_withheld(const sy_disclosure *d, const sy_quote *quote) {
    return quote->unnamed ||
           (d->guarded && (quote->verdict == SAYSO_VERDICT_OTHER_SPEAKER || quote->unsaid) &&
            (d->c->owners[quote->voice] == SAYSO_NONE || !quote->by_name));
}

/* ---- Words ---- */

static const char *end_of(const sy_spoken_word *word) { return word->text + word->size; }

static const char *words_of(sy_arena *kept, const sy_spoken_word *words, sy_run run) {
    if (!sy_run_size(run))
        return "";
    run.start -= run.start && end_of(&words[run.start - 1]) == words[run.start].text; /* "n't" */
    const char *start = words[run.start].text;
    return sy_excerpt_of(kept, start, (size_t)(end_of(&words[run.end - 1]) - start),
                         LONGEST_SHOWN / 5);
}

const char *sy_quoted_words(const sy_disclosure *d, sy_run quoted) {
    return words_of(d->kept, d->c->words.items, quoted);
}

const char *sy_disclose_words(const sy_disclosure *d, const sy_quote *quote, sy_run said) {
    return is_withheld(d, quote) || is_secret(d, quote, said)
               ? NULL
               : words_of(d->kept, d->c->material->words.items, said);
}

/* ---- Stretches ---- */

typedef struct {
    sy_arena *kept;
    SY_LIST(sayso_stretch) stretches;
    const char *end; /* of what was shown last, where the next words go on from it */
    uint32_t voice;
} display;

static sayso_mark mark_of(sy_edit_kind kind) {
    return kind == SY_EDIT_SAME    ? SAYSO_MARK_SAME
           : kind == SY_EDIT_FAIR  ? SAYSO_MARK_FAIR
           : kind == SY_EDIT_ALIKE ? SAYSO_MARK_ALIKE
                                   : SAYSO_MARK_CHANGED;
}

static void show_text(display *out, const char *start, const char *end, sayso_mark mark) {
    size_t size = (size_t)(end - start);
    if (!size)
        return;
    const char *line =
        sy_excerpt_of(out->kept, start, size, mark == SAYSO_MARK_SAME ? size : LONGEST_SHOWN);
    sy_buffer text = {0};
    sy_buffer_format(&text, "%s%s%s", sy_slice_space((sy_slice){start, size}) ? " " : "", line,
                     *line && sy_ascii_space(end[-1]) ? " " : "");
    SY_PUSH(out->kept, out->stretches,
            (sayso_stretch){sy_arena_string(out->kept, sy_buffer_string(&text)), mark});
    out->kept->failed |= text.failed;
    sy_buffer_free(&text);
}

/* The space and punctuation before the words belong to neither side of a change. */
static void show_run(display *out, const sy_spoken_word *words, sy_run run, sayso_mark mark) {
    if (!sy_run_size(run))
        return;
    const char *start = words[run.start].text;
    if (out->end && mark == SAYSO_MARK_SAME)
        start = out->end;
    else if (out->end)
        show_text(out, out->end, start, mark == SAYSO_MARK_CONTEXT ? mark : SAYSO_MARK_SAME);
    out->end = end_of(&words[run.end - 1]);
    show_text(out, start, out->end, mark);
}

static void show_gap(display *out, sayso_mark mark) {
    SY_PUSH(out->kept, out->stretches, (sayso_stretch){GAP, mark});
    out->end = NULL;
}

/* From the edge of a passage to the next edge of a sentence, on one side and within reach. */
static uint32_t next_edge(const sayso_material *material, sy_run reach, uint32_t at, bool before) {
    while (at != (before ? reach.start : reach.end)) {
        at = before ? at - 1 : at + 1;
        if (at < reach.end && material->words.items[at].flags & SY_WORD_STARTS_SENTENCE)
            break;
    }
    return at;
}

/* The rest of the sentence, and the one beyond it. Under guard it stays in its paragraph. */
static sy_run context_of(const sy_disclosure *d, const sy_quote *quote, uint32_t edge,
                         bool before) {
    const sayso_material *material = d->c->material;
    sy_run file = sy_file_at(material, before ? edge : edge - 1)->words;
    sy_run reach = {edge - SY_MIN(CONTEXT_WORDS, edge - file.start),
                    SY_MIN(edge + CONTEXT_WORDS, file.end)};
    uint32_t at = edge;
    for (bool whole = false; !whole && at < file.end + before;) {
        uint32_t flags = at < file.end ? material->words.items[at].flags : 0;
        uint32_t next = next_edge(material, reach, at, before);
        whole = flags & SY_WORD_STARTS_SENTENCE || next == at;
        if ((d->guarded && flags & SY_WORD_STARTS_PARAGRAPH) ||
            is_secret(d, quote, (sy_run){SY_MIN(at, next), SY_MAX(at, next)}))
            break;
        at = next;
    }
    return (sy_run){SY_MIN(at, edge), SY_MAX(at, edge)};
}

/* A label heads each turn but the speaker's own at the start. There are none under guard, where all
 * that is shown is in one voice. */
static void show_label(const sy_disclosure *d, display *out, uint32_t word) {
    const sayso_material *material = d->c->material;
    uint32_t voice = sy_voice_at(material, word);
    const char *label = material->voices.items[voice].label;
    bool changed = voice != out->voice;
    out->voice = voice;
    if (!changed || d->guarded || !label)
        return;
    if (out->end)
        show_text(out, out->end, material->words.items[word].text, SAYSO_MARK_CONTEXT);
    show_text(out, label, label + strlen(label), SAYSO_MARK_CONTEXT);
    SY_PUSH(out->kept, out->stretches, (sayso_stretch){": ", SAYSO_MARK_CONTEXT});
    out->end = NULL;
}

static void show_said(const sy_disclosure *d, display *out, sy_run said, sayso_mark mark) {
    const sayso_material *material = d->c->material;
    for (uint32_t start = said.start, at = start + 1; at <= said.end; at++) {
        if (at < said.end && sy_voice_at(material, at) == sy_voice_at(material, start))
            continue;
        show_label(d, out, start);
        show_run(out, material->words.items, (sy_run){start, at}, mark);
        start = at;
    }
}

static void show_passage(const sy_disclosure *d, const sy_quote *quote, sayso_quotation *shown) {
    display out = {d->kept, .voice = quote->voice};
    uint32_t next = 0;
    for (uint32_t i = 0; i < quote->edits.count; i++) {
        sy_edit edit = quote->edits.items[i];
        if (!sy_run_size(edit.said) && edit.kind != SY_EDIT_JOIN)
            continue;
        if (!next)
            show_said(d, &out, context_of(d, quote, edit.said.start, true), SAYSO_MARK_CONTEXT);
        if (edit.kind == SY_EDIT_JOIN ||
            (edit.kind != SY_EDIT_SAME && is_secret(d, quote, edit.said))) {
            show_gap(&out, mark_of(edit.kind));
        } else {
            out.end = next && next != edit.said.start ? NULL : out.end;
            show_said(d, &out, edit.said, mark_of(edit.kind));
        }
        next = edit.said.end;
    }
    show_said(d, &out, context_of(d, quote, next, false), SAYSO_MARK_CONTEXT);
    if (out.end)
        show_text(&out, out.end, out.end + strspn(out.end, ".?!,"), SAYSO_MARK_CONTEXT);
    shown->passage = out.stretches.items;
    shown->passage_count = out.stretches.count;
}

static void show_quoted(const sy_disclosure *d, const sy_quote *quote, sayso_quotation *shown) {
    const char *text = d->c->result->article.text;
    display out = {d->kept, .end = text + quote->span.byte_start};
    for (uint32_t i = 0; i < quote->edits.count; i++)
        show_run(&out, d->c->words.items, quote->edits.items[i].quoted,
                 mark_of(quote->edits.items[i].kind));
    show_text(&out, out.end, text + quote->span.byte_end, SAYSO_MARK_SAME);
    shown->quoted = out.stretches.items;
    shown->quoted_count = out.stretches.count;
}

/* ---- The whole ---- */

/* Of its first difference that matters, or else of its start. */
static const char *time_of(const sy_disclosure *d, const sy_quote *quote) {
    const sy_edit *edits = quote->edits.items;
    uint32_t at = 0;
    while (at < quote->edits.count && edits[at].kind <= SY_EDIT_FAIR)
        at++;
    at = at < quote->edits.count ? at : 0;
    uint32_t word = edits[at].said.start -
                    (at && !sy_run_size(edits[at].said) && edits[at].kind != SY_EDIT_JOIN);
    int32_t seconds = sy_turn_at(d->c->material, word)->seconds;
    char time[32];
    if (seconds >= 3600)
        snprintf(time, sizeof time, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    else
        snprintf(time, sizeof time, "%d:%02d", seconds / 60, seconds % 60);
    return seconds == SAYSO_NONE ? NULL : sy_arena_string(d->kept, time);
}

static const char *name_of(const sy_disclosure *d, int32_t source) {
    return source == SAYSO_NONE ? NULL
                                : sy_arena_string(d->kept, d->c->result->sources[source].name);
}

sayso_quotation sy_disclose_quotation(const sy_disclosure *d, const sy_quote *quote) {
    sayso_quotation shown = {quote->span, .speaker = name_of(d, quote->source),
                             .verdict = quote->verdict};
    show_quoted(d, quote, &shown);
    shown.withheld = was_found(quote) && is_withheld(d, quote);
    if (!was_found(quote) || shown.withheld)
        return shown;
    show_passage(d, quote, &shown);
    shown.time = time_of(d, quote);
    shown.said_by = name_of(d, d->c->owners[quote->voice]);
    if (d->guarded)
        return shown;
    const sy_voice_label *voice = &d->c->material->voices.items[quote->voice];
    shown.said_by = shown.said_by ? shown.said_by : sy_arena_string(d->kept, voice->label);
    shown.file = sy_arena_string(d->kept, d->c->material->files.items[voice->file].name);
    return shown;
}
