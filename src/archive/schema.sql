-- Format version 1, described in docs/archive-schema.md. The views are for people to query.

-- The latest version of each article.
CREATE TABLE article (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    story INTEGER NOT NULL,  -- shared by copies
    date TEXT,
    outlet TEXT,
    section TEXT,
    first_statement INTEGER NOT NULL DEFAULT 1,  -- its statements have exactly these ids
    last_statement INTEGER NOT NULL DEFAULT 0,
    asserts INTEGER NOT NULL DEFAULT 0,  -- statements that were said, by stance
    confirms INTEGER NOT NULL DEFAULT 0,
    denies INTEGER NOT NULL DEFAULT 0,
    declines INTEGER NOT NULL DEFAULT 0,
    unreachable INTEGER NOT NULL DEFAULT 0,
    anonymous_lead INTEGER,  -- the position of the statement that makes it one
    version INTEGER NOT NULL,
    model TEXT,
    record_id TEXT,
    title TEXT,
    url TEXT,
    file TEXT,
    id_key INTEGER,  -- hashes that find the article when it comes again, changed
    url_key INTEGER,
    labels TEXT NOT NULL  -- words that stand for its outlet, section and authors in the index
);
CREATE INDEX article_by_story ON article (story, date IS NULL, date);
CREATE INDEX article_by_id_key ON article (id_key) WHERE id_key IS NOT NULL;
CREATE INDEX article_by_url_key ON article (url_key) WHERE url_key IS NOT NULL;

CREATE TABLE byline (
    article_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (article_id, position)
) WITHOUT ROWID;

-- Every version of each article, whole.
CREATE TABLE version (
    id INTEGER PRIMARY KEY,
    article_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,  -- of the text and every field but the id
    own_id TEXT,  -- NULL where the id only names the file
    record BLOB NOT NULL,  -- the JSON record, in zstd with the text as prefix
    text TEXT NOT NULL,
    UNIQUE (article_id, number)
);
CREATE INDEX version_by_fingerprint ON version (fingerprint, own_id);

-- MinHash bands. Articles that share one may be copies.
CREATE TABLE band (
    hash INTEGER NOT NULL,
    article_id INTEGER NOT NULL,
    PRIMARY KEY (hash, article_id)
) WITHOUT ROWID;

