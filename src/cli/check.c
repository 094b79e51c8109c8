/* sayso check: what an editor would query. */
#include "cli/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    cli_call *call;
    sayso_style *style;
    bool style_fixed;  /* by --config or --no-config */
    bool style_broken; /* and reported: the drafts under it are not checked */
    sy_buffer folder;  /* for which `style` was found */
    sy_buffer problem; /* the last one that a style gave */
    sayso_report *report;
    uint64_t checked, errors, warnings, suggestions, waived, sarif_results;
} checker;

/* Looks again only when the folder changes. */
static bool find_style(checker *self, const char *file) {
    const char *slash = strrchr(file, '/');
    size_t size = slash ? (size_t)(slash - file) + 1 : 0;
    if (self->style_fixed ||
        (self->folder.data && self->folder.size == size && !memcmp(self->folder.data, file, size)))
        return !self->style_broken;
    sy_buffer_truncate(&self->folder, 0);
    sy_buffer_add(&self->folder, file, size);
    sayso_style_free(self->style);
    sayso_error error;
    self->style_broken = sayso_style_find(file, &self->style, &error) != SAYSO_OK;
    if (self->style_broken && strcmp(sy_buffer_string(&self->problem), error.message)) {
        sy_buffer_truncate(&self->problem, 0);
        sy_buffer_add_string(&self->problem, error.message);
        cli_fail(self->call, "%s", error.message);
    }
    return !self->style_broken;
}

static void report_idle_waivers(cli_call *call, const sayso_result *result,
                                const sayso_findings *findings) {
    for (uint32_t i = 0; i < findings->idle_waiver_count; i++) {
        const sayso_finding *waiver = &findings->idle_waivers[i];
        sy_buffer place = {0};
        check_add_place(&place, &result->article, waiver->place);
        if (waiver->rule)
            cli_note(call, "%s: sayso-ignore %s has no finding to waive", sy_buffer_string(&place),
                     waiver->rule->name);
        else if (*waiver->words)
            cli_fail(call, "%s: unknown rule \"%s\" after sayso-ignore", sy_buffer_string(&place),
                     waiver->words);
        else
            cli_fail(call, "%s: sayso-ignore must be followed by the name of a rule",
                     sy_buffer_string(&place));
        sy_buffer_free(&place);
    }
}

static bool write_findings(checker *self, const sayso_result *result,
                           const sayso_findings *findings) {
    cli_call *call = self->call;
    if (cli_format_is(call, "text"))
        return check_print_findings(call, result, findings);
    if (cli_format_is(call, "sarif"))
        return check_sarif_add(call, result, findings, &self->sarif_results);
    sayso_error error;
    const char *piece = NULL;
    char *lines = NULL;
    size_t size;
    if (self->report ? sayso_report_add(self->report, result, findings, &piece, &size, &error)
                     : sayso_findings_json(result, findings, &lines, &size, &error)) {
        cli_fail(call, "%s: %s", result->article.file, error.message);
        return false;
    }
    bool written = cli_write(call, lines ? lines : piece, size);
    free(lines);
    return written;
}

static bool check_result(void *context, sayso_result *result) {
    checker *self = context;
    sayso_findings *findings;
    sayso_error error;
    if (!find_style(self, result->article.file))
        return true;
    if (sayso_check(result, self->style, &findings, &error)) {
        cli_fail(self->call, "%s: %s", result->article.file, error.message);
        return true;
    }
    self->checked += result->english;
    self->errors += findings->errors;
    self->warnings += findings->warnings;
    self->suggestions += findings->suggestions;
    self->waived += findings->waived;
    bool written = write_findings(self, result, findings);
    report_idle_waivers(self->call, result, findings);
    sayso_findings_free(findings);
    return written;
}

static bool begin(checker *self) {
    sayso_error error;
    if (cli_format_is(self->call, "html") && sayso_report_new(NULL, &self->report, &error)) {
        cli_fail(self->call, "%s", error.message);
        return false;
    }
    return !cli_format_is(self->call, "sarif") || check_sarif_begin(self->call);
}

static bool finish(checker *self) {
    if (!self->report)
        return !cli_format_is(self->call, "sarif") || check_sarif_end(self->call);
    sayso_error error;
    const char *piece;
    size_t size;
    if (!sayso_report_finish(self->report, &piece, &size, &error))
        return cli_write(self->call, piece, size);
    cli_fail(self->call, "%s", error.message);
    return false;
}

