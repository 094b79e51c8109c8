/* sayso articles: what is stored. */
#include <stdlib.h>

#include "cli/archive.h"

static void show_entry(sy_page *page, const void *item) {
    const sayso_entry *entry = item;
    sy_page_begin(page, 0, 4);
    cli_show_place(page, &(sayso_row){.article = entry->article,
                                      .copy_of = entry->copy_of,
                                      .id = entry->id,
                                      .title = entry->title,
                                      .outlet = entry->outlet,
                                      .date = entry->date});
    if (entry->version > 1)
        sy_page_format(page, SY_STYLE_YELLOW, " · version %u", entry->version);
    if (!entry->analyzed)
        sy_page_string(page, SY_STYLE_YELLOW, " · not analysed");
    sy_page_end(page);
}

static void list_articles(cli_call *call, sayso_archive *archive, sayso_query *query) {
    static const cli_item_type type = {sizeof(sayso_entry), SY_CSV_ENTRY_COLUMNS,
                                       sy_csv_entry_cells, sy_entry_json, show_entry};
    sayso_entries *entries;
    sayso_error error;
    if (!cli_succeeded(call, sayso_archive_list(archive, query, &entries, &error), &error))
        return;
    cli_write_list(call, &type, entries->articles, entries->article_count);
    cli_note(call, "%u of %lld %s", entries->article_count,
             CLI_COUNTED(entries->total, "article", "articles"));
    sayso_answer_free(entries);
}

static void show_article(cli_call *call, sayso_archive *archive, int64_t article, bool first) {
    sayso_write_options options = {.format = cli_format_is(call, "jsonl") ? SAYSO_WRITE_JSON
                                             : cli_format_is(call, "csv") ? SAYSO_WRITE_CSV
                                                                          : SAYSO_WRITE_TEXT,
                                   .color = call->color,
                                   .width = call->width};
    uint32_t version = (uint32_t)cli_number(call, "revision", 0);
    sayso_result *result;
    char *bytes = NULL;
    size_t size;
    sayso_error error;
    if (cli_succeeded(call, sayso_archive_article(archive, article, version, &result, &error),
                      &error) &&
        cli_succeeded(call, sayso_write(result, &options, &bytes, &size, &error), &error) &&
        cli_print(call, "%s",
                  first                                ? sayso_write_header(&options)
                  : options.format == SAYSO_WRITE_TEXT ? "\n"
                                                       : ""))
        cli_write(call, bytes, size);
    free(bytes);
    sayso_result_free(result);
}

static int run(cli_call *call) {
    if (!call->operand_count)
        return cli_ask_archive(call, SAYSO_ARCHIVE_READ, list_articles);
    sayso_archive *archive = cli_open_archive(call, SAYSO_ARCHIVE_READ);
    cli_articles articles = {0};
    if (archive && cli_find_operands(call, archive, &articles))
        for (uint32_t i = 0; i < articles.numbers.count && !call->failed; i++)
            show_article(call, archive, articles.numbers.items[i], !i);
    sy_arena_free(&articles.arena);
    sayso_archive_close(archive);
    return CLI_DONE;
}

static const cli_option options[] = {CLI_ARTICLE_FILTERS,
                                     CLI_PAGE_OPTIONS,
                                     {"revision", CLI_NUMBER, "N",
                                      "show this version of the article, not the latest", 1,
                                      INT32_MAX, 0},
                                     {0}};

const cli_command cli_articles_command = {
    .name = "articles",
    .order = 76,
    .operands = "[ARTICLE...]",
    .summary = "list the archive's articles, or show some",
    .description = "Lists the stored articles, the newest first. Given some, it shows them as "
                   "extract would, without analysing them again.\n"
                   "An ARTICLE is an id, a URL, the file that it was read from, or its number, "
                   "as in '#12'.\n",
    .examples = "sayso articles --outlet 'The Courier' --date 2024-03\n"
                "sayso articles --revision 1 --format jsonl '#12'\n",
    .most_operands = CLI_MANY,
    .formats = "text|jsonl|csv",
    .common = CLI_DATABASE | CLI_WRITES,
    .options = options,
    .run = run};
