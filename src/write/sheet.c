/* The sourcing sheet and the timeline, as an editor reads them on a terminal. */
#include <stdlib.h>
#include <string.h>

#include "write/voices.h"
#include "write/write.h"

enum {
    STANCE_COLUMN = 9,
    WORDS_COLUMN = 22,
    EVENT_COLUMN = 14,
    BAR_COLUMNS = 50,
    LONG_SOURCE_BYTES = 48
};
static const float UNSURE_BELOW = 0.5F;

static const struct {
    const char *heading, *label, *block;
    sy_style style;
} bases[SY_BASES] = {{"NAMED SOURCES", "named", "█", SY_STYLE_CYAN},
                     {"ANONYMOUS SOURCES", "anonymous", "▓", SY_STYLE_MAGENTA},
                     {"VAGUE SOURCES", "vague", "▒", SY_STYLE_YELLOW},
                     {NULL, "no source", "░", SY_STYLE_DIM}};

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

static void add_line(sy_page *page, sy_style style, const char *text) {
    sy_page_string(page, style, text);
    sy_page_end(page);
}

static void add_detail(sy_page *page, const char *detail) {
    if (!detail)
        return;
    sy_page_string(page, SY_STYLE_DIM, page->started ? " · " : "");
    sy_page_string(page, SY_STYLE_DIM, detail);
}

static void add_heading(sy_page *page, const sayso_article *article) {
    const char *name = article->title ? article->title : article->id;
    add_line(page, SY_STYLE_BOLD, name ? name : "Untitled");
    add_detail(page, article->outlet);
    add_detail(page, article->date);
    for (uint32_t i = 0; i < article->author_count; i++)
        add_detail(page, article->authors[i]);
    add_detail(page, article->title ? article->id : NULL);
    if (page->started)
        sy_page_end(page);
    if (article->teaser)
        add_line(page, SY_STYLE_YELLOW, "Only the story's opening: the rest may cite others.");
    sy_page_end(page);
}

static void add_percent(sy_page *page, sy_style style, uint32_t percent, uint32_t words) {
    if (words && !percent)
        sy_page_string(page, style, "<1%");
    else
        sy_page_format(page, style, "%u%%", percent);
}

static void add_shares(sy_page *page, const sayso_shares *shares) {
    const uint32_t parts[SY_BASES] = {shares->named, shares->anonymous, shares->vague,
                                      shares->unsourced};
    uint32_t percents[SY_BASES], columns[SY_BASES];
    sy_apportion(parts, shares->words, 100, percents);
    sy_apportion(parts, shares->words, SY_MIN(BAR_COLUMNS, page->width), columns);
    sy_page_format(page, SY_STYLE_PLAIN, "Its %u word%s rest%s on", shares->words,
                   plural(shares->words), shares->words == 1 ? "s" : "");
    sy_page_end(page);
    for (int i = 0; i < SY_BASES; i++)
        for (uint32_t k = 0; k < columns[i]; k++)
            sy_page_string(page, bases[i].style, bases[i].block);
    sy_page_end(page);
    for (int i = 0; i < SY_BASES; i++) {
        if (i)
            sy_page_tab(page, page->column + 2);
        sy_page_string(page, bases[i].style, bases[i].block);
        sy_page_format(page, SY_STYLE_PLAIN, " %s ", bases[i].label);
        add_percent(page, SY_STYLE_BOLD, percents[i], parts[i]);
    }
    sy_page_end(page);
}

static void add_span(sy_page *page, sy_style style, const sayso_result *result, sayso_span span) {
    sy_page_text(page, style, result->article.text + span.byte_start,
                 span.byte_end - span.byte_start);
}

static void add_spans(sy_page *page, sy_style style, const sayso_result *result,
                      sayso_spans spans) {
    for (uint32_t i = 0; i < spans.count; i++) {
        sy_page_string(page, SY_STYLE_DIM, i ? " … " : " ");
        add_span(page, style, result, spans.items[i]);
    }
}

