#include "read/drafts/prose.h"

enum {
    LONGEST_HEADLINE = 300,
    LONGEST_BYLINE = 120,
    ART_PARAGRAPHS = 4,
    USUAL_FONT_SIZE = 24,
    LARGER_FONT_STEP = 4,
    MOST_BOXES_COMPARED = 32,
    LONGEST_BOX_COMPARED = 1000
};

/* An article past the limit is dropped, but reading goes on to find where it ends. */
static void append(sy_prose *prose, sy_slice text) {
    sy_record *block = &prose->block;
    if (block->text.size + text.size > SY_MAX_ARTICLE_BYTES) {
        block->too_long = true;
        sy_buffer_truncate(&block->text, 0);
        prose->paragraph_start = 0;
        return;
    }
    sy_buffer_add(&block->text, text.data, text.size);
}

size_t sy_prose_offset(const sy_prose *prose) {
    size_t size = prose->block.text.size;
    return size + (size && !prose->in_paragraph ? strlen("\n\n") : 0);
}

void sy_prose_add(sy_prose *prose, sy_slice text) {
    if (!prose->in_paragraph) {
        for (size_t size; (size = sy_slice_space(text));)
            text = sy_slice_from(text, size);
        if (!text.size)
            return;
        append(prose, sy_slice_of(prose->block.text.size ? "\n\n" : ""));
        prose->paragraph_start = prose->block.text.size;
        prose->in_paragraph = true;
    }
    append(prose, text);
}

/* `line` is the block's last. */
static void notice_boundary(sy_prose *prose, sy_slice line) {
    sy_export_kind kind = prose->only_draft ? SY_EXPORT_NONE : sy_export_boundary(line);
    if (kind && !prose->kind) {
        bool fits = kind == SY_EXPORT_OLD_NEXIS
                        ? prose->block.text.size < SY_SNIFF_BYTES
                        : prose->only_export ||
                              sy_export_kind_of(sy_slice_of_buffer(&prose->block.text)) == kind;
        prose->kind = fits ? kind : SY_EXPORT_NONE;
        prose->only_draft = !fits;
    }
    prose->complete = kind && kind == prose->kind;
}

void sy_prose_drop_paragraph(sy_prose *prose) {
    size_t start = prose->paragraph_start;
    if (prose->in_paragraph)
        sy_buffer_truncate(&prose->block.text, start - SY_MIN(start, strlen("\n\n")));
    prose->in_paragraph = false;
}

void sy_prose_end_paragraph(sy_prose *prose, sy_role role) {
    sy_record *block = &prose->block;
    sy_look look = {role, prose->look.bold, prose->look.font_size};
    prose->art_under_story -= prose->art_under_story > 0;
    prose->art_under_boxes -= prose->art_under_boxes > 0;
    bool after_text = prose->after_text;
    prose->after_text = prose->in_paragraph;
    if (!prose->in_paragraph || block->text.failed)
        return;
    size_t start = prose->paragraph_start;
    sy_slice paragraph = sy_slice_trim(sy_slice_from(sy_slice_of_buffer(&block->text), start));
    bool opening = prose->paragraph_count < SY_OPENING_PARAGRAPHS;
    if (opening && (look.role == SY_ROLE_AUTHOR || look.role == SY_ROLE_DATE) &&
        paragraph.size < LONGEST_BYLINE) {
        if (look.role == SY_ROLE_AUTHOR)
            sy_record_add_byline(block, paragraph);
        else
            sy_record_set(block, SY_FIELD_DATE, paragraph);
        sy_prose_drop_paragraph(prose);
        return;
    }
    prose->in_paragraph = false;
    sy_buffer_truncate(&block->text, start + paragraph.size);
    if (opening) {
        prose->opening[prose->paragraph_count].start = start;
        prose->opening[prose->paragraph_count].size = paragraph.size;
        prose->opening[prose->paragraph_count].look = look;
    }
    prose->paragraph_count++;
    prose->has_long_paragraph |= paragraph.size > SY_WIDEST_WRAPPED_LINE;
    if (after_text && start > 2 && !prose->has_long_paragraph && !prose->kind) {
        prose->has_broken_sentence |=
            sy_is_small(paragraph.data[0]) && sy_ascii_letter(block->text.data[start - 3]);
        (void)SY_PUSH(&block->arena, prose->tight, (uint32_t)start);
    }
    if (look.bold && !block->too_long)
        (void)SY_PUSH(&block->arena, prose->bold, (uint32_t)start);
    notice_boundary(prose, sy_slice_last(paragraph, '\n'));
}

