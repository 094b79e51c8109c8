/* The audit as charts. Each number carries the `measure`, `group` and `source` that give the
 * sentences behind it, which is how the application turns it into a link. */
#include "base/arena.h"
#include "report/html.h"

enum { SHARES = SAYSO_KINDS + 1, UNFOLDED_GROUPS = 15, MOST_GROUPS = 500 };

static const char *const share_labels[SHARES] = {"Named people", "Organizations", "Documents",
                                                 "Anonymous",    "Vague groups",  "Unattributed"};
static const char *const stance_labels[SAYSO_STANCES] = {"Asserts", "Confirms", "Denies",
                                                         "Declines", "Not reached"};

typedef struct {
    sy_buffer *out;
    const sayso_audit *audit;
    const sayso_audit_group *group; /* the one being written */
} chart;

static const char *share_measure(int share) {
    return share < SAYSO_KINDS ? sayso_kind_name(share) : "unattributed";
}

static int64_t share_count(const sayso_audit_group *group, int share) {
    return share < SAYSO_KINDS ? group->kinds[share] : group->unattributed;
}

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

static void add_rate(const chart *self, const char *measure, int64_t part, int64_t whole) {
    double percent = 100 * ratio(part, whole);
    bool trace = part && percent < 0.5;
    open_figure(self, measure);
    sy_html(self->out, "%s%.0f%%</a>", trace ? "<" : "", trace ? 1 : percent);
}

static void add_sources_per_story(const chart *self) {
    int64_t tenths = (int64_t)(10 * ratio(self->group->citations, self->group->articles) + 0.5);
    open_figure(self, "citations");
    sy_html(self->out, "%lld.%u</a>", (long long)(tenths / 10), (unsigned)(tenths % 10));
}

static void add_bar(const chart *self, double length) {
    sy_html(self->out, "<svg class='bar' aria-hidden='true'>");
    sy_html_block(self->out, 0, length);
    sy_html(self->out, "</svg>");
}

static void add_filters(sy_buffer *out, const sayso_query *query) {
    const char *const filters[][2] = {{"Outlet", query->outlet}, {"Section", query->section},
                                      {"By", query->author},     {"From", query->since},
                                      {"Until", query->until},   {"Article", query->id},
                                      {"Tag", query->tag}};
    for (size_t i = 0; i < SY_COUNT(filters); i++)
        if (filters[i][1] && *filters[i][1])
            sy_html(out, "<span>%s <bdi>%s</bdi></span>", filters[i][0], filters[i][1]);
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
    add_count(self, "copies", whole->copies);
    sy_html(self->out, " %s set aside</span></p></header>\n",
            whole->copies == 1 ? "copy" : "copies");
}

typedef struct {
    const char *measure, *label;
    int64_t count;
} story_rate;

enum { RATES = 3 };

static story_rate rate_at(const sayso_audit_group *group, int index) {
    return (story_rate[RATES]){
        {"single_source", "rest on one source", group->single_source},
        {"anonymous_lead", "lead on anonymous sources", group->anonymous_lead},
        {"replies_sought", "show that a reply was sought", group->replies_sought}}[index];
}

static void add_headline_figures(const chart *self) {
    sy_html(self->out, "<ul class='figures'><li><b>");
    add_sources_per_story(self);
    sy_html(self->out, "</b> sources a story</li>");
    for (int i = 0; i < RATES; i++) {
        story_rate rate = rate_at(self->group, i);
        sy_html(self->out, "<li><b>");
        add_rate(self, rate.measure, rate.count, self->group->articles);
        sy_html(self->out, "</b> of stories %s</li>", rate.label);
    }
    sy_html(self->out, "</ul>\n");
}

static void add_part(const chart *self, const char *label, const char *measure, int64_t count) {
    sy_html(self->out, "<tr class='part %s'><th scope='row'>%s</th><td class='plot'>", measure,
            label);
    add_bar(self, ratio(count, self->group->statements));
    sy_html(self->out, "</td><td>");
    add_rate(self, measure, count, self->group->statements);
    sy_html(self->out, "</td><td>");
    add_count(self, measure, count);
    sy_html(self->out, "</td></tr>\n");
}

static void add_parts(const chart *self) {
    sy_html(self->out, "<section><h2>Statements by kind of source</h2>\n<table class='chart'>");
    for (int i = 0; i < SHARES; i++)
        add_part(self, share_labels[i], share_measure(i), share_count(self->group, i));
    sy_html(self->out, "</table>\n<h2>Statements by stance</h2>\n<table class='chart'>");
    for (int i = 0; i < SAYSO_STANCES; i++)
        add_part(self, stance_labels[i], sayso_stance_name(i), self->group->stances[i]);
    sy_html(self->out, "</table></section>\n");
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
    sy_html(self->out, "<section><h2>Most quoted, by statements</h2>\n<table class='chart'>");
    for (uint32_t i = 0; i < group->most_quoted_count; i++) {
        const sayso_quoted *quoted = &group->most_quoted[i];
        sy_html(self->out, "<tr class='part %s'><th scope='row'>", sayso_kind_name(quoted->kind));
        add_quoted_name(self, quoted);
        sy_html(self->out, "</th><td class='plot'>");
        add_bar(self, ratio(quoted->statements, most));
        sy_html(self->out, "</td><td>");
        add_quoted_count(self, quoted);
        sy_html(self->out, "</td></tr>\n");
    }
    sy_html(self->out, "</table>");
    if (!most)
        sy_html(self->out, "<p class='aside'>No named person or organization is quoted.</p>");
    sy_html(self->out, "</section>\n");
}

