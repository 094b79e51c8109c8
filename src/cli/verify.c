/* sayso verify: the archive's integrity. */
#include "cli/archive.h"

static int run(cli_call *call) {
    sayso_archive *archive = cli_open_archive(call, SAYSO_ARCHIVE_READ);
    sayso_error error;
    if (archive && cli_succeeded(call, sayso_archive_verify(archive, &error), &error))
        cli_note(call, "%s: the archive is sound", call->db);
    sayso_archive_close(archive);
    return CLI_DONE;
}

static const cli_option options[] = {CLI_WAIT_OPTION, {0}};

const cli_command cli_verify_command = {
    .name = "verify",
    .order = 79,
    .summary = "check the archive's integrity",
    .description = "Checks the file's structure, every stored article, the counts that audits use, "
                   "and the search index against the statements. It changes none of them.\n",
    .examples = "sayso verify --db backup.db\n",
    .common = CLI_DATABASE,
    .options = options,
    .run = run};