/* A description after the name is cut, since the heading above gives it. */
static void add_source_words(sy_page *page, const sayso_result *result,
                             const sayso_statement *statement) {
    sayso_spans spans = statement->source;
    sayso_span span = spans.count ? spans.items[0] : (sayso_span){0};
    bool cut = false;
    if (statement->speaker != SAYSO_NONE && span.byte_end - span.byte_start > LONG_SOURCE_BYTES) {
        const char *text = result->article.text;
        for (uint32_t at = span.byte_start + 1; at + 1 < span.byte_end; at++)
            if (text[at] == ',' && (unsigned char)text[at + 1] <= ' ')
                span.byte_end = at;
        cut = spans.count > 1 || span.byte_end < spans.items[0].byte_end;
        spans = (sayso_spans){&span, 1};
    }
    add_spans(page, bases[sy_basis_of(result, statement->speaker)].style, result, spans);
    sy_page_string(page, SY_STYLE_DIM, cut ? " …" : "");
}

static void add_stance(sy_page *page, const sayso_statement *statement) {
    static const sy_style styles[] = {SY_STYLE_DIM, SY_STYLE_GREEN, SY_STYLE_RED, SY_STYLE_YELLOW,
                                      SY_STYLE_YELLOW};
    sy_page_string(page, styles[statement->stance],
                   statement->mode == SAYSO_MODE_THOUGHT ? "thinks"
                                                         : sayso_stance_name(statement->stance));
}

static void add_statement(sy_page *page, const sayso_result *result,
                          const sayso_statement *statement) {
    sayso_spans source = statement->source, cue = statement->cue;
    sy_page_begin(page, 4, WORDS_COLUMN);
    sy_page_format(page, SY_STYLE_DIM, "¶%u", sy_statement_paragraph(result, statement));
    sy_page_tab(page, STANCE_COLUMN);
    add_stance(page, statement);
    sy_page_tab(page, WORDS_COLUMN);
    bool cue_first =
        source.count && cue.count && cue.items[0].byte_start < source.items[0].byte_start;
    if (!cue_first)
        add_source_words(page, result, statement);
    add_spans(page, SY_STYLE_BOLD, result, cue);
    if (cue_first)
        add_source_words(page, result, statement);
    /* "Declined to comment" reads best as it stands. */
    bool refusal =
        statement->stance >= SAYSO_STANCE_DECLINES && statement->form == SAYSO_FORM_INDIRECT;
    if ((source.count || cue.count) && statement->content.count && !refusal)
        sy_page_string(page, SY_STYLE_DIM, ":");
    add_spans(page, SY_STYLE_PLAIN, result, statement->content);
    if (statement->via != SAYSO_NONE)
        sy_page_format(page, SY_STYLE_YELLOW, " [via %s]", result->sources[statement->via].name);
    if (statement->confidence < UNSURE_BELOW)
        sy_page_string(page, SY_STYLE_DIM, " [unsure]");
    sy_page_end(page);
}

static bool mentions(const char *text, const char *part) {
    return text && part && strstr(text, part);
}

static void add_source(sy_page *page, const sayso_source *source, sy_basis which) {
    sy_page_string(page, bases[which].style, source->name);
    add_detail(page, sayso_kind_name(source->kind));
    if (!mentions(source->name, source->role))
        add_detail(page, source->role);
    if (!mentions(source->name, source->organization) &&
        !mentions(source->role, source->organization))
        add_detail(page, source->organization);
}

static void add_voice(sy_page *page, const sayso_result *result, const sy_voice *entry,
                      uint32_t story_words) {
    bool known = entry->source != SAYSO_NONE;
    sy_page_end(page);
    sy_page_begin(page, 2, 4);
    if (known)
        add_source(page, &result->sources[entry->source], entry->basis);
    else
        sy_page_string(page, bases[SY_VAGUE].style, "Speaker not identified");
    if (entry->words && story_words) {
        add_detail(page, "");
        uint64_t percent = ((uint64_t)entry->words * 100 + story_words / 2) / story_words;
        add_percent(page, SY_STYLE_DIM, (uint32_t)percent, entry->words);
    }
    sy_page_end(page);
    const char *reason = known ? result->sources[entry->source].anonymity_reason : NULL;
    if (reason) {
        sy_page_begin(page, 4, 4);
        sy_page_format(page, SY_STYLE_DIM, "Reason given: %s", reason);
        sy_page_end(page);
    }
    for (uint32_t i = 0; i < entry->statements.count; i++)
        add_statement(page, result, &result->statements[entry->statements.items[i]]);
}