static bool is_period(sayso_grouping by) { return by == SAYSO_BY_MONTH || by == SAYSO_BY_QUARTER; }

static void add_group_name(const chart *self) {
    sayso_grouping by = self->audit->by;
    const char *name = self->group->group;
    bool period = is_period(by);
    sy_html(self->out, "<tr><th scope='row' dir='auto'>");
    if (!name)
        sy_html(self->out, "<i>No %s</i>", period ? "date" : sayso_grouping_name(by));
    else if (period)
        sy_html_period(self->out, name);
    else
        sy_html(self->out, "%s", name);
    sy_html(self->out, "</th>");
}

static void add_group_rates(const chart *self) {
    const sayso_audit_group *group = self->group;
    sy_html(self->out, "<td>");
    add_count(self, "articles", group->articles);
    sy_html(self->out, "</td><td>");
    add_sources_per_story(self);
    for (int i = 0; i < RATES; i++) {
        story_rate rate = rate_at(group, i);
        sy_html(self->out, "</td><td class='rate'>");
        add_rate(self, rate.measure, rate.count, group->articles);
        add_bar(self, ratio(rate.count, group->articles));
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
    const sayso_audit_group *group = self->group;
    sy_html(self->out, "<td class='plot'><svg class='bar' aria-hidden='true'>");
    int64_t done = 0;
    for (int i = 0; i < SHARES; i++) {
        int64_t count = share_count(group, i);
        if (!count)
            continue;
        sy_html(self->out, "<a class='part %s' tabindex='-1'", share_measure(i));
        add_measure(self, share_measure(i));
        sy_html(self->out, ">");
        sy_html_block(self->out, ratio(done, group->statements),
                      ratio(done + count, group->statements));
        sy_html(self->out, "</a>");
        done += count;
    }
    sy_html(self->out, "</svg></td>");
    for (int i = 0; i < SHARES; i++) {
        sy_html(self->out, "<td>");
        add_rate(self, share_measure(i), share_count(group, i), group->statements);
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
    for (int i = 0; i < SHARES; i++) {
        sy_html(self->out, "<th class='part %s'>", share_measure(i));
        sy_html_swatch(self->out);
        sy_html(self->out, "%s</th>", share_labels[i]);
    }
}

typedef struct {
    const char *title;
    void (*add_headings)(const chart *);
    void (*add_cells)(const chart *);
} comparison;

static void add_table(chart self, const comparison *columns, uint32_t first, uint32_t end) {
    sy_html(self.out,
            "<div class='wide' tabindex='0' role='group' aria-label='%s'><table class='groups'>"
            "<thead><tr><th class='by'>%s</th>",
            columns->title, sayso_grouping_name(self.audit->by));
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
    sy_html(self->out, "<section><h2>%s, by %s</h2>\n", columns.title,
            sayso_grouping_name(audit->by));
    add_table(*self, &columns, 0, shown);
    if (shown < count) {
        sy_html(self->out, "<details><summary>The smaller %ss</summary>",
                sayso_grouping_name(audit->by));
        add_table(*self, &columns, shown, SY_MIN(count, MOST_GROUPS));
        if (count > MOST_GROUPS)
            sy_html(self->out,
                    "<p class='aside'>Only the largest %u are drawn. The audit as CSV or JSON "
                    "has them all.</p>",
                    (unsigned)MOST_GROUPS);
        sy_html(self->out, "</details>");
    }
    sy_html(self->out, "</section>\n");
}

sayso_status sayso_audit_html(const sayso_audit *audit, const sayso_query *query, char **bytes,
                              size_t *size, sayso_error *error) {
    sy_buffer out = {0};
    chart self = {&out, audit, &audit->whole};
    sy_html_begin(&out, SY_REPORT_AUDIT, NULL);
    sy_html(&out, "<article class='audit'>\n");
    add_heading(&self, query);
    if (audit->whole.articles) {
        add_headline_figures(&self);
        sy_html(&out, "<div class='pair'>\n");
        add_parts(&self);
        add_most_quoted(&self);
        sy_html(&out, "</div>\n");
    } else {
        sy_html(&out, "<p class='notice'>There are no stories to audit.</p>\n");
    }
    if (audit->group_count) {
        add_comparison(&self, (comparison){"Stories", add_rate_headings, add_group_rates});
        add_comparison(&self,
                       (comparison){"Kinds of source", add_share_headings, add_group_shares});
    }
    sy_html(&out, "</article>\n");
    sy_html_end(&out, SY_REPORT_AUDIT, NULL);
    return sy_html_release(&out, bytes, size, error);
}
