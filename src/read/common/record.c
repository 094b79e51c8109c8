#include "read/common/record.h"

#include "base/utf8.h"
#include "read/io/limit.h"

enum { LONGEST_RULE = 40 };

/* These would reorder whatever is shown beside the field. */
static bool is_direction_control(uint32_t code_point) {
    return (code_point >= 0x202A && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

/* One line of valid UTF-8 without control characters, or NULL when nothing is left. */
static const char *tidy(sy_record *record, sy_slice value) {
    char line[SY_MAX_FIELD_BYTES + 8];
    size_t size = 0;
    bool gap = false;
    record->undecodable |= value.size && memchr(value.data, '\xFF', value.size);
    for (size_t at = 0; at < value.size && size < SY_MAX_FIELD_BYTES;) {
        bool space = sy_slice_space(sy_slice_from(value, at));
        uint32_t code_point = sy_utf8_next(value.data, value.size, &at);
        if (is_direction_control(code_point))
            continue;
        if (space || code_point < ' ' || (code_point >= 0x7F && code_point < 0xA0)) {
            gap = size > 0;
            continue;
        }
        if (gap)
            line[size++] = ' ';
        gap = false;
        size += sy_utf8_encode(code_point, line + size);
    }
    return size ? sy_arena_text(&record->arena, line, size) : NULL;
}

void sy_record_set(sy_record *record, sy_field field, sy_slice value) {
    if (field < SY_FIELD_AUTHORS && !record->fields[field])
        record->fields[field] = tidy(record, value);
}

void sy_record_add_author(sy_record *record, sy_slice name) {
    name = sy_slice_trim(name);
    for (uint32_t i = 0; i < record->authors.count; i++)
        if (sy_slice_is(name, record->authors.items[i]))
            return;
    const char *author = record->authors.count < SY_MAX_AUTHORS ? tidy(record, name) : NULL;
    if (author)
        (void)SY_PUSH(&record->arena, record->authors, author);
}

void sy_record_add_text(sy_record *record, sy_slice text) {
    if (record->text.size + text.size > SY_MAX_ARTICLE_BYTES)
        record->too_long = true;
    else
        sy_buffer_add(&record->text, text.data, text.size);
}

void sy_record_add_paragraph(sy_record *record, sy_slice paragraph) {
    paragraph = sy_slice_trim(paragraph);
    if (paragraph.size && record->text.size)
        sy_record_add_text(record, sy_slice_of("\n\n"));
    sy_record_add_text(record, paragraph);
}

void sy_record_anchor(sy_record *record, uint64_t line, uint64_t column) {
    sayso_anchor anchor = {(uint32_t)record->text.size, (uint32_t)SY_MIN(line, UINT32_MAX),
                           (uint32_t)SY_MIN(column, UINT32_MAX)};
    uint32_t count = record->anchors.count;
    if (count && record->anchors.items[count - 1].byte_offset == anchor.byte_offset)
        record->anchors.items[count - 1] = anchor;
    else
        (void)SY_PUSH(&record->arena, record->anchors, anchor);
}

/* The size of a rule name such as "no-reply" at the start, or 0. */
static size_t rule_size(sy_slice text) {
    size_t size = 0;
    while (size < text.size && ((sy_is_small(text.data[size])) || (size && text.data[size] == '-')))
        size++;
    bool whole = size == text.size || sy_slice_space(sy_slice_from(text, size)) ||
                 strchr(",:;.", text.data[size]);
    return whole && size <= LONGEST_RULE ? size : 0;
}

/* A reason may follow the rule, and may name a source. So a further word is taken for a rule only
 * when it is spelled like one, with a hyphen, or when it ends a list made with commas. */
void sy_record_add_comment(sy_record *record, size_t byte_offset, sy_slice comment) {
    comment = sy_slice_trim(comment);
    if (!sy_slice_take(&comment, "sayso-ignore"))
        return;
    if (!sy_slice_take(&comment, ":") && !sy_slice_space(comment))
        return;
    bool listed = false;
    for (bool first = true;; first = false) {
        comment = sy_slice_trim(comment);
        size_t size = rule_size(comment);
        bool ends_item = size == comment.size || comment.data[size] == ',';
        if (!size || !(first || (listed && ends_item) || memchr(comment.data, '-', size)))
            return;
        sayso_waiver waiver = {(uint32_t)byte_offset,
                               sy_arena_text(&record->arena, comment.data, size)};
        if (!waiver.rule || !SY_PUSH(&record->arena, record->waivers, waiver))
            return;
        comment = sy_slice_from(comment, size);
        listed = sy_slice_take(&comment, ",");
    }
}

void sy_record_clear(sy_record *record) {
    sy_buffer text = record->text;
    sy_buffer_truncate(&text, 0);
    if (text.failed || text.capacity > SY_MIB)
        sy_buffer_free(&text);
    sy_arena_free(&record->arena);
    *record = (sy_record){.text = text};
}

void sy_record_free(sy_record *record) {
    sy_record_clear(record);
    sy_buffer_free(&record->text);
}
