-- SQLite's migration 0008 explains each column.

ALTER TABLE messages
    ADD COLUMN reply_to  BIGINT,
    ADD COLUMN picture   TEXT,
    ADD COLUMN details   TEXT,
    ADD COLUMN phase     TEXT,
    ADD COLUMN position  BIGINT,
    ADD COLUMN edited_at BIGINT,
    ADD COLUMN pinned    BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN revision  BIGINT;
CREATE INDEX messages_unindexed ON messages (table_id, at, room, id) WHERE phase IS NULL;
CREATE INDEX messages_pinned ON messages (table_id, room, id) WHERE pinned = 1;
CREATE INDEX messages_revised ON messages (table_id, room, revision) WHERE revision IS NOT NULL;

CREATE TABLE versions (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    room     TEXT COLLATE "C" NOT NULL,
    message  BIGINT NOT NULL,
    number   BIGINT NOT NULL,
    at       BIGINT NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (table_id, room, message, number)
);

ALTER TABLE marks
    ADD COLUMN muted    BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN put_away BIGINT NOT NULL DEFAULT 0;

CREATE TABLE chat_settings (
    table_id TEXT COLLATE "C" PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    body     TEXT NOT NULL
);

CREATE TABLE search (
    id       BIGINT GENERATED ALWAYS AS IDENTITY,
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    sequence BIGINT NOT NULL,
    room     TEXT COLLATE "C" NOT NULL,
    message  BIGINT NOT NULL,
    terms    TEXT COLLATE "C" NOT NULL,
    people   TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (table_id, sequence),
    UNIQUE (table_id, room, message)
);
-- With `fastupdate`, every search would read a list of the latest messages' terms.
CREATE INDEX search_by_term ON search USING gin (string_to_array(rtrim(terms || people), ' ')) WITH (fastupdate = off);