-- A named person or organization, across articles.
CREATE TABLE source (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind INTEGER NOT NULL,
    name TEXT NOT NULL,
    merged_into INTEGER,  -- this and new_name follow from the corrections
    new_name TEXT
);
CREATE INDEX source_by_merged_into ON source (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX source_by_new_name ON source (new_name) WHERE new_name IS NOT NULL;

-- The names and the words of the roles that a source has had, with the citations of each.
CREATE TABLE source_name (
    key TEXT NOT NULL,
    source_id INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (key, source_id)
) WITHOUT ROWID;

CREATE TABLE source_word (
    source_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (source_id, key)
) WITHOUT ROWID;

CREATE TABLE source_tag (
    source_id INTEGER NOT NULL,
    tag TEXT NOT NULL,
    PRIMARY KEY (source_id, tag)
) WITHOUT ROWID;

-- A source as one article gives it.
CREATE TABLE citation (
    article_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    source_id INTEGER,
    kind INTEGER NOT NULL,  -- person, organization, document, anonymous, group
    people INTEGER NOT NULL,  -- 2 for "two officials"; 0 if it told the story nothing
    said INTEGER NOT NULL,  -- its statements, and how many of them have each other stance
    confirms INTEGER NOT NULL,
    denies INTEGER NOT NULL,
    declines INTEGER NOT NULL,
    unreachable INTEGER NOT NULL,
    name TEXT NOT NULL,
    role TEXT,
    organization TEXT,
    anonymity_reason TEXT,
    aliases TEXT,  -- one a line
    PRIMARY KEY (article_id, position),
    CONSTRAINT only_named_sources_are_joined CHECK (source_id IS NULL OR kind < 2)
) WITHOUT ROWID;
CREATE INDEX citation_by_source ON citation (source_id, article_id, said)
WHERE source_id IS NOT NULL;

-- Ids rise with the article's date, so the index gives the newest first without sorting.
CREATE TABLE statement (
    id INTEGER PRIMARY KEY,
    article_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    speaker INTEGER,  -- positions of citations
    via INTEGER,
    form INTEGER NOT NULL,  -- direct, indirect, mixed
    mode INTEGER NOT NULL,  -- said, thought
    stance INTEGER NOT NULL,  -- asserts, confirms, denies, declines, unreachable
    confidence INTEGER NOT NULL,  -- in thousandths
    byte_start INTEGER NOT NULL,  -- of the sentences that hold it
    byte_end INTEGER NOT NULL,
    text TEXT NOT NULL
);

CREATE VIEW indexed_statement AS
SELECT s.id, s.text, iif(c.source_id IS NULL, c.name, NULL) AS speaker,
       a.labels || coalesce(' 0k' || c.kind, '') || coalesce(' 0s' || c.source_id, '')
           || iif(s.stance, ' 0t' || s.stance, '') AS labels,
       a.id AS article_id
FROM article a
JOIN statement s ON s.article_id = a.id AND s.id BETWEEN a.first_statement AND a.last_statement
LEFT JOIN citation c ON c.article_id = a.id AND c.position = s.speaker;

CREATE VIRTUAL TABLE statement_index USING fts5(
    text, speaker, labels, content = indexed_statement, content_rowid = id, columnsize = 0,
    tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO statement_index (statement_index, rank) VALUES ('automerge', 8);
CREATE VIRTUAL TABLE statement_word USING fts5vocab(statement_index, row);

CREATE TABLE correction (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    action TEXT NOT NULL,
    source_id INTEGER NOT NULL,
    target_id INTEGER,
    text TEXT,
    summary TEXT NOT NULL,
    time TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);

-- Where a split took each article from.
CREATE TABLE correction_move (
    correction_id INTEGER NOT NULL,
    article_id INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    PRIMARY KEY (correction_id, article_id)
) WITHOUT ROWID;

CREATE VIEW articles AS
SELECT a.id AS article, a.record_id AS id, a.title, a.outlet, a.date, a.section, a.url, a.file,
       a.version, a.model, a.story,
       nullif((SELECT b.id FROM article b WHERE b.story = a.story
               ORDER BY b.date IS NULL, b.date, b.id LIMIT 1), a.id) AS copy_of,
       a.asserts + a.confirms + a.denies + a.declines + a.unreachable AS statements,
       a.anonymous_lead IS NOT NULL AS anonymous_lead,
       (SELECT text FROM version WHERE article_id = a.id AND number = a.version) AS text
FROM article a;

CREATE VIEW authors AS SELECT article_id AS article, name AS author FROM byline;

CREATE VIEW versions AS SELECT article_id AS article, number AS version, text FROM version;

CREATE VIEW citations AS
SELECT c.article_id AS article, c.position AS citation, r.id AS source,
       coalesce(r.new_name, r.name, c.name) AS name, c.name AS name_as_given,
       CASE c.kind WHEN 0 THEN 'person' WHEN 1 THEN 'organization'
           WHEN 2 THEN 'document' WHEN 3 THEN 'anonymous' ELSE 'group' END AS kind,
       c.role, c.organization, c.anonymity_reason, c.said AS statements
FROM citation c
LEFT JOIN source b ON b.id = c.source_id
LEFT JOIN source r ON r.id = coalesce(b.merged_into, b.id);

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
       a.section, coalesce(r.new_name, r.name, c.name) AS speaker, r.id AS source,
       CASE c.kind WHEN 0 THEN 'person' WHEN 1 THEN 'organization'
           WHEN 2 THEN 'document' WHEN 3 THEN 'anonymous' WHEN 4 THEN 'group' END AS kind,
       c.role, c.organization,
       (SELECT name FROM citation WHERE article_id = a.id AND position = s.via) AS via,
       CASE s.form WHEN 0 THEN 'direct' WHEN 1 THEN 'indirect' ELSE 'mixed' END AS form,
       iif(s.mode, 'thought', 'said') AS mode,
       CASE s.stance WHEN 0 THEN 'asserts' WHEN 1 THEN 'confirms' WHEN 2 THEN 'denies'
           WHEN 3 THEN 'declines' ELSE 'unreachable' END AS stance,
       s.confidence / 1000.0 AS confidence, s.text,
       (SELECT CAST(substr(CAST(text AS BLOB), s.byte_start + 1, s.byte_end - s.byte_start) AS TEXT)
        FROM version WHERE article_id = a.id AND number = a.version) AS context
FROM article a
JOIN statement s ON s.article_id = a.id AND s.id BETWEEN a.first_statement AND a.last_statement
LEFT JOIN citation c ON c.article_id = a.id AND c.position = s.speaker
LEFT JOIN source b ON b.id = c.source_id
LEFT JOIN source r ON r.id = coalesce(b.merged_into, b.id);

CREATE VIEW corrections AS
SELECT id AS correction, action, source_id AS source, target_id AS target, text, summary, time,
       undone
FROM correction;
