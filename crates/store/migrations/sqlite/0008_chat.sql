-- The id of the message that it answers, in the same room.
ALTER TABLE messages ADD COLUMN reply_to INTEGER;
ALTER TABLE messages ADD COLUMN picture TEXT;
-- What else never changes about it, such as a roll.
ALTER TABLE messages ADD COLUMN details TEXT;
-- When it was written: the table's phase, and the length of its log. Both are NULL for a message
-- of an earlier version until its table is next loaded, which also puts it in `search`.
ALTER TABLE messages ADD COLUMN phase TEXT;
ALTER TABLE messages ADD COLUMN position INTEGER;
ALTER TABLE messages ADD COLUMN edited_at INTEGER;
ALTER TABLE messages ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
-- Counts a room's edits and deletions, and is this message's last.
ALTER TABLE messages ADD COLUMN revision INTEGER;
CREATE INDEX messages_unindexed ON messages (table_id, at, room, id) WHERE phase IS NULL;
CREATE INDEX messages_pinned ON messages (table_id, room, id) WHERE pinned = 1;
CREATE INDEX messages_revised ON messages (table_id, room, revision) WHERE revision IS NOT NULL;

-- What a message said before it was edited.
CREATE TABLE versions (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    room     TEXT NOT NULL,
    message  INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (table_id, room, message, number)
) STRICT, WITHOUT ROWID;

ALTER TABLE marks ADD COLUMN muted INTEGER NOT NULL DEFAULT 0;
-- The room is put away until the message with this id comes.
ALTER TABLE marks ADD COLUMN put_away INTEGER NOT NULL DEFAULT 0;

-- A table's characters, and the private rooms that are being opened.
CREATE TABLE chat_settings (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    body     TEXT NOT NULL
) STRICT;

CREATE TABLE search (
    -- Each database's own. Within a table it rises with `sequence`.
    id       INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    -- Orders messages across rooms, and never leaves the server.
    sequence INTEGER NOT NULL,
    room     TEXT NOT NULL,
    message  INTEGER NOT NULL,
    -- Terms, each followed by a space: its words, room and phase, and then its author and those whom it calls.
    terms    TEXT NOT NULL,
    people   TEXT NOT NULL,
    UNIQUE (table_id, sequence),
    UNIQUE (table_id, room, message)
) STRICT;

-- The digit in its name keeps it, and its own tables, out of copies. The triggers fill it again.
CREATE VIRTUAL TABLE search_fts5 USING fts5(
    terms, people, content = search, content_rowid = id, tokenize = ascii, detail = none, columnsize = 0
);
-- Deleted words leave the index at once, and not at its next merge.
INSERT INTO search_fts5 (search_fts5, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER search_added AFTER INSERT ON search BEGIN
    INSERT INTO search_fts5 (rowid, terms, people) VALUES (new.id, new.terms, new.people);
END;
CREATE TRIGGER search_changed AFTER UPDATE ON search BEGIN
    INSERT INTO search_fts5 (search_fts5, rowid, terms, people) VALUES ('delete', old.id, old.terms, old.people);
    INSERT INTO search_fts5 (rowid, terms, people) VALUES (new.id, new.terms, new.people);
END;
CREATE TRIGGER search_removed AFTER DELETE ON search BEGIN
    INSERT INTO search_fts5 (search_fts5, rowid, terms, people) VALUES ('delete', old.id, old.terms, old.people);
END;
