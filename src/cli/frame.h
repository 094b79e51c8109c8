/* What the program's frame shares, and no command needs. */
#ifndef CLI_FRAME_H
#define CLI_FRAME_H

#include "cli/cli.h"

/* In their order, closed by NULL. The build writes this table. */
extern const cli_command *const cli_commands[];

enum { CLI_MAX_OPTIONS = 64 };

typedef struct {
    cli_option items[CLI_MAX_OPTIONS];
    int count;
} cli_options;

/* The command's own options, then the common ones that it takes. */
void cli_list_options(const cli_command *command, cli_options *options);
/* Fills the call, which then points into `options`. The first argument is the command's name. False
 * once reported. */
bool cli_parse(cli_call *call, const cli_options *options, int count, char **arguments);
/* Whether `typed` is a start of `name`, or differs from it by one slip. */
bool cli_resembles(const char *typed, const char *name);

void cli_print_overview(cli_call *call);
void cli_print_help(cli_call *call, const cli_command *command);

/* Opens the output, and sets the call's `color` and `width`. False once reported. */
bool cli_open_output(cli_call *call);
void cli_close_output(cli_call *call);
/* Whether `path` is the regular file that the results go to. */
bool cli_is_output(const char *path);
void cli_clear_progress(void);

#endif
