#include "read/drafts/markdown_signs.h"

#include "read/records/fields.h"

enum { LONGEST_KEY = 40 };

static sy_slice unquoted(sy_slice value) {
    value = sy_slice_trim(value);
    bool quoted = value.size > 1 && strchr("\"'", value.data[0]) &&
                  value.data[value.size - 1] == value.data[0];
    return quoted ? (sy_slice){value.data + 1, value.size - 2} : value;
}

/* Takes `key:` or `key =` off the line. */
static sy_slice take_key(sy_slice *line) {
    size_t size = 0;
    while (size < line->size && size < LONGEST_KEY && !strchr(":=", line->data[size]))
        size++;
    if (size == line->size || size == LONGEST_KEY || !size || !sy_ascii_letter(line->data[0]))
        return sy_slice_of(NULL);
    sy_slice key = {line->data, size};
    *line = sy_slice_from(*line, size + 1);
    return key;
}

/* A "#" starts a comment, which is the writer's own. */
static sy_slice without_comment(sy_slice value) {
    value = sy_slice_trim(value);
    bool quoted = sy_slice_starts(value, "\"") || sy_slice_starts(value, "'");
    for (size_t at = 0; at < value.size; at++) {
        if (!quoted && value.data[at] == '#' && (!at || sy_ascii_space(value.data[at - 1])))
            return sy_slice_trim((sy_slice){value.data, at});
        bool doubled = at + 1 < value.size && value.data[at + 1] == value.data[0];
        if (quoted && at &&
            (value.data[at] == '\\' || (value.data[at] == value.data[0] && doubled)))
            at++;
        else
            quoted &= !at || value.data[at] != value.data[0];
    }
    return value;
}

static void set_field(sy_record *record, sy_field field, sy_slice value) {
    value = without_comment(value);
    if (field >= SY_FIELD_TEXT || sy_slice_among(value, ">|>-|null|~") ||
        sy_slice_starts(value, "|"))
        return;
    bool listed = sy_slice_starts(value, "[") && sy_slice_ends(value, "]");
    if (listed && !(field == SY_FIELD_AUTHORS && strchr("\"'", value.data[1])))
        value = (sy_slice){value.data + 1, value.size - 2};
    sy_field_set(record, field, unquoted(value));
}

static void read_fields(const sy_input *input, sy_slice block, sy_record *record) {
    sy_field field = SY_FIELD_COUNT;
    for (sy_slice line; sy_slice_line(&block, &line);) {
        sy_slice key = take_key(&line);
        for (uint32_t i = 0; key.size && i < input->options->keep_count; i++)
            if (sy_field_same_name(key, sy_slice_of(input->options->keep[i])))
                sy_input_keep(input, record, i, unquoted(without_comment(line)));
        if (key.size) {
            /* "source" in a draft's notes is more likely a person than an outlet. */
            sy_field_match match = sy_field_recognize(key);
            field = match.rank == SY_RANK_USUAL ? match.field : SY_FIELD_COUNT;
        } else {
            line = sy_slice_trim(line);
            bool item = sy_slice_take(&line, "- ");
            if (!sy_slice_take(&line, "name:") && field == SY_FIELD_AUTHORS && !item)
                continue;
        }
        set_field(record, field, line);
    }
}

static size_t read_title_block(sy_slice text, sy_record *record) {
    static const sy_field fields[] = {SY_FIELD_TITLE, SY_FIELD_AUTHORS, SY_FIELD_DATE};
    sy_slice rest = text, line;
    for (size_t i = 0; i < SY_COUNT(fields) && sy_slice_starts(rest, i ? "%" : "% "); i++)
        if (sy_slice_line(&rest, &line) && record)
            sy_field_set(record, fields[i], sy_slice_from(line, 1));
    return text.size - rest.size;
}

size_t sy_read_front_matter(const sy_input *input, sy_slice text, sy_record *record) {
    sy_slice rest = sy_slice_from(text, sy_slice_span(text, "\r\n")), fence, line;
    if (!sy_slice_line(&rest, &fence) || !sy_slice_among(sy_slice_trim(fence), "---|+++"))
        return read_title_block(text, record);
    sy_slice block = rest;
    if (!sy_slice_line(&rest, &line) || !(take_key(&line).size || sy_slice_starts(line, "#")))
        return 0;
    while (sy_slice_line(&rest, &line)) {
        if (!sy_slice_among(sy_slice_trim(line), "---|+++|..."))
            continue;
        block.size = (size_t)(line.data - block.data);
        if (record)
            read_fields(input, block, record);
        return text.size - rest.size;
    }
    return 0;
}

/* Whether `mark` opens a word, and closes one later in the line. */
static bool has_pair(sy_slice line, const char *mark) {
    const char *open = sy_slice_find(line, mark);
    if (!open)
        return false;
    sy_slice inside = sy_slice_from(line, (size_t)(open - line.data) + strlen(mark));
    const char *close = sy_slice_find(inside, mark);
    return close && close > inside.data && !strchr(" )*~,.", inside.data[0]) && close[-1] != ' ' &&
           (open == line.data || !sy_ascii_letter(open[-1]));
}

static bool is_heading(sy_slice line) {
    size_t level = sy_slice_span(line, "#");
    /* "# # #" and "# 30 #" end a press release. */
    return level && level + 1 < line.size && sy_slice_space(sy_slice_from(line, level)) &&
           !sy_slice_ends(line, " #");
}

static bool has_markup(sy_slice line) {
    static const char *const signs[] = {"](http",    "[^",      "^[",     "]: # (",
                                        "]{.",       "]{style", "</s>",   "</del>",
                                        "</strike>", "</span>", "</font>"};
    for (size_t i = 0; i < SY_COUNT(signs); i++)
        if (sy_slice_find(line, signs[i]))
            return true;
    return is_heading(line) || has_pair(line, "**") || has_pair(line, "%%") ||
           (has_pair(line, "~~") && !sy_slice_find(line, "{~~")) ||
           sy_slice_starts(line, "[//]:") || sy_slice_starts(line, "[comment]:");
}

bool sy_looks_like_markdown(sy_slice head) {
    sy_slice second = head, first;
    if (sy_read_front_matter(NULL, head, NULL) ||
        (sy_slice_line(&second, &first) && first.size && first.data[0] != '=' &&
         sy_slice_starts(second, "====")))
        return true;
    for (sy_slice line; sy_slice_line(&head, &line);)
        if (has_markup(line))
            return true;
    return false;
}
