/* sayso check: what an editor would query. */
#include "cli/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "read/io/load.h"
#include "transcripts/against.h"

/* What the threads read. */
typedef struct {
    sayso_style *style;
    bool style_fixed; /* by --config or --no-config */
    sayso_material *material;
    bool without_table;
} settings;

/* One article's check. */
typedef struct {
    sayso_style *found; /* above its file */
    bool style_broken;
    sayso_findings *findings; /* NULL after an error */
    sayso_error error;
} outcome;

typedef struct {
    cli_call *call;
    settings settings;
    sy_sequel sequel;  /* makes each outcome */
    sy_buffer problem; /* the last one that a style gave */
    sayso_report *report;
    sy_buffer sarif;
    bool to_word;
    sy_buffer original;          /* for Word: the one input, */
    SY_LIST(sayso_checked) kept; /* and its articles, as the document is written at the end */
    uint64_t checked, errors, warnings, suggestions, waived;
    uint64_t quotations, unchecked_quotations;
} checker;

static void *make_outcome(const void *context, const sayso_result *result) {
    const settings *given = context;
    outcome *made = calloc(1, sizeof *made);
    if (!made)
        return NULL;
    made->style_broken =
        !given->style_fixed && sayso_style_find(result->article.file, &made->found, &made->error);
    if (!made->style_broken)
        sy_check_against(result, made->found ? made->found : given->style, given->material,
                         given->without_table, &made->findings, &made->error);
    return made;
}

static void free_outcome(void *made) {
    if (made) {
        sayso_findings_free(((outcome *)made)->findings);
        sayso_style_free(((outcome *)made)->found);
    }
    free(made);
}

/* NULL once the reason is reported. A broken style is reported once for the drafts under it. */
static sayso_findings *take_findings(checker *self, const char *file) {
    outcome *made = self->sequel.made;
    if (!made || (!made->findings && !made->style_broken)) {
        cli_fail(self->call, "%s: %s", file, made ? made->error.message : "out of memory");
        return NULL;
    }
    if (made->style_broken && strcmp(sy_buffer_string(&self->problem), made->error.message)) {
        sy_buffer_truncate(&self->problem, 0);
        sy_buffer_add_string(&self->problem, made->error.message);
        cli_fail(self->call, "%s", made->error.message);
    }
    if (!cli_protect(self->call, sayso_style_path(made->found)))
        return NULL;
    sayso_findings *findings = made->findings;
    made->findings = NULL;
    return findings;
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
        return check_sarif_add(call, &self->sarif, result, findings);
    sayso_error error;
    const char *piece = NULL;
    char *lines = NULL;
    size_t size;
    if (self->report ? sayso_report_add(self->report, result, findings, &piece, &size, &error)
        : cli_format_is(call, "json")
            ? sayso_check_json(result, findings, &lines, &size, &error)
            : sayso_findings_json(result, findings, &lines, &size, &error)) {
        cli_fail(call, "%s: %s", result->article.file, error.message);
        return false;
    }
    bool written = cli_write(call, lines ? lines : piece, size);
    free(lines);
    return written;
}

static void count_findings(checker *self, const sayso_findings *findings) {
    self->errors += findings->errors;
    self->warnings += findings->warnings;
    self->suggestions += findings->suggestions;
    self->waived += findings->waived;
    self->quotations += findings->quotation_count;
    for (uint32_t i = 0; i < findings->quotation_count; i++)
        self->unchecked_quotations += findings->quotations[i].verdict == SAYSO_VERDICT_UNCHECKED;
}

static bool check_result(void *context, sayso_result *result) {
    checker *self = context;
    sayso_findings *findings = take_findings(self, result->article.file);
    bool going = true;
    if (findings) {
        self->checked += result->english;
        count_findings(self, findings);
        going = self->to_word || write_findings(self, result, findings);
        report_idle_waivers(self->call, result, findings);
    }
    if (findings && self->to_word) {
        if (SY_PUSH(&self->call->arena, self->kept, (sayso_checked){result, findings}))
            return true;
        going = !cli_fail(self->call, "out of memory");
    }
    sayso_findings_free(findings);
    sayso_result_free(result);
    return going;
}

/* A draft often lies in the folder of its notes, and would bear itself out. So would a report. */
static bool is_no_material(void *context, const char *path) {
    cli_call *call = context;
    struct stat own, draft;
    for (int i = 0; i < call->operand_count; i++)
        if (!stat(path, &own) && !stat(call->operands[i], &draft) && own.st_dev == draft.st_dev &&
            own.st_ino == draft.st_ino)
            return true;
    return cli_read_options(call).skip_file(call, path);
}

static sayso_status read_material(checker *self, sayso_error *error) {
    uint32_t count;
    const char *const *paths = cli_values(self->call, "against", &count);
    sayso_read_options drafts = cli_read_options(self->call);
    sayso_read_options options = {.encoding = drafts.encoding,
                                  .on_notice = drafts.on_notice,
                                  .skip_file = is_no_material,
                                  .context = drafts.context};
    sayso_status status = count ? sayso_material_new(&self->settings.material, error) : SAYSO_OK;
    for (uint32_t i = 0; i < count && !status; i++)
        status = sayso_material_add(self->settings.material, paths[i], &options, error);
    return status;
}

