/* Findings and accusations as JSON. */
#include "base/json.h"

#include "base/hand_over.h"
#include "base/positions.h"
#include "write/quotations.h"

static void open_record(sy_buffer *out, const sayso_result *result) {
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "id", result->article.id);
    sy_json_add_string(out, "file", result->article.file);
}

static void add_finding(sy_buffer *out, const sayso_result *result, const sayso_finding *finding) {
    open_record(out, result);
    sy_json_add_string(out, "rule", finding->rule->name);
    sy_json_add_string(out, "severity", sayso_severity_name(finding->severity));
    sy_json_add_place(out, result, finding->span, finding->place);
    sy_json_add_string(out, "words", finding->words);
    sy_json_add_string(out, "message", finding->message);
    sy_json_add_string(out, "heading", finding->rule->heading);
    sy_json_close_object(out);
}

static void add_accusation(sy_buffer *out, const sayso_result *result,
                           const sayso_accusation *accusation) {
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "accused", accusation->accused);
    sy_json_add_string(out, "words", accusation->words);
    sy_json_add_place(out, result, accusation->span, accusation->place);
    sy_json_add_string(out, "accuser", accusation->accuser);
    sy_json_add_string(out, "status", sayso_accusation_status_name(accusation->status));
    sy_json_add_string(out, "reply", sayso_reply_name(accusation->reply));
    sy_json_add_string(out, "reply_words", accusation->reply_words);
    if (accusation->reply_words)
        sy_json_add_span(out, "reply_span", result, accusation->reply_span);
    else
        sy_json_add_null(out, "reply_span");
    sy_json_close_object(out);
}

sayso_status sayso_findings_json(const sayso_result *result, const sayso_findings *findings,
                                 char **bytes, size_t *size, sayso_error *error) {
    if (!result || !findings || !bytes || !size)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_findings_json was given NULL");
    sy_buffer out = {0};
    for (uint32_t i = 0; i < findings->count; i++) {
        add_finding(&out, result, &findings->items[i]);
        sy_buffer_add_string(&out, "\n");
    }
    return sy_buffer_hand_over(&out, bytes, size, error);
}

sayso_status sayso_check_json(const sayso_result *result, const sayso_findings *findings,
                              char **bytes, size_t *size, sayso_error *error) {
    if (!result || !findings || !bytes || !size)
        return sy_fail(error, SAYSO_ERROR_ARGUMENT, "sayso_check_json was given NULL");
    sy_buffer out = {0};
    open_record(&out, result);
    sy_json_open_array(&out, "findings");
    for (uint32_t i = 0; i < findings->count; i++)
        add_finding(&out, result, &findings->items[i]);
    sy_json_close_array(&out);
    sy_json_open_array(&out, "accusations");
    for (uint32_t i = 0; i < findings->accusation_count; i++)
        add_accusation(&out, result, &findings->accusations[i]);
    sy_json_close_array(&out);
    if (findings->quotation_count)
        sy_json_add_quotations(&out, result, findings);
    sy_json_close_object(&out);
    sy_buffer_add_string(&out, "\n");
    return sy_buffer_hand_over(&out, bytes, size, error);
}