static void add_count(sy_buffer *line, const char *before, uint64_t count, const char *noun) {
    sy_buffer_format(line, "%s%" PRIu64 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void summarize(const checker *self, const cli_counts *counts) {
    sy_buffer line = {0};
    add_count(&line, "", self->errors, "error");
    add_count(&line, ", ", self->warnings, "warning");
    add_count(&line, ", ", self->suggestions, "suggestion");
    add_count(&line, " in ", self->checked, "article");
    if (self->waived)
        sy_buffer_format(&line, "; %" PRIu64 " waived", self->waived);
    uint64_t unchecked = counts->read - self->checked + counts->skipped;
    if (unchecked)
        sy_buffer_format(&line, "; %" PRIu64 " not checked", unchecked);
    cli_note(self->call, "%s", sy_buffer_string(&line));
    sy_buffer_free(&line);
}

static int describe_rules(checker *self) {
    cli_call *call = self->call;
    const char *name = cli_value(call, "explain");
    if (name && !sayso_rule_named(name))
        return cli_fail(call, "unknown rule \"%s\"; `sayso check --list-rules` names them", name);
    if (call->operand_count || !cli_format_is(call, "text"))
        return cli_wrong_call(call, "--%s takes no input and no --format",
                              name ? "explain" : "list-rules");
    if (!find_style(self, "."))
        return CLI_TROUBLE;
    bool written = name ? check_explain(call, sayso_rule_named(name), self->style)
                        : check_list_rules(call, self->style);
    return written ? CLI_DONE : CLI_TROUBLE;
}

static int check_inputs(checker *self) {
    cli_loop loop = {.take = check_result, .context = self, .no_summary = true};
    if (begin(self) && cli_each_result(self->call, &loop) && finish(self) && cli_flush(self->call))
        summarize(self, &loop.counts);
    return self->errors || self->warnings ? CLI_FINDINGS : CLI_DONE;
}

static int run(cli_call *call) {
    const char *config = cli_value(call, "config");
    checker self = {.call = call, .style_fixed = config || cli_flag(call, "no-config")};
    sayso_error error;
    if (config && cli_flag(call, "no-config"))
        return cli_wrong_call(call, "--config and --no-config contradict each other");
    if (config && sayso_style_load(config, &self.style, &error))
        return cli_fail(call, "%s", error.message);
    int status = cli_value(call, "explain") || cli_flag(call, "list-rules") ? describe_rules(&self)
                                                                            : check_inputs(&self);
    sayso_report_free(self.report);
    sayso_style_free(self.style);
    sy_buffer_free(&self.folder);
    sy_buffer_free(&self.problem);
    return status;
}

static const cli_option options[] = {
    {"explain", CLI_TEXT, "RULE", "give a rule's reason and an example, and check nothing"},
    {"list-rules", CLI_FLAG, NULL, "list the rules with their severities, and check nothing"},
    {"config", CLI_FILE, "FILE", "the house style, instead of the nearest .sayso.json"},
    {"no-config", CLI_FLAG, NULL, "use no house style"},
    {0}};

const cli_command cli_check_command = {
    .name = "check",
    .order = 20,
    .operands = "[INPUT...]",
    .summary = "what an editor would query",
    .description =
        "Checks the sourcing of drafts: an accusation with no reply, anonymity without a reason, "
        "a quotation with no speaker, and more. A finding is a question for an editor, never a "
        "verdict on what is true. The exit status is 1 when there is a warning or an error.\n"
        "House style comes from the nearest .sayso.json in or above the draft's folder. The "
        "comment <!-- sayso-ignore RULE --> waives one finding in its paragraph.\n"
        "An INPUT is a file, a folder, or - for standard input (the default).\n",
    .examples = "sayso check draft.md\n"
                "sayso check --format html --output report.html draft.docx\n"
                "sayso check --format sarif --output sayso.sarif drafts/\n"
                "sayso check --explain no-reply\n",
    .most_operands = CLI_MANY,
    .formats = "text|jsonl|html|sarif",
    .common = CLI_READS | CLI_ANALYZES | CLI_WRITES,
    .options = options,
    .run = run};
