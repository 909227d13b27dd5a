-- +goose Up
-- The students' replay key, once one has asked for it, and where their replay ends while the class is open again.
ALTER TABLE rooms ADD COLUMN student_key TEXT;
ALTER TABLE rooms ADD COLUMN ended_seq INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX rooms_by_student_key ON rooms (student_key);
