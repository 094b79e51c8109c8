/* The format "html": a saved web page, which is one article unless it is an export of many. */
#include "read/web/page_file.h"

#include "read/web/page.h"

/* Keeps the page's text if it is an export from Nexis or Factiva. */
static void find_export(sy_page_file *file, sy_page *page) {
    sy_export_kind boundary = SY_EXPORT_NONE;
    bool loaded = false;
    for (uint32_t i = 0; i < page->blocks.list.count && !boundary; i++) {
        sy_slice text = sy_block_text(&page->blocks, &page->blocks.list.items[i]);
        boundary = sy_export_boundary(text);
        loaded |= sy_slice_starts(text, "Load-Date:");
    }
    if (!boundary && !loaded)
        return;
    sy_blocks_keep_unmarked(&page->blocks, &page->html, SY_MARK_HIDDEN);
    sy_blocks_write(&page->blocks, &page->html, &file->export);
    file->rest = sy_slice_of_buffer(&file->export);
    sy_export_kind kind = sy_export_kind_of(file->rest);
    file->kind = kind == boundary || kind != SY_EXPORT_FACTIVA ? kind : SY_EXPORT_NONE;
    page->html.arena.failed |= file->export.failed;
}

static sy_step next_in_export(sy_page_file *file, sy_input *input, sy_record *record) {
    while (file->rest.size) {
        sy_export_block block = {file->rest, &(sy_offsets){0}, false};
        for (sy_slice line; !block.bounded && sy_slice_line(&file->rest, &line);) {
            block.bounded = sy_export_boundary(line) == file->kind;
            block.text = sy_slice_between(block.text.data, line.data + line.size);
        }
        sy_step step = sy_export_read(input, file->kind, block, &file->counts, record);
        file->counts.found += step != SY_STEP_END;
        if (step != SY_STEP_END)
            return step;
    }
    if (file->counts.stated)
        sy_input_check_count(input, file->counts.stated, file->counts.found);
    return SY_STEP_END;
}

/* A draft may be saved as a page, and its writer is told how much of it was left out. */
static void count_notes(sy_input *input, const sy_html *html) {
    for (uint32_t i = 0, end = 0; i < html->nodes.count; i++) {
        const sy_html_node *node = &html->nodes.items[i];
        end = node->marks & SY_MARK_PRIVATE ? SY_MAX(end, node->end) : end;
        if (i < end && node->text.size)
            sy_input_count_note(input, sy_slice_trim(node->text));
    }
}

static sy_step read_source(sy_page_file *file, sy_input *input, sy_slice source,
                           sy_record *record) {
    sayso_error error;
    sy_page page;
    sayso_status status = sy_page_open(&page, source, &error);
    if (!status)
        find_export(file, &page);
    if (!status && !file->kind)
        status = sy_page_read(&page, record, &error);
    bool cut_short = page.html.cut_short, no_memory = page.html.arena.failed;
    count_notes(input, &page.html);
    sy_page_close(&page);
    if (status)
        return sy_input_fail(input, status, 0, "%s", error.message);
    if (no_memory)
        return sy_input_out_of_memory(input);
    if (file->kind) {
        sy_record_clear(record);
        return next_in_export(file, input, record);
    }
    input->whole_file = true;
    if (!record->text.size && !record->text.failed)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                             "the page holds no article text; if a script fills it in, save it "
                             "from the browser as a complete page");
    if (cut_short)
        sy_input_notice(input, SAYSO_NOTICE_REPAIRED, 0,
                        "the page is cut short, so its article may be incomplete");
    return SY_STEP_ARTICLE;
}

sy_step sy_page_file_next(sy_page_file *file, sy_input *input, sy_page_loader *load,
                          sy_record *record) {
    if (file->loaded)
        return file->kind ? next_in_export(file, input, record) : SY_STEP_END;
    file->loaded = true;
    sy_buffer source = {0};
    sy_step step = load(input, &source, record);
    if (step == SY_STEP_ARTICLE)
        step = read_source(file, input, sy_slice_of_buffer(&source), record);
    sy_buffer_free(&source);
    return step;
}

void sy_page_file_close(void *file) { sy_buffer_free(&((sy_page_file *)file)->export); }

static bool starts_tag(sy_slice text, const char *name) {
    size_t size = strlen(name) + 1;
    return text.size > size && text.data[0] == '<' &&
           sy_slice_starts(sy_slice_from(text, 1), name) &&
           (text.data[size] == '>' || sy_ascii_space(text.data[size]));
}

bool sy_page_sniff(sy_slice head) {
    static const char *const page_tags[] = {"!doctype html", "html", "head",  "body",
                                            "meta",          "link", "title", "script"};
    static const char *const body_tags[] = {"p",    "div",   "article", "section",
                                            "main", "h1",    "h2",      "header",
                                            "span", "style", "table",   "figure"};
    for (head = sy_slice_trim(head);
         sy_slice_starts(head, "<!--") || sy_slice_starts(head, "<?");) {
        const char *close = sy_slice_find(head, head.data[1] == '!' ? "-->" : ">");
        if (!close)
            return false;
        head = sy_slice_from(head, (size_t)(close - head.data) + (*close == '-' ? 3 : 1));
        head = sy_slice_trim(head);
    }
    for (size_t i = 0; i < SY_COUNT(page_tags); i++)
        if (starts_tag(head, page_tags[i]))
            return true;
    /* Markdown may open with a tag too, but seldom ends with one as well. */
    for (size_t i = 0; i < SY_COUNT(body_tags); i++)
        if (starts_tag(head, body_tags[i]))
            return sy_slice_ends(head, ">") || head.size > SY_SNIFF_BYTES / 2;
    return false;
}

static sy_step load_page(sy_input *input, sy_buffer *page, sy_record *record) {
    (void)record;
    return sy_page_load(input, page);
}

static sy_step next_page(sy_input *input, void *state, sy_record *record) {
    return sy_page_file_next(state, input, load_page, record);
}

const sy_format sy_format_html = {.name = "html",
                                  .sniff = sy_page_sniff,
                                  .raw = true,
                                  .state_size = sizeof(sy_page_file),
                                  .next = next_page,
                                  .close = sy_page_file_close};
