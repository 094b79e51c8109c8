/* The audit as charts. Each number carries the `measure`, `group` and `source` that give the
 * sentences behind it, which is how the application turns it into a link. */
#include <string.h>

#include "archive/audit/rates.h"
#include "base/arena.h"
#include "base/hand_over.h"
#include "report/html.h"

enum { UNFOLDED_GROUPS = 15, MOST_GROUPS = 500 };

/* In the order of sy_rates_of. */
static const char *const labels[][SAYSO_SECTORS] = {
    [SY_OF_KINDS] = {"Named people", "Organizations", "Documents", "Anonymous", "Vague groups",
                     "Unattributed"},
    [SY_OF_SECTORS] = {"Government", "Politics", "Justice", "Business", "Experts", "Advocacy",
                       "Media", "Culture", "The public", "None given"},
    [SY_OF_ANONYMITIES] = {"Granted", "Insiders", "Spokespeople", "Incidental"},
    [SY_OF_STANCES] = {"Asserts", "Confirms", "Denies", "Declines", "Not reached"},
    [SY_OF_STORIES] = {"rest on one source", "lead on anonymous sources",
                       "show that a reply was sought"}};

typedef struct {
    sy_buffer *out;
    const sayso_audit *audit;
    const sayso_audit_group *group; /* the one being written */
    sy_breakdown breakdown;
} chart;

static double ratio(int64_t part, int64_t whole) {
    return whole ? (double)part / (double)whole : 0;
}

static void add_measure(const chart *self, const char *measure) {
    sy_html(self->out, " data-measure='%s'", measure);
    if (self->group != &self->audit->whole)
        sy_html(self->out, " data-group='%s'", self->group->group);
}

static void open_figure(const chart *self, const char *measure) {
    sy_html(self->out, "<a class='figure'");
    add_measure(self, measure);
    sy_html(self->out, ">");
}

static void add_count(const chart *self, const char *measure, int64_t count) {
    open_figure(self, measure);
    sy_html(self->out, "%lld</a>", (long long)count);
}

static void add_percent(const chart *self, sy_rate rate) {
    double percent = 100 * ratio(rate.count, rate.whole);
    bool trace = rate.count && percent < 0.5;
    open_figure(self, rate.measure);
    sy_html(self->out, "%s%.0f%%</a>", trace ? "<" : "", trace ? 1 : percent);
}

static void add_interval(const chart *self, sy_rate rate) {
    sy_html(self->out, "<a class='interval' tabindex='-1'");
    add_measure(self, rate.measure);
    sy_html(self->out, ">%.0f–%.0f</a>", (double)sy_percent_below(rate.interval.low),
            (double)sy_percent_above(rate.interval.high));
}

static void add_tenths(const chart *self, double value) {
    int64_t tenths = (int64_t)(10 * value + 0.5);
    sy_html(self->out, "%lld.%u", (long long)(tenths / 10), (unsigned)(tenths % 10));
}

static void add_sources_per_story(const chart *self) {
    open_figure(self, "citations");
    add_tenths(self, ratio(self->group->citations, self->group->articles));
    sy_html(self->out, "</a><a class='interval' tabindex='-1'");
    add_measure(self, "citations");
    sy_html(self->out, ">");
    add_tenths(self, self->group->intervals.sources_per_story.low);
    sy_html(self->out, "–");
    add_tenths(self, self->group->intervals.sources_per_story.high);
    sy_html(self->out, "</a>");
}

static void add_bar(const chart *self, double length, sayso_interval whisker) {
    sy_html(self->out, "<svg class='bar' aria-hidden='true'>");
    sy_html_block(self->out, 0, length);
    if (whisker.high > whisker.low)
        sy_html(self->out, "<line class='whisker' x1='%.2f%%' x2='%.2f%%' y1='50%%' y2='50%%'/>",
                100 * whisker.low, 100 * whisker.high);
    sy_html(self->out, "</svg>");
}

static void add_choices(sy_buffer *out, const char *title, uint32_t bits, sy_breakdown breakdown) {
    if (!bits)
        return;
    sy_html(out, "<span>%s", title);
    for (int i = 1; i < SAYSO_SECTORS; i++)
        if (bits >> i & 1)
            sy_html(out, "%s %s", bits & ((1U << i) - 1) ? "," : "", labels[breakdown][i - 1]);
    sy_html(out, "</span>");
}

