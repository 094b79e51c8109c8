/* Markdown drafts. cmark says what the text is. Its columns are wrong after an escape or a lazy
 * line, so the source is followed alongside, byte by byte, for the anchors. */
#include "base/utf8.h"
#include "read/common/input.h"
#include "read/common/place.h"
#include "read/common/sentence.h"
#include "read/drafts/markdown_signs.h"
#include "read/drafts/markdown_source.h"
#include "read/drafts/markdown_tree.h"
#include "read/drafts/note_syntax.h"
#include "read/drafts/notes.h"
#include "read/drafts/styles.h"
#include "read/web/open_tags.h"
#include "read/web/web.h"

enum { OPENING_BLOCKS = 4 };

typedef struct {
    sy_input *input;
    sy_record *record;
    sy_place place;
    uint64_t first_line; /* of the parsed text, in the source */
    size_t block_start;  /* in the record */
    uint32_t block_count;
    uint32_t hidden_depth; /* open pictures and struck passages */
    sy_style style;        /* what <sup> and <sub> set */
    sy_open_tags tags;
    uint32_t outer_tags; /* how many were open when the block started */
    sy_buffer scratch;
    bool struck;         /* between a pair of ~~ that GFM does not take, as in "~~this ~~" */
    bool in_footnote;    /* so indented blocks are its further paragraphs */
    bool after_gap;      /* something was just left out */
    bool in_block;       /* the open block has text */
    bool after_sentence; /* so a heading is no longer the headline */
    bool unwrapped;      /* the open block has a line too long to have been wrapped */
    bool html_refused;
} converter;

/* Leaves one space where something was left out, and none before a comma or full stop. */
static bool closes_gap(converter *self, sy_slice text) {
    sy_buffer *story = &self->record->text;
    if (!self->after_gap || !sy_slice_ends(sy_slice_of_buffer(story), " "))
        return false;
    if (self->in_block && strchr(".,;:!?", text.data[0]))
        sy_buffer_truncate(story, story->size - 1);
    return text.data[0] == ' ';
}

static void add(converter *self, size_t size, sy_slice text) {
    sy_record *record = self->record;
    bool hidden = self->hidden_depth || self->struck || self->in_footnote ||
                  (sy_open_tags_hide(&self->tags) && !sy_slice_space(text));
    if (hidden)
        sy_input_count_note(self->input, text);
    if (hidden || (!self->in_block && sy_slice_space(text)) || closes_gap(self, text)) {
        self->after_gap = true;
        sy_place_skip(&self->place, size);
        return;
    }
    if (!self->in_block) {
        sy_record_add_text(record, sy_slice_of(record->text.size ? "\n\n" : ""));
        self->block_start = record->text.size;
        self->in_block = self->place.adrift = true;
    }
    self->after_gap = false;
    sy_place_copy(&self->place, size, sy_style_render(self->style, text, &self->scratch), record);
}

/* Finds each character of a node in the source, passing the markup before it. */
static void follow(converter *self, const char *literal, bool code, bool shown) {
    sy_slice text = sy_slice_of(literal);
    for (size_t at = 0, size = 0; at < text.size;) {
        size_t start = at;
        sy_utf8_next(text.data, text.size, &at);
        sy_slice character = {text.data + start, at - start};
        while (!(size = sy_source_spelling_size(sy_place_rest(&self->place), character, code)) &&
               sy_source_in_block(&self->place))
            sy_place_skip(&self->place, 1);
        if (shown && sy_slice_starts(sy_slice_from(text, start), "~~") &&
            text.data[start + 2] != '~' && (!start || text.data[start - 1] != '~') &&
            sy_slice_starts(sy_place_rest(&self->place), "~~") &&
            (self->struck || sy_source_opens_strike(&self->place))) {
            self->struck = !self->struck;
            sy_place_skip(&self->place, strlen("~~"));
            at++;
        } else if (shown) {
            add(self, size, character);
        } else {
            sy_place_skip(&self->place, size);
        }
    }
}

