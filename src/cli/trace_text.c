#include "cli/trace_text.h"

#include <string.h>

#include "cli/lists.h"

enum { SHOWN_APPEARANCES = 20, SHOWN_IN_A_LIST = 8 };

static void say_more(sy_page *page, uint32_t count, uint32_t shown) {
    if (count <= shown)
        return;
    sy_page_begin(page, 2, 2);
    sy_page_format(page, SY_STYLE_DIM, "and %u more (--all shows them)", count - shown);
    sy_page_end(page);
}

static void show_summary(sy_page *page, const sayso_trace *trace) {
    sy_page_begin(page, 0, 0);
    sy_page_format(page, SY_STYLE_PLAIN, "In %lld %s",
                   CLI_COUNTED(trace->articles, "article", "articles"));
    if (trace->stories != trace->articles)
        sy_page_format(page, SY_STYLE_PLAIN, " (%lld %s without copies)",
                       CLI_COUNTED(trace->stories, "story", "stories"));
    sy_page_string(page, SY_STYLE_PLAIN,
                   trace->origins[1] ? ", from " : ", and nobody vouches for it");
    if (trace->origins[0] != trace->origins[1])
        sy_page_format(page, SY_STYLE_BOLD, "%u to ", trace->origins[0]);
    if (trace->origins[1])
        sy_page_format(page, SY_STYLE_BOLD, "%lld independent %s",
                       CLI_COUNTED(trace->origins[1], "source", "sources"));
    sy_page_string(page, SY_STYLE_PLAIN, ".");
    if (trace->origins[0] != trace->origins[1])
        sy_page_string(page, SY_STYLE_PLAIN,
                       " The stories do not say which of their sources are the same.");
    if (trace->origins[1] && !trace->credited.count && !trace->confirmed.count &&
        !trace->link_count)
        sy_page_string(page, SY_STYLE_PLAIN, " No story credits anyone for it.");
    if (trace->more)
        sy_page_string(page, SY_STYLE_YELLOW,
                       " The claim is so common that only the closest matches were read.");
    sy_page_end(page);
}

static void show_appearance(sy_page *page, const sayso_appearance *appearance, bool with_place) {
    static const char *const attitudes[] = {NULL,    "passed on",  "supposed",
                                            "asked", "reacted to", "mocked"};
    const sayso_row *row = &appearance->row;
    if (with_place) {
        sy_page_begin(page, 2, 6);
        cli_show_place(page, row);
        sy_page_end(page);
    }
    sy_page_begin(page, 4, 6);
    if (row->statement == SAYSO_NONE)
        sy_page_string(page, SY_STYLE_DIM, "The writer");
    else
        cli_show_speaker(page, row);
    if (appearance->relation == SAYSO_RELATION_CONTRADICTION && row->stance != SAYSO_STANCE_DENIES)
        sy_page_string(page, SY_STYLE_RED, " · to the contrary");
    if (appearance->figure)
        sy_page_format(page, SY_STYLE_YELLOW, " · gives %s", appearance->figure);
    if (appearance->attitude)
        sy_page_format(page, SY_STYLE_YELLOW, " · only %s", attitudes[appearance->attitude]);
    sy_page_format(page, SY_STYLE_DIM, "%s · %lld:%u",
                   appearance->sure ? "" : " · not a sure match", (long long)row->article,
                   appearance->sentence);
    sy_page_end(page);
    /* What was said can be a scrap, such as "the allegations", so its sentences are shown. */
    sy_page_begin(page, 6, 6);
    sy_page_string(page, SY_STYLE_PLAIN, row->context);
    sy_page_end(page);
}

static void show_list(sy_page *page, const char *title, sayso_appearances list, uint32_t most) {
    if (list.count)
        cli_show_heading(page, title);
    for (uint32_t i = 0; i < list.count && i < most; i++)
        show_appearance(page, &list.items[i],
                        !i || list.items[i - 1].row.article != list.items[i].row.article);
    say_more(page, list.count, most);
}

static void show_first(sy_page *page, const sayso_trace *trace) {
    cli_show_heading(page, trace->first->row.date ? "Earliest"
                                                  : "Earliest: unknown, as no article has a date");
    show_appearance(page, trace->first, true);
    if (trace->undated && trace->first->row.date) {
        sy_page_begin(page, 2, 2);
        sy_page_format(page, SY_STYLE_YELLOW, "%lld %s of unknown date may be earlier.",
                       CLI_COUNTED(trace->undated, "article", "articles"));
        sy_page_end(page);
    }
}

