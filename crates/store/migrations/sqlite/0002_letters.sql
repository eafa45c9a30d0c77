-- Rumours and complaints, which never enter the log.
CREATE TABLE letters (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    -- The id of its words in `texts`.
    id       TEXT NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
) STRICT, WITHOUT ROWID;
