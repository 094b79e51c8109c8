/* Word documents, with tracked changes read as accepted. Deleted, hidden and struck-out text is
 * passed over as it is parsed, and never stored. */
#include "read/common/input.h"
#include "read/common/package.h"
#include "read/drafts/docx_parts.h"

/* Elements with nothing in them that a reader of the accepted text sees. */
#define UNSEEN "del|moveFrom|Fallback|delText|instrText|delInstrText|rt|sectPr|sdtPr|tblPr"

/* A paragraph with a text box in it is set aside while the box's own are read. */
typedef struct {
    sy_style paragraph, run;
    sy_look look;
    bool joins_next; /* its paragraph mark is deleted or hidden */
} position;

typedef struct {
    sy_docx_parts parts;
    sy_prose prose;
    sy_xml *xml;
    position at, outside_box;
    uint32_t box_depth;                      /* of the outermost open text box, or 0 */
    uint32_t field_depth, instruction_depth; /* fields that are open, and the first whose code is */
    bool in_text;
} docx_state;

static void add_text(docx_state *docx, sy_slice text) {
    sy_style style = sy_style_over(docx->at.run, docx->at.paragraph);
    if (!sy_style_shows(style) || docx->instruction_depth)
        return;
    sy_look_add_run(&docx->at.look, style, text);
    (docx->box_depth ? sy_prose_add_box : sy_prose_add)(&docx->prose, text);
}

/* Reads a w:rPr. `*deleted` says that it belongs to a paragraph mark that was deleted. */
static sy_style read_run_properties(docx_state *docx, uint32_t depth, bool *deleted) {
    sy_style style = {0};
    for (const sy_xml_event *event; (event = sy_xml_child(docx->xml, depth));) {
        *deleted |= sy_xml_is(event, "del|moveFrom");
        sy_docx_read_property(event, &style);
    }
    return sy_style_over(style, sy_styles_resolve(&docx->parts.styles, style.parent));
}

static void read_paragraph_properties(docx_state *docx, uint32_t depth) {
    for (const sy_xml_event *event; (event = sy_xml_child(docx->xml, depth));) {
        if (sy_xml_is(event, "pStyle")) {
            const char *id = sy_xml_attribute(event, "val");
            docx->at.paragraph =
                sy_style_over(sy_styles_resolve(&docx->parts.styles, sy_style_key("", id)),
                              (sy_style){.role = sy_style_role(id)});
        } else if (sy_xml_is(event, "rPr")) {
            bool deleted = false;
            bool hidden = read_run_properties(docx, depth + 1, &deleted).hidden == SY_ON;
            docx->at.joins_next = deleted || hidden;
        }
    }
}

/* A table's row or cell says in its properties that it was deleted. */
static void read_table_properties(docx_state *docx, uint32_t depth) {
    bool deleted = false;
    for (const sy_xml_event *event; (event = sy_xml_child(docx->xml, depth));)
        deleted |= sy_xml_is(event, "del|cellDel");
    if (deleted)
        sy_xml_read_text(docx->xml, NULL);
}

/* A field's code may hold ordinary runs, which are not shown. */
static void read_field_mark(docx_state *docx, const sy_xml_event *event) {
    sy_slice type = sy_slice_of(sy_xml_attribute(event, "fldCharType"));
    if (sy_slice_is(type, "begin")) {
        docx->field_depth++;
        docx->instruction_depth =
            docx->instruction_depth ? docx->instruction_depth : docx->field_depth;
        return;
    }
    if (docx->instruction_depth == docx->field_depth)
        docx->instruction_depth = 0;
    docx->field_depth -= docx->field_depth && sy_slice_is(type, "end");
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
    if (!sy_style_shows(sy_style_over(docx->at.run, docx->at.paragraph))) {
        sy_xml_read_text(docx->xml, NULL);
    } else if (!docx->box_depth) {
        docx->box_depth = depth;
        docx->outside_box = docx->at;
    }
}

