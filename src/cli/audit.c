/* sayso audit: whom the archive relies on. */
#include <stdlib.h>
#include <string.h>

#include "archive/answer.h"
#include "cli/archive.h"
#include "write/escape.h"

enum { BAR_COLUMNS = 30, MOST_NAME_COLUMNS = 26 };

static void ratio_cell(sy_buffer *out, int64_t part, int64_t whole) {
    sy_add_decimal(out, sy_ratio(part, whole), 4);
    sy_buffer_add_byte(out, ',');
}

static void write_header(sy_buffer *out, sayso_grouping by) {
    sy_buffer_format(out, "%s,articles,copies,statements,sources,citations,sources_per_story,",
                     by ? sayso_grouping_name(by) : "group");
    for (int i = 0; i <= SAYSO_KINDS; i++) {
        const char *name = i < SAYSO_KINDS ? sayso_kind_name((sayso_kind)i) : "unattributed";
        sy_buffer_format(out, "%s_statements,%s_share,", name, name);
    }
    for (int i = 0; i < SAYSO_STANCES; i++)
        sy_buffer_format(out, "%s,", sayso_stance_name((sayso_stance)i));
    sy_buffer_add_string(out, "single_source,single_source_rate,anonymous_lead,anonymous_lead_rate,"
                              "replies_sought,replies_sought_rate,most_quoted\n");
}

static void write_cells(sy_buffer *out, const sayso_audit_group *group) {
    sy_csv_cell(out, group->group);
    int64_t counts[] = {group->articles, group->copies, group->statements, group->sources,
                        group->citations};
    for (size_t i = 0; i < SY_COUNT(counts); i++)
        sy_csv_number_cell(out, counts[i]);
    ratio_cell(out, group->citations, group->articles);
    for (int i = 0; i <= SAYSO_KINDS; i++) {
        int64_t count = i < SAYSO_KINDS ? group->kinds[i] : group->unattributed;
        sy_csv_number_cell(out, count);
        ratio_cell(out, count, group->statements);
    }
    for (int i = 0; i < SAYSO_STANCES; i++)
        sy_csv_number_cell(out, group->stances[i]);
    int64_t stories[] = {group->single_source, group->anonymous_lead, group->replies_sought};
    for (size_t i = 0; i < SY_COUNT(stories); i++) {
        sy_csv_number_cell(out, stories[i]);
        ratio_cell(out, stories[i], group->articles);
    }
    sy_buffer names = {0};
    for (uint32_t i = 0; i < group->most_quoted_count; i++)
        sy_buffer_format(&names, "%s%s (%lld)", i ? "; " : "", group->most_quoted[i].name,
                         (long long)group->most_quoted[i].statements);
    sy_csv_cell(out, sy_buffer_string(&names));
    out->failed |= names.failed;
    sy_buffer_free(&names);
    sy_csv_end_line(out);
}

static int percent(int64_t part, int64_t whole) { return (int)(sy_ratio(part, whole) * 100 + 0.5); }
static int tenths(int64_t part, int64_t whole) { return (int)(sy_ratio(part, whole) * 10 + 0.5); }

/* A page squeezes blanks, so numbers are aligned by where they start. */
static void number_ending_at(sy_page *page, uint32_t column, int64_t number, const char *unit) {
    for (int64_t rest = number; rest >= 10; rest /= 10)
        column--;
    sy_page_tab(page, column - 1);
    sy_page_format(page, SY_STYLE_PLAIN, "%lld%s", (long long)number, unit);
}

static void show_share(sy_page *page, const char *name, int64_t part, int64_t whole) {
    sy_page_begin(page, 2, 2);
    sy_page_string(page, SY_STYLE_PLAIN, name);
    number_ending_at(page, 26, part, "");
    number_ending_at(page, 31, percent(part, whole), "%");
    int bar = (percent(part, whole) * BAR_COLUMNS + 50) / 100;
    if (bar)
        sy_page_tab(page, 34);
    for (int i = 0; i < bar && i < BAR_COLUMNS; i++)
        sy_page_string(page, SY_STYLE_BLUE, "█");
    sy_page_end(page);
}

