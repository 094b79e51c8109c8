/* Messages and progress on standard error. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "cli/frame.h"
#include "write/escape.h"

enum { MESSAGE_BYTES = 4096, PROGRESS_EVERY_MS = 200, PROGRESS_BYTES = 79 };

static bool progress_shown;

void cli_clear_progress(void) {
    if (!progress_shown)
        return;
    fputs("\r\033[K", stderr);
    progress_shown = false;
}

static void say(const char *before, size_t most_bytes, const char *after, const char *format,
                va_list arguments) {
    char message[MESSAGE_BYTES];
    vsnprintf(message, most_bytes, format, arguments);
    sy_buffer safe = {0};
    sy_terminal_string(&safe, message);
    cli_clear_progress();
    fprintf(stderr, "%s%s%s", before, safe.failed ? "out of memory" : sy_buffer_string(&safe),
            after);
    sy_buffer_free(&safe);
}

int cli_fail(cli_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("sayso: ", MESSAGE_BYTES, "\n", format, arguments);
    va_end(arguments);
    call->failed = true;
    return CLI_TROUBLE;
}

int cli_wrong_call(cli_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("sayso: ", MESSAGE_BYTES, "\n", format, arguments);
    va_end(arguments);
    if (call->command)
        fprintf(stderr, "Try 'sayso %s --help'.\n", call->command->name);
    else
        fputs("Try 'sayso --help'.\n", stderr);
    call->failed = true;
    return CLI_TROUBLE;
}

void cli_note(const cli_call *call, const char *format, ...) {
    if (call->quiet)
        return;
    va_list arguments;
    va_start(arguments, format);
    say("sayso: ", MESSAGE_BYTES, "\n", format, arguments);
    va_end(arguments);
}

/* The first call only starts the clock, so that a short run shows nothing. */
static bool progress_due(void) {
    static int64_t last_ms;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t now_ms = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    if (last_ms && now_ms - last_ms < PROGRESS_EVERY_MS)
        return false;
    bool first = !last_ms;
    last_ms = now_ms;
    return !first && isatty(STDERR_FILENO);
}

void cli_progress(const cli_call *call, const char *format, ...) {
    if (call->quiet || !progress_due())
        return;
    va_list arguments;
    va_start(arguments, format);
    say("", PROGRESS_BYTES, "", format, arguments);
    va_end(arguments);
    progress_shown = true;
}
