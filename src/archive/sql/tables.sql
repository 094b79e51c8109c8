-- Format version 2, described in docs/archive-schema.md. An upgrade runs this too, and so gets the
-- tables that its format lacks.

-- The latest version of each article.
CREATE TABLE IF NOT EXISTS article (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    story INTEGER NOT NULL,  -- shared by copies
    date TEXT,
    outlet TEXT,
    section TEXT,
    first_statement INTEGER NOT NULL DEFAULT 1,  -- its statements have exactly these ids
    last_statement INTEGER NOT NULL DEFAULT 0,
    asserts INTEGER NOT NULL DEFAULT 0,  -- statements that were said at first hand, by stance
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
    labels TEXT NOT NULL,  -- words that stand for its outlet, section and authors in the index
    release TEXT NOT NULL DEFAULT '0.1.0',  -- of the sayso that analysed it
    analyzed INTEGER NOT NULL DEFAULT 1,  -- 0 for text in another language
    second_hand INTEGER NOT NULL DEFAULT 0,  -- statements that were said, within another
    relayed_reply INTEGER  -- the position of a reply that the party's representative passes on
);
CREATE INDEX IF NOT EXISTS article_by_release ON article (release);
CREATE INDEX IF NOT EXISTS article_by_story ON article (story, date IS NULL, date);
CREATE INDEX IF NOT EXISTS article_by_name ON article (record_id, url, file);  -- quicker to scan
CREATE INDEX IF NOT EXISTS article_by_id_key ON article (id_key) WHERE id_key IS NOT NULL;
CREATE INDEX IF NOT EXISTS article_by_url_key ON article (url_key) WHERE url_key IS NOT NULL;

CREATE TABLE IF NOT EXISTS byline (
    article_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (article_id, position)
) WITHOUT ROWID;

-- The columns of the input that the user asked to keep.
CREATE TABLE IF NOT EXISTS extra (
    article_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT,
    UNIQUE (article_id, name)
);

-- Every version of each article, whole.
CREATE TABLE IF NOT EXISTS version (
    id INTEGER PRIMARY KEY,
    article_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,  -- of the text and every field but the id
    own_id TEXT,  -- NULL where the id only names the file
    record BLOB NOT NULL,  -- the JSON record, in zstd with the text as prefix
    text TEXT NOT NULL,
    file TEXT,
    UNIQUE (article_id, number)
);
CREATE INDEX IF NOT EXISTS version_by_fingerprint ON version (fingerprint, own_id);

-- MinHash bands. Articles that share one may be copies.
CREATE TABLE IF NOT EXISTS band (
    hash INTEGER NOT NULL,
    article_id INTEGER NOT NULL,
    PRIMARY KEY (hash, article_id)
) WITHOUT ROWID;