static void add_filters(sy_buffer *out, const sayso_query *query) {
    const char *const filters[][2] = {{"Outlet", query->outlet}, {"Section", query->section},
                                      {"By", query->author},     {"From", query->since},
                                      {"Until", query->until},   {"Article", query->id},
                                      {"Tag", query->tag}};
    for (size_t i = 0; i < SY_COUNT(filters); i++)
        if (filters[i][1] && *filters[i][1])
            sy_html(out, "<span>%s <bdi>%s</bdi></span>", filters[i][0], filters[i][1]);
    add_choices(out, "Sector:", query->sectors, SY_OF_SECTORS);
    add_choices(out, "Anonymity:", query->anonymities, SY_OF_ANONYMITIES);
}

static void add_heading(const chart *self, const sayso_query *query) {
    const sayso_audit_group *whole = self->group;
    sy_html(self->out, "<header><h1>Whom the stories rely on</h1>\n<p class='details'>");
    if (query)
        add_filters(self->out, query);
    sy_html(self->out, "<span>");
    add_count(self, "articles", whole->articles);
    sy_html(self->out, " %s</span><span>", whole->articles == 1 ? "story" : "stories");
    add_count(self, "statements", whole->statements);
    sy_html(self->out, " statement%s</span><span>", sy_html_plural(whole->statements));
    add_count(self, "sources", whole->sources);
    sy_html(self->out, " source%s</span><span>", sy_html_plural(whole->sources));
    if (whole->second_hand) {
        add_count(self, "second_hand", whole->second_hand);
        sy_html(self->out, " second-hand statement%s set aside</span><span>",
                sy_html_plural(whole->second_hand));
    }
    if (whole->unanalyzed) {
        add_count(self, "unanalyzed", whole->unanalyzed);
        sy_html(self->out, " not analysed</span><span>");
    }
    add_count(self, "copies", whole->copies);
    sy_html(self->out, " %s set aside</span></p></header>\n",
            whole->copies == 1 ? "copy" : "copies");
}

static void add_headline_figures(const chart *self) {
    sy_html(self->out, "<ul class='figures'><li><b>");
    add_sources_per_story(self);
    sy_html(self->out, "</b> sources a story</li>");
    sy_rates rates = sy_rates_of(self->group, SY_OF_STORIES);
    for (int i = 0; i < rates.count; i++) {
        sy_html(self->out, "<li><b>");
        add_percent(self, rates.items[i]);
        add_interval(self, rates.items[i]);
        sy_html(self->out, "</b> of stories %s</li>", labels[SY_OF_STORIES][i]);
    }
    sy_html(self->out, "</ul>\n<p class='aside'>Ranges and whiskers are 95%% intervals, by "
                       "bootstrap over stories.</p>\n");
}

static void add_part(const chart *self, const char *label, sy_rate rate) {
    sy_html(self->out, "<tr class='part %s'><th scope='row'>%s</th><td class='plot'>", rate.measure,
            label);
    add_bar(self, ratio(rate.count, rate.whole), rate.interval);
    sy_html(self->out, "</td><td>");
    add_percent(self, rate);
    sy_html(self->out, "</td><td>");
    add_interval(self, rate);
    sy_html(self->out, "</td><td>");
    add_count(self, rate.measure, rate.count);
    sy_html(self->out, "</td></tr>\n");
}

static void add_breakdown(const chart *self, const char *title, sy_breakdown breakdown) {
    sy_rates rates = sy_rates_of(self->group, breakdown);
    sy_html(self->out, "<h2>Statements by %s</h2>\n<table class='chart'>", title);
    for (int i = 0; i < rates.count; i++)
        add_part(self, labels[breakdown][i], rates.items[i]);
    sy_html(self->out, "</table>\n");
}

static void add_quoted_name(const chart *self, const sayso_quoted *quoted) {
    sy_html(self->out, "<a data-source='%.0f' dir='auto'>%s</a>", (double)quoted->source,
            quoted->name);
}

static void add_quoted_count(const chart *self, const sayso_quoted *quoted) {
    sy_html(self->out, "<a class='figure' data-source='%.0f'", (double)quoted->source);
    add_measure(self, "statements");
    sy_html(self->out, ">%lld</a>", (long long)quoted->statements);
}

