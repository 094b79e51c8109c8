/* sayso audit: whom the archive relies on. */
#include <stdlib.h>
#include <string.h>

#include "archive/audit/rates.h"
#include "cli/archive.h"

enum { BAR_COLUMNS = 30, MOST_NAME_COLUMNS = 26 };

static int percent(int64_t part, int64_t whole) { return (int)(sy_ratio(part, whole) * 100 + 0.5); }
static int tenths(int64_t part, int64_t whole) { return (int)(sy_ratio(part, whole) * 10 + 0.5); }

/* A page squeezes blanks, so numbers are aligned by where they start. */
static void number_ending_at(sy_page *page, uint32_t column, int64_t number, const char *unit) {
    for (int64_t rest = number; rest >= 10; rest /= 10)
        column--;
    sy_page_tab(page, column - 1);
    sy_page_format(page, SY_STYLE_PLAIN, "%lld%s", (long long)number, unit);
}

static void show_share(sy_page *page, const char *name, sy_rate rate) {
    int share = percent(rate.count, rate.whole);
    sy_page_begin(page, 2, 2);
    sy_page_string(page, SY_STYLE_PLAIN, name);
    number_ending_at(page, 26, rate.count, "");
    number_ending_at(page, 31, share, "%");
    sy_page_tab(page, 34);
    sy_page_format(page, SY_STYLE_DIM, "%d–%d", sy_percent_below(rate.interval.low),
                   sy_percent_above(rate.interval.high));
    int bar = (share * BAR_COLUMNS + 50) / 100;
    if (bar)
        sy_page_tab(page, 42);
    for (int i = 0; i < bar && i < BAR_COLUMNS; i++)
        sy_page_string(page, SY_STYLE_BLUE, "█");
    sy_page_end(page);
}

/* Ends at `column`, unless that is 0. */
static void show_tenths(sy_page *page, uint32_t column, sayso_interval interval) {
    int low = (int)(interval.low * 10 + 0.5), high = (int)(interval.high * 10 + 0.5);
    if (column)
        sy_page_tab(page, column - (7U + (low > 99) + (high > 99)));
    sy_page_format(page, SY_STYLE_DIM, "%d.%d–%d.%d", low / 10, low % 10, high / 10, high % 10);
}

static void show_statements(sy_page *page, const char *title, sy_rates rates) {
    cli_show_heading(page, title);
    for (const sy_rate *rate = rates.items; rate < rates.items + rates.count; rate++)
        show_share(page, strcmp(rate->measure, "no_sector") ? rate->measure : "none given", *rate);
}

static void show_remarks(sy_page *page, const sayso_audit *audit) {
    const sayso_audit_group *whole = &audit->whole;
    bool small = false;
    for (uint32_t i = 0; i < audit->group_count; i++)
        small |= audit->groups[i].too_small;
    sy_page_end(page);
    sy_page_begin(page, 0, 0);
    sy_page_string(page, SY_STYLE_DIM, "Ranges are 95% intervals, by bootstrap over stories.");
    if (small)
        sy_page_string(page, SY_STYLE_DIM, " * Too few stories to rank.");
    if (whole->second_hand)
        sy_page_format(page, SY_STYLE_DIM, " Not counted: %lld %s at second hand.",
                       CLI_COUNTED(whole->second_hand, "statement", "statements"));
    if (whole->unanalyzed)
        sy_page_format(page, SY_STYLE_DIM, " Not counted: %lld %s not analysed.",
                       CLI_COUNTED(whole->unanalyzed, "article that was", "articles that were"));
    sy_page_end(page);
}

static void show_whole(sy_page *page, const sayso_audit_group *whole) {
    sy_page_begin(page, 0, 0);
    sy_page_format(page, SY_STYLE_BOLD, "%lld %s",
                   CLI_COUNTED(whole->articles, "story", "stories"));
    if (whole->copies)
        sy_page_format(page, SY_STYLE_PLAIN, " (and %lld %s)",
                       CLI_COUNTED(whole->copies, "copy", "copies"));
    int each = tenths(whole->citations, whole->articles);
    sy_page_format(page, SY_STYLE_PLAIN, ", %lld %s, %lld %s: %d.%d a story",
                   CLI_COUNTED(whole->statements, "statement", "statements"),
                   CLI_COUNTED(whole->sources, "source", "sources"), each / 10, each % 10);
    sy_page_string(page, SY_STYLE_DIM, " (");
    show_tenths(page, 0, whole->intervals.sources_per_story);
    sy_page_string(page, SY_STYLE_DIM, ")");
    sy_page_end(page);
    show_statements(page, "Statements by kind of source", sy_rates_of(whole, SY_OF_KINDS));
    show_statements(page, "Statements by sector", sy_rates_of(whole, SY_OF_SECTORS));
    show_statements(page, "Statements by kind of anonymity", sy_rates_of(whole, SY_OF_ANONYMITIES));
    cli_show_heading(page, "Stories");
    static const char *const names[] = {"single source", "anonymous lead", "reply sought"};
    for (size_t i = 0; i < SY_COUNT(names); i++)
        show_share(page, names[i], sy_rates_of(whole, SY_OF_STORIES).items[i]);
    if (whole->most_quoted_count)
        cli_show_heading(page, "Most quoted");
    for (uint32_t i = 0; i < whole->most_quoted_count; i++) {
        const sayso_quoted *quoted = &whole->most_quoted[i];
        sy_page_begin(page, 2, 4);
        sy_page_string(page, SY_STYLE_PLAIN, quoted->name);
        number_ending_at(page, 38, quoted->statements, "");
        sy_page_format(page, SY_STYLE_DIM, " in %lld %s",
                       CLI_COUNTED(quoted->articles, "story", "stories"));
        sy_page_end(page);
    }
}

