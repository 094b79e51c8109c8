/* sayso trace: where a claim came from. */
#include <stdlib.h>
#include <string.h>

#include "cli/archive.h"
#include "cli/trace_text.h"

static void write_trace(cli_call *call, const sayso_trace *trace) {
    static const cli_item_type whole = {sizeof *trace, .json = sy_trace_json};
    static const cli_item_type appearance = {sizeof(sayso_appearance), SY_CSV_APPEARANCE_COLUMNS,
                                             sy_csv_appearance_cells};
    if (cli_format_is(call, "jsonl")) {
        cli_write_list(call, &whole, trace, 1);
    } else if (cli_format_is(call, "csv")) {
        cli_write_list(call, &appearance, trace->appearances, trace->appearance_count);
    } else {
        sy_page page = cli_page(call);
        cli_show_trace(&page, trace, cli_flag(call, "all"));
        cli_end_page(call, &page);
    }
}

/* `place` is an appearance as the trace shows it, "12:7", or else a whole article. */
static bool strike(cli_call *call, sayso_archive *archive, const char *claim, const char *place,
                   bool struck) {
    static const char digits[] = "0123456789";
    enum { MOST_DIGITS = 9 };
    sayso_error error;
    size_t article = strspn(place, digits);
    size_t sentence = article && place[article] == ':' ? strspn(place + article + 1, digits) : 0;
    if (sentence && sentence <= MOST_DIGITS && !place[article + 1 + sentence])
        return cli_succeeded(call,
                             sayso_archive_strike(archive, claim, strtoll(place, NULL, 10),
                                                  (int32_t)strtol(place + article + 1, NULL, 10),
                                                  struck, &error),
                             &error);
    cli_articles articles = {0};
    bool done = cli_find_articles(call, archive, place, &articles);
    for (uint32_t i = 0; done && i < articles.numbers.count; i++)
        done = cli_succeeded(call,
                             sayso_archive_strike(archive, claim, articles.numbers.items[i],
                                                  SAYSO_NONE, struck, &error),
                             &error);
    sy_arena_free(&articles.arena);
    return done;
}

static bool strike_each(cli_call *call, sayso_archive *archive, const char *claim, bool struck) {
    const char *place;
    for (int i = 0; (place = cli_value_at(call, struck ? "strike" : "restore", i)); i++)
        if (!strike(call, archive, claim, place, struck))
            return false;
    return true;
}

static void follow(cli_call *call, sayso_archive *archive, sayso_query *query) {
    sayso_trace *trace;
    sayso_error error;
    if (!strike_each(call, archive, query->text, false) ||
        !strike_each(call, archive, query->text, true) ||
        !cli_succeeded(call, sayso_archive_trace(archive, query, &trace, &error), &error))
        return;
    write_trace(call, trace);
    if (!trace->first)
        cli_note_nothing(
            call, archive, query,
            "no sentence in the archive is surely that claim; sayso search finds words");
    sayso_answer_free(trace);
}

static int run(cli_call *call) {
    bool writes = cli_flag(call, "strike") || cli_flag(call, "restore");
    return cli_ask_archive(call, writes ? SAYSO_ARCHIVE_WRITE : SAYSO_ARCHIVE_READ, follow);
}

static const cli_option options[] = {
    {"all", CLI_FLAG, NULL, "do not shorten the lists (jsonl and csv never do)"},
    {"thoughts", CLI_FLAG, NULL, "also ascribed beliefs and plans"},
    {"strike", CLI_TEXT, "PLACE",
     "from now on, this is not the claim: an appearance such as 12:7, or a whole article"},
    {"restore", CLI_TEXT, "PLACE", "take a strike back"},
    CLI_ARTICLE_FILTERS,
    CLI_WAIT_OPTION,
    {0}};

const cli_command cli_trace_command = {
    .name = "trace",
    .order = 60,
    .operands = "TEXT...",
    .summary = "where a claim came from, and who confirmed or denied it",
    .description =
        "Finds a claim, in its own words or in others, across the archive. Shows its earliest "
        "appearance, who is credited, which outlet cites which, how the wording drifted, and who "
        "confirmed or denied it.\n"
        "An independent source is one that vouches for the claim, and wire copies count once. "
        "Their number is a range where unnamed sources may or may not be the same people: sayso "
        "never decides that.\n",
    .examples = "sayso trace 'the ferry failed two safety inspections'\n"
                "sayso trace --since 2024-03 --format jsonl 'the port will cut 400 jobs'\n"
                "sayso trace --strike 12:7 'the port will cut 400 jobs'\n",
    .least_operands = 1,
    .most_operands = CLI_MANY,
    .formats = "text|jsonl|csv",
    .common = CLI_DATABASE | CLI_WRITES,
    .options = options,
    .run = run};
