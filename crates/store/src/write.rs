//! What a commit can hold, and the SQL for each.

use sqlx::{SqliteConnection, query};

use crate::{Grant, Mark, MessageRow, Note, NoticeRow, Reaction, Receipt, Snapshot, StoreError, TableRow};

/// Changes to one table, applied together or not at all.
#[derive(Clone, Debug)]
pub struct Commit {
    pub table: String,
    /// The version that the table must be at. It becomes one more. A new table is at 0, and its
    /// first write is [`Write::Create`].
    pub follows: i64,
    /// When the table next has something to do by itself.
    pub wake_at: Option<i64>,
    pub writes: Vec<Write>,
}

#[derive(Clone, Debug)]
pub enum Write {
    Create(TableRow),
    Sequel(String),
    /// Positions count from 1.
    Entry {
        position: i64,
        entry: String,
    },
    Snapshot(Snapshot),
    Grant(Grant),
    /// Ends all of a holder's credentials.
    Revoke {
        holder: i64,
    },
    Receipt {
        key: Vec<u8>,
        receipt: Receipt,
    },
    /// Replaces the words, if the id has some already.
    Text {
        id: String,
        words: String,
    },
    Picture {
        id: String,
        uploader: Option<i64>,
        bytes: Vec<u8>,
    },
    ClaimPicture {
        id: String,
    },
    DeletePicture {
        id: String,
    },
    Notice(NoticeRow),
    Message {
        room: String,
        message: MessageRow,
    },
    DeleteMessage {
        room: String,
        id: i64,
    },
    Reaction {
        room: String,
        reaction: Reaction,
        on: bool,
    },
    Mark {
        room: String,
        holder: i64,
        mark: Mark,
    },
    /// Empty text deletes the note.
    Note(Note),
    Letter {
        id: String,
        body: String,
    },
}

impl Commit {
    /// A conflict is found before anything is written, so it does not spoil a shared transaction.
    pub(crate) async fn run(&self, connection: &mut SqliteConnection) -> Result<(), StoreError> {
        let (claim, rest) = match self.writes.split_first() {
            Some((create @ Write::Create(_), rest)) => (create.run(&self.table, connection).await?, rest),
            _ => (1, self.writes.as_slice()),
        };
        let advance =
            query("UPDATE tables SET version = version + 1, wake_at = $3 WHERE id = $1 AND version = $2");
        let advance = advance.bind(&self.table).bind(self.follows).bind(self.wake_at);
        if claim == 0 || advance.execute(&mut *connection).await?.rows_affected() == 0 {
            return Err(StoreError::Conflict);
        }
        for write in rest {
            write.run(&self.table, connection).await?;
        }
        Ok(())
    }
}

impl Write {
    /// Returns how many rows changed.
    async fn run(&self, table: &str, connection: &mut SqliteConnection) -> Result<u64, StoreError> {
        let sql = |sql: &'static str| query(sql).bind(table);
        let statement = match self {
            Self::Create(row) => sql("INSERT INTO tables VALUES ($1, $2, $3, $4, $5, 0, NULL, NULL) ON CONFLICT DO NOTHING")
                .bind(&row.game)
                .bind(&row.title)
                .bind(&row.seed)
                .bind(row.created_at),
            Self::Sequel(id) => sql("UPDATE tables SET sequel = $2 WHERE id = $1").bind(id),
            Self::Entry { position, entry } => sql("INSERT INTO entries VALUES ($1, $2, $3)").bind(position).bind(entry),
            Self::Snapshot(snapshot) => sql("INSERT INTO snapshots VALUES ($1, $2, $3, $4) \
                 ON CONFLICT (table_id) DO UPDATE SET position = $2, version = $3, state = $4")
                .bind(snapshot.position)
                .bind(&snapshot.version)
                .bind(&snapshot.state),
            Self::Grant(grant) => {
                sql("INSERT INTO grants VALUES ($1, $2, $3) ON CONFLICT DO NOTHING").bind(grant.holder).bind(&grant.credential)
            }
            Self::Revoke { holder } => sql("DELETE FROM grants WHERE table_id = $1 AND holder = $2").bind(holder),
            Self::Receipt { key, receipt } => sql("INSERT INTO receipts VALUES ($1, $2, $3, $4, $5)")
                .bind(key)
                .bind(&receipt.fingerprint)
                .bind(&receipt.answer)
                .bind(receipt.at),
            Self::Text { id, words } => {
                sql("INSERT INTO texts VALUES ($1, $2, $3) ON CONFLICT (table_id, id) DO UPDATE SET words = $3").bind(id).bind(words)
            }
            Self::Letter { id, body } => {
                sql("INSERT INTO letters VALUES ($1, $2, $3) ON CONFLICT (table_id, id) DO UPDATE SET body = $3").bind(id).bind(body)
            }
            Self::Picture { id, uploader, bytes } => {
                sql("INSERT INTO pictures VALUES ($1, $2, $3, $4)").bind(id).bind(uploader).bind(bytes)
            }
            Self::ClaimPicture { id } => sql("UPDATE pictures SET uploader = NULL WHERE table_id = $1 AND id = $2").bind(id),
            Self::DeletePicture { id } => sql("DELETE FROM pictures WHERE table_id = $1 AND id = $2").bind(id),
            Self::Notice(notice) => sql("INSERT INTO notices VALUES ($1, $2, $3, $4, $5, $6)")
                .bind(notice.stream)
                .bind(notice.number)
                .bind(notice.sequence)
                .bind(notice.at)
                .bind(&notice.body),
            Self::Message { room, message } => sql("INSERT INTO messages VALUES ($1, $2, $3, $4, $5, $6, $7, $8)")
                .bind(room)
                .bind(message.id)
                .bind(message.at)
                .bind(message.author)
                .bind(&message.name)
                .bind(&message.text)
                .bind(&message.mentions),
            Self::DeleteMessage { room, id } => {
                sql("UPDATE messages SET text = NULL, mentions = '[]' WHERE table_id = $1 AND room = $2 AND id = $3").bind(room).bind(id)
            }
            Self::Reaction { room, reaction, on } => sql(if *on {
                "INSERT INTO reactions VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING"
            } else {
                "DELETE FROM reactions WHERE table_id = $1 AND room = $2 AND message = $3 AND emoji = $4 AND holder = $5"
            })
            .bind(room)
            .bind(reaction.message)
            .bind(&reaction.emoji)
            .bind(reaction.holder),
            Self::Mark { room, holder, mark } => sql("INSERT INTO marks VALUES ($1, $2, $3, $4, $5, $6) \
                 ON CONFLICT (table_id, room, holder) DO UPDATE SET entered = $4, seen = $5, mentioned = $6")
                .bind(room)
                .bind(holder)
                .bind(mark.entered)
                .bind(mark.seen)
                .bind(mark.mentioned),
            Self::Note(note) if note.text.is_empty() => {
                sql("DELETE FROM notes WHERE table_id = $1 AND holder = $2 AND key = $3").bind(note.holder).bind(&note.key)
            }
            Self::Note(note) => sql("INSERT INTO notes VALUES ($1, $2, $3, $4) \
                 ON CONFLICT (table_id, holder, key) DO UPDATE SET text = $4")
                .bind(note.holder)
                .bind(&note.key)
                .bind(&note.text),
        };
        Ok(statement.execute(connection).await?.rows_affected())
    }
}