static void start_element(sy_input *input, docx_state *docx, const sy_xml_event *event) {
    bool deleted = false;
    if (sy_xml_is(event, "t"))
        docx->in_text = true;
    else if (sy_xml_is(event, "r"))
        docx->at.run = (sy_style){0};
    else if (sy_xml_is(event, "rPr"))
        docx->at.run =
            sy_style_over(read_run_properties(docx, event->depth, &deleted), docx->at.run);
    else if (sy_xml_is(event, "p"))
        docx->at = (position){.look = SY_LOOK_UNSEEN};
    else if (sy_xml_is(event, "pPr"))
        read_paragraph_properties(docx, event->depth);
    else if (sy_xml_is(event, UNSEEN))
        sy_xml_read_text(docx->xml, NULL);
    else if (sy_xml_is(event, "br|cr"))
        add_text(docx, sy_slice_of("\n"));
    else if (sy_xml_is(event, "tab|ptab"))
        add_text(docx, sy_slice_of("\t"));
    else if (sy_xml_is(event, "noBreakHyphen"))
        add_text(docx, sy_slice_of("-"));
    else if (sy_xml_is(event, "trPr|tcPr"))
        read_table_properties(docx, event->depth);
    else if (sy_xml_is(event, "fldChar"))
        read_field_mark(docx, event);
    else if (sy_xml_is(event, "commentRangeStart|commentReference"))
        place_waiver(docx, event);
    else if (sy_xml_is(event, "txbxContent"))
        start_box(docx, event->depth);
    else if (sy_xml_is(event, "altChunk"))
        sy_input_leave_out(input, "embedded HTML; saving the file in Word makes it readable");
}

static void end_element(docx_state *docx, const sy_xml_event *event) {
    docx->in_text = false;
    if (event->depth == docx->box_depth) {
        docx->box_depth = 0;
        docx->at = docx->outside_box;
    } else if (sy_xml_is(event, "p") && docx->box_depth) {
        sy_prose_end_box_paragraph(&docx->prose);
    } else if (sy_xml_is(event, "p")) {
        docx->instruction_depth = 0; /* a field that is never closed must not hide the story */
        docx->at.look.role = docx->at.paragraph.role;
        if (!docx->at.joins_next)
            sy_prose_end_paragraph(&docx->prose, docx->at.look);
    }
}

static sy_step read_event(sy_input *input, void *state) {
    docx_state *docx = state;
    const sy_xml_event *event = sy_xml_next(docx->xml);
    const sayso_error *damage = &docx->parts.damage;
    /* An export's articles have been given by now. A draft is not, as a lost style may hide text.
     */
    if (!event && damage->status)
        return sy_input_fail(input, damage->status, 0, "%s", damage->message);
    if (!event)
        return sy_xml_finish(docx->xml, input);
    if (event->kind == SY_XML_START)
        start_element(input, docx, event);
    else if (event->kind == SY_XML_END)
        end_element(docx, event);
    else if (docx->in_text)
        add_text(docx, event->text);
    return SY_STEP_ARTICLE;
}

static sy_step open_document(sy_input *input, docx_state *docx) {
    sayso_error error;
    if (!input->package)
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, "the file is not a DOCX document");
    sy_docx_read_parts(input, &docx->parts);
    if (docx->parts.damage.status && docx->parts.damage.status != SAYSO_ERROR_INPUT)
        return sy_input_fail(input, docx->parts.damage.status, 0, "%s", docx->parts.damage.message);
    sayso_status status =
        sy_package_open_xml(input->package, docx->parts.main_path, &docx->xml, &error);
    if (status && status != SAYSO_ERROR_NOT_FOUND)
        return sy_input_fail(input, status, 0, "%s", error.message);
    const sy_xml_event *root = status ? NULL : sy_xml_next(docx->xml);
    if (!root && !status)
        return sy_xml_finish(docx->xml, input);
    if (root && sy_xml_is(root, "workbook"))
        return sy_input_fail(input, SAYSO_ERROR_INPUT, 0, SY_SPREADSHEET_MESSAGE);
    if (!root || !sy_xml_is(root, "document"))
        return sy_input_fail(
            input, SAYSO_ERROR_INPUT, 0,
            "the file is an office file with no Word document in it; save it as DOCX");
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
    sy_prose_free(&docx->prose);
    sy_docx_parts_free(&docx->parts);
}

const sy_format sy_format_docx = {.name = "docx",
                                  .raw = true,
                                  .state_size = sizeof(docx_state),
                                  .next = next_article,
                                  .close = release};
