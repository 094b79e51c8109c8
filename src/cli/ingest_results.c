#include "cli/ingest_results.h"

#include <sys/stat.h>

#include "read/io/file.h"
#include "read/io/folder.h"
#include "read/io/inflate.h"

typedef struct {
    cli_call *call;
    sy_ingestion *store;
    uint64_t loaded;
    bool stopped;
} loading;

static void store_record(loading *self, sayso_result *result) {
    if (sy_ingestion_wants(self->store, &result->article))
        self->stopped = !sy_ingestion_take(self->store, result);
    else
        sayso_result_free(result);
}

static void load_lines(loading *self, const char *name, sy_stream *stream, sy_budget *budget) {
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

static void load_file(loading *self, const char *path) {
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

static void load_input(loading *self, const char *path) {
    struct stat status;
    if (!strcmp(path, "-") || stat(path, &status) || !S_ISDIR(status.st_mode)) {
        if (cli_is_archive_file(self->call, path))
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
        else if (step == SY_FOLDER_FILE && !cli_is_archive_file(self->call, name))
            load_file(self, name);
    }
    sy_folder_free(&folder);
}

bool cli_ingest_results(cli_call *call, sy_ingestion *store) {
    loading self = {call, store};
    for (int i = 0; i < SY_MAX(call->operand_count, 1) && !self.stopped; i++)
        load_input(&self, call->operand_count ? call->operands[i] : "-");
    return !self.stopped;
}