/* A wrapped line is joined to the next, so that the story reads as it does in other formats. But
 * some writers give each paragraph one long line, with no blank line between. */
static void break_line(converter *self, bool hard) {
    sy_source_pass_until(&self->place, '\n');
    sy_slice text = sy_slice_of_buffer(&self->record->text);
    hard |= self->unwrapped && (sy_slice_ends(text, ".") || sy_closes_quotation(text));
    if (sy_slice_starts(sy_place_rest(&self->place), "\n"))
        add(self, 1, sy_slice_of(hard ? "\n" : " "));
    self->in_footnote |= sy_starts_footnote(sy_place_rest(&self->place));
}

static bool is_link_definition(sy_slice text) {
    text.size = sy_slice_line_size(text);
    const char *close = sy_slice_starts(text, "[") ? memchr(text.data, ']', text.size) : NULL;
    return close && close + 1 < text.data + text.size && close[1] == ':';
}

/* Passes to the start of `line`, over footnotes and lines that hold no text. Returns whether the
 * last was a footnote's label with nothing after it. */
static bool pass_to_line(converter *self, uint64_t line) {
    sy_place *place = &self->place;
    bool bare_label = false;
    for (sy_slice rest; place->text_line < line && (rest = sy_place_rest(place)).size;) {
        rest.size = sy_slice_line_size(rest);
        self->in_footnote |= sy_starts_footnote(rest);
        bare_label = sy_starts_footnote(rest) && sy_slice_ends(sy_slice_trim(rest), "]:");
        if (self->in_footnote)
            sy_input_count_note(self->input, rest);
        sy_source_pass_line(place);
    }
    return bare_label;
}

static void start_block(converter *self, cmark_node *node) {
    sy_place *place = &self->place;
    uint64_t line = self->first_line + (uint64_t)cmark_node_get_start_line(node) - 1;
    uint64_t last = self->first_line + (uint64_t)cmark_node_get_end_line(node) - 1;
    self->place.last_line = SY_MAX(line, last);
    self->in_block = false;
    self->place.adrift = true;
    self->struck = false;
    self->outer_tags = self->tags.depth;
    self->style = (sy_style){0};
    /* GFM takes most footnotes out of the tree, but not one with a space in its label, nor a
     * paragraph of one that is indented too little. */
    bool labelled = pass_to_line(self, line) && cmark_node_get_type(node) == CMARK_NODE_PARAGRAPH;
    sy_slice start = sy_place_rest(place);
    self->in_footnote =
        labelled || sy_starts_footnote(start) || (self->in_footnote && sy_is_indented(start));
    size_t indent = (size_t)SY_MAX(cmark_node_get_start_column(node), 1) - 1;
    if (place->text_line == line && indent < sy_slice_line_size(sy_place_rest(place)))
        sy_place_skip(place, indent);
    const char *first = cmark_node_get_literal(cmark_node_first_child(node));
    while (place->text_line < self->place.last_line && !(first && first[0] == '[') &&
           is_link_definition(sy_place_rest(place)))
        sy_source_pass_line(place);
    sy_slice rest = sy_place_rest(place), text;
    self->unwrapped = false;
    for (uint64_t i = place->text_line; i <= self->place.last_line && sy_slice_line(&rest, &text);
         i++)
        self->unwrapped |= text.size > SY_WIDEST_WRAPPED_LINE && !sy_slice_find(text, "](");
}

