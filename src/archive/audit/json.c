/* The JSON form of an audit. */
#include "archive/json.h"
#include "archive/audit/rates.h"

static void quoted_json(sy_buffer *out, const sayso_quoted *quoted) {
    sy_json_open_object(out, NULL);
    sy_json_add_index(out, "source", quoted->source);
    sy_json_add_string(out, "name", quoted->name);
    sy_json_add_kind(out, (int32_t)quoted->kind);
    sy_json_add_index(out, "statements", quoted->statements);
    sy_json_add_index(out, "articles", quoted->articles);
    sy_json_close_object(out);
}

static void add_counts(sy_buffer *out, const char *key, sy_rates rates) {
    sy_json_open_object(out, key);
    for (int i = 0; i < rates.count; i++)
        sy_json_add_integer(out, rates.items[i].measure, rates.items[i].count);
    sy_json_close_object(out);
}

static void add_interval(sy_buffer *out, const char *key, sayso_interval interval) {
    sy_json_open_array(out, key);
    sy_json_add_ratio(out, NULL, interval.low);
    sy_json_add_ratio(out, NULL, interval.high);
    sy_json_close_array(out);
}

static void add_shares(sy_buffer *out, const sayso_audit_group *group, bool as_intervals) {
    static const char *const keys[] = {"shares", "sector_shares", "anonymity_shares",
                                       "stance_shares"};
    for (sy_breakdown breakdown = 0; breakdown < SY_OF_STORIES; breakdown++) {
        sy_rates rates = sy_rates_of(group, breakdown);
        sy_json_open_object(out, keys[breakdown]);
        for (const sy_rate *rate = rates.items; rate < rates.items + rates.count; rate++)
            if (as_intervals)
                add_interval(out, rate->measure, rate->interval);
            else
                sy_json_add_ratio(out, rate->measure, sy_ratio(rate->count, rate->whole));
        sy_json_close_object(out);
    }
}

static void add_intervals(sy_buffer *out, const sayso_audit_group *group) {
    const sayso_intervals *intervals = &group->intervals;
    sy_json_open_object(out, "intervals");
    add_interval(out, "sources_per_story", intervals->sources_per_story);
    add_shares(out, group, true);
    add_interval(out, "single_source_rate", intervals->single_source);
    add_interval(out, "anonymous_lead_rate", intervals->anonymous_lead);
    add_interval(out, "replies_sought_rate", intervals->replies_sought);
    sy_json_close_object(out);
}

static void group_members(sy_buffer *out, const sayso_audit_group *group) {
    sy_json_add_string(out, "group", group->group);
    sy_json_add_index(out, "articles", group->articles);
    sy_json_add_index(out, "copies", group->copies);
    sy_json_add_index(out, "statements", group->statements);
    sy_json_add_index(out, "sources", group->sources);
    sy_json_add_index(out, "citations", group->citations);
    sy_json_add_ratio(out, "sources_per_story", sy_ratio(group->citations, group->articles));
    sy_json_open_object(out, "kinds");
    for (int i = 0; i < SAYSO_KINDS; i++)
        sy_json_add_index(out, sayso_kind_name((sayso_kind)i), group->kinds[i]);
    sy_json_close_object(out);
    sy_json_add_index(out, "unattributed", group->unattributed);
    add_counts(out, "sectors", sy_rates_of(group, SY_OF_SECTORS));
    add_counts(out, "anonymities", sy_rates_of(group, SY_OF_ANONYMITIES));
    add_shares(out, group, false);
    add_counts(out, "stances", sy_rates_of(group, SY_OF_STANCES));
    sy_json_add_index(out, "single_source", group->single_source);
    sy_json_add_ratio(out, "single_source_rate", sy_ratio(group->single_source, group->articles));
    sy_json_add_index(out, "anonymous_lead", group->anonymous_lead);
    sy_json_add_ratio(out, "anonymous_lead_rate", sy_ratio(group->anonymous_lead, group->articles));
    sy_json_add_index(out, "replies_sought", group->replies_sought);
    sy_json_add_ratio(out, "replies_sought_rate", sy_ratio(group->replies_sought, group->articles));
    SY_JSON_ARRAY(out, "most_quoted", group->most_quoted, group->most_quoted_count, quoted_json);
    sy_json_add_index(out, "second_hand", group->second_hand);
    sy_json_add_index(out, "unanalyzed", group->unanalyzed);
    sy_json_add_bool(out, "too_small", group->too_small);
    add_intervals(out, group);
}

void sy_audit_line_json(sy_buffer *out, const sayso_audit_group *group, const char *grouping) {
    sy_json_open_object(out, NULL);
    if (grouping)
        sy_json_add_string(out, grouping, group->group);
    group_members(out, group);
    sy_json_close_object(out);
}

static void group_json(sy_buffer *out, const sayso_audit_group *group) {
    sy_audit_line_json(out, group, NULL);
}

void sy_audit_json(sy_buffer *out, const void *answer) {
    const sayso_audit *audit = answer;
    sy_json_open_object(out, NULL);
    sy_json_add_string(out, "by", audit->grouping);
    sy_json_open_object(out, "whole");
    group_members(out, &audit->whole);
    sy_json_close_object(out);
    SY_JSON_ARRAY(out, "groups", audit->groups, audit->group_count, group_json);
    sy_json_close_object(out);
}
