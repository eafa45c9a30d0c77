-- Where a holder is reminded, or where the table's announcements go.
CREATE TABLE subscriptions (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    -- The recipient of its parcels in the outbox.
    id       TEXT NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
) STRICT, WITHOUT ROWID;

-- How often a parcel has failed, and when to try it again.
ALTER TABLE outbox ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN due_at INTEGER NOT NULL DEFAULT 0;

-- An outage of one table alone: the time that it spent in a file, on its way from another database.
CREATE TABLE absences (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    began    INTEGER NOT NULL,
    ended    INTEGER NOT NULL,
    PRIMARY KEY (table_id, began, ended)
) STRICT, WITHOUT ROWID;
