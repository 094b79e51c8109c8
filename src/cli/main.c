/* The program: finds the command, runs it, and settles the exit status. */
#include <signal.h>
#include <string.h>

#include "cli/frame.h"

static const cli_command *find_command(cli_call *call, const char *name) {
    const cli_command *similar = NULL;
    for (const cli_command *const *command = cli_commands; *command; command++) {
        if (!strcmp((*command)->name, name))
            return *command;
        if (!similar && cli_resembles(name, (*command)->name))
            similar = *command;
    }
    if (similar)
        cli_wrong_call(call, "unknown command \"%s\"; did you mean %s?", name, similar->name);
    else
        cli_wrong_call(call, "unknown command \"%s\": a command such as extract comes first", name);
    return NULL;
}

static int run_command(cli_call *call, int count, char **arguments) {
    cli_options options;
    int status = CLI_DONE;
    cli_list_options(call->command, &options);
    if (cli_parse(call, &options, count, arguments) && cli_open_output(call)) {
        if (cli_flag(call, "help"))
            cli_print_help(call, call->command);
        else
            status = call->command->run(call);
    }
    call->failed |= status == CLI_TROUBLE;
    cli_close_output(call);
    sayso_model_free(call->model);
    sy_arena_free(&call->arena);
    return status;
}

static bool is_any(const char *argument, const char *word, const char *letter) {
    return !strcmp(argument + (strncmp(argument, "--", 2) ? 0 : 2), word) ||
           !strcmp(argument, letter);
}

static void describe_program(cli_call *call, bool version, const char *topic) {
    const cli_command *command = topic ? find_command(call, topic) : NULL;
    if (call->failed || !cli_open_output(call))
        return;
    if (version)
        cli_print(call, "sayso %s\n", sayso_version());
    else if (command)
        cli_print_help(call, command);
    else
        cli_print_overview(call);
    cli_close_output(call);
}

int main(int count, char **arguments) {
    /* A closed pipe and a file size limit become failed writes, which end a command tidily. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    cli_call call = {0};
    int status = CLI_DONE;
    if (count < 2) {
        describe_program(&call, false, NULL);
        cli_fail(&call, "a command is needed");
    } else if (is_any(arguments[1], "help", "-h")) {
        describe_program(&call, false, count > 2 ? arguments[2] : NULL);
    } else if (is_any(arguments[1], "version", "-V")) {
        describe_program(&call, true, NULL);
    } else {
        call.command = find_command(&call, arguments[1]);
        if (call.command)
            status = run_command(&call, count - 1, arguments + 1);
    }
    return call.failed ? CLI_TROUBLE : status;
}
