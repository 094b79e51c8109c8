/* The common options, and reading a command line against a command's declaration. */
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "base/calendar.h"
#include "base/limit.h"
#include "cli/frame.h"

static const struct {
    unsigned set; /* 0 for every command */
    cli_option option;
} common_options[] = {
    {CLI_WRITES, {"output", CLI_TEXT, "FILE", "write the results there", .letter = 'o'}},
    {CLI_DATABASE, {"db", CLI_FILE, "FILE", "the archive (default: sayso.db)"}},
    {CLI_READS, {"input-format", CLI_TEXT, "NAME", "otherwise told from the content"}},
    {CLI_READS,
     {"field", CLI_TEXT, "FIELD=NAME", "the column or key that holds a field, as in text=Body"}},
    {CLI_READS, {"date", CLI_DATE, "YYYY-MM-DD", "the date of articles that state none"}},
    {CLI_READS, {"date-order", CLI_CHOICE, "dmy|mdy", "how to read a date such as 03/04/2024"}},
    {CLI_READS,
     {"encoding", CLI_TEXT, "NAME",
      "such as windows-1252 (default: as the file declares, or UTF-8)"}},
    {CLI_KEEPS,
     {"keep", CLI_TEXT, "COLUMN", "carry this column or key along, under extra; repeatable"}},
    {CLI_ANALYZES,
     {"jobs", CLI_NUMBER, "N", "threads (default, and 0: all cores)", 0, SY_MAX_JOBS, 'j'}},
    {CLI_ANALYZES, {"model", CLI_FILE, "FILE", "other weights than the built-in"}},
    {CLI_ANALYZES,
     {"kernel", CLI_TEXT, "NAME", "scalar, avx2, vnni, neon or dotprod (default: the fastest)"}},
    {CLI_WRITES,
     {"color", CLI_CHOICE, "auto|always|never", "auto: on a terminal, unless NO_COLOR is set"}},
    {CLI_WRITES, {"width", CLI_NUMBER, "N", "the columns to wrap text at", 40, 100000, 0}},
    {0, {"quiet", CLI_FLAG, NULL, "no counts, notes or progress; errors only", .letter = 'q'}},
    {0, {"help", CLI_FLAG, NULL, "show the command's help", .letter = 'h'}},
};

static const cli_option *find_option(const cli_options *options, const char *name) {
    for (int i = 0; i < options->count; i++)
        if (!strcmp(options->items[i].name, name))
            return &options->items[i];
    return NULL;
}

static void add_option(cli_options *options, cli_option option) {
    if (options->count < CLI_MAX_OPTIONS && !find_option(options, option.name))
        options->items[options->count++] = option;
}

void cli_list_options(const cli_command *command, cli_options *options) {
    options->count = 0;
    for (const cli_option *own = command->options; own && own->name; own++)
        add_option(options, *own);
    if (command->formats)
        add_option(options, (cli_option){"format", CLI_CHOICE, command->formats,
                                         "the first is the default", .letter = 'f'});
    for (size_t i = 0; i < SY_COUNT(common_options); i++)
        if (!common_options[i].set || common_options[i].set & command->common)
            add_option(options, common_options[i].option);
}

bool cli_resembles(const char *typed, const char *name) {
    size_t same = 0;
    while (typed[same] && typed[same] == name[same])
        same++;
    const char *a = typed + same, *b = name + same;
    if (!*a)
        return same >= 2;
    if (!*b)
        return strlen(a) <= 2;
    bool swapped = a[0] == b[1] && a[1] == b[0] && !strcmp(a + 2, b + 2);
    return swapped || !strcmp(a + 1, b + 1) || !strcmp(a + 1, b) || !strcmp(a, b + 1);
}

static bool is_choice(const char *choices, const char *value) {
    for (;;) {
        size_t size = strcspn(choices, "|");
        if (!strncmp(choices, value, size) && !value[size])
            return true;
        if (!choices[size])
            return false;
        choices += size + 1;
    }
}

static bool is_number(const cli_option *option, const char *value) {
    char *end;
    errno = 0;
    long number = strtol(value, &end, 10);
    return !errno && end != value && !*end && number >= option->least &&
           (!option->most || number <= option->most);
}

static bool check_value(cli_call *call, const cli_option *option, const char *value) {
    const char *name = option->name;
    sy_day day;
    if (option->type == CLI_CHOICE && !is_choice(option->value, value))
        cli_wrong_call(call, "--%s is one of %s, not \"%s\"", name, option->value, value);
    else if (option->type == CLI_DATE && !sy_day_parse(value, &day))
        cli_wrong_call(call, "--%s needs a real date as YYYY-MM-DD, not \"%s\"", name, value);
    else if (option->type == CLI_NUMBER && !is_number(option, value) && option->most)
        cli_wrong_call(call, "--%s needs a whole number from %ld to %ld, not \"%s\"", name,
                       option->least, option->most, value);
    else if (option->type == CLI_NUMBER && !is_number(option, value))
        cli_wrong_call(call, "--%s needs a whole number, %ld or more, not \"%s\"", name,
                       option->least, value);
    else if (option->type == CLI_FILE && !*value)
        cli_wrong_call(call, "--%s needs the name of a file", name);
    return !call->failed;
}

static void report_unknown(cli_call *call, const cli_options *options, const char *argument) {
    for (int i = 0; i < options->count; i++)
        if (cli_resembles(argument + strspn(argument, "-"), options->items[i].name)) {
            cli_wrong_call(call, "unknown option %s; did you mean --%s?", argument,
                           options->items[i].name);
            return;
        }
    cli_wrong_call(call, "unknown option %s", argument);
}

