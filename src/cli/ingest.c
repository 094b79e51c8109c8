/* sayso ingest: add articles to the archive. */
#include "cli/archive.h"
#include "cli/ingest_results.h"

static bool is_new(void *store, const sayso_article *article) {
    return sy_ingestion_wants(store, article);
}

static bool take(void *store, sayso_result *result) { return sy_ingestion_take(store, result); }

static void report(const cli_call *call, const sy_ingestion_counts *counts) {
    sy_buffer line = {0};
    sy_buffer_format(&line, "%lld %s added", CLI_COUNTED(counts->added, "article", "articles"));
    if (counts->added_copies)
        sy_buffer_format(&line, " (%lld %s)", CLI_COUNTED(counts->added_copies, "copy", "copies"));
    if (counts->versions)
        sy_buffer_format(&line, ", %lld new %s",
                         CLI_COUNTED(counts->versions, "version", "versions"));
    if (counts->unchanged)
        sy_buffer_format(&line, ", %lld already stored", (long long)counts->unchanged);
    cli_note(call, "%s: %s", call->db, sy_buffer_string(&line));
    sy_buffer_free(&line);
}

static void ingest(cli_call *call, sy_ingestion *store) {
    cli_loop loop = {.wanted = is_new,
                     .take = take,
                     .context = store,
                     .keeps_results = true,
                     .passed_reason = "not analysed again"};
    bool read_all =
        cli_flag(call, "analyzed") ? cli_ingest_results(call, store) : cli_each_result(call, &loop);
    sy_ingestion_counts counts;
    sayso_error error = {0};
    if (sy_ingestion_finish(store, read_all, &counts, &error))
        cli_fail(call, "%s; what was stored is safe, and running this again carries on",
                 error.message);
    report(call, &counts);
    if (read_all && !error.status) /* opening it tells of outdated analyses */
        sayso_archive_close(cli_open_archive(call, SAYSO_ARCHIVE_READ));
}

static int run(cli_call *call) {
    static const char *const for_articles[] = {"input-format", "field", "date", "date-order",
                                               "encoding",     "model", "keep"};
    for (size_t i = 0; i < SY_COUNT(for_articles); i++)
        if (cli_flag(call, "analyzed") && cli_flag(call, for_articles[i]))
            return cli_wrong_call(call, "--%s does not go with --analyzed", for_articles[i]);
    if (!cli_flag(call, "analyzed") && !cli_model(call))
        return CLI_TROUBLE;
    sy_ingestion *store;
    sayso_error error;
    if (sy_ingestion_start(call->db, cli_number(call, "wait", -1) * 1000,
                           (size_t)cli_number(call, "batch", SY_DEFAULT_BATCH), &store, &error))
        return cli_fail(call, "%s", error.message);
    ingest(call, store);
    return CLI_DONE;
}

static const cli_option options[] = {
    {"analyzed", CLI_FLAG, NULL,
     "the inputs are results of extract --format jsonl: store them as they are"},
    {"batch", CLI_NUMBER, "N", "commit after at most so many articles (default: 256)", 1,
     SY_LARGEST_BATCH, 0},
    CLI_WAIT_OPTION,
    {0}};

const cli_command cli_ingest_command = {
    .name = "ingest",
    .order = 40,
    .operands = "[INPUT...]",
    .summary = "add articles to an archive",
    .description =
        "Analyses the articles and stores them in one SQLite file, which is made if need be. "
        "Running it again adds nothing twice, a changed article becomes a new version, and an "
        "interrupted run carries on without analysing again what is stored. Articles with the "
        "same text all stay, marked as copies.\n"
        "An INPUT is a file, a folder, or - for standard input (the default).\n",
    .examples = "sayso ingest exports/\n"
                "sayso ingest --db courier.db --date 2024-03-14 story.docx\n"
                "sayso ingest --analyzed results.jsonl.gz\n",
    .most_operands = CLI_MANY,
    .common = CLI_READS | CLI_KEEPS | CLI_ANALYZES | CLI_DATABASE,
    .options = options,
    .run = run};
