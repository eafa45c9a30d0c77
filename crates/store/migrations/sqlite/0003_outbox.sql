-- A medium is a way of reaching people outside the pages, such as 'discord'.

-- What a medium remembers about a table: where it is, and how much of it has been sent.
CREATE TABLE bookmarks (
    medium   TEXT NOT NULL,
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    key      TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (medium, table_id, key)
) STRICT, WITHOUT ROWID;

-- What has yet to be delivered. Each recipient's parcels go in the order of their ids.
CREATE TABLE outbox (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    medium    TEXT NOT NULL,
    table_id  TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    recipient TEXT NOT NULL,
    body      TEXT NOT NULL
) STRICT;
CREATE INDEX outbox_by_recipient ON outbox (medium, table_id, recipient, id);
