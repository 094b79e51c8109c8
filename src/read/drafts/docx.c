/* Word documents, with tracked changes read as accepted. Deleted, hidden and struck-out text is
 * passed over as it is parsed, and never stored. */
#include "read/drafts/docx.h"

#include "base/error.h"
#include "base/utf8.h"
#include "read/common/input.h"
#include "read/common/package.h"
#include "read/drafts/docx_parts.h"
#include "read/drafts/docx_shapes.h"

/* Elements with nothing in them that a reader of the accepted text sees. */
#define UNSEEN "delInstrText|rt|sectPr|sdtPr|sdtEndPr|ctrlPr"
#define DELETED "del|moveFrom|delText"

/* What an open element passes on to those inside it. */
typedef struct {
    sy_style style;   /* from named styles alone */
    sy_script script; /* in a formula */
    uint64_t texts;   /* how many had been seen when it opened */
} scope;

/* A paragraph with a text box in it is set aside while the box's own are read. */
typedef struct {
    sy_style run;    /* its own properties; `parent` is its named style */
    bool joins_next; /* its paragraph mark is deleted or hidden */
} position;

typedef struct {
    sy_input *input;
    sy_docx_parts parts;
    sy_prose prose;
    sy_xml *xml;
    scope scopes[SY_MAX_NESTING + 1]; /* by depth */
    uint32_t depth;
    position at, outside_box;
    sy_docx_shape shape;
    uint32_t box_depth;                      /* of the outermost open text box, or 0 */
    uint32_t field_depth, instruction_depth; /* fields that are open, and the first whose code is */
    uint64_t element, texts;                 /* start tags, and those that may hold text, so far */
    sy_buffer field_code;                    /* of the innermost field, until its result starts */
    bool in_text, after_digit;
    sy_docx_listener *listener;
    void *context;
} docx_state;

static sy_style run_style(const docx_state *docx, sy_style run) {
    const scope *open = &docx->scopes[docx->depth];
    sy_style named =
        sy_styles_resolve(&docx->parts.styles, run.parent ? run.parent : docx->parts.run_style);
    run.script = run.script ? run.script : open->script;
    return sy_style_over(run, sy_style_within(named, open->style));
}

static void add_styled(docx_state *docx, sy_style style, sy_slice text) {
    if (!sy_prose_shows(&docx->prose, style, text, docx->box_depth) || docx->instruction_depth) {
        sy_input_count_note(docx->input, text);
        return;
    }
    text = sy_prose_add_run(&docx->prose, style, text, docx->box_depth);
    docx->after_digit = text.size && sy_ascii_digit(text.data[text.size - 1]);
    if (docx->listener)
        docx->listener(docx->context, docx->element, text, docx->box_depth);
}

static void add_code_point(docx_state *docx, sy_style style, uint32_t code_point) {
    char bytes[4];
    if (code_point >= ' ')
        add_styled(docx, style, (sy_slice){bytes, sy_utf8_encode(code_point, bytes)});
}

static void add_text(docx_state *docx, const char *text) {
    add_styled(docx, run_style(docx, docx->at.run), sy_slice_of(text));
}

/* <w:sym w:font="Symbol" w:char="F06D"/> */
static void add_symbol(docx_state *docx, const sy_xml_event *event) {
    sy_style style = run_style(docx, docx->at.run);
    sy_slice digits = sy_xml_value(event, "char");
    uint32_t code = sy_slice_take_hex(&digits, digits.size);
    style.font = sy_font_named(sy_xml_attribute(event, "font"));
    if (style.font <= SY_FONT_TEXT && sy_in_symbol_area(code))
        code &= 0xFF;
    add_code_point(docx, style, code);
}

/* Reads a w:rPr over `style`. `*deleted` says that it belongs to a paragraph mark that was. */
static sy_style read_run_properties(docx_state *docx, uint32_t depth, sy_style style,
                                    bool *deleted) {
    for (const sy_xml_event *event; (event = sy_xml_child(docx->xml, depth));) {
        *deleted |= sy_xml_is(event, DELETED);
        sy_docx_read_property(event, &style);
    }
    return style;
}

/* Styles the paragraph at `depth`. The usual style's size and weight set nothing apart. */
static void style_paragraph(docx_state *docx, uint32_t depth, const char *id) {
    uint64_t key = id ? sy_style_key("", id) : docx->parts.paragraph_style;
    sy_style style = sy_styles_resolve(&docx->parts.styles, key);
    if (id)
        style.role = style.role ? style.role : sy_style_role(id);
    else
        style = (sy_style){.hidden = style.hidden, .struck = style.struck};
    docx->scopes[depth].style =
        sy_style_within(sy_style_over(style, docx->parts.defaults), docx->scopes[depth - 1].style);
}

