/* sayso completions: scripts for bash, zsh and fish, made from the commands' declarations. */
#include <string.h>

#include "cli/frame.h"

/* Adds text for the inside of single quotes, with a blank for each of `dropped`. */
static void add_quotable(sy_buffer *out, const char *text, const char *dropped) {
    for (; *text; text++) {
        if (*text == '\'')
            sy_buffer_add_string(out, "'\\''");
        else
            sy_buffer_add_byte(out, strchr(dropped, *text) ? ' ' : *text);
    }
}

static bool has_choices(const cli_option *option) {
    return option->type == CLI_CHOICE || !strcmp(option->name, "input-format");
}

static void add_choices(sy_buffer *out, const cli_option *option) {
    if (option->type == CLI_CHOICE) {
        add_quotable(out, option->value, "|");
        return;
    }
    for (uint32_t i = 0; sayso_input_format_name(i); i++)
        sy_buffer_format(out, "%s%s", i ? " " : "", sayso_input_format_name(i));
}

static void add_bash_command(sy_buffer *out, const cli_command *command,
                             const cli_options *options) {
    sy_buffer_format(out, "    commands+=' %s'\n    case ${COMP_WORDS[1]},$3,$2 in\n",
                     command->name);
    for (int i = 0; i < options->count; i++) {
        const cli_option *option = &options->items[i];
        if (!has_choices(option))
            continue;
        sy_buffer_format(out, "    %s,--%s,*", command->name, option->name);
        if (option->letter)
            sy_buffer_format(out, " | %s,-%c,*", command->name, option->letter);
        sy_buffer_add_string(out, ") words='");
        add_choices(out, option);
        sy_buffer_add_string(out, "' ;;\n");
    }
    sy_buffer_format(out, "    %s,*,-*) words='", command->name);
    for (int i = 0; i < options->count; i++)
        sy_buffer_format(out, "--%s ", options->items[i].name);
    sy_buffer_add_string(out, "' ;;\n    esac\n");
}

static void add_zsh_command(sy_buffer *out, const cli_command *command,
                            const cli_options *options) {
    sy_buffer_format(out, "commands+=('%s:", command->name);
    add_quotable(out, command->summary, "");
    sy_buffer_format(out, "')\n[[ $words[2] = %s ]] && options=(\n", command->name);
    for (int i = 0; i < options->count; i++) {
        const cli_option *option = &options->items[i];
        sy_buffer_format(out, "    '*--%s[", option->name);
        add_quotable(out, option->help, "[]");
        sy_buffer_add_string(out, option->type == CLI_FLAG ? "]" : "]:value:");
        if (has_choices(option)) {
            sy_buffer_add_byte(out, '(');
            add_choices(out, option);
            sy_buffer_add_byte(out, ')');
        } else if (option->type != CLI_FLAG) {
            sy_buffer_add_string(out, strcmp(option->value, "FILE") ? " " : "_files");
        }
        sy_buffer_add_string(out, "'\n");
    }
    sy_buffer_add_string(out, ")\n");
}

static void add_fish_command(sy_buffer *out, const cli_command *command,
                             const cli_options *options) {
    sy_buffer_format(out, "complete -c sayso -n __fish_use_subcommand -f -a %s -d '",
                     command->name);
    add_quotable(out, command->summary, "\\");
    sy_buffer_add_string(out, "'\n");
    for (int i = 0; i < options->count; i++) {
        const cli_option *option = &options->items[i];
        sy_buffer_format(out, "complete -c sayso -n '__fish_seen_subcommand_from %s' -l %s",
                         command->name, option->name);
        if (has_choices(option)) {
            sy_buffer_add_string(out, " -x -a '");
            add_choices(out, option);
            sy_buffer_add_byte(out, '\'');
        } else if (option->type != CLI_FLAG) {
            sy_buffer_add_string(out, " -r");
        }
        sy_buffer_add_string(out, " -d '");
        add_quotable(out, option->help, "\\");
        sy_buffer_add_string(out, "'\n");
    }
}

static const struct {
    const char *name, *opening;
    void (*add_command)(sy_buffer *out, const cli_command *command, const cli_options *options);
    const char *closing;
} shells[] = {
    {"bash", "_sayso() {\n    local commands= words=\n", add_bash_command,
     "    ((COMP_CWORD == 1)) && words=$commands\n"
     "    COMPREPLY=($(compgen -W \"$words\" -- \"$2\"))\n"
     "}\ncomplete -o default -F _sayso sayso\n"},
    {"zsh", "#compdef sayso\nlocal -a commands options\n", add_zsh_command,
     "if ((CURRENT == 2)); then\n    _describe command commands\nelse\n"
     "    shift words\n    ((CURRENT--))\n    _arguments $options '*:input:_files'\nfi\n"},
    {"fish", "", add_fish_command, ""},
};

static int run(cli_call *call) {
    for (size_t i = 0; i < SY_COUNT(shells); i++) {
        if (strcmp(shells[i].name, call->operands[0]))
            continue;
        sy_buffer out = {0};
        sy_buffer_add_string(&out, shells[i].opening);
        for (const cli_command *const *command = cli_commands; *command; command++) {
            cli_options options;
            cli_list_options(*command, &options);
            shells[i].add_command(&out, *command, &options);
        }
        sy_buffer_add_string(&out, shells[i].closing);
        cli_write_buffer(call, &out);
        sy_buffer_free(&out);
        return CLI_DONE;
    }
    return cli_wrong_call(call, "the shell is bash, zsh or fish, not \"%s\"", call->operands[0]);
}

const cli_command cli_completions_command = {
    .name = "completions",
    .order = 100,
    .operands = "SHELL",
    .summary = "print tab completions for bash, zsh or fish",
    .description = "Prints the script that completes commands and options in bash, zsh or fish. "
                   "`make install` and the Debian package put all three in place.\n",
    .examples = "source <(sayso completions bash)\n"
                "sayso completions zsh > \"${fpath[1]}/_sayso\"\n"
                "sayso completions fish | source\n",
    .least_operands = 1,
    .most_operands = 1,
    .run = run};
