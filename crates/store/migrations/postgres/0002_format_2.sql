-- Logs can now hold entries of format 2. Nothing changes here, but a version that cannot read them
-- refuses a database with this migration.
SELECT 1;
