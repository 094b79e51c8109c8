/* The pipeline as commands run it: with their options, and with messages and progress. */
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/frame.h"
#include "cli/output_file.h"

enum { NOT_ENGLISH_NAMED = 10, IDLE_WAIT_MS = 10 };

typedef struct {
    cli_call *call;
    cli_loop *loop;
    sy_pipeline pipeline;
    const char *path; /* of the input that is being read */
} run;

const sayso_model *cli_model(cli_call *call) {
    if (call->model)
        return call->model;
    const char *path = cli_value(call, "model"), *kernel = cli_value(call, "kernel");
    sayso_error error;
    sayso_status status = path ? sayso_model_load(path, &call->model, &error)
                               : sayso_model_builtin(&call->model, &error);
    if (status) {
        call->model = NULL;
    } else if (kernel && sayso_model_use_kernel(call->model, kernel, &error)) {
        sayso_model_free(call->model);
        call->model = NULL;
    }
    if (!call->model)
        cli_fail(call, "%s", error.message);
    return call->model;
}

static void show_notice(void *context, const sayso_notice *notice) {
    cli_note(context, "%s", notice->message);
}

bool cli_is_archive_file(const cli_call *call, const char *path) {
    char archive[PATH_MAX], name[PATH_MAX + sizeof "-journal"];
    struct stat file, own;
    if (!(call->command->common & CLI_DATABASE) || !realpath(call->db, archive) ||
        stat(path, &file))
        return false;
    for (const char *const *ending = cli_database_endings; *ending; ending++) {
        snprintf(name, sizeof name, "%s%s", archive, *ending);
        if (!stat(name, &own) && cli_is_same_file(&own, &file))
            return true;
    }
    return false;
}

/* A folder may hold our own output, or the archive. */
static bool is_own_file(void *call, const char *path) {
    return cli_is_output(path) || !cli_protect(call, path) || cli_is_archive_file(call, path);
}

sayso_read_options cli_read_options(cli_call *call) {
    const char *order = cli_value(call, "date-order");
    sayso_read_options options = {.format = cli_value(call, "input-format"),
                                  .date = cli_value(call, "date"),
                                  .encoding = cli_value(call, "encoding"),
                                  .on_notice = show_notice,
                                  .skip_file = is_own_file,
                                  .context = call};
    if (order)
        options.date_order =
            strcmp(order, "dmy") ? SAYSO_DATE_ORDER_MONTH_FIRST : SAYSO_DATE_ORDER_DAY_FIRST;
    options.fields = cli_values(call, "field", &options.field_count);
    options.keep = cli_values(call, "keep", &options.keep_count);
    return options;
}

static bool wanted(void *context, const sayso_article *article) {
    const cli_loop *loop = ((run *)context)->loop;
    return !loop->wanted || loop->wanted(loop->context, article);
}

static bool take(void *context, sayso_result *result) {
    run *self = context;
    uint64_t not_english = self->pipeline.counts.not_english;
    if (!result->english && not_english <= NOT_ENGLISH_NAMED)
        cli_note(self->call, "%s: \"%s\" is not in English, so it was not analysed%s",
                 result->article.file, result->article.id,
                 not_english == NOT_ENGLISH_NAMED ? "; any more are only counted" : "");
    self->call->articles_taken++;
    bool going = self->loop->take(self->loop->context, result);
    if (!self->loop->keeps_results)
        sayso_result_free(result);
    return going;
}

static bool skip(void *context, const sayso_error *error) {
    cli_fail(((run *)context)->call, "%s", error->message);
    return true;
}

/* Whoever feeds a pipe slowly gets each answer before the next article is awaited. */
static bool catch_up_while_idle(run *self) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (poll(&input, 1, 0) == 0)
        if (!sy_pipeline_poll(&self->pipeline, IDLE_WAIT_MS))
            return cli_flush(self->call);
    return true;
}