void sy_prose_add_line(sy_prose *prose, sy_slice line) {
    if (prose->block.text.size)
        append(prose, sy_slice_of("\n"));
    append(prose, line);
    notice_boundary(prose, line);
}

void sy_prose_add_box(sy_prose *prose, sy_slice text) {
    if (prose->boxes.size + text.size > SY_MAX_ARTICLE_BYTES)
        prose->block.too_long = true;
    else
        sy_buffer_add(&prose->boxes, text.data, text.size);
}

void sy_prose_end_box_paragraph(sy_prose *prose) { sy_prose_add_box(prose, (sy_slice){"", 1}); }

void sy_prose_add_art(sy_prose *prose, sy_color fill, bool behind_story) {
    if (!sy_color_is_dark(fill))
        return;
    prose->art_under_boxes = ART_PARAGRAPHS;
    prose->art_under_story = behind_story ? ART_PARAGRAPHS : prose->art_under_story;
}

/* A pull quote has marks and a full stop of its own, so only the words inside are compared. */
static bool repeats_story(const sy_record *record, sy_slice box) {
    char words[LONGEST_BOX_COMPARED + 1];
    while (box.size && !sy_ascii_letter(box.data[0]))
        box = sy_slice_from(box, 1);
    while (box.size && !sy_ascii_letter(box.data[box.size - 1]))
        box.size--;
    if (box.size > LONGEST_BOX_COMPARED || !memchr(box.data, ' ', box.size))
        return false;
    memcpy(words, box.data, box.size);
    words[box.size] = '\0';
    return strstr(sy_buffer_string(&record->text), words) != NULL;
}

void sy_draft_offer_byline(sy_record *record, sy_slice paragraph) {
    sy_slice names = paragraph;
    if (paragraph.size > LONGEST_BYLINE || !sy_slice_take(&names, "By ") || !names.size ||
        sy_is_small(names.data[0]) || record->authors.count)
        return;
    /* "By Monday, the ferry was back." is a sentence. */
    bool ends_sentence =
        strchr(".?!:\"", names.data[names.size - 1]) || sy_slice_ends(names, "\xE2\x80\x9D");
    if (!ends_sentence || sy_slice_ends(names, " Jr."))
        sy_record_add_byline(record, paragraph);
}

static sy_slice opening_paragraph(const sy_prose *prose, const sy_record *record, size_t index) {
    return (sy_slice){record->text.data + prose->opening[index].start, prose->opening[index].size};
}

static uint32_t font_size(sy_look look) {
    return look.font_size ? look.font_size : USUAL_FONT_SIZE;
}

/* A headline has its style, or else comes first and is bolder or larger than the story. */
static void find_headline(const sy_prose *prose, sy_record *record) {
    size_t count = SY_MIN(prose->paragraph_count, SY_OPENING_PARAGRAPHS), index = 0;
    while (index < count && prose->opening[index].look.role != SY_ROLE_HEADLINE)
        index++;
    /* After a sentence it is a heading within the story. */
    for (size_t i = 0; i < index && index < count; i++)
        if (prose->opening[i].size > LONGEST_BYLINE ||
            sy_slice_ends(opening_paragraph(prose, record, i), "."))
            index = count;
    if (index == count && count > 1) {
        sy_look first = prose->opening[0].look, story = prose->opening[count - 1].look;
        bool stands_out =
            (first.bold && !story.bold) || font_size(first) >= font_size(story) + LARGER_FONT_STEP;
        index = stands_out && prose->opening[0].size <= LONGEST_HEADLINE ? 0 : count;
    }
    if (index == count)
        return;
    sy_record_set(record, SY_FIELD_TITLE, opening_paragraph(prose, record, index));
    while (++index < count)
        sy_draft_offer_byline(record, opening_paragraph(prose, record, index));
}

