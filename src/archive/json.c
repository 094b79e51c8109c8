/* The one JSON form of each answer, shared by the command line, the HTTP API and Python. */
#include "archive/json.h"

static void tally_json(sy_buffer *out, const sayso_tally *tally) {
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "name", tally->name);
    sy_json_add_index(out, "count", tally->count);
    sy_json_close_object(out);
}

void sy_row_members_json(sy_buffer *out, const sayso_row *row) {
    bool stated = row->statement != SAYSO_NONE;
    sy_json_add_string(out, "id", row->id);
    sy_json_add_string(out, "outlet", row->outlet);
    sy_json_add_string(out, "date", row->date);
    sy_json_add_string(out, "speaker", row->speaker);
    sy_json_add_string(out, "stance", stated ? sayso_stance_name(row->stance) : NULL);
    sy_json_add_string(out, "text", row->text);
    sy_json_add_string(out, "context", row->context);
    sy_json_add_reference(out, "source", row->source);
    sy_json_add_kind(out, row->kind);
    sy_json_add_string(out, "role", row->role);
    sy_json_add_string(out, "organization", row->organization);
    sy_json_add_string(out, "via", row->via);
    sy_json_add_string(out, "form", stated ? sayso_form_name(row->form) : NULL);
    sy_json_add_string(out, "mode", stated ? sayso_mode_name(row->mode) : NULL);
    sy_json_add_ratio(out, "confidence", row->confidence);
    sy_json_add_index(out, "article", row->article);
    sy_json_add_index(out, "statement", row->statement);
    sy_json_add_reference(out, "copy_of", row->copy_of);
    sy_json_add_string(out, "title", row->title);
    sy_json_add_string(out, "section", row->section);
    sy_json_add_string(out, "url", row->url);
    sy_json_add_string(out, "sector", sayso_sector_name(row->sector));
    sy_json_add_string(out, "anonymity", sayso_anonymity_name(row->anonymity));
    sy_json_add_index(out, "within", row->within);
    sy_json_add_strings(out, "co_speakers", row->co_speakers, row->co_speaker_count);
}

void sy_row_json(sy_buffer *out, const void *item) {
    sy_json_open_object(out, NULL);
    sy_row_members_json(out, item);
    sy_json_close_object(out);
}

void sy_rows_json(sy_buffer *out, const void *answer) {
    const sayso_rows *rows = answer;
    sy_json_open_object(out, NULL);
    SY_JSON_ARRAY(out, "rows", rows->rows, rows->row_count, sy_row_json);
    sy_json_add_bool(out, "more", rows->more);
    sy_json_add_index(out, "total", rows->total);
    sy_json_close_object(out);
}

void sy_entry_json(sy_buffer *out, const void *item) {
    const sayso_entry *entry = item;
    sy_json_open_object(out, NULL);
    sy_json_add_index(out, "article", entry->article);
    sy_json_add_reference(out, "copy_of", entry->copy_of);
    sy_json_add_index(out, "version", entry->version);
    sy_json_add_string(out, "id", entry->id);
    sy_json_add_string(out, "title", entry->title);
    sy_json_add_string(out, "outlet", entry->outlet);
    sy_json_add_string(out, "date", entry->date);
    sy_json_add_string(out, "section", entry->section);
    sy_json_add_string(out, "url", entry->url);
    sy_json_add_string(out, "file", entry->file);
    sy_json_add_string(out, "model", entry->model);
    sy_json_add_index(out, "statements", entry->statements);
    sy_json_add_string(out, "release", entry->release);
    sy_json_add_bool(out, "analyzed", entry->analyzed);
    sy_json_close_object(out);
}

void sy_entries_json(sy_buffer *out, const void *answer) {
    const sayso_entries *entries = answer;
    sy_json_open_object(out, NULL);
    SY_JSON_ARRAY(out, "articles", entries->articles, entries->article_count, sy_entry_json);
    sy_json_add_index(out, "total", entries->total);
    sy_json_close_object(out);
}

