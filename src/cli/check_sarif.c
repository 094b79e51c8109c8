/* Findings as a SARIF 2.1.0 log, which CI services show beside the lines of a change. */
#include <inttypes.h>
#include <string.h>

#include "cli/check.h"
#include "write/escape.h"

static const char *level_of(sayso_severity severity) {
    return severity == SAYSO_SEVERITY_SUGGESTION ? "note" : sayso_severity_name(severity);
}

static void add_message(sy_buffer *out, const char *key, const char *text) {
    sy_buffer_format(out, ",\"%s\":{\"text\":", key);
    sy_json_string(out, text);
    sy_buffer_add_byte(out, '}');
}

static bool write_out(cli_call *call, sy_buffer *out) {
    bool written = cli_write_buffer(call, out);
    sy_buffer_free(out);
    return written;
}

bool check_sarif_begin(cli_call *call) {
    sy_buffer out = {0};
    sy_buffer_format(&out,
                     "{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\","
                     "\"version\":\"2.1.0\",\"runs\":[{\"columnKind\":\"unicodeCodePoints\","
                     "\"tool\":{\"driver\":{\"name\":\"sayso\",\"version\":\"%s\",\"rules\":[",
                     sayso_version());
    for (uint32_t i = 0; sayso_rule_at(i); i++) {
        const sayso_rule *rule = sayso_rule_at(i);
        sy_buffer_format(&out, "%s\n{\"id\":\"%s\",\"defaultConfiguration\":{\"level\":\"%s\"}",
                         i ? "," : "", rule->name, level_of(rule->severity));
        add_message(&out, "shortDescription", rule->summary);
        add_message(&out, "fullDescription", rule->reason);
        add_message(&out, "help", rule->reason);
        sy_buffer_add_byte(&out, '}');
    }
    sy_buffer_add_string(&out, "]}},\"results\":[");
    return write_out(call, &out);
}

static void add_uri(sy_buffer *out, const char *path) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    sy_buffer_add_string(out, path[0] == '/' ? "\"file://" : "\"");
    for (const char *at = strncmp(path, "./", 2) ? path : path + 2; *at; at++) {
        if (strchr(plain, *at))
            sy_buffer_add_byte(out, *at);
        else
            sy_buffer_format(out, "%%%02X", (unsigned char)*at);
    }
    sy_buffer_add_byte(out, '"');
}

/* Without lines of its own, a finding points at where its article's record starts. */
static void add_location(sy_buffer *out, const sayso_article *article,
                         const sayso_finding *finding) {
    sayso_place place = finding->place;
    sy_buffer_add_string(out,
                         ",\"locations\":[{\"physicalLocation\":{\"artifactLocation\":{\"uri\":");
    add_uri(out, article->file);
    if (place.in_file)
        sy_buffer_format(out,
                         "},\"region\":{\"startLine\":%" PRIu32 ",\"startColumn\":%" PRIu32
                         ",\"endLine\":%" PRIu32 ",\"endColumn\":%" PRIu32 "}}",
                         place.line, place.column, place.end_line, place.end_column);
    else
        sy_buffer_format(out, "},\"region\":{\"startLine\":%" PRIu64 "}}",
                         article->line ? article->line : 1);
    if (place.paragraph)
        sy_buffer_format(out, ",\"logicalLocations\":[{\"name\":\"paragraph %" PRIu32 "\"}]}]",
                         place.paragraph);
    else
        sy_buffer_add_string(out, ",\"logicalLocations\":[{\"name\":\"headline\"}]}]");
}

bool check_sarif_add(cli_call *call, const sayso_result *result, const sayso_findings *findings,
                     uint64_t *written) {
    sy_buffer out = {0};
    for (uint32_t i = 0; i < findings->count; i++) {
        const sayso_finding *finding = &findings->items[i];
        sy_buffer_format(&out, "%s\n{\"ruleId\":\"%s\",\"ruleIndex\":%td,\"level\":\"%s\"",
                         (*written)++ ? "," : "", finding->rule->name,
                         finding->rule - sayso_rule_at(0), level_of(finding->severity));
        add_message(&out, "message", finding->message);
        add_location(&out, &result->article, finding);
        sy_buffer_add_string(&out, ",\"properties\":{\"article\":");
        sy_json_string(&out, result->article.id);
        sy_buffer_add_string(&out, ",\"words\":");
        sy_json_string(&out, finding->words);
        sy_buffer_add_string(&out, "}}");
    }
    return write_out(call, &out);
}

bool check_sarif_end(cli_call *call) {
    return cli_print(call, "],\n\"invocations\":[{\"executionSuccessful\":%s}]}]}\n",
                     call->failed ? "false" : "true");
}