static void end_block(converter *self, cmark_node *node) {
    sy_record *record = self->record;
    if (!self->in_block)
        return;
    sy_slice text =
        sy_slice_trim(sy_slice_from(sy_slice_of_buffer(&record->text), self->block_start));
    sy_buffer_truncate(&record->text, self->block_start + text.size);
    while (record->anchors.count &&
           record->anchors.items[record->anchors.count - 1].byte_offset >= record->text.size)
        record->anchors.count--;
    sy_place_end_paragraph(&self->place, record);
    self->in_block = false;
    int level = cmark_node_get_heading_level(node);
    if (self->block_count++ >= OPENING_BLOCKS || self->after_sentence)
        return;
    if (level == 1 || (level && self->block_count == 1))
        sy_record_set(record, SY_FIELD_TITLE, text);
    else if (record->fields[SY_FIELD_TITLE])
        sy_draft_offer_byline(record, text);
    self->after_sentence = !level && sy_slice_ends(text, ".");
}

/* Raw HTML is read for its text, which then has only the place of the block. */
static void add_html(converter *self, cmark_node *node) {
    sy_record *record = self->record;
    sy_slice html = sy_slice_of(cmark_node_get_literal(node));
    /* The block runs to the next blank line, even over a footnote. */
    for (sy_slice rest = html, line; sy_slice_line(&rest, &line);)
        if (sy_starts_footnote(line))
            html.size = SY_MIN(html.size, (size_t)(line.data - html.data));
    sy_buffer shown = {0}, text = {0};
    sy_open_tags_follow(&self->tags, self->input, html, &shown);
    sayso_status status = sy_html_fragment_text(sy_slice_of_buffer(&shown), &text, NULL);
    uint32_t depth = self->tags.depth; /* the block's own text has been judged */
    self->tags.depth = 0;
    sy_slice words = sy_slice_trim(sy_slice_of_buffer(&text));
    if (words.size)
        add(self, 0, words);
    self->tags.depth = depth;
    record->text.failed |= shown.failed || status == SAYSO_ERROR_MEMORY;
    sy_buffer_free(&shown);
    self->html_refused |= status == SAYSO_ERROR_LIMIT;
    sy_buffer_free(&text);
}

static void add_tag(converter *self, const char *literal) {
    sy_slice tag = sy_slice_of(literal);
    follow(self, literal, true, sy_html_is_bracketed_text(tag));
    sy_open_tags_follow(&self->tags, self->input, tag, NULL);
    if (sy_slice_starts(tag, "<br"))
        add(self, 0, sy_slice_of("\n"));
    else if (sy_slice_starts(tag, "<sup") || sy_slice_starts(tag, "<sub"))
        self->style.script = sy_slice_starts(tag, "<sup") ? SY_SCRIPT_RAISED : SY_SCRIPT_LOWERED;
    else if (sy_slice_starts(tag, "</su"))
        self->style.script = SY_SCRIPT_LEVEL;
}

/* The single tildes of CO~2~ and of "~5 to 10~15" strike nothing out. */
static void enter_tildes(converter *self, cmark_node *node) {
    sy_slice rest = sy_place_rest(&self->place);
    bool in_word = self->place.offset && !sy_ascii_space(rest.data[-1]);
    bool shown = sy_slice_take(&rest, "~") && rest.size && rest.data[0] != '~' &&
                 (in_word || sy_ascii_digit(rest.data[0]));
    cmark_node_set_user_data(node, shown ? "~" : NULL);
    self->hidden_depth += !shown;
    if (shown)
        add(self, 1, sy_slice_of("~"));
}

/* The stars of 5*6*7 multiply. */
static void enter_stars(converter *self, cmark_node *node) {
    sy_slice rest = sy_place_rest(&self->place);
    if (self->place.offset && sy_ascii_digit(rest.data[-1]) && sy_slice_take(&rest, "*") &&
        rest.size && sy_ascii_digit(rest.data[0])) {
        cmark_node_set_user_data(node, "*");
        add(self, 1, sy_slice_of("*"));
    }
}