static void add_most_quoted(const chart *self) {
    const sayso_audit_group *group = self->group;
    int64_t most = 0;
    for (uint32_t i = 0; i < group->most_quoted_count; i++)
        most = SY_MAX(most, group->most_quoted[i].statements);
    sy_html(self->out, "<h2>Most quoted, by statements</h2>\n<table class='chart'>");
    for (uint32_t i = 0; i < group->most_quoted_count; i++) {
        const sayso_quoted *quoted = &group->most_quoted[i];
        sy_html(self->out, "<tr class='part %s'><th scope='row'>", sayso_kind_name(quoted->kind));
        add_quoted_name(self, quoted);
        sy_html(self->out, "</th><td class='plot'>");
        add_bar(self, ratio(quoted->statements, most), (sayso_interval){0});
        sy_html(self->out, "</td><td>");
        add_quoted_count(self, quoted);
        sy_html(self->out, "</td></tr>\n");
    }
    sy_html(self->out, "</table>");
    if (!most)
        sy_html(self->out, "<p class='aside'>No named person or organization is quoted.</p>");
}

static bool is_period(sayso_grouping by) { return by == SAYSO_BY_MONTH || by == SAYSO_BY_QUARTER; }

/* "desk" for extra.desk. */
static const char *grouping_label(const sayso_audit *audit) {
    const char *dot = audit->grouping ? strchr(audit->grouping, '.') : NULL;
    return dot ? dot + 1 : sayso_grouping_name(audit->by);
}

static void add_group_name(const chart *self) {
    sayso_grouping by = self->audit->by;
    const char *name = self->group->group;
    bool period = is_period(by);
    sy_html(self->out, "<tr%s><th scope='row' dir='auto'>",
            self->group->too_small ? " data-small" : "");
    if (!name)
        sy_html(self->out, "<i>No %s</i>", period ? "date" : grouping_label(self->audit));
    else if (period)
        sy_html_period(self->out, name);
    else
        sy_html(self->out, "%s", name);
    sy_html(self->out, "%s</th>", self->group->too_small ? " *" : "");
}

static void add_group_rates(const chart *self) {
    const sayso_audit_group *group = self->group;
    sy_html(self->out, "<td>");
    add_count(self, "articles", group->articles);
    sy_html(self->out, "</td><td>");
    add_sources_per_story(self);
    sy_rates rates = sy_rates_of(group, SY_OF_STORIES);
    for (const sy_rate *rate = rates.items; rate < rates.items + rates.count; rate++) {
        sy_html(self->out, "</td><td class='rate'>");
        add_percent(self, *rate);
        add_bar(self, ratio(rate->count, rate->whole), rate->interval);
        add_interval(self, *rate);
    }
    sy_html(self->out, "</td><td class='names'>");
    for (uint32_t i = 0; i < group->most_quoted_count && i < 2; i++) {
        sy_html(self->out, i ? ", " : "");
        add_quoted_name(self, &group->most_quoted[i]);
        sy_html(self->out, "&nbsp;");
        add_quoted_count(self, &group->most_quoted[i]);
    }
    sy_html(self->out, "</td>");
}

static void add_group_shares(const chart *self) {
    sy_rates rates = sy_rates_of(self->group, self->breakdown);
    sy_html(self->out, "<td class='plot'><svg class='bar' aria-hidden='true'>");
    int64_t done = 0;
    for (const sy_rate *rate = rates.items; rate < rates.items + rates.count; rate++) {
        if (!rate->count)
            continue;
        sy_html(self->out, "<a class='part %s' tabindex='-1'", rate->measure);
        add_measure(self, rate->measure);
        sy_html(self->out, ">");
        sy_html_block(self->out, ratio(done, rate->whole), ratio(done + rate->count, rate->whole));
        sy_html(self->out, "</a>");
        done += rate->count;
    }
    sy_html(self->out, "</svg></td>");
    for (int i = 0; i < rates.count; i++) {
        sy_html(self->out, "<td>");
        add_percent(self, rates.items[i]);
        add_interval(self, rates.items[i]);
        sy_html(self->out, "</td>");
    }
}

static void add_rate_headings(const chart *self) {
    sy_html(self->out, "<th class='count'>Stories</th><th class='count'>Sources a story</th>"
                       "<th class='rate'>One source</th><th class='rate'>Anonymous lead</th>"
                       "<th class='rate'>Reply sought</th><th class='names'>Most quoted</th>");
}

static void add_share_headings(const chart *self) {
    sy_html(self->out, "<th class='plot'>Share of statements</th>");
    sy_rates rates = sy_rates_of(self->group, self->breakdown);
    for (int i = 0; i < rates.count; i++) {
        sy_html(self->out, "<th class='part %s'>", rates.items[i].measure);
        sy_html_swatch(self->out);
        sy_html(self->out, "%s</th>", labels[self->breakdown][i]);
    }
}

