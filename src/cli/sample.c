/* sayso sample: statements to check by hand, and the precision that the checked sheet shows. */
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/json.h"
#include "cli/archive.h"

#define VERDICT "correct"

enum { DEFAULT_SIZE = 100 };

static void cells_to_fill_in(sy_buffer *out, const void *row) {
    sy_csv_cell(out, NULL);
    sy_csv_row_cells(out, row);
}

static void draw(cli_call *call, sayso_archive *archive, sayso_query *query) {
    sayso_rows *rows;
    sayso_error error;
    query->limit = (uint32_t)cli_number(call, "size", DEFAULT_SIZE);
    if (!cli_succeeded(call, sayso_archive_sample(archive, query, &rows, &error), &error))
        return;
    cli_item_type type = cli_row_type;
    type.columns = VERDICT "," SY_CSV_ROW_COLUMNS;
    type.cells = cells_to_fill_in;
    cli_write_list(call, &type, rows->rows, rows->row_count);
    cli_note(call, "%u of %lld %s, with --seed %llu", rows->row_count,
             CLI_COUNTED(rows->total, "statement", "statements"), (unsigned long long)query->seed);
    sayso_answer_free(rows);
}

typedef struct {
    int64_t right, wrong, blank;
} verdicts;

static void count_verdict(cli_call *call, const sayso_article *row, verdicts *counts) {
    /* Each "yes" is followed by its "no". Spreadsheets write a check box as the last pair. */
    static const char *const words[] = {"yes", "no", "y", "n", "1", "0", "true", "false"};
    const char *value = row->extra_count && row->extra[0].value ? row->extra[0].value : "";
    value += strspn(value, " \t");
    size_t size = strlen(value);
    while (size && strchr(" \t", value[size - 1]))
        size--;
    counts->blank += !size;
    for (size_t i = 0; size && i < SY_COUNT(words); i++)
        if (size == strlen(words[i]) && !strncasecmp(value, words[i], size)) {
            ++*(i % 2 ? &counts->wrong : &counts->right);
            return;
        }
    if (size)
        cli_fail(call, "%s:%llu: \"%s\" under " VERDICT " is neither yes nor no", row->file,
                 (unsigned long long)row->line, value);
}

static verdicts read_sheet(cli_call *call, const char *path) {
    sayso_read_options options = {.encoding = cli_value(call, "encoding"),
                                  .fields = (const char *[]){"text=context"},
                                  .field_count = 1,
                                  .keep = (const char *[]){VERDICT},
                                  .keep_count = 1};
    sayso_reader *reader = NULL;
    sayso_error error;
    verdicts counts = {0};
    const sayso_article *row = NULL;
    if (cli_succeeded(call, sayso_reader_open(path, &options, &reader, &error), &error))
        while (cli_succeeded(call, sayso_reader_next(reader, &row, &error), &error) && row)
            count_verdict(call, row, &counts);
    sayso_reader_free(reader);
    return counts;
}

/* Wilson's 95% interval, which holds for small samples and near 100%. */
static sayso_interval wilson_interval(double share, double count) {
    const double z = 1.959964, pull = z * z / count;
    double middle = (share + pull / 2) / (1 + pull);
    double reach = z * sqrt(share * (1 - share) / count + pull / count / 4) / (1 + pull);
    return (sayso_interval){fmax(middle - reach, 0), fmin(middle + reach, 1)};
}

static void write_score(cli_call *call, verdicts counts) {
    int64_t checked = counts.right + counts.wrong;
    double precision = (double)counts.right / (double)checked;
    sayso_interval interval = wilson_interval(precision, (double)checked);
    if (!cli_format_is(call, "jsonl")) {
        cli_print(call, "%lld of %lld correct: precision %.1f%% (95%% interval %.1f–%.1f%%)\n",
                  (long long)counts.right, (long long)checked, 100 * precision, 100 * interval.low,
                  100 * interval.high);
        return;
    }
    sy_page page = cli_page(call);
    sy_json_open_object(&page.out, NULL);
    sy_json_add_integer(&page.out, "checked", checked);
    sy_json_add_integer(&page.out, VERDICT, counts.right);
    sy_json_add_integer(&page.out, "blank", counts.blank);
    sy_json_add_decimal(&page.out, "precision", precision, 4);
    sy_json_open_array(&page.out, "interval");
    sy_json_add_decimal(&page.out, NULL, interval.low, 4);
    sy_json_add_decimal(&page.out, NULL, interval.high, 4);
    sy_json_close_array(&page.out);
    sy_json_close_object(&page.out);
    sy_buffer_add_byte(&page.out, '\n');
    cli_end_page(call, &page);
}

static void score(cli_call *call, const char *path) {
    verdicts counts = read_sheet(call, path);
    if (call->failed)
        return;
    if (!counts.right && !counts.wrong) {
        cli_fail(call, "%s: no row has yes or no under " VERDICT, path);
        return;
    }
    write_score(call, counts);
    if (counts.blank)
        cli_note(call, "%lld %s not filled in", CLI_COUNTED(counts.blank, "row is", "rows are"));
}

static int run(cli_call *call) {
    const char *sheet = cli_value(call, "score");
    if (sheet && (cli_flag(call, "size") || cli_flag(call, "seed") || call->operand_count))
        return cli_wrong_call(call, "--score reads a sheet, and draws no sample");
    if (!sheet)
        return cli_ask_archive(call, SAYSO_ARCHIVE_READ, draw);
    score(call, sheet);
    return CLI_DONE;
}

static const cli_option options[] = {
    {"size", CLI_NUMBER, "N", "how many statements (default: 100)", 1, INT32_MAX, 0},
    {"seed", CLI_NUMBER, "N", "the same seed draws the same statements (default: 0)"},
    {"score", CLI_FILE, "SHEET", "give the precision that a filled-in sheet shows"},
    {"encoding", CLI_TEXT, "NAME", "with --score: the sheet's, if it is not UTF-8"},
    CLI_STATEMENT_FILTERS,
    CLI_ARTICLE_FILTERS,
    {0}};

const cli_command cli_sample_command = {
    .name = "sample",
    .order = 72,
    .operands = "[QUERY...]",
    .summary = "random statements, for checking by hand",
    .description =
        "Draws statements at random from those that search would find, as a sheet. Write "
        "yes or no under \"" VERDICT "\" in each row, and --score gives the precision on "
        "your own articles, with its interval.\n",
    .examples = "sayso sample --size 200 --seed 1 --output sheet.csv\n"
                "sayso sample --score sheet.csv\n",
    .most_operands = CLI_MANY,
    .formats = "csv|jsonl|text",
    .common = CLI_DATABASE | CLI_WRITES,
    .options = options,
    .run = run};
