#include "read/common/place.h"

#include "base/utf8.h"

static void follow_anchors(sy_place *place) {
    const sy_record *source = place->source;
    for (; place->next_anchor < source->anchors.count &&
           source->anchors.items[place->next_anchor].byte_offset <= place->offset;
         place->next_anchor++) {
        place->line = source->anchors.items[place->next_anchor].line;
        place->column = source->anchors.items[place->next_anchor].column;
        place->adrift = true;
    }
}

sy_place sy_place_start(const sy_record *source) {
    sy_place place = {.source = source, .line = 1, .column = 1, .text_line = 1, .adrift = true};
    follow_anchors(&place);
    return place;
}

sy_slice sy_place_rest(const sy_place *place) {
    return sy_slice_from(sy_slice_of_buffer(&place->source->text), place->offset);
}

static void carry_waivers(sy_place *place, sy_record *record) {
    const sy_record *source = place->source;
    for (; place->next_waiver < source->waivers.count &&
           source->waivers.items[place->next_waiver].byte_offset <= place->offset;
         place->next_waiver++) {
        sayso_waiver waiver = {
            (uint32_t)record->text.size,
            sy_arena_string(&record->arena, source->waivers.items[place->next_waiver].rule)};
        (void)SY_PUSH(&record->arena, record->waivers, waiver);
    }
}

static void advance(sy_place *place, size_t size) {
    for (size = SY_MIN(size, sy_place_rest(place).size); size; size--) {
        char byte = place->source->text.data[place->offset++];
        place->line += byte == '\n';
        place->text_line += byte == '\n';
        place->column = byte == '\n' ? 1 : place->column + !sy_utf8_continues(byte);
        follow_anchors(place);
    }
}

void sy_place_skip(sy_place *place, size_t size) {
    place->adrift |= size > 0;
    advance(place, size);
}

void sy_place_copy(sy_place *place, size_t size, sy_slice text, sy_record *record) {
    carry_waivers(place, record);
    if (place->adrift)
        sy_record_anchor(record, place->line, place->column);
    sy_slice rest = sy_place_rest(place);
    place->adrift = size != text.size || size > rest.size || memcmp(rest.data, text.data, size);
    sy_record_add_text(record, text);
    advance(place, size);
}

void sy_place_end_paragraph(sy_place *place, sy_record *record) {
    sy_slice rest = sy_place_rest(place);
    sy_place_skip(place, sy_slice_line_size(rest));
    /* A comment on the line below stands at the start of the blank line that follows. */
    if (sy_slice_starts(sy_place_rest(place), "\n\n"))
        sy_place_skip(place, 1);
    carry_waivers(place, record);
}