typedef struct {
    const char *title;
    sy_breakdown breakdown;
    void (*add_headings)(const chart *);
    void (*add_cells)(const chart *);
} comparison;

static void add_table(chart self, const comparison *columns, uint32_t first, uint32_t end) {
    self.breakdown = columns->breakdown;
    sy_html(self.out,
            "<div class='wide' tabindex='0' role='group' aria-label='%s'><table class='groups%s'>"
            "<thead><tr><th class='by'>%s</th>",
            columns->title, self.breakdown == SY_OF_SECTORS ? " sectors" : "",
            grouping_label(self.audit));
    columns->add_headings(&self);
    sy_html(self.out, "</tr></thead><tbody>\n");
    for (uint32_t i = first; i < end; i++) {
        self.group = &self.audit->groups[i];
        add_group_name(&self);
        columns->add_cells(&self);
        sy_html(self.out, "</tr>\n");
    }
    sy_html(self.out, "</tbody></table></div>");
}

/* A long tail of small groups is folded away. Periods are read as a series, so they all show. */
static void add_comparison(const chart *self, comparison columns) {
    const sayso_audit *audit = self->audit;
    uint32_t count = audit->group_count;
    uint32_t shown = is_period(audit->by) || count < 2 * UNFOLDED_GROUPS ? count : UNFOLDED_GROUPS;
    sy_html(self->out, "<section><h2>%s, by %s</h2>\n", columns.title, grouping_label(audit));
    add_table(*self, &columns, 0, shown);
    if (shown < count) {
        sy_html(self->out, "<details><summary>The smaller groups</summary>");
        add_table(*self, &columns, shown, SY_MIN(count, MOST_GROUPS));
        if (count > MOST_GROUPS)
            sy_html(self->out,
                    "<p class='aside'>Only the largest %u are drawn. The audit as CSV or JSON "
                    "has them all.</p>",
                    (unsigned)MOST_GROUPS);
        sy_html(self->out, "</details>");
    }
    bool small = false;
    for (uint32_t i = 0; i < count; i++)
        small |= audit->groups[i].too_small;
    if (small)
        sy_html(self->out, "<p class='aside'>* Too few stories to rank.</p>");
    sy_html(self->out, "</section>\n");
}

sayso_status sayso_audit_html(const sayso_audit *audit, const sayso_query *query, char **bytes,
                              size_t *size, sayso_error *error) {
    sy_buffer out = {0};
    chart self = {.out = &out, .audit = audit, .group = &audit->whole};
    sy_html_begin(&out, SY_REPORT_AUDIT, NULL);
    sy_html(&out, "<article class='audit'>\n");
    add_heading(&self, query);
    if (audit->whole.articles) {
        add_headline_figures(&self);
        sy_html(&out, "<div class='pair'>\n<section>");
        add_breakdown(&self, "kind of source", SY_OF_KINDS);
        add_breakdown(&self, "kind of anonymity", SY_OF_ANONYMITIES);
        add_breakdown(&self, "stance", SY_OF_STANCES);
        sy_html(&out, "</section>\n<section>");
        add_breakdown(&self, "sector", SY_OF_SECTORS);
        add_most_quoted(&self);
        sy_html(&out, "</section></div>\n");
    } else {
        sy_html(&out, "<p class='notice'>There are no stories to audit.</p>\n");
    }
    if (audit->group_count) {
        add_comparison(&self,
                       (comparison){"Stories", SY_OF_STORIES, add_rate_headings, add_group_rates});
        add_comparison(&self, (comparison){"Kinds of source", SY_OF_KINDS, add_share_headings,
                                           add_group_shares});
        if (audit->by != SAYSO_BY_SECTOR)
            add_comparison(&self, (comparison){"Sectors", SY_OF_SECTORS, add_share_headings,
                                               add_group_shares});
        if (audit->by != SAYSO_BY_ANONYMITY)
            add_comparison(&self, (comparison){"Kinds of anonymity", SY_OF_ANONYMITIES,
                                               add_share_headings, add_group_shares});
    }
    sy_html(&out, "</article>\n");
    sy_html_end(&out, SY_REPORT_AUDIT, NULL);
    return sy_buffer_hand_over(&out, bytes, size, error);
}
