/* WebVTT and SRT as a transcript: a paragraph for each turn, which starts "Speaker: ". */
#include "read/captions/cues.h"
#include "read/common/input.h"
#include "read/common/sentence.h"

/* After a sentence, a silence this long ends a paragraph that has no speaker. */
enum { PAUSE_MS = 2000 };

/* Without a label, the words would pass for more of the last speaker's. */
#define NO_NAME "UNIDENTIFIED SPEAKER"

/* Returns whether any speaker is named. */
static bool write_turns(const sy_cues *cues, sy_record *record) {
    bool named = false;
    for (uint32_t i = 0; i < cues->list.count; i++) {
        const sy_cue *cue = &cues->list.items[i];
        named |= cue->speaker != NULL;
        bool pause = i && !named && cue->start_ms >= cue[-1].end_ms + PAUSE_MS &&
                     sy_ends_sentence(sy_slice_of(cue[-1].text));
        if (i)
            sy_record_add_text(record, sy_slice_of(cue->starts_turn || pause ? "\n\n" : " "));
        if (!i || cue->line != cue[-1].line)
            sy_record_anchor(record, cue->line, 1);
        if (cue->starts_turn && named) {
            sy_record_add_text(record, sy_slice_of(cue->speaker ? cue->speaker : NO_NAME));
            sy_record_add_text(record, sy_slice_of(": "));
        }
        sy_record_add_text(record, sy_slice_of(cue->text));
    }
    return named;
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    (void)state;
    if (input->whole_file)
        return SY_STEP_END;
    sy_buffer source = {0};
    sy_cues cues = {0};
    sy_step step = sy_input_read_whole(input, &source);
    sayso_status status =
        step == SY_STEP_FAILED ? SAYSO_OK : sy_cues_parse(sy_slice_of_buffer(&source), &cues);
    if (status == SAYSO_ERROR_MEMORY)
        step = sy_input_out_of_memory(input);
    else if (status)
        step = sy_input_fail(input, status, cues.fault_line,
                             "the cue's times cannot be read; write them as 00:01:02.500 --> "
                             "00:01:04.000");
    else if (cues.list.count && !write_turns(&cues, record))
        sy_input_notice(input, SAYSO_NOTICE_FIELD, 0,
                        "the captions name no speaker, so they are read as the writer's own words");
    record->line = 1;
    sy_arena_free(&cues.arena);
    sy_buffer_free(&source);
    return step;
}

const sy_format sy_format_captions = {
    .name = "captions", .sniff = sy_looks_like_cues, .next = next_article};
