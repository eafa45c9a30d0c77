-- A person is the credential that holds a browser's grants. One with a single device and nothing to
-- remember has no rows here: the host works the credential out from the cookie.
CREATE TABLE people (
    person     BLOB PRIMARY KEY,
    -- Their link is worked out from this and the server's secret.
    link_salt  BLOB NOT NULL,
    -- 1 once they have been offered a way back, or have used one.
    offered    INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    -- The person whom they have been merged into. Empty until then.
    heir       BLOB NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX people_by_heir ON people (heir);

CREATE TABLE devices (
    -- The hash of a cookie.
    credential BLOB PRIMARY KEY,
    person     BLOB NOT NULL,
    label      TEXT NOT NULL,
    added_at   INTEGER NOT NULL,
    seen_at    INTEGER NOT NULL,
    cut_off_at INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX devices_by_person ON devices (person);

-- Where a person is reminded. Each of their tables keeps a copy, as a subscription with the same id.
CREATE TABLE contacts (
    id     TEXT PRIMARY KEY,
    person BLOB NOT NULL,
    -- A confirmed e-mail address in lower case, by which its person can be found.
    email  TEXT,
    body   TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX contacts_by_person ON contacts (person);
CREATE INDEX contacts_by_email ON contacts (email) WHERE email IS NOT NULL;

-- Links that are not a table's own tokens.
CREATE TABLE links (
    -- The hash of its token.
    credential BLOB PRIMARY KEY,
    -- Empty, unless it is a person's own link.
    person     BLOB NOT NULL,
    purpose    TEXT NOT NULL,
    -- When it expires, or was revoked.
    ends_at    INTEGER,
    revoked    INTEGER NOT NULL,
    -- The device that has used it up. Empty until then.
    used_by    BLOB NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX links_by_person ON links (person);

-- A table's latest credentials to have ended, so that a revoked link is told from a mistyped one.
CREATE TABLE former_grants (
    table_id   TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    credential BLOB NOT NULL,
    -- The table's, at the time.
    version    INTEGER NOT NULL,
    PRIMARY KEY (table_id, credential)
) STRICT, WITHOUT ROWID;

-- Lets a list of tables be sorted without loading them. For a game that had finished before this
-- migration, it is set when the game is first listed.
ALTER TABLE tables ADD COLUMN finished_at INTEGER;
