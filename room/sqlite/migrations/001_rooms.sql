-- +goose Up
-- Rooms, and uploaded recordings, which have no code and no private rows.
CREATE TABLE rooms (
    number     INTEGER PRIMARY KEY AUTOINCREMENT, -- short, since every journal row repeats it
    id         TEXT NOT NULL UNIQUE,
    code       TEXT UNIQUE,
    join_key   TEXT NOT NULL DEFAULT '',
    replay_key TEXT UNIQUE, -- null while withdrawn
    title      TEXT NOT NULL DEFAULT '',
    created    INTEGER NOT NULL DEFAULT 0, -- Unix milliseconds
    position   INTEGER NOT NULL DEFAULT 0, -- of the journal's last entry
    seq        INTEGER NOT NULL DEFAULT 0,
    length     INTEGER NOT NULL DEFAULT 0, -- milliseconds
    heads      INTEGER NOT NULL DEFAULT 0, -- the most at once
    ended      INTEGER NOT NULL DEFAULT 0,
    cut_short  INTEGER NOT NULL DEFAULT 0,
    staff_since INTEGER NOT NULL DEFAULT 0, -- Unix milliseconds; older teachers' tokens are revoked
    -- Half uploaded or half deleted. Nobody sees it, and the next start removes it.
    unfinished INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What screens were sent. These rows are the recording, and are kept.
CREATE TABLE updates (
    room INTEGER NOT NULL,
    seq  INTEGER NOT NULL, -- of its last line
    line BLOB NOT NULL, -- one or more
    PRIMARY KEY (room, seq)
) STRICT, WITHOUT ROWID;

-- What only a restart needs. A checkpoint deletes the rows before it.
CREATE TABLE privates (
    room     INTEGER NOT NULL,
    position INTEGER NOT NULL,
    seq      INTEGER, -- of the entry's last update, if it has one
    data     BLOB NOT NULL,
    PRIMARY KEY (room, position)
) STRICT, WITHOUT ROWID;

-- Every code that a room has had, since tokens go on working with the old ones.
CREATE TABLE codes (
    code TEXT PRIMARY KEY,
    room INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- What teachers removed as abuse, which the recording leaves out.
CREATE TABLE erasures (
    room     INTEGER NOT NULL,
    position INTEGER NOT NULL,
    erased   TEXT NOT NULL, -- JSON
    PRIMARY KEY (room, position)
) STRICT, WITHOUT ROWID;

-- The teacher's own lessons, which outlive the rooms that edited them.
CREATE TABLE lessons (
    id     TEXT PRIMARY KEY, -- a hash of the file
    title  TEXT NOT NULL,
    scenes INTEGER NOT NULL,
    saved  INTEGER NOT NULL, -- Unix milliseconds
    file   BLOB NOT NULL
) STRICT;
