#include "read/records/ninjs.h"

#include "base/hash.h"
#include "read/records/json_scan.h"

static bool is_withdrawn(const sy_json_fields *fields) {
    return sy_slice_among(fields->status, "\"withheld\"|\"canceled\"|\"cancelled\"");
}

static bool has_versions(const sy_json_fields *fields) {
    return !fields->exact && fields->uri.size &&
           (fields->version.size || fields->status.size || fields->type.size);
}

static uint64_t key_of(const sy_json_fields *fields) {
    return sy_hash_join(sy_slice_hash(fields->uri), 0);
}

static int32_t standing_of(const sy_json_fields *fields) {
    sy_slice digits = fields->version.size ? fields->version : sy_slice_of(NULL);
    uint64_t version;
    sy_slice_take(&digits, "\"");
    sy_slice_number(&digits, &version);
    return (int32_t)SY_MIN(version, INT32_MAX / 2) * 2 + is_withdrawn(fields);
}

static void survey(sy_input *input, sy_ninjs *ninjs) {
    sy_stream *stream = input->stream;
    sy_slice ahead = sy_stream_peek(stream, SY_VERSION_PROBE_BYTES), rest = ahead, object;
    while (sy_json_next(&rest, NULL, &object)) {
        sy_json_fields fields;
        if (!sy_json_is(object, '{') || sy_json_validate(object).status != SY_JSON_VALID)
            continue;
        sy_json_find_fields(input, object, &fields);
        if (has_versions(&fields) &&
            standing_of(&fields) / 2 >= sy_map_get(&ninjs->latest, key_of(&fields), 0) / 2)
            sy_map_put(&ninjs->arena, &ninjs->latest, key_of(&fields), standing_of(&fields));
    }
    ninjs->next_survey =
        stream->offset + (ahead.size - rest.size) / (rest.size || stream->ended ? 1 : 2);
}

const char *sy_ninjs_reason_to_leave_out(sy_input *input, sy_ninjs *ninjs, sy_json_fields *fields) {
    if (has_versions(fields) && input->stream->offset >= ninjs->next_survey) {
        survey(input, ninjs);
        sy_json_find_fields(input, (sy_slice){input->stream->window.data, fields->object.size},
                            fields);
    }
    if (fields->exact)
        return NULL;
    int32_t latest = has_versions(fields) ? sy_map_get(&ninjs->latest, key_of(fields), 0) : 0;
    if (is_withdrawn(fields) || latest % 2)
        return "withheld or cancelled by the agency";
    if (standing_of(fields) < latest)
        return "replaced by a later version";
    if (fields->uri.size &&
        sy_slice_among(fields->type, "\"picture\"|\"video\"|\"audio\"|\"graphic\""))
        return "a picture, graphic, video or sound item";
    return NULL;
}
