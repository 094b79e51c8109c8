/* The sourcing sheet and the timeline, as an editor reads them on a terminal. */
#include <stdlib.h>
#include <string.h>

#include "write/chain.h"
#include "write/passage.h"
#include "write/voices.h"

enum { STANCE_COLUMN = 9, WORDS_COLUMN = 22, EVENT_COLUMN = 14, BAR_COLUMNS = 50 };
static const float UNSURE_BELOW = 0.5F;

static const struct {
    const char *label, *block;
    sy_style style;
} bases[SY_BASES] = {{"named", "█", SY_STYLE_CYAN},
                     {"anonymous", "▓", SY_STYLE_MAGENTA},
                     {"vague", "▒", SY_STYLE_YELLOW},
                     {"no source", "░", SY_STYLE_DIM}};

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

static void add_stance(sy_page *page, const sayso_statement *statement) {
    static const sy_style styles[] = {SY_STYLE_DIM, SY_STYLE_GREEN, SY_STYLE_RED, SY_STYLE_YELLOW,
                                      SY_STYLE_YELLOW};
    sy_page_string(page, styles[statement->stance],
                   statement->mode == SAYSO_MODE_THOUGHT ? "thinks"
                                                         : sayso_stance_name(statement->stance));
}

static void add_chain(sy_page *page, const char *format, const sayso_result *result,
                      const sayso_statement *statement) {
    sy_buffer chain = {0};
    sy_add_whole_chain(&chain, result, statement);
    sy_page_format(page, SY_STYLE_YELLOW, format, sy_buffer_string(&chain));
    page->out.failed |= chain.failed;
    sy_buffer_free(&chain);
}

static void add_statement(sy_page *page, const sayso_result *result,
                          const sayso_statement *statement) {
    sy_page_begin(page, 4, WORDS_COLUMN);
    sy_page_format(page, SY_STYLE_DIM, "¶%u", sy_statement_paragraph(result, statement));
    sy_page_tab(page, STANCE_COLUMN);
    add_stance(page, statement);
    sy_page_tab(page, WORDS_COLUMN);
    sy_add_passage(page, result, statement, bases[sy_basis_of(result, statement->speaker)].style);
    if (sy_has_chain(result, statement))
        add_chain(page, " [%s]", result, statement);
    if (statement->confidence < UNSURE_BELOW)
        sy_page_string(page, SY_STYLE_DIM, " [unsure]");
    sy_page_end(page);
}

/* "Ruiz said it was safe and added that it would sail" is two statements, and one entry. */
static bool repeats(const sayso_result *result, const sayso_statement *earlier,
                    const sayso_statement *statement) {
    return earlier->stance == statement->stance && earlier->mode == statement->mode &&
           !sy_has_chain(result, earlier) && !sy_has_chain(result, statement) &&
           sy_statement_span(statement).byte_end <= sy_passage_of(result, earlier).byte_end;
}

static void add_statements(sy_page *page, const sayso_result *result, const sy_voice *voice) {
    const sayso_statement *shown = NULL;
    for (uint32_t i = 0; i < voice->statements.count; i++) {
        const sayso_statement *statement = &result->statements[voice->statements.items[i]];
        if (shown && repeats(result, shown, statement))
            continue;
        add_statement(page, result, statement);
        shown = statement;
    }
}

static void add_kind(sy_page *page, const sayso_source *source) {
    add_detail(page, sayso_kind_name(source->kind));
    if (source->anonymity)
        sy_page_format(page, SY_STYLE_DIM, " (%s)", sayso_anonymity_name(source->anonymity));
}

static bool mentions(const char *text, const char *part) {
    return text && part && strstr(text, part);
}

static void add_source(sy_page *page, const sayso_source *source, sy_basis which) {
    sy_page_string(page, bases[which].style, source->name);
    add_kind(page, source);
    if (!mentions(source->name, source->role))
        add_detail(page, source->role);
    if (!mentions(source->name, source->organization) &&
        !mentions(source->role, source->organization))
        add_detail(page, source->organization);
    add_detail(page, sayso_sector_name(source->sector));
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
    add_statements(page, result, entry);
}

static void add_voices(sy_page *page, const sayso_result *result, const sy_voice *voices,
                       uint32_t story_words) {
    static const char *const headings[SY_SECTIONS] = {"NAMED SOURCES", "DOCUMENTS",
                                                      "ANONYMOUS SOURCES", "VAGUE SOURCES"};
    sy_section section = SY_SECTIONS;
    for (uint32_t i = 0; i <= result->source_count; i++) {
        if (!voices[i].statements.count)
            continue;
        if (voices[i].section != section) {
            section = voices[i].section;
            sy_page_end(page);
            add_line(page, SY_STYLE_BOLD, headings[section]);
        }
        add_voice(page, result, &voices[i], story_words);
    }
}

static void add_tally(sy_page *page, sy_statement_tally tally) {
    uint32_t thoughts = tally.thoughts_left_out;
    if (!tally.listed || tally.second_hand || thoughts)
        sy_page_end(page);
    if (!tally.listed)
        add_line(page, SY_STYLE_PLAIN, "No statement is attributed to anyone.");
    if (tally.second_hand) {
        sy_page_format(page, SY_STYLE_YELLOW, "Second-hand: %u of %u statement%s.",
                       tally.second_hand, tally.listed, plural(tally.listed));
        sy_page_end(page);
    }
    if (thoughts) {
        sy_page_format(page, SY_STYLE_DIM,
                       "Not listed: %u ascribed belief%s or plan%s (--thoughts).", thoughts,
                       plural(thoughts), plural(thoughts));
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
        add_tally(page, sy_count_statements(result, thoughts));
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
    if (sy_has_chain(result, statement)) {
        add_chain(page, "— %s", result, statement);
    } else if (statement->speaker == SAYSO_NONE) {
        sy_page_string(page, style, "— speaker not identified");
    } else {
        const sayso_source *source = &result->sources[statement->speaker];
        sy_page_format(page, style, "— %s", source->name);
        add_kind(page, source);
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
        sayso_span sentence = events[i].sentence;
        sy_page_text(page, SY_STYLE_PLAIN, result->article.text + sentence.byte_start,
                     sentence.byte_end - sentence.byte_start);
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