static void enter(converter *self, cmark_node *node) {
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_PARAGRAPH:
    case CMARK_NODE_HEADING:
        start_block(self, node);
        break;
    case CMARK_NODE_CODE_BLOCK: /* in a story, an indented paragraph */
        start_block(self, node);
        if (sy_slice_starts(sy_place_rest(&self->place), "```") ||
            sy_slice_starts(sy_place_rest(&self->place), "~~~"))
            sy_source_pass_line(&self->place);
        follow(self, cmark_node_get_literal(node), true, true);
        end_block(self, node);
        break;
    case CMARK_NODE_HTML_BLOCK:
        start_block(self, node);
        add_html(self, node);
        end_block(self, node);
        break;
    case CMARK_NODE_TEXT:
    case CMARK_NODE_CODE:
        follow(self, cmark_node_get_literal(node), cmark_node_get_type(node) == CMARK_NODE_CODE,
               true);
        break;
    case CMARK_NODE_HTML_INLINE:
        add_tag(self, cmark_node_get_literal(node));
        break;
    case CMARK_NODE_SOFTBREAK:
    case CMARK_NODE_LINEBREAK:
        break_line(self, cmark_node_get_type(node) == CMARK_NODE_LINEBREAK);
        break;
    case CMARK_NODE_EMPH:
        enter_stars(self, node);
        break;
    case CMARK_NODE_IMAGE:
    case CMARK_NODE_FOOTNOTE_DEFINITION:
        self->hidden_depth++;
        break;
    default:
        if (sy_markdown_is_struck(node))
            enter_tildes(self, node);
        break;
    }
}

static void leave(converter *self, cmark_node *node) {
    cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING) {
        end_block(self, node);
        self->tags.depth = SY_MIN(self->tags.depth, self->outer_tags);
    } else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
        sy_source_pass_link_tail(&self->place);
    }
    if (cmark_node_get_user_data(node)) /* a mark that is text */
        add(self, 1, sy_slice_of(cmark_node_get_user_data(node)));
    else if (type == CMARK_NODE_IMAGE || type == CMARK_NODE_FOOTNOTE_DEFINITION ||
             sy_markdown_is_struck(node))
        self->hidden_depth--;
    while (sy_markdown_is_struck(node) && sy_slice_starts(sy_place_rest(&self->place), "~"))
        sy_place_skip(&self->place, 1);
}

static void convert(cmark_node *root, void *context) {
    converter *self = context;
    cmark_iter *walk = cmark_iter_new(root); /* freed with the tree */
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;)
        (event == CMARK_EVENT_ENTER ? enter : leave)(self, cmark_iter_get_node(walk));
    pass_to_line(self, UINT64_MAX);
    sy_place_end_paragraph(&self->place, self->record);
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    sy_record *source = state;
    if (input->whole_file)
        return SY_STEP_END;
    if (sy_read_without_notes(input, true, source) == SY_STEP_FAILED)
        return SY_STEP_FAILED;
    if (source->text.failed || source->arena.failed)
        return sy_input_out_of_memory(input);
    converter self = {.input = input, .record = record, .place = sy_place_start(source)};
    record->line = 1;
    sy_place_skip(&self.place, sy_read_front_matter(input, sy_place_rest(&self.place), record));
    self.first_line = self.place.text_line;
    sayso_status status = sy_markdown_parse(sy_place_rest(&self.place), convert, &self);
    record->text.failed |= self.scratch.failed || self.tags.sheets.arena.failed;
    sy_arena_free(&self.tags.sheets.arena);
    sy_buffer_free(&self.scratch);
    if (status == SAYSO_ERROR_LIMIT || self.html_refused)
        return sy_input_fail(input, SAYSO_ERROR_LIMIT, 0,
                             "the markup is past the limit: nested too deeply, or over %d MiB when "
                             "parsed; --input-format text reads it as it is",
                             SY_MAX_MARKDOWN_TREE_BYTES / SY_MIB);
    return status ? sy_input_out_of_memory(input) : SY_STEP_ARTICLE;
}

static void release(void *state) { sy_record_free(state); }

const sy_format sy_format_markdown = {.name = "markdown",
                                      .sniff = sy_looks_like_markdown,
                                      .state_size = sizeof(sy_record),
                                      .next = next_article,
                                      .close = release};
