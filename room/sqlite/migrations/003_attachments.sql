-- +goose Up
-- A lesson keeps its id when it is edited. The table is made again so that the file stays
-- its last column, and listing the lessons never reads one.
CREATE TABLE revised_lessons (
    id       TEXT PRIMARY KEY,
    revision TEXT NOT NULL, -- a hash of the file
    origin   TEXT NOT NULL, -- the lesson that a room split this one off from, or empty
    title    TEXT NOT NULL,
    scenes   INTEGER NOT NULL,
    saved    INTEGER NOT NULL, -- Unix milliseconds
    file     BLOB NOT NULL
) STRICT;
INSERT INTO revised_lessons SELECT id, id, '', title, scenes, saved, file FROM lessons;
DROP TABLE lessons;
ALTER TABLE revised_lessons RENAME TO lessons;

-- Pictures, cut into parts so that a live room never waits behind a whole one.
-- An attachment counts only while all its parts are here and it has a user.
CREATE TABLE attachments (
    name  TEXT NOT NULL, -- a hash of the whole
    place INTEGER NOT NULL, -- from 0
    parts INTEGER NOT NULL,
    data  BLOB NOT NULL,
    PRIMARY KEY (name, place)
) STRICT;

CREATE TABLE attachment_uses (
    user  TEXT NOT NULL, -- a lesson, a room or an upload in hand
    name  TEXT NOT NULL,
    until INTEGER, -- Unix milliseconds; null for as long as the user exists
    PRIMARY KEY (user, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX attachment_uses_by_name ON attachment_uses (name);
