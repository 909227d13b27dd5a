-- +goose Up
-- The teacher's own lessons, which outlive the rooms that edited them.
CREATE TABLE lessons (
    id     TEXT PRIMARY KEY, -- a hash of the file
    title  TEXT NOT NULL,
    scenes INTEGER NOT NULL,
    saved  INTEGER NOT NULL, -- Unix milliseconds
    file   BLOB NOT NULL
) STRICT;
