/* sayso extract: who said what. */
#include <stdlib.h>

#include "cli/cli.h"
#include "write/write.h"

typedef struct {
    cli_call *call;
    sayso_write_options options;
    sayso_report *report; /* for html */
    bool begun;
} extraction;

static bool begin(extraction *self) {
    self->begun = true;
    if (self->options.format != SAYSO_WRITE_CSV)
        return true;
    uint32_t keep_count;
    const char *const *keep = cli_values(self->call, "keep", &keep_count);
    sy_buffer header = {0};
    sy_buffer_add_string(&header, cli_flag(self->call, "bom") ? "\xEF\xBB\xBF" : "");
    sy_write_csv_header(&header, &self->options, keep, keep_count);
    bool written = cli_write_buffer(self->call, &header);
    sy_buffer_free(&header);
    return written;
}

static bool separate_sheets(const extraction *self) {
    sy_page page = cli_page(self->call);
    sy_page_end(&page);
    for (uint32_t i = 0; i < page.width && i < 100; i++)
        sy_page_string(&page, SY_STYLE_DIM, "─");
    sy_page_end(&page);
    sy_page_end(&page);
    bool written = cli_write_buffer(self->call, &page.out);
    sy_page_free(&page);
    return written;
}

static bool write_result(void *context, sayso_result *result) {
    extraction *self = context;
    char *bytes;
    size_t size;
    sayso_error error;
    if (sayso_write(result, &self->options, &bytes, &size, &error)) {
        cli_fail(self->call, "%s: %s", result->article.file, error.message);
        return true;
    }
    bool ready = !self->begun ? begin(self)
                              : self->options.format != SAYSO_WRITE_TEXT || separate_sheets(self);
    bool written = ready && cli_write(self->call, bytes, size);
    free(bytes);
    return written;
}

static bool add_to_report(void *context, sayso_result *result) {
    extraction *self = context;
    const char *bytes;
    size_t size;
    sayso_error error;
    if (sayso_report_add(self->report, result, NULL, &bytes, &size, &error)) {
        cli_fail(self->call, "%s: %s", result->article.file, error.message);
        return false;
    }
    self->begun = true;
    return cli_write(self->call, bytes, size);
}

static void write_report(extraction *self) {
    cli_call *call = self->call;
    sayso_report_options options = {.thoughts = self->options.thoughts};
    cli_loop loop = {.take = add_to_report, .context = self};
    const char *bytes;
    size_t size;
    sayso_error error;
    sayso_status status = sayso_report_new(&options, &self->report, &error);
    if (!status && cli_each_result(call, &loop) && (self->begun || !call->failed)) {
        status = sayso_report_finish(self->report, &bytes, &size, &error);
        if (!status)
            cli_write(call, bytes, size);
    }
    if (status)
        cli_fail(call, "%s", error.message);
    sayso_report_free(self->report);
}

static sayso_write_format format_of(const cli_call *call) {
    return cli_format_is(call, "jsonl")    ? SAYSO_WRITE_JSON
           : cli_format_is(call, "csv")    ? SAYSO_WRITE_CSV
           : cli_format_is(call, "conllu") ? SAYSO_WRITE_CONLLU
                                           : SAYSO_WRITE_TEXT;
}

static int run(cli_call *call) {
    extraction self = {.call = call,
                       .options = {.format = format_of(call),
                                   .thoughts = cli_flag(call, "thoughts"),
                                   .timeline = cli_flag(call, "timeline"),
                                   .without_text = cli_flag(call, "no-text"),
                                   .color = call->color,
                                   .width = call->width}};
    bool for_programs = cli_format_is(call, "jsonl") || cli_format_is(call, "csv");
    if (self.options.without_text && !for_programs)
        return cli_wrong_call(call, "--no-text needs --format jsonl or --format csv");
    if (self.options.timeline && self.options.format == SAYSO_WRITE_CONLLU)
        return cli_wrong_call(call, "--timeline does not go with --format conllu");
    if (cli_flag(call, "bom") && self.options.format != SAYSO_WRITE_CSV)
        return cli_wrong_call(call, "--bom needs --format csv");
    cli_loop loop = {.take = write_result, .context = &self};
    if (cli_format_is(call, "html"))
        write_report(&self);
    else if (cli_each_result(call, &loop) && !self.begun && !call->failed)
        begin(&self);
    return CLI_DONE;
}

static const cli_option options[] = {
    {"timeline", CLI_FLAG, NULL, "the dated sentences in order of time, with who vouches for each"},
    {"thoughts", CLI_FLAG, NULL, "also list ascribed beliefs and plans (jsonl and csv always do)"},
    {"no-text", CLI_FLAG, NULL,
     "only offsets, labels and counts, to share results on licensed articles"},
    {"bom", CLI_FLAG, NULL, "begin csv with the mark that makes Excel read it as UTF-8"},
    {0}};

const cli_command cli_extract_command = {
    .name = "extract",
    .order = 10,
    .operands = "[INPUT...]",
    .summary = "who said what",
    .description =
        "Finds each statement in the articles: who made it, whether they are named, and whether "
        "they assert, confirm, deny or will not comment. The text format is a sourcing sheet, "
        "with the shares of the story that rest on named, anonymous and no sources. The conllu "
        "format shows the parse that the analysis rests on.\n"
        "An INPUT is a file, a folder, or - for standard input (the default).\n",
    .examples = "sayso extract story.docx\n"
                "sayso extract --timeline --date 2024-03-14 story.txt\n"
                "sayso extract --format html --output report.html story.md\n"
                "sayso extract --format csv --output statements.csv exports/\n"
                "sayso extract --format jsonl --no-text corpus.jsonl.gz\n",
    .most_operands = CLI_MANY,
    .formats = "text|jsonl|csv|html|conllu",
    .common = CLI_READS | CLI_KEEPS | CLI_ANALYZES | CLI_WRITES,
    .options = options,
    .run = run};