static void read_paragraph_properties(docx_state *docx, uint32_t depth) {
    for (const sy_xml_event *event; (event = sy_xml_child(docx->xml, depth));) {
        if (sy_xml_is(event, "pStyle")) {
            style_paragraph(docx, depth - 1, sy_xml_attribute(event, "val"));
        } else if (sy_xml_is(event, "shd")) {
            sy_docx_read_property(event, &docx->scopes[depth - 1].style);
        } else if (sy_xml_is(event, "rPr")) {
            bool deleted = false;
            sy_style mark = read_run_properties(docx, depth + 1, (sy_style){0}, &deleted);
            docx->at.joins_next = deleted || run_style(docx, mark).hidden == SY_ON;
        }
    }
}

/* The properties of a table, a row or a cell may hide it: by a style, as deleted, or as merged
 * into its neighbour. */
static void read_table_properties(docx_state *docx, uint32_t depth) {
    sy_style *table = &docx->scopes[depth - 1].style;
    bool gone = false;
    for (const sy_xml_event *event; (event = sy_xml_child(docx->xml, depth));) {
        const char *value = sy_xml_attribute(event, "val");
        gone |= sy_xml_is(event, "del|cellDel") ||
                (sy_xml_is(event, "vMerge|hMerge") && !sy_slice_is(sy_slice_of(value), "restart"));
        if (sy_xml_is(event, "shd")) {
            sy_docx_read_property(event, table);
        } else if (sy_xml_is(event, "tblLook") && value) {
            sy_slice digits = sy_slice_of(value);
            table->dark_parts &= sy_slice_take_hex(&digits, digits.size) | SY_TABLE_BODY;
        } else if (sy_xml_is(event, "tblStyle")) {
            sy_style style = sy_styles_resolve(&docx->parts.styles, sy_style_key("", value));
            *table =
                sy_style_within((sy_style){.hidden = style.hidden, .struck = style.struck}, *table);
            table->dark_parts = style.dark_parts;
        }
    }
    if (gone)
        sy_package_skip_note(docx->input, docx->xml, depth - 1);
}

static void add_field_symbol(docx_state *docx, sy_slice code) {
    sy_style style = run_style(docx, docx->at.run);
    uint32_t symbol = sy_read_symbol_field(code, &style.font);
    add_code_point(docx, style, symbol);
}

/* A field's code may hold ordinary runs, which are not shown. */
static void read_field_mark(docx_state *docx, const sy_xml_event *event) {
    sy_slice type = sy_xml_value(event, "fldCharType");
    if (sy_slice_is(type, "begin")) {
        docx->field_depth++;
        docx->instruction_depth =
            docx->instruction_depth ? docx->instruction_depth : docx->field_depth;
        return;
    }
    if (docx->instruction_depth == docx->field_depth)
        docx->instruction_depth = 0;
    docx->field_depth -= docx->field_depth && sy_slice_is(type, "end");
    bool has_result = !sy_slice_is(type, "end");
    if (!has_result)
        add_field_symbol(docx, sy_slice_of_buffer(&docx->field_code));
    docx->prose.scratch.failed |= docx->field_code.failed;
    sy_buffer_truncate(&docx->field_code, 0);
}

static void place_waiver(docx_state *docx, const sy_xml_event *event) {
    sy_docx_parts *parts = &docx->parts;
    uint64_t key = sy_style_key("", sy_xml_attribute(event, "id"));
    int32_t index = sy_map_get(&parts->waiver_indices, key, SAYSO_NONE);
    if (index == SAYSO_NONE)
        return;
    sy_record_add_comment(&docx->prose.block, sy_prose_offset(&docx->prose),
                          sy_slice_of(parts->waivers.items[index]));
    parts->waivers.items[index] = NULL; /* a comment is marked at its start and again at its end */
}

static void start_box(docx_state *docx, uint32_t depth) {
    bool shows = sy_prose_shows(&docx->prose, run_style(docx, docx->at.run), sy_slice_of(""), true);
    docx->scopes[depth].style = (sy_style){.colors.shading = docx->shape.fill};
    docx->texts++;
    if (!shows) {
        sy_package_skip_note(docx->input, docx->xml, depth);
    } else if (!docx->box_depth) {
        docx->box_depth = depth;
        docx->outside_box = docx->at;
    }
}

