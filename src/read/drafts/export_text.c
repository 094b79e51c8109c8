/* Nexis and Factiva exports as plain text. */
#include "read/common/input.h"
#include "read/drafts/prose.h"

static sy_export_kind kind_shown(sy_slice head) {
    sy_export_kind heading = sy_export_kind_of(head);
    for (sy_slice line, rest = head; sy_export_line(&rest, &line);) {
        sy_export_kind kind = sy_export_boundary(line);
        if (kind && kind == heading)
            return kind;
    }
    /* The first article may be longer than the head, or the only one. */
    return heading == SY_EXPORT_FACTIVA ? SY_EXPORT_NONE : heading;
}

static bool sniff_nexis(sy_slice head) {
    sy_export_kind kind = kind_shown(head);
    return kind == SY_EXPORT_NEXIS || kind == SY_EXPORT_OLD_NEXIS || sy_export_is_cover(head) ||
           sy_slice_starts(sy_slice_trim(head), "Download Request:");
}

static bool sniff_factiva(sy_slice head) { return kind_shown(head) == SY_EXPORT_FACTIVA; }

static sy_step read_line(sy_input *input, void *state) {
    sy_prose *prose = state;
    sy_slice line;
    sy_line_status status = sy_stream_line(input->stream, SY_MAX_ARTICLE_BYTES, &line);
    if (status == SY_LINE_NONE)
        return SY_STEP_END;
    if (!prose->line && sy_slice_trim(line).size)
        prose->line = input->stream->line;
    prose->block.too_long |= status == SY_LINE_TOO_LONG;
    sy_prose_add_line(prose, line);
    return SY_STEP_ARTICLE;
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    sy_prose *prose = state;
    prose->only_export = true;
    return sy_prose_next(input, prose, read_line, prose, record);
}

static void release(void *state) { sy_prose_free(state); }

const sy_format sy_format_nexis = {.name = "nexis",
                                   .sniff = sniff_nexis,
                                   .state_size = sizeof(sy_prose),
                                   .next = next_article,
                                   .close = release};

const sy_format sy_format_factiva = {.name = "factiva",
                                     .sniff = sniff_factiva,
                                     .state_size = sizeof(sy_prose),
                                     .next = next_article,
                                     .close = release};
