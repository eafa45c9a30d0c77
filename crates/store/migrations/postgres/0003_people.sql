-- SQLite's migration 0006 explains each column.

CREATE TABLE people (
    person     BYTEA PRIMARY KEY,
    link_salt  BYTEA NOT NULL,
    offered    BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    heir       BYTEA NOT NULL
);
CREATE INDEX people_by_heir ON people (heir);

CREATE TABLE devices (
    credential BYTEA PRIMARY KEY,
    person     BYTEA NOT NULL,
    label      TEXT NOT NULL,
    added_at   BIGINT NOT NULL,
    seen_at    BIGINT NOT NULL,
    cut_off_at BIGINT
);
CREATE INDEX devices_by_person ON devices (person);

CREATE TABLE contacts (
    id     TEXT COLLATE "C" PRIMARY KEY,
    person BYTEA NOT NULL,
    email  TEXT,
    body   TEXT NOT NULL
);
CREATE INDEX contacts_by_person ON contacts (person);
CREATE INDEX contacts_by_email ON contacts (email) WHERE email IS NOT NULL;

CREATE TABLE links (
    credential BYTEA PRIMARY KEY,
    person     BYTEA NOT NULL,
    purpose    TEXT NOT NULL,
    ends_at    BIGINT,
    revoked    BIGINT NOT NULL,
    used_by    BYTEA NOT NULL
);
CREATE INDEX links_by_person ON links (person);

CREATE TABLE former_grants (
    table_id   TEXT COLLATE "C" NOT NULL REFERENCES tables ON DELETE CASCADE,
    credential BYTEA NOT NULL,
    version    BIGINT NOT NULL,
    PRIMARY KEY (table_id, credential)
);

ALTER TABLE tables ADD COLUMN finished_at BIGINT;