/* A formula is written on one line: 2 1/3, √x, 10⁶. */
static void start_formula_part(docx_state *docx, const sy_xml_event *event) {
    if (sy_xml_is(event, "sup|sub|deg"))
        docx->scopes[event->depth].script =
            sy_xml_is(event, "sub") ? SY_SCRIPT_LOWERED : SY_SCRIPT_RAISED;
    else if (sy_xml_is(event, "num"))
        add_text(docx, docx->after_digit ? " " : "");
    else
        add_text(docx, sy_xml_is(event, "den") ? "/" : sy_xml_is(event, "rad") ? "√" : "(");
}

static void start_rare_element(docx_state *docx, const sy_xml_event *event) {
    /* Where the choice for newer programs held no text, as for an emoji, the fallback has it. */
    bool repeats =
        sy_xml_is(event, "Fallback") && docx->texts > docx->scopes[event->depth - 1].texts;
    if (repeats || sy_xml_is(event, UNSEEN))
        sy_xml_read_text(docx->xml, NULL);
    else if (sy_xml_is(event, DELETED))
        sy_package_skip_note(docx->input, docx->xml, event->depth);
    else if (sy_xml_is(event, "br|cr"))
        add_text(docx, "\n");
    else if (sy_xml_is(event, "tab|ptab"))
        add_text(docx, "\t");
    else if (sy_xml_is(event, "noBreakHyphen"))
        add_text(docx, "-");
    else if (sy_xml_is(event, "sym"))
        add_symbol(docx, event);
    else if (sy_xml_is(event, "tblPr|tblPrEx|trPr|tcPr"))
        read_table_properties(docx, event->depth);
    else if (sy_xml_is(event, "instrText"))
        sy_xml_read_text(docx->xml, &docx->field_code);
    else if (sy_xml_is(event, "fldChar"))
        read_field_mark(docx, event);
    else if (sy_xml_is(event, "commentRangeStart|commentReference"))
        place_waiver(docx, event);
    else if (sy_xml_is(event, "txbxContent"))
        start_box(docx, event->depth);
    else if (sy_xml_is(event, "background") && event->depth == 2)
        docx->prose.paper = sy_color_named(sy_xml_value(event, "color"));
    else if (sy_xml_is(event, "tc") && docx->scopes[event->depth].style.dark_parts)
        docx->scopes[event->depth].style.colors.shading = SY_COLOR_OTHER;
    else if (sy_xml_is(event, "altChunk"))
        sy_input_leave_out(docx->input, "embedded HTML; saving the file in Word makes it readable");
    else if (sy_xml_is(event, "sup|sub|deg|num|den|rad|d"))
        start_formula_part(docx, event);
    else if (sy_docx_follow_shape(docx->xml, event, &docx->shape, &docx->prose))
        docx->at.run.hidden = SY_ON;
}

static void start_element(docx_state *docx, const sy_xml_event *event) {
    bool deleted = false;
    docx->element = event->ordinal;
    docx->scopes[event->depth] = docx->scopes[event->depth - 1];
    docx->scopes[event->depth].texts = docx->texts;
    if (sy_xml_is(event, "t")) {
        docx->texts++;
        docx->in_text = true;
    } else if (sy_xml_is(event, "r|oMath")) {
        docx->at.run = (sy_style){0};
    } else if (sy_xml_is(event, "rPr")) {
        docx->at.run = read_run_properties(docx, event->depth, docx->at.run, &deleted);
    } else if (sy_xml_is(event, "p")) {
        docx->at = (position){0};
        style_paragraph(docx, event->depth, NULL);
    } else if (sy_xml_is(event, "pPr") && event->depth > 2) {
        docx->depth--;
        read_paragraph_properties(docx, event->depth);
    } else {
        start_rare_element(docx, event);
    }
}

static void end_element(docx_state *docx, const sy_xml_event *event) {
    docx->in_text = false;
    if (event->depth == docx->box_depth) {
        docx->box_depth = 0;
        docx->at = docx->outside_box;
    } else if (sy_xml_is(event, "d")) {
        add_text(docx, ")");
    } else if (sy_xml_is(event, "p") && docx->box_depth) {
        sy_prose_end_box_paragraph(&docx->prose);
    } else if (sy_xml_is(event, "p") && !docx->at.joins_next) {
        sy_prose_end_paragraph(&docx->prose, docx->scopes[event->depth].style.role);
    } else if (sy_xml_is(event, "tr|tc")) {
        docx->scopes[event->depth - 1].style.dark_parts &=
            ~(uint32_t)(sy_xml_is(event, "tr") ? SY_TABLE_FIRST_ROW : SY_TABLE_FIRST_COLUMN);
    }
}

