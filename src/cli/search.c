/* sayso search: statements in the archive. */
#include "cli/archive.h"

static void search(cli_call *call, sayso_archive *archive, sayso_query *query) {
    sayso_rows *rows;
    sayso_error error;
    if (!cli_succeeded(call, sayso_archive_search(archive, query, &rows, &error), &error))
        return;
    cli_write_rows(call, rows);
    if (!rows->row_count)
        cli_note_nothing(call, archive, query,
                         query->sentences ? "no sentence matches" : "no statement matches");
    sayso_answer_free(rows);
}

static int run(cli_call *call) { return cli_ask_archive(call, SAYSO_ARCHIVE_READ, search); }

static const cli_option options[] = {
    {"sentences", CLI_FLAG, NULL, "search every sentence, the writer's own too"},
    {"oldest-first", CLI_FLAG, NULL, "begin with the oldest"},
    CLI_STATEMENT_FILTERS,
    CLI_ARTICLE_FILTERS,
    CLI_PAGE_OPTIONS,
    {0}};

const cli_command cli_search_command = {
    .name = "search",
    .order = 50,
    .operands = "[QUERY...]",
    .summary = "find statements in the archive",
    .description =
        "Lists the statements that have every word of the query, the newest first. A word "
        "also finds its other forms; words in \"quotation marks\" must stand just so. "
        "Any text is a valid query. With none, the filters alone choose.\n",
    .examples = "sayso search ferry inspection\n"
                "sayso search '\"no risk to passengers\"' --since 2024-03\n"
                "sayso search --speaker 'Ana Ruiz' --stance denies,declines\n"
                "sayso search --sentences --oldest-first ferry inspection\n"
                "sayso search --kind anonymous --date 2024-Q1 --format csv\n",
    .most_operands = CLI_MANY,
    .formats = "text|jsonl|csv",
    .common = CLI_DATABASE | CLI_WRITES,
    .options = options,
    .run = run};
