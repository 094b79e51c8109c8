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

static void appearances(sy_buffer *out, const char *name, sayso_appearances list) {
    SY_JSON_ARRAY(out, name, list.items, list.count, appearance_json);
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

static void voices(sy_buffer *out, const char *name, sayso_voices list) {
    SY_JSON_ARRAY(out, name, list.items, list.count, voice_json);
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
    voices(out, "credited", trace->credited);
    voices(out, "confirmed", trace->confirmed);
    voices(out, "denied", trace->denied);
    voices(out, "declined", trace->declined);
    voices(out, "passed_on", trace->passed_on);
    voices(out, "supposed", trace->supposed);
    voices(out, "asked", trace->asked);
    voices(out, "reacted", trace->reacted);
    voices(out, "mocked", trace->mocked);
    SY_JSON_ARRAY(out, "links", trace->links, trace->link_count, link_json);
    SY_JSON_ARRAY(out, "wordings", trace->wordings, trace->wording_count, wording_json);
    SY_JSON_ARRAY(out, "appearances", trace->appearances, trace->appearance_count, appearance_json);
    appearances(out, "possibly_earlier", trace->possibly_earlier);
    appearances(out, "other_figures", trace->other_figures);
    appearances(out, "struck", trace->struck);
    sy_json_add_bool(out, "more", trace->more);
    sy_json_close_object(out);
}
