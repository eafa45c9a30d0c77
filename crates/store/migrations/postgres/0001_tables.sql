-- The SQLite migrations explain each column. Keys sort by their bytes, as they do there.

CREATE TABLE server (
    only_row  BIGINT PRIMARY KEY CHECK (only_row = 1),
    secret    BYTEA NOT NULL,
    heartbeat BIGINT NOT NULL
);

CREATE TABLE outages (
    began BIGINT PRIMARY KEY,
    ended BIGINT NOT NULL
);

CREATE TABLE tables (
    id         TEXT COLLATE "C" PRIMARY KEY,
    game       TEXT NOT NULL,
    title      TEXT NOT NULL,
    seed       BYTEA NOT NULL,
    created_at BIGINT NOT NULL,
    version    BIGINT NOT NULL,
    wake_at    BIGINT,
    sequel     TEXT
);
CREATE INDEX tables_by_wake ON tables (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE entries (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    position BIGINT NOT NULL,
    entry    TEXT NOT NULL,
    PRIMARY KEY (table_id, position)
);

CREATE TABLE snapshots (
    table_id TEXT COLLATE "C" PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    position BIGINT NOT NULL,
    version  TEXT NOT NULL,
    state    TEXT NOT NULL
);

CREATE TABLE grants (
    table_id   TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    holder     BIGINT NOT NULL,
    credential BYTEA NOT NULL,
    PRIMARY KEY (table_id, holder, credential)
);
CREATE INDEX grants_by_credential ON grants (credential);

CREATE TABLE receipts (
    table_id    TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    key         BYTEA NOT NULL,
    fingerprint BYTEA NOT NULL,
    answer      TEXT NOT NULL,
    at          BIGINT NOT NULL,
    PRIMARY KEY (table_id, key)
);

CREATE TABLE texts (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    id       TEXT COLLATE "C" NOT NULL,
    words    TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
);

CREATE TABLE pictures (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    id       TEXT COLLATE "C" NOT NULL,
    uploader BIGINT,
    bytes    BYTEA NOT NULL,
    PRIMARY KEY (table_id, id)
);

CREATE TABLE notices (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    stream   BIGINT NOT NULL,
    number   BIGINT NOT NULL,
    sequence BIGINT NOT NULL,
    at       BIGINT NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (table_id, stream, number)
);

CREATE TABLE messages (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    room     TEXT COLLATE "C" NOT NULL,
    id       BIGINT NOT NULL,
    at       BIGINT NOT NULL,
    author   BIGINT NOT NULL,
    name     TEXT NOT NULL,
    text     TEXT,
    mentions TEXT NOT NULL,
    PRIMARY KEY (table_id, room, id)
);

CREATE TABLE reactions (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    room     TEXT COLLATE "C" NOT NULL,
    message  BIGINT NOT NULL,
    emoji    TEXT COLLATE "C" NOT NULL,
    holder   BIGINT NOT NULL,
    PRIMARY KEY (table_id, room, message, emoji, holder)
);

CREATE TABLE marks (
    table_id  TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    room      TEXT COLLATE "C" NOT NULL,
    holder    BIGINT NOT NULL,
    entered   BIGINT NOT NULL,
    seen      BIGINT NOT NULL,
    mentioned BIGINT NOT NULL,
    PRIMARY KEY (table_id, room, holder)
);

CREATE TABLE notes (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    holder   BIGINT NOT NULL,
    key      TEXT COLLATE "C" NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (table_id, holder, key)
);

CREATE TABLE letters (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    id       TEXT COLLATE "C" NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
);

CREATE TABLE bookmarks (
    medium   TEXT COLLATE "C" NOT NULL,
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    key      TEXT COLLATE "C" NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (medium, table_id, key)
);

CREATE TABLE outbox (
    id        BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    medium    TEXT COLLATE "C" NOT NULL,
    table_id  TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    recipient TEXT COLLATE "C" NOT NULL,
    body      TEXT NOT NULL,
    failures  BIGINT NOT NULL DEFAULT 0,
    due_at    BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX outbox_by_recipient ON outbox (medium, table_id, recipient, id);

CREATE TABLE subscriptions (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    id       TEXT COLLATE "C" NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
);

CREATE TABLE absences (
    table_id TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    began    BIGINT NOT NULL,
    ended    BIGINT NOT NULL,
    PRIMARY KEY (table_id, began, ended)
);