/* A command's options as getopt_long takes them. It gives a long one as FIRST_LONG plus its index.
 */
enum { FIRST_LONG = 256 };

typedef struct {
    char letters[2 * CLI_MAX_OPTIONS + 3];
    struct option names[CLI_MAX_OPTIONS + 1];
} getopt_tables;

static void fill_tables(const cli_options *options, getopt_tables *tables) {
    *tables = (getopt_tables){.letters = "+:"};
    char *letter = tables->letters + 2;
    for (int i = 0; i < options->count; i++) {
        const cli_option *option = &options->items[i];
        bool flag = option->type == CLI_FLAG;
        tables->names[i] = (struct option){option->name, flag ? no_argument : required_argument,
                                           NULL, FIRST_LONG + i};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && !flag)
            *letter++ = ':';
    }
}

/* An abbreviated name is refused, since a script that used one would break when options are added.
 */
static const cli_option *option_of(const cli_options *options, int code, const char *argument) {
    for (int i = 0; code && i < options->count; i++) {
        const cli_option *option = &options->items[i];
        if (code == FIRST_LONG + i ? !strncmp(argument + 2, option->name, strlen(option->name))
                                   : code == option->letter)
            return option;
    }
    return NULL;
}

static bool read_setting(cli_call *call, const cli_options *options, const getopt_tables *tables,
                         int count, char **arguments, cli_setting *setting) {
    const char *argument = arguments[optind];
    int code = getopt_long(count, arguments, tables->letters, tables->names, NULL);
    const cli_option *option =
        option_of(options, code == '?' || code == ':' ? optopt : code, argument);
    if (!option)
        report_unknown(call, options, argument);
    else if (code == '?')
        cli_wrong_call(call, "--%s takes no value", option->name);
    else if (code == ':')
        cli_wrong_call(call, "--%s needs a value: %s", option->name, option->value);
    else
        *setting = (cli_setting){option, option->type == CLI_FLAG ? "" : optarg};
    return setting->value && check_value(call, option, setting->value);
}

static bool check_operands(cli_call *call) {
    const cli_command *command = call->command;
    if (call->operand_count < command->least_operands)
        cli_wrong_call(call, "%s needs %s", command->name, command->operands);
    else if (command->most_operands != CLI_MANY && call->operand_count > command->most_operands)
        cli_wrong_call(call, "%s takes %s, so \"%s\" is one too many", command->name,
                       command->operands ? command->operands : "only options",
                       call->operands[command->most_operands]);
    return !call->failed;
}

/* "-5%" and "-- he said" are words to search for, not options. */
static bool is_option(const char *argument) {
    if (argument[0] != '-')
        return false;
    char first = (char)(argument[argument[1] == '-' ? 2 : 1] | 0x20);
    return first >= 'a' && first <= 'z';
}

bool cli_parse(cli_call *call, const cli_options *options, int count, char **arguments) {
    sy_arena *arena = &call->arena;
    const char **operands = SY_NEW(arena, const char *, (size_t)count);
    SY_LIST(cli_setting) settings = {0};
    const char *formats = call->command->formats;
    call->format = formats ? sy_arena_text(arena, formats, strcspn(formats, "|")) : NULL;
    if (!operands || arena->failed) {
        cli_fail(call, "out of memory");
        return false;
    }
    call->operands = operands;
    getopt_tables tables;
    fill_tables(options, &tables);
    for (bool only_operands = false; optind < count;) {
        const char *argument = arguments[optind];
        cli_setting setting = {0};
        if (!only_operands && !strcmp(argument, "--")) {
            only_operands = true;
            optind++;
        } else if (only_operands || !is_option(argument)) {
            operands[call->operand_count++] = arguments[optind++];
        } else if (!read_setting(call, options, &tables, count, arguments, &setting)) {
            return false;
        } else if (SY_PUSH(arena, settings, setting)) {
            call->settings = settings.items;
            call->setting_count++;
        } else {
            return !cli_fail(call, "out of memory");
        }
    }
    if (cli_flag(call, "format"))
        call->format = cli_value(call, "format");
    call->db = cli_flag(call, "db") ? cli_value(call, "db") : "sayso.db";
    call->quiet = cli_flag(call, "quiet");
    return cli_flag(call, "help") || check_operands(call);
}

const char *cli_value_at(const cli_call *call, const char *name, int index) {
    for (int i = 0; i < call->setting_count; i++)
        if (!strcmp(call->settings[i].option->name, name) && index-- == 0)
            return call->settings[i].value;
    return NULL;
}

const char *cli_value(const cli_call *call, const char *name) {
    for (int i = call->setting_count; i-- > 0;)
        if (!strcmp(call->settings[i].option->name, name))
            return call->settings[i].value;
    return NULL;
}

const char *const *cli_values(cli_call *call, const char *name, uint32_t *count) {
    SY_LIST(const char *) values = {0};
    for (int i = 0; i < call->setting_count; i++)
        if (!strcmp(call->settings[i].option->name, name) &&
            !SY_PUSH(&call->arena, values, call->settings[i].value))
            cli_fail(call, "out of memory");
    *count = values.count;
    return values.items;
}

bool cli_flag(const cli_call *call, const char *name) { return cli_value(call, name) != NULL; }

long cli_number(const cli_call *call, const char *name, long otherwise) {
    const char *value = cli_value(call, name);
    return value ? strtol(value, NULL, 10) : otherwise;
}

bool cli_format_is(const cli_call *call, const char *format) {
    return call->format && !strcmp(call->format, format);
}