static void add_voices(sy_page *page, const sayso_result *result, const sy_voice *voices,
                       uint32_t story_words) {
    uint32_t listed = 0;
    sy_basis section = SY_BASES;
    for (uint32_t i = 0; i <= result->source_count; i++) {
        if (!voices[i].statements.count)
            continue;
        if (voices[i].basis != section) {
            section = voices[i].basis;
            sy_page_end(page);
            add_line(page, SY_STYLE_BOLD, bases[section].heading);
        }
        add_voice(page, result, &voices[i], story_words);
        listed += voices[i].statements.count;
    }
    uint32_t hidden = result->statement_count - listed;
    if (!listed || hidden)
        sy_page_end(page);
    if (!listed)
        add_line(page, SY_STYLE_PLAIN, "No statement is attributed to anyone.");
    if (hidden) {
        sy_page_format(page, SY_STYLE_DIM,
                       "Not listed: %u ascribed belief%s or plan%s (--thoughts).", hidden,
                       plural(hidden), plural(hidden));
        sy_page_end(page);
    }
}

static void add_sourcing(sy_page *page, const sayso_result *result, bool thoughts) {
    sy_arena arena = {0};
    sayso_shares shares;
    const sy_voice *voices = sy_gather_voices(&arena, result, thoughts, &shares);
    if (!voices) {
        page->out.failed = true;
    } else if (!shares.words && !result->statement_count) {
        add_line(page, SY_STYLE_PLAIN, "It has no words.");
    } else {
        if (shares.words)
            add_shares(page, &shares);
        add_voices(page, result, voices, shares.words);
    }
    sy_arena_free(&arena);
}

static void add_voucher(sy_page *page, const sayso_result *result, int32_t index) {
    if (index == SAYSO_NONE) {
        sy_page_string(page, SY_STYLE_DIM, "— no source given");
        return;
    }
    const sayso_statement *statement = &result->statements[index];
    sy_style style = bases[sy_basis_of(result, statement->speaker)].style;
    if (statement->speaker == SAYSO_NONE) {
        sy_page_string(page, style, "— speaker not identified");
    } else {
        const sayso_source *source = &result->sources[statement->speaker];
        sy_page_format(page, style, "— %s", source->name);
        add_detail(page, sayso_kind_name(source->kind));
    }
    add_detail(page, "");
    add_stance(page, statement);
}

static void add_timeline(sy_page *page, const sayso_result *result) {
    sayso_event *events;
    uint32_t count;
    page->out.failed |= sayso_result_timeline(result, &events, &count, NULL) != SAYSO_OK;
    for (uint32_t i = 0; i < count; i++) {
        const char *value = result->dates[events[i].date].value;
        if (i)
            sy_page_end(page);
        sy_page_begin(page, 0, EVENT_COLUMN);
        bool decade = strlen(value) == 3, century = strlen(value) == 2;
        if (!i || strcmp(value, result->dates[events[i - 1].date].value))
            sy_page_format(page, SY_STYLE_BOLD, "%s%s", value,
                           decade    ? "0s"
                           : century ? "00s"
                                     : "");
        sy_page_tab(page, EVENT_COLUMN);
        add_span(page, SY_STYLE_PLAIN, result, events[i].sentence);
        sy_page_end(page);
        sy_page_begin(page, EVENT_COLUMN, EVENT_COLUMN + 2);
        add_voucher(page, result, events[i].statement);
        sy_page_end(page);
    }
    if (!count)
        add_line(page, SY_STYLE_PLAIN, "No sentence has a date that the text settles.");
    if (!result->article.date) {
        sy_page_end(page);
        add_line(page, SY_STYLE_DIM,
                 "The story's own date is unknown, so days such as \"Monday\" are left out "
                 "(--date).");
    }
    free(events);
}

void sy_write_sheet(sy_page *page, const sayso_result *result, const sayso_write_options *options) {
    add_heading(page, &result->article);
    if (!result->english)
        add_line(page, SY_STYLE_YELLOW, "Not in English, so it was not analysed.");
    else if (options->timeline)
        add_timeline(page, result);
    else
        add_sourcing(page, result, options->thoughts);
}