static void heading(sy_page *page, const char *title) {
    sy_page_end(page);
    sy_page_begin(page, 0, 0);
    sy_page_string(page, SY_STYLE_BOLD, title);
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
    sy_page_end(page);
    heading(page, "Statements by kind of source");
    for (int i = 0; i < SAYSO_KINDS; i++)
        show_share(page, sayso_kind_name((sayso_kind)i), whole->kinds[i], whole->statements);
    show_share(page, "unattributed", whole->unattributed, whole->statements);
    heading(page, "Stories");
    show_share(page, "single source", whole->single_source, whole->articles);
    show_share(page, "anonymous lead", whole->anonymous_lead, whole->articles);
    show_share(page, "reply sought", whole->replies_sought, whole->articles);
    if (whole->most_quoted_count)
        heading(page, "Most quoted");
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

static void show_groups(sy_page *page, const sayso_audit *audit) {
    static const char *const titles[2][6] = {
        {"", "sources", "anon.", "single", "anon.", "reply"},
        {"stories", "a story", "share", "source", "lead", "sought"}};
    page->width = 0; /* a table is not wrapped */
    uint32_t left = 10;
    for (uint32_t i = 0; i < audit->group_count; i++) {
        const char *name = audit->groups[i].group;
        left = SY_MAX(left, name ? SY_MIN(sy_columns(name, strlen(name)), MOST_NAME_COLUMNS) : 0);
    }
    sy_page_end(page);
    for (int line = 0; line < 2; line++) {
        sy_page_begin(page, 0, 0);
        sy_page_string(page, SY_STYLE_BOLD, line ? sayso_grouping_name(audit->by) : NULL);
        for (uint32_t i = 0; i < 6; i++) {
            sy_page_tab(page, left + 8 * (i + 1) - (uint32_t)strlen(titles[line][i]));
            sy_page_string(page, SY_STYLE_BOLD, titles[line][i]);
        }
        if (line) {
            sy_page_tab(page, left + 50);
            sy_page_string(page, SY_STYLE_BOLD, "most quoted");
        }
        sy_page_end(page);
    }
    for (const sayso_audit_group *group = audit->groups; group < audit->groups + audit->group_count;
         group++) {
        int each = tenths(group->citations, group->articles);
        sy_page_begin(page, 0, 0);
        sy_page_string(page, SY_STYLE_PLAIN, group->group ? group->group : "(none)");
        number_ending_at(page, left + 8, group->articles, "");
        number_ending_at(page, left + 14, each / 10, (char[]){'.', (char)('0' + each % 10), 0});
        number_ending_at(page, left + 23,
                         percent(group->kinds[SAYSO_KIND_ANONYMOUS], group->statements), "%");
        number_ending_at(page, left + 31, percent(group->single_source, group->articles), "%");
        number_ending_at(page, left + 39, percent(group->anonymous_lead, group->articles), "%");
        number_ending_at(page, left + 47, percent(group->replies_sought, group->articles), "%");
        if (group->most_quoted_count) {
            sy_page_tab(page, left + 50);
            sy_page_string(page, SY_STYLE_PLAIN, group->most_quoted[0].name);
        }
        sy_page_end(page);
    }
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
        write_header(&page.out, audit->by);
        for (uint32_t i = 0; i < count; i++)
            write_cells(&page.out, &groups[i]);
    } else {
        show_whole(&page, &audit->whole);
        if (audit->group_count)
            show_groups(&page, audit);
    }
    cli_end_page(call, &page);
}

static void answer(cli_call *call, sayso_archive *archive, sayso_query *query) {
    sayso_rows *rows = NULL;
    sayso_audit *audit = NULL;
    sayso_error error;
    query->measure = cli_value(call, "show");
    if (query->measure) {
        if (cli_succeeded(call, sayso_archive_evidence(archive, query, &rows, &error), &error))
            cli_write_rows(call, rows);
    } else {
        query->limit = (uint32_t)cli_number(call, "top", 0);
        if (!cli_succeeded(call, sayso_archive_audit(archive, query, &audit, &error), &error))
            return;
        if (cli_format_is(call, "html"))
            write_report(call, audit, query);
        else
            write_audit(call, audit);
    }
    sayso_answer_free(rows);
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
    sy_buffer text = {0};
    sayso_query query;
    sayso_archive *archive =
        cli_read_query(call, 0, &text, &query) ? cli_open_archive(call, SAYSO_ARCHIVE_READ) : NULL;
    if (archive)
        answer(call, archive, &query);
    sayso_archive_close(archive);
    sy_buffer_free(&text);
    return CLI_DONE;
}

static const cli_option options[] = {
    {"by", CLI_CHOICE, "outlet|section|author|month|quarter|tag", "a row for each"},
    {"top", CLI_NUMBER, "N", "how many of the most quoted (default: 10)", 1, 1000000, 0},
    {"tag", CLI_TEXT, "TAG", "only sources with this tag, and the stories that cite them"},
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
        "Counts sources a story, the share of statements from each kind of source, the stories "
        "that rest on one source or lead on an anonymous one, the replies sought, and the most "
        "quoted. Copies of a story count once in each row.\n",
    .examples = "sayso audit --date 2024-Q1\n"
                "sayso audit --by section --format csv --output sections.csv\n"
                "sayso audit --by month --format html --output audit.html\n"
                "sayso audit --show anonymous_lead --outlet 'The Courier'\n",
    .formats = "text|jsonl|csv|html",
    .common = CLI_DATABASE | CLI_WRITES,
    .options = options,
    .run = run};