static sy_step read_event(sy_input *input, void *state) {
    docx_state *docx = state;
    const sy_xml_event *event = sy_xml_next(docx->xml);
    const sayso_error *damage = &docx->parts.damage;
    /* An export's articles have been given by now. A draft is not: a lost style may hide text. */
    if (!event && damage->status)
        return sy_input_fail(input, damage->status, 0, "%s", damage->message);
    if (!event && docx->instruction_depth && !sy_xml_failed(docx->xml))
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0,
                             "a field's code is never closed, and would hide the rest of the "
                             "document; save it again in Word");
    if (!event)
        return sy_xml_finish(docx->xml, input);
    docx->depth = event->depth;
    if (event->kind == SY_XML_START)
        start_element(docx, event);
    else if (event->kind == SY_XML_END)
        end_element(docx, event);
    else if (docx->in_text)
        add_styled(docx, run_style(docx, docx->at.run), event->text);
    return SY_STEP_ARTICLE;
}

static sy_step open_document(sy_input *input, docx_state *docx) {
    if (!input->package)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "the file is not a DOCX document");
    docx->input = input;
    sy_docx_read_parts(input, &docx->parts);
    if (docx->parts.damage.status && docx->parts.damage.status != SAYSO_ERROR_INPUT)
        return sy_input_fail(input, docx->parts.damage.status, 0, "%s", docx->parts.damage.message);
    bool word = input->package->kind == SY_PACKAGE_WORD;
    sy_step step = sy_package_open_part(input, docx->parts.main_path, &docx->xml);
    const sy_xml_event *root = step == SY_STEP_FAILED ? NULL : sy_xml_next(docx->xml);
    if (!root && (word || input->error.status != SAYSO_ERROR_INPUT))
        return docx->xml ? sy_xml_finish(docx->xml, input) : step;
    if (!root || !sy_xml_is(root, "document"))
        return sy_input_fail(
            input, SAYSO_ERROR_INPUT, 0,
            "the file is an office file with no Word document in it; save it as DOCX or XLSX");
    return sy_styles_check(&docx->parts.styles, input);
}

static sy_step next_article(sy_input *input, void *state, sy_record *record) {
    docx_state *docx = state;
    sy_step step = docx->xml ? SY_STEP_ARTICLE : open_document(input, docx);
    return step == SY_STEP_ARTICLE ? sy_prose_next(input, &docx->prose, read_event, docx, record)
                                   : step;
}

static void release(void *state) {
    docx_state *docx = state;
    sy_xml_free(docx->xml);
    sy_buffer_free(&docx->field_code);
    sy_prose_free(&docx->prose);
    sy_docx_parts_free(&docx->parts);
}

sayso_status sy_docx_listen(sy_slice file, sy_docx_listener *listener, void *context,
                            sy_buffer *main_path, sayso_error *error) {
    sy_file zip = sy_file_of_memory(file);
    sy_package package = {.file = &zip, .budget = &(sy_budget){.stored = file.size}};
    if (sy_is_zip(file) && !sy_package_identify(&zip, &package.kind, NULL))
        return sy_out_of_memory(error);
    if (package.kind != SY_PACKAGE_WORD && package.kind != SY_PACKAGE_OTHER)
        return sy_fail(error, SAYSO_ERROR_NOT_FOUND, "the file is not a DOCX document");
    sy_input input = {.name = "the Word file",
                      .package = &package,
                      .options = &(sayso_read_options){0},
                      .counts = &(sayso_read_counts){0}};
    docx_state docx = {.listener = listener, .context = context};
    sy_step step = open_document(&input, &docx);
    while (step == SY_STEP_ARTICLE)
        step = read_event(&input, &docx);
    sy_buffer_add_string(main_path, docx.parts.main_path);
    if (main_path->failed || docx.prose.scratch.failed)
        step = sy_input_out_of_memory(&input);
    release(&docx);
    sy_package_close_part(&package);
    return step == SY_STEP_FAILED ? sy_fail(error, input.error.status, "%s", input.error.message)
                                  : SAYSO_OK;
}

const sy_format sy_format_docx = {.name = "docx",
                                  .raw = true,
                                  .state_size = sizeof(docx_state),
                                  .next = next_article,
                                  .close = release};