static bool between(void *context, const sayso_read_counts *counts) {
    run *self = context;
    uint64_t done = self->pipeline.counts.taken + self->pipeline.counts.passed;
    if (counts->bytes_total)
        cli_progress(self->call, "%" PRIu64 " articles, %" PRIu64 "%% of %s", done,
                     SY_MIN(100, counts->bytes_read * 100 / counts->bytes_total), self->path);
    else
        cli_progress(self->call, "%" PRIu64 " articles", done);
    return strcmp(self->path, "-") || catch_up_while_idle(self);
}

static void read_input(run *self, const char *path, const sayso_read_options *options) {
    const sy_buffer *bytes = self->loop->bytes;
    bool piped = !strcmp(path, "-");
    if (piped && !bytes && isatty(STDIN_FILENO))
        cli_note(self->call, "paste an article and press Ctrl-D, or name a file instead");
    sayso_reader *reader;
    sayso_error error;
    sayso_status status =
        bytes ? sayso_reader_open_memory(sy_buffer_string(bytes), bytes->size,
                                         piped ? "stdin" : path, options, &reader, &error)
              : sayso_reader_open(path, options, &reader, &error);
    if (status == SAYSO_ERROR_ARGUMENT) {
        cli_wrong_call(self->call, "%s", error.message);
        self->pipeline.stopped = true;
    } else if (status) {
        sy_pipeline_skip(&self->pipeline, &error);
    } else {
        self->path = path;
        sy_pipeline_read(&self->pipeline, reader);
        sayso_reader_free(reader);
    }
}

typedef struct {
    uint64_t count;
    const char *reason;
} tally;

static void add_reasons(sy_buffer *line, const tally *tallies, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        if (!tallies[i].count)
            continue;
        sy_buffer_format(line, "%s%" PRIu64 " %s", any ? ", " : " (", tallies[i].count,
                         tallies[i].reason);
        any = true;
    }
    sy_buffer_add_string(line, any ? ")" : "");
}

static void summarize(const run *self) {
    const cli_loop *loop = self->loop;
    const cli_counts *counts = &loop->counts;
    tally read[] = {{counts->passed, loop->passed_reason ? loop->passed_reason : "passed over"},
                    {counts->not_english, "not in English"}};
    tally skipped[] = {{counts->damaged, "damaged or without text"},
                       {counts->too_large, "too large"},
                       {counts->unreadable, "unreadable"},
                       {counts->left_out, "left out, as noted"}};
    sy_buffer line = {0};
    sy_buffer_format(&line, "%" PRIu64 " article%s read", counts->read,
                     counts->read == 1 ? "" : "s");
    add_reasons(&line, read, SY_COUNT(read));
    sy_buffer_format(&line, ", %" PRIu64 " skipped", counts->skipped);
    add_reasons(&line, skipped, SY_COUNT(skipped));
    cli_note(self->call, "%s", sy_buffer_string(&line));
    sy_buffer_free(&line);
}

bool cli_each_result(cli_call *call, cli_loop *loop) {
    run self = {call, loop, {wanted, take, skip, between, &self}};
    const sayso_model *model = cli_model(call);
    if (!model)
        return false;
    sayso_error error;
    if (sy_pipeline_start(&self.pipeline, model, (uint32_t)cli_number(call, "jobs", 0), &error)) {
        cli_fail(call, "%s", error.message);
        return false;
    }
    sy_pool_set_sequel(self.pipeline.pool, loop->sequel);
    call->read_inputs = true;
    sayso_read_options options = cli_read_options(call);
    const char *const *inputs = loop->inputs ? loop->inputs : call->operands;
    int count = loop->inputs ? loop->input_count : call->operand_count;
    for (int i = 0; i < SY_MAX(count, 1) && !self.pipeline.stopped; i++)
        read_input(&self, count ? inputs[i] : "-", &options);
    bool finished = sy_pipeline_finish(&self.pipeline) && cli_flush(call);
    loop->counts = self.pipeline.counts;
    if (finished && !loop->no_summary)
        summarize(&self);
    return finished;
}
