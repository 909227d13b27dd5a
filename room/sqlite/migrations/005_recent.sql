-- +goose Up
-- The latest entries of all rooms, in the order that they were written, so that one commit
-- touches few pages however many rooms share it. A row counts while its position is past
-- its room's. Within seconds it is filed in updates and privates, joined with its neighbours.
CREATE TABLE recent (
    number   INTEGER PRIMARY KEY,
    room     INTEGER NOT NULL,
    position INTEGER NOT NULL,
    seq      INTEGER NOT NULL,
    length   INTEGER NOT NULL, -- milliseconds
    updates  BLOB,
    private  BLOB
) STRICT;
