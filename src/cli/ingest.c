/* sayso ingest: add articles to the archive. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/archive.h"
#include "pipeline/ingestion.h"
#include "read/io/file.h"
#include "read/io/folder.h"
#include "read/io/inflate.h"

typedef struct {
    cli_call *call;
    sy_ingestion *store;
    uint64_t loaded;
    bool stopped;
} ingestion;

static bool is_new(void *store, const sayso_article *article) {
    return sy_ingestion_wants(store, article);
}

static bool take(void *store, sayso_result *result) { return sy_ingestion_take(store, result); }

static void store_record(ingestion *self, sayso_result *result) {
    if (sy_ingestion_wants(self->store, &result->article))
        self->stopped = !sy_ingestion_take(self->store, result);
    else
        sayso_result_free(result);
}

static void load_lines(ingestion *self, const char *name, sy_stream *stream, sy_budget *budget) {
    sy_slice line;
    sy_line_status status;
    for (unsigned long long number = 1;
         !self->stopped && (status = sy_stream_line(stream, SY_MAX_DOCUMENT_BYTES, &line));
         number++) {
        sayso_result *result;
        sayso_error error;
        if (number == 1 && sy_slice_starts(line, "\xEF\xBB\xBF"))
            line = sy_slice_from(line, 3);
        if (status == SY_LINE_TOO_LONG)
            cli_fail(self->call, "%s:%llu: the line is longer than %d MiB", name, number,
                     SY_MAX_DOCUMENT_BYTES / SY_MIB);
        else if (!sy_slice_trim(line).size)
            continue;
        else if (sayso_result_from_json(line.data, line.size, &result, &error))
            cli_fail(self->call, "%s:%llu: %s", name, number, error.message);
        else {
            sy_budget_renew(budget);
            store_record(self, result);
        }
        cli_progress(self->call, "%llu records", (unsigned long long)++self->loaded);
    }
    if (stream->failure.status)
        cli_fail(self->call, "%s: %s", name, stream->failure.message);
}

static void load_file(ingestion *self, const char *path) {
    sy_file file;
    sayso_error error;
    if (sy_file_open(&file, path, &error)) {
        cli_fail(self->call, "%s: %s", path, error.message);
        return;
    }
    sy_stream stored, inflated;
    sy_budget budget = {0};
    sy_file_stream(&file, &stored);
    if (!sy_is_compressed(sy_stream_peek(&stored, 4))) {
        load_lines(self, path, &stored, &budget);
    } else if (sy_inflate_open(&inflated, &stored, &budget)) {
        load_lines(self, path, &inflated, &budget);
        sy_stream_close(&inflated);
    } else {
        cli_fail(self->call, "out of memory");
    }
    sy_stream_close(&stored);
    sy_file_close(&file);
}

/* Closing a descriptor of the archive's own files would drop its locks. */
static bool is_the_archive(const cli_call *call, const char *path) {
    static const char *const endings[] = {"", "-wal", "-shm"};
    struct stat file, own;
    bool same = false;
    for (size_t i = 0; i < SY_COUNT(endings) && !same && !stat(path, &file); i++) {
        sy_buffer name = {0};
        sy_buffer_format(&name, "%s%s", call->db, endings[i]);
        same = !stat(sy_buffer_string(&name), &own) && own.st_dev == file.st_dev &&
               own.st_ino == file.st_ino;
        sy_buffer_free(&name);
    }
    return same;
}

static void load_input(ingestion *self, const char *path) {
    struct stat status;
    if (!strcmp(path, "-") || stat(path, &status) || !S_ISDIR(status.st_mode)) {
        if (is_the_archive(self->call, path))
            cli_fail(self->call, "%s: this is the archive itself", path);
        else
            load_file(self, path);
        return;
    }
    sy_folder folder = {0};
    sayso_error error;
    sy_buffer_add_string(&folder.path, path);
    for (sy_folder_step step; !self->stopped && (step = sy_folder_next(&folder, &error));) {
        const char *name = sy_buffer_string(&folder.path);
        if (step == SY_FOLDER_ERROR)
            cli_fail(self->call, "%s: %s", name, error.message);
        else if (step == SY_FOLDER_FILE && !is_the_archive(self->call, name))
            load_file(self, name);
    }
    sy_folder_free(&folder);
}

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

static void ingest(ingestion *self) {
    cli_call *call = self->call;
    cli_loop loop = {.wanted = is_new,
                     .take = take,
                     .context = self->store,
                     .keeps_results = true,
                     .passed_reason = "not analysed again"};
    if (!cli_flag(call, "analyzed"))
        self->stopped = !cli_each_result(call, &loop);
    else
        for (int i = 0; i < SY_MAX(call->operand_count, 1) && !self->stopped; i++)
            load_input(self, call->operand_count ? call->operands[i] : "-");
    sy_ingestion_counts counts;
    sayso_error error = {0};
    if (sy_ingestion_finish(self->store, !self->stopped, &counts, &error))
        cli_fail(call, "%s; what was stored is safe, and running this again carries on",
                 error.message);
    report(call, &counts);
    if (!self->stopped && !error.status) /* opening it tells of outdated analyses */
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
    ingestion self = {.call = call};
    sayso_error error;
    if (sy_ingestion_start(call->db, cli_number(call, "wait", -1) * 1000,
                           (size_t)cli_number(call, "batch", SY_DEFAULT_BATCH), &self.store,
                           &error))
        return cli_fail(call, "%s", error.message);
    ingest(&self);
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