enum { FIGURES = 6, FIGURE_COLUMNS = 9 };

/* A group's figures, and under them their intervals. */
static void show_group(sy_page *page, const sayso_audit_group *group, uint32_t left) {
    sy_rates stories = sy_rates_of(group, SY_OF_STORIES);
    const sy_rate rates[] = {sy_rates_of(group, SY_OF_KINDS).items[SAYSO_KIND_ANONYMOUS],
                             stories.items[0], stories.items[1], stories.items[2]};
    int each = tenths(group->citations, group->articles);
    sy_page_begin(page, 0, 0);
    sy_page_string(page, SY_STYLE_PLAIN, group->group ? group->group : "(none)");
    number_ending_at(page, left + FIGURE_COLUMNS, group->articles, group->too_small ? "*" : "");
    number_ending_at(page, left + 2 * FIGURE_COLUMNS - 2, each / 10,
                     (char[]){'.', (char)('0' + each % 10), 0});
    for (uint32_t i = 0; i < SY_COUNT(rates); i++)
        number_ending_at(page, left + (i + 3) * FIGURE_COLUMNS - 1,
                         percent(rates[i].count, rates[i].whole), "%");
    if (group->most_quoted_count) {
        sy_page_tab(page, left + FIGURES * FIGURE_COLUMNS + 2);
        sy_page_string(page, SY_STYLE_PLAIN, group->most_quoted[0].name);
    }
    sy_page_end(page);
    sy_page_begin(page, 0, 0);
    show_tenths(page, left + 2 * FIGURE_COLUMNS, group->intervals.sources_per_story);
    for (uint32_t i = 0; i < SY_COUNT(rates); i++) {
        int low = sy_percent_below(rates[i].interval.low),
            high = sy_percent_above(rates[i].interval.high);
        uint32_t width = 3U + (low > 9) + (low > 99) + (high > 9) + (high > 99);
        sy_page_tab(page, left + (i + 3) * FIGURE_COLUMNS - width);
        sy_page_format(page, SY_STYLE_DIM, "%d–%d", low, high);
    }
    sy_page_end(page);
}

static void show_groups(sy_page *page, const sayso_audit *audit) {
    static const char *const titles[2][FIGURES] = {
        {"", "sources", "anon.", "single", "anon.", "reply"},
        {"stories", "a story", "share", "source", "lead", "sought"}};
    uint32_t width = page->width;
    page->width = 0; /* a table is not wrapped */
    uint32_t left = SY_MAX(sy_columns(audit->grouping, strlen(audit->grouping)), 10);
    for (uint32_t i = 0; i < audit->group_count; i++) {
        const char *name = audit->groups[i].group;
        left = SY_MAX(left, name ? SY_MIN(sy_columns(name, strlen(name)), MOST_NAME_COLUMNS) : 0);
    }
    sy_page_end(page);
    for (int line = 0; line < 2; line++) {
        sy_page_begin(page, 0, 0);
        sy_page_string(page, SY_STYLE_BOLD, line ? audit->grouping : NULL);
        for (uint32_t i = 0; i < FIGURES; i++) {
            sy_page_tab(page, left + FIGURE_COLUMNS * (i + 1) - (uint32_t)strlen(titles[line][i]));
            sy_page_string(page, SY_STYLE_BOLD, titles[line][i]);
        }
        if (line) {
            sy_page_tab(page, left + FIGURES * FIGURE_COLUMNS + 2);
            sy_page_string(page, SY_STYLE_BOLD, "most quoted");
        }
        sy_page_end(page);
    }
    for (uint32_t i = 0; i < audit->group_count; i++)
        show_group(page, &audit->groups[i], left);
    page->width = width;
}

