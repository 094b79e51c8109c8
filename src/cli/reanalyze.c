/* sayso reanalyze: brings stored results up to this release. */
#include "cli/archive.h"

static bool show_progress(void *call, uint64_t done, uint64_t total) {
    cli_progress(call, "%llu of %llu articles", (unsigned long long)done,
                 (unsigned long long)total);
    return true;
}

static int run(cli_call *call) {
    const sayso_model *model = cli_model(call);
    sayso_archive *archive = model ? cli_open_archive(call, SAYSO_ARCHIVE_WRITE) : NULL;
    if (!archive)
        return CLI_TROUBLE;
    sayso_reanalysis reanalysis = {.jobs = (uint32_t)cli_number(call, "jobs", 0),
                                   .all = cli_flag(call, "all"),
                                   .progress = show_progress,
                                   .context = call};
    uint64_t count = 0;
    sayso_error error;
    bool done = cli_succeeded(
        call, sayso_archive_reanalyze(archive, model, &reanalysis, &count, &error), &error);
    cli_note(call, "%lld %s analysed again%s", CLI_COUNTED(count, "article", "articles"),
             done && !count && !reanalysis.all
                 ? ": this model and release have analysed them all (--all repeats that)"
                 : "");
    sayso_archive_close(archive);
    return CLI_DONE;
}

static const cli_option options[] = {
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
    .options = options,
    .run = run};
