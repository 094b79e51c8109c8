#include "read/records/json_record.h"

#include "read/records/json_scan.h"

enum { MOST_KEYS_SHOWN = 20, LONGEST_KEY_SHOWN = 30 };

/* Objects whose keys count as the record's own. */
#define INNER_OBJECTS "fields|_source|attributes|article|story|metadata|meta"

static sy_slice member(sy_slice object, const char *key) {
    return sy_json_member(object, sy_slice_of(key));
}

static sy_slice first_element(sy_slice value) {
    sy_slice element;
    if (!sy_slice_take(&value, "["))
        return value;
    return sy_json_next(&value, NULL, &element) ? element : sy_slice_of(NULL);
}

/* What {"name": ...} and the like stand for. Any other value stands for itself. */
static sy_slice unwrap(sy_slice value) {
    static const char *const keys[] = {"name", "value", "rendered", "main", "text", "title"};
    for (size_t i = 0; sy_json_is(value, '{') && i < SY_COUNT(keys); i++) {
        sy_slice inner = member(value, keys[i]);
        if (sy_json_is(inner, '"'))
            return inner;
    }
    return value;
}

static bool can_fill(sy_field field, sy_slice value) {
    value = unwrap(first_element(value));
    if (field == SY_FIELD_TEXT || sy_json_is(value, '"'))
        return sy_json_is(value, '"') && (field == SY_FIELD_TEXT || value.size > 2);
    return value.size && sy_ascii_digit(value.data[value.size - 1]);
}

static void offer(sy_json_fields *fields, sy_slice key, sy_slice value, bool inner) {
    sy_field_match match = sy_field_recognize(key);
    sy_field field = match.field;
    if (field == SY_FIELD_COUNT || !can_fill(field, value))
        return;
    /* A list of objects under "content" or "article" is a list of records, not of paragraphs. */
    if (field == SY_FIELD_TEXT && sy_json_is(first_element(value), '{') &&
        !sy_slice_is(key, "bodies") && (sy_json_is(value, '[') || match.rank != SY_RANK_USUAL))
        return;
    if (field == SY_FIELD_TEXT && match.rank == SY_RANK_POSSIBLE && sy_json_is(value, '"'))
        fields->html = value;
    match.order += (inner ? 10000 : 0) + (sy_slice_is(value, "\"\"") ? 20000 : 0);
    sy_slice before = fields->values[field];
    bool better = !before.size || fields->matches[field].order >= match.order;
    /* HTML beside plain text is the same story again. */
    if (field == SY_FIELD_TEXT && SY_MIN(before.size, value.size) > strlen("\"\"") &&
        SY_MAX(match.rank, fields->matches[field].rank) < SY_RANK_POSSIBLE &&
        (before.size != value.size || memcmp(before.data, value.data, value.size)))
        fields->other_key = better ? fields->text_key : key;
    if (!better)
        return;
    fields->values[field] = value;
    fields->matches[field] = match;
    if (field == SY_FIELD_TEXT) {
        fields->text_key = key;
        fields->exact = sy_slice_is(key, "text");
    }
}

/* A key, or a path of keys such as "story.copy". */
static sy_slice follow(sy_slice object, sy_slice path) {
    for (;;) {
        sy_slice value = sy_json_member(object, path);
        const char *dot = memchr(path.data, '.', path.size);
        if (value.size || !dot)
            return value;
        object = sy_json_member(object, (sy_slice){path.data, (size_t)(dot - path.data)});
        path = sy_slice_from(path, (size_t)(dot - path.data) + 1);
    }
}

