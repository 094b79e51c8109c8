/* What the program's commands are made of. A command is a definition such as
 *
 *     const cli_command cli_search_command = {.name = "search", ..., .run = run};
 *
 * at the start of a line in any file of this folder, where the build finds it. */
#ifndef CLI_H
#define CLI_H

#include "base/arena.h"
#include "pipeline/pipeline.h"
#include "pool/pool.h"
#include "sayso.h"
#include "write/page.h"

enum { CLI_DONE = 0, CLI_FINDINGS = 1, CLI_TROUBLE = 2 }; /* exit statuses */

/* ---- Declaring a command ---- */

typedef enum {
    CLI_FLAG,
    CLI_TEXT,
    CLI_FILE,   /* a file or folder that is read, so --output may not overwrite it */
    CLI_NUMBER, /* a whole number from `least` to `most` */
    CLI_DATE,   /* YYYY-MM-DD */
    CLI_CHOICE  /* `value` lists the choices: "text|jsonl" */
} cli_type;

typedef struct {
    const char *name; /* without the dashes */
    cli_type type;
    const char *value; /* what --help calls the value: "FILE" */
    const char *help;
    long least, most; /* a `most` of 0 sets no bound */
    char letter;      /* a short form, or 0 */
} cli_option;

/* The sets of common options. Every command has --help and --quiet. */
enum {
    CLI_READS = 1,    /* --input-format, --field, --date, --date-order, --encoding */
    CLI_ANALYZES = 2, /* --jobs, --model, --kernel */
    CLI_WRITES = 4,   /* --output, --color, --width */
    CLI_DATABASE = 8, /* --db */
    CLI_KEEPS = 16    /* --keep */
};

typedef struct cli_call cli_call;

typedef struct {
    const char *name;
    const char *operands;    /* as --help shows them: "[INPUT...]", "OLD NEW"; NULL for none */
    const char *summary;     /* a few words for the list of commands */
    const char *description; /* paragraphs that end in \n; they are wrapped for you */
    const char *examples;    /* lines that end in \n */
    int order;               /* its place in the list: extract is 10, serve is 90 */
    int least_operands;
    int most_operands;         /* CLI_MANY for no bound */
    const char *formats;       /* for --format, the default first: "text|jsonl"; or NULL */
    unsigned common;           /* CLI_READS and so on */
    const cli_option *options; /* its own, closed by {0}; one may replace a common one */
    /* Returns the exit status, which becomes CLI_TROUBLE after any cli_fail or failed write. */
    int (*run)(cli_call *call);
} cli_command;

enum { CLI_MANY = -1 };

/* ---- The call ---- */

typedef struct {
    const cli_option *option;
    const char *value;
} cli_setting;

/* Every value has been checked against its option's type. */
struct cli_call {
    const cli_command *command;
    const char *const *operands;
    int operand_count;
    const char *format; /* NULL for a command without formats */
    const char *db;
    bool quiet;
    bool color;     /* of the output: a terminal without NO_COLOR, or --color always */
    uint32_t width; /* of the output, in columns */

    const cli_setting *settings;
    int setting_count;
    sayso_model *model;
    sy_arena arena; /* lasts as long as the call */
    bool read_inputs;
    uint64_t articles_taken;
    bool failed;
};

bool cli_flag(const cli_call *call, const char *name);
/* The last value given, or NULL. */
const char *cli_value(const cli_call *call, const char *name);
/* Each value of an option that was repeated, from 0; NULL past the last. */
const char *cli_value_at(const cli_call *call, const char *name, int index);
/* All of them. */
const char *const *cli_values(cli_call *call, const char *name, uint32_t *count);
long cli_number(const cli_call *call, const char *name, long otherwise);
bool cli_format_is(const cli_call *call, const char *format);

/* The model of --model and --kernel, which the call owns. NULL once the failure is reported. */
const sayso_model *cli_model(cli_call *call);

/* ---- Messages: one line on standard error, made safe for a terminal ---- */

/* Makes the exit status CLI_TROUBLE, and returns that. */
int cli_fail(cli_call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The same, with a pointer to --help. */
int cli_wrong_call(cli_call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Silent under --quiet. */
void cli_note(const cli_call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A line that the next one replaces, shown only on a terminal and a few times a second. */
void cli_progress(const cli_call *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* ---- Results: to standard output or --output ----
 * Article text goes through write/escape.h or a sy_page first. False means stop: the failure
 * has been reported, or whoever read the pipe has gone. */

bool cli_write(cli_call *call, const void *bytes, size_t size);
bool cli_print(cli_call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Writes and empties the buffer, or reports that it ran out of memory. */
bool cli_write_buffer(cli_call *call, sy_buffer *buffer);
bool cli_flush(cli_call *call);
/* Keeps --output from replacing a file that no operand or option names, but that is read all the
 * same. It may come at any time, and `path` may be NULL. */
bool cli_protect(cli_call *call, const char *path);

/* An empty page with the output's width and colour. */
static inline sy_page cli_page(const cli_call *call) {
    return (sy_page){.width = call->width, .color = call->color};
}
/* Writes the page and frees it. */
void cli_end_page(cli_call *call, sy_page *page);
/* An empty line, and a title on a line of its own. */
void cli_show_heading(sy_page *page, const char *title);

/* ---- Articles ---- */

typedef sy_pipeline_counts cli_counts;

/* Whether a path is the archive's file, or one that SQLite keeps beside it. Closing a descriptor of
 * those would drop the archive's locks. */
bool cli_is_archive_file(const cli_call *call, const char *path);

/* The call's --input-format, --field and the like, with notices shown as notes. */
sayso_read_options cli_read_options(cli_call *call);

/* Both functions run on the calling thread. */
typedef struct {
    const char *const *inputs; /* NULL for the call's operands, or else standard input */
    int input_count;
    const sy_buffer *bytes; /* optional: the one input, which is in memory already */
    /* Optional. False passes over the article without analysing it. It runs ahead of `take`. */
    bool (*wanted)(void *context, const sayso_article *article);
    /* Gets each result in input order, also one that is not English. The result is freed
     * afterwards unless `keeps_results` is set. False ends the loop. */
    bool (*take)(void *context, sayso_result *result);
    void *context;
    sy_sequel *sequel; /* optional: work for the threads, whose `made` is ready for `take` */
    bool keeps_results;
    bool no_summary;           /* leaves out the closing count, for a command that has its own */
    const char *passed_reason; /* in the closing count: "already stored" */
    cli_counts counts;         /* filled when the loop ends */
} cli_loop;

/* Reads and analyses the inputs on --jobs threads, with messages and progress. An input that
 * cannot be read is reported with cli_fail, and the rest go on. False if it ended early. */
bool cli_each_result(cli_call *call, cli_loop *loop);

#endif
