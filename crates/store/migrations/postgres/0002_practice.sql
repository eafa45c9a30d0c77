-- From here on logs can hold entries of format 2. A version that cannot read them refuses a
-- database with this migration.

-- 1 for a table that is deleted once it has been abandoned.
ALTER TABLE tables ADD COLUMN practice BIGINT NOT NULL DEFAULT 0;
