#include "read/drafts/styles.h"

#include "base/hash.h"
#include "read/common/raised.h"

enum { LONGEST_CHAIN = 32 };

uint64_t sy_style_key(const char *family, const char *id) {
    if (!id)
        return 0;
    return sy_hash_join(sy_hash_bytes(SY_HASH_START, family, strlen(family)),
                        sy_hash_bytes(SY_HASH_START, id, strlen(id))) |
           1;
}

sy_role sy_style_role(const char *name) {
    sy_slice text = sy_slice_of(name);
    if (sy_slice_among(text, "Title|Headline|Heading 1|Heading1|Heading_20_1"))
        return SY_ROLE_HEADLINE;
    if (sy_slice_among(text, "Author|Byline"))
        return SY_ROLE_AUTHOR;
    return sy_slice_is(text, "Date") ? SY_ROLE_DATE : SY_ROLE_BODY;
}

void sy_styles_add(sy_styles *styles, uint64_t key, sy_style style) {
    styles->too_many |= styles->list.count == SY_MAX_STYLES;
    if (key && !styles->too_many && SY_PUSH(&styles->arena, styles->list, style))
        sy_map_put(&styles->arena, &styles->indices, key, (int32_t)styles->list.count - 1);
}

sy_style sy_style_over(sy_style style, sy_style base) {
    return (sy_style){style.role ? style.role : base.role,
                      style.font ? style.font : base.font,
                      style.script ? style.script : base.script,
                      style.hidden ? style.hidden : base.hidden,
                      style.struck ? style.struck : base.struck,
                      style.bold ? style.bold : base.bold,
                      style.behind_story ? style.behind_story : base.behind_story,
                      style.dark_parts | base.dark_parts,
                      sy_colors_over(style.colors, base.colors),
                      style.font_size ? style.font_size : base.font_size,
                      base.parent};
}

sy_style sy_style_within(sy_style style, sy_style outer) {
    style.hidden = SY_MAX(style.hidden, outer.hidden);
    style.struck = SY_MAX(style.struck, outer.struck);
    return sy_style_over(style, outer);
}

sy_style sy_styles_resolve(const sy_styles *styles, uint64_t key) {
    sy_style style = {.parent = key};
    for (int i = 0; i < LONGEST_CHAIN && style.parent; i++) {
        int32_t index = sy_map_get(&styles->indices, style.parent, SAYSO_NONE);
        if (index == SAYSO_NONE)
            break;
        style = sy_style_over(style, styles->list.items[index]);
    }
    return style;
}

sy_step sy_styles_check(const sy_styles *styles, sy_input *input) {
    if (styles->too_many)
        return sy_input_fail(input, SAYSO_ERROR_LIMIT, 0,
                             "the document has more styles than the limit of %d", SY_MAX_STYLES);
    return styles->arena.failed ? sy_input_out_of_memory(input) : SY_STEP_ARTICLE;
}

sy_slice sy_style_render(sy_style style, sy_slice text, sy_buffer *shown) {
    char last = shown->size ? shown->data[shown->size - 1] : ' ';
    sy_buffer symbols = {0};
    if (style.font > SY_FONT_TEXT)
        sy_add_font_signs(&symbols, style.font, text);
    text = symbols.size ? sy_slice_of_buffer(&symbols) : text;
    sy_buffer_truncate(shown, 0);
    sy_buffer_add_byte(shown, last);
    if (style.script > SY_SCRIPT_LEVEL)
        sy_add_raised(shown, text, style.script == SY_SCRIPT_LOWERED);
    else
        sy_buffer_add(shown, text.data, text.size);
    shown->failed |= symbols.failed;
    sy_buffer_free(&symbols);
    return sy_slice_from(sy_slice_of_buffer(shown), shown->size > 0);
}

bool sy_prose_shows(const sy_prose *prose, sy_style style, sy_slice text, bool in_box) {
    bool on_art = in_box ? prose->art_under_boxes : prose->art_under_story;
    sy_colors page = {.shading = on_art ? SY_COLOR_OTHER : prose->paper};
    /* A space of any colour still parts two words. */
    return style.hidden != SY_ON && style.struck != SY_ON &&
           !(sy_colors_blend(sy_colors_over(style.colors, page)) && sy_slice_trim(text).size);
}

sy_slice sy_prose_add_run(sy_prose *prose, sy_style style, sy_slice text, bool in_box) {
    text = sy_style_render(style, text, &prose->scratch);
    bool worded = sy_slice_trim(text).size;
    if (in_box) {
        /* A dark shape that has words of its own is no backdrop for others. */
        if (worded && sy_color_is_dark(style.colors.shading))
            prose->art_under_story = prose->art_under_boxes = 0;
        sy_prose_add_box(prose, text);
        return text;
    }
    sy_look *look = &prose->look;
    if (worded) {
        look->bold = style.bold == SY_ON && (look->bold || !prose->in_paragraph);
        look->font_size =
            prose->in_paragraph ? SY_MIN(look->font_size, style.font_size) : style.font_size;
    }
    sy_prose_add(prose, text);
    return text;
}