static sy_step make_draft(sy_input *input, sy_prose *prose, sy_record *record) {
    sy_record_free(record);
    *record = prose->block;
    prose->block = (sy_record){0};
    input->whole_file = true;
    if (record->too_long)
        return SY_STEP_ARTICLE;
    find_headline(prose, record);
    bool wrapped = prose->has_broken_sentence && !prose->has_long_paragraph;
    for (uint32_t i = 0; wrapped && i < prose->tight.count; i++)
        record->text.data[prose->tight.items[i] - 2] = ' ';
    size_t compared = 0;
    for (size_t at = 0; at < prose->boxes.size;) {
        sy_slice box = sy_slice_of(prose->boxes.data + at);
        at += box.size + 1;
        if (box.size && (compared++ >= MOST_BOXES_COMPARED || !repeats_story(record, box)))
            sy_record_add_paragraph(record, box);
    }
    return SY_STEP_ARTICLE;
}

/* Gives SY_STEP_END for a block that holds no article, such as a cover. */
static sy_step take_block(sy_input *input, sy_prose *prose, sy_record *record) {
    sy_export_block block = {sy_slice_of_buffer(&prose->block.text), &prose->bold, prose->complete};
    sy_step step = SY_STEP_ARTICLE;
    record->line = prose->line;
    record->too_long = prose->block.too_long;
    if (!record->too_long)
        step = sy_export_read(input, prose->kind, block, &prose->counts, record);
    prose->counts.found += step != SY_STEP_END;
    sy_record_clear(&prose->block);
    sy_buffer_truncate(&prose->boxes, 0);
    prose->bold = prose->tight = (sy_offsets){0};
    prose->complete = false;
    prose->paragraph_count = SY_OPENING_PARAGRAPHS;
    prose->line = 0;
    return step;
}

static sy_step take_last_block(sy_input *input, sy_prose *prose, sy_record *record) {
    sy_slice text = sy_slice_of_buffer(&prose->block.text);
    if (!prose->kind && sy_export_is_cover(text)) {
        sy_input_leave_out(input, "a list of search results, without the articles");
        return SY_STEP_END;
    }
    /* "850 words" also heads a reporter's own story, so it does not make an export by itself. */
    if (!prose->kind && (sy_export_kind_of(text) != SY_EXPORT_FACTIVA || prose->only_export))
        prose->kind = sy_export_kind_of(text);
    if (prose->kind)
        return take_block(input, prose, record);
    if (prose->only_export)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "no Nexis or Factiva article was found");
    return make_draft(input, prose, record);
}

sy_step sy_prose_next(sy_input *input, sy_prose *prose, sy_prose_source *source, void *state,
                      sy_record *record) {
    while (!prose->ended) {
        bool hopeless = prose->block.too_long && !prose->kind;
        sy_step step = hopeless ? SY_STEP_END : source(input, state);
        if (step == SY_STEP_END)
            sy_prose_end_paragraph(prose, SY_ROLE_BODY);
        if (prose->block.text.failed || prose->block.arena.failed || prose->boxes.failed ||
            prose->scratch.failed)
            return sy_input_out_of_memory(input);
        if (hopeless)
            return sy_input_fail(input, SAYSO_ERROR_LIMIT, 0, SY_TOO_LONG_MESSAGE);
        if (step == SY_STEP_FAILED || (step == SY_STEP_END && input->stream->failure.status))
            return SY_STEP_FAILED;
        prose->ended = step == SY_STEP_END;
        if (!prose->complete && !prose->ended)
            continue;
        step = (prose->complete ? take_block : take_last_block)(input, prose, record);
        if (step != SY_STEP_END)
            return step;
    }
    if (prose->counts.stated)
        sy_input_check_count(input, prose->counts.stated, prose->counts.found);
    return SY_STEP_END;
}

void sy_prose_free(sy_prose *prose) {
    sy_record_free(&prose->block);
    sy_buffer_free(&prose->boxes);
    sy_buffer_free(&prose->scratch);
}
