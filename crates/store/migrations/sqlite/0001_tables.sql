-- Times are milliseconds since the Unix epoch, in UTC.
-- A holder is 0 for the host or game master, and otherwise a seat's number.

CREATE TABLE server (
    only_row  INTEGER PRIMARY KEY CHECK (only_row = 1),
    secret    BLOB NOT NULL,
    heartbeat INTEGER NOT NULL
) STRICT;

CREATE TABLE outages (
    began INTEGER PRIMARY KEY,
    ended INTEGER NOT NULL
) STRICT;

CREATE TABLE tables (
    id         TEXT PRIMARY KEY,
    game       TEXT NOT NULL,
    title      TEXT NOT NULL,
    seed       BLOB NOT NULL,
    created_at INTEGER NOT NULL,
    -- Counts commits. Each names the version that it follows.
    version    INTEGER NOT NULL,
    wake_at    INTEGER,
    sequel     TEXT
) STRICT;
CREATE INDEX tables_by_wake ON tables (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE entries (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    position INTEGER NOT NULL,
    entry    TEXT NOT NULL,
    PRIMARY KEY (table_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE snapshots (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    position INTEGER NOT NULL,
    version  TEXT NOT NULL,
    state    TEXT NOT NULL
) STRICT;

CREATE TABLE grants (
    table_id   TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    holder     INTEGER NOT NULL,
    -- The hash of a token.
    credential BLOB NOT NULL,
    PRIMARY KEY (table_id, holder, credential)
) STRICT, WITHOUT ROWID;
CREATE INDEX grants_by_credential ON grants (credential);

CREATE TABLE receipts (
    table_id    TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    key         BLOB NOT NULL,
    fingerprint BLOB NOT NULL,
    answer      TEXT NOT NULL,
    at          INTEGER NOT NULL,
    PRIMARY KEY (table_id, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE texts (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    id       TEXT NOT NULL,
    words    TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE pictures (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    id       TEXT NOT NULL,
    -- The holder who uploaded it, until an action uses it.
    uploader INTEGER,
    bytes    BLOB NOT NULL,
    PRIMARY KEY (table_id, id)
) STRICT;

CREATE TABLE notices (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    -- -1 for everyone, or the holder who alone reads this copy.
    stream   INTEGER NOT NULL,
    -- Counts within the stream, and so can be shown to its readers.
    number   INTEGER NOT NULL,
    -- Orders notices across streams, and never leaves the server.
    sequence INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (table_id, stream, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE messages (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    room     TEXT NOT NULL,
    id       INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    author   INTEGER NOT NULL,
    name     TEXT NOT NULL,
    -- NULL once deleted.
    text     TEXT,
    mentions TEXT NOT NULL,
    PRIMARY KEY (table_id, room, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE reactions (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    room     TEXT NOT NULL,
    message  INTEGER NOT NULL,
    emoji    TEXT NOT NULL,
    holder   INTEGER NOT NULL,
    PRIMARY KEY (table_id, room, message, emoji, holder)
) STRICT, WITHOUT ROWID;

CREATE TABLE marks (
    table_id  TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    room      TEXT NOT NULL,
    holder    INTEGER NOT NULL,
    -- Message ids: the last from before the holder entered, the last read, the last that mentions them.
    entered   INTEGER NOT NULL,
    seen      INTEGER NOT NULL,
    mentioned INTEGER NOT NULL,
    PRIMARY KEY (table_id, room, holder)
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    holder   INTEGER NOT NULL,
    key      TEXT NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (table_id, holder, key)
) STRICT, WITHOUT ROWID;
