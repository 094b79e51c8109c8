#include "read/drafts/rtf_format.h"

#include "base/hash.h"

enum { LARGEST_FONT = 1000, LONGEST_FALLBACK = 8, MAC_NO_SHADING = 1 };

static uint64_t key_of(int32_t number) { return sy_hash_join((uint32_t)number, 0) | 1; }

static void define(sy_rtf_tables *tables, sy_map *map, int32_t number, uint32_t value) {
    tables->styles.too_many |= map->count == SY_MAX_STYLES;
    if (!tables->styles.too_many)
        sy_map_put(&tables->styles.arena, map, key_of(number), (int32_t)value);
}

void sy_rtf_name_font(sy_rtf_tables *tables, const sy_rtf_group *group, const char *name) {
    define(tables, &tables->fonts, group->number, sy_font_named(name));
}

void sy_rtf_define_color(sy_rtf_tables *tables) {
    define(tables, &tables->colors, (int32_t)tables->colors.count, tables->next_color);
    tables->next_color = 0;
}

void sy_rtf_define_style(sy_rtf_tables *tables, const sy_rtf_group *group) {
    const sy_style *style = &group->style;
    /* The text repeats its style's formatting, so the rest is there already. */
    sy_styles_add(&tables->styles, key_of(group->number),
                  (sy_style){.hidden = group->deleted ? SY_ON : style->hidden,
                             .struck = style->struck,
                             .script = style->script,
                             .parent = style->parent});
}

static void use_font(const sy_rtf_tables *tables, sy_rtf_group *group, int32_t number) {
    group->code_page = (uint32_t)sy_map_get(&tables->pages, key_of(number), 0);
    group->style.font = (sy_font)sy_map_get(&tables->fonts, key_of(number), SY_FONT_TEXT);
}

static void reset_paragraph(const sy_rtf_tables *tables, sy_rtf_group *group) {
    group->style.role = SY_ROLE_BODY;
    group->paragraph_shading = group->table_depth = 0;
    group->named[SY_RTF_PARAGRAPH_STYLE] = sy_styles_resolve(&tables->styles, key_of(0));
    group->named[SY_RTF_TABLE_STYLE] = (sy_style){0};
}

void sy_rtf_use_defaults(const sy_rtf_tables *tables, sy_rtf_group *group) {
    use_font(tables, group, tables->default_font);
    reset_paragraph(tables, group);
}

/* \plain does not bring back what an outer group hides. */
static void reset_characters(const sy_rtf_tables *tables, sy_rtf_group *group,
                             const sy_rtf_group *outer) {
    group->style = (sy_style){.role = group->style.role,
                              .hidden = outer->style.hidden == SY_ON ? SY_ON : SY_INHERITED,
                              .struck = outer->style.struck == SY_ON ? SY_ON : SY_INHERITED,
                              .bold = SY_OFF};
    group->named[SY_RTF_CHARACTER_STYLE] = outer->named[SY_RTF_CHARACTER_STYLE];
    group->deleted = outer->deleted;
    group->raised = false;
    use_font(tables, group, tables->default_font);
}

static void use_style(const sy_rtf_tables *tables, sy_rtf_group *group, uint32_t kind,
                      int32_t number) {
    sy_style style = group->named[kind] = sy_styles_resolve(&tables->styles, key_of(number));
    /* It overrides a \v0 that came before it. */
    if (style.hidden == SY_ON && group->style.hidden == SY_OFF)
        group->style.hidden = SY_INHERITED;
    if (style.struck == SY_ON && group->style.struck == SY_OFF)
        group->style.struck = SY_INHERITED;
}

static void set_font_or_style(sy_rtf_tables *tables, sy_rtf_group *group, sy_rtf_word word,
                              int32_t number) {
    bool in_fonts = group->destination == SY_TO_FONTS,
         in_styles = group->destination == SY_TO_STYLES;
    if (word.action == SY_RTF_FONT ? in_fonts : word.action == SY_RTF_STYLE && in_styles)
        group->number = number;
    else if (word.action == SY_RTF_FONT)
        use_font(tables, group, number);
    else if (word.action == SY_RTF_STYLE && word.value != SY_RTF_SECTION_STYLE)
        use_style(tables, group, word.value, number);
    else if (word.action == SY_RTF_BASED_ON)
        group->style.parent = key_of(number);
    else if (word.action == SY_RTF_DEFAULT_FONT)
        tables->default_font = number;
    else if (word.action == SY_RTF_FONT_PAGE && in_fonts)
        define(tables, &tables->pages, group->number, (uint32_t)SY_MAX(number, 0));
    else if (word.action == SY_RTF_FONT_CHARSET &&
             !sy_map_get(&tables->pages, key_of(group->number), 0)) /* \cpg wins */
        define(tables, &tables->pages, group->number, sy_rtf_code_page(number));
}

static sy_color color_of(const sy_rtf_tables *tables, int32_t number) {
    return (sy_color)sy_map_get(&tables->colors, key_of(number), 0);
}

static void set_color(sy_rtf_tables *tables, sy_rtf_group *group, sy_rtf_word word,
                      int32_t number) {
    sy_color color = color_of(tables, number);
    if (word.action == SY_RTF_CHANNEL)
        tables->next_color |= SY_RGB | ((uint32_t)number & 0xFF) << word.value;
    else if (word.action == SY_RTF_TEXT_COLOR)
        group->style.colors.text = color;
    else if (word.action == SY_RTF_HIGHLIGHT)
        group->style.colors.highlight = number ? color : 0;
    else if (word.action == SY_RTF_SHADING)
        group->style.colors.shading = tables->from_mac && number == MAC_NO_SHADING ? 0 : color;
    else if (word.action == SY_RTF_PARAGRAPH_SHADING && !group->paragraph_shading)
        group->paragraph_shading = color;
    else if (word.action == SY_RTF_PATTERN && number)
        group->paragraph_shading = SY_COLOR_OTHER;
    else if (word.action == SY_RTF_SYSTEM_COLOR)
        define(tables, &tables->colors, tables->mac_color, SY_COLOR_OTHER);
}