void sy_overview_json(sy_buffer *out, const void *answer) {
    const sayso_overview *overview = answer;
    sy_json_open_object(out, NULL);
    sy_json_add_index(out, "articles", overview->articles);
    sy_json_add_index(out, "statements", overview->statements);
    sy_json_add_index(out, "sources", overview->sources);
    sy_json_add_string(out, "first_date", overview->first_date);
    sy_json_add_string(out, "last_date", overview->last_date);
    SY_JSON_LIST(out, "outlets", overview->outlets, tally_json);
    SY_JSON_LIST(out, "sections", overview->sections, tally_json);
    SY_JSON_LIST(out, "models", overview->models, tally_json);
    SY_JSON_LIST(out, "tags", overview->tags, tally_json);
    SY_JSON_LIST(out, "columns", overview->columns, tally_json);
    sy_json_add_index(out, "outdated", overview->outdated);
    sy_json_close_object(out);
}

static void profile_members(sy_buffer *out, const sayso_profile *profile) {
    sy_json_add_index(out, "source", profile->source);
    sy_json_add_string(out, "name", profile->name);
    sy_json_add_kind(out, (int32_t)profile->kind);
    sy_json_add_string(out, "role", profile->role);
    sy_json_add_string(out, "organization", profile->organization);
    sy_json_add_strings(out, "tags", profile->tags, profile->tag_count);
    sy_json_add_index(out, "statements", profile->statements);
    sy_json_add_index(out, "articles", profile->articles);
    sy_json_add_string(out, "sector", sayso_sector_name(profile->sector));
}

void sy_profile_json(sy_buffer *out, const void *item) {
    sy_json_open_object(out, NULL);
    profile_members(out, item);
    sy_json_close_object(out);
}

void sy_profiles_json(sy_buffer *out, const void *answer) {
    const sayso_profiles *profiles = answer;
    sy_json_open_object(out, NULL);
    SY_JSON_ARRAY(out, "sources", profiles->sources, profiles->source_count, sy_profile_json);
    sy_json_add_index(out, "total", profiles->total);
    sy_json_close_object(out);
}

void sy_source_page_json(sy_buffer *out, const void *answer) {
    const sayso_source_page *page = answer;
    sy_json_open_object(out, NULL);
    profile_members(out, &page->profile);
    sy_json_add_string(out, "first_date", page->first_date);
    sy_json_add_string(out, "last_date", page->last_date);
    SY_JSON_LIST(out, "names", page->names, tally_json);
    SY_JSON_LIST(out, "roles", page->roles, tally_json);
    SY_JSON_LIST(out, "organizations", page->organizations, tally_json);
    SY_JSON_LIST(out, "outlets", page->outlets, tally_json);
    SY_JSON_LIST(out, "months", page->months, tally_json);
    sy_json_close_object(out);
}

void sy_correction_json(sy_buffer *out, const void *item) {
    const sayso_correction *correction = item;
    sy_json_open_object(out, NULL);
    sy_json_add_index(out, "correction", correction->correction);
    sy_json_add_string(out, "action", sayso_action_name(correction->action));
    sy_json_add_reference(out, "source", correction->source);
    sy_json_add_reference(out, "target", correction->target);
    sy_json_add_string(out, "text", correction->text);
    sy_json_open_array(out, "articles");
    for (uint32_t i = 0; i < correction->article_count; i++)
        sy_json_add_index(out, NULL, correction->articles[i]);
    sy_json_close_array(out);
    sy_json_add_string(out, "summary", correction->summary);
    sy_json_add_string(out, "time", correction->time);
    sy_json_add_bool(out, "undone", correction->undone);
    sy_json_close_object(out);
}

void sy_corrections_json(sy_buffer *out, const void *answer) {
    const sayso_corrections *list = answer;
    sy_json_open_object(out, NULL);
    SY_JSON_ARRAY(out, "corrections", list->corrections, list->correction_count,
                  sy_correction_json);
    sy_json_close_object(out);
}
