-- What the index of statements holds. All other views are for people to query.
CREATE VIEW indexed_statement AS
SELECT s.id,
       -- Without the invisible characters of archive/words.c, which would cut a word in two.
       replace(replace(replace(replace(replace(replace(replace(replace(s.text, char(0xAD), ''),
           char(0x200B), ''), char(0x200C), ''), char(0x200D), ''), char(0x200E), ''),
           char(0x200F), ''), char(0x2060), ''), char(0xFEFF), '') AS text,
       nullif(coalesce(c.description, '') || coalesce((
           SELECT group_concat(' ' || o.description, '') FROM co_speaker j
           CROSS JOIN indexed_citation o ON o.article_id = a.id AND o.position = j.speaker
           WHERE j.statement_id = s.id), ''), '') AS speaker,
       a.labels || coalesce(c.labels, '') || iif(s.stance, ' 0t' || s.stance, '') || coalesce((
           SELECT group_concat(o.labels, '') FROM co_speaker j
           CROSS JOIN indexed_citation o ON o.article_id = a.id AND o.position = j.speaker
           WHERE j.statement_id = s.id), '') AS labels,
       a.id AS article_id
FROM article a
JOIN statement s ON s.article_id = a.id AND s.id BETWEEN a.first_statement AND a.last_statement
LEFT JOIN indexed_citation c ON c.article_id = a.id AND c.position = s.speaker;

CREATE VIEW indexed_citation AS
SELECT article_id, position,
       iif(source_id IS NULL, replace(name, char(0xAD), ''), NULL) AS description,
       ' 0k' || kind || coalesce(' 0s' || source_id, '') || iif(sector, ' 0c' || sector, '')
           || iif(anonymity, ' 0n' || anonymity, '') AS labels
FROM citation;

CREATE VIEW articles AS
SELECT a.id AS article, a.record_id AS id, a.title, a.outlet, a.date, a.section, a.url, a.file,
       a.version, a.model, a.story,
       nullif((SELECT b.id FROM article b WHERE b.story = a.story
               ORDER BY b.date IS NULL, b.date, b.id LIMIT 1), a.id) AS copy_of,
       a.asserts + a.confirms + a.denies + a.declines + a.unreachable AS statements,
       a.anonymous_lead IS NOT NULL AS anonymous_lead,
       (SELECT text FROM version WHERE article_id = a.id AND number = a.version) AS text,
       a.second_hand, a.analyzed, a.release
FROM article a;

CREATE VIEW authors AS SELECT article_id AS article, name AS author FROM byline;

CREATE VIEW versions AS SELECT article_id AS article, number AS version, text FROM version;

CREATE VIEW citations AS
SELECT c.article_id AS article, c.position AS citation,
       (SELECT coalesce(merged_into, id) FROM source WHERE id = c.source_id) AS source,
       coalesce((SELECT coalesce(r.new_name, r.name) FROM source b
                 JOIN source r ON r.id = coalesce(b.merged_into, b.id)
                 WHERE b.id = c.source_id), c.name) AS name,
       c.name AS name_as_given,
       CASE c.kind WHEN 0 THEN 'person' WHEN 1 THEN 'organization'
           WHEN 2 THEN 'document' WHEN 3 THEN 'anonymous' ELSE 'group' END AS kind,
       c.role, c.organization, c.anonymity_reason, c.said AS statements,
       CASE c.sector WHEN 1 THEN 'government' WHEN 2 THEN 'politics' WHEN 3 THEN 'justice'
           WHEN 4 THEN 'business' WHEN 5 THEN 'expert' WHEN 6 THEN 'advocacy' WHEN 7 THEN 'media'
           WHEN 8 THEN 'culture' WHEN 9 THEN 'public' END AS sector,
       CASE c.anonymity WHEN 1 THEN 'granted' WHEN 2 THEN 'insider' WHEN 3 THEN 'spokesperson'
           WHEN 4 THEN 'incidental' END AS anonymity
FROM citation c;

CREATE VIEW sources AS
SELECT r.id AS source, coalesce(r.new_name, r.name) AS name,
       iif(r.kind, 'organization', 'person') AS kind,
       sum(c.said) AS statements, count(DISTINCT c.article_id) AS articles
FROM source b
JOIN source r ON r.id = coalesce(b.merged_into, b.id)
JOIN citation c ON c.source_id = b.id AND c.said > 0
GROUP BY r.id;

CREATE VIEW tags AS SELECT source_id AS source, tag FROM source_tag;

CREATE VIEW statements AS
SELECT a.id AS article, s.position AS statement, s.id AS key, a.record_id AS id, a.outlet, a.date,
       a.section, c.name AS speaker, c.source, c.kind, c.role, c.organization,
       (SELECT name FROM citation WHERE article_id = a.id AND position = s.via) AS via,
       CASE s.form WHEN 0 THEN 'direct' WHEN 1 THEN 'indirect' ELSE 'mixed' END AS form,
       CASE s.mode WHEN 0 THEN 'said' WHEN 1 THEN 'thought' ELSE 'unsaid' END AS mode,
       CASE s.stance WHEN 0 THEN 'asserts' WHEN 1 THEN 'confirms' WHEN 2 THEN 'denies'
           WHEN 3 THEN 'declines' ELSE 'unreachable' END AS stance,
       s.confidence / 1000.0 AS confidence, s.text,
       (SELECT CAST(substr(CAST(text AS BLOB), s.byte_start + 1, s.byte_end - s.byte_start) AS TEXT)
        FROM version WHERE article_id = a.id AND number = a.version) AS context,
       s.within, c.sector, c.anonymity
FROM article a
JOIN statement s ON s.article_id = a.id AND s.id BETWEEN a.first_statement AND a.last_statement
LEFT JOIN citations c ON c.article = a.id AND c.citation = s.speaker;

CREATE VIEW corrections AS
SELECT id AS correction, action, source_id AS source, target_id AS target, text, summary, time,
       undone
FROM correction;

CREATE VIEW co_speakers AS
SELECT s.article_id AS article, s.position AS statement, s.id AS key, c.name AS speaker, c.source,
       c.citation
FROM co_speaker j
JOIN statement s ON s.id = j.statement_id
JOIN citations c ON c.article = s.article_id AND c.citation = j.speaker;

CREATE VIEW sentences AS
SELECT a.id AS article, r.last_id - s.id AS sentence, s.id AS key,
       (SELECT CAST(substr(CAST(text AS BLOB), s.byte_start + 1, s.byte_end - s.byte_start) AS TEXT)
        FROM version WHERE article_id = a.id AND number = a.version) AS text
FROM article a
JOIN sentence_range r ON r.article_id = a.id
JOIN sentence s ON s.article_id = a.id AND s.id BETWEEN r.first_id AND r.last_id;

CREATE VIEW extras AS SELECT article_id AS article, name, value FROM extra;

CREATE VIEW strikes AS
SELECT id AS strike, claim, article_id AS article, text, time, undone FROM strike;
