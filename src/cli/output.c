/* Where results go: standard output or --output, and never over an input. */
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/frame.h"
#include "cli/output_file.h"

enum { DEFAULT_WIDTH = 80, NARROWEST = 40, WIDEST = 100 };

static struct {
    cli_output_file file;
    const char *path; /* NULL for standard output */
    bool terminal;
    bool begun;
    bool stopped;
} output;

static bool names_file(const char *path, const struct stat *file) {
    struct stat status;
    return S_ISREG(file->st_mode) && path && !stat(path, &status) &&
           cli_is_same_file(&status, file);
}

bool cli_is_output(const char *path) { return names_file(path, &output.file.written); }

static bool refuse(cli_call *call, const char *what, const char *which) {
    if (!output.stopped)
        cli_fail(call, "%s would overwrite %s%s: write somewhere else",
                 output.path ? output.path : "the output", what, which);
    output.stopped = true;
    return false;
}

bool cli_protect(cli_call *call, const char *path) {
    return !names_file(path, &output.file.existing) || refuse(call, "what is read from ", path);
}

static bool holds_output(const char *folder) {
    char outer[PATH_MAX], inner[PATH_MAX];
    if (!output.path || output.file.created || !S_ISREG(output.file.existing.st_mode) ||
        !realpath(folder, outer) || !realpath(output.path, inner))
        return false;
    size_t size = strlen(outer);
    return !strncmp(outer, inner, size) && (inner[size] == '/' || size == 1);
}

static bool protect_input(cli_call *call, const char *path) {
    return holds_output(path) ? refuse(call, "what is read from ", path) : cli_protect(call, path);
}

static bool protect_inputs(cli_call *call) {
    unsigned common = call->command->common;
    for (int i = 0; common & CLI_READS && i < call->operand_count; i++)
        protect_input(call, call->operands[i]);
    for (int i = 0; i < call->setting_count; i++)
        if (call->settings[i].option->type == CLI_FILE)
            protect_input(call, call->settings[i].value);
    if (common & CLI_DATABASE)
        cli_protect(call, call->db);
    struct stat input;
    if (common & CLI_READS && !fstat(STDIN_FILENO, &input) &&
        cli_is_same_file(&input, &output.file.existing))
        refuse(call, "what is read from ", "standard input");
    /* With no input named, the file may have been meant as one. */
    if (common & CLI_READS && output.path &&
        cli_looks_like_draft(output.path, !call->operand_count))
        refuse(call, "a draft", "");
    return !output.stopped;
}

static bool stop(cli_call *call) {
    /* A reader such as `head` that has had enough is no fault. */
    if (!output.stopped && errno != EPIPE)
        cli_fail(call, "cannot write to %s: %s", output.path ? output.path : "standard output",
                 strerror(errno));
    output.stopped = true;
    return false;
}

static bool open_stream(cli_call *call) {
    cli_output_file *file = &output.file;
    if (output.path) {
        const char *precious = cli_describe_precious(output.path, cli_format_is(call, "docx"));
        return precious ? refuse(call, precious, "")
                        : cli_output_file_open(file, output.path) || stop(call);
    }
    file->stream = stdout;
    if (fstat(STDOUT_FILENO, &file->written))
        return stop(call);
    file->existing = file->written;
    return true;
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
    if (output.terminal && !ioctl(fileno(output.file.stream), TIOCGWINSZ, &window) && window.ws_col)
        width = SY_MAX(NARROWEST, SY_MIN(window.ws_col, WIDEST));
    call->width = (uint32_t)cli_number(call, "width", width);
}

bool cli_open_output(cli_call *call) {
    const char *path = cli_value(call, "output");
    output.path = path && strcmp(path, "-") && !cli_flag(call, "help") ? path : NULL;
    if (!open_stream(call) || (call->command && !protect_inputs(call)))
        return false;
    output.terminal = isatty(fileno(output.file.stream));
    choose_appearance(call);
    return true;
}

static bool begin(void) {
    if (output.stopped)
        return false;
    if (output.terminal)
        cli_clear_progress();
    output.begun = true;
    return true;
}

bool cli_write(cli_call *call, const void *bytes, size_t size) {
    if (!size)
        return !output.stopped;
    return begin() && (fwrite(bytes, 1, size, output.file.stream) == size || stop(call));
}

bool cli_print(cli_call *call, const char *format, ...) {
    if (!begin())
        return false;
    va_list arguments;
    va_start(arguments, format);
    int written = vfprintf(output.file.stream, format, arguments);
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

bool cli_flush(cli_call *call) {
    return !output.stopped && (!fflush(output.file.stream) || stop(call));
}

void cli_end_page(cli_call *call, sy_page *page) {
    if (cli_write_buffer(call, &page->out))
        cli_flush(call);
    sy_page_free(page);
}

void cli_show_heading(sy_page *page, const char *title) {
    sy_page_end(page);
    sy_page_begin(page, 0, 0);
    sy_page_string(page, SY_STYLE_BOLD, title);
    sy_page_end(page);
}

/* Results replace an older file even where some input was bad, but nothing less than results does:
 * not a heading alone, and not a file cut short. */
static bool has_results(cli_call *call) {
    if (call->failed && !output.begun)
        return false;
    if (!output.file.replaces || (call->articles_taken && !output.stopped))
        return true;
    if (call->read_inputs && !call->failed)
        cli_fail(call,
                 "no article was read, so %s was left as it was; --output names where the "
                 "results go, not what to read",
                 output.path);
    return !call->failed;
}

void cli_close_output(cli_call *call) {
    cli_clear_progress();
    if (output.file.stream && !cli_output_file_close(&output.file, has_results(call)))
        stop(call);
}
