/* sayso articles, remove, reanalyze and verify: looking after what is stored. */
#include <stdlib.h>
#include <string.h>

#include "archive/answer.h"
#include "archive/store/remove.h"
#include "cli/archive.h"

static void entry_cells(sy_buffer *out, const sayso_entry *entry) {
    sy_csv_number_cell(out, entry->article);
    sy_csv_number_cell(out, entry->copy_of ? entry->copy_of : SAYSO_NONE);
    sy_csv_number_cell(out, entry->version);
    const char *cells[] = {entry->id,      entry->title, entry->outlet, entry->date,
                           entry->section, entry->url,   entry->file,   entry->model};
    for (size_t i = 0; i < SY_COUNT(cells); i++)
        sy_csv_cell(out, cells[i]);
    sy_csv_number_cell(out, entry->statements);
    sy_csv_cell(out, entry->release);
    sy_csv_cell(out, entry->analyzed ? "true" : "false");
    sy_csv_end_line(out);
}

static void write_entries(cli_call *call, const sayso_entries *entries) {
    sy_page page = cli_page(call);
    if (cli_format_is(call, "csv"))
        sy_buffer_add_string(&page.out, "article,copy_of,version,id,title,outlet,date,section,url,"
                                        "file,model,statements,release,analyzed\n");
    for (uint32_t i = 0; i < entries->article_count; i++) {
        const sayso_entry *entry = &entries->articles[i];
        if (cli_format_is(call, "jsonl")) {
            sy_entry_json(&page.out, entry);
            sy_buffer_add_byte(&page.out, '\n');
        } else if (cli_format_is(call, "csv")) {
            entry_cells(&page.out, entry);
        } else {
            sy_page_begin(&page, 0, 4);
            cli_show_place(&page, &(sayso_row){.article = entry->article,
                                               .copy_of = entry->copy_of,
                                               .id = entry->id,
                                               .title = entry->title,
                                               .outlet = entry->outlet,
                                               .date = entry->date});
            if (entry->version > 1)
                sy_page_format(&page, SY_STYLE_YELLOW, " · version %u", entry->version);
            if (!entry->analyzed)
                sy_page_string(&page, SY_STYLE_YELLOW, " · not analysed");
            sy_page_end(&page);
        }
    }
    cli_end_page(call, &page);
}

static void list_articles(cli_call *call, sayso_archive *archive) {
    sy_buffer text = {0};
    sayso_query query;
    sayso_entries *entries = NULL;
    sayso_error error;
    if (cli_read_query(call, 0, &text, &query) &&
        cli_succeeded(call, sayso_archive_list(archive, &query, &entries, &error), &error)) {
        write_entries(call, entries);
        cli_note(call, "%u of %lld %s", entries->article_count,
                 CLI_COUNTED(entries->total, "article", "articles"));
    }
    sayso_answer_free(entries);
    sy_buffer_free(&text);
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

static bool find_operands(cli_call *call, sayso_archive *archive, cli_articles *articles) {
    for (int i = 0; i < call->operand_count && !call->failed; i++)
        cli_find_articles(call, archive, call->operands[i], articles);
    return !call->failed;
}

static int run_articles(cli_call *call) {
    sayso_archive *archive = cli_open_archive(call, SAYSO_ARCHIVE_READ);
    cli_articles articles = {0};
    if (archive && !call->operand_count)
        list_articles(call, archive);
    else if (archive && find_operands(call, archive, &articles))
        for (uint32_t i = 0; i < articles.numbers.count && !call->failed; i++)
            show_article(call, archive, articles.numbers.items[i], !i);
    sy_arena_free(&articles.arena);
    sayso_archive_close(archive);
    return CLI_DONE;
}

static const cli_option articles_options[] = {CLI_ARTICLE_FILTERS,
                                              CLI_PAGE_OPTIONS,
                                              {"revision", CLI_NUMBER, "N",
                                               "show this version of the article, not the latest",
                                               1, INT32_MAX, 0},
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
    .options = articles_options,
    .run = run_articles};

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

static int run_remove(cli_call *call) {
    sy_buffer no_text = {0};
    sayso_query query;
    if (!cli_read_query(call, call->operand_count, &no_text, &query))
        return CLI_TROUBLE;
    query.limit = UINT32_MAX;
    const char *filters[] = {query.outlet, query.section, query.author,
                             query.since,  query.until,   query.id};
    bool filtered = false; /* a blank filter would choose every article */
    for (size_t i = 0; i < SY_COUNT(filters); i++)
        filtered |= filters[i] && filters[i][strspn(filters[i], " \t\r\n")];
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
    if (archive && find_operands(call, archive, &articles))
        remove_articles(call, archive, &articles);
    sy_arena_free(&articles.arena);
    sayso_archive_close(archive);
    return CLI_DONE;
}

static const cli_option remove_options[] = {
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
    .options = remove_options,
    .run = run_remove};

static bool show_progress(void *call, uint64_t done, uint64_t total) {
    cli_progress(call, "%llu of %llu articles", (unsigned long long)done,
                 (unsigned long long)total);
    return true;
}

static int run_reanalyze(cli_call *call) {
    const sayso_model *model = cli_model(call);
    sayso_archive *archive = model ? cli_open_archive(call, SAYSO_ARCHIVE_WRITE) : NULL;
    if (!archive)
        return CLI_TROUBLE;
    sayso_reanalysis options = {.jobs = (uint32_t)cli_number(call, "jobs", 0),
                                .all = cli_flag(call, "all"),
                                .progress = show_progress,
                                .context = call};
    uint64_t count = 0;
    sayso_error error;
    bool done = cli_succeeded(
        call, sayso_archive_reanalyze(archive, model, &options, &count, &error), &error);
    cli_note(call, "%lld %s analysed again%s", CLI_COUNTED(count, "article", "articles"),
             done && !count && !options.all
                 ? ": this model and release have analysed them all (--all repeats that)"
                 : "");
    sayso_archive_close(archive);
    return CLI_DONE;
}

static const cli_option reanalyze_options[] = {
    {"all", CLI_FLAG, NULL, "also the articles that are up to date"}, CLI_WAIT_OPTION, {0}};

const cli_command cli_reanalyze_command = {
    .name = "reanalyze",
    .order = 78,
    .summary = "analyse the archive again after an upgrade",
    .description =
        "Analyses again each stored article that another model or release analysed. Corrections "
        "to sources are kept, and an interrupted run carries on where it stopped.\n",
    .examples = "sayso reanalyze\nsayso reanalyze --model ours.model\n",
    .common = CLI_DATABASE | CLI_ANALYZES,
    .options = reanalyze_options,
    .run = run_reanalyze};

static int run_verify(cli_call *call) {
    sayso_archive *archive = cli_open_archive(call, SAYSO_ARCHIVE_READ);
    sayso_error error;
    if (archive && cli_succeeded(call, sayso_archive_verify(archive, &error), &error))
        cli_note(call, "%s: the archive is sound", call->db);
    sayso_archive_close(archive);
    return CLI_DONE;
}

static const cli_option verify_options[] = {CLI_WAIT_OPTION, {0}};

const cli_command cli_verify_command = {
    .name = "verify",
    .order = 79,
    .summary = "check the archive's integrity",
    .description = "Checks the file's structure, every stored article, the counts that audits use, "
                   "and the search index against the statements. It changes none of them.\n",
    .examples = "sayso verify --db backup.db\n",
    .common = CLI_DATABASE,
    .options = verify_options,
    .run = run_verify};
