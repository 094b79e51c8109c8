/* --help, made from the commands' declarations. */
#include <string.h>

#include "cli/frame.h"

enum { SUMMARY_COLUMN = 16, HELP_COLUMN = 28 };

static void add_paragraph(sy_page *page, sy_style style, const char *text) {
    sy_page_string(page, style, text);
    sy_page_end(page);
}

void cli_print_overview(cli_call *call) {
    sy_page page = cli_page(call);
    add_paragraph(&page, SY_STYLE_PLAIN, "sayso reads news and shows on whose say-so it rests.");
    sy_page_end(&page);
    add_paragraph(&page, SY_STYLE_BOLD, "Usage: sayso COMMAND [OPTION...] [ARGUMENT...]");
    cli_show_heading(&page, "Commands");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        sy_page_begin(&page, 2, SUMMARY_COLUMN);
        sy_page_string(&page, SY_STYLE_CYAN, (*command)->name);
        sy_page_tab(&page, SUMMARY_COLUMN);
        add_paragraph(&page, SY_STYLE_PLAIN, (*command)->summary);
    }
    sy_page_end(&page);
    add_paragraph(&page, SY_STYLE_PLAIN,
                  "Start with 'sayso extract story.txt'. 'sayso COMMAND --help' lists a command's "
                  "options, and 'sayso --version' gives the version.");
    cli_end_page(call, &page);
}

static void add_option(sy_page *page, const cli_option *option) {
    sy_page_begin(page, option->letter ? 2 : 6, HELP_COLUMN);
    if (option->letter)
        sy_page_format(page, SY_STYLE_CYAN, "-%c, ", option->letter);
    sy_page_format(page, SY_STYLE_CYAN, "--%s ", option->name);
    sy_page_string(page, SY_STYLE_PLAIN, option->value);
    if (page->column + 2 > HELP_COLUMN) {
        sy_page_end(page);
        sy_page_begin(page, 0, HELP_COLUMN);
    }
    sy_page_tab(page, HELP_COLUMN);
    add_paragraph(page, SY_STYLE_PLAIN, option->help);
}

static void add_description(sy_page *page, const char *text) {
    while (text && *text) {
        size_t size = strcspn(text, "\n");
        sy_page_end(page);
        sy_page_text(page, SY_STYLE_PLAIN, text, size);
        sy_page_end(page);
        text += size + strspn(text + size, "\n");
    }
}

/* They are left unwrapped, so that they can be copied. */
static void add_examples(sy_page *page, const char *text) {
    cli_show_heading(page, "Examples");
    while (*text) {
        size_t size = strcspn(text, "\n");
        sy_buffer_format(&page->out, "  %.*s\n", (int)size, text);
        text += size + strspn(text + size, "\n");
    }
}

void cli_print_help(cli_call *call, const cli_command *command) {
    sy_page page = cli_page(call);
    sy_page_format(&page, SY_STYLE_BOLD, "Usage: sayso %s [OPTION...] %s", command->name,
                   command->operands ? command->operands : "");
    sy_page_end(&page);
    add_description(&page, command->description ? command->description : command->summary);
    cli_show_heading(&page, "Options");
    cli_options options;
    cli_list_options(command, &options);
    for (int i = 0; i < options.count; i++)
        add_option(&page, &options.items[i]);
    if (command->examples)
        add_examples(&page, command->examples);
    cli_end_page(call, &page);
}
