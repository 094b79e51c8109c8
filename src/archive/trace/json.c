/* The JSON form of a trace. */
#include "archive/json.h"

static void add_appearance(sy_buffer *out, const char *key, const sayso_appearance *appearance) {
    sy_json_open_object(out, key);
    sy_row_members_json(out, &appearance->row);
    sy_json_add_string(out, "relation", sayso_relation_name(appearance->relation));
    sy_json_add_ratio(out, "similarity", appearance->similarity);
    sy_json_add_string(out, "cites", appearance->cites);
    sy_json_add_index(out, "wording", appearance->wording);
    sy_json_add_string(out, "attitude", sayso_attitude_name(appearance->attitude));
    sy_json_add_bool(out, "sure", appearance->sure);
    sy_json_add_index(out, "sentence", appearance->sentence);
    sy_json_add_string(out, "figure", appearance->figure);
    sy_json_close_object(out);
}

static void appearance_json(sy_buffer *out, const sayso_appearance *appearance) {
    add_appearance(out, NULL, appearance);
}

static void voice_json(sy_buffer *out, const sayso_voice *voice) {
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "name", voice->name);
    sy_json_add_reference(out, "source", voice->source);
    sy_json_add_kind(out, voice->kind);
    sy_json_add_index(out, "appearance", voice->appearance);
    sy_json_add_index(out, "stories", voice->stories);
    sy_json_close_object(out);
}

static void link_json(sy_buffer *out, const sayso_link *link) {
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "outlet", link->outlet);
    sy_json_add_string(out, "cites", link->cites);
    sy_json_add_index(out, "articles", link->articles);
    sy_json_close_object(out);
}

static void wording_json(sy_buffer *out, const sayso_wording *wording) {
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "text", wording->text);
    sy_json_add_string(out, "added", wording->added);
    sy_json_add_string(out, "dropped", wording->dropped);
    sy_json_add_index(out, "appearance", wording->appearance);
    sy_json_add_index(out, "articles", wording->articles);
    sy_json_close_object(out);
}

void sy_trace_json(sy_buffer *out, const void *answer) {
    const sayso_trace *trace = answer;
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "claim", trace->claim);
    if (trace->first)
        add_appearance(out, "first", trace->first);
    else
        sy_json_add_null(out, "first");
    sy_json_open_array(out, "origins");
    sy_json_add_integer(out, NULL, trace->origins[0]);
    sy_json_add_integer(out, NULL, trace->origins[1]);
    sy_json_close_array(out);
    sy_json_add_index(out, "articles", trace->articles);
    sy_json_add_index(out, "stories", trace->stories);
    sy_json_add_index(out, "undated", trace->undated);
    const struct {
        const char *key;
        sayso_voices list;
    } voices[] = {{"credited", trace->credited},   {"confirmed", trace->confirmed},
                  {"denied", trace->denied},       {"declined", trace->declined},
                  {"passed_on", trace->passed_on}, {"supposed", trace->supposed},
                  {"asked", trace->asked},         {"reacted", trace->reacted},
                  {"mocked", trace->mocked}};
    for (size_t i = 0; i < SY_COUNT(voices); i++)
        SY_JSON_LIST(out, voices[i].key, voices[i].list, voice_json);
    SY_JSON_ARRAY(out, "links", trace->links, trace->link_count, link_json);
    SY_JSON_ARRAY(out, "wordings", trace->wordings, trace->wording_count, wording_json);
    SY_JSON_ARRAY(out, "appearances", trace->appearances, trace->appearance_count, appearance_json);
    SY_JSON_LIST(out, "possibly_earlier", trace->possibly_earlier, appearance_json);
    SY_JSON_LIST(out, "other_figures", trace->other_figures, appearance_json);
    SY_JSON_LIST(out, "struck", trace->struck, appearance_json);
    sy_json_add_bool(out, "more", trace->more);
    sy_json_close_object(out);
}
