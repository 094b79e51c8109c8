/* Findings as a SARIF 2.1.0 log, which CI services show beside the lines of a change. */
#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "cli/check.h"

static const char *level_of(sayso_severity severity) {
    return severity == SAYSO_SEVERITY_SUGGESTION ? "note" : sayso_severity_name(severity);
}

static void add_member(sy_buffer *out, const char *key, const char *member, const char *text) {
    sy_json_open_object(out, key);
    sy_json_add_string(out, member, text);
    sy_json_close_object(out);
}

/* The last byte is kept back, as the next piece is written after it. */
static bool write_piece(cli_call *call, sy_buffer *out) {
    if (out->failed)
        return cli_write_buffer(call, out);
    char last = out->data[out->size - 1];
    sy_buffer_truncate(out, out->size - 1);
    bool written = cli_write_buffer(call, out);
    sy_buffer_add_byte(out, last);
    return written;
}

static void add_rule(sy_buffer *out, const sayso_rule *rule) {
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "id", rule->name);
    add_member(out, "defaultConfiguration", "level", level_of(rule->severity));
    add_member(out, "shortDescription", "text", rule->summary);
    add_member(out, "fullDescription", "text", rule->reason);
    add_member(out, "help", "text", rule->reason);
    sy_json_close_object(out);
}

bool check_sarif_begin(cli_call *call, sy_buffer *out) {
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    sy_json_add_string(out, "version", "2.1.0");
    sy_json_open_array(out, "runs");
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "columnKind", "unicodeCodePoints");
    sy_json_open_object(out, "tool");
    sy_json_open_object(out, "driver");
    sy_json_add_string(out, "name", "sayso");
    sy_json_add_string(out, "version", sayso_version());
    sy_json_open_array(out, "rules");
    for (uint32_t i = 0; sayso_rule_at(i); i++)
        add_rule(out, sayso_rule_at(i));
    sy_json_close_array(out);
    sy_json_close_object(out);
    sy_json_close_object(out);
    sy_json_open_array(out, "results");
    return write_piece(call, out);
}

static void add_artifact(sy_buffer *out, const char *path) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    sy_buffer uri = {0};
    sy_buffer_add_string(&uri, path[0] == '/' ? "file://" : "");
    for (const char *at = strncmp(path, "./", 2) ? path : path + 2; *at; at++) {
        if (strchr(plain, *at))
            sy_buffer_add_byte(&uri, *at);
        else
            sy_buffer_format(&uri, "%%%02X", (unsigned char)*at);
    }
    add_member(out, "artifactLocation", "uri", sy_buffer_string(&uri));
    out->failed |= uri.failed;
    sy_buffer_free(&uri);
}

/* Without lines of its own, a finding points at where its article's record starts. */
static void add_location(sy_buffer *out, const sayso_article *article, sayso_place place) {
    sy_json_open_object(out, NULL);
    sy_json_open_object(out, "physicalLocation");
    add_artifact(out, article->file);
    sy_json_open_object(out, "region");
    sy_json_add_integer(out, "startLine",
                        place.in_file ? place.line : (int64_t)SY_MAX(article->line, 1));
    if (place.in_file) {
        sy_json_add_integer(out, "startColumn", place.column);
        sy_json_add_integer(out, "endLine", place.end_line);
        sy_json_add_integer(out, "endColumn", place.end_column);
    }
    sy_json_close_object(out);
    sy_json_close_object(out);
    char paragraph[32];
    snprintf(paragraph, sizeof paragraph, "paragraph %u", place.paragraph);
    sy_json_open_array(out, "logicalLocations");
    add_member(out, NULL, "name", place.paragraph ? paragraph : "headline");
    sy_json_close_array(out);
    sy_json_close_object(out);
}

bool check_sarif_add(cli_call *call, sy_buffer *out, const sayso_result *result,
                     const sayso_findings *findings) {
    for (uint32_t i = 0; i < findings->count; i++) {
        const sayso_finding *finding = &findings->items[i];
        sy_json_open_object(out, NULL);
        sy_json_add_string(out, "ruleId", finding->rule->name);
        sy_json_add_integer(out, "ruleIndex", finding->rule - sayso_rule_at(0));
        sy_json_add_string(out, "level", level_of(finding->severity));
        add_member(out, "message", "text", finding->message);
        sy_json_open_array(out, "locations");
        add_location(out, &result->article, finding->place);
        sy_json_close_array(out);
        sy_json_open_object(out, "properties");
        sy_json_add_string(out, "article", result->article.id);
        sy_json_add_string(out, "words", finding->words);
        sy_json_close_object(out);
        sy_json_close_object(out);
    }
    return write_piece(call, out);
}

bool check_sarif_end(cli_call *call, sy_buffer *out) {
    sy_json_close_array(out);
    sy_json_open_array(out, "invocations");
    sy_json_open_object(out, NULL);
    sy_json_add_bool(out, "executionSuccessful", !call->failed);
    sy_json_close_object(out);
    sy_json_close_array(out);
    sy_json_close_object(out);
    sy_json_close_array(out);
    sy_json_close_object(out);
    sy_buffer_add_byte(out, '\n');
    return cli_write_buffer(call, out);
}
