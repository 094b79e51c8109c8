/* The JSON of Whisper, WhisperX and whisper.cpp, and their TSV. */
#include <jansson.h>

#include "transcripts/transcript.h"

static sy_slice keep(sy_arena *arena, const json_t *string) {
    return sy_slice_trim(sy_slice_of(sy_arena_string(arena, json_string_value(string))));
}

static int32_t whole_seconds(double seconds) {
    return seconds >= 0 && seconds < INT32_MAX ? (int32_t)seconds : SAYSO_NONE;
}

static bool read_json(sy_slice text, sy_transcript *transcript) {
    json_t *root = json_loadb(text.data, text.size, 0, NULL), *segment;
    json_t *segments = json_object_get(root, "segments");
    segments = segments ? segments : json_object_get(root, "transcription");
    bool fits = json_is_string(json_object_get(json_array_get(segments, 0), "text"));
    for (size_t i = 0; fits && (segment = json_array_get(segments, i)); i++) {
        json_t *start = json_object_get(segment, "start");
        json_t *offset = json_object_get(json_object_get(segment, "offsets"), "from");
        double seconds = start    ? json_number_value(start)
                         : offset ? json_number_value(offset) / 1000
                                  : SAYSO_NONE;
        SY_PUSH(transcript->arena, transcript->utterances,
                (sy_utterance){keep(transcript->arena, json_object_get(segment, "text")),
                               keep(transcript->arena, json_object_get(segment, "speaker")),
                               whole_seconds(seconds)});
    }
    json_decref(root);
    return fits;
}

static void read_rows(sy_slice rest, sy_transcript *transcript) {
    for (sy_slice line; sy_slice_line(&rest, &line);) {
        uint64_t start, end;
        bool timed = sy_slice_number(&line, &start) && sy_slice_take(&line, "\t") &&
                     sy_slice_number(&line, &end);
        SY_PUSH(transcript->arena, transcript->utterances,
                (sy_utterance){sy_slice_trim(line), sy_slice_of(NULL),
                               timed ? whole_seconds((double)start / 1000) : SAYSO_NONE});
    }
}

bool sy_read_whisper(sy_slice text, sy_transcript *transcript) {
    if (!sy_slice_take(&text, "start\tend\ttext"))
        return sy_slice_starts(sy_slice_trim(text), "{") && read_json(text, transcript);
    read_rows(text, transcript);
    return true;
}
