-- +goose Up
CREATE TABLE rooms (
    number     INTEGER PRIMARY KEY, -- short, since every journal row repeats it
    id         TEXT NOT NULL UNIQUE,
    code       TEXT NOT NULL UNIQUE,
    join_key   TEXT NOT NULL,
    replay_key TEXT NOT NULL UNIQUE,
    created    INTEGER NOT NULL, -- Unix milliseconds
    position   INTEGER NOT NULL  -- of the journal's last entry
) STRICT;

-- What screens were sent. These rows are the recording, and are kept.
CREATE TABLE updates (
    room     INTEGER NOT NULL,
    position INTEGER NOT NULL,
    line     BLOB NOT NULL,
    PRIMARY KEY (room, position)
) STRICT, WITHOUT ROWID;

-- What only a restart needs. A checkpoint deletes the rows before it.
CREATE TABLE privates (
    room     INTEGER NOT NULL,
    position INTEGER NOT NULL,
    data     BLOB NOT NULL,
    PRIMARY KEY (room, position)
) STRICT, WITHOUT ROWID;
