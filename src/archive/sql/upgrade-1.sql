-- What format 2 changes in the tables of format 1. tables.sql and views.sql follow it.
ALTER TABLE article ADD release TEXT NOT NULL DEFAULT '0.1.0';
ALTER TABLE article ADD analyzed INTEGER NOT NULL DEFAULT 1;
ALTER TABLE article ADD second_hand INTEGER NOT NULL DEFAULT 0;
ALTER TABLE article ADD relayed_reply INTEGER;
ALTER TABLE version ADD file TEXT;
ALTER TABLE citation ADD joint INTEGER NOT NULL DEFAULT 0;
ALTER TABLE citation ADD sector INTEGER NOT NULL DEFAULT 0;
ALTER TABLE citation ADD anonymity INTEGER NOT NULL DEFAULT 0;
ALTER TABLE statement ADD within INTEGER;

UPDATE article SET analyzed = 0 WHERE last_statement < first_statement AND NOT is_english(id);

DROP VIEW IF EXISTS indexed_statement;
DROP VIEW IF EXISTS articles;
DROP VIEW IF EXISTS authors;
DROP VIEW IF EXISTS versions;
DROP VIEW IF EXISTS citations;
DROP VIEW IF EXISTS sources;
DROP VIEW IF EXISTS tags;
DROP VIEW IF EXISTS statements;
DROP VIEW IF EXISTS corrections;
