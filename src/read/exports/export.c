#include "read/exports/export.h"

#include "read/common/sentence.h"
#include "read/io/entity.h"

enum { LONGEST_BOUNDARY = 80 };

sy_export_kind sy_export_boundary(sy_slice line) {
    line = sy_slice_trim(line);
    if (line.size > LONGEST_BOUNDARY)
        return SY_EXPORT_NONE;
    return sy_factiva_is_boundary(line) ? SY_EXPORT_FACTIVA : sy_nexis_boundary(line);
}

sy_export_kind sy_export_kind_of(sy_slice text) {
    sy_export_kind kind = sy_nexis_kind_of(text);
    return kind ? kind : sy_factiva_has_heading(text) ? SY_EXPORT_FACTIVA : SY_EXPORT_NONE;
}

sy_step sy_export_read(sy_input *input, sy_export_kind kind, sy_export_block block,
                       sy_export_counts *counts, sy_record *record) {
    if (kind == SY_EXPORT_FACTIVA)
        return sy_factiva_read(input, block, record);
    return (kind == SY_EXPORT_NEXIS ? sy_nexis_read : sy_old_nexis_read)(input, block, counts,
                                                                         record);
}

bool sy_export_line(sy_slice *rest, sy_slice *line) {
    while (sy_slice_line(rest, line))
        if ((*line = sy_slice_trim(*line)).size)
            return true;
    return false;
}

bool sy_export_is_word_count(sy_slice line) {
    uint64_t number;
    if (!sy_slice_number(&line, &number))
        return false;
    do
        line = sy_slice_trim(line);
    while (sy_slice_take(&line, ",") || sy_slice_take(&line, ".") ||
           sy_slice_number(&line, &number));
    return sy_slice_among(line, "words|word|mots|Wörter|palabras|parole|palavras|woorden");
}

void sy_export_set(sy_record *record, sy_field field, sy_slice value) {
    sy_buffer decoded = {0};
    value.size = SY_MIN(value.size, 2 * SY_MAX_FIELD_BYTES);
    sy_entities_decode(value, &decoded);
    for (size_t i = 0; i < decoded.size; i++)
        if (decoded.data[i] == '\n')
            decoded.data[i] = ' ';
    if (field == SY_FIELD_AUTHORS)
        sy_record_add_byline(record, sy_slice_of_buffer(&decoded));
    else
        sy_record_set(record, field, sy_slice_of_buffer(&decoded));
    record->text.failed |= decoded.failed;
    sy_buffer_free(&decoded);
}

bool sy_export_opens_in_capitals(sy_slice line) {
    for (; line.size && line.data[0] != ':'; line = sy_slice_from(line, 1))
        if (sy_starts_small(line))
            return false;
    return true;
}
