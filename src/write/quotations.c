#include "write/quotations.h"

#include "base/json.h"
#include "base/positions.h"

const char *sayso_verdict_name(sayso_verdict verdict) {
    static const char *const names[] = {"faithful",      "listen",    "altered",
                                        "other-speaker", "not-found", "unchecked"};
    return (size_t)verdict < SY_COUNT(names) ? names[verdict] : NULL;
}

const char *sayso_mark_name(sayso_mark mark) {
    static const char *const names[] = {"same", "fair", "alike", "changed", "context"};
    return (size_t)mark < SY_COUNT(names) ? names[mark] : NULL;
}

static void add_stretches(sy_buffer *out, const char *key, const sayso_stretch *stretches,
                          uint32_t count) {
    sy_json_open_array(out, key);
    for (uint32_t i = 0; i < count; i++) {
        sy_json_open_object(out, NULL);
        sy_json_add_string(out, "text", stretches[i].text);
        sy_json_add_string(out, "mark", sayso_mark_name(stretches[i].mark));
        sy_json_close_object(out);
    }
    sy_json_close_array(out);
}

void sy_json_add_quotations(sy_buffer *out, const sayso_result *result,
                            const sayso_findings *findings) {
    sy_json_open_array(out, "quotations");
    for (uint32_t i = 0; i < findings->quotation_count; i++) {
        const sayso_quotation *quotation = &findings->quotations[i];
        sy_json_open_object(out, NULL);
        sy_json_add_place(out, result, quotation->span, quotation->place);
        sy_json_add_string(out, "speaker", quotation->speaker);
        sy_json_add_string(out, "verdict", sayso_verdict_name(quotation->verdict));
        add_stretches(out, "quoted", quotation->quoted, quotation->quoted_count);
        add_stretches(out, "passage", quotation->passage, quotation->passage_count);
        sy_json_add_bool(out, "withheld", quotation->withheld);
        sy_json_add_string(out, "said_by", quotation->said_by);
        sy_json_add_string(out, "file", quotation->file);
        sy_json_add_string(out, "time", quotation->time);
        sy_json_close_object(out);
    }
    sy_json_close_array(out);
}
