/* sayso manual: the man page, made from the commands' declarations. */
#include <string.h>

#include "base/utf8.h"
#include "cli/frame.h"

/* Each line starts with the empty glyph, so that none can be taken for a request. */
static void add_roff(sy_buffer *out, const char *text, const char *between_lines) {
    size_t size = strlen(text);
    sy_buffer_add_string(out, "\\&");
    for (size_t at = 0; at < size;) {
        uint32_t c = sy_utf8_next(text, size, &at);
        if (c == '\n')
            sy_buffer_format(out, "%s%s", at < size ? between_lines : "", at < size ? "\\&" : "");
        else if (c == '-')
            sy_buffer_add_string(out, "\\-");
        else if (c == '\\' || c == '\'' || c > 0x7F)
            sy_buffer_format(out, c == '\\' ? "\\e" : c == '\'' ? "\\(aq" : "\\[u%04X]", c);
        else
            sy_buffer_add_byte(out, (char)c);
    }
}

static void add_option(sy_buffer *out, const cli_option *option) {
    sy_buffer_add_string(out, ".TP\n");
    if (option->letter)
        sy_buffer_format(out, "\\fB\\-%c\\fR, ", option->letter);
    sy_buffer_add_string(out, "\\fB\\-\\-");
    add_roff(out, option->name, "");
    sy_buffer_add_string(out, "\\fI ");
    add_roff(out, option->value ? option->value : "", "");
    sy_buffer_add_string(out, "\\fR\n");
    add_roff(out, option->help, "\n");
    sy_buffer_add_byte(out, '\n');
}

static void add_command(sy_buffer *out, const cli_command *command) {
    sy_buffer_format(out, ".SS sayso %s %s\n", command->name,
                     command->operands ? command->operands : "");
    add_roff(out, command->description ? command->description : command->summary, "\n.PP\n");
    sy_buffer_add_byte(out, '\n');
    cli_options options;
    cli_list_options(command, &options);
    for (int i = 0; i < options.count; i++)
        if (strcmp(options.items[i].name, "help") && strcmp(options.items[i].name, "quiet"))
            add_option(out, &options.items[i]);
    if (!command->examples)
        return;
    sy_buffer_add_string(out, ".PP\nExamples:\n.RS\n.nf\n");
    add_roff(out, command->examples, "\n");
    sy_buffer_add_string(out, "\n.fi\n.RE\n");
}

static int run(cli_call *call) {
    sy_buffer out = {0};
    sy_buffer_add_string(
        &out, ".TH SAYSO 1 \"\" \"sayso " SAYSO_VERSION "\" \"User Commands\"\n"
              ".SH NAME\nsayso \\- show on whose say-so a news story rests\n"
              ".SH SYNOPSIS\n.B sayso\n.IR COMMAND \" [\" OPTION \"...] [\" ARGUMENT ...]\n"
              ".SH DESCRIPTION\nsayso reads news and finds who said what, whether they are named,\n"
              "and who confirmed, denied or would not comment. It reports sourcing, not truth.\n"
              "It never guesses who an anonymous source is, and makes no network request.\n"
              ".PP\nResults go to standard output, in input order; messages and progress go to\n"
              "standard error. Every command takes \\fB\\-\\-help\\fR, and \\fB\\-\\-quiet\\fR\n"
              "for errors only.\n.SH COMMANDS\n");
    for (const cli_command *const *command = cli_commands; *command; command++)
        add_command(&out, *command);
    sy_buffer_add_string(
        &out, ".SH EXIT STATUS\n.TP\n.B 0\nDone.\n.TP\n.B 1\n\\fBcheck\\fR found a warning or an "
              "error.\n.TP\n.B 2\nA wrong call, or some input could not be read; the rest is "
              "still processed.\n.SH ENVIRONMENT\n.TP\n.B NO_COLOR\nWhen set and not empty, "
              "turns colour off.\n");
    cli_write_buffer(call, &out);
    sy_buffer_free(&out);
    return CLI_DONE;
}

const cli_command cli_manual_command = {.name = "manual",
                                        .order = 110,
                                        .summary = "print the man page",
                                        .description = "Prints the man page in roff.\n",
                                        .examples = "sayso manual | man -l -\n",
                                        .run = run};