static void write_report(cli_call *call, const sayso_audit *audit, const sayso_query *query) {
    char *bytes;
    size_t size;
    sayso_error error;
    if (cli_succeeded(call, sayso_audit_html(audit, query, &bytes, &size, &error), &error)) {
        cli_write(call, bytes, size);
        free(bytes);
    }
}

static void write_audit(cli_call *call, const sayso_audit *audit) {
    sy_page page = cli_page(call);
    const sayso_audit_group *groups = audit->by ? audit->groups : &audit->whole;
    uint32_t count = audit->by ? audit->group_count : 1;
    if (cli_format_is(call, "jsonl")) {
        for (uint32_t i = 0; i < count; i++) {
            sy_audit_line_json(&page.out, &groups[i], audit->grouping);
            sy_buffer_add_byte(&page.out, '\n');
        }
    } else if (cli_format_is(call, "csv")) {
        sy_audit_csv(&page.out, audit);
    } else {
        show_whole(&page, &audit->whole);
        if (audit->group_count)
            show_groups(&page, audit);
        show_remarks(&page, audit);
    }
    cli_end_page(call, &page);
}

static void show_evidence(cli_call *call, sayso_archive *archive, sayso_query *query) {
    sayso_rows *rows;
    sayso_error error;
    query->measure = cli_value(call, "show");
    if (!cli_succeeded(call, sayso_archive_evidence(archive, query, &rows, &error), &error))
        return;
    cli_write_rows(call, rows);
    if (!rows->total)
        cli_note_nothing(call, archive, query,
                         query->group ? "that group has none" : "there are none");
    sayso_answer_free(rows);
}

static void show_audit(cli_call *call, sayso_archive *archive, sayso_query *query) {
    sayso_audit *audit;
    sayso_error error;
    query->limit = (uint32_t)cli_number(call, "top", 0);
    if (!cli_succeeded(call, sayso_archive_audit(archive, query, &audit, &error), &error))
        return;
    if (cli_format_is(call, "html"))
        write_report(call, audit, query);
    else
        write_audit(call, audit);
    if (!audit->whole.articles)
        cli_note_nothing(call, archive, query, "there is no story to count");
    sayso_answer_free(audit);
}

static int run(cli_call *call) {
    bool shows = cli_flag(call, "show");
    if (shows && cli_format_is(call, "html"))
        return cli_wrong_call(call, "--show needs --format text, jsonl or csv");
    if (!shows && (cli_flag(call, "group") || cli_flag(call, "limit") || cli_flag(call, "offset")))
        return cli_wrong_call(call, "--group, --limit and --offset go with --show");
    if (shows && cli_flag(call, "by") != cli_flag(call, "group"))
        return cli_wrong_call(call, "with --show, give both --by and --group, or neither");
    return cli_ask_archive(call, SAYSO_ARCHIVE_READ, shows ? show_evidence : show_audit);
}

static const cli_option options[] = {
    {"by", CLI_TEXT, "GROUPING",
     "a row for each outlet, section, author, month, quarter, tag, sector, anonymity or "
     "extra.COLUMN"},
    {"top", CLI_NUMBER, "N", "how many of the most quoted (default: 10)", 1, 1000000, 0},
    {"tag", CLI_TEXT, "TAG", "only sources with this tag, and the stories that cite them"},
    CLI_SECTOR_FILTERS,
    {"seed", CLI_NUMBER, "N", "of the resampling for the intervals (default: 0)"},
    CLI_ARTICLE_FILTERS,
    {"show", CLI_TEXT, "MEASURE",
     "the sentences behind a number, such as anonymous_lead or denies"},
    {"group", CLI_TEXT, "NAME", "with --show and --by: the row"},
    CLI_PAGE_OPTIONS,
    {0}};

const cli_command cli_audit_command = {
    .name = "audit",
    .order = 70,
    .summary = "whom the archive relies on",
    .description =
        "Counts sources a story, the share of statements from each kind of source and sector, the "
        "stories that rest on one source or lead on an anonymous one, the replies sought, and the "
        "most quoted. Copies of a story count once in each row. Every rate has a 95% interval.\n",
    .examples = "sayso audit --date 2024-Q1\n"
                "sayso audit --by section --format csv --output sections.csv\n"
                "sayso audit --by extra.desk --sector government,politics\n"
                "sayso audit --by month --format html --output audit.html\n"
                "sayso audit --show anonymous_lead --outlet 'The Courier'\n",
    .formats = "text|jsonl|csv|html",
    .common = CLI_DATABASE | CLI_WRITES,
    .options = options,
    .run = run};