static bool begin(checker *self) {
    cli_call *call = self->call;
    sayso_error error;
    if (read_material(self, &error) ||
        (cli_format_is(call, "html") && sayso_report_new(NULL, &self->report, &error)) ||
        (self->to_word &&
         sy_file_load(call->operand_count ? call->operands[0] : "-", &self->original, &error)))
        return !cli_fail(call, "%s", error.message);
    return !cli_format_is(call, "sarif") || check_sarif_begin(call, &self->sarif);
}

static bool write_word_copy(checker *self) {
    sayso_error error;
    char *bytes;
    size_t size;
    if (!self->kept.count)
        return !self->call->failed && !cli_fail(self->call, "there is no draft to copy");
    if (sayso_findings_docx(self->original.data, self->original.size, self->kept.items,
                            self->kept.count, &bytes, &size, &error))
        return !cli_fail(self->call, "%s: %s", self->kept.items[0].result->article.file,
                         error.message);
    bool written = cli_write(self->call, bytes, size);
    free(bytes);
    return written;
}

static bool finish(checker *self) {
    if (self->to_word)
        return write_word_copy(self);
    if (self->report && self->call->failed && !self->checked)
        return true; /* an empty report must not replace an earlier one */
    if (!self->report)
        return !cli_format_is(self->call, "sarif") || check_sarif_end(self->call, &self->sarif);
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
    if (self->settings.material) {
        add_count(&line, "; ", self->quotations - self->unchecked_quotations, "quotation");
        sy_buffer_format(&line, " compared with the material, %" PRIu64 " unchecked",
                         self->unchecked_quotations);
    }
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
    sayso_error error;
    if (!self->settings.style_fixed && sayso_style_find(".", &self->settings.style, &error))
        return cli_fail(call, "%s", error.message);
    if (!cli_protect(call, sayso_style_path(self->settings.style)))
        return CLI_TROUBLE;
    bool written = name ? check_explain(call, sayso_rule_named(name), self->settings.style)
                        : check_list_rules(call, self->settings.style);
    return written ? CLI_DONE : CLI_TROUBLE;
}

static int check_inputs(checker *self) {
    cli_call *call = self->call;
    const char *output = cli_value(call, "output");
    if (self->to_word && (!output || !strcmp(output, "-")))
        return cli_wrong_call(call, "--format docx needs --output FILE, as the copy still holds "
                                    "the draft's notes");
    if (self->to_word && call->operand_count > 1)
        return cli_wrong_call(call, "--format docx takes one file");
    cli_loop loop = {.take = check_result,
                     .context = self,
                     .sequel = &self->sequel,
                     .keeps_results = true,
                     .no_summary = true,
                     .bytes = self->to_word ? &self->original : NULL};
    if (begin(self) && cli_each_result(call, &loop) && finish(self) && cli_flush(call))
        summarize(self, &loop.counts);
    return self->errors || self->warnings ? CLI_FINDINGS : CLI_DONE;
}

static int run(cli_call *call) {
    const char *config = cli_value(call, "config");
    checker self = {
        .call = call,
        .settings = {.style_fixed = config || cli_flag(call, "no-config"),
                     .without_table = !cli_format_is(call, "json") && !cli_format_is(call, "html")},
        .sequel = {make_outcome, free_outcome, &self.settings},
        .to_word = cli_format_is(call, "docx")};
    sayso_error error;
    if (config && cli_flag(call, "no-config"))
        return cli_wrong_call(call, "--config and --no-config contradict each other");
    if (config && sayso_style_load(config, &self.settings.style, &error))
        return cli_fail(call, "%s", error.message);
    int status = cli_value(call, "explain") || cli_flag(call, "list-rules") ? describe_rules(&self)
                                                                            : check_inputs(&self);
    for (uint32_t i = 0; i < self.kept.count; i++) {
        sayso_findings_free((sayso_findings *)self.kept.items[i].findings);
        sayso_result_free((sayso_result *)self.kept.items[i].result);
    }
    sy_buffer_free(&self.original);
    sy_buffer_free(&self.sarif);
    sayso_material_free(self.settings.material);
    sayso_report_free(self.report);
    sayso_style_free(self.settings.style);
    sy_buffer_free(&self.problem);
    return status;
}

static const cli_option options[] = {
    {"against", CLI_FILE, "FILE",
     "transcripts, notes or a folder of them to find each quotation in; repeatable"},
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
        "--format docx writes a copy of one draft with each finding as a Word comment.\n"
        "An INPUT is a file, a folder, or - for standard input (the default).\n",
    .examples = "sayso check draft.md\n"
                "sayso check --format html --output report.html draft.docx\n"
                "sayso check draft.md --against interview.vtt --against notes/\n"
                "sayso check draft.docx --format docx --output copy.docx\n"
                "sayso check --format sarif --output sayso.sarif drafts/\n"
                "sayso check --explain no-reply\n",
    .most_operands = CLI_MANY,
    .formats = "text|jsonl|json|html|sarif|docx",
    .common = CLI_READS | CLI_ANALYZES | CLI_WRITES,
    .options = options,
    .run = run};
