/* Where results go: standard output or --output, and never over an input. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/frame.h"

enum { DEFAULT_WIDTH = 80, NARROWEST = 40, WIDEST = 100 };

static struct {
    FILE *file;
    const char *path; /* NULL for standard output */
    struct stat status;
    bool terminal;
    bool created;
    bool begun; /* until then an old file keeps its content, so a mistyped input costs nothing */
    bool stopped;
} output;

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool cli_is_output(const char *path) {
    struct stat status;
    return S_ISREG(output.status.st_mode) && path && !stat(path, &status) &&
           same_file(&status, &output.status);
}

static bool holds_output(const char *folder) {
    char outer[PATH_MAX], inner[PATH_MAX];
    if (!output.path || output.created || !realpath(folder, outer) || !realpath(output.path, inner))
        return false;
    size_t size = strlen(outer);
    return !strncmp(outer, inner, size) && (inner[size] == '/' || size == 1);
}

static bool is_standard_input(void) {
    struct stat status;
    return !fstat(STDIN_FILENO, &status) && same_file(&status, &output.status);
}

/* The input that writing would destroy, or NULL. */
static const char *endangered_input(const cli_call *call) {
    if (!call->command || !S_ISREG(output.status.st_mode))
        return NULL;
    unsigned common = call->command->common;
    for (int i = 0; common & CLI_READS && i < call->operand_count; i++)
        if (cli_is_output(call->operands[i]) || holds_output(call->operands[i]))
            return call->operands[i];
    for (int i = 0; i < call->setting_count; i++)
        if (call->settings[i].option->type == CLI_FILE && cli_is_output(call->settings[i].value))
            return call->settings[i].value;
    if (common & CLI_DATABASE && cli_is_output(call->db))
        return call->db;
    return common & CLI_READS && is_standard_input() ? "standard input" : NULL;
}

static bool stop(cli_call *call) {
    /* A reader such as `head` that has had enough is no fault. */
    if (!output.stopped && errno != EPIPE)
        cli_fail(call, "cannot write to %s: %s", output.path ? output.path : "standard output",
                 strerror(errno));
    output.stopped = true;
    return false;
}

static FILE *open_file(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    output.created = descriptor >= 0;
    if (descriptor < 0 && errno == EEXIST)
        descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w");
}

static void choose_appearance(cli_call *call) {
    const char *color = cli_value(call, "color");
    const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");
    if (color && strcmp(color, "auto"))
        call->color = !strcmp(color, "always");
    else
        call->color =
            output.terminal && !(no_color && *no_color) && !(term && !strcmp(term, "dumb"));
    struct winsize window;
    long width = DEFAULT_WIDTH;
    if (output.terminal && !ioctl(fileno(output.file), TIOCGWINSZ, &window) && window.ws_col)
        width = SY_MAX(NARROWEST, SY_MIN(window.ws_col, WIDEST));
    call->width = (uint32_t)cli_number(call, "width", width);
}

bool cli_open_output(cli_call *call) {
    const char *path = cli_value(call, "output");
    output.path = path && strcmp(path, "-") && !cli_flag(call, "help") ? path : NULL;
    output.file = output.path ? open_file(output.path) : stdout;
    if (!output.file || fstat(fileno(output.file), &output.status))
        return stop(call);
    const char *input = endangered_input(call);
    if (input) {
        cli_fail(call, "%s would overwrite what is read from %s: write somewhere else",
                 output.path ? output.path : "the output", input);
        output.stopped = true;
        return false;
    }
    output.terminal = isatty(fileno(output.file));
    choose_appearance(call);
    return true;
}

static bool begin(cli_call *call) {
    if (output.stopped)
        return false;
    if (output.terminal)
        cli_clear_progress();
    bool truncates = !output.begun && output.path && S_ISREG(output.status.st_mode);
    output.begun = true;
    return !truncates || !ftruncate(fileno(output.file), 0) || stop(call);
}

bool cli_write(cli_call *call, const void *bytes, size_t size) {
    if (!size)
        return !output.stopped;
    return begin(call) && (fwrite(bytes, 1, size, output.file) == size || stop(call));
}

bool cli_print(cli_call *call, const char *format, ...) {
    if (!begin(call))
        return false;
    va_list arguments;
    va_start(arguments, format);
    int written = vfprintf(output.file, format, arguments);
    va_end(arguments);
    return written >= 0 || stop(call);
}

bool cli_write_buffer(cli_call *call, sy_buffer *buffer) {
    if (buffer->failed) {
        cli_fail(call, "out of memory");
        return false;
    }
    bool written = cli_write(call, buffer->data, buffer->size);
    sy_buffer_truncate(buffer, 0);
    return written;
}

bool cli_flush(cli_call *call) { return !output.stopped && (!fflush(output.file) || stop(call)); }

void cli_close_output(cli_call *call) {
    cli_clear_progress();
    if (!output.file)
        return;
    if (!call->failed)
        begin(call);
    if (fclose(output.file))
        stop(call);
    if (output.created && !output.begun)
        unlink(output.path);
}