static void show_voices(sy_page *page, const sayso_trace *trace, const char *title,
                        sayso_voices voices, uint32_t most) {
    if (voices.count)
        cli_show_heading(page, title);
    for (uint32_t i = 0; i < voices.count && i < most; i++) {
        const sayso_voice *voice = &voices.items[i];
        const sayso_row *row = &trace->appearances[voice->appearance].row;
        sy_page_begin(page, 2, 6);
        sy_page_string(page, SY_STYLE_PLAIN, voice->name);
        sy_page_string(page, SY_STYLE_MAGENTA,
                       voice->kind == SAYSO_KIND_ANONYMOUS ? " (anonymous)" : NULL);
        sy_page_string(page, SY_STYLE_DIM, " · ");
        if (voice->stories > 1)
            sy_page_format(page, SY_STYLE_DIM, "%u stories, first ", voice->stories);
        sy_page_format(page, SY_STYLE_DIM, "%s%s%s", row->date ? row->date : "date unknown",
                       row->outlet ? " in " : "", row->outlet ? row->outlet : "");
        sy_page_end(page);
    }
    say_more(page, voices.count, most);
}

static void show_links(sy_page *page, const sayso_trace *trace, uint32_t most) {
    if (trace->link_count)
        cli_show_heading(page, "Who cites whom");
    for (uint32_t i = 0; i < trace->link_count && i < most; i++) {
        const sayso_link *link = &trace->links[i];
        sy_page_begin(page, 2, 6);
        sy_page_format(page, SY_STYLE_PLAIN, "%s cites %s",
                       link->outlet ? link->outlet : "An unknown outlet", link->cites);
        if (link->articles > 1)
            sy_page_format(page, SY_STYLE_DIM, " · %u articles", link->articles);
        sy_page_end(page);
    }
    say_more(page, trace->link_count, most);
}

static void show_change(sy_page *page, sy_style style, const char *sign, const char *words) {
    if (!words)
        return;
    sy_page_begin(page, 4, 6);
    sy_page_format(page, style, "%s %s", sign, words);
    sy_page_end(page);
}

static void show_wordings(sy_page *page, const sayso_trace *trace, uint32_t most) {
    if (trace->wording_count < 2)
        return;
    cli_show_heading(page, "How the wording drifted");
    for (uint32_t i = 0; i < trace->wording_count && i < most; i++) {
        const sayso_wording *wording = &trace->wordings[i];
        const char *date = trace->appearances[wording->appearance].row.date;
        sy_page_begin(page, 2, 4);
        sy_page_string(page, SY_STYLE_CYAN, date ? date : "date unknown");
        sy_page_format(page, SY_STYLE_PLAIN, " %s", wording->text);
        if (wording->articles > 1)
            sy_page_format(page, SY_STYLE_DIM, " · %u articles", wording->articles);
        sy_page_end(page);
        if (wording->dropped && !strcmp(wording->dropped, trace->wordings[0].text))
            continue; /* a retelling, whose changes would only repeat both wordings */
        show_change(page, SY_STYLE_GREEN, "+", wording->added);
        show_change(page, SY_STYLE_RED, "−", wording->dropped);
    }
    say_more(page, trace->wording_count, most);
}

void cli_show_trace(sy_page *page, const sayso_trace *trace, bool all) {
    uint32_t most = all ? UINT32_MAX : SHOWN_IN_A_LIST;
    if (trace->first) {
        show_summary(page, trace);
        show_first(page, trace);
    }
    show_list(page, trace->first ? "Possibly earlier" : "Possibly this claim",
              trace->possibly_earlier, most);
    show_voices(page, trace, "Credited to", trace->credited, most);
    show_voices(page, trace, "Confirmed by", trace->confirmed, most);
    show_voices(page, trace, "Denied by", trace->denied, most);
    show_voices(page, trace, "No comment from", trace->declined, most);
    show_voices(page, trace, "Passed on by", trace->passed_on, most);
    show_voices(page, trace, "Supposed by", trace->supposed, most);
    show_voices(page, trace, "Asked about by", trace->asked, most);
    show_voices(page, trace, "Reactions from", trace->reacted, most);
    show_voices(page, trace, "Mocked by", trace->mocked, most);
    show_list(page, "With another figure", trace->other_figures, most);
    show_links(page, trace, most);
    show_wordings(page, trace, most);
    show_list(page, "Every appearance",
              (sayso_appearances){trace->appearances, trace->appearance_count},
              all ? UINT32_MAX : SHOWN_APPEARANCES);
    show_list(page, "Struck as not this claim", trace->struck, most);
}
