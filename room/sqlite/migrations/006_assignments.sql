-- +goose Up
-- Small JSON records, such as an assignment, a student's progress or a stretch of sound.
CREATE TABLE documents (
    owner TEXT NOT NULL, -- the room or assignment that it is deleted with
    kind  TEXT NOT NULL,
    name  TEXT NOT NULL,
    data  BLOB NOT NULL,
    PRIMARY KEY (owner, kind, name)
) STRICT, WITHOUT ROWID;

-- The assignment that a student's own room belongs to. Such a room is not on the teacher's list.
ALTER TABLE rooms ADD COLUMN assignment TEXT;
CREATE INDEX rooms_by_assignment ON rooms (assignment);
CREATE INDEX codes_by_room ON codes (room);