void sy_json_find_fields(const sy_input *input, sy_slice object, sy_json_fields *fields) {
    *fields = (sy_json_fields){.object = object};
    sy_slice key, value, inner_key, inner_value;
    for (sy_slice rest = sy_slice_from(object, 1); sy_json_next(&rest, &key, &value);) {
        offer(fields, key, value, false);
        if (sy_slice_is(key, "uri"))
            fields->uri = value;
        if (sy_slice_is(key, "version"))
            fields->version = value;
        if (sy_slice_is(key, "type"))
            fields->type = value;
        if (sy_slice_is(key, "pubstatus"))
            fields->status = value;
        fields->teaser |= sy_slice_is(key, "teaser") && sy_slice_is(value, "true");
        if (sy_slice_among(key, INNER_OBJECTS) && sy_slice_take(&value, "{"))
            while (sy_json_next(&value, &inner_key, &inner_value))
                offer(fields, inner_key, inner_value, true);
    }
    for (int field = 0; field < SY_FIELD_COUNT; field++) {
        if (!input->field_names[field])
            continue;
        value = follow(object, sy_slice_of(input->field_names[field]));
        fields->values[field] = can_fill((sy_field)field, value) ? value : sy_slice_of(NULL);
        fields->matches[field] = (sy_field_match){(sy_field)field, SY_RANK_CHOSEN, 0};
        if (field == SY_FIELD_TEXT) {
            fields->exact = sy_slice_is(sy_slice_of(input->field_names[field]), "text");
            fields->html = fields->other_key = sy_slice_of(NULL);
        }
    }
}

static sy_step report_no_text(sy_input *input, sy_slice object, const sy_record *record) {
    const char *wanted = input->field_names[SY_FIELD_TEXT];
    sy_buffer keys = {0};
    sy_slice key, value, rest = sy_slice_from(object, 1),
                         name = sy_slice_of(wanted ? wanted : "text");
    for (int i = 0; i < MOST_KEYS_SHOWN && sy_json_next(&rest, &key, &value); i++) {
        sy_buffer_add_string(&keys, i ? ", " : "");
        sy_buffer_add(&keys, key.data, SY_MIN(key.size, LONGEST_KEY_SHOWN));
        sy_field_match match = sy_field_recognize(key);
        name = !wanted && match.field == SY_FIELD_TEXT && match.rank == SY_RANK_USUAL &&
                       !sy_json_member(object, name).size
                   ? key
                   : name;
    }
    value = sy_json_member(object, name);
    if (value.size)
        sy_input_error(input, SAYSO_ERROR_INPUT, record->line, "the record's \"%.*s\" is %s",
                       (int)name.size, name.data,
                       sy_slice_is(value, "null") ? "null" : "not a string");
    else
        sy_input_error(input, SAYSO_ERROR_INPUT, record->line,
                       "the record has no \"%s\" (its keys: %s); --field text=KEY names another",
                       name.data, keys.size ? sy_buffer_string(&keys) : "none");
    sy_buffer_free(&keys);
    return SY_STEP_SKIPPED;
}

static bool has_html_type(sy_slice body) {
    return sy_slice_find(member(body, "contenttype"), "ml") != NULL; /* HTML, XHTML or NITF */
}

/* ninjs lists a headline or a body in several roles and types. The main one is wanted and, of that,
 * the HTML, which is sure to keep the paragraphs. */
static sy_slice choose_rendition(sy_slice list) {
    sy_slice best = sy_slice_of(NULL), element;
    int best_score = 0;
    for (sy_slice rest = sy_slice_from(list, 1); sy_json_next(&rest, NULL, &element);) {
        sy_slice role = member(element, "role");
        bool main = sy_slice_find(role, "main") || sy_slice_find(role, "full");
        bool minor = sy_slice_find(role, "teaser") || sy_slice_find(role, "sub") ||
                     sy_slice_find(role, "summary") || sy_slice_find(role, "short") ||
                     sy_slice_find(role, "note") || sy_slice_find(role, "caption");
        int score = (main ? 7 : !role.size ? 5 : minor ? 1 : 3) + has_html_type(element);
        if (member(element, "value").size && score > best_score) {
            best = element;
            best_score = score;
        }
    }
    return best.size ? best : first_element(list);
}

