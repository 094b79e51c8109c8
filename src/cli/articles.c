/* The loop that commands share: inputs are read, analysed on all cores, and handed over in order.
 */
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/frame.h"

enum { NOT_ENGLISH_NAMED = 10, IDLE_WAIT_MS = 10, MOST_FIELDS = 32 };

typedef struct {
    cli_call *call;
    cli_loop *loop;
    sayso_pool *pool;
    sayso_read_options options;
    const char *fields[MOST_FIELDS];
    uint64_t taken, damaged, too_large, unreadable, left_out;
    bool stopped;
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

/* A folder may hold our own output, or the archive with its "-wal" and "-shm" files. */
static bool is_own_file(void *context, const char *path) {
    const cli_call *call = context;
    if (cli_is_output(path))
        return true;
    char file[PATH_MAX], archive[PATH_MAX];
    if (!(call->command->common & CLI_DATABASE) || !realpath(call->db, archive) ||
        !realpath(path, file) || strncmp(file, archive, strlen(archive)))
        return false;
    const char *rest = file + strlen(archive);
    return !*rest || !strcmp(rest, "-wal") || !strcmp(rest, "-shm") || !strcmp(rest, "-journal");
}

static void choose_read_options(run *self) {
    const cli_call *call = self->call;
    const char *order = cli_value(call, "date-order");
    sayso_read_options *options = &self->options;
    *options = (sayso_read_options){.format = cli_value(call, "input-format"),
                                    .date = cli_value(call, "date"),
                                    .encoding = cli_value(call, "encoding"),
                                    .fields = self->fields,
                                    .on_notice = show_notice,
                                    .skip_file = is_own_file,
                                    .context = self->call};
    if (order)
        options->date_order =
            strcmp(order, "dmy") ? SAYSO_DATE_ORDER_MONTH_FIRST : SAYSO_DATE_ORDER_DAY_FIRST;
    for (int i = 0; i < MOST_FIELDS && cli_value_at(call, "field", i); i++)
        self->fields[options->field_count++] = cli_value_at(call, "field", i);
}

static void count_skipped(run *self, sayso_status status) {
    self->loop->counts.skipped++;
    if (status == SAYSO_ERROR_LIMIT || status == SAYSO_ERROR_MEMORY)
        self->too_large++;
    else if (status == SAYSO_ERROR_INPUT)
        self->damaged++;
    else
        self->unreadable++;
}

static void report_not_english(run *self, const sayso_article *article) {
    uint64_t count = ++self->loop->counts.not_english;
    if (count <= NOT_ENGLISH_NAMED)
        cli_note(self->call, "%s: \"%s\" is not in English, so it was not analysed%s",
                 article->file, article->id,
                 count == NOT_ENGLISH_NAMED ? "; any more are only counted" : "");
}

/* Each article's tag is its place, in case its analysis fails. */
static void take_result(run *self) {
    sayso_result *result;
    sayso_error error;
    void *place = NULL;
    if (sayso_pool_next(self->pool, &result, &place, &error)) {
        cli_fail(self->call, "%s: %s", place ? (char *)place : "an article", error.message);
        self->loop->counts.read--;
        count_skipped(self, error.status);
    } else {
        self->taken++;
        if (!result->english)
            report_not_english(self, &result->article);
        self->stopped = !self->loop->take(self->loop->context, result);
        if (!self->loop->keeps_results)
            sayso_result_free(result);
    }
    free(place);
}

static void submit(run *self, const sayso_article *article) {
    sy_buffer place = {0};
    sy_buffer_format(&place, "%s:%" PRIu64, article->file, SY_MAX(article->line, 1));
    sayso_error error;
    if (sayso_pool_submit(self->pool, article, place.data, &error)) {
        cli_fail(self->call, "%s: %s", sy_buffer_string(&place), error.message);
        self->loop->counts.read--;
        count_skipped(self, error.status);
        sy_buffer_free(&place);
    }
    while (!self->stopped && sayso_pool_full(self->pool))
        take_result(self);
}

/* Whoever feeds a pipe slowly gets each answer before the next article is awaited. */
static void catch_up_while_idle(run *self) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (!self->stopped && poll(&input, 1, 0) == 0) {
        if (!sayso_pool_pending(self->pool)) {
            self->stopped = !cli_flush(self->call);
            return;
        }
        if (sayso_pool_wait(self->pool, IDLE_WAIT_MS))
            take_result(self);
    }
}

