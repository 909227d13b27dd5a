-- +goose Up
-- An owner is a teacher's id. What has none is the host's.
ALTER TABLE rooms ADD COLUMN owner TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN course TEXT NOT NULL DEFAULT '';
ALTER TABLE lessons ADD COLUMN owner TEXT NOT NULL DEFAULT '';
-- It counts the times that all of a room's consoles have been ended.
ALTER TABLE rooms ADD COLUMN staff_era INTEGER NOT NULL DEFAULT 0;
