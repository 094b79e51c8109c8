/* sayso remove: takes articles out of the archive. */
#include <string.h>

#include "archive/store/remove.h"
#include "cli/archive.h"

static void find_filtered(cli_call *call, sayso_archive *archive, const sayso_query *query,
                          cli_articles *articles) {
    sayso_entries *entries;
    sayso_error error;
    if (!cli_succeeded(call, sayso_archive_list(archive, query, &entries, &error), &error))
        return;
    for (uint32_t i = 0; i < entries->article_count; i++)
        SY_PUSH(&articles->arena, articles->numbers, entries->articles[i].article);
    if (articles->arena.failed)
        cli_fail(call, "out of memory");
    else if (!entries->article_count && !sy_removal_is_unfinished(archive, NULL))
        cli_fail(call, "%s: no article matches", call->db);
    sayso_answer_free(entries);
}

static void remove_articles(cli_call *call, sayso_archive *archive, const cli_articles *articles) {
    sayso_error error;
    uint32_t count = articles->numbers.count;
    sayso_status status =
        !count && cli_flag(call, "purge")
            ? sayso_archive_compact(archive, &error)
            : sayso_archive_remove(archive, articles->numbers.items, count, &error);
    if (cli_succeeded(call, status, &error))
        cli_note(call, "%lld %s removed", CLI_COUNTED(count, "article", "articles"));
}

static int run(cli_call *call) {
    sayso_query query;
    if (!cli_read_query(call, call->operand_count, &query))
        return CLI_TROUBLE;
    query.limit = UINT32_MAX;
    bool filtered = cli_filters_articles(&query);
    /* A blank filter would choose every article. */
    for (int i = 0; i < call->setting_count; i++)
        if (call->settings[i].option->type == CLI_TEXT &&
            !call->settings[i].value[strspn(call->settings[i].value, " \t\r\n")])
            return cli_wrong_call(call, "--%s is empty", call->settings[i].option->name);
    if (filtered ? call->operand_count : !call->operand_count && !cli_flag(call, "purge"))
        return cli_wrong_call(call, "remove needs either ARTICLE... or filters");
    sayso_archive *archive = cli_open_archive(call, SAYSO_ARCHIVE_WRITE);
    cli_articles articles = {.removing = true};
    if (archive && filtered)
        find_filtered(call, archive, &query, &articles);
    if (archive && cli_find_operands(call, archive, &articles))
        remove_articles(call, archive, &articles);
    sy_arena_free(&articles.arena);
    sayso_archive_close(archive);
    return CLI_DONE;
}

static const cli_option options[] = {
    CLI_ARTICLE_FILTERS,
    {"purge", CLI_FLAG, NULL, "rewrite the file even if no article is named"},
    CLI_WAIT_OPTION,
    {0}};

const cli_command cli_remove_command = {
    .name = "remove",
    .order = 77,
    .operands = "[ARTICLE...]",
    .summary = "take articles out of the archive",
    .description = "Removes every version of the articles that are named, or of those that the "
                   "filters choose, and rewrites the archive so that it keeps none of their words. "
                   "If one is not found, none is removed. sayso articles takes "
                   "the same filters, to show what would go.\n",
    .examples = "sayso remove ferry-0314 '#12'\n"
                "sayso remove --outlet 'The Courier' --until 2019\n",
    .most_operands = CLI_MANY,
    .common = CLI_DATABASE,
    .options = options,
    .run = run};