void sy_rtf_set_format(sy_rtf_tables *tables, sy_rtf_group *group, const sy_rtf_group *outer,
                       sy_rtf_word word, int32_t number) {
    sy_switch state = number ? SY_ON : SY_OFF;
    uint32_t amount = (uint32_t)SY_MAX(number, 0);
    switch (word.action) {
    case SY_RTF_BOLD:
        group->style.bold = state;
        break;
    case SY_RTF_HIDDEN:
        group->style.hidden = state;
        break;
    case SY_RTF_STRUCK:
        group->style.struck = state;
        break;
    case SY_RTF_DELETED:
        group->deleted = number != 0;
        break;
    case SY_RTF_SCRIPT:
        group->style.script = number ? (sy_script)word.value : SY_SCRIPT_LEVEL;
        break;
    case SY_RTF_RAISE:
        group->raised = number >= SY_LEAST_RAISE;
        break;
    case SY_RTF_FONT_SIZE:
        group->style.font_size = SY_MIN(amount, LARGEST_FONT);
        break;
    case SY_RTF_OUTLINE:
        group->style.role = number ? SY_ROLE_BODY : SY_ROLE_HEADLINE;
        break;
    case SY_RTF_RESET_PARAGRAPH:
        reset_paragraph(tables, group);
        break;
    case SY_RTF_RESET_CHARACTERS:
        reset_characters(tables, group, outer);
        break;
    case SY_RTF_IN_TABLE:
        group->table_depth = amount;
        break;
    case SY_RTF_FROM_MAC:
        tables->from_mac = true;
        break;
    case SY_RTF_FALLBACK:
        group->fallback_size = SY_MIN(amount, LONGEST_FALLBACK);
        break;
    case SY_RTF_CODE_PAGE:
        tables->code_page = word.value ? word.value : amount > 1 ? amount : 0;
        break;
    default:
        set_color(tables, group, word, number);
        set_font_or_style(tables, group, word, number);
        break;
    }
}

sy_style sy_rtf_style(const sy_rtf_group *group) {
    sy_style named = group->named[0];
    for (int kind = 1; kind < SY_RTF_STYLE_KINDS; kind++)
        named = sy_style_within(named, group->named[kind]);
    sy_style style = sy_style_over(group->style, named);
    style.colors = sy_colors_over(style.colors, (sy_colors){.shading = group->paragraph_shading});
    style.hidden = group->deleted ? SY_ON : style.hidden;
    style.script = group->raised ? SY_SCRIPT_RAISED : style.script;
    return style;
}

void sy_rtf_follow_row(sy_rtf_row *row, const sy_rtf_tables *tables, sy_rtf_word word,
                       int32_t number) {
    sy_rtf_cell *cell = &row->cells[SY_MIN(row->defined, SY_RTF_MOST_CELLS - 1)];
    if (word.action == SY_RTF_ROW_FORMAT)
        *row = (sy_rtf_row){.ended = row->ended};
    if (word.action == SY_RTF_CELL_SHADING && number)
        cell->shading = word.value || cell->shading ? SY_COLOR_OTHER : color_of(tables, number);
    cell->covered |= word.action == SY_RTF_MERGED;
    row->defined += word.action == SY_RTF_CELL_FORMAT;
    row->ended = word.action == SY_RTF_ROW ? 0 : row->ended + (word.action == SY_RTF_CELL);
    /* The next row may use the same definition, or bring its own after its cells. */
    for (uint32_t i = 0; word.action == SY_RTF_ROW && i < SY_RTF_MOST_CELLS; i++)
        row->cells[i].covered = false;
}

sy_rtf_cell sy_rtf_open_cell(const sy_rtf_row *row, const sy_rtf_group *group) {
    bool known = row->ended < SY_MIN(row->defined, SY_RTF_MOST_CELLS - 1);
    sy_rtf_cell cell = known ? row->cells[row->ended] : (sy_rtf_cell){0};
    /* A table inside another is defined after its text. */
    if (group->table_depth != 1 || !known)
        cell.shading = group->table_depth ? SY_COLOR_OTHER : 0;
    return cell;
}

void sy_rtf_follow_shape(sy_rtf_shape *shape, sy_slice text) {
    uint64_t value;
    text = sy_slice_trim(text);
    if (!text.size)
        return;
    if (!sy_slice_number(&text, &value)) {
        shape->property = sy_slice_is(text, "fillColor")  ? SY_RTF_FILL_COLOR
                          : sy_slice_is(text, "fillType") ? SY_RTF_FILL_TYPE
                          : sy_slice_is(text, "fFilled")  ? SY_RTF_FILLED

                                                         : SY_RTF_OTHER;
        return;
    }
    if (shape->property == SY_RTF_FILL_COLOR && !shape->fill && value <= 0xFFFFFF) /* 0xBBGGRR */
        shape->fill = SY_RGB | (sy_color)((value & 0xFF) << 16 | (value & 0xFF00) | value >> 16);
    else if (shape->property == SY_RTF_FILL_COLOR || (shape->property == SY_RTF_FILL_TYPE && value))
        shape->fill = SY_COLOR_OTHER;
    shape->unfilled |= shape->property == SY_RTF_FILLED && !value;
}
