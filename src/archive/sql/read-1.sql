-- Shows one connection an archive of format 1 as if it had format 2, without writing to it.
-- SQLite looks for a name among the temporary ones first.
CREATE TEMP VIEW article AS
SELECT *, '0.1.0' AS release, 0 AS second_hand, NULL AS relayed_reply,
       iif(last_statement < first_statement, is_english(id), 1) AS analyzed
FROM main.article;
CREATE TEMP VIEW citation AS SELECT *, 0 AS joint, 0 AS sector, 0 AS anonymity FROM main.citation;
CREATE TEMP VIEW statement AS SELECT *, NULL AS within FROM main.statement;

CREATE TEMP TABLE co_speaker (statement_id, speaker);
CREATE TEMP TABLE extra (article_id, name, value);
CREATE TEMP TABLE strike (id INTEGER PRIMARY KEY, claim, claim_key, article_id, text, time, undone);

-- These are filled when a question first needs them.
CREATE TEMP TABLE sentence (id INTEGER PRIMARY KEY, article_id, byte_start, byte_end);
CREATE TEMP TABLE sentence_range (article_id INTEGER PRIMARY KEY, first_id, last_id);
CREATE VIRTUAL TABLE temp.sentence_index USING fts5(
    text, content = '', columnsize = 0, tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE temp.sentence_word USING fts5vocab(sentence_index, row);
