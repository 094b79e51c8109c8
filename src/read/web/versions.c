#include "read/web/versions.h"

enum { MAX_HELD_ITEMS = 2000 };

static void note_version(sy_versions *versions, uint32_t index) {
    sy_item *items = versions->held.items;
    sy_slice id = sy_slice_of(items[index].record.fields[SY_FIELD_ID]);
    uint64_t key = sy_slice_hash(id);
    int32_t other = id.size ? sy_map_get(&versions->latest, key, -1) : -1;
    bool older = other >= 0 && items[index].version < items[other].version;
    if (other >= 0)
        items[older ? index : (uint32_t)other].left_out = "earlier versions of an item";
    if (!older)
        sy_map_put(&versions->arena, &versions->latest, key, (int32_t)index);
}

static sy_step hold_item(sy_versions *versions, sy_input *input, sy_item_source *source,
                         void *state) {
    sy_item item = {0};
    sy_step step = source(input, state, &item);
    if (step != SY_STEP_ARTICLE || !SY_PUSH(&versions->arena, versions->held, item))
        sy_record_free(&item.record);
    else if (item.versioned)
        note_version(versions, versions->held.count - 1);
    versions->bytes += item.record.text.size;
    versions->ended = step == SY_STEP_END;
    versions->releasing = versions->ended || !versions->latest.count ||
                          versions->held.count == MAX_HELD_ITEMS ||
                          versions->bytes >= SY_MAX_ARTICLE_BYTES;
    return versions->arena.failed ? sy_input_out_of_memory(input) : step;
}

sy_step sy_versions_next(sy_versions *versions, sy_input *input, const sy_xml *xml,
                         sy_item_source *source, void *state, sy_record *record) {
    for (;;) {
        while (versions->releasing && versions->handed_out < versions->held.count) {
            sy_item *item = &versions->held.items[versions->handed_out++];
            sy_record_free(item->left_out ? &item->record : record);
            if (!item->left_out) {
                *record = item->record;
                return SY_STEP_ARTICLE;
            }
            sy_input_leave_out(input, item->left_out);
        }
        if (versions->ended)
            return sy_xml_finish(xml, input);
        if (versions->releasing)
            sy_versions_free(versions);
        sy_step step = hold_item(versions, input, source, state);
        if (step == SY_STEP_SKIPPED || step == SY_STEP_FAILED)
            return step;
    }
}

void sy_versions_free(sy_versions *versions) {
    for (uint32_t i = versions->handed_out; i < versions->held.count; i++)
        sy_record_free(&versions->held.items[i].record);
    sy_arena_free(&versions->arena);
    *versions = (sy_versions){0};
}
