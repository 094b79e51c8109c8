#include "read/drafts/markdown_source.h"

#include "read/io/entity.h"

enum { LONGEST_ENTITY = 34 };

size_t sy_source_spelling_size(sy_slice source, sy_slice character, bool code) {
    if (!source.size)
        return 0;
    if (!code && source.data[0] == '&') {
        size_t size = 1;
        while (size < source.size && size < LONGEST_ENTITY &&
               (sy_is_alphanumeric(source.data[size]) || source.data[size] == '#'))
            size++;
        uint32_t code_point;
        bool known = sy_entity_read(source, &code_point);
        if (size > 1 && sy_slice_starts(sy_slice_from(source, size), ";") &&
            (known || character.data[0] != '&'))
            return size + 1;
    }
    if (!code && source.size > 1 && source.data[0] == '\\' && source.data[1] == character.data[0] &&
        !sy_ascii_letter(source.data[1]))
        return 2;
    if ((source.data[0] == '\n' && character.data[0] == ' ') ||
        (!source.data[0] && character.data[0] == '\xEF'))
        return 1;
    return source.size >= character.size && !memcmp(source.data, character.data, character.size)
               ? character.size
               : 0;
}

bool sy_source_in_block(const sy_place *place) {
    sy_slice rest = sy_place_rest(place);
    return rest.size && place->text_line + (rest.data[0] == '\n') <= place->last_line;
}

bool sy_source_opens_strike(const sy_place *place) {
    sy_slice rest = sy_slice_from(sy_place_rest(place), strlen("~~")), line;
    for (uint64_t i = place->text_line; i <= place->last_line && rest.size; i++) {
        for (line = rest; rest.size && rest.data[0] != '\n'; rest = sy_slice_from(rest, 1))
            if (sy_slice_starts(rest, "~~"))
                return rest.data > line.data;
        sy_slice_take(&rest, "\n");
    }
    return false;
}

void sy_source_pass_until(sy_place *place, char byte) {
    while (sy_source_in_block(place) && sy_place_rest(place).data[0] != byte)
        sy_place_skip(place, 1);
}

void sy_source_pass_link_tail(sy_place *place) {
    if (sy_slice_starts(sy_place_rest(place), ">"))
        return;
    sy_source_pass_until(place, ']');
    sy_place_skip(place, sy_source_in_block(place));
    sy_slice rest = sy_place_rest(place);
    if (sy_slice_starts(rest, "[")) {
        sy_source_pass_until(place, ']');
    } else if (sy_slice_starts(rest, "(")) {
        bool quoted = false;
        for (int depth = 0; sy_source_in_block(place); sy_place_skip(place, 1)) {
            char byte = sy_place_rest(place).data[0];
            quoted = quoted != (byte == '"');
            depth += quoted ? 0 : (byte == '(') - (byte == ')');
            sy_place_skip(place, byte == '\\');
            if (!depth)
                break;
        }
    } else {
        return;
    }
    sy_place_skip(place, sy_source_in_block(place));
}

void sy_source_pass_line(sy_place *place) {
    sy_place_skip(place, sy_slice_line_size(sy_place_rest(place)) + 1);
}
