/* Finds the draft's quotations, and whose each is. */
#include "transcripts/quotes.h"

#include "analyze/document.h"
#include "match/lemmas.h"

/* Fewer words than this, with no speaker, are a term or a nickname. */
enum { FEWEST_UNATTRIBUTED = 4, LONGEST_ATTRIBUTION = 40 };

/* The first quotation that opens at or after a byte. */
static uint32_t first_quotation_from(const sy_text *text, uint32_t offset) {
    uint32_t low = 0, high = text->quotations.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (text->tokens.items[text->quotations.items[middle].range.token_start].byte_end < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Each quotation's statement is the innermost that holds its opening. */
static int32_t *find_statements(sy_comparison *c) {
    const sy_text *text = &c->text;
    int32_t *statements = SY_NEW(c->arena, int32_t, text->quotations.count);
    for (uint32_t i = 0; statements && i < text->quotations.count; i++)
        statements[i] = SAYSO_NONE;
    for (uint32_t i = 0; statements && i < c->result->statement_count; i++) {
        const sayso_statement *statement = &c->result->statements[i];
        uint32_t cue = statement->cue.count ? statement->cue.items[0].byte_start : UINT32_MAX;
        for (uint32_t k = 0; k < statement->content.count; k++) {
            sayso_span content = statement->content.items[k];
            for (uint32_t at = first_quotation_from(text, content.byte_start);
                 at < text->quotations.count; at++) {
                sayso_span span = sy_range_span(text, text->quotations.items[at].range);
                if (span.byte_start >= content.byte_end)
                    break;
                if (cue < span.byte_start || cue >= span.byte_end)
                    statements[at] = (int32_t)i;
            }
        }
    }
    return statements;
}

/* For each statement, whether an unnamed party has a part in it or in one that holds it. */
static bool *find_unnamed(sy_comparison *c) {
    const sayso_source *sources = c->result->sources;
    bool *unnamed = SY_NEW(c->arena, bool, c->result->statement_count);
    for (uint32_t i = 0; unnamed && i < c->result->statement_count; i++) {
        const sayso_statement *statement = &c->result->statements[i];
        unnamed[i] = statement->speaker == SAYSO_NONE ||
                     !sy_is_named(&sources[statement->speaker]) ||
                     (statement->via != SAYSO_NONE && !sy_is_named(&sources[statement->via])) ||
                     (statement->within != SAYSO_NONE && unnamed[statement->within]);
        for (uint32_t k = 0; k < statement->co_speaker_count; k++)
            unnamed[i] |= !sy_is_named(&sources[statement->co_speakers[k]]);
    }
    return unnamed;
}

/* Reads the writer's own words in the sentences where the quotation starts and ends. */
static void read_attribution(const sy_comparison *c, sy_range range, sy_quote *quote) {
    const sy_token *tokens = c->text.tokens.items;
    const sy_tree *tree = &sy_document_of(c->result)->tree;
    uint32_t start = c->text.sentences.items[tokens[range.token_start].sentence].token_start;
    uint32_t end = c->text.sentences.items[tokens[range.token_end - 1].sentence].token_end;
    start = SY_MAX(start, range.token_start - SY_MIN(range.token_start, LONGEST_ATTRIBUTION));
    for (uint32_t at = start; at < SY_MIN(end, range.token_end + LONGEST_ATTRIBUTION); at++) {
        quote->negated |=
            at < range.token_start && sy_lookup(SY_LEX_NEGATIVE_WORDS, tokens[at].word) >= 0;
        quote->written |=
            !tokens[at].quote_depth && sy_lookup_inflected(SY_LEX_WRITTEN_SIGNS, tree, at).length;
    }
}

static bool is_by_name(const sy_comparison *c, const sayso_statement *statement) {
    const char *name =
        statement->speaker == SAYSO_NONE ? NULL : c->result->sources[statement->speaker].name;
    if (!name || !statement->source.count)
        return false;
    const char *space = strrchr(name, ' ');
    sayso_span span = statement->source.items[0];
    sy_slice words = {c->result->article.text + span.byte_start, span.byte_end - span.byte_start};
    return sy_slice_find(words, space ? space + 1 : name) != NULL;
}

/* “Meet the Press” */
static bool is_title(const sy_comparison *c, sy_run words) {
    for (uint32_t i = words.start; i < words.end; i++) {
        const sy_spoken_word *word = &c->words.items[i];
        if (!(word->flags & SY_WORD_CAPITALIZED) && (i == words.start || sy_is_content(word)))
            return false;
    }
    return true;
}

/* In “We tried,” she said, “and we failed”, one sentence was spoken. */
static bool is_resumed(const sy_text *text, sy_range before, sy_range after) {
    const sy_token *tokens = text->tokens.items;
    return tokens[before.token_end - 1].sentence == tokens[after.token_start].sentence &&
           (sy_is(text, before.token_end - 2, ",") || sy_is(text, before.token_end, ",")) &&
           after.token_start > before.token_end + 2 && sy_is(text, after.token_start - 1, ",") &&
           after.token_start + 1 < after.token_end &&
           !(tokens[after.token_start + 1].flags & SY_CAPITALIZED);
}

static sy_quote quote_of(sy_comparison *c, sy_range range, const sayso_statement *statement) {
    sy_quote quote = {sy_range_span(&c->text, range), {c->words.count}, SAYSO_NONE};
    sy_add_spoken_words(c->arena, &c->material->spellings, &c->text, range, &c->words);
    quote.words.end = c->words.count;
    read_attribution(c, range, &quote);
    if (statement) {
        quote.source = statement->speaker;
        quote.by_name = is_by_name(c, statement);
        quote.unsaid = statement->mode == SAYSO_MODE_UNSAID;
    }
    return quote;
}

static bool is_speech(const sy_comparison *c, sy_run words, const sayso_statement *statement) {
    return sy_run_size(words) >= (statement ? 1 : FEWEST_UNATTRIBUTED) &&
           ((statement && statement->form == SAYSO_FORM_DIRECT) || !is_title(c, words));
}

void sy_find_quotes(sy_comparison *c) {
    c->text = sy_document_of(c->result)->text;
    const int32_t *statements = find_statements(c);
    const bool *unnamed = find_unnamed(c);
    uint32_t last = 0; /* the quotation that ends the latest quote */
    for (uint32_t i = 0; i < c->text.quotations.count && !c->arena->failed; i++) {
        const sy_quotation *quotation = &c->text.quotations.items[i];
        int32_t index = statements[i];
        const sayso_statement *statement = index < 0 ? NULL : &c->result->statements[index];
        if (quotation->depth > 1 || !(quotation->closed || quotation->runs_on))
            continue;
        sy_quote quote = quote_of(c, quotation->range, statement);
        quote.unnamed = !statement || unnamed[index];
        if (!is_speech(c, quote.words, statement)) {
            c->words.count = quote.words.start;
            continue;
        }
        if (c->quotes.count && statement && statements[last] == index &&
            is_resumed(&c->text, c->text.quotations.items[last].range, quotation->range)) {
            c->quotes.items[c->quotes.count - 1].span.byte_end = quote.span.byte_end;
            c->quotes.items[c->quotes.count - 1].words.end = quote.words.end;
        } else {
            SY_PUSH(c->arena, c->quotes, quote);
        }
        last = i;
    }
    c->matches = SY_NEW(c->arena, int32_t, c->words.count);
}
