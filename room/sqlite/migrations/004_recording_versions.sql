-- +goose Up
-- Whether the recording holds what a reader of its first version would silently drop.
ALTER TABLE rooms ADD COLUMN is_version_2 INTEGER NOT NULL DEFAULT 0;
