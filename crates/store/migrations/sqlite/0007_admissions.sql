-- A holder can also be 200 plus a further game master's number, or 500 plus the seat that they have lent.

-- A table's claims, invitations and game masters, and the mutes that wait for somebody's return.
CREATE TABLE admissions (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    body     TEXT NOT NULL
) STRICT;