static sy_step set_text(sy_input *input, const sy_json_fields *fields, sy_buffer *scratch,
                        sy_record *record) {
    sy_slice value = fields->values[SY_FIELD_TEXT], element;
    bool html = fields->matches[SY_FIELD_TEXT].rank == SY_RANK_POSSIBLE;
    if (sy_json_is(value, '[') && sy_json_is(first_element(value), '{')) {
        value = choose_rendition(value);
        html = has_html_type(value);
    } else if (!fields->exact && fields->html.size && !sy_slice_find(value, "\\n")) {
        value = fields->html;
        html = true;
    }
    sy_buffer *text = &record->text;
    if (!sy_slice_take(&value, "["))
        sy_json_unescape(unwrap(value), text);
    else
        while (sy_json_next(&value, NULL, &element)) {
            sy_buffer_add_string(text, text->size ? "\n\n" : "");
            sy_json_unescape(element, text);
        }
    record->verbatim = fields->exact;
    if (fields->exact || !(html || sy_field_is_html(sy_slice_of_buffer(text))))
        return SY_STEP_ARTICLE;
    sy_buffer_add(scratch, text->data, text->size);
    sy_buffer_truncate(text, 0);
    return sy_field_set_html(input, record, sy_slice_of_buffer(scratch));
}

static void set_field(sy_field field, sy_slice value, sy_buffer *scratch, sy_record *record) {
    if (field == SY_FIELD_TITLE && sy_json_is(value, '['))
        value = choose_rendition(value);
    bool listed = sy_slice_take(&value, "[");
    sy_slice element = value;
    for (bool more = !listed || sy_json_next(&value, NULL, &element); more;
         more = listed && sy_json_next(&value, NULL, &element)) {
        sy_buffer_truncate(scratch, 0);
        if (!sy_json_unescape(unwrap(element), scratch))
            continue;
        if (listed && field == SY_FIELD_AUTHORS)
            sy_record_add_author(record, sy_slice_of_buffer(scratch));
        else
            sy_field_set(record, field, sy_slice_of_buffer(scratch));
    }
}

sy_step sy_json_fill_record(sy_input *input, const sy_json_fields *fields, sy_record *record) {
    if (!sy_input_check_text(input, fields->object, record->line))
        return SY_STEP_SKIPPED;
    if (!fields->values[SY_FIELD_TEXT].size)
        return report_no_text(input, fields->object, record);
    if (fields->other_key.size)
        sy_field_tell_other_text(input, record->line, fields->text_key, fields->other_key);
    sy_buffer scratch = {0};
    sy_step step = set_text(input, fields, &scratch, record);
    for (int field = 0; field < SY_FIELD_TEXT; field++)
        if (fields->values[field].size)
            set_field((sy_field)field, fields->values[field], &scratch, record);
    record->teaser = fields->teaser;
    record->text.failed |= scratch.failed;
    sy_buffer_free(&scratch);
    return step;
}

/* By its path, or else as a field's key is found: spelled loosely, or in an inner object. */
static sy_slice find_kept(sy_slice object, sy_slice name) {
    sy_slice exact = follow(object, name), inner = sy_slice_of(NULL), key, value;
    for (sy_slice rest = sy_slice_from(object, 1);
         !exact.size && sy_json_next(&rest, &key, &value);) {
        if (sy_field_same_name(key, name))
            return value;
        if (!inner.size && sy_slice_among(key, INNER_OBJECTS))
            inner = follow(value, name);
    }
    return exact.size ? exact : inner;
}

void sy_json_keep(const sy_input *input, sy_slice object, sy_record *record, bool *seen) {
    sy_buffer text = {0};
    for (uint32_t i = 0; i < input->options->keep_count; i++) {
        sy_slice value = find_kept(object, sy_slice_of(input->options->keep[i]));
        seen[i] |= value.size > 0;
        sy_buffer_truncate(&text, 0);
        if (sy_json_unescape(value, &text))
            sy_input_keep(input, record, i, sy_slice_of_buffer(&text));
        else if (!sy_slice_among(value, "null|NaN"))
            sy_input_keep(input, record, i, value); /* true, or a list, as it is written */
    }
    record->text.failed |= text.failed;
    sy_buffer_free(&text);
}
