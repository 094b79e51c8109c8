#include "read/common/keep.h"

#include "read/common/sentence.h"

int32_t sy_keep_index(const sy_input *input, sy_slice name) {
    for (uint32_t i = 0; name.size && i < input->options->keep_count; i++)
        if (sy_slice_is(name, input->options->keep[i]))
            return (int32_t)i;
    return -1;
}

void sy_keep_field(const sy_input *input, sy_record *record, sy_slice name, sy_slice value) {
    int32_t index = sy_keep_index(input, name);
    sy_slice earlier = sy_slice_of(index >= 0 && record->extra ? record->extra[index].value : NULL);
    if (index < 0 || !sy_slice_trim(value).size || earlier.size > SY_MAX_FIELD_BYTES)
        return;
    sy_buffer line = {0};
    if (earlier.size)
        sy_buffer_format(&line, "%s; ", earlier.data);
    sy_add_words(&line, value);
    record->text.failed |= line.failed;
    sy_input_keep(input, record, (uint32_t)index, sy_slice_of_buffer(&line));
    sy_buffer_free(&line);
}