-- A named person or organization, across articles.
CREATE TABLE IF NOT EXISTS source (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind INTEGER NOT NULL,
    name TEXT NOT NULL,
    merged_into INTEGER,  -- this and new_name follow from the corrections
    new_name TEXT
);
CREATE INDEX IF NOT EXISTS source_by_merged_into ON source (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX IF NOT EXISTS source_by_new_name ON source (new_name) WHERE new_name IS NOT NULL;

-- The names and the words of the roles that a source has had, with the citations of each.
CREATE TABLE IF NOT EXISTS source_name (
    key TEXT NOT NULL,
    source_id INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (key, source_id)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS source_word (
    source_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (source_id, key)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS source_tag (
    source_id INTEGER NOT NULL,
    tag TEXT NOT NULL,
    PRIMARY KEY (source_id, tag)
) WITHOUT ROWID;

-- A source as one article gives it.
CREATE TABLE IF NOT EXISTS citation (
    article_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    source_id INTEGER,
    kind INTEGER NOT NULL,  -- person, organization, document, anonymous, group
    people INTEGER NOT NULL,  -- 2 for "two officials"; 0 if it told the story nothing
    said INTEGER NOT NULL,  -- its first-hand statements, and how many have each other stance
    confirms INTEGER NOT NULL,
    denies INTEGER NOT NULL,
    declines INTEGER NOT NULL,
    unreachable INTEGER NOT NULL,
    name TEXT NOT NULL,
    role TEXT,
    organization TEXT,
    anonymity_reason TEXT,
    aliases TEXT,  -- one a line
    joint INTEGER NOT NULL DEFAULT 0,  -- those of `said` in which it is a further speaker
    sector INTEGER NOT NULL DEFAULT 0,  -- as sayso_sector and sayso_anonymity
    anonymity INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (article_id, position),
    CONSTRAINT only_named_sources_are_joined CHECK (source_id IS NULL OR kind < 2)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS citation_by_source ON citation (source_id, article_id, said)
WHERE source_id IS NOT NULL;

-- Ids rise with the article's date, so the index gives the newest first without sorting.
CREATE TABLE IF NOT EXISTS statement (
    id INTEGER PRIMARY KEY,
    article_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    speaker INTEGER,  -- positions of citations
    via INTEGER,
    form INTEGER NOT NULL,  -- direct, indirect, mixed
    mode INTEGER NOT NULL,  -- said, thought, unsaid
    stance INTEGER NOT NULL,  -- asserts, confirms, denies, declines, unreachable
    confidence INTEGER NOT NULL,  -- in thousandths
    byte_start INTEGER NOT NULL,  -- of the sentences that hold it
    byte_end INTEGER NOT NULL,
    text TEXT NOT NULL,
    within INTEGER  -- the position of the statement that relays it
);

-- The further speakers of "A and B said", as positions of citations.
CREATE TABLE IF NOT EXISTS co_speaker (
    statement_id INTEGER NOT NULL,
    speaker INTEGER NOT NULL,
    PRIMARY KEY (statement_id, speaker)
) WITHOUT ROWID;

CREATE VIRTUAL TABLE IF NOT EXISTS statement_index USING fts5(
    text, speaker, labels, content = indexed_statement, content_rowid = id, columnsize = 0,
    tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO statement_index (statement_index, rank) VALUES ('automerge', 8);
CREATE VIRTUAL TABLE IF NOT EXISTS statement_word USING fts5vocab(statement_index, row);

-- Every sentence of the latest versions. Ids run as those of statements do.
CREATE TABLE IF NOT EXISTS sentence (
    id INTEGER PRIMARY KEY,
    article_id INTEGER NOT NULL,
    byte_start INTEGER NOT NULL,
    byte_end INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS sentence_range (
    article_id INTEGER PRIMARY KEY,
    first_id INTEGER NOT NULL,
    last_id INTEGER NOT NULL
);

-- The article's labels follow each sentence in its one column, which takes less room than a second.
CREATE VIRTUAL TABLE IF NOT EXISTS sentence_index USING fts5(
    text, content = '', columnsize = 0, tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO sentence_index (sentence_index, rank) VALUES ('automerge', 8);
CREATE VIRTUAL TABLE IF NOT EXISTS sentence_word USING fts5vocab(sentence_index, row);

CREATE TABLE IF NOT EXISTS correction (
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
CREATE TABLE IF NOT EXISTS correction_move (
    correction_id INTEGER NOT NULL,
    article_id INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    PRIMARY KEY (correction_id, article_id)
) WITHOUT ROWID;

-- Passages that the user struck from the trace of a claim. They are kept by their words, which
-- outlast a new analysis and a new version of the article.
CREATE TABLE IF NOT EXISTS strike (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    claim TEXT NOT NULL,
    claim_key INTEGER NOT NULL,  -- a hash of the claim's folded words
    article_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    time TEXT NOT NULL,
    undone TEXT  -- when it was taken back
);
CREATE INDEX IF NOT EXISTS strike_by_claim ON strike (claim_key);

-- Removed articles whose words may still be in the file: their numbers, and the hashes of their
-- ids, URLs and files. Empty unless a removal was cut short.
CREATE TABLE IF NOT EXISTS unfinished_removal (key INTEGER PRIMARY KEY);
