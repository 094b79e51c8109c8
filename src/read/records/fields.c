#include "read/records/fields.h"

#include "read/web/web.h"

enum { LONGEST_NAME = 40 };

/* In small letters without punctuation, the best first. */
static const struct {
    const char *name;
    const char *ranks[3]; /* usual, likely, possible */
} fields[SY_FIELD_COUNT] = {
    [SY_FIELD_TEXT] = {"text",
                       {"text|maintext|fulltext|bodytext|articletext|articlebody|storytext|"
                        "storybody|plaintext|textcontent|articlecontent|body|bodymain|content",
                        "article|story|contents|fullcontent|postcontent|newstext|rawtext|copy|"
                        "transcript",
                        "bodyhtml|bodyxhtml|bodyrichtext|bodynitf|contenthtml|articlehtml|"
                        "contentencoded|bodies|html"}},
    [SY_FIELD_ID] = {"id",
                     {"id|articleid|storyid|storiesid|docid|documentid", "guid|uuid|uri|identifier",
                      "postid|uid|accessionnumber|an"}},
    [SY_FIELD_TITLE] = {"title",
                        {"title|headline|headlinemain",
                         "articletitle|storytitle|posttitle|webtitle|headlines",
                         "heading|hed|titlerss|titlepage"}},
    [SY_FIELD_DATE] = {"date",
                       {"datepublished|datepublish|publicationdate|publishdate|publisheddate|"
                        "pubdate|publishedat|date|published",
                        "publishedon|publicationdatetime|webpublicationdate|articledate|postdate|"
                        "firstcreated|contentcreated|versioncreated",
                        "datetime|timestamp|createdat|created|datecreated"}},
    [SY_FIELD_OUTLET] = {"outlet",
                         {"outlet|publication|publicationname|publicationtitle|newspaper",
                          "sourcename|medianame|sitename|publisher|source",
                          "sourcedomain|domain|site|hostname|provider"}},
    [SY_FIELD_URL] = {"url",
                      {"url|link", "articleurl|weburl|canonicalurl|permalink|documenturl",
                       "sourceurl|href"}},
    [SY_FIELD_AUTHORS] = {"authors",
                          {"authors|author|byline", "by|bylines|authorname|authornames|creator",
                           "writer|reporter|journalist"}},
    [SY_FIELD_SECTION] = {
        "section", {"section|sectionname|articlesection", "category|desk|newsdesk", "categories"}}};

const char *sy_field_name(sy_field field) { return fields[field].name; }

static bool counts_in_name(char byte) { return sy_is_alphanumeric(byte) || (byte & 0x80); }

bool sy_field_same_name(sy_slice first, sy_slice second) {
    first = sy_slice_trim(first);
    second = sy_slice_trim(second);
    for (size_t i = 0, k = 0;; i++, k++) {
        while (i < first.size && !counts_in_name(first.data[i]))
            i++;
        while (k < second.size && !counts_in_name(second.data[k]))
            k++;
        if (i == first.size || k == second.size)
            return i == first.size && k == second.size;
        if (sy_ascii_lower(first.data[i]) != sy_ascii_lower(second.data[k]))
            return false;
    }
}

/* Where `word` stands among `choices`, in bytes, or -1. */
static int place_among(const char *word, size_t size, const char *choices) {
    for (const char *at = choices; (at = strstr(at, word)); at++)
        if ((at == choices || at[-1] == '|') && (!at[size] || at[size] == '|'))
            return (int)(at - choices);
    return -1;
}

sy_field_match sy_field_recognize(sy_slice name) {
    char word[LONGEST_NAME + 1];
    size_t size = 0;
    name = sy_slice_trim(name);
    for (size_t i = 0; name.size <= LONGEST_NAME && i < name.size; i++)
        if (counts_in_name(name.data[i]))
            word[size++] = sy_ascii_lower(name.data[i]);
    word[size] = '\0';
    for (int rank = 0; size && rank < 3; rank++) {
        for (int field = 0; field < SY_FIELD_COUNT; field++) {
            int place = place_among(word, size, fields[field].ranks[rank]);
            if (place >= 0)
                return (sy_field_match){(sy_field)field, (sy_rank)(SY_RANK_USUAL + rank),
                                        1 + rank * 1000 + place};
        }
    }
    return (sy_field_match){SY_FIELD_COUNT, SY_RANK_NONE, 0};
}

bool sy_field_is_null(sy_slice value) {
    value = sy_slice_trim(value);
    return !value.size || sy_slice_among(value, "none|null|nan|na|n/a|#n/a|<na>|\\N|[]");
}

/* ['Ana Ruiz', "Tom O'Vale"] */
static void add_listed_authors(sy_record *record, sy_slice list) {
    for (size_t at = 0; at < list.size; at++) {
        char quote = list.data[at];
        if (quote != '\'' && quote != '"')
            continue;
        size_t start = ++at;
        while (at < list.size && list.data[at] != quote)
            at++;
        sy_record_add_author(record, (sy_slice){list.data + start, at - start});
    }
}

void sy_field_set(sy_record *record, sy_field field, sy_slice value) {
    value = sy_slice_trim(value);
    if (field != SY_FIELD_AUTHORS)
        sy_record_set(record, field, value);
    else if (sy_slice_starts(value, "['") || sy_slice_starts(value, "[\""))
        add_listed_authors(record, value);
    else
        sy_record_add_byline(record, value);
}

void sy_field_tell_other_text(sy_input *input, uint64_t line, sy_slice chosen, sy_slice other) {
    int size = (int)SY_MIN(other.size, LONGEST_NAME);
    if (!input->other_text_told)
        sy_input_notice(input, SAYSO_NOTICE_LEFT_OUT, line,
                        "the text is read from \"%.*s\", and \"%.*s\" is left out; --field "
                        "text=NAME chooses",
                        (int)SY_MIN(chosen.size, LONGEST_NAME), chosen.data, size, other.data);
    input->other_text_told = true;
}

bool sy_field_is_html(sy_slice value) {
    value = sy_slice_trim(value);
    if (!sy_slice_starts(value, "<") && !sy_slice_ends(value, ">"))
        return false;
    return sy_slice_find(value, "</p>") || sy_slice_find(value, "</div>") ||
           sy_slice_find(value, "<p>");
}

sy_step sy_field_set_html(sy_input *input, sy_record *record, sy_slice html) {
    sayso_error error;
    if (sy_html_fragment_text(html, &record->text, &error))
        return sy_input_skip(input, error.status, record->line, "%s", error.message);
    return SY_STEP_ARTICLE;
}