static void show_progress(const run *self, const char *path, const sayso_read_counts *counts) {
    uint64_t done = self->taken + self->loop->counts.passed;
    if (counts->bytes_total)
        cli_progress(self->call, "%" PRIu64 " articles, %" PRIu64 "%% of %s", done,
                     SY_MIN(100, counts->bytes_read * 100 / counts->bytes_total), path);
    else
        cli_progress(self->call, "%" PRIu64 " articles", done);
}

static void offer(run *self, const sayso_article *article) {
    cli_loop *loop = self->loop;
    loop->counts.read++;
    if (loop->wanted && !loop->wanted(loop->context, article))
        loop->counts.passed++;
    else
        submit(self, article);
}

static void read_articles(run *self, const char *path, sayso_reader *reader) {
    bool piped = !strcmp(path, "-");
    while (!self->stopped) {
        const sayso_article *article;
        sayso_error error;
        if (sayso_reader_next(reader, &article, &error)) {
            cli_fail(self->call, "%s", error.message);
            count_skipped(self, error.status);
        } else if (!article) {
            break;
        } else {
            offer(self, article);
        }
        show_progress(self, path, sayso_reader_counts(reader));
        if (piped)
            catch_up_while_idle(self);
    }
}

static void read_input(run *self, const char *path) {
    if (!strcmp(path, "-") && isatty(STDIN_FILENO))
        cli_note(self->call, "paste an article and press Ctrl-D, or name a file instead");
    sayso_reader *reader;
    sayso_error error;
    sayso_status status = sayso_reader_open(path, &self->options, &reader, &error);
    if (status == SAYSO_ERROR_ARGUMENT) {
        cli_wrong_call(self->call, "%s", error.message);
        self->stopped = true;
    } else if (status) {
        cli_fail(self->call, "%s", error.message);
        count_skipped(self, status);
    } else {
        read_articles(self, path, reader);
        self->left_out += sayso_reader_counts(reader)->left_out;
        self->loop->counts.skipped += sayso_reader_counts(reader)->left_out;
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
    tally skipped[] = {{self->damaged, "damaged or without text"},
                       {self->too_large, "too large"},
                       {self->unreadable, "unreadable"},
                       {self->left_out, "left out, as noted"}};
    sy_buffer line = {0};
    sy_buffer_format(&line, "%" PRIu64 " article%s read", counts->read,
                     counts->read == 1 ? "" : "s");
    add_reasons(&line, read, SY_COUNT(read));
    sy_buffer_format(&line, ", %" PRIu64 " skipped", counts->skipped);
    add_reasons(&line, skipped, SY_COUNT(skipped));
    cli_note(self->call, "%s", sy_buffer_string(&line));
    sy_buffer_free(&line);
}

static void drop_pending(sayso_pool *pool) {
    while (sayso_pool_pending(pool)) {
        sayso_result *result;
        void *place = NULL;
        sayso_pool_next(pool, &result, &place, NULL);
        sayso_result_free(result);
        free(place);
    }
}

bool cli_each_result(cli_call *call, cli_loop *loop) {
    run self = {.call = call, .loop = loop};
    const sayso_model *model = cli_model(call);
    if (!model)
        return false;
    sayso_error error;
    if (sayso_pool_new(model, (uint32_t)cli_number(call, "jobs", 0), &self.pool, &error)) {
        cli_fail(call, "%s", error.message);
        return false;
    }
    choose_read_options(&self);
    const char *const *inputs = loop->inputs ? loop->inputs : call->operands;
    int count = loop->inputs ? loop->input_count : call->operand_count;
    for (int i = 0; i < SY_MAX(count, 1) && !self.stopped; i++)
        read_input(&self, count ? inputs[i] : "-");
    while (!self.stopped && sayso_pool_pending(self.pool)) {
        take_result(&self);
        show_progress(&self, NULL, &(sayso_read_counts){0});
    }
    drop_pending(self.pool);
    sayso_pool_free(self.pool);
    bool finished = !self.stopped && cli_flush(call);
    if (finished && !loop->no_summary)
        summarize(&self);
    return finished;
}
